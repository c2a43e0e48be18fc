// What headroom needs to know of a program's machine code.
#ifndef HEADROOM_EXECUTABLE_H
#define HEADROOM_EXECUTABLE_H

#include "base/base.h"

// An ELF file, mapped. It is empty if it cannot be read.
typedef struct Executable {
  const uint8_t *bytes;
  size_t size;
} Executable;

Executable executable_open(const char *path);
void executable_close(Executable executable);

// valgrind counts each turn of `rep stos` and `rep movs` as an instruction, though a CPU does
// dozens in a cycle. For those this gives what a vector loop would take, and otherwise `counted`.
uint64_t fair_instructions(Executable executable, uint64_t address, uint64_t counted);

bool is_statically_linked(const char *path);

// Whether two executables load the same bytes, whatever their symbols and debugging information.
bool same_machine_code(const char *first, const char *second);

// If the program is stripped and has execve in it, writes a copy that has a symbol for that
// function. False if there is no need.
bool copy_with_exec_symbol(const char *path, const char *copy);

#endif
