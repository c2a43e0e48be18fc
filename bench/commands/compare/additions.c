// The implementations, readers and shapes that only the new run has.
#include "commands/compare/comparison.h"
#include "report/prose.h"

static Entries added(Entries before, Entries now) {
  return FILTER(Entries, entry, now, find_named(NAMED(before), entry.name) == NULL);
}

static void add_row(Table *table, View view, const char *what, const char *name, Key key) {
  const Row *const row = find_row(view.results, key);
  if (row != NULL) {
    TABLE_ROW(*table, key.problem, format("%s %s", what, name), key_name(key), key.shape,
              show_row_estimate(view.outline, row));
  }
}

// Each is shown in the default program, in place of that program's own.
Table additions_table(const Changes *changes) {
  const Results *const run = changes->new_run;
  Table table = {0};
  TABLE_ROW(table, "problem", "what is new", "program", "shape", ">time");
  FOR_EACH(outline, run->outlines) {
    const Outline *const before = find_named(NAMED(changes->old_run->outlines), outline->name);
    if (before == NULL) {
      continue;
    }
    const View view = {run, outline};
    const Key usual =
        outline_key(outline, judged_kind(outline), outline->default_impl, run->default_reader);
    FOR_EVERY(impl, added(before->impls, outline->impls)) {
      add_row(&table, view, "solution", impl.name,
              outline_key(outline, usual.kind, impl.name, usual.reader));
    }
    FOR_EVERY(reader, added(changes->old_run->readers, run->readers)) {
      add_row(&table, view, "reader", reader.name,
              outline_key(outline, KIND_PROGRAM, usual.impl, reader.name));
    }
    FOR_EVERY(shape, added(before->shapes, outline->shapes)) {
      add_row(&table, view, "input", shape.name, key_on(outline, usual, shape.name));
    }
  }
  return table;
}
