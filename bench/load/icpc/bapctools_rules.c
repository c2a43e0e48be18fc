// The tree of generators.yaml as a list of tests, with the names and seeds that BAPCtools gives.
#include <inttypes.h>
#include <string.h>

#include "load/icpc/bapctools.h"
#include "load/package/hashes.h"

#define TEST_KEYS                                                                             \
  "copy generate count match in ans out in.statement ans.statement in.download ans.download " \
  "interaction yaml"
#define INHERITED_KEYS " solution random_salt retries visualizer"
#define GROUP_KEYS                                                                          \
  "data include test_group.yaml testdata.yaml type generators version gitignore_generated " \
  "parallel"
#define DIGITS "0123456789"

enum { MOST_COUNT = 100, MOST_TRIES = 10000, LONGEST_NAME = 200 };

typedef LIST_OF(int64_t) CountValues;

// The key by which `include` can name a test or a group.
typedef struct Known {
  const char *key;
  const char *path;
} Known;

typedef LIST_OF(Known) Knowns;

typedef struct Tree {
  const Icpc *icpc;
  Rulebook book;
  Knowns known;
  size_t numbered; // tests so far
  size_t total;    // of those in the whole file, which sets the width of their numbers
  Words strays;
} Tree;

// What a test or a group takes from the groups above it.
typedef struct Inherited {
  const Setting *solution;
  const char *salt;
  uint32_t tries;
} Inherited;

static Inherited inherit(Inherited above, const Setting *entry) {
  const Setting *const solution = setting_given(entry, "solution");
  const Setting *const salt = setting_given(entry, "random_salt");
  const bool has_salt = salt != NULL && !(salt->is_plain && setting_is_empty(salt)); // "" is one
  const double tries = setting_number(setting_at(entry, "retries"), 1, above.tries);
  return (Inherited){.solution = solution != NULL ? solution : above.solution,
                     .salt = has_salt ? setting_text(salt, "") : above.salt,
                     .tries = (uint32_t)SMALLER(tries, MOST_TRIES)};
}

static bool is_group(const Setting *entry) {
  const Words keys = split_blanks(TEST_KEYS);
  return entry->is_map && !ANY(item, entry->items, words_contain(keys, item.key));
}

// A test that is one line stands for a map.
static const Setting *as_map(const Setting *entry) {
  if (entry->is_map) {
    return entry;
  }
  Setting item = *entry;
  Setting *const map = NEW(Setting, {.key = entry->key,
                                     .is_map = true,
                                     .file = entry->file,
                                     .line = entry->line,
                                     .error = entry->error});
  const char *const line = setting_text(entry, "");
  item.key = ends_with(line, ".in") ? "copy" : "generate";
  item.text = ends_with(line, ".in") ? copy_text(line, strlen(line) - strlen(".in")) : line;
  APPEND(map->items, item);
  return map;
}

static bool parse_integer(const char *text, int64_t *value) {
  uint64_t size = 0;
  if (!parse_unsigned(replace_all(text + (*text == '-'), "_", ""), &size) || size > INT64_MAX / 2) {
    return false;
  }
  *value = *text == '-' ? -(int64_t)size : (int64_t)size;
  return true;
}

// N for 1 to N, or A..=B. None if it is neither.
static CountValues counts_in_range(const char *text) {
  const char *const dots = strstr(text, "..=");
  int64_t first = 1;
  int64_t last = 0;
  CountValues counts = {0};
  if (!parse_integer(dots != NULL ? dots + strlen("..=") : text, &last) ||
      (dots != NULL && !parse_integer(copy_text(text, (size_t)(dots - text)), &first))) {
    return counts;
  }
  for (int64_t value = first; value <= last && counts.count <= MOST_COUNT; value++) {
    APPEND(counts, value);
  }
  return counts;
}

// None unless they are different numbers.
static CountValues counts_in_list(Words words) {
  CountValues counts = {0};
  FOR_EVERY(word, words) {
    int64_t value = 0;
    if (!parse_integer(word, &value) || ANY(other, counts, other == value)) {
      return (CountValues){0};
    }
    APPEND(counts, value);
  }
  return counts;
}

