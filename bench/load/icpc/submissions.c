// An ICPC package's submissions, as programs.
#include "load/icpc/icpc.h"

// The format's code for a language, as headroom's name for it; or NULL. Its Python 3 is PyPy too.
static const char *language_named(const Toolchain *toolchain, const char *code) {
  static const struct Variant {
    const char *code;
    const char *name;
  } variants[] = {
      {"cgmp", "c"}, {"cppgmp", "cpp"}, {"javaalgs4", "java"}, {"python3numpy", "python3"}};
  const struct Variant *const variant = find_named(NAMED_ARRAY(variants), code);
  const Language *const pypy = find_named(NAMED(toolchain->languages), "pypy");
  if (same_text(code, "python3") && language_takes(pypy, "a.py") &&
      language_tool(pypy, toolchain).path != NULL) {
    return pypy->name;
  }
  if (variant != NULL) {
    return variant->name;
  }
  return find_named(NAMED(toolchain->languages), code) != NULL ? code : NULL;
}

static uint64_t code_size(const Icpc *icpc, const char *path) {
  const char *const full = inside(icpc->contents, path);
  if (!is_folder(full)) {
    return is_file(full) ? file_size(full) : 0;
  }
  const Words files = files_below(full, (Words){0}, icpc->contents->task.error);
  return SUM(uint64_t, file, files, file_size(path_join(full, file)));
}

// A judge takes no submission that is too large, or in a language that the problem excludes.
static const char *why_turned_away(const Icpc *icpc, const char *path, const Program *program) {
  const Toolchain *const toolchain = icpc->contents->task.toolchain;
  const double most_kib =
      setting_number(setting_at(setting_at(icpc->problem, "limits"), "code"), 0, 0);
  if (most_kib > 0 && (double)code_size(icpc, path) > 1024 * most_kib) {
    return format("it is larger than the package's limit on code, %g KiB", most_kib);
  }
  const Words codes = setting_words(setting_at(icpc->problem, "languages"));
  bool allowed =
      codes.count == 0 || words_contain(codes, "all") || program->source.main_file == NULL;
  FOR_EVERY(code, codes) {
    const Language *const language =
        find_named(NAMED(toolchain->languages), language_named(toolchain, code));
    allowed =
        allowed || (language != NULL && (same_text(language->title, program->impl.summary) ||
                                         language_takes(language, program->source.main_file)));
  }
  return allowed ? NULL : format("the package allows only these languages: %s", join(codes, ", "));
}

static const Program *add_submission(const Icpc *icpc, const Setting *file, const char *name) {
  const char *const path = path_join("submissions", name);
  Origin origin = icpc_origin(icpc, path);
  const char *code = NULL;
  FOR_EACH(map, setting_items(file)) {
    if (icpc_glob_covers(map->key, name)) {
      code = setting_text(setting_at(map, "language"), code);
      origin.main = setting_text(setting_at(map, "entrypoint"), origin.main);
    }
  }
  origin.language = language_named(icpc->contents->task.toolchain, code);
  Program *const program =
      add_solution(icpc->contents, name, origin, icpc_expectation(icpc, file, name, origin));
  if (code != NULL && origin.language == NULL && program->source.main_file != NULL) {
    program->impl.skipped =
        plain_name(format("its language is %s, which headroom.yaml can add", code));
  }
  const char *const refusal = why_turned_away(icpc, path, program);
  if (refusal != NULL) {
    program->build.error = refusal;
    program->words.count = 0;
  }
  return program;
}

void read_icpc_submissions(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Setting *const file = icpc_settings(icpc, "submissions/submissions.yaml");
  Words names = {0};
  FOR_EVERY(folder, icpc_entries(icpc, "submissions")) {
    const char *const path = path_join("submissions", folder);
    if (!is_folder(inside(contents, path))) {
      APPEND(names, folder);
      continue;
    }
    FOR_EVERY(entry, icpc_entries(icpc, path)) {
      APPEND(names, path_join(folder, entry));
    }
  }
  Words unknown = {0};
  FOR_EVERY(name, names) {
    const Expectation expected = add_submission(icpc, file, name)->impl.expected;
    const char *const folder = split(name, "/").items[0];
    if (same_text(expected.name, "any") &&
        !ANY(map, setting_items(file), icpc_glob_covers(map.key, name))) {
      words_add_once(&unknown, path_join("submissions", folder));
    }
  }
  add_note(contents, "The format names no verdict for", unknown);
  Words idle = {0};
  FOR_EACH(map, setting_items(file)) {
    if (!ANY(name, names, icpc_glob_covers(map->key, name))) {
      APPEND(idle, map->key);
    }
  }
  add_note(contents, "These globs of submissions.yaml match no submission", idle);
}
