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

// A lasting copy of a value: NEW(Row, {key}).
#define NEW(Type, ...) ((Type *)copy_of(&(Type[]){__VA_ARGS__}, sizeof(Type)))
__attribute__((returns_nonnull)) void *copy_of(const void *value, size_t size);

#endif
