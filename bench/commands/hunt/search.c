// One solution's search: it tries candidates, and climbs from the worst that it has confirmed.
#include <math.h>

#include "commands/hunt/search.h"

enum { IDLE_TURNS = 2000, MOST_CHEAP_REPEATS = 20 };

// Of the time so far, what goes to cheap inputs beside their turns.
static const double CHEAP_SHARE = 0.3;

// And what goes to timing large inputs ahead of their turns.
static const double AHEAD_SHARE = 0.4;

static const double CLOSE_SHARE = 0.6; // of the time limit

// Of the time, what may go to the tests whose answers are its own, or that it fails elsewhere.
static const double REVIEWING_SHARE = 0.25;

// To learn that the inputs are exhausted, a search may run this much over its time.
static const double NEIGHBOURS_SECONDS = 5;

static size_t count_credible(const Panel *panel) {
  return COUNT(witness, panel->witnesses, !witness.is_discredited);
}

// The time that this takes is not the search's.
static bool loses_dispute(Search *search, const Case *test, const CandidateInput *candidate) {
  const double started = seconds_now();
  HuntResult *const result = search->result;
  const size_t credible = count_credible(search->inputs->panel);
  const bool is_settled =
      settle_dispute(search->hunt, search->inputs, result->program, test, candidate);
  // The one who differed may have turned out to fail the tests.
  if (is_settled || count_credible(search->inputs->panel) < credible) {
    search->deadline += seconds_now() - started;
  } else {
    search->coverage.unsettled++;
  }
  return result->dispute != NULL;
}

static bool has_fault(const Cell *confirmed) {
  return confirmed != NULL && cell_verdict(confirmed) >= VERDICT_TLE;
}

// True if the fault is the hunted solution's. A wrong answer may be another solution's.
static bool report_fault(Search *search, CandidateInput candidate, Cell *confirmed) {
  if (cell_verdict(confirmed) == VERDICT_WA && !is_wrong_alone(confirmed)) {
    return loses_dispute(search, confirmed->test, &candidate);
  }
  keep_breaking(search, candidate, confirmed);
  if (search->result->verdict >= VERDICT_WA) {
    shrink_crash(search->inputs, search->result, &candidate);
    save_find(search->hunt, search->result);
  }
  return true;
}

// For an input that passed at first, and had a later run that failed or was stopped.
static bool breaks_again(Search *search, CandidateInput candidate, const Case *test) {
  Cell *const confirmed = confirm_verdict(task_of(search), search->result->program, test);
  return has_fault(confirmed) && report_fault(search, candidate, confirmed);
}

// True if it breaks the solution.
static bool follow_up(Search *search, CandidateInput candidate, const Case *test, FirstRun first) {
  Cell *confirmed = NULL;
  if (first.verdict >= VERDICT_TLE || is_larger(search, first.peak_kib)) {
    confirmed = confirm_verdict(task_of(search), search->result->program, test);
  }
  if (has_fault(confirmed)) {
    return report_fault(search, candidate, confirmed);
  }
  if (confirmed != NULL && is_larger(search, record_peak_kib(&confirmed->record))) {
    keep_largest(search, candidate, confirmed);
  }
  if (looks_slower(search, first.ms) && !try_step(search, candidate, test)) {
    return breaks_again(search, candidate, test);
  }
  return false;
}

static Case case_for(const Search *search, const CandidateInput *candidate) {
  return candidate_case(search->inputs, candidate->base != NULL ? candidate->base->test : NULL);
}

// Most candidates lead nowhere, and those leave no memory behind.
static bool breaks_on(Search *search, CandidateInput candidate) {
  Case test = case_for(search, &candidate);
  Arena temporary;
  arena_begin(&temporary);
  const FirstRun first = try_candidate(search, &candidate, &test);
  arena_end(&temporary);
  if (first.lead == LEAD_DISPUTE) {
    return loses_dispute(search, NEW(Case, test), &candidate);
  }
  return first.lead == LEAD_WORSE && follow_up(search, candidate, NEW(Case, test), first);
}

static bool breaks_on_a_neighbour(Search *search) {
  const double deadline = fmax(search->deadline, seconds_now() + NEIGHBOURS_SECONDS);
  TinyInputs *const tiny = &search->coverage.tiny;
  FOR_EVERY(test, search->inputs->tests) {
    remember_tiny_input(tiny, test->path);
  }
  for (size_t i = 0; i < tiny->count; i++) {
    FOR_EVERY(text, neighbours_of(tiny->texts[i])) {
      if (tiny->overflowed || seconds_now() > deadline) {
        search->coverage.lacked_time = !tiny->overflowed;
        return false;
      }
      if (breaks_on(search, (CandidateInput){.text = text})) {
        return true;
      }
    }
  }
  search->coverage.has_tried_neighbours = !tiny->overflowed;
  return false;
}

// To pass a test with its own answer, or with none, shows nothing.
static bool loses_on_a_test(Search *search, double deadline) {
  Panel *const panel = search->inputs->panel;
  const Program *const program = search->result->program;
  FOR_EVERY(given, search->inputs->tests) {
    const Program *const answerer = given->answered_by;
    if (answerer == NULL || seconds_now() > deadline ||
        (!is_twin(answerer, program) && !is_discredited(panel, answerer))) {
      continue;
    }
    Case *const test = NEW(Case, *given);
    test->answer = search->inputs->answer;
    const Cell *const run = run_beside_another(search, test);
    if (run != NULL && check_answer(panel, run) == ANSWER_CONTRADICTED &&
        loses_dispute(search, test, NULL)) {
      return true;
    }
  }
  return false;
}

