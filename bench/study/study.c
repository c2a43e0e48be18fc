#include <math.h>
#include <string.h>
#include <time.h>

#include "base/progress.h"
#include "study/seats.h"

// What it costs to take any sample, beside the time that it measures.
static const double OVERHEAD_MS = 2;

bool study_wants(const Study *study, Key key) {
  const char *const filter = study->results->filter;
  return filter == NULL ||
         strstr(format("%s/%s", key.problem != NULL ? key.problem : "", key_name(key)), filter) !=
             NULL;
}

bool is_compared(const Outline *outline, Key key) {
  FOR_EACH(comparison, outline->comparisons) {
    if (same_key(key, contender_key(outline, comparison, comparison->baseline)) ||
        same_key(key, contender_key(outline, comparison, comparison->challenger))) {
      return true;
    }
  }
  return false;
}

Seat *study_seat(Study *study, const Task *task, const Program *program, Key key,
                 Allowance allowance) {
  Seat *const seat =
      NEW(Seat, {.row.key = key, .allowance = allowance, .quick = study->results->quick});
  seat->subject = (Subject){
      task,           program, .question = as_allowed, .meet = study->meet, .heat = study->heat,
      .context = seat};
  if (program != NULL) {
    seat->subject.rules =
        plain_rules(task->outline.limits, STOP_FACTOR * task->outline.limits.cpu_ms);
    seat->subject.confirms_stop = program->impl.checked_length == 0;
    seat->subject.seeds = ROTATION;
    seat->subject.input = key.shape;
    seat->subject.length = key.length;
    seat->subject.record.status = program_available(program) ? STATUS_OK : STATUS_SKIPPED;
  }
  APPEND(study->seats, seat);
  return seat;
}

Seat *find_seat(const Study *study, Key key) {
  FOR_EVERY(seat, study->seats) {
    if (same_key(seat->row.key, key)) {
      return seat;
    }
  }
  return NULL;
}

// Each count divides the next, so a row with fewer samples has a partner for each of them.
size_t as_allowed(const Subject *subject) {
  const Seat *const seat = subject->context;
  if (seat->quick) {
    return SMALLER(seat->allowance.least, QUICK_ROUNDS);
  }
  const Samples ms = subject->record.ms;
  const double cost = ms.count > 0 ? quantile(ms, 0) + OVERHEAD_MS : INFINITY;
  size_t count = seat->allowance.most;
  while (count > seat->allowance.least && (double)count * cost > seat->allowance.ms) {
    count = count % 2 == 0 ? count / 2 : 1;
  }
  return count;
}

Trial tool_gave_up(const char *tool, Key key, const char *how) {
  progress_clear();
  fprintf(stderr, "headroom: note: no %s row for %s: %s %s\n", kind_names[key.kind], key_name(key),
          tool, how);
  Trial trial = {.status = STATUS_SKIPPED};
  snprintf(trial.complaint, sizeof trial.complaint, "%s could not measure it", tool);
  return trial;
}

static bool wants_any_program(const Study *study, const Task *task) {
  FOR_EVERY(program, task->programs) {
    if (program_available(program) &&
        study_wants(study, outline_key(&task->outline, KIND_PROGRAM, program->impl.name,
                                       program->reader.name))) {
      return true;
    }
  }
  return false;
}

Results study_begin(Tasks *tasks, bool quick, const char *filter) {
  char date[sizeof "2000-01-01T00:00:00Z"];
  strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
  const Task *const first = tasks->items;
  Results results = {format("%s", date), quick, filter, .readers = first->readers,
                     .default_reader = first->default_reader};
  record_facts(&results);
  Tasks wanted = {0};
  FOR_EACH(task, *tasks) {
    if (wants_any_program(&(Study){.results = &results}, task)) {
      APPEND(wanted, *task);
      APPEND(results.outlines, task->outline);
      results.outlines.items[wanted.count - 1].shapes = task_inputs(task);
    }
  }
  if (wanted.count == 0) {
    fail(EXIT_TROUBLE,
         "--filter '%s' occurs in no PROBLEM/IMPL+READER that this CPU runs; see 'headroom list'",
         filter);
  }
  *tasks = wanted;
  return results;
}

// A seat that was never needed leaves no row, and a wrong answer leaves no wall time.
static void collect_rows(const Study *study) {
  FOR_EVERY(seat, study->seats) {
    check_stopped(seat);
    seat->row.record = seat->subject.record;
    const Subject *const checked = seat->row.key.kind == KIND_WALL ? seat->context : &seat->subject;
    if (record_rank(&seat->row.record) > 0 &&
        (checked == &seat->subject || record_is_timed(&checked->record))) {
      APPEND(study->results->rows, &seat->row);
    }
  }
}

void study_run(Results *results, Tasks tasks) {
  // Rough shares of a full study, for each task.
  const double preparing = 1;
  const double counting = results->quick ? 0 : 4 * (double)tasks.count;
  const double sampling = (results->quick ? 3 : 24) * (double)tasks.count;
  progress_begin(preparing * (double)tasks.count + counting + sampling);
  Study study = {.results = results};
  FOR_EACH(task, tasks) {
    progress_stage(format("%s: whole programs, a first look", task->outline.name), preparing);
    seat_programs(&study, task);
    seat_larger_inputs(&study, task);
    seat_wall_times(&study, task);
  }
  seat_parts(&study, tasks);
  Subjects subjects = {0};
  FOR_EVERY(seat, study.seats) {
    APPEND(subjects, &seat->subject);
  }
  progress_stage("timing everything, in rounds", sampling);
  sample(subjects, (Plan){results->quick ? QUICK_ROUNDS : ROUNDS, .shows_progress = true});
  dismiss_parts();
  collect_rows(&study);
  if (!results->quick) {
    progress_stage("instruction counts", counting);
    count_parts(&study, tasks);
  }
  FOR_EACH(task, tasks) {
    task_discard_cases(task); // which leaves room for the results
  }
  progress_clear();
}
