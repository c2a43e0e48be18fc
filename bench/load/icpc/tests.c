// An ICPC package's tests, each with the checker and the flags that its group gives it.
#include <string.h>

#include "load/icpc/icpc.h"

// A folder that holds only one other stands for it.
static const char *innermost(const Icpc *icpc, const char *path) {
  const Words entries = icpc_entries(icpc, path);
  return entries.count == 1 && is_folder(inside(icpc->contents, path_join(path, entries.items[0])))
             ? path_join(path, entries.items[0])
             : path;
}

static Words output_validator_paths(const Icpc *icpc) {
  if (is_folder(inside(icpc->contents, "output_validator"))) {
    return WORDS(innermost(icpc, "output_validator"));
  }
  const Words entries = icpc_entries(icpc, "output_validators");
  return MAP(Words, entry, entries, path_join("output_validators", entry));
}

static Programs find_output_validators(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Setting *const validation = setting_at(icpc->problem, "validation");
  const bool asked_for = words_contain(setting_words(validation), "custom");
  const Words paths = output_validator_paths(icpc);
  if (asked_for && paths.count == 0) {
    refuse_setting(validation, "validation is custom, but output_validators/ holds no program");
  }
  if (icpc->legacy && !asked_for && contents->task.referee == NULL) {
    add_note(contents, "Ignored, because problem.yaml does not say 'validation: custom'", paths);
    return (Programs){0};
  }
  return MAP(Programs, path, paths, icpc_validator_at(icpc, path));
}

static void add_flags(Contents *contents, Leniency *leniency, const Setting *place) {
  const Words flags = setting_words(place);
  leniency->any_case &= !words_contain(flags, "case_sensitive");
  leniency->exact_spacing |= words_contain(flags, "space_change_sensitive");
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
    check_tolerance(contents, place, error);
    leniency->numeric = true;
    leniency->absolute = strstr(flag, "relative") == NULL ? error : leniency->absolute;
    leniency->relative = strstr(flag, "absolute") == NULL ? error : leniency->relative;
  }
}

// What a test inherits from the groups above it.
typedef struct Inheritance {
  const char *folder;
  const Setting *flags;
  const Setting *arguments;
  const Setting *input_flags; // for the input validators
} Inheritance;

static Words output_keys(void) { return WORDS("output_validator_args", "output_validator_flags"); }
static Words input_keys(void) { return WORDS("input_validator_args", "input_validator_flags"); }

static Inheritance inheritance_of(const Icpc *icpc, const char *folder) {
  return (Inheritance){.folder = folder,
                       .flags = icpc_group_setting(icpc, folder, output_keys()),
                       .arguments = icpc_group_setting(icpc, folder, WORDS("args")),
                       .input_flags = icpc_group_setting(icpc, folder, input_keys())};
}

// The first of `keys` that these settings have, or else `inherited`.
static const Setting *own_or(const Setting *settings, Words keys, const Setting *inherited) {
  const char *const key = first_key_given(settings, keys);
  return key != NULL ? setting_at(settings, key) : inherited;
}

// A map of `name` and `flags` chooses one of the validators.
static const void *criteria_for(const Icpc *icpc, Programs validators, const Setting *own_flags) {
  Contents *const contents = icpc->contents;
  if (own_flags != NULL && own_flags->is_map) {
    const Programs named =
        FILTER(Programs, each, validators, icpc_flags_for(own_flags, each->name) != NULL);
    validators = named.count > 0 ? named : validators;
    own_flags = named.count > 0 ? icpc_flags_for(own_flags, named.items[0]->name)
                                : setting_at(own_flags, "flags");
  }
  const Setting *const shared = setting_at(icpc->problem, "validator_flags");
  if (validators.count > 0) {
    return NEW(CustomChecker,
               {.problem = contents->shown,
                .programs = validators,
                .convention = CONVENTION_ICPC,
                .flags = words_joined(setting_words(shared), setting_words(own_flags)),
                .may_exceed = icpc->graded});
  }
  Leniency *const leniency = NEW(Leniency, {.any_case = true});
  add_flags(contents, leniency, shared);
  add_flags(contents, leniency, own_flags);
  return leniency;
}

