// Finding tests by their names, comparing outputs, and reading what people type.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "model/finder.h"
#include "random.h"

// "INPUT>ANSWER" for each test, and then the notes.
static const char *found_among(const char *files) {
  const char *const folder = scratch_path("tests");
  const Words paths = split_blanks(files);
  FOR_EVERY(path, paths) {
    make_folders(parent_folder(path_join(folder, path)));
    write_file(path_join(folder, path), "");
  }
  Words notes = {0};
  Words found = {0};
  const Cases tests = find_tests(folder, (Words){0}, &notes, &(Error){0});
  FOR_EVERY(test, tests) {
    APPEND(found, format("%s>%s", test->name,
                         test->answer != NULL ? test->answer + strlen(folder) + 1 : ""));
  }
  FOR_EVERY(note, notes) {
    APPEND(found, strchr(note, ':'));
  }
  return join(found, " ");
}

static void every_judges_naming_is_known_at_any_depth(void **state) {
  (void)state;
  const Words pairs = split_blanks(
      "X.in>X.ans X.in>X.out X.in>X.ok X.in>X.sol B.IN>B.OUT 01>01.a in/X.txt>out/X.txt "
      "input/input0.txt>output/output0.txt I.1>O.1 name.in.1a>name.out.1a "
      "name.dummy.in.1>name.dummy.out.1 grader_test1.in>grader_test1.ok 1-name.in>1-name.a "
      "name.1.in>name.1.out 7.input>7.output input1.txt>output1.txt in/1.in>out/1.out "
      "1.in.txt>1.out.txt big_input.txt>big_output.txt large.txt>large_ans.txt a.in>a.out "
      "in.in>in.out");
  FOR_EVERY(pair, pairs) {
    assert_string_equal(found_among(replace_all(pair, ">", " ")), pair);
    const char *const deep = format("a/b/%s", replace_all(pair, ">", ">a/b/"));
    assert_string_equal(found_among(replace_all(deep, ">", " ")), deep);
  }
}

static void tests_come_in_natural_order_with_their_own_answers(void **state) {
  (void)state;
  assert_string_equal(found_among("100 100.a 11 11.a 09 09.a"), "09>09.a 11>11.a 100>100.a");
  assert_string_equal(found_among("input/1.in input/1.ans output/1.in output/1.ans"),
                      "input/1.in>input/1.ans output/1.in>output/1.ans");
  assert_string_equal(found_among("g10/1.in g2/1.in g2/1.out g2/1.ans"),
                      "g2/1.in>g2/1.ans g10/1.in>");
}

static void nothing_that_looks_like_a_test_is_passed_over_in_silence(void **state) {
  (void)state;
  assert_string_equal(
      found_among(
          "1.ans 2.in.gz edge.dat max test3.txt README.md gen.py 4.desc .5.in __MACOSX/6.in"),
      ": 1.ans, 2.in.gz, edge.dat, max, test3.txt.");
}

static const char *compared(const char *output, const char *answer, const Leniency *leniency) {
  const char *const paths[] = {scratch_path("output"), scratch_path("answer")};
  write_file(paths[0], output);
  write_file(paths[1], answer);
  return check_tokens(&(Case){.answer = paths[1], .criteria = leniency}, paths[0], &(Error){0})
      .message;
}

static void a_tolerance_covers_numbers_and_nothing_else(void **state) {
  (void)state;
  const Leniency close = {.numeric = true, .absolute = 1e-3, .relative = 1e-3};
  assert_null(compared("0.0005 2001 x -1e0", "0 2000 x -1", &close));
  const Words wrong = WORDS("1.01", "1x", "0x1", "nan", "inf", "1 1", "-1", "");
  FOR_EVERY(output, wrong) {
    assert_non_null(compared(output, "1", &close));
  }
  assert_string_equal(compared("1\n2.5 3", "1\n2 3", &close),
                      "printed '2.5 3' on line 2, expected 2 3");
}

static void no_number_is_cut_so_that_it_reads_as_another(void **state) {
  (void)state;
  const char *const zeros = "00000000000000000000000000000000000000000000000000";
  assert_string_equal(compared("7 1000000007 1000000007 1000000007 1000000007", "8", NULL),
                      "printed '7 1000000007 1000000007 1000000007 ...', expected 8");
  assert_true(ends_with(compared(format("1%s1", zeros), format("1%s2", zeros), NULL),
                        "0(more digits); they differ at character 52"));
  assert_string_equal(shorten("found 12345.678e-3", 12), "found ...");
  assert_string_equal(shorten("caf\xC3\xA9s", 4), "caf ...");
  assert_string_equal(shorten_to_end("-12345 is wrong", 12), "... is wrong");
  Error error = {0};
  set_error(&error, "%s", replace_all(format("%01000d", 0), "0", "1000000007 "));
  assert_true(ends_with(error.message, " 1000000007 ..."));
}

static void what_is_quoted_splits_back_into_the_same_words(void **state) {
  (void)state;
  static const char alphabet[] = "ab \t'\"\\$`*{}";
  Random random = {12};
  for (size_t trial = 0; trial < 500; trial++) {
    char words[2][8] = {{0}};
    for (size_t i = 0; i < 2 * (trial % 8); i++) {
      words[i % 2][i / 2] = alphabet[random_between(&random, 0, sizeof alphabet - 2)];
    }
    Words back;
    assert_true(shell_split(shell_command(WORDS(words[0], words[1])), &back));
    assert_int_equal(back.count, 2);
    assert_string_equal(back.items[0], words[0]);
    assert_string_equal(back.items[1], words[1]);
  }
}

static void sizes_take_any_usual_unit(void **state) {
  (void)state;
  const Words sizes = WORDS("64M", "64 MB", "64MiB", "64 mb", "65536", "65536 KiB", "0.0625G");
  const Words others = WORDS("M", "-64M", "64 MBit", "64,5M", "0", "1e30G", "64 B");
  uint64_t kib;
  FOR_EVERY(size, sizes) {
    assert_true(parse_kib(size, 1, &kib));
    assert_int_equal(kib, 65536);
  }
  FOR_EVERY(other, others) {
    assert_false(parse_kib(other, 1, &kib));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_judges_naming_is_known_at_any_depth),
      cmocka_unit_test(tests_come_in_natural_order_with_their_own_answers),
      cmocka_unit_test(nothing_that_looks_like_a_test_is_passed_over_in_silence),
      cmocka_unit_test(a_tolerance_covers_numbers_and_nothing_else),
      cmocka_unit_test(no_number_is_cut_so_that_it_reads_as_another),
      cmocka_unit_test(what_is_quoted_splits_back_into_the_same_words),
      cmocka_unit_test(sizes_take_any_usual_unit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
