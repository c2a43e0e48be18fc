// Every command's layer on a task that has no N, no shapes and no readers, has limits of its own,
// and answers in several lines: print each word of the input with its length.
#include <malloc.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "commands/bench/study.h"
#include "commands/judge/judge.h"
#include "commands/limit/separation.h"
#include "commands/regress/gate.h"
#include "commands/verify/verify.h"
#include "report/report.h"

static const Limits LIMITS = {3000, 500000};

#define RIGHT "{ for (i = 1; i <= NF; i++) print $i, length($i) }"
#define WRONG "{ for (i = 1; i <= NF; i++) print $i, length($i) + ($i == \"ccc\") }"
#define SPIN(turns) RIGHT " END { for (i = 0; i < " #turns "; i++) x += i }"

static const char *file_holding(const char *text) {
  const char *const path = scratch_path("file");
  write_file(path, text);
  return path;
}

static const Case *given(const char *name, const char *input, const char *answer) {
  return NEW(Case, {.name = name,
                    .path = file_holding(input),
                    .answer = file_holding(answer),
                    .checker = check_tokens,
                    .group = GROUP_GIVEN});
}

static const Program *awk(const char *name, const char *script) {
  const char *const path =
      trim(process_run(&(Command){.words = WORDS("sh", "-c", "command -v awk")}).out);
  return NEW(
      Program,
      {name, {name, .summary = "a script"}, .words = WORDS(path, script), .source.bytes = ""});
}

static Task task_with(const char *second_script) {
  static const Loader loader;
  Task task = {.outline = {"lengths", "measure words", LIMITS, .reference = "first", "first"},
               .loader = &loader,
               .error = NEW(Error, {{0}})};
  APPEND(task.tests, given("one", "a\n", "a 1\n"));
  APPEND(task.tests, given("three", "a bb\nccc\n", "a 1\r\nbb 2\r\nccc 3"));
  APPEND(task.programs, awk("first", RIGHT));
  APPEND(task.programs, awk("second", second_script));
  FOR_EVERY(program, task.programs) {
    APPEND(task.outline.impls, program->impl);
  }
  task.usual = task.programs.items[0];
  return task;
}

static void assert_holds(const char *text, const char *part) {
  if (strstr(text, part) == NULL) {
    assert_string_equal(text, part); // fails, and shows both
  }
}

// Between the two, what is printed goes to a file, whose text the second gives.
static int terminal;

static void begin_capture(void) {
  fflush(stdout);
  terminal = dup(STDOUT_FILENO);
  FILE *const file = create_file(path_join(scratch_folder(), "printed"));
  dup2(fileno(file), STDOUT_FILENO);
  fclose(file);
}

static const char *end_capture(void) {
  fflush(stdout);
  dup2(terminal, STDOUT_FILENO);
  close(terminal);
  const char *const text = read_file(path_join(scratch_folder(), "printed"));
  assert_null(strstr(text, "(null)"));
  return text;
}

static void verify_names_the_line_that_is_wrong(void **state) {
  (void)state;
  Task task = task_with(WRONG);
  Verification verification = verify(&task, (VerifyRequest){0});
  assert_int_equal(verification.suites.items[0].verdict, VERDICT_AC);
  assert_int_equal(verification_code(&verification), EXIT_CHECK_FAILED);
  begin_capture();
  print_json(verifications_json((Verifications){.items = &verification, .count = 1}));
  assert_holds(end_capture(), "lengths second on three: printed '4' on line 3, expected 3");
}

static const char *judged(const Task *task, const char *script, Limits limits, Verdict verdict) {
  JudgeRequest request = {
      .task = task, .program = awk("mine", script), .rules = judge_rules(limits, 1)};
  choose_tests(&request, (Words){0}, (Words){0});
  const Judgement judgement = judge(request);
  assert_int_equal(judgement.verdict, verdict);
  begin_capture();
  print_judgement(&judgement, false);
  print_judgement_json(&judgement);
  return end_capture();
}

static void judge_gives_each_kind_of_verdict(void **state) {
  (void)state;
  const Task task = task_with(RIGHT);
  assert_holds(judged(&task, RIGHT, LIMITS, VERDICT_AC), "<- yours");
  assert_holds(judged(&task, WRONG, LIMITS, VERDICT_WA),
               "WA on test three: wrong answer: it printed '4' on line 3");
  assert_holds(judged(&task, "{ print $1, 1 }", LIMITS, VERDICT_WA),
               "printed 'ccc 1' on line 2, expected bb 2");
  assert_holds(judged(&task, "{ exit 3 }", LIMITS, VERDICT_RE), "exited with status 3");
  assert_holds(judged(&task, SPIN(1e12), (Limits){100, LIMITS.memory_kib}, VERDICT_TLE),
               "solution that passes: first");
}

static void an_answer_may_be_of_any_size(void **state) {
  (void)state;
  enum { WORD = 1000, COPIES = 20000 }; // past every fixed cap on output
  const char *const word = format("%0*d", WORD, 7);
  Case *const test = NEW(Case, *given("large", word, ""));
  FILE *const answer = create_file(test->answer);
  for (size_t i = 0; i < COPIES; i++) {
    fprintf(answer, "%s\n", word);
  }
  finish_file(answer, test->answer);
  const Task task = task_with(RIGHT);
  const char *const script = "{ for (i = 0; i < %d; i++) print $1 }";
  for (int surplus = -1; surplus <= 1; surplus++) {
    const Program *const program =
        awk("copies", replace_all(script, "%d", format("%d", COPIES + surplus)));
    assert_int_equal(trial_run(&task, program, test, judge_rules(LIMITS, 1)).status,
                     surplus == 0 ? STATUS_OK : STATUS_WRONG);
  }
}

