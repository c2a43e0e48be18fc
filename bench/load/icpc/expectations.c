// What an ICPC package expects of a submission: by its folder, its tags and submissions.yaml.
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "load/icpc/domjudge.h"
#include "load/icpc/icpc.h"

#define RULE_KEYS "permitted required score message use_for_time_limit"

static const struct Filing {
  const char *folder;
  Expectation expected;
  uint32_t legacy_also;
  bool ignores_tags;
} filings[] = {
    {.folder = "accepted", .expected = {.name = "AC", .permitted = SOME_AC}, .ignores_tags = true},
    {.folder = "wrong_answer",
     .expected = {.name = "WA", .permitted = SOME_WA, .required = SOME_WA},
     .ignores_tags = true},
    {.folder = "time_limit_exceeded",
     .expected = {.name = "TLE", .permitted = SOME_TLE, .required = SOME_TLE},
     .legacy_also = SOME_WA,
     .ignores_tags = true},
    {.folder = "run_time_error",
     .expected = {.name = "RE", .permitted = SOME_CRASH, .required = SOME_CRASH},
     .legacy_also = SOME_WA | SOME_TLE,
     .ignores_tags = true},
    {.folder = "memory_limit_exceeded",
     .expected = {.name = "MLE", .permitted = SOME_CRASH, .required = SOME_CRASH},
     .legacy_also = SOME_WA | SOME_TLE},
    {.folder = "rejected",
     .expected = {.name = "rejected", .permitted = SOME_FAILURE, .required = SOME_FAILURE}},
    {.folder = "brute_force",
     .expected = {.name = "TLE or RE",
                  .permitted = SOME_TLE | SOME_CRASH,
                  .required = SOME_TLE | SOME_CRASH}},
    {.folder = "partially_accepted", .expected = {.name = "any", .permitted = SOME_FAILURE}},
};

bool icpc_glob_covers(const char *glob, const char *path) {
  char *const pattern = format("%s", glob);
  size_t depth = 0;
  for (char *mark = pattern; *mark != '\0'; mark++) {
    depth += *mark == '{';
    depth -= *mark == '}' && depth > 0;
    *mark = (char)(*mark == ',' && depth > 0 ? '|' : *mark);
  }
  const char *const extended =
      join(split(replace_all(replace_all(pattern, "{", "@("), "}", ")"), "/"), "/");
  for (Words steps = split(path, "/"); steps.count > 0; steps.count--) {
    if (fnmatch(extended, join(steps, "/"), FNM_PATHNAME | FNM_EXTMATCH) == 0) {
      return true;
    }
  }
  return false;
}

// One submission's rules, as they are gathered.
typedef struct Gathering {
  const Icpc *icpc;
  Expectation filed;
  Requirements rules;
} Gathering;

static void leave_out(Gathering *gathering, const char *rule) {
  words_add_once(&gathering->filed.unapplied, rule);
}

static const char *place_of(const Setting *setting) {
  return format("'%s' on line %zu of submissions.yaml", setting->key, setting->line);
}

static uint32_t read_verdicts(const Setting *list, uint32_t if_empty) {
  static const struct Word {
    const char *name;
    uint32_t verdicts;
  } known[] = {{"AC", SOME_AC}, {"WA", SOME_WA}, {"TLE", SOME_TLE}, {"RTE", SOME_CRASH}};
  uint32_t verdicts = 0;
  FOR_EVERY(word, setting_words(list)) {
    const struct Word *const found = find_named(NAMED_ARRAY(known), word);
    if (found == NULL) {
      refuse_setting(list, "%s holds '%s', expected AC, WA, TLE or RTE", list->key, word);
    }
    verdicts |= found != NULL ? found->verdicts : 0;
  }
  return verdicts != 0 ? verdicts : if_empty;
}

// On the whole problem, or on each group that `glob` names. False if none of them has a score.
static bool add_score_rules(Gathering *gathering, const char *glob, double least, double most) {
  const size_t before = gathering->rules.count;
  FOR_EVERY(group, gathering->icpc->contents->task.subtasks) {
    const bool named = glob == NULL
                           ? group->parent == NULL
                           : group->parent != NULL && icpc_glob_covers(glob, group->name) &&
                                 !icpc_glob_covers(glob, group->parent->name);
    if (named && group->aggregation != SCORE_NONE) {
      APPEND(gathering->rules, (Requirement){.scored = group, .least = least, .most = most});
    }
  }
  return gathering->rules.count > before;
}

