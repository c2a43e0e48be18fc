// Text going out to people and shells, and coming in from tools.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "base/cleanup.h"
#include "base/files.h"
#include "base/units.h"
#include "process/process.h"
#include "process/valgrind.h"

static void numbers_keep_three_digits_across_a_carry(void **state) {
  (void)state;
  assert_string_equal(show_number(0.012345), "0.0123");
  assert_string_equal(show_number(9.996), "10.0");
  assert_string_equal(show_number(12345), "12,300");
  assert_string_equal(show_duration(999.7), "1.00 s");
  assert_string_equal(show_duration(0.00085), "850 ns");
  assert_string_equal(show_count(1002003), "1,002,003");
}

static void quoted_words_come_back_from_a_shell_as_typed(void **state) {
  (void)state;
  const Words awkward = WORDS("a b", "it's", "$HOME", "`date`", "#x", "*", "", "\"\\");
  const Command command = {
      .words = WORDS("sh", "-c", format("printf '%%s|' %s", shell_command(awkward)))};
  assert_string_equal(process_run(&command).out, format("%s|", join(awkward, "|")));
}

// A file for each piece of the text between bars.
static const char *profiles(const char *texts) {
  const char *const folder = scratch_path("profiles");
  make_folders(folder);
  FOR_EVERY(text, split(texts, "|")) {
    write_file(path_join(folder, show_count(list_folder(folder).count)), text);
  }
  return folder;
}

static void valgrind_events_are_found_by_name(void **state) {
  (void)state;
  Counts counts;
  assert_true(profiles_read(profiles("events: Bim Ir Bcm\nsummary: 1 500 6\n"), NULL, &counts));
  assert_int_equal(counts.events[EVENT_INSTRUCTIONS], 500);
  assert_int_equal(counts.events[EVENT_BRANCH_MISSES], 7);
  assert_true(profiles_read(profiles("events: Ir\nsummary: 42\n"), NULL, &counts));
  assert_int_equal(counts.events[EVENT_INSTRUCTIONS], 42);
  assert_false(counts.several_processes);
  assert_true(
      profiles_read(profiles("events: Ir\nsummary: 42\n|events: Ir\nsummary: 8\n"), NULL, &counts));
  assert_int_equal(counts.events[EVENT_INSTRUCTIONS], 50);
  assert_true(counts.several_processes);
  assert_false(profiles_read(profiles("events: Ir\nsummary: 0\n"), NULL, &counts));
}

static void the_smaller_of_two_profiles_is_subtracted(void **state) {
  (void)state;
  const char *const idle = "events: Ir\nfn=main\n1 8\nsummary: 8\n";
  const char *const busy = "events: Ir\nfn=main\n1 9\nfn=work\n2 33\nsummary: 42\n";
  Counts counts;
  FOR_EVERY(both, WORDS(format("%s|%s", idle, busy), format("%s|%s", busy, idle))) {
    assert_true(profiles_read_difference(profiles(both), &counts));
    assert_int_equal(counts.events[EVENT_INSTRUCTIONS], 34);
    assert_int_equal(counts.functions.items[0].events[EVENT_INSTRUCTIONS], 1);
    assert_int_equal(counts.functions.items[1].events[EVENT_INSTRUCTIONS], 33);
  }
  assert_false(profiles_read_difference(profiles(busy), &counts));
  assert_false(profiles_read_difference(profiles(format("%s|events: Ir\n", busy)), &counts));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_keep_three_digits_across_a_carry),
      cmocka_unit_test(quoted_words_come_back_from_a_shell_as_typed),
      cmocka_unit_test(valgrind_events_are_found_by_name),
      cmocka_unit_test(the_smaller_of_two_profiles_is_subtracted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
