#include "commands/cli/many.h"
#include "measure/describe.h"

static json_t *rungs_json(Entries rungs, const char *usual) {
  return JSON_ARRAY(rung, rungs,
                    json_pack("{ss sb sb ss? ss ss*}", "name", rung->name, "available",
                              rung->skipped == NULL, "default", same_text(rung->name, usual),
                              "needs", rung->needs != NULL ? rung->needs : rung->skipped, "summary",
                              rung->summary, "expected", rung->expected.name));
}

static Entries given_tests(const Task *task) {
  const Entries inputs = task_inputs(task);
  const size_t shapes = task->outline.shapes.count;
  return (Entries){.items = inputs.items + shapes, .count = inputs.count - shapes};
}

static Words notes_of(const Task *task) {
  const Words notes = task->outline.notes;
  return lacks_data(task)
             ? WORDS_AND(notes, describe_missing_data(task->library, task->programs.count))
             : notes;
}

// NULL if it has none.
static json_t *kernels_json(const Task *task) {
  const Task *const kernels = task->outline.of_kernels ? task : task->kernels;
  return kernels != NULL ? rungs_json(kernels->outline.impls, kernels->outline.reference) : NULL;
}

static json_t *problem_json(const Task *task) {
  const Outline *const outline = &task->outline;
  json_t *const shapes = JSON_ARRAY(shape, outline->shapes,
                                    json_pack("{ss sb ss}", "name", shape->name, "breaks_promise",
                                              shape->breaks_promise, "summary", shape->summary));
  return json_pack("{ss ss so so* so so so so}", "name", outline->name, "summary", outline->summary,
                   "impls", rungs_json(outline->impls, outline->default_impl), "kernels",
                   kernels_json(task), "shapes", shapes, "limits", limits_json(outline->limits),
                   "tests", json_texts(names_of(NAMED(given_tests(task)))), "notes",
                   json_texts(notes_of(task)));
}

static const char *remark_on(const Entry *entry, const char *usual, const char *reference) {
  if (entry->skipped != NULL && entry->needs != NULL) {
    return format(" (unavailable: needs %s)", entry->needs);
  }
  if (entry->skipped != NULL) {
    return format(" (skipped: %s)", entry->skipped);
  }
  if (entry->breaks_promise) {
    return " (breaks the statement's constraints)";
  }
  if (is_meant_to_fail(entry->expected)) {
    return "";
  }
  if (same_text(entry->name, reference)) {
    return " (reference)";
  }
  return same_text(entry->name, usual) ? " (default)" : "";
}

static void add_entries(Table *table, const char *kind, Entries entries, const char *usual,
                        const char *reference) {
  FOR_EACH(entry, entries) {
    const char *const remark = remark_on(entry, usual, reference);
    TABLE_ROW(
        *table, entry == entries.items ? kind : "", entry->name,
        format("%s%s%s", entry->is_test ? "" : entry->summary,
               entry->expected.name != NULL ? format(", expected %s", entry->expected.name) : "",
               remark));
  }
}

static void print_task(const Task *task) {
  const Outline *const outline = &task->outline;
  printf("%s: %s. Limits: %s and %s%s.\n", outline->name, outline->summary,
         outline->limits.cpu_ms > 0 ? show_duration(outline->limits.cpu_ms)
                                    : "a time that will be derived",
         show_kib(outline->limits.memory_kib),
         outline->length > 0 ? format(", for N up to %s", show_count(outline->length)) : "");
  Table table = {0};
  const char *const programs = outline->of_kernels ? "  kernels" : "  solutions";
  add_entries(&table, task->default_reader != NULL ? "  implementations" : programs, outline->impls,
              outline->default_impl,
              task->default_reader != NULL || task->library != NULL ? NULL : outline->reference);
  if (task->kernels != NULL) {
    add_entries(&table, "  kernels", task->kernels->outline.impls, NULL,
                task->kernels->outline.reference);
  }
  add_entries(&table, "  shapes", outline->shapes, NULL, NULL);
  add_entries(&table, "  tests", given_tests(task), NULL, NULL);
  table_print(&table, stdout);
  print_notes(notes_of(task));
}

static ExitCode list_many(const Invocation *invocation, Members members) {
  const bool as_json = option_given(invocation, "json");
  Table table = {0};
  Words notes = {0};
  MissingData missing = {0};
  TABLE_ROW(table, "problem", "kind", ">time limit", ">memory limit", ">solutions", ">tests",
            ">shapes");
  FOR_EACH(member, members) {
    const Task *const task = load_member(invocation, member);
    if (task == NULL) {
      TABLE_ROW(table, member->name, "cannot be loaded");
      continue;
    }
    const Outline *const outline = &task->outline;
    member->reply = as_json ? problem_json(task) : NULL;
    TABLE_ROW(table, outline->name, outline->summary,
              outline->limits.cpu_ms > 0 ? show_duration(outline->limits.cpu_ms) : "derived",
              show_limit(outline->limits.memory_kib), show_count(outline->impls.count),
              lacks_data(task) ? "not here" : show_count(given_tests(task).count),
              show_count(outline->shapes.count));
    add_missing_data(&missing, task, task->programs.count);
    APPEND_ALL(notes, notes_with_name(outline, outline->notes));
  }
  if (as_json) {
    json_t *const reply = members_json(members);
    json_object_set_new(reply, "readers", json_array());
    print_json(reply);
  } else {
    table_print(&table, stdout);
    print_notes(words_joined(notes, describe_all_missing_data(missing)));
  }
  return finish_members(members);
}

static ExitCode run_list(const Invocation *invocation) {
  const Members members = select_members(invocation->operands);
  if (members.count > 0) {
    return list_many(invocation, members);
  }
  const char *const name = invocation->operands.count > 0 ? invocation->operands.items[0] : NULL;
  const Tasks tasks = select_tasks(invocation, name);
  if (option_given(invocation, "json")) {
    json_t *const problems = JSON_ARRAY(task, tasks, problem_json(task));
    print_json(json_pack("{so so}", "readers",
                         rungs_json(tasks.items->readers, tasks.items->default_reader), "problems",
                         problems));
    return EXIT_FINE;
  }
  Table table = {0};
  add_entries(&table, "readers", tasks.items->readers, tasks.items->default_reader, NULL);
  table_print(&table, stdout);
  FOR_EACH(task, tasks) {
    fputs(table.count > 0 ? "\n" : "", stdout);
    print_task(task);
  }
  return EXIT_FINE;
}

const Subcommand list_command = {
    .name = "list",
    .operands = "[PROBLEM]...",
    .summary = "List a problem's solutions, shapes (kinds of generated input) and tests",
    .example = "headroom list --json",
    .options = {CLONE_OPTION, JSON_OPTION},
    .run = run_list,
};
