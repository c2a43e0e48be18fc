#include <unistd.h>

#include "commands/command.h"
#include "measure/describe.h"

static json_t *rungs_json(Entries rungs, const char *usual) {
  JSON_ARRAY_OF(array, rung, rungs,
                json_pack("{ss sb sb ss? ss ss*}", "name", rung->name, "available",
                          !rung->unavailable, "default", same_text(rung->name, usual), "needs",
                          rung->needs, "summary", rung->summary, "expected", rung->expected.name));
  return array;
}

static json_t *problem_json(const Task *task) {
  const Outline *const outline = &task->outline;
  JSON_ARRAY_OF(shapes, shape, outline->shapes,
                json_pack("{ss sb ss}", "name", shape->name, "breaks_promise",
                          shape->breaks_promise, "summary", shape->summary));
  return json_pack("{ss ss so so so so so}", "name", outline->name, "summary", outline->summary,
                   "impls", rungs_json(outline->impls, outline->default_impl), "shapes", shapes,
                   "limits", limits_json(outline->limits), "tests",
                   json_texts(task->folder != NULL ? package_test_names(task) : (Words){0}),
                   "notes", json_texts(outline->notes));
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

static void list_package(const Task *task) {
  const Outline *const outline = &task->outline;
  const Words tests = package_test_names(task);
  printf("%s: %s, with %s and %s\n", outline->name, outline->summary,
         outline->limits.cpu_ms > 0 ? show_duration(outline->limits.cpu_ms)
                                    : "a time limit to be derived",
         show_kib(outline->limits.memory_kib));
  Table table = {0};
  FOR_EACH(impl, outline->impls) {
    TABLE_ROW(
        table, impl == outline->impls.items ? "  solutions" : "", impl->name,
        format("%s%s%s%s", impl->summary,
               impl->expected.name != NULL ? format(", expected %s", impl->expected.name) : "",
               same_text(impl->name, outline->reference) && !is_meant_to_fail(impl->expected)
                   ? " (reference)"
                   : "",
               impl->unavailable ? format(" (skipped: %s)", impl->needs) : ""));
  }
  FOR_EACH(shape, outline->shapes) {
    TABLE_ROW(table, shape == outline->shapes.items ? "  shapes" : "", shape->name,
              format("%s, up to N = %s", shape->summary, show_count(outline->length)));
  }
  FOR_EACH(test, tests) {
    TABLE_ROW(table, test == tests.items ? "  tests" : "", *test, "");
  }
  table_print(&table, stdout);
  FOR_EVERY(note, outline->notes) {
    printf("Note: %s\n", note);
  }
}

static ExitCode run_list(const Invocation *invocation) {
  const char *const name = invocation->operands.count > 0 ? invocation->operands.items[0] : NULL;
  const Tasks builtin = select_tasks(NULL, NULL);
  if (name != NULL && find_named(NAMED(builtin), name) == NULL && access(name, F_OK) != 0) {
    fail(EXIT_TROUBLE, "unexpected argument '%s': it is no built-in problem, folder or zip", name);
  }
  const Tasks tasks = select_tasks(name, usual_toolchain());
  if (option_given(invocation, "json")) {
    JSON_ARRAY_OF(problems, task, tasks, problem_json(task));
    fputs(json_finish(json_pack("{so so}", "readers",
                                rungs_json(tasks.items->readers, tasks.items->default_reader),
                                "problems", problems)),
          stdout);
    return EXIT_FINE;
  }
  if (tasks.items->folder != NULL) {
    list_package(tasks.items);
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
    .operands = "[PROBLEM]",
    .max_operands = 1,
    .summary = "List the built-in problems and their parts, or what a folder or a zip holds",
    .example = "headroom list --json",
    .options = {JSON_OPTION},
    .run = run_list,
};
