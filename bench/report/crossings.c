// Which of two kernels leads over which lengths.
#include <math.h>

#include "report/prose.h"

// From this length on.
typedef struct Takeover {
  const char *name;
  uint64_t from; // an estimate; 0 for the first
} Takeover;

typedef struct Leads {
  LIST_OF(Takeover) turns;
  Words lengths;  // at which the two could be compared
  size_t decided; // how many of those have a leader
} Leads;

// Where the ratio of two times passes 1, between two lengths, on logarithmic scales.
static uint64_t crossing_between(double length, double ratio, double next_length,
                                 double next_ratio) {
  const double crossing =
      length * pow(next_length / length, log(ratio) / (log(ratio) - log(next_ratio)));
  return (uint64_t)round(strtod(format("%.1e", crossing), NULL));
}

// NULL where neither clearly is.
static const char *faster_of(const Row *first, const Row *second) {
  if (clearly_faster(first, second)) {
    return first->key.impl;
  }
  return clearly_faster(second, first) ? second->key.impl : NULL;
}

static Leads leads_of(View view, const char *first, const char *second, uint32_t longest) {
  Leads leads = {0};
  const char *leader = NULL;
  double led_at = 0;
  double led_by = 0;
  FOR_EVERY(row, rows_by_length(view, KIND_KERNEL, first)) {
    Key key = row->key;
    key.impl = second;
    const Row *const rival = find_timed(view.results, key);
    if (rival == NULL || key.length > longest) {
      continue;
    }
    const Estimate ratio = row_ratio(row, rival);
    const char *const ahead = faster_of(row, rival);
    if (ahead != NULL || !ratio.rough) {
      APPEND(leads.lengths, show_count(key.length));
    }
    if (ahead == NULL) {
      continue;
    }
    if (!same_text(ahead, leader)) {
      APPEND(leads.turns,
             (Takeover){.name = ahead,
                        .from = leader != NULL
                                    ? crossing_between(led_at, led_by, key.length, ratio.value)
                                    : 0});
    }
    leads.decided++;
    leader = ahead;
    led_at = key.length;
    led_by = ratio.value;
  }
  return leads;
}

const char *describe_crossings(View view, const char *first, const char *second) {
  const Leads leads = leads_of(view, first, second, UINT32_MAX);
  const Words lengths = leads.lengths;
  if (lengths.count < 2) {
    return NULL;
  }
  const char *const span =
      format("from N = %s to %s", lengths.items[0], lengths.items[lengths.count - 1]);
  if (leads.turns.count == 0) {
    return format("level %s", span);
  }
  if (leads.turns.count == 1) {
    return format("%s leads %s%s", show_name(leads.turns.items->name),
                  leads.decided < lengths.count ? "or is level " : "", span);
  }
  const Words clauses = MAP(
      Words, turn, leads.turns,
      turn.from == 0 ? format("%s leads", show_name(turn.name))
                     : format("%s from about N = %s", show_name(turn.name), show_count(turn.from)));
  return join(clauses, ", then ");
}

Words list_crossings(View view) {
  Words items = {0};
  const Entries impls = view.outline->impls;
  for (size_t i = 0; i < impls.count; i++) {
    for (size_t j = i + 1; j < impls.count; j++) {
      const char *const lower = impls.items[i].name;
      const char *const upper = impls.items[j].name;
      const char *const text = describe_crossings(view, lower, upper);
      if (text != NULL &&
          (j == i + 1 || leads_of(view, lower, upper, UINT32_MAX).turns.count > 1)) {
        APPEND(items, format("%s and %s: %s.", show_name(lower), show_name(upper), text));
      }
    }
  }
  return items;
}

const char *mention_upset(View view, Contest step) {
  enum { LEAST_NOTABLE = 100 }; // no limit matters on less, so such a crossing is only listed
  const Leads leads =
      leads_of(view, step.baseline->key.impl, step.challenger->key.impl, step.baseline->key.length);
  if (leads.turns.count < 2 || faster_of(step.baseline, step.challenger) == NULL) {
    return "";
  }
  const uint64_t from = leads.turns.items[leads.turns.count - 1].from;
  return from >= LEAST_NOTABLE ? format("; it leads from about N = %s", show_count(from)) : "";
}
