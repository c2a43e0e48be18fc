// The study's tables. Each holds only its heading when the results have nothing for it.
#ifndef HEADROOM_TABLES_H
#define HEADROOM_TABLES_H

#include "base/table.h"
#include "results/results.h"

typedef Table TableMaker(const Results *results, const Outline *outline);

// Of one problem.
TableMaker verdicts_table, ladder_table, counts_table, capacity_table, shapes_table;

// Of the whole study. They ignore `outline`, except that the readers' counts are taken from it.
TableMaker defaults_table, targets_table, readers_table, machine_table;

#endif