static void read_score(Gathering *gathering, const char *glob, const Setting *score) {
  const bool is_range = score->text == NULL && score->items.count == 2;
  const double least = setting_number(is_range ? &score->items.items[0] : score, 0, 0);
  const double most = setting_number(is_range ? &score->items.items[1] : score, least, least);
  if (!add_score_rules(gathering, glob, least, most)) {
    leave_out(gathering, format("%s, where nothing is scored", place_of(score)));
  }
}

static const char *read_message(Gathering *gathering, const Setting *message) {
  Contents *const contents = gathering->icpc->contents;
  const char *const text = setting_text(message, "");
  words_add_once(&contents->task.messages, text);
  if (contents->checkers.count > 0 && contents->task.messages.count <= MOST_MESSAGES) {
    return text;
  }
  contents->task.messages.count = SMALLER(contents->task.messages.count, MOST_MESSAGES);
  leave_out(gathering,
            format("%s, %s", place_of(message),
                   contents->checkers.count > 0 ? "since there are too many messages"
                                                : "since the default validator's words differ"));
  return NULL;
}

static bool opts_out(const Setting *map) {
  const char *const use = setting_text(setting_at(map, "use_for_time_limit"), "");
  return ANY(word, WORDS("false", "no", "off"), strcasecmp(use, word) == 0);
}

// The keys of `map`, which may be NULL, replace those of `rule`.
static void add_rule(Gathering *gathering, Requirement rule, const Setting *map) {
  const Setting *const permitted = setting_given(map, "permitted");
  const Setting *const required = setting_given(map, "required");
  const Setting *const use = setting_at(map, "use_for_time_limit");
  const char *const bound = setting_text(use, "true");
  if (!opts_out(map) && !words_contain(WORDS("lower", "upper"), bound) &&
      !ANY(word, WORDS("true", "yes", "on"), strcasecmp(bound, word) == 0)) {
    refuse_setting(use, "use_for_time_limit is '%s', expected false, lower or upper", bound);
  }
  if (permitted != NULL) {
    rule.forbidden = SOME_ANY & ~read_verdicts(permitted, SOME_ANY);
  }
  if (same_text(bound, "lower")) {
    rule.forbidden |= SOME_TLE;
  }
  if (required != NULL) {
    rule.required = read_verdicts(required, 0);
  }
  rule.lower_bound = !opts_out(map) && (gathering->icpc->legacy && use == NULL
                                            ? (rule.forbidden & SOME_FAILURE) == SOME_FAILURE
                                            : (rule.forbidden & SOME_TLE) != 0);
  rule.upper_bound = !opts_out(map) && rule.required == SOME_TLE;
  if (setting_at(map, "message") != NULL) {
    rule.message = read_message(gathering, setting_at(map, "message"));
  }
  APPEND(gathering->rules, rule);
  if (same_text(bound, "upper") && !rule.upper_bound) {
    APPEND(gathering->rules, (Requirement){.scope = rule.scope,
                                           .tests = rule.tests,
                                           .required = SOME_TLE,
                                           .upper_bound = true});
  }
  if (setting_at(map, "score") != NULL) {
    read_score(gathering, rule.scope, setting_at(map, "score"));
  }
}

static Words tests_covered(const Contents *contents, const char *glob) {
  Words tests = {0};
  FOR_EACH(spec, contents->specs) {
    const char *const name = spec->test.name;
    if (icpc_glob_covers(glob, path_join(parent_folder(name), stem_of(name)))) {
      APPEND(tests, name);
    }
  }
  return tests;
}

// Any key that is not the format's own is a glob for tests.
static void add_group_rules(Gathering *gathering, const Setting *map) {
  const Words known = split_blanks(RULE_KEYS " language entrypoint authors model_solution");
  FOR_EACH(item, setting_items(map)) {
    if (words_contain(known, item->key) ||
        (setting_is_empty(item) && nearest_word(item->key, known) == NULL)) {
      continue;
    }
    const Words tests =
        item->is_map ? tests_covered(gathering->icpc->contents, item->key) : (Words){0};
    if (tests.count == 0) {
      if (!item->is_map) {
        check_keys(&(Setting){.is_map = true, .items = {.items = item, .count = 1}},
                   join(known, " "), &(Words){0});
      }
      leave_out(gathering, format("%s, which %s", place_of(item),
                                  item->is_map ? "matches no test" : "the format does not have"));
      continue;
    }
    Words strays = {0};
    check_keys(item, RULE_KEYS, &strays);
    FOR_EVERY(key, strays) {
      leave_out(gathering,
                format("%s, which the format does not have", place_of(setting_given(item, key))));
    }
    words_sort(tests);
    add_rule(gathering, (Requirement){.scope = item->key, .tests = tests}, item);
  }
}

