// Results from JSON. Keys that this version does not know are passed over.
#include "report/results/migrate.h"

// A JSON value, and how to name it in a refusal.
typedef struct Node {
  const json_t *value;
  const char *path;
  const char *place;
  Error *error;
} Node;

static void refuse(Node node, const char *expected) {
  set_error(node.error, "%s is not a whole results file: %s %s, expected %s", node.path, node.place,
            node.value == NULL ? "is missing" : "is wrong", expected);
}

static Node member(Node object, const char *key) {
  return (Node){.value = json_object_get(object.value, key),
                .path = object.path,
                .place = format("%s%s%s", object.place, *object.place != '\0' ? "." : "", key),
                .error = object.error};
}

static bool absent(Node node) { return node.value == NULL || json_is_null(node.value); }

typedef LIST_OF(Node) Nodes;

static Nodes items(Node list, size_t least) {
  if (!json_is_array(list.value) || json_array_size(list.value) < least) {
    refuse(list, least > 0 ? "a list of at least one" : "a list");
  }
  Nodes nodes = {0};
  for (size_t i = 0; i < json_array_size(list.value); i++) {
    APPEND(nodes, (Node){.value = json_array_get(list.value, i),
                         .path = list.path,
                         .place = format("%s[%zu]", list.place, i),
                         .error = list.error});
  }
  return nodes;
}

static Nodes optional_items(Node list) { return absent(list) ? (Nodes){0} : items(list, 0); }

static bool flag(Node node) { return json_is_true(node.value); }

static const char *text(Node node) {
  if (!json_is_string(node.value)) {
    refuse(node, "a string");
    return "";
  }
  return format("%s", json_string_value(node.value));
}

static const char *optional_text(Node node) { return absent(node) ? NULL : text(node); }

static double number(Node node, double min, double max) {
  const double value = json_number_value(node.value);
  if (!json_is_number(node.value) || value < min || value > max) {
    refuse(node, format("a number from %.10g to %.10g", min, max));
    return min;
  }
  return value;
}

static uint32_t length(Node node) {
  return absent(node) ? 0 : (uint32_t)number(node, 1, UINT32_MAX);
}

static uint64_t optional_count(Node node) {
  return absent(node) ? 0 : (uint64_t)number(node, 0, 1e18);
}

static double optional_ms(Node node) { return absent(node) ? 0 : number(node, 0, 1e12); }

static size_t choice(Node node, Named names) {
  if (find_named(names, text(node)) == NULL) {
    refuse(node, format("one of %s", join(names_of(names), ", ")));
    return 0;
  }
  return require_index(names, "word", text(node));
}

static Limits load_limits(Node node) {
  return (Limits){number(member(node, "cpu_ms"), 1e-6, 1e12),
                  (uint64_t)number(member(node, "memory_kib"), 1, UINT32_MAX)};
}

static Limits load_own_limits(Node node) {
  return (Limits){.cpu_ms = optional_ms(member(node, "cpu_ms")),
                  .memory_kib = optional_count(member(node, "memory_kib"))};
}

static Samples load_samples(Node list, double min) {
  return MAP(Samples, node, optional_items(list), number(node, min, 1e12));
}

// The file keeps enough of it to tell a failure that was expected.
static Expectation load_expectation(Node entry) {
  Expectation expected = {.name = optional_text(member(entry, "expected"))};
  if (flag(member(entry, "may_be_wrong"))) {
    expected.permitted = SOME_FAILURE;
  } else if (flag(member(entry, "may_break_limits"))) {
    expected.permitted = SOME_TLE | SOME_MLE;
  }
  return expected;
}

static Agreement load_agreement(Node node) {
  if (absent(node)) {
    return AGREEMENT_UNKNOWN;
  }
  return flag(node) ? AGREEMENT_YES : AGREEMENT_NO;
}

static Entry load_entry(Node node) {
  return (Entry){.name = text(member(node, "name")),
                 .summary = text(member(node, "summary")),
                 .source_digest = optional_text(member(node, "source_digest")),
                 .language = optional_text(member(node, "language")),
                 .expected = load_expectation(node),
                 .is_test = flag(member(node, "test")),
                 .as_expected = load_agreement(member(node, "as_expected")),
                 .limits = load_own_limits(member(node, "limits"))};
}

static Entries load_entries(Node list, size_t least) {
  return MAP(Entries, node, items(list, least), load_entry(node));
}

static Contender load_contender(Node node) {
  return (Contender){optional_text(member(node, "impl")), optional_text(member(node, "reader"))};
}

static double load_factor(Node node) { return absent(node) ? 1 : number(node, 1e-3, 1e3); }

static TimeFactor load_time_factor(Node node) {
  return (TimeFactor){.language = text(member(node, "language")),
                      .factor = load_factor(member(node, "factor"))};
}