static CountValues counts_of(const Setting *count) {
  if (count == NULL) {
    return counts_in_range("1");
  }
  const CountValues counts =
      count->text != NULL ? counts_in_range(count->text) : counts_in_list(setting_words(count));
  if (counts.count == 0 || counts.count > MOST_COUNT) {
    refuse_setting(count, "count must give 1 to %d different numbers, as 5, [2, 3] or 1..=5 do",
                   MOST_COUNT);
    return (CountValues){0};
  }
  return counts;
}

static int width_of(int64_t value) { return (int)strlen(format("%" PRId64, value)); }

// Only a run of numbers without a gap is padded.
static int padding_of(CountValues counts) {
  int64_t least = INT64_MAX;
  FOR_EVERY(value, counts) {
    least = SMALLER(least, value);
  }
  const int64_t most = least + (int64_t)counts.count - 1;
  return ANY(value, counts, value > most) ? 0 : LARGER(width_of(least), width_of(most));
}

static const char *numbered_name(const char *key, size_t number, size_t total) {
  return format("%0*zu%s%s", width_of((int64_t)total), number, *key != '\0' ? "-" : "", key);
}

static const char *path_in(const char *group, const char *name, const Setting *entry) {
  const char *const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.-" DIGITS;
  if (strchr(".-", *name) != NULL || name[strspn(name, letters)] != '\0' ||
      strlen(name) > LONGEST_NAME) {
    refuse_setting(entry, "'%s' cannot be the name of a test or a group", name);
  }
  return *group != '\0' ? path_join(group, name) : name;
}

// The SHA-512 of the text, as a number, modulo 2^31.
static uint32_t seed_of(const char *text) {
  enum { LAST_DIGITS = 8 };
  const char *const hash = sha512_of_text(text);
  return (uint32_t)strtoul(hash + strlen(hash) - LAST_DIGITS, NULL, 16) & INT32_MAX;
}

// The 7 of {seed:7} only serves to change the hash.
static const char *with_plain_seed(const char *line) {
  const char *const start = strstr(line, "{seed:");
  const char *const digits = start != NULL ? start + strlen("{seed:") : "";
  const char *const end = digits + strspn(digits, DIGITS);
  return end > digits && *end == '}' ? format("%.*s{seed%s", (int)(start - line), line, end) : line;
}

static void set_command(const Tree *tree, TestRule *rule, const char *salt, int64_t count) {
  const Setting *const generate = setting_at(rule->entry, "generate");
  const char *line = trim(with_constants(tree->icpc, setting_text(generate, "")));
  if (setting_at(rule->entry, "count") != NULL) {
    line = replace_all(line, "{count}", format("%" PRId64, count));
  }
  rule->seed =
      seed_of(format("%s%s%s", salt, count != 1 ? format(":%" PRId64, count - 1) : "", line));
  if (!shell_split(replace_all(with_plain_seed(line), "{name}", "testcase"), &rule->command)) {
    refuse_setting(generate, "the command has a quote that is never closed");
  }
}

static void add_tests(Tree *tree, const char *group, const char *key, bool numbered,
                      const Setting *entry, Inherited above) {
  const Inherited own = inherit(above, entry);
  const Setting *const count = setting_at(entry, "count");
  const CountValues counts = counts_of(count);
  check_keys(entry, TEST_KEYS INHERITED_KEYS " hint desc", &tree->strays);
  if (setting_at(entry, "match") != NULL) {
    APPEND(tree->strays, "match"); // Python's patterns, which only ever give a warning
  }
  FOR_EVERY(value, counts) {
    const char *name = numbered ? numbered_name(key, ++tree->numbered, tree->total) : key;
    name = count != NULL ? format("%s-%0*" PRId64, name, padding_of(counts), value) : name;
    const char *const path = path_in(group, name, entry);
    TestRule rule = {
        .path = path, .home = path, .entry = entry, .tries = own.tries, .solution = own.solution};
    set_command(tree, &rule, own.salt, value);
    APPEND(tree->book.tests, rule);
    APPEND(tree->known, (Known){key, rule.path});
  }
}

// The earlier tests that the keys of `include` name, each alone or by its group.
static TestRules included_tests(const Tree *tree, const Setting *include) {
  TestRules tests = {0};
  FOR_EVERY(key, setting_names(include)) {
    const Knowns named = FILTER(Knowns, known, tree->known, same_text(known.key, key));
    if (named.count != 1) {
      refuse_setting(include, "'%s' must be the key of exactly one earlier test or group", key);
      break;
    }
    const char *const path = named.items[0].path;
    const char *const folder = path_join(path, "");
    FOR_EVERY(test, tree->book.tests) {
      if (same_text(test.path, path) || starts_with(test.path, folder)) {
        APPEND(tests, test);
      }
    }
  }
  return tests;
}

