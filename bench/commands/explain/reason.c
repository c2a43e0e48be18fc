// An explanation as the study saves it.
#include <math.h>

#include "commands/explain/explain.h"

static const char *why_unclear(const Explanation *explanation) {
  const Evidence *const unsampled =
      LOCATE(side, explanation->sides, side->profile.slices.count == 0);
  const Evidence *const uncounted = LOCATE(side, explanation->sides, side->simulated == NULL);
  return explanation->ratio.value < LEAST_RATIO ? "the difference is too small for samples to find"
         : unsampled != NULL                    ? format("%s cannot be sampled", unsampled->name)
         : uncounted != NULL ? format("valgrind cannot simulate %s", basename_of(uncounted->name))
                             : "no one cause stands out";
}

// The results file holds no path of this machine.
static BlamedLine blamed(HotLine hot) {
  const Site *const site = hot.site;
  return (BlamedLine){project_path(site->file) != NULL ? project_path(site->file)
                                                       : basename_of(site->file),
                      site->line, site->function, site->text, fmin(hot.share, 1)};
}

Reason reason_of(const Explanation *explanation, Key slower, Key faster) {
  Reason reason = {slower, faster, explanation->cause,
                   .evidence = explanation->cause != CAUSE_UNCLEAR
                                   ? describe_cause(explanation, explanation->cause)
                                   : why_unclear(explanation),
                   MAP_IF(BlamedLines, line, hot_lines(explanation),
                          line.share > 0 && explanation->ratio.value >= LEAST_RATIO, blamed(line))};
  for (Cause cause = 0; cause < CAUSES; cause++) {
    reason.shares[cause] = fmin(fmax(explanation->shares[cause], 0), 1);
  }
  // This share is what the others leave over, so it is no evidence unless it is the cause.
  if (reason.cause != CAUSE_LATENCY) {
    reason.shares[CAUSE_LATENCY] = 0;
  }
  return reason;
}
