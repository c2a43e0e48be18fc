// Every program on every max-size shape: once, and again wherever more samples decide something or
// the report quotes it.
#include "study/measurement.h"

static const Allowance ONCE = {1, 0, 1};
static const Allowance IF_CHEAP = {1, 40, INTERVAL_SAMPLES};
static const Allowance DRAWN = {QUICK_ROUNDS, 200, INTERVAL_SAMPLES};

static Allowance allowance_for(const Study *study, const Task *task, Key key) {
  const Outline *const outline = &task->outline;
  const Key timed = outline_key(outline, KIND_PROGRAM, key.impl, key.reader);
  const bool usual_impl = same_text(key.impl, outline->default_impl);
  const bool usual_reader = same_text(key.reader, task->default_reader);
  const bool compared = is_compared(outline, timed);
  if (!same_key(key, timed)) {
    return usual_reader ? (usual_impl ? AMONG_QUOTED : DRAWN) : compared ? IF_CHEAP : ONCE;
  }
  // `compare` sets rows against the reference with the plainest reader.
  const bool plainest = same_text(key.reader, reader_names(study->results).items[0]);
  if (usual_reader || compared || (usual_impl && plainest) || study->results->filter != NULL) {
    return compared ? CHIEF : QUOTED;
  }
  return usual_impl || (plainest && same_text(key.impl, outline->reference)) ? SHOWN : ONCE;
}

// A program that seems to beat the default must show that this was not luck, on its own worst shape
// and on the default's.
static bool challenges(const Subject *subject, Subjects usual) {
  const Subject *const own = slowest_of(*subject->peers);
  const Subject *const rival = usual.count > 0 ? slowest_of(usual) : own;
  return subject->record.ms.count > 0 && subject_ms(own) < subject_ms(rival) &&
         (subject == own || same_text(subject->input, rival->input));
}

// The measurement's context is the default program on its shapes.
static size_t samples_of_program(const Subject *subject) {
  const Measurement *const measurement = subject->context;
  const Subjects *const usual = measurement->context;
  const size_t settled = until_allowed_and_settled(subject);
  const size_t wanted = LARGER(settled, challenges(subject, *usual) ? INTERVAL_SAMPLES : 0);
  return measurement->quick ? SMALLER(wanted, QUICK_ROUNDS) : wanted;
}

// It reads the case's file, or nothing, and has no answer to check.
static Trial run_floor(const Subject *subject) {
  const Measurement *const measurement = subject->context;
  const Case unchecked = {
      .path = same_text(measurement->row.key.impl, FLOOR_READ) ? subject->test->path : NULL};
  return trial_run(subject->task, subject->program, &unchecked, subject->rules);
}

// Whether it is stopped even with the fastest reader. The run is not kept.
static bool is_hopeless(const Study *study, const Task *task, const char *impl) {
  const Outline *const outline = &task->outline;
  const Program *const program = task_program(task, impl, task->default_reader);
  if (!program_available(program) ||
      !study_wants(study, outline_key(outline, KIND_PROGRAM, impl, task->default_reader))) {
    return false;
  }
  Subject *const look =
      subject_on(task, program, task_case(task, outline->timing_shape, outline->length, FIRST_SEED),
                 plain_rules(outline->limits, stopping_ms(outline->limits)));
  look->confirms_stop = program->impl.checked_length == 0;
  return sampled(look)->last.stop == STOP_CPU;
}

static void plan_shapes(Study *study, const Task *task, const Program *program, bool hopeless,
                        Subjects *usual) {
  Subjects *const peers = program == task->usual ? usual : NEW(Subjects, {0});
  const Entries inputs = task_inputs(task);
  Key key = outline_key(&task->outline, KIND_PROGRAM, program->impl.name, program->reader.name);
  FOR_EACH(input, inputs) {
    key.shape = input->name;
    const bool timing = same_text(key.shape, task->outline.timing_shape);
    if (!study_wants(study, key) || (study->results->quick && !timing)) {
      continue;
    }
    Measurement *const measurement =
        add_measurement(study, task, program, key, allowance_for(study, task, key));
    measurement->context = usual;
    measurement->subject.batch += timing ? 0 : 1 + (uint32_t)(input - inputs.items);
    measurement->subject.question = samples_of_program;
    measurement->subject.peers = peers;
    if (hopeless && program_available(program) && !same_text(key.reader, task->default_reader)) {
      measurement->subject.record.status = STATUS_NOT_RETRIED;
    }
    APPEND(*peers, &measurement->subject);
  }
}

void plan_floors(Study *study, const Task *task, const Outline *outline) {
  const Program *const floor =
      NEW(Program, {"the floor", .words = WORDS(sibling_program("headroom-floor")), .ours = true});
  const Words floors = WORDS(FLOOR_START, FLOOR_READ);
  FOR_EVERY(name, floors) {
    add_measurement(study, task, floor, outline_key(outline, KIND_FLOOR, name, NULL), QUOTED)
        ->subject.instrument = run_floor;
  }
}

void plan_programs(Study *study, const Task *task) {
  study->block++;
  study->batch++;
  plan_floors(study, task, &task->outline);
  Subjects *const usual = NEW(Subjects, {0});
  FOR_EACH(impl, task->outline.impls) {
    const bool hopeless = is_hopeless(study, task, impl->name);
    FOR_EVERY(program, task->programs) {
      if (same_text(program->impl.name, impl->name)) {
        plan_shapes(study, task, program, hopeless, usual);
      }
    }
  }
  study->batch += (uint32_t)task_inputs(task).count;
}

// Its answer is still checked, at a size where it finishes.
void check_stopped(Measurement *measurement) {
  Subject *const subject = &measurement->subject;
  if (subject->record.status != STATUS_STOPPED) {
    return;
  }
  subject->record.detail = NULL;
  if (measurement->row.key.kind == KIND_PROGRAM && subject->program->ours) {
    const Task *const task = subject->task;
    const Case *const test =
        task_case(task, subject->input, program_checked_length(task, subject->program), FIRST_SEED);
    const Record *const check =
        &sampled(subject_on(task, subject->program, test, plain_rules(subject->rules.limits, 0)))
             ->record;
    subject->record = record_failed(check) ? *check : subject->record;
    measurement->row.checked_length = record_is_timed(check) ? test->length : 0;
  }
}
