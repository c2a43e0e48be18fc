// The directives that stand inside a sentence: figures, names, and the conditions behind claims.
#include <string.h>

#include "report/prose.h"

// The text after `mark`, up to the next mark of any kind. NULL if it is absent or empty, and
// `usual` for *.
static const char *selector_part(const char *selector, char mark, const char *usual) {
  const char *const found = strchr(selector, mark);
  const size_t length = found != NULL ? strcspn(found + 1, "+@#") : 0;
  if (length == 0) {
    return NULL;
  }
  return found[1] == '*' ? usual : copy_text(found + 1, length);
}

// KIND:IMPL+READER@SHAPE#N
static Key select_key(View view, const char *selector) {
  const Kind kind = (Kind)require_index(NAMED_ARRAY(kind_names), "kind of row",
                                        copy_text(selector, strcspn(selector, ":")));
  const char *const reader = selector_part(selector, '+', view.results->default_reader);
  const char *const shape = selector_part(selector, '@', NULL);
  const char *const length = selector_part(selector, '#', NULL);
  Key key = kind == KIND_DIGITS
                ? digits_key(reader, NULL)
                : outline_key(view.outline, kind,
                              selector_part(selector, ':', view.outline->default_impl), reader);
  if (shape != NULL) {
    key.shape = shape;
  }
  if (length != NULL) {
    key.length =
        (uint32_t)strtoul(length + (*length == 'x'), NULL, 10) * (*length == 'x' ? key.length : 1);
  }
  return key;
}

static const Row *select_row(View view, const char *selector) {
  const Key key = select_key(view, selector);
  const Row *const counts = key.kind == KIND_COUNT ? find_counts(view, key.impl, key.reader) : NULL;
  return counts != NULL && counts->record.status == STATUS_OK ? counts
                                                              : find_timed(view.results, key);
}

static OverallResult select_pair(View view, const char *pair) {
  const Key key = select_key(view, format("program:%s", pair));
  return overall_result_of(view, key.impl, key.reader);
}

static const char *truth(bool holds) { return holds ? TEMPLATE_TRUE : ""; }

static const char *describe_overall(View view, const OverallResult *overall, const char *opening) {
  return format("%s%s and %s", opening, show_row_time(view.outline, overall->worst),
                show_kib(overall->peak_kib));
}

// The lowest rung that passes, with the plainest reader that lets it.
static const char *simplest(View view) {
  const OverallResults all = overall_results_of(view);
  FOR_EACH(overall, all) {
    if (overall->verdict == VERDICT_AC) {
      return describe_overall(view, overall,
                              format("%s, with at worst ", show_name(key_name(overall->key))));
    }
  }
  return all.count > 0 ? "none" : NULL;
}

// The default pair's worst shape against that of the best pair.
static const char *default_over_best(View view) {
  const Row *const chosen = select_pair(view, "*+*").worst;
  if (chosen == NULL || !record_is_timed(&chosen->record)) {
    return NULL;
  }
  const Row *best = chosen;
  FOR_EACH(overall, overall_results_of(view)) {
    if (record_rank(&overall->worst->record) < record_rank(&best->record)) {
      best = overall->worst;
    }
  }
  return best == chosen
             ? "the lowest of any pair"
             : format("%s that of %s, the lowest of any pair", show_ratio(row_ratio(chosen, best)),
                      show_name(key_name(best->key)));
}

// One with a time, on that shape or for NULL on any.
static bool has_row(View view, Kind kind, const char *shape) {
  FOR_EVERY(row, view.results->rows) {
    if (row->key.kind == kind && record_is_timed(&row->record) &&
        (shape == NULL || same_text(row->key.shape, shape))) {
      return true;
    }
  }
  return false;
}

static bool has_growth(View view) {
  return ANY(impl, view.outline->impls, rows_by_length(view, KIND_KERNEL, impl.name).count > 1);
}

static bool has_plain_capacity(const Results *results) {
  const Rows rows = FILTER(Rows, row, results->rows, row->key.kind == KIND_CAPACITY);
  const char *const plainest = reader_names(results).items[0];
  return plainest != NULL && ANY(row, rows, same_text(row->key.reader, plainest));
}

// The slowest accepted solution against the fastest.
static const char *describe_extremes(View view) {
  const Contests contests = explained_contests(view);
  return contests.count == 0
             ? ""
             : trim(format("Of the accepted solutions, on %s, %s. %s",
                           show_name(view.outline->timing_shape),
                           describe_contest(contests.items->baseline, contests.items->challenger),
                           describe_reason(view, contests.items[0])));
}

// Statements say MB, and judges mean 1,024 KiB by it.
static const char *show_as_stated(uint64_t kib) {
  return kib % 1024 == 0 ? format("%s MB", show_count(kib / 1024)) : show_kib(kib);
}

