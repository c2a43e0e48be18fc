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
    {.result = "as ranges that are nearly the longest",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 1,
     .argument = RANGES_LONG},
    {.result = "all as the longest range",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 2,
     .argument = RANGES_WHOLE,
     .extreme = 3},
    {.result = "as ranges of one point",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 2,
     .argument = RANGES_POINTS},
    {.result = "as nested ranges",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 3,
     .argument = RANGES_NESTED},
    {.result = "as short ranges, from left to right",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 3,
     .argument = RANGES_DISJOINT},
    {.result = "as long and short ranges in turn",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 3,
     .argument = RANGES_ALTERNATING},
    {.result = "as a sliding window",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 4,
     .argument = RANGES_SLIDING},
    {.result = "all as the longest range without its ends",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 4,
     .argument = RANGES_INNER},
    {.result = "at random",
     .apply = fill_ranges,
     .scope = ON_RANGES,
     .rank = 4,
     .argument = RANGES_RANDOM},
};

const Transforms range_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
