// Pairs as ranges, such as those of queries.
#include "model/structure/transforms.h"

typedef enum Ranges {
  RANGES_WHOLE,
  RANGES_LONG,
  RANGES_INNER,
  RANGES_POINTS,
  RANGES_NESTED,
  RANGES_DISJOINT,
  RANGES_SLIDING,
  RANGES_ALTERNATING,
  RANGES_RANDOM,
} Ranges;

// Each end is a distance from the lowest value, of at most `span`.
typedef struct Ends {
  int64_t left;
  int64_t right;
} Ends;

static Ends ends_at(const EditTarget *target, int64_t place, int64_t span) {
  const int64_t near[] = {random_in(target->random, 0, span / 50),
                          random_in(target->random, 0, span / 50)};
  const long double step = (long double)span / (long double)target->values.count;
  const int64_t along = (int64_t)(step * (long double)place);
  switch ((Ranges)target->argument) {
  case RANGES_WHOLE:
    return (Ends){0, span};
  case RANGES_LONG:
    return (Ends){near[0], span - near[1]};
  case RANGES_INNER:
    return (Ends){SMALLER(1, span), LARGER(span - 1, SMALLER(1, span))};
  case RANGES_POINTS:
    return (Ends){along, along};
  case RANGES_NESTED:
    return (Ends){along / 2, span - along / 2};
  case RANGES_DISJOINT:
    return (Ends){along, SMALLER(along + LARGER((int64_t)step / 2, 1), span)};
  case RANGES_SLIDING:
    return (Ends){along / 2, along / 2 + span / 2};
  case RANGES_ALTERNATING:
    return (Ends){along / 2, place % 2 == 0 ? span : SMALLER(along / 2 + 1, span)};
  default:
    return (Ends){random_in(target->random, 0, span), random_in(target->random, 0, span)};
  }
}

static void fill_ranges(const EditTarget *target) {
  Column *const first = target->column;
  for (size_t i = 0; i < first->values.count; i++) {
    const Ends ends = ends_at(target, (int64_t)i, first->high - first->low);
    first->values.items[i] = first->low + ends.left;
    first[1].values.items[i] = first->low + ends.right;
  }
}

static const Transform transforms[] = {
    {"as ranges that are nearly the longest", fill_ranges, ON_RANGES, 1, .argument = RANGES_LONG},
    {"all as the longest range", fill_ranges, ON_RANGES, 2, .argument = RANGES_WHOLE},
    {"as ranges of one point", fill_ranges, ON_RANGES, 2, .argument = RANGES_POINTS},
    {"as nested ranges", fill_ranges, ON_RANGES, 3, .argument = RANGES_NESTED},
    {"as short ranges, from left to right", fill_ranges, ON_RANGES, 3, .argument = RANGES_DISJOINT},
    {"as long and short ranges in turn", fill_ranges, ON_RANGES, 3, .argument = RANGES_ALTERNATING},
    {"as a sliding window", fill_ranges, ON_RANGES, 4, .argument = RANGES_SLIDING},
    {"all as the longest range without its ends", fill_ranges, ON_RANGES, 4,
     .argument = RANGES_INNER},
    {"at random", fill_ranges, ON_RANGES, 4, .argument = RANGES_RANDOM},
};

const Transforms range_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
