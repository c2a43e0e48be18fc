#include "report/phrases.h"

#include <string.h>

#include "base/table.h"
#include "base/units.h"
#include "report/findings.h"
#include "report/template.h"

enum { MOST_ROWS = 2 };

// A directive's arguments, with each row that they name looked up.
typedef struct Call {
  const Results *results;
  const Outline *outline;
  const Row *rows[MOST_ROWS];
  const char *word;
} Call;

static size_t index_of(Named names, const char *name) {
  return (size_t)((const char *const *)require_named(names, "word in a template", name) -
                  (const char *const *)names.items);
}

// The text after `mark`, up to the next mark of any kind. NULL if it is absent or empty.
static const char *selector_part(const char *selector, char mark) {
  const char *const found = strchr(selector, mark);
  const size_t length = found != NULL ? strcspn(found + 1, "+@#") : 0;
  return length > 0 ? copy_text(found + 1, length) : NULL;
}

// KIND:IMPL+READER@SHAPE#N, where * stands for the default.
static const Row *select_row(const Results *results, const Outline *outline, const char *selector) {
  const Kind kind =
      (Kind)index_of(NAMED_ARRAY(kind_names), copy_text(selector, strcspn(selector, ":")));
  Key key = outline_key(outline, kind, selector_part(selector, ':'), selector_part(selector, '+'));
  key.impl = same_text(key.impl, "*") ? outline->default_impl : key.impl;
  key.reader = same_text(key.reader, "*") ? results->default_reader : key.reader;
  if (kind == KIND_DIGITS) {
    key = digits_key(key.reader, NULL);
  }
  const char *const shape = selector_part(selector, '@');
  const char *const length = selector_part(selector, '#');
  uint64_t number;
  key.shape = shape != NULL ? shape : key.shape;
  if (length != NULL && parse_unsigned(length + (*length == 'x' ? 1 : 0), &number)) {
    key.length = (uint32_t)number * (*length == 'x' ? key.length : 1);
  }
  if (kind == KIND_COUNT) {
    const Row *const counts = find_counts(results, outline, key.impl, key.reader);
    return counts != NULL && counts->record.status == STATUS_OK ? counts : NULL;
  }
  return find_timed(results, key);
}

static const char *truth(bool holds) { return holds ? TEMPLATE_TRUE : ""; }
static Event event_of(const Call *call) {
  return (Event)index_of(NAMED_ARRAY(event_names), call->word);
}

static const char *say_time(const Call *call) {
  return show_row_time(call->outline, call->rows[0]);
}
static const char *say_memory(const Call *call) {
  return show_kib(record_peak_kib(&call->rows[0]->record));
}
static const char *say_size(const Call *call) { return show_count(call->rows[0]->key.length); }
static const char *say_per_value(const Call *call) {
  return show_per_value(call->rows[0], event_of(call));
}
static const char *say_versus(const Call *call) {
  return describe_contest(call->rows[0], call->rows[1]);
}
static const char *say_ratio(const Call *call) {
  return show_ratio(record_ratio(&call->rows[0]->record, &call->rows[1]->record));
}
static const char *is_faster(const Call *call) {
  return truth(clearly_faster(call->rows[0], call->rows[1]));
}

static const char *has_fewer(const Call *call) {
  return truth(per_value(call->rows[0], event_of(call)) < per_value(call->rows[1], event_of(call)));
}

static Standing standing_named(const Call *call, const char *pair) {
  const char *const impl = copy_text(pair, strcspn(pair, "+"));
  const char *const reader = selector_part(pair, '+');
  return standing_of(call->results, call->outline,
                     same_text(impl, "*") ? call->outline->default_impl : impl,
                     same_text(reader, "*") ? call->results->default_reader : reader);
}

static const char *describe_standing(const Call *call, const Standing *standing) {
  if (!standing_judged(standing)) {
    return NULL;
  }
  const char *const time = show_row_time(call->outline, standing->worst);
  return row_is_timed(standing->worst) ? format("%s (at worst %s and %s)", standing_label(standing),
                                                time, show_kib(standing->peak_kib))
                                       : format("%s (%s)", standing_label(standing), time);
}

static const char *say_verdict(const Call *call) {
  const Standing standing = standing_named(call, call->word);
  return describe_standing(call, &standing);
}

static const char *is_passing(const Call *call) {
  const Standing standing = standing_named(call, call->word);
  return standing_judged(&standing) ? truth(standing.verdict == VERDICT_AC) : NULL;
}

