// The same values in another order. In a table, whole rows move.
#include <string.h>

#include "model/structure/transforms.h"

typedef enum Order {
  ORDER_RISING,
  ORDER_FALLING,
  ORDER_ORGAN_PIPE,
  ORDER_VALLEY,
  ORDER_ZIGZAG,
  ORDER_ROTATED,
  ORDER_MEDIAN_OF_THREE,
  ORDER_MIDDLE_PIVOT,
  ORDER_RANDOM,
} Order;

// Musser's sequence, on which the median of the first, middle and last value is nearly the least.
static int64_t median_of_three_rank(int64_t place, int64_t count) {
  const int64_t half = count / 4 * 2;
  if (place >= 2 * half) {
    return place;
  }
  if (place >= half) {
    return 2 * (place - half) + 1;
  }
  return place % 2 == 0 ? place : half + place - 1;
}

static int64_t rank_at(Order order, int64_t place, int64_t count) {
  const int64_t organ_pipe = 2 * place < count ? 2 * place : 2 * (count - place) - 1;
  switch (order) {
  case ORDER_FALLING:
    return count - 1 - place;
  case ORDER_ORGAN_PIPE:
    return organ_pipe;
  case ORDER_VALLEY:
    return count - 1 - organ_pipe;
  case ORDER_ZIGZAG:
    return place % 2 == 0 ? place / 2 : count - 1 - place / 2;
  case ORDER_ROTATED:
    return (place + 1) % count;
  case ORDER_MEDIAN_OF_THREE:
    return median_of_three_rank(place, count);
  default:
    return place;
  }
}

static Numbers ranks_of(Order order, size_t count, Random *random) {
  const Numbers ranks = new_numbers(count);
  for (size_t i = 0; i < count; i++) {
    ranks.items[i] = rank_at(order, (int64_t)i, (int64_t)count);
    if (order == ORDER_MIDDLE_PIVOT) { // the largest is in the middle of every prefix
      ranks.items[i] = ranks.items[i / 2];
      ranks.items[i / 2] = (int64_t)i;
    }
  }
  if (order == ORDER_RANDOM) {
    shuffle_numbers(ranks, random);
  }
  return ranks;
}

static int compare_places(const void *left, const void *right, void *keys) {
  const int64_t places[] = {*(const int64_t *)left, *(const int64_t *)right};
  const int order =
      ORDER_OF(((const int64_t *)keys)[places[0]], ((const int64_t *)keys)[places[1]]);
  return order != 0 ? order : ORDER_OF(places[0], places[1]);
}

// The places of the values, from the lowest to the highest.
static Numbers places_by_value(Numbers values) {
  const Numbers places = ranks_of(ORDER_RISING, values.count, NULL);
  qsort_r(places.items, places.count, sizeof(int64_t), compare_places, values.items);
  return places;
}

void separate_equal_values(Column *column) {
  const Numbers places = places_by_value(column->values);
  int64_t least = column->low;
  for (size_t i = 0; i < places.count; i++) {
    int64_t *const value = &column->values.items[places.items[i]];
    const int64_t still_to_come = (int64_t)(places.count - 1 - i);
    *value = LARGER(SMALLER(*value, column->high - still_to_come), least);
    least = *value + 1;
  }
}

static void reorder(const EditTarget *target) {
  const size_t count = target->values.count;
  const size_t start = (size_t)(target->values.items - target->column->values.items);
  const Numbers by_value = places_by_value(target->values);
  const Numbers ranks = ranks_of((Order)target->argument, count, target->random);
  FOR_EACH(column, target->section->columns) {
    if (column == target->column || target->section->rows.count != NO_COUNT) {
      const int64_t *const before = copy_of(column->values.items + start, count * sizeof(int64_t));
      for (size_t i = 0; i < count; i++) {
        column->values.items[start + i] = before[by_value.items[ranks.items[i]]];
      }
    }
  }
}

enum { SORTABLE = ON_NUMBERS | ON_WORDS | ON_ROWS };

static const Transform transforms[] = {
    {.result = "sorted",
     .apply = reorder,
     .scope = SORTABLE | ON_LETTERS,
     .rank = 1,
     .argument = ORDER_RISING},
    {.result = "sorted in falling order",
     .apply = reorder,
     .scope = SORTABLE | ON_LETTERS,
     .rank = 1,
     .argument = ORDER_FALLING},
    {.result = "rising and then falling",
     .apply = reorder,
     .scope = SORTABLE,
     .rank = 2,
     .argument = ORDER_ORGAN_PIPE},
    {.result = "in the worst order for a middle pivot",
     .apply = reorder,
     .scope = SORTABLE,
     .rank = 2,
     .argument = ORDER_MIDDLE_PIVOT},
    {.result = "in the worst order for a median-of-three pivot",
     .apply = reorder,
     .scope = SORTABLE,
     .rank = 3,
     .argument = ORDER_MEDIAN_OF_THREE},
    {.result = "low and high in turn",
     .apply = reorder,
     .scope = SORTABLE,
     .rank = 3,
     .argument = ORDER_ZIGZAG},
    {.result = "sorted, with the least moved to the end",
     .apply = reorder,
     .scope = SORTABLE,
     .rank = 3,
     .argument = ORDER_ROTATED},
    {.result = "falling and then rising",
     .apply = reorder,
     .scope = SORTABLE,
     .rank = 4,
     .argument = ORDER_VALLEY},
    {.result = "shuffled",
     .apply = reorder,
     .scope = SORTABLE | ON_LETTERS,
     .rank = 4,
     .argument = ORDER_RANDOM},
};

const Transforms order_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
