// What follows from the rows, as phrases and tables, and the templates that hold them.
#ifndef HEADROOM_PROSE_H
#define HEADROOM_PROSE_H

#include "report/report.h"

#define ROUGH_LEGEND \
  ROUGH_MARK " marks a figure from under six runs, whose brackets are only their range."

// It follows a verdict in a table.
#define UNEXPECTED_MARK " (not as expected)"

// Whether the programs form a grid, of implementations by readers, for the report to draw.
static inline bool has_pairs(const Results *results) { return results->readers.count > 0; }

// Its records are the first members of their rows.
Capacity find_capacity(View view, const char *impl, const char *reader);

// "time", "memory" or "time and memory", for a record that is over a limit.
const char *limits_missed(const Record *record, Limits limits);

// Which of two kernels leads over which lengths, as a sentence. NULL without two common sizes.
const char *describe_crossings(View view, const char *first, const char *second);

// A sentence for each two neighbours on the ladder, and for any other two whose curves cross.
Words list_crossings(View view);

// "; it leads from about N = 300" if the winner of a step loses at a smaller N; or "".
const char *mention_upset(View view, Contest step);

// The counts of a kernel or a reader, at whatever length they were taken. NULL if there are none.
const Row *find_counts(View view, const char *impl, const char *reader);
// For a given test, which has no length, of the whole input.
double per_value(const Row *counts, Event event);
const char *show_per_value(const Row *counts, Event event);

// How the problem was read and built, and why any solution is skipped.
Words describe_notes(View view);

// "3.10× (2.95 to 3.21)"
const char *show_ratio(Estimate ratio);

// Whether the brackets of their ratio would say anything. One run has no range.
static inline bool has_spread(const Row *first, const Row *second) {
  return first->record.ms.count > 1 && second->record.ms.count > 1;
}

// A row's median, or why it has none: "4.56 ms", "more than 250 ms", "skipped".
const char *show_row_time(const Outline *outline, const Row *row);

// The same with its interval, where it has one.
const char *show_row_estimate(const Outline *outline, const Row *row);

// In Markdown, whichever way it came out: "`b` is 3.10× (2.95 to 3.21) as fast as `a`".
const char *describe_contest(const Row *baseline, const Row *challenger);

// "whole program", "algorithm alone" or "reader alone".
const char *what_is_timed(Key key);

// Sentences on why one side is slower, in Markdown: the cause in a few words; or with its evidence
// and its line. "" if the study looked for no reasons, or if neither side is slower.
const char *name_cause(View view, Contest contest);
const char *describe_reason(View view, Contest contest);

// The reasons that are about kernels or whole programs; or those about readers.
Reasons reasons_in(View view, bool of_readers);
void add_reasons(Table *table, View view);
void add_reader_reasons(Table *table, View view);
void add_blamed_lines(Table *table, View view);

// For a key, and for sentences.
extern const char *const cause_labels[CAUSES];

// A name in Markdown: as code where that is safe, and otherwise escaped.
const char *show_name(const char *name);

// Of the worst input: its time as a share of the limit, or for an MLE its memory. "" if unknown.
const char *show_share(const Outline *outline, const OverallResult *overall);

// The first screen's sentences on one problem, in Markdown: the ratio of each headline; and the
// program that it advises beside the fastest. The last gives the command that exports that program.
const char *describe_headline_ratios(View view);
const char *describe_choice(View view);
const char *export_command_line(View view);

// Those of a page without a grid, which `named_table` also gives.
void add_solutions(Table *table, View view);
void add_race(Table *table, View view);

// Of the same page. The first two give Markdown, or "" where there is nothing to say.
const char *describe_agreement(View view);
const char *describe_safe_limits(View view);
Words describe_wrong_answers(View view);

// Of a user's kernels. The first gives plain text, or "" without two to compare; the last Markdown.
const char *describe_fastest_kernels(View view);
bool has_curves(View view);
void add_curves(Table *table, View view);
Words describe_steps(View view);

// A quick run times too few inputs to call one the worst.
const char *input_heading(const Results *results);

// A table of the study by its name in a template. It holds only its heading when the results have
// nothing for it.
Table named_table(View view, const char *name);

// The Markdown for a directive of docs/extending.md, or NULL if what it needs was not measured.
typedef struct Directives {
  void *context;
  const char *(*expand)(void *context, Words words);
} Directives;

// The directives that stand inside a sentence. Exits on one that does not exist.
const char *expand_phrase(View view, Words words);

// {{if WORDS}} holds when WORDS expand to this.
#define TEMPLATE_TRUE "true"

// {{if ...}}, {{else}} and {{end}} may nest, but not reach past their paragraph. A paragraph or
// list item that needs a missing row reads "not measured", after any bold lead-in.
const char *template_fill(const char *template_text, Directives directives);

// The text between the line "<!-- NAME -->" and the next such line, or "".
const char *template_part(const char *template_text, const char *name);

// The row of that outline_key; or NULL, as for find_row and find_timed.
static inline const Row *usual_row(View view, Kind kind, const char *impl, const char *reader) {
  return find_row(view.results, outline_key(view.outline, kind, impl, reader));
}

static inline const Row *timed_row(View view, Kind kind, const char *impl, const char *reader) {
  return find_timed(view.results, outline_key(view.outline, kind, impl, reader));
}

#endif
