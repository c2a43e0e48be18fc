// headroom.yaml
#include <math.h>
#include <string.h>

#include "load/package/contents.h"

static void read_limits(Contents *contents, const Setting *settings) {
  const Setting *const memory = setting_at(settings, "memory_limit");
  const Setting *const length = setting_at(settings, "n");
  double bare;
  Limits limits = {.cpu_ms = setting_ms(setting_at(settings, "time_limit"), 0)};
  const char *const size = setting_text(memory, NULL);
  if (size != NULL && !parse_kib(size, 0, &limits.memory_kib)) {
    const bool is_number = parse_decimal(size, &bare);
    refuse_setting(memory, "memory_limit is '%s', %s, such as %s MiB", size,
                   is_number ? "which needs a unit" : "expected a size",
                   is_number && bare >= 1 && bare <= 4096 ? size : "64");
  }
  const double value = setting_number(length, 1, 0);
  if (value != floor(value)) {
    refuse_setting(length, "n is '%s', expected a whole number", length->text);
  }
  contents->task.outline.length = (uint32_t)value;
  contents->own_limits = limits;
}

// A checker or an interactor: its path, or a map of that and its convention. NULL after an error.
static const Program *read_helper(Contents *contents, const Setting *setting, const Program *found,
                                  Convention *convention) {
  static const char *const conventions[] = {"testlib", "icpc", "cms"};
  check_keys(setting->is_map ? setting : NULL, "source convention", NULL);
  const Setting *const kind = setting->is_map ? setting_at(setting, "convention") : NULL;
  const Setting *const source = setting->is_map ? setting_at(setting, "source") : setting;
  const char *const name = setting_text(kind, "testlib");
  const char *const path = setting_text(source, found != NULL ? found->name : NULL);
  const char *const *const known = find_named(NAMED_ARRAY(conventions), name);
  if (known == NULL) {
    return refuse_setting(kind, "convention is '%s', expected testlib, icpc or cms", name);
  }
  if (path == NULL || (!is_file(inside(contents, path)) && !is_folder(inside(contents, path)))) {
    return refuse_setting(source != NULL ? source : setting, "the %s's source, %s, is missing",
                          setting->key, path != NULL ? path : format("%s.*", setting->key));
  }
  *convention = (Convention)(known - conventions);
  return helper_at(contents, path, WORDS("."));
}

static void read_checker(Contents *contents, const Setting *settings) {
  const Setting *const checker = setting_at(settings, "checker");
  const Setting *const tolerance = setting_at(settings, "tolerance");
  const Program *const found = contents->checkers.count > 0 ? contents->checkers.items[0] : NULL;
  Convention convention = CONVENTION_TESTLIB;
  const Program *const program =
      checker != NULL ? read_helper(contents, checker, found, &convention) : NULL;
  if (program != NULL) {
    set_checker_program(contents, program, convention);
  }
  if (tolerance != NULL && contents->checkers.count > 0) {
    refuse_setting(tolerance, "a tolerance cannot be used with the checker %s",
                   contents->checkers.items[0]->name);
  }
  if (tolerance != NULL) {
    const double error = setting_number(tolerance, 0, 0);
    check_tolerance(contents, tolerance, error);
    set_checker(contents, check_tokens,
                NEW(Leniency, {.numeric = true, .absolute = error, .relative = error}));
  }
}

// With ICPC's convention, the interactor or else the checker asks for each further pass.
static void read_referee(Contents *contents, const Setting *settings) {
  const Setting *const setting = setting_at(settings, "interactor");
  const Setting *const stated = setting_at(settings, "passes");
  const Referee known = contents->task.referee != NULL ? *contents->task.referee : (Referee){0};
  if (setting == NULL && stated == NULL) {
    return;
  }
  const uint32_t passes = setting_passes(stated, LARGER(known.most_passes, 1));
  Convention convention =
      known.interactor == NULL && has_icpc_checker(contents) ? CONVENTION_ICPC : CONVENTION_TESTLIB;
  const Program *const interactor =
      setting != NULL ? read_helper(contents, setting, known.interactor, &convention)
                      : known.interactor;
  if (convention == CONVENTION_CMS) {
    refuse_setting(setting, "an interactor's convention must be testlib or icpc");
  } else if (convention == CONVENTION_TESTLIB) {
    if (interactor != NULL || passes > 1) {
      set_testlib_referee(contents, interactor, interactor != NULL ? passes : 0, passes);
    }
  } else if (interactor != NULL && contents->checkers.count > 0) {
    refuse_setting(setting, "by ICPC's convention the interactor decides, so %s cannot be used",
                   contents->checkers.items[0]->name);
  } else {
    if (interactor != NULL) {
      set_checker_program(contents, interactor, CONVENTION_ICPC);
    }
    set_icpc_referee(contents, interactor != NULL || known.interactive_passes > 0, passes);
  }
}

// It replaces the package's own validators, and with them their arguments.
static void read_validator(Contents *contents, const Setting *setting) {
  const char *const path = setting_text(setting, "");
  if (*path == '\0' || (!is_file(inside(contents, path)) && !is_folder(inside(contents, path)))) {
    refuse_setting(setting, "the validator's source, %s, is missing", path);
    return;
  }
  contents->validators.count = 0;
  contents->validator_arguments = NULL;
  FOR_EACH(spec, contents->specs) {
    spec->test.validator_arguments = NULL;
  }
  add_plain_validator(contents, path);
}

