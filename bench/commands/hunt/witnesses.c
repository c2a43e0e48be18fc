// The solutions that an answer is compared with, and how much of a search's time they get.
#include <math.h>

#include "commands/hunt/answers.h"

// Up to this size an input always gets a first opinion.
enum { SMALL_INPUT_BYTES = 4096 };

// Of the time so far, for first opinions and for further ones. A slow witness must not keep the
// search from its slow inputs.
static const double FIRST_SHARE = 0.25;
static const double FURTHER_SHARE = 0.05;

// Of the whole search: what they may take in advance, and a first opinion in one run.
static const double ADVANCE_SHARE = 0.02;
static const double RUN_SHARE = 0.05;

// A further one may take this many times as long as the hunted solution.
static const double FURTHER_PATIENCE = 3;
static const double LEAST_RUN_MS = 100;

bool take_error(const Task *task) {
  const bool had = has_error(task->error);
  *task->error->message = '\0';
  return had;
}

static Answering answer_by_loader(const Task *task, Case *test) {
  Case given = {.name = test->name, .path = test->path};
  const Case clean = task_adopt(task, &given);
  if (take_error(task)) {
    return ANSWER_FAILED;
  }
  move_file(clean.answer, test->answer);
  test->length = clean.length;
  if (!same_text(clean.path, test->path)) {
    remove_tree(clean.path);
  }
  return ANSWER_GIVEN;
}

Answering answer_by(const Task *task, const Program *program, Case *test, Rules rules) {
  if (program == NULL) {
    return answer_by_loader(task, test);
  }
  Case unchecked = *test;
  unchecked.checker = NULL;
  unchecked.answer = NULL;
  const Trial trial = trial_run(task, program, &unchecked, rules);
  if (take_error(task) || trial.status >= STATUS_WRONG) {
    return ANSWER_FAILED;
  }
  if (trial.status != STATUS_OK) {
    return ANSWER_LACKING;
  }
  copy_file(trial_output(), test->answer);
  return ANSWER_GIVEN;
}

CheckerReply ask_checker(const Panel *panel, const Case *test, const char *output,
                         const char *answer) {
  if (panel->checker == NULL) {
    return (CheckerReply){.accepts = true};
  }
  Case answered = *test;
  answered.name = "the input";
  answered.answer = answer;
  Error failure = {0};
  const Opinion opinion = panel->checker(&answered, output, &failure);
  if (has_error(&failure)) {
    return (CheckerReply){.failed = true, .message = split_lines(failure.message).items[0]};
  }
  return (CheckerReply){.accepts = opinion.verdict == VERDICT_AC, .message = opinion.message};
}

bool outputs_agree(const Panel *panel, const Case *test, const char *first, const char *second) {
  return same_contents(first, second) || (ask_checker(panel, test, first, second).accepts &&
                                          ask_checker(panel, test, second, first).accepts);
}

// In two folders, one main file may include different things.
bool is_twin(const Program *first, const Program *second) {
  if (first == NULL || second == NULL || first == second) {
    return first == second;
  }
  const bool share_a_folder =
      first->source.main_file != NULL && second->source.main_file != NULL &&
      same_text(parent_folder(first->source.main_file), parent_folder(second->source.main_file));
  return same_program(first, second) &&
         (share_a_folder || first->build.footprint == second->build.footprint);
}

Witness *witness_for(const Panel *panel, const Program *program) {
  FOR_EACH(witness, panel->witnesses) {
    if (is_twin(witness->program, program)) {
      return witness;
    }
  }
  return NULL;
}

bool is_discredited(const Panel *panel, const Program *program) {
  const Witness *const witness = witness_for(panel, program);
  return witness != NULL && witness->is_discredited;
}

void discredit(const Panel *panel, const Program *program) {
  Witness *const witness = witness_for(panel, program);
  if (witness != NULL) {
    witness->is_discredited = true;
  }
}

// Where none is filed as accepted, any may be meant to pass. Of a grid, that is the one to submit.
Programs programs_meant_to_pass(const Task *task) {
  if (task->default_reader != NULL) {
    return FILTER(Programs, own, task->programs, own == task->usual);
  }
  const Programs accepted = FILTER(Programs, own, task->programs, must_pass(own->impl.expected));
  if (accepted.count > 0) {
    return accepted;
  }
  return FILTER(Programs, own, task->programs, own->impl.expected.name == NULL);
}