// The likeliest find in a group is a test that it fails elsewhere, and that would be valid here.
static bool breaks_on_a_borrowed_test(Search *search, double deadline) {
  return ANY(test, search->result->failed_elsewhere,
             seconds_now() < deadline && breaks_on(search, (CandidateInput){.borrowed = test}));
}

// A test or a generated input must be read before a climb can edit it.
static const CandidateInput *climb_start(Search *search, uint64_t turn) {
  Find *const find =
      search->largest.cell != NULL && turn % 7 == 0 ? &search->largest : &search->slowest;
  if (find->start.base == NULL) {
    find->start = find->candidate;
  }
  if (find->start.base == NULL) {
    find->start =
        (CandidateInput){.base = base_of_test(search->inputs, find->cell->test, search->deadline)};
  }
  return &find->start;
}

// A problem with few inputs runs out of new ones.
static bool is_over(const Search *search) {
  return seconds_now() >= search->deadline || search->coverage.idle_turns >= IDLE_TURNS ||
         search->coverage.has_tried_neighbours;
}

static size_t count_new_inputs(const HuntResult *result) {
  return inputs_tried(result) + result->refused;
}

// One large input costs as much as a hundred small ones, so turns alone would leave them no time.
static bool breaks_on_cheap_inputs(Search *search, Schedule *schedule) {
  for (size_t repeats = 0; repeats < MOST_CHEAP_REPEATS && !is_over(search);) {
    const double started = seconds_now();
    const size_t before = count_new_inputs(search->result);
    CandidateInput candidate;
    if (search->cheap_seconds > CHEAP_SHARE * (started - search->started) ||
        !next_cheap_candidate(schedule, &candidate)) {
      break;
    }
    if (breaks_on(search, candidate)) {
      return true;
    }
    search->cheap_seconds += seconds_now() - started;
    repeats = count_new_inputs(search->result) > before ? 0 : repeats + 1;
  }
  return false;
}

// A slow run shows without an answer or a validator. Where those take most of the time, the large
// inputs are first only timed, and one that stands out gets its turn at once.
static bool breaks_ahead_of_turn(Search *search, Schedule *schedule) {
  if (task_of(search)->referee != NULL || !is_checking_dear(&search->trust)) {
    return false;
  }
  while (!is_over(search)) {
    const double started = seconds_now();
    CandidateInput candidate;
    if (search->ahead_seconds > AHEAD_SHARE * (started - search->started) ||
        !next_candidate_ahead(schedule, &candidate)) {
      break;
    }
    const Case test = case_for(search, &candidate);
    Arena temporary;
    arena_begin(&temporary);
    const bool is_promising = stands_out(search, &candidate, test);
    arena_end(&temporary);
    if (is_promising && breaks_on(search, candidate)) {
      return true;
    }
    search->ahead_seconds += seconds_now() - started;
  }
  return false;
}

void search(Hunt *hunt, Inputs *inputs, HuntResult *result) {
  const double started = seconds_now();
  const double seconds = result->seconds;
  Cell *const slowest = find_slowest_test(result->on_tests.results, MEASURING_SHARE * seconds);
  Search search = {.hunt = hunt,
                   .inputs = inputs,
                   .result = result,
                   .slowest = {.cell = slowest},
                   .seen = allocate(SEEN_INPUTS, sizeof(uint64_t)),
                   .started = started,
                   .deadline = started + (1 - MEASURING_SHARE) * seconds};
  result->slowest_test = slowest;
  begin_comparing(inputs->panel, result->program, seconds);
  const double reviewed = seconds_now() + REVIEWING_SHARE * seconds;
  if (loses_on_a_test(&search, reviewed) || breaks_on_a_borrowed_test(&search, reviewed)) {
    return;
  }
  Schedule *const schedule =
      new_schedule(inputs, result->program, hunt->request.seed, search.deadline);
  progress_stage(format("hunting %s", result_title(result)));
  for (uint64_t turn = 0; !is_over(&search); turn++) {
    const CandidateInput *const worst = is_climbing(schedule) ? climb_start(&search, turn) : NULL;
    CandidateInput candidate;
    search.coverage.idle_turns++;
    if ((next_candidate(schedule, worst, &candidate) && breaks_on(&search, candidate)) ||
        breaks_ahead_of_turn(&search, schedule) || breaks_on_cheap_inputs(&search, schedule)) {
      return;
    }
    if (may_be_exhausted(inputs, result, &search.coverage) && breaks_on_a_neighbour(&search)) {
      return;
    }
    if (has_slower_input(&search) &&
        cell_ms(search.slowest.cell) > CLOSE_SHARE * search.slowest.cell->rules.limits.cpu_ms) {
      hasten_climb(schedule);
    }
    progress_step((size_t)(1000 * fmin(seconds_now() - started, seconds)),
                  (size_t)(1000 * seconds));
  }
  if (has_slower_input(&search) && !conclude_search(&search) &&
      breaks_again(&search, search.slowest.candidate, search.slowest.cell->test)) {
    return;
  }
  weigh_grounds(hunt, inputs, result, &search.coverage);
}
