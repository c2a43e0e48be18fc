// A kernel's inputs: their text, and their whole numbers.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "programs/runner/own/own.h"

enum { CACHE_LINE = 64 };

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

// Digits that are part of a word or of a decimal fraction are no whole number.
static bool stands_alone(const char *text, const char *first, const char *end) {
  if (is_letter(*end) || (*end == '.' && is_digit(end[1]))) {
    return false;
  }
  const bool is_exponent = first - text >= 3 && (first[-1] == '-' || first[-1] == '+') &&
                           (first[-2] == 'e' || first[-2] == 'E') && is_digit(first[-3]);
  return first == text || (!is_letter(first[-1]) && first[-1] != '.' && !is_exponent);
}

// In "1-5" it is a dash.
static bool follows_minus(const char *text, const char *first) {
  return first > text && first[-1] == '-' &&
         (first - 1 == text || (!is_digit(first[-2]) && !is_letter(first[-2])));
}

// One that needs more than 64 bits is left out.
static size_t parse_numbers(const char *text, size_t size, int64_t *numbers) {
  size_t count = 0;
  for (const char *next = text; next < text + size; next++) {
    const char *const first = next;
    uint64_t value = 0;
    bool overflows = false;
    for (; is_digit(*next); next++) {
      overflows |= __builtin_mul_overflow(value, 10, &value);
      overflows |= __builtin_add_overflow(value, (uint64_t)(*next - '0'), &value);
    }
    if (next > first && !overflows && stands_alone(text, first, next)) {
      numbers[count++] = (int64_t)(follows_minus(text, first) ? -value : value);
    }
  }
  return count;
}

static size_t in_whole_lines(size_t bytes) {
  return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static size_t size_of_file(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    runner_refuse(path, strerror(errno));
  }
  return (size_t)status.st_size;
}

static size_t read_whole_file(const char *path, char *text, size_t size) {
  FILE *const stream = fopen(path, "r");
  if (stream == NULL) {
    runner_refuse(path, strerror(errno));
  }
  setvbuf(stream, NULL, _IONBF, 0);
  size = fread(text, 1, size, stream);
  fclose(stream);
  return size;
}

static KernelInputs protected_inputs;

// Any other fault happens again on the return, and then ends the program.
static void catch_write(int signal_number, siginfo_t *about, void *context) {
  (void)signal_number;
  (void)context;
  if ((uintptr_t)about->si_addr - (uintptr_t)protected_inputs.memory <
      protected_inputs.mapped_bytes) {
    runner_fault("input", "wrote to its input, which is read-only: it must work on a copy");
  }
}

static void protect(KernelInputs inputs) {
  const struct sigaction action = {.sa_sigaction = catch_write,
                                   .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
  protected_inputs = inputs;
  mprotect(inputs.memory, inputs.mapped_bytes, PROT_READ);
  sigaction(SIGSEGV, &action, NULL);
}

// First the structures, then all the texts, and then all the numbers. Not from malloc, which would
// treat the kernel's own blocks otherwise after such a large one.
KernelInputs runner_load_inputs(char *const *paths, size_t count) {
  const size_t head_bytes = in_whole_lines(count * sizeof(HeadroomInput));
  size_t text_bytes = 0;
  for (size_t i = 0; i < count; i++) {
    text_bytes += in_whole_lines(size_of_file(paths[i]) + 1);
  }
  // A number and its separator take at least two bytes of text.
  const size_t mapped_bytes = head_bytes + text_bytes + text_bytes / 2 * sizeof(int64_t);
  char *const memory = mmap(NULL, mapped_bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    runner_refuse("the inputs", strerror(errno));
  }
  HeadroomInput *const items = (void *)memory;
  char *text = memory + head_bytes;
  char *end = text + text_bytes;
  for (size_t i = 0; i < count; i++) {
    const size_t size = read_whole_file(paths[i], text, size_of_file(paths[i]));
    int64_t *const numbers = (void *)end;
    items[i] = (HeadroomInput){.numbers = numbers,
                               .count = parse_numbers(text, size, numbers),
                               .text = text,
                               .size = size};
    text += in_whole_lines(size + 1);
    end += in_whole_lines(items[i].count * sizeof *numbers);
  }
  const KernelInputs inputs = {.items = items,
                               .memory = memory,
                               .mapped_bytes = mapped_bytes,
                               .used_bytes = (size_t)(end - memory)};
  protect(inputs);
  return inputs;
}

void runner_unload_inputs(KernelInputs inputs) { munmap(inputs.memory, inputs.mapped_bytes); }
