#include "process/dialogue.h"

#include "process/link.h"
#include "process/pool.h"
#include "process/proc.h"

enum { LOOK_EVERY_MS = 20 };
// Where the system shows that both wait on the pipes; and where it only shows that they wait.
static const double DEADLOCK_MS = 200;
static const double QUIET_MS = 200;
// Beyond the solution's own time on the clock. It is also how long an interactor may read on after
// the solution has failed.
static const double LONGEST_TALK_MS = 15000;

typedef struct Speaker {
  Launch launch;
  PipeLink *input;
  PipeLink *output;
  bool has_ended;
  bool is_cancelled;
  ProcessState seen;
  double seen_for_ms; // without a change
} Speaker;

typedef struct Conversation {
  Speaker solution;
  Speaker interactor;
  RunLimits limits; // the solution's own
  double wall_ms;
  double asleep_ms;
  double after_failure_ms;
  Dialogue result;
} Conversation;

static Speaker start_side(Command command, RunLimits limits, cpu_set_t cpus, PipeLink *input,
                          PipeLink *output) {
  command.pipes = (int[]){input->reader_end, output->writer_end};
  return (Speaker){
      .launch = launch_start(&command, limits, cpus), .input = input, .output = output};
}

static cpu_set_t shared_cpus(bool is_timed) {
  const cpu_set_t allowed = pool_cpus(is_timed);
  const int here = sched_getcpu();
  if (!is_timed || here < 0 || !CPU_ISSET((size_t)here, &allowed)) {
    return allowed;
  }
  cpu_set_t one = {0};
  CPU_SET((size_t)here, &one);
  return one;
}

static Run end_side(Speaker *side) {
  side->has_ended = true;
  side->seen = (ProcessState){.state = THREAD_ENDED};
  return launch_wait(side->launch);
}

static void end_solution(Conversation *talk) {
  talk->result.run = end_side(&talk->solution);
  if (succeeded(&talk->result.run.completion)) {
    talk->solution.input->has_no_reader = true;
    link_release(talk->solution.output);
  }
}

static void end_interactor(Conversation *talk, const Interactor *interactor) {
  Dialogue *const result = &talk->result;
  result->interactor = end_side(&talk->interactor);
  talk->interactor.input->has_no_reader = true;
  if (talk->interactor.is_cancelled) {
    result->end = DIALOGUE_ABANDONED;
  } else if (!interactor->accepts(&result->interactor.completion) &&
             talk->solution.output->holds_end_of_file) {
    result->end = DIALOGUE_REFUSED;
    talk->solution.is_cancelled = true;
  }
}

// One that its launcher has not yet started, or has yet to report, counts as running.
static void look_at(Speaker *side, double passed_ms) {
  if (side->has_ended) {
    return;
  }
  ProcessState now =
      state_below(side->launch.launcher.pid, side->input->reader_pipe, side->output->writer_pipe);
  now.state = now.state == THREAD_ENDED ? THREAD_RUNS : now.state;
  const bool is_same = now.state == side->seen.state && now.wakings == side->seen.wakings;
  side->seen_for_ms = is_same ? side->seen_for_ms + passed_ms : 0;
  side->seen = now;
}

static bool may_wait_for_other(const Speaker *side) {
  return side->seen.state >= THREAD_POLLS && side->seen.state <= THREAD_READS;
}

static Deadlock deadlock_of(const Conversation *talk) {
  if (!may_wait_for_other(&talk->solution) || !may_wait_for_other(&talk->interactor)) {
    return DEADLOCK_NONE;
  }
  return link_is_empty(talk->solution.input) ? DEADLOCK_READING : DEADLOCK_WRITING;
}

static bool is_stuck_on_pipe(const Speaker *side) {
  return side->seen.state != THREAD_POLLS && side->seen_for_ms >= DEADLOCK_MS;
}

static void watch_solution(Conversation *talk, double passed_ms) {
  Speaker *const solution = &talk->solution;
  const Speaker *const interactor = &talk->interactor;
  const bool is_kept_waiting =
      may_wait_for_other(solution) && !interactor->has_ended && !may_wait_for_other(interactor);
  if (solution->seen.state != THREAD_RUNS && !is_kept_waiting && solution->seen_for_ms > 0) {
    talk->asleep_ms += passed_ms;
  }
  const Deadlock deadlock = deadlock_of(talk);
  if (talk->wall_ms > talk->limits.wall_ms + LONGEST_TALK_MS && !interactor->has_ended &&
      solution->seen_for_ms < LONGEST_TALK_MS / 2) {
    talk->result.deadlock = DEADLOCK_TALKING;
    talk->solution.is_cancelled = talk->interactor.is_cancelled = true;
  } else if (talk->asleep_ms > talk->limits.asleep_ms ||
             (deadlock != DEADLOCK_NONE && is_stuck_on_pipe(solution) &&
              is_stuck_on_pipe(interactor))) {
    talk->result.deadlock = deadlock;
    solution->is_cancelled = true;
  }
}

