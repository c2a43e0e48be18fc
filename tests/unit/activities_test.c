// What a line of the user's is taken to do, by its text and the names around it.
#include "measure/profile/runtimes.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct LabelledLine {
  const char *text;
  Activity activity;
} LabelledLine;

// The line is the last of a new file.
static const Site *site_after(const char *before, const char *function, const char *text) {
  const char *const path = scratch_path("source");
  write_file(path, format("%s\n%s\n", before, text));
  return NEW(Site, {.file = path,
                    .line = (uint32_t)split(before, "\n").count + 1,
                    .function = function,
                    .text = text});
}

static void python_lines_read_or_write_only_if_that_is_all(void **state) {
  (void)state;
  static const LabelledLine lines[] = {
      {"a, b = map(int, input().split())", ACTIVITY_READING},
      {"for line in sys.stdin:", ACTIVITY_READING},
      {"n = int(line())", ACTIVITY_READING},
      {"x = int(words[i])", ACTIVITY_READING},
      {"print(' '.join(str(x) for x in a))", ACTIVITY_WRITING},
      {"print(solve(n), 'sorted(a) in b')", ACTIVITY_WRITING},
      {"x = int(y / 2)  # input()", ACTIVITY_COMPUTING},
      {"a = sorted(map(int, input().split()))", ACTIVITY_COMPUTING},
      {"print(x in a)", ACTIVITY_COMPUTING},
      {"print(3 ** n)", ACTIVITY_COMPUTING},
      {"print(f'{sum(a)}')", ACTIVITY_COMPUTING},
  };
  const char *const names =
      "line = sys.stdin.readline\nwords = sys.stdin.read().split()\ndef solve(n): pass";
  for (size_t i = 0; i < COUNT_OF(lines); i++) {
    if (activity_of_python_line(site_after(names, "main", lines[i].text)) != lines[i].activity) {
      fail_msg("%s", lines[i].text);
    }
  }
}

static Activity activity_in(const char *before, const char *function, const char *text) {
  Frame frame = {.function = function, .site = site_after(before, function, text)};
  return with_own_streams((Frames){.items = &frame, .count = 1}, ACTIVITY_COMPUTING);
}

static void a_reader_of_the_users_is_reading(void **state) {
  (void)state;
  const char *const digit = "x = x * 10 + c - '0';";
  assert_int_equal(activity_in("{", "read_int", digit), ACTIVITY_READING);
  assert_int_equal(activity_in("{", "read", digit), ACTIVITY_READING);
  assert_int_equal(activity_in("c = getchar();", "rd", digit), ACTIVITY_READING);
  assert_int_equal(activity_in("{", "FastReader.next", "i++;"), ACTIVITY_READING);
  assert_int_equal(activity_in("c = digits[i];", "solve", digit), ACTIVITY_COMPUTING);
  assert_int_equal(activity_in("{", "read", "s += tree[i], i -= i & -i;"), ACTIVITY_COMPUTING);
}

static void any_helper_of_a_built_in_reader_is_reading(void **state) {
  (void)state;
  const Site site = {
      .file = "/headroom-source/impl/read/input.h", .line = 1, .function = "is_blank", .text = ""};
  Frame frame = {.function = site.function, .site = &site};
  assert_int_equal(with_own_streams((Frames){.items = &frame, .count = 1}, ACTIVITY_COMPUTING),
                   ACTIVITY_READING);
}

static void a_file_of_ours_is_known_by_way_of_the_build_folder(void **state) {
  (void)state;
  assert_string_equal(project_path("/headroom-source/impl/kernel.c"), "impl/kernel.c");
  assert_string_equal(project_path("/headroom-source/build/a/../../impl/kernel.c"),
                      "impl/kernel.c");
  assert_null(project_path("/elsewhere/../impl/kernel.c"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(python_lines_read_or_write_only_if_that_is_all),
      cmocka_unit_test(a_file_of_ours_is_known_by_way_of_the_build_folder),
      cmocka_unit_test(any_helper_of_a_built_in_reader_is_reading),
      cmocka_unit_test(a_reader_of_the_users_is_reading)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
