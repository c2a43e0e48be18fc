#include "base/json.h"
#include "base/table.h"
#include "commands/command.h"
#include "cpu_cap.h"
#include "problem/pairs.h"

static json_t *rung_json(const char *name, const char *summary, CpuLevel needs, bool is_default) {
  return json_pack("{ss sb sb ss ss}", "name", name, "available", needs <= cpu_level(), "default",
                   is_default, "needs", cpu_level_name(needs), "summary", summary);
}

static json_t *problem_json(const Kit *kit) {
  const Problem *const problem = kit->problem;
  json_t *const impls = json_array();
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    json_array_append_new(
        impls, rung_json(impl->name, impl->summary, impl->needs, impl == default_pair(kit).impl));
  }
  json_t *const shapes = json_array();
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    json_array_append_new(shapes, json_pack("{ss sb ss}", "name", shape->name, "breaks_promise",
                                            shape->breaks_promise, "summary", shape->summary));
  }
  return json_pack("{ss ss so so}", "name", problem->name, "summary", problem->summary, "impls",
                   impls, "shapes", shapes);
}

static json_t *catalogue_json(void) {
  json_t *const listed_readers = json_array();
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    json_array_append_new(listed_readers, rung_json(reader->name, reader->summary, reader->needs,
                                                    reader == reader_default(cpu_level())));
  }
  json_t *const problems = json_array();
  for (size_t i = 0; i < kit_count; i++) {
    json_array_append_new(problems, problem_json(kits[i]));
  }
  return json_pack("{so so}", "readers", listed_readers, "problems", problems);
}

static const char *text_at(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static const char *entry_remark(const json_t *entry) {
  if (json_is_false(json_object_get(entry, "available"))) {
    return format(" (unavailable: needs %s)", text_at(entry, "needs"));
  }
  if (json_is_true(json_object_get(entry, "breaks_promise"))) {
    return " (breaks a promise of the statement)";
  }
  return json_is_true(json_object_get(entry, "default")) ? " (default)" : "";
}

static void add_entries(Table *table, const char *kind, const json_t *entries) {
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *const entry = json_array_get(entries, i);
    TABLE_ROW(*table, i == 0 ? kind : "", text_at(entry, "name"),
              format("%s%s", text_at(entry, "summary"), entry_remark(entry)));
  }
}

static void print_catalogue(const json_t *catalogue) {
  Table table = {0};
  add_entries(&table, "readers", json_object_get(catalogue, "readers"));
  table_print(&table, stdout);
  const json_t *const problems = json_object_get(catalogue, "problems");
  for (size_t i = 0; i < json_array_size(problems); i++) {
    const json_t *const problem = json_array_get(problems, i);
    printf("\n%s: %s\n", text_at(problem, "name"), text_at(problem, "summary"));
    table = (Table){0};
    add_entries(&table, "  implementations", json_object_get(problem, "impls"));
    add_entries(&table, "  shapes", json_object_get(problem, "shapes"));
    table_print(&table, stdout);
  }
}

static ExitCode run_list(const Invocation *invocation) {
  json_t *const catalogue = catalogue_json();
  if (option_given(invocation, "json")) {
    fputs(json_finish(catalogue), stdout);
  } else {
    print_catalogue(catalogue);
    json_decref(catalogue);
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
