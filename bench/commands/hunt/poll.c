// Asks every witness about one input, and decides whose answer stands. The checker's word comes
// first, then a majority's, and then that of a reference which the problem names.
#include "commands/hunt/answers.h"

// After this long, a poll makes do with this many votes.
static const double POLL_SECONDS = 10;
enum { ENOUGH_VOTES = 3 };

static const double VETTING_SECONDS = 1;

// For one who gave a test its answer, as long as it had then.
static const double ANSWERING_MS = 60000;

// One that is wrong on the problem's own answers has no vote. The smallest tests come first.
static void vet(const Panel *panel, Witness *witness) {
  const Task *const task = panel->task;
  const double deadline = seconds_now() + VETTING_SECONDS;
  for (size_t i = panel->tests.count; i-- > 0 && seconds_now() < deadline;) {
    const Case *const test = panel->tests.items[i];
    if (test->answered_by != NULL) {
      continue;
    }
    const Trial trial =
        trial_run(task, witness->program, test, rules_on(task, witness->program, test));
    if (!take_error(task) && trial.status == STATUS_WRONG) {
      witness->is_discredited = true;
      break;
    }
  }
  witness->is_vetted = true;
}

void add_failure(const Panel *panel, Poll *poll, const Cell *run) {
  if (witness_for(panel, run->program) != NULL && cell_verdict(run) >= VERDICT_TLE) {
    APPEND(poll->failures, run);
  }
}

static void add_vote(const Panel *panel, Poll *poll, const Program *program) {
  const Task *const task = panel->task;
  Rules rules = rules_on(task, program, poll->test);
  Case *const test = NEW(Case, *poll->test);
  Vote vote = {.program = program,
               .output = scratch_path("vote.out"),
               .is_witness = witness_for(panel, program) != NULL};
  if (program == NULL) {
    test->answer = vote.output;
    if (answer_by(task, NULL, test, rules) == ANSWER_GIVEN) {
      APPEND(poll->votes, vote);
    }
    return;
  }
  if (is_twin(program, test->answered_by)) {
    rules.stop_ms = ANSWERING_MS;
  }
  test->checker = NULL;
  vote.run = sampled(cell_on(task, program, test, rules));
  if (take_error(task)) {
    return;
  }
  if (vote.run->last.status == STATUS_OK) {
    copy_file(trial_output(), vote.output);
    APPEND(poll->votes, vote);
  } else {
    add_failure(panel, poll, vote.run);
  }
}

static CheckerReply judge_vote(const Panel *panel, const Poll *poll, const Vote *vote,
                               const Vote *answer) {
  return ask_checker(panel, poll->test, vote->output, answer->output);
}

static void set_fate(Vote *vote, Fate fate, const Vote *rival, CheckerReply reply) {
  vote->fate = fate;
  vote->rival = rival;
  vote->complaint = reply.message;
}

// Each output as its own answer. Many checkers fail on an answer that they would refuse as an
// output, so that one is tried again with a sound answer.
static void check_each_alone(const Panel *panel, Poll *poll) {
  const Vote *sound = NULL;
  FOR_EACH(vote, poll->votes) {
    const CheckerReply reply = judge_vote(panel, poll, vote, vote);
    if (reply.accepts) {
      sound = sound != NULL ? sound : vote;
    } else {
      set_fate(vote, reply.failed ? FATE_UNJUDGED : FATE_REFUSED, vote, reply);
    }
  }
  FOR_EACH(vote, poll->votes) {
    if (vote->fate == FATE_UNJUDGED && sound != NULL) {
      const CheckerReply reply = judge_vote(panel, poll, vote, sound);
      if (!reply.accepts && !reply.failed) {
        set_fate(vote, FATE_REFUSED, sound, reply);
      }
    }
  }
}

static void form_camps(const Panel *panel, Poll *poll) {
  FOR_EACH(vote, poll->votes) {
    vote->camp = vote;
    for (const Vote *other = poll->votes.items; other < vote && vote->camp == vote; other++) {
      if (other->camp == other && other->fate == vote->fate &&
          outputs_agree(panel, poll->test, vote->output, other->output)) {
        vote->camp = other;
      }
    }
  }
}

static bool is_open_camp(const Vote *vote) { return vote->camp == vote && vote->fate == FATE_OPEN; }

// Where answers can be better or worse, the checker refuses the worse one beside the better, and
// not the other way round.
static void refuse_worse_answers(const Panel *panel, Poll *poll) {
  FOR_EACH(vote, poll->votes) {
    FOR_EACH(other, poll->votes) {
      if (vote->fate != FATE_OPEN || !is_open_camp(other) || other == vote->camp) {
        continue;
      }
      const CheckerReply reply = judge_vote(panel, poll, vote, other);
      const CheckerReply reverse = judge_vote(panel, poll, other, vote);
      if (!reply.accepts && !reply.failed && (reverse.accepts || reverse.failed)) {
        set_fate(vote, FATE_REFUSED, other, reply);
      }
    }
  }
}

