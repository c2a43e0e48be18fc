#include "process/callgrind.h"

#include <ctype.h>
#include <string.h>

#include "base/files.h"

const char *valgrind_version(void) {
  const char *const said = trim(
      tool_run(&(Command){WORDS("valgrind", "--command-line-only=yes", "--version"), .seconds = 20},
               "valgrind"));
  if (!starts_with(said, "valgrind-")) {
    tool_fail("valgrind", "valgrind", "did not give its version");
  }
  return said + strlen("valgrind-");
}

Command callgrind_command(Words probe, const char *profile_path, bool simulate) {
  // valgrind expands '%' in the name of its output, so it starts in that file's folder.
  Words words = WORDS("valgrind", "--command-line-only=yes", "--quiet", "--tool=callgrind",
                      "--vgdb=no", "--toggle-collect=probe_measured", "--compress-strings=no",
                      format("--callgrind-out-file=%s", strrchr(profile_path, '/') + 1),
                      format("--cache-sim=%s", simulate ? "yes" : "no"),
                      format("--branch-sim=%s", simulate ? "yes" : "no"),
                      // Fixed sizes: it would otherwise believe whatever the host claims.
                      "--I1=32768,8,64", "--D1=32768,8,64", "--LL=1048576,16,64");
  FOR_EACH(word, probe) {
    APPEND(words, *word);
  }
  return (Command){words, .folder = parent_folder(profile_path)};
}

// Events are looked up by name, since their order and number differ between versions.
static uint64_t sum_events(Words events, Words numbers, Words wanted) {
  uint64_t sum = 0;
  for (size_t i = 1; i < events.count && i < numbers.count; i++) {
    uint64_t value;
    if (words_contain(wanted, events.items[i]) && parse_unsigned(numbers.items[i], &value)) {
      sum += value;
    }
  }
  return sum;
}

static void charge(Counts *counts, const char *function, uint64_t instructions) {
  FOR_EACH(known, counts->functions) {
    if (same_text(known->name, function)) {
      known->instructions += instructions;
      return;
    }
  }
  APPEND(counts->functions, (FunctionCount){function, instructions});
}

bool callgrind_read(const char *profile_path, Counts *counts) {
  *counts = (Counts){0};
  const Words lines = split(is_file(profile_path) ? read_file(profile_path) : "", "\n");
  const Words instructions = WORDS("Ir");
  Words events = {0};
  const char *function = NULL;
  bool cost_of_call = false;
  FOR_EACH(line, lines) {
    if (starts_with(*line, "events:")) {
      events = split_blanks(*line);
    } else if (starts_with(*line, "summary:")) {
      const Words totals = split_blanks(*line);
      counts->instructions = sum_events(events, totals, instructions);
      counts->branch_misses = sum_events(events, totals, WORDS("Bcm", "Bim"));
      counts->l1_misses = sum_events(events, totals, WORDS("D1mr", "D1mw"));
      counts->l2_misses = sum_events(events, totals, WORDS("DLmr", "DLmw"));
    } else if (starts_with(*line, "fn=")) {
      function = copy_text(*line + 3, strcspn(*line + 3, "'")); // f'2 is f, called by itself
    } else if (function != NULL && !cost_of_call &&
               (isdigit((uint8_t) * *line) || strchr("+-*", **line))) {
      charge(counts, function, sum_events(events, split_blanks(*line), instructions));
    }
    cost_of_call = starts_with(*line, "calls=");
  }
  return counts->instructions > 0;
}