// A copy of another's source is no second opinion.
static void add_witness(Panel *panel, const Program *program) {
  if (program != NULL && program_available(program) && witness_for(panel, program) == NULL) {
    APPEND(panel->witnesses, (Witness){.program = program});
  }
}

static Case smallest_test(const Panel *panel) {
  Case test = *panel->tests.items[panel->tests.count - 1];
  test.answer = panel->other_output;
  return test;
}

// It accepts the longest answer with nothing to compare that with.
static bool checker_stands_alone(const Panel *panel) {
  const Case *longest = panel->tests.items[0];
  FOR_EVERY(test, panel->tests) {
    longest = file_size(test->answer) > file_size(longest->answer) ? test : longest;
  }
  write_file(panel->other_output, "");
  return panel->checker != check_tokens &&
         ask_checker(panel, longest, longest->answer, panel->other_output).accepts;
}

// No solution can write what such an interactor reads from an answer file.
static void check_needs_no_answers(const Task *task, Cases tests) {
  const Cases answered = FILTER(Cases, test, tests, file_size(test->answer) > 1);
  if (answered.count == 0 || task->reference == NULL || !program_available(task->reference)) {
    return;
  }
  Case test = *answered.items[0];
  const Rules rules = rules_on(task, task->reference, &test);
  if (trial_run(task, task->reference, &test, rules).status != STATUS_OK) {
    return;
  }
  test.answer = scratch_path("answer");
  if (answer_by(task, task->reference, &test, rules) == ANSWER_FAILED) {
    set_error(task->error,
              "%s cannot be hunted: it is judged by what its answer files hold, and no "
              "solution can write those for a new input",
              task->outline.name);
  }
}

Panel *open_panel(const Task *task, Cases tests) {
  const bool has_no_answers = task->referee != NULL && task->referee->decides_alone;
  if (has_no_answers) {
    check_needs_no_answers(task, tests);
  }
  Panel *const panel = NEW(Panel, {.task = task,
                                   .tests = tests,
                                   .checker = has_no_answers ? NULL : tests.items[0]->checker,
                                   .takes_outputs = true,
                                   .own_output = scratch_path("own.out"),
                                   .other_output = scratch_path("other.out")});
  Case sample = smallest_test(panel);
  if (task->reference == NULL && !has_no_answers &&
      answer_by_loader(task, &sample) == ANSWER_GIVEN) {
    APPEND(panel->witnesses, (Witness){.is_vetted = true});
    return panel;
  }
  add_witness(panel, task->reference);
  FOR_EVERY(program, programs_meant_to_pass(task)) {
    add_witness(panel, program);
  }
  FOR_EVERY(test, tests) {
    add_witness(panel, test->answered_by);
  }
  panel->checker_stands_alone = checker_stands_alone(panel);
  return panel;
}

static bool is_reference(const Panel *panel, const Witness *witness) {
  return witness->program == panel->task->reference;
}

// One whose answer is at hand costs nothing.
static double cost_of(const Panel *panel, const Witness *witness) {
  return shared_answer(panel, witness) != NULL ? -1 : witness->seconds;
}

// The reference, and then whoever has taken the least time; among those not yet asked. In haste the
// reference has no such right: if anything is amiss, it is asked once the input is validated.
static Witness *next_witness(const Panel *panel, const Program *program) {
  const Witness *const own = witness_for(panel, program);
  Witness *best = NULL;
  FOR_EACH(witness, panel->witnesses) {
    if (witness == own || witness->is_discredited || witness->was_asked) {
      continue;
    }
    if (is_reference(panel, witness) && panel->haste.most_ms == 0) {
      return witness;
    }
    best = best == NULL || cost_of(panel, witness) < cost_of(panel, best) ? witness : best;
  }
  return best;
}

Witness *rival_of(const Panel *panel, const Program *program) {
  FOR_EACH(witness, panel->witnesses) {
    witness->was_asked = false;
  }
  return panel->takes_outputs ? next_witness(panel, program) : NULL;
}

// Some checkers read from an answer only a hint, in another form than an output's.
void begin_comparing(Panel *panel, const Program *program, double seconds) {
  const Task *const task = panel->task;
  Case test = smallest_test(panel);
  if (panel->checker != check_tokens &&
      answer_by(task, program, &test, rules_on(task, program, &test)) == ANSWER_GIVEN) {
    panel->takes_outputs = ask_checker(panel, &test, test.answer, test.answer).accepts;
  }
  panel->search_started = seconds_now();
  panel->search_seconds = seconds;
  panel->spent_seconds = 0;
}

