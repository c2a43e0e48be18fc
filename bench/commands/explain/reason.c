// An explanation as the study saves it.
#include <math.h>

#include "commands/explain/explain.h"

static const char *why_unclear(const Explanation *explanation) {
  if (explanation->ratio.value < LEAST_RATIO) {
    return "the difference is too small for samples to find";
  }
  FOR_EACH(side, explanation->sides) {
    if (side->profile.slices.count == 0) {
      return format("%s cannot be sampled", side->name);
    }
  }
  FOR_EACH(side, explanation->sides) {
    if (side->simulated == NULL) {
      return format("valgrind cannot simulate %s", basename_of(side->name));
    }
  }
  return "no one cause stands out";
}

// The results file holds no path of this machine.
static BlamedLine blamed(HotLine hot) {
  const Site *const site = hot.site;
  const char *const own = project_path(site->file);
  return (BlamedLine){.file = own != NULL ? own : basename_of(site->file),
                      .line = site->line,
                      .function = site->function,
                      .text = site->text,
                      .share = fmin(hot.share, 1)};
}

Reason reason_of(const Explanation *explanation, Key slower, Key faster) {
  Reason reason = {.slower = slower,
                   .faster = faster,
                   .cause = explanation->cause,
                   .evidence = explanation->cause != CAUSE_UNCLEAR
                                   ? describe_cause(explanation, explanation->cause)
                                   : why_unclear(explanation)};
  FOR_EVERY(line, hot_lines(explanation)) {
    if (line.share > 0 && explanation->ratio.value >= LEAST_RATIO) {
      APPEND(reason.lines, blamed(line));
    }
  }
  for (Cause cause = 0; cause < CAUSES; cause++) {
    reason.shares[cause] = fmin(fmax(explanation->shares[cause], 0), 1);
  }
  // This share is what the others leave over, so it is no evidence unless it is the cause.
  if (reason.cause != CAUSE_LATENCY) {
    reason.shares[CAUSE_LATENCY] = 0;
  }
  return reason;
}
