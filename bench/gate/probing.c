#include "gate/probing.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

Words probe_words(const Build *build, const Subject *subject, Feeds feeds, uint64_t passes) {
  Words words = WORDS(build_probe(build));
  FOR_EACH(option, build->handicap) {
    APPEND(words, *option);
  }
  APPEND(words, subject->kind == KIND_KERNEL ? "kernel" : "reader");
  APPEND(words, subject->problem);
  APPEND(words, subject->name);
  APPEND(words, format("%" PRIu64, passes));
  FOR_EACH(feed, feeds) {
    APPEND(words, (*feed)->paths[subject->kind]);
  }
  return words;
}

Words probe_values(const Completion *completion, const char *key) {
  Words values = {0};
  const Words lines = split(completion->out, "\n");
  FOR_EACH(line, lines) {
    const Words fields = split_blanks(*line);
    if (fields.count >= 2 && same_text(fields.items[0], key)) {
      APPEND(values, fields.items[1]);
    }
  }
  return values;
}

double probe_ms(const Completion *completion) {
  const Words values = probe_values(completion, "cpu_ns");
  uint64_t nanoseconds;
  if (values.count != 1 || !parse_unsigned(values.items[0], &nanoseconds) || nanoseconds == 0) {
    fail(EXIT_TROUBLE, "a probe reported no CPU time; the gate needs a precise CPU clock");
  }
  return (double)nanoseconds / 1e6;
}

const char *ending_fault(const Completion *completion) {
  const int ending = completion->timed_out ? 0 : completion->signal;
  if (completion->start_error != 0 || ending == SIGKILL || ending == SIGTERM || ending == SIGINT ||
      ending == SIGHUP) {
    fail(EXIT_TROUBLE, "a measured program %s\nNothing was decided: run the gate again.",
         describe_ending(completion));
  }
  return succeeded(completion) ? NULL : describe_ending(completion);
}

const char *probe_fault(const Match *match, const Completion *completion, Kind kind, Feeds feeds) {
  const char *const ending = ending_fault(completion);
  const Words answers = probe_values(completion, "answer");
  if (ending != NULL || answers.count != feeds.count) {
    return format("on %s it %s", feed_name(feeds.items[0]), ending ? ending : "gave no answer");
  }
  for (size_t i = 0; i < feeds.count; i++) {
    const char *const expected = feed_answer(match, feeds.items[i], kind);
    if (!same_text(answers.items[i], expected)) {
      return format("on %s it %s", feed_name(feeds.items[i]),
                    kind == KIND_READER
                        ? "refused the input or delivered other numbers than it holds"
                        : format("gave %s, expected %s", answers.items[i], expected));
    }
  }
  return NULL;
}

const char *solver_fault(const Match *match, const Run *run, Feed *feed) {
  const int64_t expected = strtoll(feed_answer(match, feed, KIND_KERNEL), NULL, 10);
  if (ending_fault(&run->completion) == NULL && run_answered(run, expected)) {
    return NULL;
  }
  return format("on %s the whole program %s", feed_name(feed), describe_wrong_run(run, expected));
}

bool note_fault(const Match *match, Row *row, Side side, const char *fault) {
  if (fault == NULL) {
    return false;
  }
  if (side == BASE) {
    fail(EXIT_TROUBLE, "%s cannot be measured in %s: %s\n%s", row->subject.row,
         match->builds[BASE].title, fault, match->builds[BASE].remedy);
  }
  row_fault(row, CHECK_ANSWER, fault);
  return true;
}
