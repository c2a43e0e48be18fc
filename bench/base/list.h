// Lists, and the few loops that most code over them needs. A list is empty when zeroed. Each macro
// but APPEND and SORT evaluates its list once.
#ifndef HEADROOM_LIST_H
#define HEADROOM_LIST_H

#include <stdbool.h>

#include "base/memory.h"

// Where the items of a list lie, once something has been appended. Copies of the list share it.
typedef struct ListStorage {
  Arena *owner; // the one that was current at the first APPEND; the list grows there ever after
  size_t capacity;
  size_t used; // by the longest of the copies
  max_align_t items[];
} ListStorage;

#define LIST_OF(Type)     \
  struct {                \
    Type *items;          \
    size_t count;         \
    ListStorage *storage; \
  }

#define ITEM_TYPE(list) __typeof__(*(list).items)
#define ITEM_SIZE(list) sizeof(ITEM_TYPE(list))

// It may move the items. It never changes what a copy of the list holds.
#define APPEND(list, ...)                                                                   \
  do {                                                                                      \
    (list).items = make_room(&(list).storage, (list).items, (list).count, ITEM_SIZE(list)); \
    (list).items[(list).count] = __VA_ARGS__;                                               \
    (list).count++;                                                                         \
  } while (0)

// Gives the place of the items, with room for one more after them.
__attribute__((returns_nonnull)) void *make_room(ListStorage **storage, const void *items,
                                                 size_t count, size_t size);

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

#define ANY(item, list, condition) \
  __extension__({                  \
    bool item##_any = false;       \
    FOR_EVERY(item, list) {        \
      if (condition) {             \
        item##_any = true;         \
        break;                     \
      }                            \
    }                              \
    item##_any;                    \
  })

#define SUM(Type, item, list, value) \
  __extension__({                    \
    Type item##_sum = 0;             \
    FOR_EVERY(item, list) {          \
      item##_sum += (value);         \
    }                                \
    item##_sum;                      \
  })

#define COUNT(item, list, condition) SUM(size_t, item, list, (condition) ? 1U : 0U)

// 0 for an empty list.
#define HIGHEST(Type, item, list, value)               \
  __extension__({                                      \
    Type item##_most = 0;                              \
    FOR_EVERY(item, list) {                            \
      const Type item##_value = (Type)(value);         \
      item##_most = LARGER(item##_most, item##_value); \
    }                                                  \
    item##_most;                                       \
  })

// A new list of that type, with a value for each item.
#define MAP(List, item, list, ...)      \
  __extension__({                       \
    List item##_made = {0};             \
    FOR_EVERY(item, list) {             \
      APPEND(item##_made, __VA_ARGS__); \
    }                                   \
    item##_made;                        \
  })

// A new list of that type, with the items that meet the condition.
#define FILTER(List, item, list, condition) \
  __extension__({                           \
    List item##_kept = {0};                 \
    FOR_EVERY(item, list) {                 \
      if (condition) {                      \
        APPEND(item##_kept, item);          \
      }                                     \
    }                                       \
    item##_kept;                            \
  })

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
