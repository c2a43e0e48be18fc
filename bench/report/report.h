// The study as people read it.
#ifndef HEADROOM_REPORT_H
#define HEADROOM_REPORT_H

#include "report/readiness.h"
#include "report/results/results.h"

// Each is as output_claim, for what write_report and write_overview will write.
void claim_report(const char *folder, const Task *task);
void claim_overview(const char *folder);

// Writes REPORT.md, index.html, results.csv and plots/, and commits the output. The same results
// give the same REPORT.md.
void write_report(const Results *results, Output *output);

// Of many problems, each studied alone. The second writes REPORT.md and index.html, which link to a
// subfolder of each one's name, and commits the output.
typedef LIST_OF(Results) Studies;
Table overview_table(Studies studies);
void write_overview(Studies studies, Readinesses contest, Words errors, Output *output);

// The plain program that the part `advised` of a problem's prose names, as IMPL+READER; or "".
const char *advised_name(const Outline *outline);

// For a terminal.
void print_verdicts(const Results *results);
void print_report_location(const Output *output);

// A line of plain text for each pair, kernel or reader that gave a wrong answer or crashed.
Words describe_failures(const Results *results);

// Draws a trivial figure first, and exits with the remedy if that does not work.
const char *gnuplot_version(void);

// For a command that draws: checks gnuplot, opens the folder, and claims the file for its JSON.
Output open_for_figures(const char *folder, const char *json_name);

#endif