// Until then it may still refuse what a solution wrote before it failed.
static bool can_go_no_further(const Speaker *interactor) {
  switch (interactor->seen.state) {
  case THREAD_READS:
    return interactor->seen_for_ms > 0 && link_is_empty(interactor->input);
  case THREAD_WRITES:
    return interactor->seen_for_ms > 0;
  default:
    return interactor->seen.state == THREAD_POLLS && interactor->seen_for_ms >= QUIET_MS;
  }
}

static bool has_solution_failed(const Conversation *talk) {
  return talk->solution.has_ended && talk->solution.output->holds_end_of_file;
}

static void look(Conversation *talk, double passed_ms) {
  talk->wall_ms += passed_ms;
  look_at(&talk->solution, passed_ms);
  look_at(&talk->interactor, passed_ms);
  if (has_solution_failed(talk)) {
    talk->after_failure_ms += passed_ms;
    talk->interactor.is_cancelled |=
        talk->after_failure_ms > LONGEST_TALK_MS || can_go_no_further(&talk->interactor);
  } else if (!talk->solution.has_ended && !talk->solution.is_cancelled) {
    watch_solution(talk, passed_ms);
  }
}

static struct pollfd report_of(const Speaker *side) {
  if (side->is_cancelled && !side->has_ended) {
    launch_cancel(&side->launch);
  }
  return (struct pollfd){.fd = side->has_ended ? -1 : side->launch.launcher.channel,
                         .events = POLLIN};
}

static void follow(Conversation *talk, const Interactor *interactor) {
  PipeLink *const links[] = {talk->solution.input, talk->solution.output};
  double looked_ms = clock_ms(CLOCK_MONOTONIC);
  while (!talk->solution.has_ended || !talk->interactor.has_ended) {
    const int pause_ms = has_solution_failed(talk) ? 1 : LOOK_EVERY_MS;
    struct pollfd waits[] = {link_wait(links[0]), link_wait(links[1]), report_of(&talk->interactor),
                             report_of(&talk->solution)};
    pool_pause();
    poll(waits, COUNT_OF(waits), pause_ms);
    pool_resume();
    exit_if_interrupted();
    for (size_t i = 0; i < COUNT_OF(links); i++) {
      if (waits[i].revents != 0) {
        link_step(links[i]);
      }
    }
    if (waits[2].revents != 0) {
      end_interactor(talk, interactor);
    }
    if (waits[3].revents != 0) {
      end_solution(talk);
    }
    const double now_ms = clock_ms(CLOCK_MONOTONIC);
    if (now_ms - looked_ms >= pause_ms) {
      look(talk, now_ms - looked_ms);
      looked_ms = now_ms;
    }
  }
}

Dialogue run_dialogue(const Command *solution, RunLimits limits, const Interactor *interactor,
                      Transcript *transcript) {
  PipeLink replies;
  PipeLink queries;
  link_open(&replies, TO_SOLUTION, transcript);
  link_open(&queries, FROM_SOLUTION, transcript);
  limits.wall_ms = limits.wall_ms > 0 ? limits.wall_ms : USUAL_WALL_MS;
  limits.asleep_ms = limits.asleep_ms > 0 ? limits.asleep_ms : limits.wall_ms;
  Conversation talk = {.limits = limits, .result.end = DIALOGUE_FINISHED};

  // Each may spend the other's whole time waiting. The interactor's deadline comes first.
  const cpu_set_t cpus = shared_cpus(!limits.any_cpu);
  RunLimits its_limits = interactor->limits;
  its_limits.any_cpu = true;
  its_limits.wall_ms += limits.wall_ms;
  limits.wall_ms = its_limits.wall_ms + USUAL_WALL_MS;
  limits.asleep_ms = 0;
  talk.interactor = start_side(interactor->command, its_limits, cpus, &queries, &replies);
  talk.solution = start_side(*solution, limits, cpus, &replies, &queries);
  link_hand_over(&replies);
  link_hand_over(&queries);

  follow(&talk, interactor);
  link_close(&replies);
  link_close(&queries);
  talk.result.run.asleep_ms = talk.asleep_ms;
  return talk.result;
}
