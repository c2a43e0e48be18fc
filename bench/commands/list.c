#include "commands/command.h"

static json_t *rungs_json(Entries rungs, const char *usual) {
  JSON_ARRAY_OF(array, rung, rungs,
                json_pack("{ss sb sb ss ss}", "name", rung->name, "available", !rung->unavailable,
                          "default", same_text(rung->name, usual), "needs", rung->needs, "summary",
                          rung->summary));
  return array;
}

static json_t *problem_json(const Outline *outline) {
  JSON_ARRAY_OF(shapes, shape, outline->shapes,
                json_pack("{ss sb ss}", "name", shape->name, "breaks_promise",
                          shape->breaks_promise, "summary", shape->summary));
  return json_pack("{ss ss so so}", "name", outline->name, "summary", outline->summary, "impls",
                   rungs_json(outline->impls, outline->default_impl), "shapes", shapes);
}

static void add_entries(Table *table, const char *kind, Entries entries, const char *usual) {
  FOR_EACH(entry, entries) {
    const char *const remark = entry->unavailable ? format(" (unavailable: needs %s)", entry->needs)
                               : entry->breaks_promise ? " (breaks a promise of the statement)"
                               : same_text(entry->name, usual) ? " (default)"
                                                               : "";
    TABLE_ROW(*table, entry == entries.items ? kind : "", entry->name,
              format("%s%s", entry->summary, remark));
  }
}

static ExitCode run_list(const Invocation *invocation) {
  const Tasks tasks = select_tasks(NULL);
  if (option_given(invocation, "json")) {
    JSON_ARRAY_OF(problems, task, tasks, problem_json(&task->outline));
    fputs(json_finish(json_pack("{so so}", "readers",
                                rungs_json(tasks.items->readers, tasks.items->default_reader),
                                "problems", problems)),
          stdout);
    return EXIT_FINE;
  }
  Table table = {0};
  add_entries(&table, "readers", tasks.items->readers, tasks.items->default_reader);
  table_print(&table, stdout);
  FOR_EACH(task, tasks) {
    printf("\n%s: %s\n", task->outline.name, task->outline.summary);
    table = (Table){0};
    add_entries(&table, "  implementations", task->outline.impls, task->outline.default_impl);
    add_entries(&table, "  shapes", task->outline.shapes, NULL);
    table_print(&table, stdout);
  }
  return EXIT_FINE;
}

const Subcommand list_command = {
    .name = "list",
    .operands = "",
    .summary = "List the problems, implementations, readers and shapes",
    .example = "headroom list --json",
    .options = {JSON_OPTION},
    .run = run_list,
};
