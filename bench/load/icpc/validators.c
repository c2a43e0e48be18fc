// An ICPC package's validators as programs, and the arguments of those for inputs.
#include "load/icpc/icpc.h"

enum { ICPC_VALID = 42 };

// Descriptions of an input, which a tool checks it against. It exits with 0 to accept.
static const struct Grammar {
  const char *extension;
  const char *tool;
  bool takes_path; // of the input
} grammars[] = {{".ctd", "checktestdata", false}, {".viva", "viva.sh", true}};

static const struct Grammar *grammar_of(const char *path) {
  return find_named(NAMED_ARRAY(grammars), extension_of(path));
}

Program *icpc_validator_at(const Icpc *icpc, const char *path) {
  Origin origin = icpc_origin(icpc, path);
  const char *const full = path_join(origin.root, origin.path);
  const bool builds = is_file(path_join(full, "build"));
  origin.helper = true;
  if (!builds && !is_file(path_join(full, "run"))) {
    return program_of_origin(plain_name(path), origin, icpc->contents->helpers,
                             icpc->contents->task.error);
  }
  // An archive may have lost the execute bits.
  Program *const program = program_of_lines(
      plain_name(path), NEW(BuildFolder, {.original = full, .toolchain = icpc->contents->helpers}),
      builds ? "chmod +x build && ./build && chmod +x run" : "chmod +x run", "./run");
  program->source.home = absolute_path(full);
  program->source.data_files = files_below(full, (Words){0}, icpc->contents->task.error);
  return program;
}

static const Program *input_validator_at(const void *icpc, const char *path) {
  const struct Grammar *const grammar = grammar_of(path);
  if (grammar == NULL) {
    return icpc_validator_at(icpc, path);
  }
  const char *const tool = find_program(grammar->tool);
  if (tool == NULL) {
    return set_error(((const Icpc *)icpc)->contents->task.error, "%s is not installed",
                     grammar->tool);
  }
  const Origin origin = icpc_origin(icpc, path);
  Words words = WORDS(tool, path_join(absolute_path(origin.root), origin.path));
  if (grammar->takes_path) {
    APPEND(words, INPUT_SLOT);
  }
  return NEW(Program, {.name = plain_name(path), .words = words});
}

void read_icpc_input_validators(const Icpc *icpc) {
  FOR_EVERY(folder, WORDS("input_validators", "input_format_validators")) {
    FOR_EVERY(entry, icpc_entries(icpc, folder)) {
      add_validator(icpc->contents, input_validator_at, icpc, path_join(folder, entry),
                    grammar_of(entry) != NULL ? 0 : ICPC_VALID);
    }
  }
}

static bool names_one_of(const Setting *map, Words names) {
  return words_contain(names, setting_text(setting_at(map, "name"), ""));
}

// The legacy format has one map of `name` and `flags`, or a list of those. The newer one has a map
// from names.
const Setting *icpc_flags_for(const Setting *flags, const char *path) {
  const Words names = WORDS(basename_of(path), stem_of(path));
  const bool lists_maps = flags != NULL && !flags->is_map && ANY(item, flags->items, item.is_map);
  if (flags == NULL || (!flags->is_map && !lists_maps)) {
    return flags;
  }
  if (!lists_maps && setting_given(flags, "flags") != NULL) {
    return names_one_of(flags, names) ? setting_at(flags, "flags") : NULL;
  }
  FOR_EACH(item, flags->items) {
    if (lists_maps && names_one_of(item, names)) {
      return setting_at(item, "flags");
    }
    if (!lists_maps && words_contain(names, item->key)) {
      return item;
    }
  }
  return NULL;
}

const Words *icpc_validator_arguments(const Icpc *icpc, const Setting *flags) {
  LIST_OF(Words) lists = {0};
  FOR_EACH(validator, icpc->contents->validators) {
    const char *const path = validator->program->name;
    const Words words =
        grammar_of(path) == NULL ? setting_words(icpc_flags_for(flags, path)) : (Words){0};
    APPEND(lists, words);
  }
  return lists.items;
}
