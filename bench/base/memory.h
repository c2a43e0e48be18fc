// Small things that last until the command exits, and so are never freed: names, lists, messages.
#ifndef HEADROOM_MEMORY_H
#define HEADROOM_MEMORY_H

#include <stddef.h>

// Zeroed. Exits when memory runs out.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

// Room for one more in an array that has grown only through this function.
__attribute__((returns_nonnull)) void *make_room(void *items, size_t count, size_t size);

// A list is a struct of `items` and `count`, empty when zeroed. Appending may move its items.
#define LIST_OF(Type) \
  struct {            \
    Type *items;      \
    size_t count;     \
  }

#define APPEND(list, ...)                                                                 \
  do {                                                                                    \
    (list).items =                                                                        \
        make_room((void *)(list).items, (list).count, sizeof(__typeof__(*(list).items))); \
    (list).items[(list).count] = __VA_ARGS__;                                             \
    (list).count++;                                                                       \
  } while (0)

// Walks a list with a pointer to each item.
#define FOR_EACH(item, list)                              \
  for (__typeof__((list).items + 0)(item) = (list).items; \
       (list).count > 0 && (item) < (list).items + (list).count; (item)++)

#endif
