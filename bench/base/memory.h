// Small things that are never freed one by one: names, lists, messages.
#ifndef HEADROOM_MEMORY_H
#define HEADROOM_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LARGER(first, second) ((first) > (second) ? (first) : (second))
#define SMALLER(first, second) ((first) < (second) ? (first) : (second))
#define ORDER_OF(first, second) (((first) > (second)) - ((first) < (second)))

// Each exits when memory runs out. What `allocate` gives is zeroed.
__attribute__((returns_nonnull)) void *require_memory(void *memory);
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

// Frees all that was allocated since the mark, so that repeated work leaves nothing behind. No list
// that is older than the mark may grow in between.
const void *memory_mark(void);
void memory_release(const void *mark);

// Room for one more in an array that has grown only through this function.
__attribute__((returns_nonnull)) void *make_room(void *items, size_t count, size_t size);

// A list is a struct of `items` and `count`, empty when zeroed. Appending may move its items.
#define LIST_OF(Type) \
  struct {            \
    Type *items;      \
    size_t count;     \
  }

#define ITEM_SIZE(list) sizeof(__typeof__(*(list).items))

#define APPEND(list, ...)                                                          \
  do {                                                                             \
    (list).items = make_room((void *)(list).items, (list).count, ITEM_SIZE(list)); \
    (list).items[(list).count] = __VA_ARGS__;                                      \
    (list).count++;                                                                \
  } while (0)

// A lasting copy of a value: NEW(Row, {key}).
#define NEW(Type, ...) ((Type *)copy_of(&(Type[]){__VA_ARGS__}, sizeof(Type)))
__attribute__((returns_nonnull)) void *copy_of(const void *value, size_t size);

// Walks a list with a pointer to each item.
#define FOR_EACH(item, list)                              \
  for (__typeof__((list).items + 0)(item) = (list).items; \
       (list).count > 0 && (item) < (list).items + (list).count; (item)++)

// Walks a list with each item itself: for lists of pointers and of numbers.
#define FOR_EVERY(item, list)                                            \
  for (__typeof__(*(list).items) *item##_place = (list).items, (item);   \
       (list).count > 0 && item##_place < (list).items + (list).count && \
       ((item) = *item##_place, 1);                                      \
       item##_place++)

#define SORT(list, compare) \
  ((list).count > 1 ? qsort((void *)(list).items, (list).count, ITEM_SIZE(list), compare) : (void)0)

#endif
