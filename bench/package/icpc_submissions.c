// An ICPC package's submissions, and what is expected of each.
#include <fnmatch.h>

#include "package/icpc.h"

// The format has no MLE: running out of memory is one more way to crash.
enum { SOME_CRASH = SOME_RE | SOME_MLE };

static const struct Filing {
  const char *folder;
  Expectation expected;
  uint32_t legacy_also;
} filings[] = {
    {"accepted", {"AC", SOME_AC, 0}, 0},
    {"wrong_answer", {"WA", SOME_WA, SOME_WA}, 0},
    {"time_limit_exceeded", {"TLE", SOME_TLE, SOME_TLE}, SOME_WA},
    {"run_time_error", {"RE", SOME_CRASH, SOME_CRASH}, SOME_WA | SOME_TLE},
    {"memory_limit_exceeded", {"MLE", SOME_CRASH, SOME_CRASH}, SOME_WA | SOME_TLE},
    {"rejected", {"rejected", SOME_FAILURE, SOME_FAILURE}, 0},
    {"brute_force", {"TLE or RE", SOME_TLE | SOME_CRASH, SOME_TLE | SOME_CRASH}, 0},
    {"partially_accepted", {"any", SOME_FAILURE, 0}, 0},
};

static uint32_t read_verdicts(const Setting *list, uint32_t otherwise) {
  static const struct Word {
    const char *name;
    uint32_t verdicts;
  } known[] = {{"AC", SOME_AC}, {"WA", SOME_WA}, {"TLE", SOME_TLE}, {"RTE", SOME_CRASH}};
  if (list == NULL) {
    return otherwise;
  }
  uint32_t verdicts = 0;
  FOR_EVERY(word, setting_words(list)) {
    const struct Word *const found = find_named(NAMED_ARRAY(known), word);
    if (found == NULL) {
      refuse_setting(list, "%s holds '%s', expected AC, WA, TLE or RTE", list->key, word);
    }
    verdicts |= found != NULL ? found->verdicts : 0;
  }
  return verdicts;
}

static const char *name_verdicts(uint32_t verdicts) {
  Words names = {0};
  for (Verdict verdict = VERDICT_AC; verdict < VERDICT_CE; verdict++) {
    if (verdict != VERDICT_MLE && (verdicts >> verdict & 1) != 0) {
      APPEND(names, verdict_name(verdict));
    }
  }
  return join(names, " or ");
}

// A pattern may name a folder above it, and may hold {one,another}.
static bool pattern_covers(const char *pattern, const char *name) {
  pattern = replace_all(replace_all(replace_all(pattern, "{", "@("), "}", ")"), ",", "|");
  return fnmatch(pattern, name, FNM_PATHNAME | FNM_EXTMATCH) == 0 ||
         fnmatch(pattern, parent_folder(name), FNM_PATHNAME | FNM_EXTMATCH) == 0;
}

static void add_submission(const Icpc *icpc, Settings rules, const char *name,
                           Expectation expected) {
  Origin origin = icpc_origin(icpc, path_join("submissions", name), true);
  FOR_EACH(rule, rules) {
    if (!pattern_covers(rule->key, name) || !rule->is_map) {
      continue;
    }
    const Setting *const permitted = setting_at(rule, "permitted");
    const Setting *const required = setting_at(rule, "required");
    origin.language = setting_text(setting_at(rule, "language"), origin.language);
    origin.main = setting_text(setting_at(rule, "entrypoint"), origin.main);
    if (permitted != NULL || required != NULL) {
      expected.required = read_verdicts(required, expected.required);
      expected.permitted = read_verdicts(permitted, expected.permitted | expected.required);
      expected.name =
          name_verdicts(expected.required != 0 ? expected.required : expected.permitted);
    }
  }
  add_solution(icpc->contents, name, origin, expected);
}

void read_icpc_submissions(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Settings rules = setting_items(icpc_settings(icpc, "submissions/submissions.yaml"));
  const Words folders = program_entries(contents, "submissions");
  Words unknown = {0};
  Words strays = {0};
  FOR_EACH(rule, rules) {
    check_keys(rule->is_map ? rule : NULL,
               "permitted required language entrypoint authors model_solution", &strays);
  }
  FOR_EVERY(folder, folders) {
    const struct Filing *const filing = find_named(NAMED_ARRAY(filings), folder);
    const char *const path = path_join("submissions", folder);
    Expectation expected =
        filing != NULL ? filing->expected : (Expectation){"any", SOME_FAILURE, 0};
    expected.permitted |= filing != NULL && icpc->legacy ? filing->legacy_also : 0;
    if (filing == NULL && find_named(NAMED(rules), folder) == NULL) {
      APPEND(unknown, path);
    }
    FOR_EVERY(entry, program_entries(contents, path)) {
      add_submission(icpc, rules, path_join(folder, entry), expected);
    }
    if (is_file(inside(contents, path))) {
      add_submission(icpc, rules, folder, expected);
    }
  }
  add_note(contents, "The format names no verdict for", unknown);
  add_note(contents, "Ignored in submissions.yaml", strays);
}