static bool has_time(const Panel *panel, double share) {
  return panel->spent_seconds <=
         ADVANCE_SHARE * panel->search_seconds + share * (seconds_now() - panel->search_started);
}

// A reference has a minute for the tests, but a search cannot wait so long for each candidate.
static Answering ask(Panel *panel, Witness *witness, Case *test, double most_ms) {
  const char *const known = shared_answer(panel, witness);
  witness->was_asked = true;
  if (known != NULL) {
    copy_file(known, test->answer);
    return ANSWER_GIVEN;
  }
  Haste *const haste = &panel->haste;
  Rules rules = rules_on(panel->task, witness->program, test);
  rules.stop_ms = fmin(rules.stop_ms, fmax(most_ms, LEAST_RUN_MS));
  rules.stop_ms = haste->most_ms > 0 ? fmin(rules.stop_ms, haste->most_ms) : rules.stop_ms;
  const double started = seconds_now();
  const Answering answering = answer_by(panel->task, witness->program, test, rules);
  witness->seconds += seconds_now() - started;
  if (answering == ANSWER_GIVEN) {
    share_answer(panel, witness, test->answer);
  } else if (haste->most_ms > 0) {
    haste->was_cut_short = true;
  }
  return answering;
}

// For an opinion that the search could do without.
static Answering ask_briefly(Panel *panel, Witness *witness, Case *test, double most_ms) {
  const double before = witness->seconds;
  const Answering answering = ask(panel, witness, test, most_ms);
  panel->spent_seconds += witness->seconds - before;
  return answering;
}

Answering first_opinion(Panel *panel, const Program *program, Case *test) {
  const bool is_small = file_size(test->path) <= SMALL_INPUT_BYTES;
  Answering result = ANSWER_LACKING;
  panel->question = panel->shared != NULL ? question_of(test) : 0;
  for (Witness *witness = rival_of(panel, program); witness != NULL && !panel->haste.was_cut_short;
       witness = next_witness(panel, program)) {
    const bool is_essential = is_small || is_reference(panel, witness) || result == ANSWER_FAILED ||
                              shared_answer(panel, witness) != NULL;
    if (!is_essential && !has_time(panel, FIRST_SHARE)) {
      break;
    }
    const Answering answering =
        is_essential ? ask(panel, witness, test, INFINITY)
                     : ask_briefly(panel, witness, test, 1000 * RUN_SHARE * panel->search_seconds);
    if (answering == ANSWER_GIVEN) {
      test->checker = panel->checker;
      return ANSWER_GIVEN;
    }
    result = is_reference(panel, witness) ? answering : result;
  }
  test->checker = NULL;
  return result;
}

static bool others_agree(Panel *panel, const Cell *run) {
  Case test = *run->test;
  test.answer = panel->other_output;
  for (Witness *witness;
       !panel->haste.was_cut_short && (witness = next_witness(panel, run->program)) != NULL;) {
    if (!has_time(panel, FURTHER_SHARE) && shared_answer(panel, witness) == NULL) {
      break;
    }
    if (ask_briefly(panel, witness, &test, FURTHER_PATIENCE * run->last.ms) == ANSWER_GIVEN &&
        !outputs_agree(panel, &test, panel->own_output, test.answer)) {
      return false;
    }
  }
  return true;
}

AnswerCheck check_answer(Panel *panel, const Cell *run) {
  const Case *const test = run->test;
  const bool was_compared = test->checker != NULL;
  if (take_error(panel->task) || (was_compared && run->last.status == STATUS_WRONG)) {
    return ANSWER_CONTRADICTED;
  }
  if (run->last.status != STATUS_OK || !panel->takes_outputs) {
    return ANSWER_UNCHECKED;
  }
  const char *const own = panel->own_output;
  copy_file(trial_output(), own);
  share_answer(panel, witness_for(panel, run->program), own);
  // The checker has yet to see the other's output; or, with no other, this one.
  const char *const unseen = was_compared ? test->answer : own;
  const bool is_news =
      panel->checker != check_tokens && !(was_compared && same_contents(own, test->answer));
  if ((is_news && !ask_checker(panel, test, unseen, own).accepts) || !others_agree(panel, run)) {
    return ANSWER_CONTRADICTED;
  }
  return was_compared || panel->checker_stands_alone ? ANSWER_CONFIRMED : ANSWER_UNCHECKED;
}