static void add_included(Tree *tree, const TestRule *group, TestRules included) {
  FOR_EVERY(test, included) {
    test.path = path_join(group->path, basename_of(test.path));
    const TestRule *const rival = find_named(NAMED(tree->book.tests), test.path);
    if (rival == NULL) {
      APPEND(tree->book.tests, test);
    } else if (rival->entry != test.entry) {
      refuse_setting(group->entry, "two tests would be named %s", test.path);
    }
  }
}

static int compare_keys(const void *left, const void *right) {
  return strcmp(((const Setting *)left)->key, ((const Setting *)right)->key);
}

static size_t place_at_top(const char *folder) {
  const Words order = split_blanks("sample secret invalid_output invalid_answer invalid_input "
                                   "valid_output testing_tool_test fuzz");
  size_t place = 0;
  while (place < order.count && !same_text(order.items[place], folder)) {
    place++;
  }
  return place;
}

// The order decides the numbers. A list keeps its own, and a map goes by the alphabet; but the
// folders at the top have a fixed one.
static Settings children_of(const Setting *data, bool is_top) {
  Settings children = {0};
  if (data != NULL && data->text == NULL && !data->is_map && !is_top) {
    FOR_EACH(item, data->items) {
      if (!item->is_map || item->items.count != 1) {
        refuse_setting(item, "each item of a list must be one 'name: test'");
        break;
      }
      APPEND(children, item->items.items[0]);
    }
    return children;
  }
  APPEND_ALL(children, setting_items(data));
  SORT(children, compare_keys);
  if (is_top) {
    SORT_BY(child, children, place_at_top(child.key));
  }
  return children;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static void add_group(Tree *tree, TestRule group, Inherited above, size_t depth) {
  const Inherited own = inherit(above, group.entry);
  const Setting *const data = setting_at(group.entry, "data");
  const bool numbered = data != NULL && !data->is_map;
  const TestRules included = included_tests(tree, setting_at(group.entry, "include"));
  const Settings children = children_of(data, depth == 0);
  const size_t groups = COUNT(child, children, is_group(&child));
  size_t number = 0;
  check_keys(group.entry, GROUP_KEYS INHERITED_KEYS, &tree->strays);
  APPEND(tree->book.groups, group);
  FOR_EACH(child, children) {
    const char *const key = words_contain(WORDS("~", "null"), child->key) ? "" : child->key;
    if (depth == MOST_DEPTH || tree->book.tests.count + tree->book.groups.count > MOST_FILES) {
      refuse_setting(child, "this is more than %d groups deep or %s tests in, which is the limit",
                     MOST_DEPTH, show_count(MOST_FILES));
    }
    if (has_error(child->error)) {
      return;
    }
    if (is_group(child)) {
      const char *const name = numbered ? numbered_name(key, ++number, groups) : key;
      const TestRule below = {.path = path_in(group.path, name, child), .entry = child};
      APPEND(tree->known, (Known){key, below.path});
      add_group(tree, below, own, depth + 1);
    } else {
      add_tests(tree, group.path, key, numbered, as_map(child), own);
    }
  }
  add_included(tree, &group, included);
}

static Tree read_tree(const Icpc *icpc, const Setting *top, size_t total) {
  Tree tree = {.icpc = icpc, .book = {.icpc = *icpc, .top = top}, .total = total};
  add_group(&tree, (TestRule){.path = "", .entry = top}, (Inherited){.salt = "", .tries = 1}, 0);
  return tree;
}

// The first reading only counts the numbered tests.
Rulebook *read_rulebook(const Icpc *icpc) {
  const Setting *const top = icpc_settings(icpc, BAPCTOOLS_RULES);
  if (top == NULL) {
    return NULL;
  }
  const Tree tree = read_tree(icpc, top, read_tree(icpc, top, 0).numbered);
  Words strays = {0};
  FOR_EVERY(key, tree.strays) {
    words_add_once(&strays, key);
  }
  add_note(icpc->contents, "Ignored in " BAPCTOOLS_RULES, strays);
  return has_error(top->error) ? NULL : NEW(Rulebook, tree.book);
}
