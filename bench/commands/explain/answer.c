// An explanation in a few sentences.
#include <math.h>

#include "commands/explain/explain.h"
#include "measure/describe.h"

static const double NOTABLE_SHARE = 0.25;

static const char *percent(double share) { return format("%.0f%%", 100 * share); }

static const char *times(double slow, double fast) {
  return format("%s times", show_number(slow / fmax(fast, 1e-9)));
}

static const char *of_instructions(const Evidence *slow, const Evidence *fast) {
  const double ratio =
      slow->computing[EVENT_INSTRUCTIONS] / fmax(fast->computing[EVENT_INSTRUCTIONS], 1);
  if (fabs(ratio - 1) < 0.05) {
    return "the same instructions";
  }
  return format("%.0f%% %s instructions", 100 * fabs(ratio - 1), ratio > 1 ? "more" : "fewer");
}

static const char *show_spent(const Evidence *side, Activity activity) {
  return side->profile.slices.count > 0 ? show_duration(activity_ms(&side->profile, activity))
                                        : format("at most %s", show_duration(cell_ms(side->timed)));
}

static const char *spends(const Explanation *explanation, Activity activity, const char *what) {
  const Evidence *const slow = explanation->slower;
  const Evidence *const fast = explanation->faster;
  const bool were_given = (explanation->cause == CAUSE_WRITING && activity != ACTIVITY_WRITING) ||
                          (explanation->cause == CAUSE_READING && activity != ACTIVITY_READING);
  const bool by_calls =
      !were_given && fast->system_calls > 0 && slow->system_calls > 10 * fast->system_calls;
  return format("it spends %s %s, against %s%s", show_spent(slow, activity), what,
                show_spent(fast, activity),
                by_calls ? format(", and makes %s system calls, against %s",
                                  show_count(slow->system_calls), show_count(fast->system_calls))
                         : "");
}

static const char *describe_work(const Evidence *slow, const Evidence *fast) {
  const double copying = copying_ms(&slow->profile) - copying_ms(&fast->profile);
  const double computing = activity_ms(&slow->profile, ACTIVITY_COMPUTING) -
                           activity_ms(&fast->profile, ACTIVITY_COMPUTING);
  if (copying > computing / 2) {
    return format("it does more work, and spends %s more on copying or filling memory",
                  show_duration(copying));
  }
  if (slow->simulated == NULL || fast->simulated == NULL) {
    return "it must do far more work, since nothing else costs that much";
  }
  return format("it does more work, computing with %s as many instructions (simulated)",
                times(slow->computing[EVENT_INSTRUCTIONS], fast->computing[EVENT_INSTRUCTIONS]));
}

// The larger cache's, if they are not rare and have grown by more.
static Event telling_misses(const double *slow, const double *fast) {
  const bool grew_more =
      slow[EVENT_L2_MISSES] * fast[EVENT_L1_MISSES] > slow[EVENT_L1_MISSES] * fast[EVENT_L2_MISSES];
  return grew_more && slow[EVENT_L2_MISSES] > slow[EVENT_L1_MISSES] / 10 ? EVENT_L2_MISSES
                                                                         : EVENT_L1_MISSES;
}

// Samples alone can show that the time goes to computing, but not why that takes longer.
static const char *describe_unclear(const Explanation *explanation) {
  const Evidence *const slow = explanation->slower;
  const Evidence *const fast = explanation->faster;
  if (slow->profile.goes_by_time) {
    return "the evidence does not show why, but it watches a clock or a timer";
  }
  if (!samples_divide_difference(explanation) ||
      (slow->simulated != NULL && fast->simulated != NULL) ||
      explanation->shares[CAUSE_UNCLEAR] < 0.5) {
    return "the evidence does not show why";
  }
  return format("it spends %s computing, against %s (in more steps, or in slower ones)",
                show_spent(slow, ACTIVITY_COMPUTING), show_spent(fast, ACTIVITY_COMPUTING));
}

// As a clause about the slower program.
const char *describe_cause(const Explanation *explanation, Cause cause) {
  const Evidence *const slow = explanation->slower;
  const Evidence *const fast = explanation->faster;
  const Event miss = telling_misses(slow->computing, fast->computing);
  switch (cause) {
  case CAUSE_WORK:
    return describe_work(slow, fast);
  case CAUSE_CACHE:
    return format("it misses the cache %s as often (simulated), for %s",
                  times(slow->computing[miss], fast->computing[miss]), of_instructions(slow, fast));
  case CAUSE_BRANCHES:
    return format("its branches are mispredicted %s as often (simulated), for %s",
                  times(slow->computing[EVENT_BRANCH_MISSES], fast->computing[EVENT_BRANCH_MISSES]),
                  of_instructions(slow, fast));
  case CAUSE_LATENCY:
    return format("its instructions are slow or wait for each other, as divisions do: it runs %s "
                  "(simulated), and no miss accounts for that time",
                  of_instructions(slow, fast));
  case CAUSE_READING:
    return spends(explanation, ACTIVITY_READING,
                  slow->timed->program->part == PART_WHOLE ? "reading its input"
                                                           : "in system calls that read");
  case CAUSE_WRITING:
    return spends(explanation, ACTIVITY_WRITING, "writing its output");
  case CAUSE_ALLOCATION:
    return spends(explanation, ACTIVITY_ALLOCATION, "allocating and freeing memory");
  case CAUSE_PAGE_FAULTS:
    return slow->usage.page_faults == 0
               ? spends(explanation, ACTIVITY_PAGE_FAULTS, "on page faults, in fresh memory")
               : format("it touches more fresh memory, with %s page faults against %s",
                        show_count(slow->usage.page_faults), show_count(fast->usage.page_faults));
  case CAUSE_START_UP:
    return format("it takes %s to start, against %s", show_duration(slow->start_up_ms),
                  show_duration(fast->start_up_ms));
  default:
    return describe_unclear(explanation);
  }
}

