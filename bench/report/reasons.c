// The study's measured reasons, as sentences and tables.
#include "report/listing.h"
#include "report/prose.h"

const char *const cause_labels[CAUSES] = {"more instructions",
                                          "reading",
                                          "writing",
                                          "cache misses",
                                          "mispredicted branches",
                                          "page faults",
                                          "memory allocation",
                                          "slow instructions",
                                          "start-up",
                                          "unexplained"};

static const double LARGE_SHARE = 0.25;

// What the faster side has less of.
static const char *const savings[CAUSE_UNCLEAR] = {
    "fewer instructions",     "less time in calls that read", "less time in calls that write",
    "fewer cache misses",     "fewer mispredicted branches",  "fewer page faults",
    "less memory allocation", "fewer slow instructions",      "a shorter start-up"};

static const char *percent(double share) { return format("%.0f%%", 100 * share); }

// The next largest, if it is large; or CAUSE_UNCLEAR.
static Cause second_cause(const Reason *reason) {
  Cause second = CAUSE_UNCLEAR;
  double largest = LARGE_SHARE;
  for (Cause cause = 0; cause < CAUSE_UNCLEAR && reason->cause != CAUSE_UNCLEAR; cause++) {
    if (cause != reason->cause && reason->shares[cause] >= largest) {
      second = cause;
      largest = reason->shares[cause];
    }
  }
  return second;
}

// For a difference that is unexplained since several causes are large: a sentence, as its figure
// shows them.
static const char *list_rivals(const Reason *reason) {
  Words rivals = {0};
  for (Cause cause = 0; cause < CAUSE_UNCLEAR; cause++) {
    if (reason->shares[cause] >= LARGE_SHARE) {
      APPEND(rivals, format("%s (%s)", cause_labels[cause], percent(reason->shares[cause])));
    }
  }
  return rivals.count > 1
             ? format(" The difference seems to be split between %s.", join(rivals, " and "))
             : "";
}

const char *name_cause(View view, Contest contest) {
  const Reason *const reason = find_reason(view.results, contest);
  if (reason == NULL) {
    return "";
  }
  if (reason->cause == CAUSE_UNCLEAR) {
    return format("The gain is unexplained.%s", list_rivals(reason));
  }
  const Cause second = second_cause(reason);
  const char *const also = second != CAUSE_UNCLEAR ? format(" and %s (%s)", savings[second],
                                                            percent(reason->shares[second]))
                                                   : "";
  return format("Measured reason: %s (%s of the gain)%s.", savings[reason->cause],
                percent(reason->shares[reason->cause]), also);
}

const char *describe_reason(View view, Contest contest) {
  const Reason *const reason = find_reason(view.results, contest);
  if (reason == NULL) {
    return "";
  }
  const char *const slower = show_name(key_name(reason->slower));
  const char *const evidence = markdown_escape(reason->evidence);
  const Cause second = second_cause(reason);
  const char *const also = second != CAUSE_UNCLEAR
                               ? format(" Another %s of the difference goes to %s.",
                                        percent(reason->shares[second]), cause_labels[second])
                               : "";
  const char *const why =
      reason->cause == CAUSE_UNCLEAR
          ? format("Why %s is slower is unexplained: %s.%s", slower, evidence, list_rivals(reason))
          : format("%s%s is slower because %s.%s",
                   reason->slower.kind == KIND_READER ? "Timed alone, " : "", slower, evidence,
                   also);
  return reason->lines.count == 0
             ? why
             : format("%s The line %s holds %s of the difference.", why,
                      markdown_escape(place_of_line(view.results->reasons, reason->lines.items)),
                      percent(reason->lines.items->share));
}

Reasons reasons_in(View view, bool of_readers) {
  Reasons reasons = {0};
  FOR_EACH(reason, view.results->reasons) {
    if (same_text(reason->slower.problem, view.outline->name) &&
        (reason->slower.kind == KIND_READER) == of_readers) {
      APPEND(reasons, *reason);
    }
  }
  return reasons;
}

// It names an N that is not the statement's.
static const char *slower_name(View view, const Reason *reason) {
  const uint32_t length = reason->slower.length;
  return length > 0 && length != view.outline->length
             ? format("%s, at N = %s", key_name(reason->slower), show_count(length))
             : key_name(reason->slower);
}

static void add_rows(Table *table, View view, Reasons reasons) {
  TABLE_ROW(*table, "slower", "faster", "cause", "evidence on the slower one", "its hot lines");
  FOR_EACH(reason, reasons) {
    const Words lines =
        MAP(Words, line, reason->lines,
            format("%s (%s)", place_of_line(view.results->reasons, &line), percent(line.share)));
    TABLE_ROW(*table, slower_name(view, reason), key_name(reason->faster),
              reason->cause == CAUSE_UNCLEAR ? cause_labels[CAUSE_UNCLEAR]
                                             : format("%s (%s)", cause_labels[reason->cause],
                                                      percent(reason->shares[reason->cause])),
              reason->evidence, join(lines, ", "));
  }
}

void add_reasons(Table *table, View view) { add_rows(table, view, reasons_in(view, false)); }

void add_reader_reasons(Table *table, View view) { add_rows(table, view, reasons_in(view, true)); }

void add_blamed_lines(Table *table, View view) {
  TABLE_ROW(*table, "line", ">of the difference", "function", "source");
  FOR_EACH(reason, reasons_in(view, false)) {
    FOR_EACH(line, reason->lines) {
      TABLE_ROW(*table, place_of_line(view.results->reasons, line), percent(line->share),
                line->function, line->text);
    }
  }
}
