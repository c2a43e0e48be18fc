// Instructions and simulated misses of every kernel and reader, by valgrind.
#include <string.h>

#include "base/progress.h"
#include "problem/probed.h"
#include "study/seats.h"

// A reader's cost for each number is the same on any file that is long enough. Several counts run
// at once, so that a long one leaves no core idle.
enum { READER_LENGTH = 50000, AT_ONCE = 8 };

typedef struct Errand {
  Row *row;
  const Program *part;
  const Case *work;
  Counting counting;
} Errand;

static void finish(const Errand *errand) {
  Row *const row = errand->row;
  Counts counts;
  Trial trial = count_finish(errand->counting, &counts);
  if (trial.status != STATUS_WRONG && counts.events[EVENT_INSTRUCTIONS] == 0) {
    trial = tool_gave_up("valgrind", row->key,
                         trial.status == STATUS_OK ? "counted nothing" : trial.complaint);
  }
  row->record = (Record){
      trial.status, .detail = trial.status != STATUS_OK ? format("%s", trial.complaint) : NULL};
  memcpy(row->events, counts.events, sizeof row->events);
}

void count_parts(Study *study, Tasks tasks) {
  LIST_OF(Errand) errands = {0};
  FOR_EACH(task, tasks) {
    FOR_EVERY(part, task->parts) {
      Key key = outline_key(&task->outline, KIND_COUNT, part->impl.name, part->reader.name);
      key.length = part->part == PART_KERNEL ? program_checked_length(task, part)
                                             : SMALLER(key.length, READER_LENGTH);
      Row *const row = study_wants(study, key) ? results_add(study->results, key) : NULL;
      if (row != NULL && program_countable(part)) {
        APPEND(errands,
               (Errand){row, part, .work = workload_for(task, part, key.shape, key.length, 1, 1)});
      } else if (row != NULL) {
        row->record.status = STATUS_SKIPPED;
      }
    }
  }
  for (size_t i = 0; i < errands.count + AT_ONCE; i++) {
    if (i >= AT_ONCE) {
      finish(&errands.items[i - AT_ONCE]);
      progress_step(i - AT_ONCE + 1, errands.count);
    }
    if (i < errands.count) {
      errands.items[i].counting = count_start(errands.items[i].part, errands.items[i].work, true);
    }
  }
}