static const char *share_at(const Explanation *explanation, const HotLine *line) {
  return format("%s of the difference is at %s", percent(line->share),
                describe_site(line->site, explanation->slower->timed->program->source.main_file));
}

// The notable line with the largest share that has this cause, or NULL.
static const HotLine *line_with(const Explanation *explanation, Cause cause) {
  FOR_EACH(line, explanation->lines) {
    if (line->share >= NOTABLE_SHARE && line_has_cause(explanation, line, cause)) {
      return line;
    }
  }
  return NULL;
}

// NULL unless its share is at least this.
static const HotLine *top_line(const Explanation *explanation, double least_share) {
  const HotLines lines = explanation->lines;
  return lines.count > 0 && lines.items[0].share >= least_share ? &lines.items[0] : NULL;
}

// A line and a cause share a sentence only if that line has that cause.
static const char *why_slower(const Explanation *explanation) {
  const HotLine *const top = top_line(explanation, NOTABLE_SHARE);
  const bool is_clear = explanation->cause != CAUSE_UNCLEAR;
  const HotLine *const own = is_clear ? line_with(explanation, explanation->cause) : top;
  const char *const clause = describe_cause(explanation, explanation->cause);
  Words sentences = {0};
  if (own != NULL) {
    APPEND(sentences, format("%s: %s.", share_at(explanation, own), clause));
  } else if (top == NULL && explanation->lines.count > 0) {
    APPEND(sentences, format("No one line holds most of the difference: %s.", clause));
  } else {
    APPEND(sentences, format("%c%s.", *clause - 'a' + 'A', clause + 1));
  }
  bool top_is_named = top == own;
  for (Cause cause = 0; cause < CAUSE_UNCLEAR; cause++) {
    if (cause == explanation->cause || explanation->shares[cause] < NOTABLE_SHARE) {
      continue;
    }
    const HotLine *const line = is_clear ? line_with(explanation, cause) : NULL;
    const bool names_it = line != NULL && line != own;
    APPEND(sentences, format("%s %s%s.", is_clear ? "Also," : "A possible cause is that",
                             names_it ? format("%s: ", share_at(explanation, line)) : "",
                             describe_cause(explanation, cause)));
    top_is_named |= names_it && line == top;
  }
  if (!top_is_named) {
    APPEND(sentences, format("%s.", share_at(explanation, top)));
  }
  return join(sentences, " ");
}

static const char *where_time_goes(const Explanation *explanation) {
  const Evidence *const only = explanation->sides.items;
  const double whole_ms = cell_ms(only->timed);
  const bool is_whole = only->timed->program->part == PART_WHOLE;
  if (only->profile.slices.count == 0 && !is_whole) {
    return "No sample shows where that goes.";
  }
  if (only->profile.slices.count == 0) {
    return format("%s%s is in the kernel.",
                  isnan(only->start_up_ms) ? ""
                                           : format("%s of that is start-up, and ",
                                                    percent(only->start_up_ms / whole_ms)),
                  percent(only->usage.system_ms / (only->usage.user_ms + only->usage.system_ms)));
  }
  Words parts = {0};
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    const double share = activity_ms(&only->profile, activity) / whole_ms;
    const bool is_usual = activity != ACTIVITY_ALLOCATION && activity != ACTIVITY_PAGE_FAULTS;
    if (share >= 0.05 || (is_whole && is_usual)) {
      APPEND(parts, format("%s %s", percent(share), activity_names[activity]));
    }
  }
  const HotLine *const top = top_line(explanation, 0.01);
  const char *const earlier = join((Words){.items = parts.items, .count = parts.count - 1}, ", ");
  return format(
      "That is %s%s%s.%s", earlier, parts.count > 1 ? " and " : "", parts.items[parts.count - 1],
      top != NULL ? format(" The most, %s, is at %s.", percent(top->share),
                           describe_site(top->site, only->timed->program->source.main_file))
                  : "");
}

const char *answer_of(const Explanation *explanation) {
  const Evidence *const first = explanation->sides.items;
  const Evidence *const slower = explanation->slower;
  const Estimate ratio = explanation->ratio;
  if (explanation->sides.count == 1) {
    return format("%s takes %s on %s. %s", first->name, show_cell_time(first->timed),
                  explanation->input->name, where_time_goes(explanation));
  }
  if (slower == NULL) {
    return format("Neither of %s and %s is clearly slower, so there is no difference to explain.",
                  first[0].name, first[1].name);
  }
  return format("%s takes %s%s times as long as %s%s on %s. %s", slower->name,
                record_is_timed(&slower->timed->record) ? "" : "more than ",
                show_number(ratio.value), explanation->faster->name,
                ratio.rough ? ""
                            : format(" (95%% interval %s to %s)", show_number(ratio.low),
                                     show_number(ratio.high)),
                explanation->input->name, why_slower(explanation));
}

const char *advice_of(const Explanation *explanation) {
  const Evidence *side = explanation->slower;
  Activity activity = activity_of_cause(explanation->cause);
  if (explanation->sides.count == 1) {
    side = explanation->sides.items;
    activity = leading_activity(&side->profile);
  } else if (explanation->shares[explanation->cause] < NOTABLE_SHARE) {
    return NULL;
  }
  const char *const remedy = remedy_for(side, explanation->lines, activity);
  return remedy != NULL ? format("Try %s.", remedy) : NULL;
}
