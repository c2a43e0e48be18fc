#include "verify/verify.h"

#include "problem/finder.h"

// They stay as they were saved, since reading them is part of what is checked.
static Cases given_cases(const Task *task, const char *folder) {
  Words notes = {0};
  const Cases cases = tests_of_option(task, folder, &notes);
  FOR_EVERY(note, notes) {
    progress_clear();
    fprintf(stderr, "headroom: note: %s\n", note);
  }
  for (size_t i = 0; i < cases.count && task->loader->adopt != NULL; i++) {
    Case *const test = NEW(Case, *cases.items[i]);
    task->loader->adopt(task, test);
    cases.items[i] = test;
  }
  return cases;
}

static void check(Scorecard *card, const Task *task, const Program *program, const Case *test) {
  const uint32_t checked = program->impl.checked_length;
  if (!program_available(program) || !program_serves(program, test->length) ||
      (checked != 0 && test->length > 4 * checked)) {
    card->skipped++;
    return;
  }
  const Trial trial = trial_run(task, program, test, plain_rules(task->outline.limits, 0));
  if (trial.status == STATUS_OK) {
    card->passed++;
  } else {
    const bool is_example = test->shape == NULL && test->group == GROUP_EXAMPLE;
    APPEND(card->failures, format("%s %s on %s: %s", card->task, program->name,
                                  is_example ? case_title(test) : test->name, trial.complaint));
  }
}

void verify_task(Scorecards *cards, const Task *task, const char *folder, double share) {
  const Outline *const outline = &task->outline;
  const Cases cases = folder != NULL ? given_cases(task, folder) : task->loader->cases(task, false);
  progress_stage(format("verifying %s", outline->name), share);
  for (size_t i = 0; i < task->programs.count; i++) {
    const Program *const program = task->programs.items[i];
    if (i == 0 || !same_text(program->impl.name, task->programs.items[i - 1]->impl.name)) {
      APPEND(*cards, (Scorecard){outline->name, .impl = program->impl.name});
    }
    Scorecard *const card = &cards->items[cards->count - 1];
    FOR_EVERY(test, cases) {
      check(card, task, program, test);
    }
    for (size_t shape = 0; shape < outline->shapes.count && folder == NULL; shape++) {
      check(card, task, program,
            task_case(task, outline->shapes.items[shape].name,
                      program_checked_length(task, program), FIRST_SEED));
    }
    progress_step(i + 1, task->programs.count);
  }
  task_discard_cases(task);
}

size_t count_failures(Scorecards cards) {
  size_t failures = 0;
  FOR_EACH(card, cards) {
    failures += card->failures.count;
  }
  return failures;
}

void print_scorecards(Scorecards cards) {
  enum { SHOWN = 3 };
  Table table = {0};
  TABLE_ROW(table, "problem", "implementation", ">passed", ">failed", ">skipped");
  Scorecard total = {0};
  FOR_EACH(card, cards) {
    for (size_t i = 0; i < card->failures.count && i < SHOWN; i++) {
      printf("FAIL: %s\n", card->failures.items[i]);
    }
    TABLE_ROW(table, card->task, card->impl, format("%zu", card->passed),
              format("%zu", card->failures.count), format("%zu", card->skipped));
    total.passed += card->passed;
    total.skipped += card->skipped;
  }
  table_print(&table, stdout);
  if (total.skipped > 0) {
    puts("Skipped: pairs that this CPU cannot run, and tests too large for an implementation.");
  }
  printf("%zu passed, %zu failed, %zu skipped\n", total.passed, count_failures(cards),
         total.skipped);
}

void print_scorecards_json(Scorecards cards) {
  JSON_ARRAY_OF(rows, card, cards,
                json_pack("{ss ss sI sI so}", "problem", card->task, "impl", card->impl, "passed",
                          (json_int_t)card->passed, "skipped", (json_int_t)card->skipped,
                          "failures", json_texts(card->failures)));
  fputs(json_finish(json_pack("{so}", "impls", rows)), stdout);
}
