// What the files of one solution's search share.
#ifndef HEADROOM_HUNT_SEARCH_H
#define HEADROOM_HUNT_SEARCH_H

#include "commands/hunt/parts.h"
#include "commands/hunt/trust.h"

enum { SEEN_INPUTS = 1 << 18 };

// Of the time, what may go to measuring the tests at the start, and the find at the end.
static const double MEASURING_SHARE = 0.05;

typedef struct Search {
  Hunt *hunt;
  Inputs *inputs;
  HuntResult *result;
  Find slowest; // at first the slowest test, which has no candidate yet
  Find largest; // in memory; without a cell until it is larger than every test
  uint64_t *seen;
  Coverage coverage;
  Trust trust;
  double cheap_seconds; // that cheap inputs have taken beside their turns
  double ahead_seconds; // and those that were only timed, ahead of their turns
  double started;
  double deadline;
} Search;

static inline const Task *task_of(const Search *search) { return search->inputs->task; }

// A cell of the hunted program, with the limits of its test. It is run alone.
static inline Cell *hunted_cell(const Search *search, const Case *test) {
  const Task *const task = task_of(search);
  return cell_on(task, search->result->program, test,
                 rules_on(task, search->result->program, test));
}

typedef enum Lead { LEAD_NONE, LEAD_DISPUTE, LEAD_WORSE } Lead;

// What one run on a candidate showed. It owns no memory.
typedef struct FirstRun {
  Lead lead;
  Verdict verdict;
  double ms;
  double wall_ms;
  uint64_t peak_kib;
} FirstRun;

// Writes it into the file of `test`, and counts it. With a lead, it is valid.
FirstRun try_candidate(Search *search, const CandidateInput *candidate, Case *test);

// Runs only the hunted solution on it, and so counts it as no input yet. True if that run failed,
// or was clearly slower or larger than the worst so far.
bool stands_out(Search *search, const CandidateInput *candidate, Case test);

// NULL if it is not to be run: where the reference fails, the validator may allow too much.
const Cell *run_beside_another(Search *search, Case *test);

// Whatever the others say: it passes the output limit, or an interactor refuses it.
bool is_wrong_alone(const Cell *run);

// Of the results on the tests, measured for up to this long.
Cell *find_slowest_test(Cells results, double seconds);

// Whether one run looks slower, or larger, than the worst so far.
bool looks_slower(const Search *search, double ms);
bool is_larger(const Search *search, uint64_t peak_kib);
bool has_slower_input(const Search *search);

// Makes the input the slowest so far, if more runs show that it is. False if one of them failed or
// was stopped.
bool try_step(Search *search, CandidateInput candidate, const Case *test);

// Each makes the input the worst so far: as the largest, or as one that breaks the solution.
void keep_largest(Search *search, CandidateInput candidate, Cell *run);
void keep_breaking(Search *search, CandidateInput candidate, Cell *run);

// Measures the slowest input against the slowest test, once the search is over. False if a run
// on that input failed or was stopped; it then stays the slowest, by its earlier runs.
bool conclude_search(Search *search);

#endif