// With what its own file of settings, and those of its groups, say of it. Its name starts at data/.
static Case described_test(const Icpc *icpc, Case test, Inheritance *group, const Setting **flags) {
  const char *const folder = parent_folder(path_join("data", test.name));
  const char *const stem = path_join(folder, stem_of(test.name));
  const char *const companions = path_join(icpc->contents->task.folder, format("%s.files", stem));
  if (!same_text(folder, group->folder)) {
    *group = inheritance_of(icpc, folder);
  }
  const Setting *const own = icpc_settings(icpc, format("%s.yaml", stem));
  *flags = own_or(own, output_keys(), group->flags);
  test.arguments = setting_words(own_or(own, WORDS("args"), group->arguments));
  test.validator_arguments =
      icpc_validator_arguments(icpc, own_or(own, input_keys(), group->input_flags));
  test.companions = is_folder(companions) ? companions : NULL;
  return test;
}

// What headroom.yaml has replaced takes no arguments.
void reread_icpc_test(const Icpc *icpc, Case *test) {
  const Contents *const contents = icpc->contents;
  const Setting *const own = contents->settings.items[0].settings;
  const Setting *flags;
  const Case described = described_test(icpc, *test, &(Inheritance){0}, &flags);
  test->arguments = described.arguments;
  if (setting_at(own, "validator") == NULL) {
    test->validator_arguments = described.validator_arguments;
  }
  if (setting_at(own, "checker") == NULL && setting_at(own, "tolerance") == NULL) {
    test->criteria = criteria_for(icpc, contents->checkers, flags);
  }
}

static void read_invalid_inputs(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  Inheritance group = {0};
  const Setting *flags;
  FOR_EVERY(folder, WORDS("invalid_input", "invalid_inputs")) {
    const char *const full = path_join(contents->task.folder, path_join("data", folder));
    if (!is_folder(full)) {
      continue;
    }
    FOR_EVERY(file, files_below(full, WORDS("*.files"), &(Error){0})) {
      const Case test = {
          .name = path_join(folder, file), .path = path_join(full, file), .invalid = true};
      if (ends_with(file, ".in") && !icpc_ignores(icpc, path_join("data", test.name))) {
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
  // Other judges' names for tests are taken only from a package that lacks the format's own.
  const bool keeps_format = ANY(test, tests, ends_with(test->name, ".in"));
  Words others = {0};
  FOR_EVERY(found, tests) {
    if (icpc_ignores(icpc, path_join("data", found->name))) {
      continue;
    }
    if (keeps_format && !ends_with(found->name, ".in")) {
      APPEND(others, found->name);
      continue;
    }
    if (!starts_with(found->name, "sample/") && !starts_with(found->name, "secret/")) {
      APPEND(strays, found->name);
      continue;
    }
    const Setting *flags;
    Case test = described_test(icpc, *found, &group, &flags);
    const char *const answer =
        path_join(parent_folder(test.path), format("%s.ans", stem_of(test.path)));
    test.answer = ends_with(test.path, ".in") && is_file(answer) ? answer : test.answer;
    test.checker = contents->checker;
    test.criteria = criteria_for(icpc, validators, flags);
    APPEND(contents->specs, (TestSpec){.test = test});
  }
  add_note(contents, "Ignored, because they are outside data/sample and data/secret", strays);
  add_note(contents, "Ignored, because an input's name ends in .in", others);
  const Words outputs = WORDS("data/valid_output", "data/invalid_output", "data/invalid_outputs");
  const Words untested = FILTER(Words, folder, outputs, is_folder(inside(contents, folder)));
  add_note(contents, "The output validator is not tested on", untested);
  read_icpc_groups(icpc);
}
