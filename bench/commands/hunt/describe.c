// What a hunt found for one solution, in sentences.
#include "measure/describe.h"
#include "commands/hunt/parts.h"
#include "load/language/submission.h"

uint64_t peak_kib_of(const HuntResult *result) {
  return result->worst != NULL ? record_peak_kib(&result->worst->record)
                               : highest_peak_kib(result->on_tests.results);
}

const Subtask *group_of_input(const HuntResult *result) {
  return result->worst != NULL ? result->worst->test->subtask : NULL;
}

static const char *camp_names(const Poll *poll, const Vote *vote) {
  return join(names_in_camp(poll, vote), " and ");
}

// "a prints '1'; b and c print '2'".
static const char *describe_camps(const Poll *poll) {
  Words clauses = {0};
  FOR_EACH(vote, poll->votes) {
    if (vote->camp == vote) {
      APPEND(clauses,
             format("%s print%s '%s'%s", camp_names(poll, vote),
                    names_in_camp(poll, vote).count > 1 ? "" : "s", trim(file_start(vote->output)),
                    vote->fate == FATE_REFUSED ? ", which the checker refuses" : ""));
    }
  }
  return printable(join(clauses, "; "));
}

static const char *describe_loss(const Poll *poll, const Vote *vote) {
  const char *const complaint =
      vote->complaint != NULL ? printable(vote->complaint) : "gave another answer";
  switch (vote->fate) {
  case FATE_UNJUDGED:
    return format("cannot be judged, because the checker fails when given its output as the "
                  "answer. One of the two is wrong (%s).",
                  complaint);
  case FATE_OPEN:
    return "is disputed: the solutions disagree, and nothing says which is right.";
  default:
    return vote->fate == FATE_REFUSED || poll->is_sure
               ? format("gets WA: it %s.", complaint)
               : format("gets WA, unless the wrong one is %s: it %s.",
                        camp_names(poll, poll->leader), complaint);
  }
}

static void add_dispute(Words *sentences, const Poll *poll) {
  if (poll->votes.count > 1) {
    APPEND(*sentences, format("On it, %s.", describe_camps(poll)));
  }
  if (!poll->is_sure) {
    APPEND(*sentences, "It has no .ans file, because no answer is beyond doubt.");
  }
}

static const char *describe_ratio(const HuntResult *result) {
  const Estimate ratio = result->ratio;
  if (ratio.value > 0) {
    return format("On its worst input it takes %s times as long as on its slowest test (95%% "
                  "interval %s to %s).",
                  show_number(ratio.value), show_number(ratio.low), show_number(ratio.high));
  }
  return format("On its worst input it takes %s and %s, against at most %s and %s on the tests.",
                show_cell_time(result->worst), show_kib(peak_kib_of(result)),
                show_cell_time(result->slowest_test),
                show_kib(highest_peak_kib(result->on_tests.results)));
}

static const char *describe_overall(const HuntResult *result) {
  if (result->verdict == VERDICT_BORDERLINE) {
    return "is too close to a limit to call.";
  }
  if (hunt_outcome(result) == HUNT_UNDECIDED) {
    return "is undecided.";
  }
  return result->saved != NULL ? "stays within the limits." : "holds.";
}

static const char *describe_search(const HuntResult *result) {
  const char *const overall = describe_overall(result);
  if (result->worst != NULL) {
    return format("%s %s", overall, describe_ratio(result));
  }
  if (result->valid == 0) {
    return overall;
  }
  return format(
      "%s It was tried on %s new valid input%s, and none was clearly worse than its tests.",
      overall, show_count(result->valid), result->valid > 1 ? "s" : "");
}

static const char *describe_outcome(const HuntResult *result) {
  const Program *const program = result->program;
  const Cell *const decisive = result->on_tests.decisive;
  if (program->build.error != NULL) {
    return format("does not build, and so was not hunted: %s",
                  first_complaint(program->build.error));
  }
  if (decisive == NULL) {
    return format("is skipped: %s.", program_skipped(program) != NULL
                                         ? program_skipped(program)
                                         : "every test is too large for it");
  }
  if (result->why_unsearched != NULL) {
    return format("is undecided, and no input was tried. %s", result->why_unsearched);
  }
  if (result->dispute != NULL) {
    return describe_loss(result->dispute, losing_vote(result));
  }
  if (result->verdict < VERDICT_TLE) {
    return describe_search(result);
  }
  if (result->worst != NULL) {
    return format("gets %s: it %s.", verdict_name(result->verdict),
                  printable(describe_fault(result->worst)));
  }
  return format("already gets %s on the test %s: it %s.", verdict_name(result->verdict),
                decisive->test->name, printable(describe_fault(decisive)));
}

