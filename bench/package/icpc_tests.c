// An ICPC package's tests, each with the checker and the flags that its group gives it.
#include <string.h>

#include "package/icpc.h"

// A folder that holds only one other stands for it.
static const char *innermost(const Contents *contents, const char *path) {
  const Words entries = program_entries(contents, path);
  return entries.count == 1 && is_folder(inside(contents, path_join(path, entries.items[0])))
             ? path_join(path, entries.items[0])
             : path;
}

static const Program *validator_at(const Icpc *icpc, const char *path) {
  Origin origin = icpc_origin(icpc, path, false);
  const char *const full = path_join(origin.root, origin.path);
  const bool builds = is_file(path_join(full, "build"));
  origin.helper = true;
  if (!builds && !is_file(path_join(full, "run"))) {
    return program_of_origin(plain_name(path), origin, icpc->contents->helpers,
                             icpc->contents->task.error);
  }
  // An archive may have lost the execute bits.
  return program_of_lines(
      plain_name(path), NEW(BuildFolder, {full, .toolchain = icpc->contents->helpers}),
      builds ? "chmod +x build && ./build && chmod +x run" : "chmod +x run", "./run");
}

static Programs find_validators(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Setting *const validation = setting_at(icpc->problem, "validation");
  const bool asked_for = words_contain(setting_words(validation), "custom");
  const Words paths = is_folder(inside(contents, "output_validator"))
                          ? WORDS(innermost(contents, "output_validator"))
                          : MAP(Words, entry, program_entries(contents, "output_validators"),
                                path_join("output_validators", entry));
  if (asked_for && paths.count == 0) {
    refuse_setting(validation, "validation is custom, but output_validators/ holds no program");
  }
  if (icpc->legacy && !asked_for) {
    add_note(contents, "Ignored, because problem.yaml does not say 'validation: custom'", paths);
    return (Programs){0};
  }
  return MAP(Programs, path, paths, validator_at(icpc, path));
}

static const Leniency *leniency_of(Words flags, const Setting *place) {
  Leniency *const leniency = NEW(Leniency, {.any_case = !words_contain(flags, "case_sensitive"),
                                            words_contain(flags, "space_change_sensitive")});
  const Words known = WORDS("float_tolerance", "float_absolute_tolerance",
                            "float_relative_tolerance", "case_sensitive", "space_change_sensitive");
  for (size_t i = 0; i < flags.count; i++) {
    const char *const flag = flags.items[i];
    double error;
    if (!words_contain(known, flag)) {
      refuse_setting(place, "unknown flag '%s' for the default validator; choose from %s", flag,
                     join(known, ", "));
    }
    if (!starts_with(flag, "float_")) {
      continue;
    }
    if (++i == flags.count || !parse_decimal(flags.items[i], &error) || error < 0) {
      refuse_setting(place, "%s needs a number after it", flag);
      break;
    }
    leniency->numeric = true;
    leniency->absolute = strstr(flag, "relative") == NULL ? error : leniency->absolute;
    leniency->relative = strstr(flag, "absolute") == NULL ? error : leniency->relative;
  }
  return leniency;
}

// What a test inherits from the groups above it.
typedef struct Inheritance {
  const char *folder;
  const Setting *flags;
  const Setting *arguments;
} Inheritance;

static Inheritance inherit(Inheritance above, const Setting *settings) {
  const Setting *const flags[] = {setting_at(settings, "output_validator_args"),
                                  setting_at(settings, "output_validator_flags"), above.flags};
  return (Inheritance){above.folder,
                       flags[flags[0] != NULL   ? 0
                             : flags[1] != NULL ? 1
                                                : 2],
                       setting_at(settings, "args") != NULL ? setting_at(settings, "args")
                                                            : above.arguments};
}

static Inheritance inheritance_of(const Icpc *icpc, const char *folder) {
  const Words steps = split(folder, "/");
  Inheritance inheritance = {.folder = folder};
  for (size_t count = 1; count <= steps.count; count++) {
    const char *const group = join((Words){steps.items, count}, "/");
    inheritance = inherit(inheritance, icpc_settings(icpc, path_join(group, "testdata.yaml")));
    inheritance = inherit(inheritance, icpc_settings(icpc, path_join(group, "test_group.yaml")));
  }
  return inheritance;
}

static Words words_with_constants(const Icpc *icpc, const Setting *setting) {
  return MAP(Words, word, setting_words(setting), with_constants(icpc, word));
}

static const void *criteria_for(const Icpc *icpc, Programs validators, const Setting *own_flags) {
  const Setting *const shared = setting_at(icpc->problem, "validator_flags");
  const Words flags = words_joined(setting_words(shared), words_with_constants(icpc, own_flags));
  if (validators.count > 0) {
    return NEW(CustomChecker, {icpc->contents->shown, validators, CONVENTION_ICPC, flags});
  }
  leniency_of(setting_words(shared), shared); // so that an error names the right file
  return leniency_of(flags, own_flags != NULL ? own_flags : shared);
}

void read_icpc_tests(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Programs validators = find_validators(icpc);
  set_checker(contents, validators.count > 0 ? check_by_program : check_tokens,
              criteria_for(icpc, validators, inheritance_of(icpc, "data/secret").flags));
  const Words skipped = WORDS("invalid_input", "invalid_output", "valid_output", "invalid_inputs",
                              "invalid_outputs", "*.files");
  const Cases tests = is_folder(inside(contents, "data"))
                          ? find_tests(inside(contents, "data"), skipped,
                                       &contents->task.outline.notes, contents->task.error)
                          : (Cases){0};
  Words strays = {0};
  Inheritance group = {0};
  FOR_EVERY(found, tests) {
    if (!starts_with(found->name, "sample/") && !starts_with(found->name, "secret/")) {
      APPEND(strays, found->name);
      continue;
    }
    const char *const folder = parent_folder(path_join("data", found->name));
    const char *const stem = path_join(folder, stem_of(found->name));
    const char *const companions = path_join(contents->task.folder, format("%s.files", stem));
    group = same_text(folder, group.folder) ? group : inheritance_of(icpc, folder);
    const Inheritance own = inherit(group, icpc_settings(icpc, format("%s.yaml", stem)));
    Case test = *found;
    test.checker = contents->checker;
    test.criteria = criteria_for(icpc, validators, own.flags);
    test.arguments = words_with_constants(icpc, own.arguments);
    test.companions = is_folder(companions) ? companions : NULL;
    APPEND(contents->specs, (TestSpec){.test = test});
  }
  add_note(contents, "Ignored, because they are outside data/sample and data/secret", strays);
}
