// Loaders give their errors as values: one process goes on past any number of bad problems.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "commands/verify/verify.h"
#include "load/load.h"
#include "load/version/version.h"
#include "random.h"

// `files` are paths and their texts, in turn.
static const char *problem_with(Words files) {
  const char *const folder = scratch_path("problem");
  const Words all = words_joined(
      WORDS("tests/1.in", "1\n", "tests/1.ans", "1\n", "solutions/accepted/a.sh", "cat\n"), files);
  for (size_t i = 0; i < all.count; i += 2) {
    make_folders(parent_folder(path_join(folder, all.items[i])));
    write_file(path_join(folder, all.items[i]), all.items[i + 1]);
  }
  return folder;
}

static const char *error_of(const char *path) {
  Error *const error = NEW(Error, {{0}});
  Task *const task = package_load((ProblemPlace){.path = path}, NULL, error);
  if (task != NULL && task_prepare(task, task->programs, NULL)) {
    verify(task, (VerifyRequest){0});
  }
  return error->message;
}

static void assert_holds(const char *text, const char *part) {
  if (strstr(text, part) == NULL) {
    assert_string_equal(text, part); // fails, and shows both
  }
}

static void each_bad_problem_gives_its_cause_and_a_good_one_follows(void **state) {
  (void)state;
  static const char *const faults[][3] = {
      {"headroom.yaml", "a: [", "this is not YAML"},
      {"headroom.yaml", "solutions: {x: {expect: AC}}", "there is no solution 'x'"},
      {"headroom.yaml", "languages: {x: {run: ''}}", "needs 'extensions'"},
      {"problem.xml", "<problem>", "this is not Polygon's XML"},
      {"problem.xml", "<problem/>", "expected a testset"},
      {"solutions/acepted/b.sh", "", "did you mean accepted"},
      {"generators/g.sh", "exit 3", "exited with status 3"},
      {"generators/g.c", "not C", "does not build"},
      {"checker.sh", "exit 9", "the checker checker.sh failed"},
  };
  for (size_t i = 0; i < COUNT_OF(faults); i++) {
    assert_holds(error_of(problem_with(WORDS(faults[i][0], faults[i][1]))), faults[i][2]);
  }
  assert_holds(error_of(path_join(problem_with((Words){0}), "tests/1.in")),
               "cannot be read as a zip");
  assert_string_equal(error_of(problem_with((Words){0})), "");
}

static void a_version_that_cannot_be_loaded_is_an_error(void **state) {
  (void)state;
  Error error = {0};
  Project project = package_project((ProblemPlace){.path = problem_with((Words){0})}, NULL, &error);
  assert_int_equal(tasks_at(&project, "no-such-commit", "that commit").count, 0);
  assert_true(has_error(&error));
}

// Reading goes on after an error, so every later step must be safe with what is left.
static void damaged_settings_never_end_the_process(void **state) {
  (void)state;
  static const char *const sound[][2] = {
      {"headroom.yaml",
       "time_limit: 1\nmemory_limit: 64M\nn: 5\nreference: accepted/a.sh\nfiles: {input: a, "
       "output: b}\n"
       "checker: {source: tests/1.in, convention: cms}\ngenerators: {g: &x 'sh g {n}', h: *x}\n"
       "solutions: {s: {build: [make, x], run: ./x, expect: WA}}\n"
       "languages: {z: {extensions: [z], build: 'z {main}', run: z, version: z}}\n"},
      {"problem.yaml", "problem_format_version: 2025-09\ntype: [pass-fail]\nconstants: {a: {value: "
                       "1}}\nvalidation: default\n"
                       "validator_flags: float_tolerance 1e-6\nlimits: {memory: 8, "
                       "time_multipliers: {ac_to_time_limit: 2}}\n"},
      {"problem.xml",
       "<problem><judging input-file='a'><testset "
       "name='tests'><time-limit>1</time-limit><memory-limit>9999"
       "</memory-limit><input-path-pattern>tests/%d.in</"
       "input-path-pattern><answer-path-pattern>tests/%d.ans"
       "</answer-path-pattern><tests><test/><test cmd='a "
       "1'/></tests></testset></judging><files><executables>"
       "<executable><source "
       "path='solutions/accepted/a.sh'/></executable></executables></files><assets><solutions>"
       "<solution tag='main'><source "
       "path='solutions/accepted/a.sh'/></solution></solutions></assets></problem>"},
  };
  static const char replacements[] = "[]{}'\":, -*&%/.0x";
  Random random = {18};
  for (size_t kind = 0; kind < COUNT_OF(sound); kind++) {
    const char *const folder = problem_with(
        WORDS(kind == 1 ? "data/secret/1.in" : "notes.md", "1\n", "data/secret/1.ans", "1\n"));
    size_t refused = 0;
    for (size_t trial = 0; trial <= 600; trial++) {
      char *const text = format("%s", sound[kind][1]);
      const uint32_t place = random_between(&random, 0, (uint32_t)strlen(text) - 9);
      for (uint32_t i = trial > 0 ? random_between(&random, 1, 8) : 0; i > 0; i--) {
        text[place + i] =
            (char)(trial % 2 == 0
                       ? ' '
                       : replacements[random_between(&random, 0, sizeof replacements - 2)]);
      }
      write_file(path_join(folder, sound[kind][0]), text);
      Error error = {0};
      const Task *const task = package_load((ProblemPlace){.path = folder}, NULL, &error);
      assert_int_equal(task == NULL, has_error(&error));
      assert_string_equal(trial == 0 ? error.message : "", "");
      refused += has_error(&error);
    }
    assert_true(refused > 100);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_bad_problem_gives_its_cause_and_a_good_one_follows),
      cmocka_unit_test(a_version_that_cannot_be_loaded_is_an_error),
      cmocka_unit_test(damaged_settings_never_end_the_process),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