// DOMjudge's verdict is that of the first test that fails, and must be one of those listed.
static Requirement expect_results(Gathering *gathering, const char *list) {
  uint32_t verdicts = 0;
  FOR_EVERY(word, split(list, ", \t")) {
    verdicts |= domjudge_verdicts(word);
    if (domjudge_verdicts(word) == 0 && isalpha((uint8_t)*word)) {
      leave_out(gathering, format("the expected result '%s', which DOMjudge does not have", word));
    }
  }
  verdicts = verdicts != 0 ? verdicts : SOME_ANY;
  gathering->filed.name = name_verdicts(verdicts);
  gathering->filed.permitted =
      ((verdicts & SOME_FAILURE) != 0 ? SOME_FAILURE : 0) | (verdicts & SOME_CE);
  gathering->filed.required = (verdicts & SOME_AC) == 0 ? verdicts : 0;
  Requirement rule = rule_of(gathering->filed);
  rule.first_failure = verdicts;
  rule.forbidden = verdicts == SOME_CE ? 0 : rule.forbidden;
  return rule;
}

// What its folder says or, where DOMjudge lets them, its tags.
static Requirement filed_rule(Gathering *gathering, const char *folder, Origin origin) {
  const Icpc *const icpc = gathering->icpc;
  const struct Filing *const filing = find_named(NAMED_ARRAY(filings), folder);
  const char *results = domjudge_tag(icpc->contents, origin, "@EXPECTED_RESULTS@");
  const char *const score = domjudge_tag(icpc->contents, origin, "@EXPECTED_SCORE@");
  double points;
  if (score != NULL && !parse_decimal(score, &points)) {
    results = score;
  } else if (score != NULL && !add_score_rules(gathering, NULL, points, points)) {
    leave_out(gathering, "its @EXPECTED_SCORE@, where nothing is scored");
  }
  if (filing != NULL ? results != NULL && !filing->ignores_tags
                     : results != NULL || domjudge_verdicts(folder) != 0) {
    return expect_results(gathering, results != NULL ? results : folder);
  }
  if (filing != NULL) {
    gathering->filed.name = filing->expected.name;
    gathering->filed.required = filing->expected.required;
    gathering->filed.permitted =
        filing->expected.permitted | (icpc->legacy ? filing->legacy_also : 0);
  }
  Requirement rule = rule_of(gathering->filed);
  const Subtasks subtasks = icpc->contents->task.subtasks;
  if (same_text(folder, "partially_accepted") && icpc->graded && subtasks.count > 0) {
    gathering->filed.name = "partial";
    rule.scored = icpc->contents->unapplied.count == 0 ? subtasks.items[0] : NULL;
    rule.partial = true;
  }
  return rule;
}

// A folder's own name replaces what the folder says, key by key. Any other glob adds to that.
Expectation icpc_expectation(const Icpc *icpc, const Setting *file, const char *name,
                             Origin origin) {
  const char *const folder = split(name, "/").items[0];
  Gathering gathering = {.icpc = icpc, .filed = {.name = "any", .permitted = SOME_FAILURE}};
  const Requirement filed = filed_rule(&gathering, folder, origin);
  const size_t first = gathering.rules.count;
  add_rule(&gathering, filed, setting_at(file, folder));
  FOR_EACH(map, setting_items(file)) {
    if (!icpc_glob_covers(map->key, name)) {
      continue;
    }
    if (!same_text(map->key, folder)) {
      add_rule(&gathering, (Requirement){0}, map);
    }
    if (opts_out(map) && setting_at(file, folder) == NULL) {
      gathering.rules.items[first].lower_bound = gathering.rules.items[first].upper_bound = false;
    }
    add_group_rules(&gathering, map);
  }
  return expectation_of(icpc->contents, gathering.filed, gathering.rules);
}
