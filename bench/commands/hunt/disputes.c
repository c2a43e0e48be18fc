// An input on which solutions disagree. It concerns them all, whoever was being hunted.
#include "commands/hunt/parts.h"

// The hunted program's, if that does not lead.
static const Vote *first_loser(const Poll *poll, const Program *hunted) {
  const Vote *const own = hunted != NULL ? vote_of(poll, hunted) : NULL;
  if (own != NULL && own->fate != FATE_LEADING) {
    return own;
  }
  FOR_EACH(vote, poll->votes) {
    if (vote->fate != FATE_LEADING && vote->program != NULL) {
      return vote;
    }
  }
  return NULL;
}

// On a smaller input, unless that would say less.
static Poll *smaller_poll(Inputs *inputs, Poll *poll, const Program *hunted,
                          const CandidateInput *candidate) {
  const Vote *const loser = first_loser(poll, hunted);
  if (loser->rival == NULL) {
    return poll;
  }
  const HuntFault fault = {.inputs = inputs,
                           .program = loser->program,
                           .rival = &(Witness){.program = loser->rival->program},
                           .status = STATUS_WRONG,
                           .fails_checker = loser->fate == FATE_UNJUDGED};
  const Case *const test = shrink_fault(fault, poll->test, candidate);
  if (test == poll->test) {
    return poll;
  }
  Poll *const smaller = hold_poll(inputs->panel, test, hunted, NULL);
  const Vote *const again = vote_of(smaller, loser->program);
  return again != NULL && again->fate == loser->fate && smaller->is_sure >= poll->is_sure ? smaller
                                                                                          : poll;
}

static void record_dispute(Hunt *hunt, Inputs *inputs, Poll *poll) {
  if (poll->saved != NULL && poll->is_sure) {
    save_answer(hunt, poll->leader->output, poll->saved);
  }
  FOR_EACH(vote, poll->votes) {
    Witness *const witness = witness_for(inputs->panel, vote->program);
    if (witness != NULL && vote->fate != FATE_LEADING) {
      witness->is_discredited = true;
    }
  }
  APPEND(hunt->disputes, poll);
  FOR_EVERY(result, hunt->results) {
    apply_disputes(hunt, result);
  }
}

bool settle_poll(Hunt *hunt, Inputs *inputs, Poll *poll, const Program *hunted,
                 const CandidateInput *candidate) {
  const Vote *const loser = first_loser(poll, hunted);
  if (loser == NULL) {
    return false;
  }
  // At once, so that an interrupt does not lose it.
  const char *const saved = save_input(hunt, poll->test, loser->program, NULL);
  poll = smaller_poll(inputs, poll, hunted, candidate);
  poll->saved = save_input(hunt, poll->test, loser->program, saved);
  record_dispute(hunt, inputs, poll);
  return true;
}

bool settle_dispute(Hunt *hunt, Inputs *inputs, const Program *hunted, const Case *test,
                    const CandidateInput *candidate) {
  const char *const how = candidate != NULL ? describe_candidate(candidate) : describe_test(test);
  Poll *const poll = hold_poll(inputs->panel, keep_case(test, how), hunted, NULL);
  return settle_poll(hunt, inputs, poll, hunted, candidate);
}

// It takes the place of a find within the limits.
static void take_as_find(HuntResult *result, const Poll *poll, const Vote *vote) {
  withdraw_find(result);
  result->dispute = poll;
  result->worst = vote->run;
  result->how = poll->test->name;
  result->ratio = (Estimate){0};
  result->saved = poll->saved;
  result->verdict = vote->fate == FATE_OUTVOTED || vote->fate == FATE_REFUSED
                        ? VERDICT_WA
                        : SMALLER(result->verdict, VERDICT_BORDERLINE);
}

void apply_disputes(const Hunt *hunt, HuntResult *result) {
  FOR_EVERY(poll, hunt->disputes) {
    const Vote *const vote = vote_of(poll, result->program);
    const bool is_elsewhere = result->group != NULL && result->group != poll->test->subtask;
    if (vote == NULL || result->dispute != NULL || is_elsewhere) {
      continue;
    }
    if (vote->fate == FATE_LEADING) {
      result->challenge = poll->is_sure ? result->challenge : poll;
    } else if (result->verdict <= VERDICT_BORDERLINE) {
      take_as_find(result, poll, vote);
    }
  }
}

bool has_open_dispute(const Hunt *hunt) {
  FOR_EVERY(poll, hunt->disputes) {
    if (!poll->is_sure &&
        ANY(vote, poll->votes, vote.fate == FATE_OPEN || vote.fate == FATE_OUTVOTED)) {
      return true;
    }
  }
  return false;
}

const Vote *losing_vote(const HuntResult *result) {
  return result->dispute != NULL ? vote_of(result->dispute, result->program) : NULL;
}

const Poll *poll_against_validator(const HuntResult *result) {
  const Poll *const poll = result->dispute != NULL ? result->dispute : result->opinions;
  return poll != NULL && count_ways_to_fail(poll) > 1 ? poll : NULL;
}

Words names_in_camp(const Poll *poll, const Vote *vote) {
  Words names = {0};
  FOR_EACH(other, poll->votes) {
    if (other->camp == vote->camp) {
      APPEND(names, other->program != NULL ? other->program->name : LOADER_NAME);
    }
  }
  return names;
}