// Of the votes still open, in one camp or, with NULL, in all.
typedef struct Tally {
  size_t votes;
  size_t witnesses;
} Tally;

static Tally tally_of(const Poll *poll, const Vote *camp) {
  Tally tally = {0};
  FOR_EACH(vote, poll->votes) {
    if (vote->fate == FATE_OPEN && (camp == NULL || vote->camp == camp)) {
      tally.votes++;
      tally.witnesses += vote->is_witness;
    }
  }
  return tally;
}

static const Vote *open_camp_of(const Poll *poll, const Program *program) {
  const Vote *const vote = vote_of(poll, program);
  return vote != NULL && vote->fate == FATE_OPEN ? vote->camp : NULL;
}

// A solution from outside cannot vote itself right, but it can leave the others in doubt.
static void choose_leader(const Panel *panel, Poll *poll) {
  const Program *const named = panel->task->named_reference;
  const Vote *const named_camp = named != NULL ? open_camp_of(poll, named) : NULL;
  const Tally all = tally_of(poll, NULL);
  poll->leader = open_camp_of(poll, NULL);
  if (poll->leader != NULL) {
    poll->is_sure = true;
    return;
  }
  poll->leader = named_camp;
  FOR_EACH(vote, poll->votes) {
    const Tally own = tally_of(poll, vote);
    if (is_open_camp(vote) && (2 * own.witnesses > all.witnesses || own.votes == all.votes)) {
      poll->leader = vote;
      poll->is_sure = 2 * own.votes > all.votes && (named_camp == NULL || named_camp == vote);
    }
  }
}

static const Vote *other_camp(const Poll *poll, const Vote *vote) {
  FOR_EACH(other, poll->votes) {
    if (is_open_camp(other) && other != vote->camp) {
      return other;
    }
  }
  return NULL;
}

static void settle_fates(const Panel *panel, Poll *poll) {
  FOR_EACH(vote, poll->votes) {
    if (vote->fate != FATE_OPEN) {
      continue;
    }
    if (vote->camp == poll->leader) {
      vote->fate = FATE_LEADING;
      continue;
    }
    const Vote *const rival = poll->leader != NULL ? poll->leader : other_camp(poll, vote);
    if (rival != NULL) {
      set_fate(vote, poll->leader != NULL ? FATE_OUTVOTED : FATE_OPEN, rival,
               judge_vote(panel, poll, vote, rival));
    }
  }
}

Poll *hold_poll(Panel *panel, const Case *test, const Program *hunted, const Program *excused) {
  Poll *const poll = NEW(Poll, {.test = test});
  const double deadline = seconds_now() + POLL_SECONDS;
  const Program *const asked = hunted != NULL ? hunted : excused;
  const Witness *const own = asked != NULL ? witness_for(panel, asked) : NULL;
  if (hunted != NULL) {
    add_vote(panel, poll, hunted);
  }
  FOR_EACH(witness, panel->witnesses) {
    if (witness == own || (poll->votes.count >= ENOUGH_VOTES && seconds_now() > deadline)) {
      continue;
    }
    if (!witness->is_vetted && !witness->is_discredited) {
      vet(panel, witness);
    }
    if (!witness->is_discredited) {
      add_vote(panel, poll, witness->program);
    }
  }
  check_each_alone(panel, poll);
  form_camps(panel, poll);
  if (panel->checker != check_tokens) {
    refuse_worse_answers(panel, poll);
  }
  choose_leader(panel, poll);
  settle_fates(panel, poll);
  return poll;
}

size_t count_ways_to_fail(const Poll *poll) {
  uint32_t verdicts = 0;
  FOR_EVERY(run, poll->failures) {
    verdicts |= 1U << cell_verdict(run);
  }
  size_t ways = (size_t)__builtin_popcount(verdicts);
  bool one_may_be_right = false;
  FOR_EACH(vote, poll->votes) {
    if (vote->fate != FATE_LEADING && vote->fate != FATE_UNJUDGED &&
        ANY(other, poll->votes, other.camp == vote && other.is_witness)) {
      ways++;
      one_may_be_right = one_may_be_right || vote->fate == FATE_OPEN;
    }
  }
  return ways - one_may_be_right;
}

const Vote *vote_of(const Poll *poll, const Program *program) {
  FOR_EACH(vote, poll->votes) {
    if (is_twin(vote->program, program)) {
      return vote;
    }
  }
  return NULL;
}
