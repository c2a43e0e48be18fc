// The first run on a candidate, and whether the validator sees it before that, after, or never.
// Only an input that the validator has accepted can lead anywhere.
#include <math.h>

#include "commands/hunt/search.h"

static const double CLEARLY_SLOWER = 1.5;

bool is_wrong_alone(const Cell *run) {
  Case test = *run->test;
  test.checker = NULL;
  return (run->last.flooded || test.referee != NULL) &&
         trial_run(run->task, run->program, &test, run->rules).status == STATUS_WRONG;
}

const Cell *run_beside_another(Search *search, Case *test) {
  const Task *const task = task_of(search);
  const Program *const program = search->result->program;
  if (first_opinion(search->inputs->panel, program, test) == ANSWER_FAILED) {
    search->result->unchecked++;
    search->coverage.unsettled++;
    return NULL;
  }
  return program_takes(task, program, test) ? sampled(hunted_cell(search, test)) : NULL;
}

static bool is_worse(const Search *search, const Cell *run) {
  // Without an answer, nothing says how long the output may be.
  if (run->test->checker == NULL && run->test->referee == NULL &&
      run->last.status == STATUS_WRONG) {
    return false;
  }
  return cell_verdict(run) > VERDICT_AC || is_larger(search, run->last.peak_kib) ||
         looks_slower(search, run->last.ms);
}

static FirstRun run_on_valid(Search *search, const CandidateInput *candidate, Case *test) {
  remember_tiny_input(&search->coverage.tiny, test->path);
  const Cell *const run = run_beside_another(search, test);
  if (run == NULL) {
    return (FirstRun){.lead = LEAD_NONE};
  }
  FirstRun first = {.verdict = cell_verdict(run),
                    .ms = run->last.ms,
                    .wall_ms = run->last.wall_ms,
                    .peak_kib = run->last.peak_kib};
  HuntResult *const result = search->result;
  const AnswerCheck check = check_answer(search->inputs->panel, run);
  result->valid++;
  search->coverage.reshaped += candidate->shape == NULL;
  result->checked += check != ANSWER_UNCHECKED;
  result->unchecked += check == ANSWER_UNCHECKED && first.verdict == VERDICT_AC;
  if (check == ANSWER_CONTRADICTED && !is_wrong_alone(run)) {
    first.lead = LEAD_DISPUTE;
  } else if (is_worse(search, run)) {
    first.lead = LEAD_WORSE;
  }
  return first;
}

static const Cell *run_hastily(const Search *search, const Case *test, double most_ms) {
  Cell *const run = hunted_cell(search, test);
  run->rules.stop_ms = fmin(run->rules.stop_ms, most_ms);
  return sampled(run);
}

// One run often looks worse by chance, and a second costs less than the validator.
static bool passes_hastily(const Search *search, const Case *test, double most_ms) {
  Panel *const panel = search->inputs->panel;
  const Cell *run = run_hastily(search, test, most_ms);
  if (run->last.status != STATUS_OK || check_answer(panel, run) == ANSWER_CONTRADICTED ||
      panel->haste.was_cut_short) {
    return false;
  }
  run = is_worse(search, run) ? run_hastily(search, test, most_ms) : run;
  return run->last.status == STATUS_OK && !is_worse(search, run);
}

// Whether nothing at all is amiss. It blames nobody, since the input may be invalid.
static bool is_uneventful(Search *search, Case test, double most_ms) {
  Panel *const panel = search->inputs->panel;
  const Program *const program = search->result->program;
  panel->haste = (Haste){.most_ms = most_ms};
  first_opinion(panel, program, &test);
  const bool passes = !panel->haste.was_cut_short &&
                      program_takes(task_of(search), program, &test) &&
                      passes_hastily(search, &test, most_ms);
  panel->haste = (Haste){0};
  return !take_error(task_of(search)) && passes;
}

bool stands_out(Search *search, const CandidateInput *candidate, Case test) {
  const Task *const task = task_of(search);
  test.checker = NULL;
  if (!write_candidate(search->inputs, candidate) ||
      !program_takes(task, search->result->program, &test)) {
    return false;
  }
  const double most_ms = CLEARLY_SLOWER * cell_ms(search->slowest.cell);
  const Cell *const run = run_hastily(search, &test, 2 * most_ms);
  return !take_error(task) && (run->last.status != STATUS_OK || run->last.ms > most_ms ||
                               is_larger(search, run->last.peak_kib));
}

static FirstRun validate_if_amiss(Search *search, const CandidateInput *candidate, Case *test,
                                  uint64_t digest) {
  SizeBand *const band = band_of(&search->trust, file_size(test->path));
  const double started = seconds_now();
  band->skipped++;
  if (is_uneventful(search, *test, patience_ms(band))) {
    search->result->unvalidated++;
    search->trust.saved_seconds += seconds_to_validate(band);
    return (FirstRun){.lead = LEAD_NONE};
  }
  const double seconds = seconds_now() - started;
  if (is_valid(search->inputs, test, digest)) {
    return run_on_valid(search, candidate, test);
  }
  search->trust.wasted_seconds += seconds;
  search->result->refused++;
  return (FirstRun){.lead = LEAD_NONE};
}

static FirstRun validate_first(Search *search, const CandidateInput *candidate, Case *test,
                               uint64_t digest) {
  // A verdict that is remembered says nothing of what the validator costs.
  SizeBand unused = {0};
  SizeBand *const band = was_validated(search->inputs, test, digest)
                             ? &unused
                             : band_of(&search->trust, file_size(test->path));
  const double started = seconds_now();
  const bool valid = is_valid(search->inputs, test, digest);
  const double validated = seconds_now();
  band->skipped = 0;
  band->validator_seconds += validated - started;
  if (!valid) {
    band->refused++;
    search->result->refused++;
    return (FirstRun){.lead = LEAD_NONE};
  }
  const FirstRun first = run_on_valid(search, candidate, test);
  band->accepted++;
  band->own_seconds += first.wall_ms / 1000;
  band->run_seconds += seconds_now() - validated;
  return first;
}

// "Holds" rests on valid inputs alone, so those come first. To call the inputs exhausted, each must
// be known. An interactor trusts its input, and may wait for ever.
static bool needs_validator(const Search *search, const CandidateInput *candidate,
                            const Case *test) {
  return search->result->valid < ENOUGH_INPUTS || !search->coverage.tiny.overflowed ||
         !search->inputs->has_validator || candidate->borrowed != NULL || test->referee != NULL;
}

FirstRun try_candidate(Search *search, const CandidateInput *candidate, Case *test) {
  if (!write_candidate(search->inputs, candidate)) {
    return (FirstRun){.lead = LEAD_NONE};
  }
  const uint64_t digest = digest_file(0, test->path);
  if (search->seen[digest % SEEN_INPUTS] == digest) {
    return (FirstRun){.lead = LEAD_NONE};
  }
  search->seen[digest % SEEN_INPUTS] = digest;
  search->coverage.idle_turns = 0;
  Trust *const trust = &search->trust;
  const bool skips = !needs_validator(search, candidate, test) &&
                     !was_validated(search->inputs, test, digest) &&
                     may_skip_validator(trust, band_of(trust, file_size(test->path)),
                                        seconds_now() - search->started);
  return skips ? validate_if_amiss(search, candidate, test, digest)
               : validate_first(search, candidate, test, digest);
}
