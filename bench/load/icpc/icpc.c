// An ICPC or Kattis package, legacy or current: its kind and its limits.
#include "load/icpc/bapctools.h"
#include "load/icpc/domjudge.h"

static void read_kind(Icpc *icpc) {
  const Words kinds = words_joined(setting_words(setting_at(icpc->problem, "type")),
                                   setting_words(setting_at(icpc->problem, "validation")));
  if (words_contain(kinds, "submit-answer")) {
    set_error(icpc->contents->task.error,
              "%s: the problem is submit-answer, so it has no solutions that headroom could run",
              shown_path(icpc->contents, "problem.yaml"));
  }
  const bool is_interactive = words_contain(kinds, "interactive");
  const Setting *const passes =
      setting_at(setting_at(icpc->problem, "limits"), "validation_passes");
  if (words_contain(kinds, "multi-pass")) {
    set_icpc_referee(icpc->contents, is_interactive, setting_passes(passes, 2));
  } else if (is_interactive) {
    set_icpc_referee(icpc->contents, true, 1);
  }
  icpc->scoring = words_contain(kinds, "scoring") || words_contain(kinds, "score");
  icpc->graded = icpc->legacy || is_file(inside(icpc->contents, "data/testdata.yaml")) ||
                 is_file(inside(icpc->contents, "data/secret/testdata.yaml"));
}

static uint64_t limit_kib(const Setting *setting, uint64_t otherwise_mib) {
  uint64_t kib = 1024 * otherwise_mib;
  if (setting != NULL && !parse_kib(setting_value(setting, ""), 1024, &kib)) {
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
      (Limits){domjudge_time_limit(icpc->contents, setting_ms(setting_at(limits, "time_limit"), 0)),
               limit_kib(setting_at(limits, "memory"), 2048)};
  task->output_kib = limit_kib(setting_at(limits, "output"), 8);
  const double multiplier =
      setting_number(setting_at(limits, "time_multiplier"), 1, icpc->legacy ? 5 : 2);
  const double margin =
      setting_number(setting_at(limits, "time_safety_margin"), 1, icpc->legacy ? 2 : 1.5);
  task->derivation = (Derivation){
      .multiplier = setting_number(setting_at(factors, "ac_to_time_limit"), 1, multiplier),
      .resolution_ms = setting_ms(setting_at(limits, "time_resolution"), 1000),
      .reject_margin = setting_number(setting_at(factors, "time_limit_to_tle"), 1, margin),
      .margins_bind = !icpc->legacy};
}

void read_icpc(Contents *contents) {
  Icpc icpc = {.contents = contents, .ignored = NEW(Words, {0})};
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
  read_kind(&icpc);
  read_limits(&icpc, &strays);
  add_note(contents, "Ignored in problem.yaml", strays);
  read_icpc_input_validators(&icpc);
  Rulebook *const book = read_tests_by_rules(&icpc);
  check_domjudge_scripts(contents);
  read_icpc_included_files(&icpc);
  read_icpc_submissions(&icpc);
  assign_solutions(book);
  add_note(contents, "Ignored, because the format does not allow their names", *icpc.ignored);
}