static Bound load_bound(Node node) {
  if (absent(node)) {
    return (Bound){0};
  }
  return (Bound){.solution = text(member(node, "solution")),
                 .run_ms = number(member(node, "run_ms"), 0, 1e12),
                 .margin = number(member(node, "margin"), 1, 1e12),
                 .time_factor = load_factor(member(node, "time_factor")),
                 .stopped = flag(member(node, "stopped")),
                 .accepted = flag(member(node, "accepted"))};
}

static const SafeLimits *load_safe_limits(Node node) {
  const SafeLimits limits = {.lower = load_bound(member(node, "lower")),
                             .upper = load_bound(member(node, "upper")),
                             .unfit = optional_text(member(node, "unfit"))};
  return limits.lower.solution != NULL || limits.unfit != NULL ? NEW(SafeLimits, limits) : NULL;
}

static GridEntry load_grid_entry(Node node) {
  if (absent(node)) {
    return (GridEntry){0};
  }
  return (GridEntry){.was_run = true,
                     .verdict =
                         (Verdict)choice(member(node, "verdict"), NAMED_ARRAY(verdict_names)),
                     .ms = number(member(node, "cpu_ms"), 0, 1e12),
                     .stopped = flag(member(node, "stopped")),
                     .is_asleep = flag(member(node, "asleep")),
                     .is_ignored = flag(member(node, "ignored"))};
}

static const RunGrid *load_grid(Node node) {
  if (absent(node)) {
    return NULL;
  }
  RunGrid grid = {.tests = MAP(Words, test, items(member(node, "tests"), 0), text(test))};
  FOR_EVERY(solution, items(member(node, "solutions"), 0)) {
    const Nodes results = items(member(solution, "results"), 0);
    if (results.count != grid.tests.count) {
      refuse(member(solution, "results"), "one for each test");
      return NULL;
    }
    GridEntry *const entries = allocate(results.count, sizeof *entries);
    for (size_t test = 0; test < results.count; test++) {
      entries[test] = load_grid_entry(results.items[test]);
    }
    APPEND(grid.rows, (GridRow){.solution = text(member(solution, "name")),
                                .expected = optional_text(member(solution, "expected")),
                                .entries = entries});
  }
  return NEW(RunGrid, grid);
}

static Comparison load_comparison(Node node) {
  return (Comparison){.headline = optional_text(member(node, "headline")),
                      .baseline = load_contender(member(node, "baseline")),
                      .challenger = load_contender(member(node, "challenger")),
                      .target = number(member(node, "target"), 0, 1e9),
                      .length = length(member(node, "n"))};
}

static CacheMark load_cache_mark(Node node) {
  return (CacheMark){.name = text(member(node, "name")),
                     .kib = optional_count(member(node, "kib")),
                     .length = number(member(node, "n"), 0, 1e18)};
}

static Outline load_outline(Node node) {
  Outline outline = {
      .name = text(member(node, "name")),
      .summary = text(member(node, "summary")),
      .limits = absent(member(node, "limits")) ? (Limits){0} : load_limits(member(node, "limits")),
      .length = length(member(node, "n")),
      .timing_shape = text(member(node, "timing_shape")),
      .reference = text(member(node, "reference")),
      .default_impl = text(member(node, "default_impl")),
      .impls = load_entries(member(node, "impls"), 1),
      .shapes = load_entries(member(node, "shapes"), 1),
      .of_kernels = flag(member(node, "kernels")),
      .grid = load_grid(member(node, "table")),
      .safe_limits = load_safe_limits(member(node, "safe_limits")),
  };
  outline.time_factors =
      MAP(TimeFactors, each, optional_items(member(node, "time_factors")), load_time_factor(each));
  outline.caches =
      MAP(CacheMarks, each, optional_items(member(node, "caches")), load_cache_mark(each));
  outline.notes = MAP(Words, note, optional_items(member(node, "notes")), text(note));
  const Nodes comparisons = items(member(node, "comparisons"), 0);
  outline.comparisons = MAP(Comparisons, each, comparisons, load_comparison(each));
  return outline;
}

// A number for each of the row's times, in order; or none at all.
static Samples load_places(Node list, size_t count) {
  const Samples places = load_samples(list, 0);
  bool rising = true;
  for (size_t i = 1; i < places.count; i++) {
    rising = rising && places.items[i - 1] <= places.items[i];
  }
  if (places.count > 0 && (places.count != count || !rising)) {
    refuse(list, "a number for each sample, in rising order");
  }
  return places;
}