// A line that starts with a source has that built.
static Generator read_generator(Contents *contents, const Setting *setting) {
  const char *line = setting_command(setting, NULL);
  if (strstr(line, "{n}") == NULL && strstr(line, "{seed}") == NULL) {
    line = format("%s {n} {seed}", line);
  }
  Words words;
  shell_split(line, &words);
  const char *const name = plain_name(setting->key);
  if (is_source(words.items[0], contents->task.toolchain) &&
      is_file(inside(contents, words.items[0]))) {
    return (Generator){.name = name,
                       .program = helper_at(contents, words.items[0], WORDS(".")),
                       .arguments = {.items = words.items + 1, .count = words.count - 1}};
  }
  return (Generator){.name = name,
                     .program =
                         program_of_lines(plain_name(line), &contents->build_folder, NULL, line),
                     .in_build_folder = true};
}

// NULL if there is none.
static Program *find_kernel(const Contents *contents, const char *name) {
  FOR_EVERY(kernel, contents->kernels) {
    if (same_text(kernel->name, name) || same_text(path_join(KERNELS_FOLDER, kernel->name), name)) {
      return kernel;
    }
  }
  return NULL;
}

// Or else a kernel.
static Program *find_solution(const Contents *contents, const Setting *setting, const char *name) {
  name = starts_with(name, "solutions/") ? name + strlen("solutions/") : name;
  Words names = {0};
  FOR_EVERY(solution, contents->solutions) {
    if (same_text(solution->name, name)) {
      return solution;
    }
    APPEND(names, solution->name);
  }
  if (find_kernel(contents, name) != NULL) {
    return find_kernel(contents, name);
  }
  APPEND_ALL(names, MAP(Words, kernel, contents->kernels, kernel->name));
  const char *const nearest = nearest_word(name, names);
  if (nearest != NULL) {
    return refuse_setting(setting, "there is no solution '%s'; did you mean '%s'?", name, nearest);
  }
  if (names.count > 0) {
    return refuse_setting(setting, "there is no solution '%s'; choose from %s", name,
                          join(names, ", "));
  }
  return refuse_setting(setting, "there is no solution '%s'; the problem has none", name);
}

// Without 'run', it speaks of a solution that is a file.
static void read_solution(Contents *contents, const Setting *row) {
  check_keys(row, "build run expect", NULL);
  const Setting *const expect = setting_at(row, "expect");
  const char *const build = setting_command(setting_at(row, "build"), NULL);
  const char *const run = setting_command(setting_at(row, "run"), NULL);
  if (run == NULL && build != NULL) {
    refuse_setting(row, "%s needs 'run'", row->key);
  }
  if (run != NULL) {
    if (find_program_in(contents->task.programs, row->key) != NULL) {
      refuse_setting(row, "there is a solution %s already", row->key);
    }
    add_program(contents,
                program_of_lines(plain_name(row->key), &contents->build_folder, build, run));
  }
  Program *const program = find_solution(contents, row, plain_name(row->key));
  const Expectation *const expected = plain_expectation(setting_text(expect, NULL));
  if (expect != NULL && expected == NULL) {
    refuse_setting(expect, "expect is '%s', expected AC, WA, TLE, MLE or RE", expect->text);
  }
  if (program != NULL && expected != NULL) {
    program->impl.expected = *expected;
  }
}

void read_own_settings(Contents *contents, const Setting *settings) {
  const Setting *const files = setting_at(settings, "files");
  const Settings generators = setting_items(setting_at(settings, "generators"));
  const Settings solutions = setting_items(setting_at(settings, "solutions"));
  const Setting *const reference = setting_at(settings, "reference");
  FOR_EVERY(key, WORDS("time_limit", "memory_limit", "n", "tolerance", "reference", "passes")) {
    const Setting *const given = setting_given(settings, key);
    if (given != NULL && setting_at(settings, key) == NULL) {
      refuse_setting(given, "%s has no value", key);
    }
  }
  read_limits(contents, settings);
  contents->task.derivation.margins_bind &= setting_at(settings, "time_limit") == NULL;
  read_checker(contents, settings);
  read_referee(contents, settings);
  if (setting_at(settings, "validator") != NULL) {
    read_validator(contents, setting_at(settings, "validator"));
  }
  if (files != NULL) {
    check_keys(files, "input output", NULL);
    set_file_names(contents, setting_text(setting_at(files, "input"), ""),
                   setting_text(setting_at(files, "output"), ""), files);
  }
  FOR_EACH(row, generators) {
    const Generator generator = read_generator(contents, row);
    Generator *const earlier = find_named(NAMED(contents->generators), generator.name);
    if (earlier != NULL) {
      *earlier = generator;
    } else {
      APPEND(contents->generators, generator);
    }
  }
  FOR_EACH(row, solutions) {
    read_solution(contents, row);
  }
  if (reference != NULL) {
    const char *const name = setting_text(reference, "");
    const Program *const named = find_solution(contents, reference, name);
    contents->named_reference = named != NULL && !is_own_kernel(named) ? named : NULL;
    contents->reference_kernel = find_kernel(contents, name);
  }
}
