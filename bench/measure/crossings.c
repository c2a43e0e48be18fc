#include "measure/crossings.h"

#include <ctype.h>

#include "process/machine.h"

Crossings find_crossings(SizeWinners winners) {
  Crossings crossings = {0};
  SizeWinner last = {0};
  FOR_EVERY(size, winners) {
    if (size.name == NULL) {
      continue;
    }
    if (last.name != NULL && !same_text(last.name, size.name)) {
      APPEND(crossings, (Crossing){.below = last, .above = size});
    }
    last = size;
  }
  return crossings;
}

static const char *show_lengths(uint32_t first, uint32_t last) {
  return first == last ? format("at N = %s", show_count(first))
                       : format("from N = %s to %s", show_count(first), show_count(last));
}

static const char *describe_decided(SizeWinners decided) {
  const Crossings crossings = find_crossings(decided);
  const SizeWinner first = decided.items[0];
  if (crossings.count == 0) {
    return format("%s wins %s.", first.name,
                  show_lengths(first.length, decided.items[decided.count - 1].length));
  }
  const char *text =
      format("%s wins up to N = %s", first.name, show_count(crossings.items[0].below.length));
  for (size_t i = 0; i + 1 < crossings.count; i++) {
    const SizeWinner from = crossings.items[i].above;
    text = format("%s, %s %s", text, from.name,
                  show_lengths(from.length, crossings.items[i + 1].below.length));
  }
  const SizeWinner last = crossings.items[crossings.count - 1].above;
  return format("%s, and %s from N = %s.", text, last.name, show_count(last.length));
}

const char *describe_winners(SizeWinners winners) {
  const SizeWinners decided = FILTER(SizeWinners, size, winners, size.name != NULL);
  const SizeWinners open = FILTER(SizeWinners, size, winners, size.name == NULL);
  if (decided.count == 0) {
    return "There is no clear winner at any N.";
  }
  if (open.count == 0) {
    return describe_decided(decided);
  }
  Words lengths = MAP(Words, size, open, show_count(size.length));
  const char *const last = lengths.items[--lengths.count];
  return format("%s There is no clear winner at N = %s%s%s.", describe_decided(decided),
                join(lengths, ", "), lengths.count > 0 ? " or " : "", last);
}

static uint64_t count_words(const char *path) {
  FILE *const stream = require_memory(fdopen(open_for_reading(path), "r"));
  uint64_t words = 0;
  for (int byte, before = ' '; (byte = getc_unlocked(stream)) != EOF; before = byte) {
    words += isspace(before) && !isspace(byte);
  }
  fclose(stream);
  return words;
}

// The built-in problems keep a value in 32 bits. A kernel gets each number in 64, or else the text.
static double bytes_a_value(const Task *task, const Case *test) {
  if (task->probe != NULL) {
    return sizeof(uint32_t);
  }
  const uint64_t as_numbers = sizeof(int64_t) * count_words(test->path);
  const uint64_t as_text = file_size(test->path);
  return (double)LARGER(as_numbers, as_text) / test->length;
}

CacheMarks cache_marks(const Task *task, const Case *test) {
  enum { LEVELS = 3 };
  CacheMarks marks = {0};
  const double bytes = bytes_a_value(task, test);
  for (uint32_t level = 1; level <= LEVELS; level++) {
    const uint64_t kib = data_cache_kib(level);
    if (kib > 0) {
      APPEND(marks, (CacheMark){.name = format("L%u", level),
                                .kib = kib,
                                .length = 1024 * (double)kib / bytes});
    }
  }
  return marks;
}