static Key load_key(Node node) {
  return (Key){.kind = (Kind)choice(member(node, "kind"), NAMED_ARRAY(kind_names)),
               .problem = optional_text(member(node, "problem")),
               .impl = optional_text(member(node, "impl")),
               .reader = optional_text(member(node, "reader")),
               .shape = optional_text(member(node, "shape")),
               .length = length(member(node, "n"))};
}

static BlamedLine load_blamed_line(Node node) {
  return (BlamedLine){.file = text(member(node, "file")),
                      .line = length(member(node, "line")),
                      .function = text(member(node, "function")),
                      .text = text(member(node, "text")),
                      .share = number(member(node, "share"), 0, 1)};
}

static Reason load_reason(Node node) {
  Reason reason = {.slower = load_key(member(node, "slower")),
                   .faster = load_key(member(node, "faster")),
                   .cause = (Cause)choice(member(node, "cause"), NAMED_ARRAY(cause_names)),
                   .evidence = text(member(node, "evidence"))};
  for (Cause cause = 0; cause < CAUSES; cause++) {
    const Node share = member(member(node, "shares"), cause_names[cause]);
    reason.shares[cause] = absent(share) ? 0 : number(share, 0, 1);
  }
  reason.lines = MAP(BlamedLines, line, items(member(node, "hot"), 0), load_blamed_line(line));
  return reason;
}

static Record load_record(Node node) {
  const Samples ms = load_samples(member(node, "ms"), 1e-12);
  return (Record){.status = (Status)choice(member(node, "status"), NAMED_ARRAY(status_names)),
                  .ms = ms,
                  .rounds = load_places(member(node, "round"), ms.count),
                  .passes = load_places(member(node, "pass"), ms.count),
                  .peak_kib = load_samples(member(node, "peak_kib"), 0),
                  .detail = optional_text(member(node, "detail")),
                  .out_of_memory = flag(member(node, "out_of_memory")),
                  .failed_ms = optional_ms(member(node, "failed_ms")),
                  .user_ms = load_samples(member(node, "user_ms"), 0),
                  .system_ms = load_samples(member(node, "system_ms"), 0),
                  .page_faults = load_samples(member(node, "page_faults"), 0),
                  .within_memory_ms = optional_ms(member(node, "within_memory_ms"))};
}

static Row *load_row(Node node) {
  Row *const row =
      NEW(Row, {.record = load_record(node),
                .key = load_key(node),
                .bytes = optional_count(member(node, "bytes")),
                .checked_length = (uint32_t)optional_count(member(node, "checked_n"))});
  for (size_t event = 0; event < EVENTS; event++) {
    row->events[event] = optional_count(member(node, event_names[event]));
  }
  return row;
}

static Results load_results(Node root) {
  const double version = number(member(root, "format"), 1, 1e9);
  if (version > (double)RESULTS_FORMAT) {
    set_error(root.error,
              "%s is of format %g, newer than the %d that this headroom reads; upgrade headroom",
              root.path, version, RESULTS_FORMAT);
  }
  Results results = {
      .date = text(member(root, "date")),
      .quick = flag(member(root, "quick")),
      .filter = optional_text(member(root, "filter")),
      .readers = load_entries(member(root, "readers"), 0),
      .default_reader = optional_text(member(root, "default_reader")),
  };
  for (size_t fact = 0; fact < FACTS; fact++) {
    results.facts[fact] =
        optional_text(member(member(root, fact_names[fact].group), fact_names[fact].key));
  }
  const Nodes problems = items(member(root, "problems"), 1);
  const Limits limits = load_limits(member(root, "limits"));
  results.outlines = MAP(Outlines, problem, problems, load_outline(problem));
  results.rows = MAP(Rows, row, items(member(root, "rows"), 0), load_row(row));
  results.reasons = MAP(Reasons, each, optional_items(member(root, "reasons")), load_reason(each));
  if (!has_error(root.error)) {
    migrate_results(&results, root.value, limits);
  }
  return results;
}

const char *results_file(const char *path) {
  return is_file(path_join(path, "results.json")) ? path_join(path, "results.json") : path;
}

Results results_load(const char *path, Error *error) {
  path = results_file(path);
  if (is_folder(path)) {
    set_error(error, "%s is a folder that holds no results.json", path);
  }
  json_error_t syntax;
  json_t *const root = json_loads(
      check_readable(path, error) && !is_folder(path) ? read_text(path) : "", 0, &syntax);
  if (root == NULL) {
    set_error(error, "%s is not a whole results file: it is %s (line %d: %s)", path,
              json_error_code(&syntax) == json_error_premature_end_of_input
                  ? "truncated"
                  : "truncated or not JSON",
              syntax.line, syntax.text);
  }
  const Results results =
      load_results((Node){.value = root, .path = path, .place = "", .error = error});
  json_decref(root);
  return results;
}
