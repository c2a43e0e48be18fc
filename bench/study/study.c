#include <time.h>

#include "study/measurement.h"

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
  record_facts(&results, first);
  Tasks wanted = {0};
  FOR_EACH(task, *tasks) {
    if (wants_any_program(&(Study){.results = &results}, task)) {
      APPEND(wanted, *task);
      APPEND(results.outlines, task->outline);
    }
  }
  if (wanted.count == 0 && first->folder != NULL) {
    fail(EXIT_TROUBLE, "no solution of %s%s builds and runs here; 'headroom verify' says why",
         first->outline.name, filter != NULL ? format(" with '%s' in its name", filter) : "");
  }
  if (wanted.count == 0) {
    fail(EXIT_TROUBLE,
         "--filter '%s' occurs in no PROBLEM/IMPL+READER that this CPU runs; see 'headroom list'",
         filter);
  }
  *tasks = wanted;
  return results;
}

// A measurement that was never needed leaves no row, and a wrong answer leaves no wall time.
static void collect_rows(const Study *study) {
  FOR_EVERY(measurement, study->measurements) {
    check_stopped(measurement);
    measurement->row.record = measurement->subject.record;
    const Subject *const checked =
        measurement->row.key.kind == KIND_WALL ? measurement->context : &measurement->subject;
    if (record_rank(&measurement->row.record) > 0 &&
        (checked == &measurement->subject || record_is_timed(&checked->record))) {
      APPEND(study->results->rows, &measurement->row);
    }
  }
}

// This leaves room for what follows, so that a disk that has filled costs no measurement.
static void discard_cases(Tasks tasks) {
  FOR_EACH(task, tasks) {
    task_discard_cases(task);
  }
}

void study_run(Results *results, Tasks tasks) {
  Study study = {.results = results};
  FOR_EACH(task, tasks) {
    progress_stage(format("%s: whole programs, a first look", task->outline.name),
                   results->quick ? 0.04 : 0.004);
    if (task->readers.count > 0) {
      plan_programs(&study, task);
      plan_larger_inputs(&study, task);
    } else {
      plan_solutions(&study, task);
    }
    plan_wall_times(&study, task);
  }
  plan_parts(&study, tasks);
  progress_stage("making the inputs", results->quick ? 0.1 : 0.06);
  Subjects subjects = {0};
  FOR_EVERY(measurement, study.measurements) {
    Subject *const subject = &measurement->subject;
    APPEND(subjects, subject);
    // Now, or the making would come between two runs that are compared.
    for (uint32_t i = 0; i < subject->seeds && measurement->allowance.least > 0 &&
                         subject->record.status == STATUS_OK;
         i++) {
      task_case(subject->task, subject->input, subject->length, FIRST_SEED + i);
    }
  }
  await_parts();
  progress_stage("timing everything, in rounds", results->quick ? 1 : 0.91);
  sample(subjects, (Plan){results->quick ? QUICK_ROUNDS : ROUNDS, .shows_progress = true});
  stop_parts();
  discard_cases(tasks);
  collect_rows(&study);
  if (!results->quick) {
    progress_stage("instruction counts", 1);
    count_parts(&study, tasks);
  }
  discard_cases(tasks);
  progress_clear();
}
