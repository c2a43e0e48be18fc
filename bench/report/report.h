// The study as people read it, from its results alone.
#ifndef HEADROOM_REPORT_H
#define HEADROOM_REPORT_H

#include "base/output.h"
#include "results/results.h"

// Stages REPORT.md, index.html, results.csv and plots/. The same results give the same REPORT.md.
void write_report(const Results *results, Output *output);

// For a terminal, after the commit.
void print_report_location(const Output *output);

#endif
