// The study as people read it.
#ifndef HEADROOM_REPORT_H
#define HEADROOM_REPORT_H

#include "results/results.h"

// Writes REPORT.md, index.html, results.csv and plots/, and commits the output. The same results
// give the same REPORT.md.
void write_report(const Results *results, Output *output);

// Of many problems, each studied alone. The second writes REPORT.md and index.html, which link to a
// subfolder of each one's name, and commits the output.
typedef LIST_OF(Results) Studies;
Table overview_table(Studies studies);
void write_overview(Studies studies, Words errors, Output *output);

// For a terminal.
void print_verdicts(const Results *results);
void print_report_location(const Output *output);

// A line of plain text for each pair, kernel or reader that gave a wrong answer or crashed.
Words describe_failures(const Results *results);

// Draws a trivial figure first, and exits with the remedy if that does not work.
const char *gnuplot_version(void);

#endif
