// Lists, and the few loops that most code over them needs. A list is a struct of `items` and
// `count`, empty when zeroed. Each macro but APPEND and SORT evaluates its list once.
#ifndef HEADROOM_LIST_H
#define HEADROOM_LIST_H

#include <stdbool.h>

#include "base/memory.h"

#define LIST_OF(Type) \
  struct {            \
    Type *items;      \
    size_t count;     \
  }

#define ITEM_TYPE(list) __typeof__(*(list).items)
#define ITEM_SIZE(list) sizeof(ITEM_TYPE(list))

// It may move the items.
#define APPEND(list, ...)                                                          \
  do {                                                                             \
    (list).items = make_room((void *)(list).items, (list).count, ITEM_SIZE(list)); \
    (list).items[(list).count] = __VA_ARGS__;                                      \
    (list).count++;                                                                \
  } while (0)

#define FIRST_ITEM(list, end)                                                              \
  __extension__({                                                                          \
    const __typeof__(list) end##_list = (list);                                            \
    (end) = end##_list.count > 0 ? end##_list.items + end##_list.count : end##_list.items; \
    end##_list.items;                                                                      \
  })

// Walks a list with a pointer to each item.
#define FOR_EACH(item, list)                                                                       \
  for (ITEM_TYPE(list) * item##_end, *(item) = FIRST_ITEM(list, item##_end); (item) != item##_end; \
       (item)++)

// Walks a list with each item itself, as all the macros below do.
#define FOR_EVERY(item, list)                                                              \
  for (ITEM_TYPE(list) * item##_end, *item##_place = FIRST_ITEM(list, item##_end), (item); \
       item##_place != item##_end && ((item) = *item##_place, true); item##_place++)

// A value that starts at `start`, and becomes `next` for each item. `next` sees it as `result`.
#define FOLD(Type, result, start, item, list, next) \
  __extension__({                                   \
    Type result = start;                            \
    FOR_EVERY(item, list) {                         \
      (result) = (next);                            \
    }                                               \
    (result);                                       \
  })

#define ANY(item, list, condition) \
  FOLD(bool, item##_any, false, item, list, item##_any || (condition))
#define COUNT(item, list, condition) SUM(size_t, item, list, (condition) ? 1U : 0U)
#define SUM(Type, item, list, value) FOLD(Type, item##_sum, 0, item, list, item##_sum + (value))
#define HIGHEST(Type, item, list, value) \
  FOLD(Type, item##_most, 0, item, list, LARGER(item##_most, (Type)(value)))

// Of a list of pointers, the first with the highest key; or NULL.
#define BEST(item, list, key)                               \
  __extension__({                                           \
    double item##_top = 0;                                  \
    ITEM_TYPE(list) item##_best = NULL;                     \
    FOR_EVERY(item, list) {                                 \
      const double item##_key = key;                        \
      if (item##_best == NULL || item##_key > item##_top) { \
        item##_top = item##_key;                            \
        item##_best = item;                                 \
      }                                                     \
    }                                                       \
    item##_best;                                            \
  })

// A pointer to the first item that meets the condition, which sees that pointer; or NULL.
#define LOCATE(item, list, condition)                                             \
  __extension__({                                                                 \
    ITEM_TYPE(list) *item##_found = NULL;                                         \
    FOR_EACH(item, list) {                                                        \
      item##_found = item##_found == NULL && (condition) ? (item) : item##_found; \
    }                                                                             \
    item##_found;                                                                 \
  })

// Of a list of pointers, the first that meets the condition; or NULL.
#define FIND(item, list, condition)                     \
  FOLD(ITEM_TYPE(list), item##_found, NULL, item, list, \
       item##_found == NULL && (condition) ? (item) : item##_found)

// A new list of that type: of a value for each item that meets the condition.
#define MAP_IF(List, item, list, condition, ...) \
  __extension__({                                \
    List item##_made = {0};                      \
    FOR_EVERY(item, list) {                      \
      if (condition) {                           \
        APPEND(item##_made, __VA_ARGS__);        \
      }                                          \
    }                                            \
    item##_made;                                 \
  })

#define MAP(List, item, list, ...) MAP_IF(List, item, list, true, __VA_ARGS__)
#define FILTER(List, item, list, condition) MAP_IF(List, item, list, condition, item)

#define APPEND_ALL(list, other) \
  FOR_EVERY(appended, other)    \
  APPEND(list, appended)

#define SORT(list, compare) \
  ((list).count > 1 ? qsort((void *)(list).items, (list).count, ITEM_SIZE(list), compare) : (void)0)

// From the lowest key up. Equal keys keep their order.
#define SORT_BY(item, list, key) \
  sort_by_keys((void *)(list).items, ITEM_SIZE(list), MAP(Samples, item, list, (double)(key)))

typedef LIST_OF(double) Samples;
void sort_by_keys(void *items, size_t size, Samples keys);

#endif