static void memory_does_not_grow_with_the_number_of_runs(void **state) {
  (void)state;
  const Task task = task_with("{ while (i++ < 5000) print \"chatter\" >\"/dev/stderr\" } " RIGHT);
  const Case *const test = task_case(&task, "three", 0, FIRST_SEED);
  size_t held = 0;
  for (size_t run = 0; run < 150; run++) {
    held = run == 50 ? mallinfo2().uordblks : held;
    Arena temporary;
    arena_begin(&temporary);
    assert_int_equal(trial_run(&task, task.programs.items[1], test, judge_rules(LIMITS, 1)).status,
                     STATUS_OK);
    assert_true(mallinfo2().uordblks <= held + 8192 || run < 50); // even before its arena ends
    arena_end(&temporary);
  }
  assert_true(mallinfo2().uordblks <= held + 8192); // one run's output is five times that
}

static void limit_separates_its_programs(void **state) {
  (void)state;
  const Task task = task_with(SPIN(1e12));
  Solutions solutions = {0};
  APPEND(solutions, (Solution){.program = task.programs.items[0], .role = ROLE_ACCEPT});
  APPEND(solutions, (Solution){.program = task.programs.items[1], .role = ROLE_REJECT});
  Separation open = {.task = &task,
                     .solutions = solutions,
                     .margins = USUAL_MARGINS,
                     .rules = judge_rules((Limits){100, LIMITS.memory_kib}, 1)};
  separate(&open);
  assert_true(has_safe_limit(&open.limits));
  assert_string_equal(open.limits.upper.solution, "second");

  solutions.items[0] = (Solution){.program = task.usual, .role = ROLE_ACCEPT};
  solutions.items[1] = (Solution){.program = task.usual, .role = ROLE_REJECT};
  Separation shut = {.task = &task,
                     .solutions = solutions,
                     .margins = {.accept = 20, .reject = 20},
                     .rules = judge_rules(LIMITS, 1)};
  separate(&shut);
  begin_capture();
  print_separation(&shut);
  assert_holds(end_capture(), "No safe limit: it would have to be");
}

static void the_study_saves_and_reports_it(void **state) {
  (void)state;
  Task task = task_with(WRONG);
  Tasks tasks = {.items = &task, .count = 1};
  Results measured = study_begin(&tasks, false, NULL, task.error);
  study_run(&measured, tasks);
  const Results results = results_load(file_holding(results_to_json(&measured)), task.error);
  assert_string_equal(task.error->message, "");
  assert_string_equal(results_to_json(&results), results_to_json(&measured));
  const View view = {&results, results.outlines.items};
  assert_int_equal(view.outline->limits.memory_kib, LIMITS.memory_kib);
  const OverallResult first = overall_result_of(view, "first", NULL);
  assert_int_equal(first.verdict, VERDICT_AC);
  assert_int_equal(first.rows.count, 2);
  const Record *const worst = &first.worst->record;
  assert_false(record_time(worst).rough);
  assert_int_equal(worst->page_faults.count, worst->ms.count);
  for (size_t i = 0; i < worst->ms.count; i++) {
    assert_true(worst->page_faults.items[i] > 10);
    assert_true(fabs(worst->user_ms.items[i] + worst->system_ms.items[i] - worst->ms.items[i]) <
                0.01);
  }
  assert_int_equal(overall_result_of(view, "second", NULL).verdict, VERDICT_WA);

  Output output = output_open(scratch_path("study"));
  write_report(&results, &output);
  const char *const report = read_file(path_join(output.folder, "REPORT.md"));
  assert_holds(report, "| first |  | AC |");
  assert_holds(report, "plots/lengths-ladder.svg");
  assert_null(strstr(report, "(null)"));
}

static const GateRow *second_after_the_gate(const char *script_in_the_tree) {
  Gate gate = {.project.error = NEW(Error, {{0}}), .timed = true};
  for (Side side = BASE; side < SIDES; side++) {
    Task task = task_with(side == BASE ? RIGHT : script_in_the_tree);
    task.error = gate.project.error;
    APPEND(gate.pairing.sides[side], task);
  }
  plan_rows(&gate.pairing);
  gate_run(&gate);
  assert_string_equal(gate.project.error->message, "");
  const GateRow *const first = find_named(NAMED(gate.pairing.rows), "lengths/first");
  assert_int_equal(first->findings.count, 0);
  assert_true(first->shapes.items->pairs >= INTERVAL_SAMPLES);
  return find_named(NAMED(gate.pairing.rows), "lengths/second");
}

static void the_gate_catches_a_wrong_and_a_slow_program(void **state) {
  (void)state;
  assert_holds(second_after_the_gate(WRONG)->findings.items[0].text,
               "on three the whole program printed '4' on line 3");
  const GateRow *const slowed = second_after_the_gate(SPIN(200000));
  assert_true(row_has_fault(slowed, CHECK_INSTRUCTIONS));
  assert_true(row_has_fault(slowed, CHECK_TIME));
  assert_false(row_has_fault(slowed, CHECK_ANSWER));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(verify_names_the_line_that_is_wrong),
      cmocka_unit_test(judge_gives_each_kind_of_verdict),
      cmocka_unit_test(an_answer_may_be_of_any_size),
      cmocka_unit_test(memory_does_not_grow_with_the_number_of_runs),
      cmocka_unit_test(limit_separates_its_programs),
      cmocka_unit_test(the_study_saves_and_reports_it),
      cmocka_unit_test(the_gate_catches_a_wrong_and_a_slow_program),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
