// The attributes of a library's tests, and the problems that they name.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail

#include "load/verifier/attributes.h"
#include "load/verifier/judges.h"
#include "random.h"

#define URL "https://judge.yosupo.jp/problem/a"

static const char *pick(Random *random, Words choices) {
  return choices.items[random_next(random) % choices.count];
}

static void a_macro_is_found_among_any_lines(void **state) {
  (void)state;
  const Words others =
      WORDS("// #define IGNORE\n", "/*\n#define IGNORE\n*/\n", "#define IGNORE(x) (void)x\n",
            "#define IGNORED\n", "const char *s = \"/*\";\n", "#if 0\n#endif\n", "char c = '\"';\n",
            "int n = 1'000;\n", "\n");
  const Words ways =
      WORDS("#define PROBLEM \"" URL "\"\n", "  #  define\tPROBLEM \\\n  \"" URL "\" // why\n",
            "#define PROBLEM /* here */ \"" URL "\"\n");
  Random random = {1};
  for (size_t i = 0; i < 500; i++) {
    const char *const before = pick(&random, others);
    const char *const way = pick(&random, ways);
    const char *const text = format("%s%s%s", before, way, pick(&random, others));
    const Attributes found =
        attributes_in_macros(i % 2 == 0 ? text : replace_all(text, "\n", "\r\n"));
    assert_int_equal(found.all.count, 1);
    assert_string_equal(attribute_of(&found, "PROBLEM"), URL);
    assert_false(found.needs_preprocessor);
  }
}

static void a_condition_is_left_to_the_preprocessor(void **state) {
  (void)state;
  assert_true(
      attributes_in_macros("#ifdef __clang__\n#define IGNORE\n#endif\n").needs_preprocessor);
  assert_true(attributes_in_macros("#define IGNORE\n#undef IGNORE\n").needs_preprocessor);
}

static void a_comment_may_be_of_any_language(void **state) {
  (void)state;
  FOR_EVERY(line, WORDS("// verification-helper: PROBLEM " URL, "#verify-helper:PROBLEM " URL "\r",
                        "/* competitive-verifier: PROBLEM " URL " */",
                        "-- competitive-verifier: PROBLEM \"" URL "\"")) {
    const Attributes found = attributes_in_comments(format("x\n%s\ny", line));
    assert_string_equal(attribute_of(&found, "PROBLEM"), URL);
  }
  assert_false(attributes_in_comments("print(\"# competitive-verifier: STANDALONE\")").in_comments);
}

static void every_url_of_a_problem_gives_the_same(void **state) {
  (void)state;
  FOR_EVERY(url, WORDS("https://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=DSL_1_A&lang=jp",
                       "https://onlinejudge.u-aizu.ac.jp/problems/DSL_1_A",
                       "https://onlinejudge.u-aizu.ac.jp/courses/library/3/DSL/1/DSL_1_A")) {
    assert_string_equal(problem_at_url(url).url,
                        "http://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=DSL_1_A");
  }
  assert_string_equal(problem_at_url("http://old.yosupo.jp/problem/a/?x#y").url, URL);
  assert_string_equal(problem_at_url("https://atcoder.jp/contests/abc1/tasks/abc1_d?lang=en").name,
                      "abc1_d");
  FOR_EVERY(odd, WORDS("", "/", "://", "u-aizu.ac.jp/room.html#")) {
    assert_non_null(problem_at_url(odd).name);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_macro_is_found_among_any_lines),
                                     cmocka_unit_test(a_condition_is_left_to_the_preprocessor),
                                     cmocka_unit_test(a_comment_may_be_of_any_language),
                                     cmocka_unit_test(every_url_of_a_problem_gives_the_same)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
