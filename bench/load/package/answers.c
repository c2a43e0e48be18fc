// The answers that a package leaves out: by its reference, or by a program that stands in for that.
#include <math.h>

#include "load/package/made_files.h"
#include "model/identity.h"

// For a program that another can stand in for. It is as long as a race waits.
static const double LEAST_PATIENCE_MS = 4000;

// Gives how the program failed, or NULL.
static const char *answer_by(const Contents *contents, const Program *program, Case *test,
                             bool kept, double most_ms) {
  Case by_contents = *test; // so that every command finds the same answer
  by_contents.stated_digest = 0;
  const uint64_t key =
      kept ? digest_input(digest_code(0, program), &contents->task, &by_contents) : 0;
  test->answered_by = program;
  test->answer = recall_files(key).answer;
  if (test->answer != NULL) {
    return NULL;
  }
  begin_files(key);
  const char *const ending = run_reference(contents, program, test, most_ms);
  const TestParts made =
      keep_files(key, program, (TestParts){.answer = ending == NULL ? test->answer : NULL});
  if (ending == NULL) {
    test->answer = made.answer;
  }
  return ending;
}

static void blame_reference(const Contents *contents, const Contents *owner,
                            const Program *reference, const Case *test, const char *ending) {
  set_error(contents->task.error, "%s: the reference %s %s fails on %s: it %s%s", owner->shown,
            is_own_kernel(reference) ? "kernel" : "solution", reference->name, test->name, ending,
            test->length > 0 && test->length < LEAST_SURE_LENGTH
                ? "\nIf the statement does not allow this N, make the generator exit with "
                  "an error for it."
                : "");
}

static const char *try_answerer(const Contents *contents, const Contents *owner,
                                const Program *program, Case *test, bool kept, bool is_last) {
  build_program(&owner->task, program);
  if (!program_available(program)) {
    return program->build.error != NULL
               ? format("does not build: %s", first_complaint(program->build.error))
               : format("is skipped: %s", program_skipped(program));
  }
  const double patience_ms =
      fmax(LEAST_PATIENCE_MS, 2 * limits_for(&contents->task, program, NULL).cpu_ms);
  return answer_by(contents, program, test, kept,
                   is_last ? fmax(patience_ms, HELPER_MS) : patience_ms);
}

// One that has failed is not asked about larger inputs. The last is always asked.
static void answer_by_first_able(const Contents *contents, const Contents *owner, Case *test,
                                 bool kept) {
  Answerers *const answerers = owner->task.answerers;
  const uint64_t bytes = LARGER(file_size(test->path), 1);
  const char *first_ending = NULL;
  const Program *first_failed = NULL;
  FOR_EACH(each, answerers->in_order) {
    const bool is_last = each + 1 == answerers->in_order.items + answerers->in_order.count;
    if (!is_last && each->failed_bytes != 0 && bytes >= each->failed_bytes) {
      continue;
    }
    const char *const ending = try_answerer(contents, owner, each->program, test, kept, is_last);
    if (ending == NULL) {
      return;
    }
    if (first_failed == NULL) {
      first_failed = each->program;
      first_ending = ending;
    }
    if (each == answerers->in_order.items && each->failed_bytes == 0) {
      APPEND(answerers->notes,
             format("The reference, %s, gave no answer on %s: it %s. On inputs of that size, the "
                    "others are checked only against each other.",
                    each->program->name, test->name, printable(split(ending, "\n").items[0])));
    }
    // Other seeds of that size may be a little shorter.
    each->failed_bytes = bytes - bytes / 10;
  }
  if (first_failed != NULL) {
    blame_reference(contents, owner, first_failed, test, first_ending);
  }
}

void give_answer(const Contents *contents, const Program *solution, Case *test, bool kept) {
  if (!needs_answers(contents)) {
    test->answer = empty_answer();
    return;
  }
  const Task *const authority = contents->task.authority;
  const bool is_judged =
      solution == NULL || find_program_in(contents->task.programs, solution->name) != NULL;
  const Contents *const owner =
      is_judged && authority != NULL && authority->reference != NULL ? authority->source : contents;
  const Program *const reference =
      solution != NULL && owner == contents && contents->named_reference == NULL
          ? solution
          : owner->task.reference;
  if (reference == NULL) {
    set_error(
        contents->task.error,
        "%s: %s has no answer, and there is no reference solution to give one: add an accepted "
        "solution that runs here",
        contents->shown, test->name);
    return;
  }
  if (reference == owner->task.reference && owner->task.answerers != NULL) {
    answer_by_first_able(contents, owner, test, kept);
    return;
  }
  if (!build_helper(owner, "the reference solution", reference)) {
    return;
  }
  const char *const ending = answer_by(contents, reference, test, kept, HELPER_MS);
  if (ending != NULL) {
    blame_reference(contents, owner, reference, test, ending);
  }
}