// The lowest rung that passes, with the plainest reader that lets it.
static const char *say_simplest(const Call *call) {
  const Standings standings = standings_of(call->results, call->outline);
  FOR_EACH(standing, standings) {
    if (standing_judged(standing) && standing->verdict == VERDICT_AC) {
      return format("%s, with at worst %s and %s", show_name(key_name(standing->key)),
                    show_row_time(call->outline, standing->worst), show_kib(standing->peak_kib));
    }
  }
  return standings.count > 0 ? "none" : NULL;
}

// The default pair's worst shape against that of the best pair.
static const char *say_default_over_best(const Call *call) {
  const Standing chosen = standing_named(call, "*+*");
  if (!standing_judged(&chosen) || !row_is_timed(chosen.worst)) {
    return NULL;
  }
  const Row *best = chosen.worst;
  const Standings standings = standings_of(call->results, call->outline);
  FOR_EACH(standing, standings) {
    if (row_is_timed(standing->worst) &&
        median(standing->worst->record.ms) < median(best->record.ms)) {
      best = standing->worst;
    }
  }
  return best == chosen.worst
             ? "the lowest of any pair"
             : format("%s that of %s, the lowest of any pair",
                      show_ratio(record_ratio(&chosen.worst->record, &best->record)),
                      show_name(key_name(best->key)));
}

static const char *say_name(const Call *call) { return markdown_escape(call->outline->name); }
static const char *say_summary(const Call *call) { return markdown_escape(call->outline->summary); }
static const char *say_length(const Call *call) {
  return call->outline->length > 0 ? show_count(call->outline->length) : NULL;
}
static const char *say_shape(const Call *call) { return show_name(call->outline->timing_shape); }
static const char *say_default_reader(const Call *call) {
  return call->results->default_reader != NULL ? show_name(call->results->default_reader) : NULL;
}
static const char *say_default(const Call *call) {
  return show_name(key_name(standing_named(call, "*+*").key));
}
static const char *say_time_limit(const Call *call) {
  return format("%g s", call->outline->limits.cpu_ms / 1000);
}
static const char *say_memory_limit(const Call *call) {
  return show_kib(call->outline->limits.memory_kib);
}
static const char *say_cpu(const Call *call) {
  return markdown_escape(fact_text(call->results, FACT_CPU));
}
static const char *is_quick(const Call *call) { return truth(call->results->quick); }
static const char *is_filtered(const Call *call) { return truth(call->results->filter != NULL); }

typedef struct Phrase {
  const char *name;
  bool takes_word; // before any rows
  size_t rows;
  const char *(*say)(const Call *call);
} Phrase;

static const Phrase phrases[] = {
    {"time", false, 1, say_time},
    {"memory", false, 1, say_memory},
    {"size", false, 1, say_size},
    {"per-value", true, 1, say_per_value},
    {"versus", false, 2, say_versus},
    {"ratio", false, 2, say_ratio},
    {"faster", false, 2, is_faster},
    {"fewer", true, 2, has_fewer},
    {"verdict", true, 0, say_verdict},
    {"passes", true, 0, is_passing},
    {"simplest", false, 0, say_simplest},
    {"default-over-best", false, 0, say_default_over_best},
    {"name", false, 0, say_name},
    {"summary", false, 0, say_summary},
    {"length", false, 0, say_length},
    {"shape", false, 0, say_shape},
    {"default", false, 0, say_default},
    {"default-reader", false, 0, say_default_reader},
    {"time-limit", false, 0, say_time_limit},
    {"memory-limit", false, 0, say_memory_limit},
    {"cpu", false, 0, say_cpu},
    {"quick", false, 0, is_quick},
    {"filtered", false, 0, is_filtered},
};

const char *expand_phrase(const Results *results, const Outline *outline, Words words) {
  for (const Phrase *phrase = phrases; phrase < phrases + COUNT_OF(phrases); phrase++) {
    const size_t first_row = phrase->takes_word ? 2 : 1;
    if (!same_text(phrase->name, words.items[0]) || words.count != first_row + phrase->rows) {
      continue;
    }
    Call call = {results, outline, .word = words.items[first_row - 1]};
    for (size_t i = 0; i < phrase->rows; i++) {
      call.rows[i] = select_row(results, outline, words.items[first_row + i]);
      if (call.rows[i] == NULL) {
        return NULL;
      }
    }
    return phrase->say(&call);
  }
  fail(EXIT_TROUBLE, "a template holds {{%s}}, which is no directive; docs/extending.md lists them",
       join(words, " "));
}
