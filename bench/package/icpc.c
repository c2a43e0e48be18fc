// An ICPC or Kattis package, legacy or current: its kind and its limits.
#include "package/icpc.h"

static void check_kind(const Icpc *icpc) {
  const Words kinds = words_joined(setting_words(setting_at(icpc->problem, "type")),
                                   setting_words(setting_at(icpc->problem, "validation")));
  FOR_EVERY(kind, WORDS("interactive", "multi-pass", "submit-answer")) {
    if (words_contain(kinds, kind)) {
      refuse_kind(icpc->contents, "problem.yaml", kind);
    }
  }
  if (words_contain(kinds, "scoring") || words_contain(kinds, "score")) {
    APPEND(icpc->contents->task.outline.notes,
           "Scores are not added up: each test passes or fails.");
  }
}

// DOMjudge's two files. Neither is YAML, but each holds one value of the same form.
static double limit_in_file(const Icpc *icpc, const char *name, const char *key) {
  const char *const path = inside(icpc->contents, name);
  const Words lines = split_lines(
      is_file(path) && check_readable(path, icpc->contents->task.error) ? read_text(path) : "");
  for (size_t line = 1; line <= lines.count; line++) {
    const Words fields = split(lines.items[line - 1], " \t='\"");
    if (fields.count > 0 && (key == NULL || same_text(fields.items[0], key))) {
      return setting_ms(&(Setting){"the time limit", fields.items[fields.count - 1],
                                   .file = shown_path(icpc->contents, name), .line = line,
                                   .error = icpc->contents->task.error},
                        0);
    }
  }
  return 0;
}

static double stated_time_limit(const Icpc *icpc, const Setting *limits) {
  const char *const places[] = {"problem.yaml", ".timelimit", "domjudge-problem.ini"};
  const double stated[] = {setting_ms(setting_at(limits, "time_limit"), 0),
                           limit_in_file(icpc, places[1], NULL),
                           limit_in_file(icpc, places[2], "timelimit")};
  size_t first = 0;
  for (size_t i = 1; i < COUNT_OF(stated); i++) {
    first = stated[first] > 0 ? first : i;
    if (stated[i] > 0 && stated[i] != stated[first]) {
      set_error(icpc->contents->task.error,
                "%s: line 1: its time limit, %g s, disagrees with the %g s of %s",
                shown_path(icpc->contents, places[i]), stated[i] / 1000, stated[first] / 1000,
                places[first]);
    }
  }
  return stated[first];
}

static uint64_t limit_kib(const Setting *setting, uint64_t otherwise_mib) {
  uint64_t kib = 1024 * otherwise_mib;
  if (setting != NULL && !parse_kib(setting_text(setting, ""), 1024, &kib)) {
    refuse_setting(setting, "%s is '%s', expected a number of MiB", setting->key, setting->text);
  }
  return kib;
}

// Either version's keys are taken, since real packages mix them.
static void read_limits(const Icpc *icpc, Words *strays) {
  Task *const task = &icpc->contents->task;
  const Setting *const limits = setting_at(icpc->problem, "limits");
  const Setting *const factors = setting_at(limits, "time_multipliers");
  check_keys(
      limits,
      "time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory "
      "output code compilation_time compilation_memory validation_time validation_memory "
      "validation_output validation_passes",
      strays);
  check_keys(factors, "ac_to_time_limit time_limit_to_tle", strays);
  task->outline.limits =
      (Limits){stated_time_limit(icpc, limits), limit_kib(setting_at(limits, "memory"), 2048)};
  task->output_kib = limit_kib(setting_at(limits, "output"), 8);
  task->derivation =
      (Derivation){setting_number(setting_at(factors, "ac_to_time_limit"), 1,
                                  setting_number(setting_at(limits, "time_multiplier"), 1,
                                                 icpc->legacy ? 5 : 2)),
                   setting_ms(setting_at(limits, "time_resolution"), 1000),
                   setting_number(setting_at(factors, "time_limit_to_tle"), 1,
                                  setting_number(setting_at(limits, "time_safety_margin"), 1,
                                                 icpc->legacy ? 2 : 1.5)),
                   .from_all_in_time = !icpc->legacy};
}

void read_icpc(Contents *contents) {
  Icpc icpc = {.contents = contents};
  icpc.problem = icpc_settings(&icpc, "problem.yaml");
  const Setting *const version = setting_at(icpc.problem, "problem_format_version");
  icpc.legacy = starts_with(setting_text(version, "legacy"), "legacy");
  if (!icpc.legacy && !starts_with(version->text, "2023-07") &&
      !starts_with(version->text, "2025-09")) {
    add_note(contents, "This version of the format is unknown, and is read as 2025-09",
             WORDS(version->text));
  }
  contents->task.outline.summary =
      icpc.legacy ? "an ICPC package, legacy" : "an ICPC package, 2025-09";
  Words strays = {0};
  check_keys(
      icpc.problem,
      "problem_format_version type name uuid version author credits source source_url license "
      "rights_owner embargo_until limits validation validator_flags scoring grading keywords "
      "languages libraries allow_file_writing constants",
      &strays);
  check_kind(&icpc);
  read_limits(&icpc, &strays);
  add_note(contents, "Ignored in problem.yaml", strays);
  read_icpc_input_validators(&icpc);
  read_icpc_tests(&icpc);
  read_icpc_submissions(&icpc);
}
