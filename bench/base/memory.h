// Small things that are never freed one by one: names, lists, messages. An arena owns each of them.
#ifndef HEADROOM_MEMORY_H
#define HEADROOM_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LARGER(first, second) ((first) > (second) ? (first) : (second))
#define SMALLER(first, second) ((first) < (second) ? (first) : (second))
#define ORDER_OF(first, second) (((first) > (second)) - ((first) < (second)))

typedef struct Arena {
  struct Allocation *newest;
  struct Arena *outer; // that was current before it
} Arena;

// Each thread has an arena that lasts as long as the program. Repeated work puts one of its own in
// front of that, and so leaves nothing behind. Arenas end in the reverse order of their beginnings.
void arena_begin(Arena *arena);
void arena_end(Arena *arena);
Arena *current_arena(void);

// Each exits when memory runs out. What they allocate is zeroed; `allocate` uses the current arena.
__attribute__((returns_nonnull)) void *require_memory(void *memory);
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *allocate_in(Arena *arena, size_t count, size_t size);

// A copy of a value in the current arena: NEW(Row, {.key = key}).
#define NEW(Type, ...) ((Type *)copy_of(&(Type[]){__VA_ARGS__}, sizeof(Type)))
__attribute__((returns_nonnull)) void *copy_of(const void *value, size_t size);

#endif