static const char *say_fact(View view, const char *name) {
  const Outline *const outline = view.outline;
  const char *const reader = view.results->default_reader;
  const Entries readers = view.results->readers;
  const struct Saying {
    const char *name;
    const char *text;
  } facts[] = {
      {"simplest", same_text(name, "simplest") ? simplest(view) : NULL},
      {"default-over-best", same_text(name, "default-over-best") ? default_over_best(view) : NULL},
      {"name", markdown_escape(outline->name)},
      {"summary", markdown_escape(outline->summary)},
      {"length", outline->length > 0 ? show_count(outline->length) : NULL},
      {"shape", show_name(outline->timing_shape)},
      {"default", show_name(pair_name(outline->default_impl, reader))},
      {"default-reader", reader != NULL ? show_name(reader) : NULL},
      {"time-limit", format("%g s", outline->limits.cpu_ms / 1000)},
      {"memory-limit", show_as_stated(outline->limits.memory_kib)},
      {"memory-limit-kib", show_kib(outline->limits.memory_kib)},
      {"plainest-reader", readers.count > 0 ? show_name(readers.items->name) : NULL},
      {"agreement", same_text(name, "agreement") ? describe_agreement(view) : NULL},
      {"safe-limits", same_text(name, "safe-limits") ? describe_safe_limits(view) : NULL},
      {"cpu", markdown_escape(fact_text(view.results, FACT_CPU))},
      {"headline-ratios",
       same_text(name, "headline-ratios") ? describe_headline_ratios(view) : NULL},
      {"choice", same_text(name, "choice") ? describe_choice(view) : NULL},
      {"export-command", same_text(name, "export-command") ? export_command_line(view) : NULL},
      {"rough", ROUGH_LEGEND},
      {"fastest-kernels",
       same_text(name, "fastest-kernels") ? markdown_escape(describe_fastest_kernels(view)) : NULL},
      {"any-curve", truth(same_text(name, "any-curve") && has_curves(view))},
      {"any-step", truth(same_text(name, "any-step") && explained_contests(view).count > 0)},
      {"any-count", truth(same_text(name, "any-count") && named_table(view, "counts").count > 1)},
      {"many-inputs", truth(outline->shapes.count > 1)},
      {"on-shape", truth(part_key(outline, KIND_KERNEL, NULL).length > 0)},
      {"any-kernels", truth(ANY(each, view.results->outlines, each.of_kernels))},
      {"pairs", truth(has_pairs(view.results))},
      {"any-timed", truth(has_row(view, KIND_PROGRAM, outline->timing_shape))},
      {"any-growth", truth(same_text(name, "any-growth") && has_growth(view))},
      {"any-digits", truth(has_row(view, KIND_DIGITS, NULL))},
      {"any-capacity", truth(has_row(view, KIND_CAPACITY, NULL))},
      {"any-plain-capacity", truth(has_plain_capacity(view.results))},
      {"any-reason", truth(reasons_in(view, false).count > 0)},
      {"any-reader-reason", truth(reasons_in(view, true).count > 0)},
      {"any-blamed-line", truth(ANY(reason, reasons_in(view, false), reason.lines.count > 0))},
      {"extremes", same_text(name, "extremes") ? describe_extremes(view) : NULL},
      {"quick", truth(view.results->quick)},
      {"filtered", truth(view.results->filter != NULL)},
  };
  return ((const struct Saying *)require_named(NAMED_ARRAY(facts), "directive", name))->text;
}

static const char *say_of_pair(View view, const char *name, const char *pair) {
  const OverallResult overall = select_pair(view, pair);
  if (!overall.judged || same_text(name, "passes")) {
    return overall.judged ? truth(overall.verdict == VERDICT_AC) : NULL;
  }
  if (same_text(name, "verdict-only")) {
    return verdict_name(overall.verdict);
  }
  return format("%s (%s)", verdict_name(overall.verdict),
                record_is_timed(&overall.worst->record)
                    ? describe_overall(view, &overall, "at worst ")
                    : show_row_time(view.outline, overall.worst));
}

// Each takes its rows last; the two that count take the event before them.
static const char *say_of_rows(View view, Words words) {
  typedef enum Phrase { TIME, MEMORY, SIZE, PER_VALUE, FEWER, VERSUS, RATIO, FASTER } Phrase;
  static const char *const names[] = {"time",  "memory", "size",  "per-value",
                                      "fewer", "versus", "ratio", "faster"};
  const Phrase phrase = (Phrase)require_index(NAMED_ARRAY(names), "directive", words.items[0]);
  const size_t first_row = phrase == PER_VALUE || phrase == FEWER ? 2 : 1;
  if (words.count != first_row + (phrase < FEWER ? 1 : 2)) {
    fail(EXIT_TROUBLE,
         "a template holds {{%s}}, which is no directive; docs/extending.md lists them",
         join(words, " "));
  }
  const Event event =
      (Event)(first_row == 2 ? require_index(NAMED_ARRAY(event_names), "count", words.items[1])
                             : 0);
  const Row *const first = select_row(view, words.items[first_row]);
  const Row *const last = select_row(view, words.items[words.count - 1]);
  if (first == NULL || last == NULL) {
    return NULL;
  }
  switch (phrase) {
  case TIME:
    return show_row_time(view.outline, first);
  case MEMORY:
    return show_kib(record_peak_kib(&first->record));
  case SIZE:
    return show_count(first->key.length);
  case PER_VALUE:
    return show_per_value(first, event);
  case FEWER:
    return truth(per_value(first, event) < per_value(last, event));
  case VERSUS:
    return describe_contest(first, last);
  case RATIO:
    return show_ratio(row_ratio(first, last));
  default:
    return truth(clearly_faster(first, last));
  }
}

const char *expand_phrase(View view, Words words) {
  const char *const name = words.items[0];
  if (words.count == 2 && same_text(name, "skipped")) {
    const Row *const row = find_row(view.results, select_key(view, words.items[1]));
    return truth(row != NULL && row->record.status == STATUS_SKIPPED);
  }
  if (words.count == 2 && words_contain(WORDS("verdict", "verdict-only", "passes"), name)) {
    return say_of_pair(view, name, words.items[1]);
  }
  return words.count == 1 ? say_fact(view, name) : say_of_rows(view, words);
}
