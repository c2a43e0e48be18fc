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

static Programs find_output_validators(const Icpc *icpc) {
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
  return MAP(Programs, path, paths, icpc_validator_at(icpc, path));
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
  const Setting *input_flags; // for the input validators
} Inheritance;

// The first of `keys` that these settings have, or else `inherited`.
static const Setting *own_or(const Setting *settings, Words keys, const Setting *inherited) {
  const char *const key = FIND(each, keys, setting_at(settings, each) != NULL);
  return key != NULL ? setting_at(settings, key) : inherited;
}

static Inheritance inherit(Inheritance above, const Setting *settings) {
  return (Inheritance){
      above.folder,
      own_or(settings, WORDS("output_validator_args", "output_validator_flags"), above.flags),
      own_or(settings, WORDS("args"), above.arguments),
      own_or(settings, WORDS("input_validator_args", "input_validator_flags"), above.input_flags)};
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

// With what its own file of settings, and those of its groups, say of it. Its name starts at data/.
static Case described_test(const Icpc *icpc, Case test, Inheritance *group, const Setting **flags) {
  const char *const folder = parent_folder(path_join("data", test.name));
  const char *const stem = path_join(folder, stem_of(test.name));
  const char *const companions = path_join(icpc->contents->task.folder, format("%s.files", stem));
  *group = same_text(folder, group->folder) ? *group : inheritance_of(icpc, folder);
  const Inheritance own = inherit(*group, icpc_settings(icpc, format("%s.yaml", stem)));
  *flags = own.flags;
  test.arguments = words_with_constants(icpc, own.arguments);
  test.validator_arguments = icpc_validator_arguments(icpc, own.input_flags);
  test.companions = is_folder(companions) ? companions : NULL;
  return test;
}

static void read_invalid_inputs(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  Inheritance group = {0};
  const Setting *flags;
  FOR_EVERY(folder, WORDS("invalid_input", "invalid_inputs")) {
    const char *const full = path_join(contents->task.folder, path_join("data", folder));
    FOR_EVERY(file,
              is_folder(full) ? files_below(full, WORDS("*.files"), &(Error){0}) : (Words){0}) {
      const Case test = {path_join(folder, file), path_join(full, file), .invalid = true};
      if (ends_with(file, ".in")) {
        APPEND(contents->task.invalid_inputs,
               NEW(Case, described_test(icpc, test, &group, &flags)));
      }
    }
  }
}

void read_icpc_tests(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Programs validators = find_output_validators(icpc);
  const Inheritance secret = inheritance_of(icpc, "data/secret");
  set_checker(contents, validators.count > 0 ? check_by_program : check_tokens,
              criteria_for(icpc, validators, secret.flags));
  contents->validator_arguments = icpc_validator_arguments(icpc, secret.input_flags);
  read_invalid_inputs(icpc);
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
    const Setting *flags;
    Case test = described_test(icpc, *found, &group, &flags);
    test.checker = contents->checker;
    test.criteria = criteria_for(icpc, validators, flags);
    APPEND(contents->specs, (TestSpec){.test = test});
  }
  add_note(contents, "Ignored, because they are outside data/sample and data/secret", strays);
}
