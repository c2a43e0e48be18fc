#ifndef HEADROOM_ENTRY_VECTORS_H
#define HEADROOM_ENTRY_VECTORS_H

// The widest vectors that this compiler can build. MinGW misaligns them on the stack.
#if !defined(__x86_64__) || !defined(__linux__) || (!defined(__clang__) && __GNUC__ < 5)
#define VECTOR_BITS 0
#elif defined(__clang__) ? __clang_major__ < 8 : __GNUC__ < 8
#define VECTOR_BITS 256
#else
#define VECTOR_BITS 512
#endif
#if defined(__cplusplus) && __GNUC__ == 12 // warns about its own intrinsics
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#endif