// NULL if there is nothing to say.
static const char *describe_saved_answer(const HuntResult *result) {
  if (result->answer_in_doubt) {
    return "It has no .ans file, because the solutions disagree.";
  }
  if (result->answerers.count == 0) {
    return "It has no .ans file, because no accepted solution gave one in time.";
  }
  const char *const first = result->answerers.items[0];
  if (result->answerers.count == 1 && !same_text(first, LOADER_NAME)) {
    return format("Its .ans file is from %s alone, and was compared with no other answer.", first);
  }
  return NULL;
}

static void add_doubts(Words *sentences, const HuntResult *result) {
  const Poll *const challenge = result->challenge;
  if (challenge != NULL && challenge->saved != NULL) {
    APPEND(*sentences, format("It may be wrong on %s, where %s.", printable(challenge->saved),
                              describe_camps(challenge)));
  }
  APPEND_ALL(*sentences, result->doubts);
  if (result->exhausted) {
    APPEND(*sentences, "The inputs are exhausted: no other valid one could be made.");
  }
}

static const char *describe_weakness(const HuntResult *result) {
  const Poll *const poll = result->dispute;
  const bool is_sure = poll == NULL || poll->is_sure || losing_vote(result)->fate == FATE_REFUSED;
  return format(
      "%s passes %s only because that group's tests are weak.",
      is_sure ? "It" : format("If the answer of %s is right, it", camp_names(poll, poll->leader)),
      describe_group(result->group));
}

static const char *describe_suspicion(const Poll *poll) {
  Words ways = MAP(Words, run, poll->failures,
                   format("%s gets %s", run->program->name, verdict_name(cell_verdict(run))));
  if (ANY(vote, poll->votes, vote.fate != FATE_LEADING)) {
    APPEND(ways, "the answers differ");
  }
  return format("Check the input against the statement first. Accepted solutions fail on it in "
                "different ways (%s), so the validator may allow more than the statement does.",
                printable(join(ways, "; ")));
}

Words describe_result(const HuntResult *result) {
  Words sentences = WORDS(format("%s %s", result_title(result), describe_outcome(result)));
  if (poll_against_validator(result) != NULL) {
    APPEND(sentences, describe_suspicion(poll_against_validator(result)));
  }
  if (shows_weak_tests(result)) {
    APPEND(sentences, describe_weakness(result));
  }
  if (result->worst != NULL) {
    APPEND(sentences, format("The input: %s.", printable(result->how)));
  }
  if (result->saved != NULL && group_of_input(result) != NULL) {
    APPEND(sentences,
           format("The validator accepts it for %s.", describe_group(group_of_input(result))));
  }
  if (result->dispute != NULL) {
    add_dispute(&sentences, result->dispute);
    return sentences;
  }
  if (result->saved != NULL && describe_saved_answer(result) != NULL) {
    APPEND(sentences, describe_saved_answer(result));
  }
  if (result->unvalidated > 0 && result->verdict < VERDICT_TLE) {
    APPEND(sentences, format("It also ran without fault on %s input%s that the validator did not "
                             "see. Those may be invalid, so the result does not rest on them.",
                             show_count(result->unvalidated), result->unvalidated > 1 ? "s" : ""));
  }
  add_doubts(&sentences, result);
  if (result->unchecked > 0 && result->checked > 0) {
    APPEND(sentences, format("Its answer was not checked on %s valid input%s, for lack of "
                             "another solution's answer in time.",
                             show_count(result->unchecked), result->unchecked > 1 ? "s" : ""));
  }
  if (!result->finished) {
    APPEND(sentences, "Its hunt was interrupted.");
  }
  return sentences;
}

// A dispute that no result tells of is among solutions that were not hunted, or already broken.
Words hunt_notes(const Hunt *hunt) {
  Words notes = hunt->notes;
  add_list(&notes, "These pass no group, so there is nothing to hunt", hunt->passing_no_group);
  FOR_EVERY(poll, hunt->disputes) {
    if (poll->saved != NULL &&
        !ANY(result, hunt->results, result->dispute == poll || result->challenge == poll)) {
      APPEND(notes, format("Not every accepted solution is right on %s, where %s.",
                           printable(poll->saved), describe_camps(poll)));
    }
  }
  return notes;
}
