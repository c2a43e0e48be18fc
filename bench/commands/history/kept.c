// What is measured is kept under the program's footprint, so no code is measured twice.
#include <inttypes.h>
#include <string.h>

#include "commands/history/history.h"
#include "process/store.h"

uint64_t observation_digest(const History *history, const Timeline *timeline,
                            const Program *program) {
  if (program->build.footprint == 0) {
    return 0;
  }
  return digest_text(digest_number(history->cases_digest, program->build.footprint),
                     format("%s %" PRIu32, timeline->name, timeline->length));
}

static StoreKey store_key(const History *history, uint64_t key) {
  return (StoreKey){.table = digest_text(history->cases_digest, "history"), .entry = key};
}

const char *recall_text(const History *history, uint64_t key) {
  return key != 0 ? store_recall(store_key(history, key)).bytes : NULL;
}

void keep_text(const History *history, uint64_t key, const char *text) {
  if (key != 0) {
    store_keep(store_key(history, key),
               (Stored){.bytes = text, .size = strlen(text), .dependencies = DEPENDENCIES_NONE});
  }
}

static const char *show_samples(Samples samples) {
  return join(MAP(Words, value, samples, format("%f", value)), " ");
}

static Samples parse_samples(const char *line) {
  return MAP(Samples, word, split_blanks(line), strtod(word, NULL));
}

// A fault may be the machine's doing, and is soon found again if it is not.
void keep_observation(const History *history, uint64_t key, const Observation *observation) {
  if (observation->kind == OBSERVED_MEASURED && !observation->disturbed) {
    keep_text(history, key,
              format("%d %" PRIu64 "\n%s\n%s\nend", observation->count_varies,
                     observation->peak_kib, show_samples(observation->instructions),
                     show_samples(observation->ms)));
  }
}

bool recall_observation(const History *history, uint64_t key, Observation *observation) {
  const char *const text = recall_text(history, key);
  const Words lines = split_lines(text != NULL ? text : "");
  const Samples head = parse_samples(lines.count == 4 ? lines.items[0] : "");
  if (head.count != 2 || parse_samples(lines.items[2]).count != history->all_inputs.count) {
    return false;
  }
  *observation = (Observation){.kind = OBSERVED_MEASURED,
                               .program = observation->program,
                               .instructions = parse_samples(lines.items[1]),
                               .count_varies = head.items[0] != 0,
                               .ms = parse_samples(lines.items[2]),
                               .peak_kib = (uint64_t)head.items[1]};
  return true;
}
