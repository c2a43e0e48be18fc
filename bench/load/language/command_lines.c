// The command lines that build and run a program.
#include <inttypes.h>
#include <string.h>

#include "load/language/compilation.h"
#include "load/language/kernel_build.h"

enum {
  JVM_OWN_MIB = 42, // what it keeps resident beside its heap
  HELPER_MEMORY_MIB = 2048,
};

Words flags_of(const Recipe *recipe) {
  if (recipe->language->empty_source == NULL) {
    return (Words){0};
  }
  const Words flags =
      recipe->toolchain->flags != NULL ? *recipe->toolchain->flags : split_blanks(JUDGE_FLAGS);
  return recipe->toolchain->builds_kernels ? kernel_flags(flags) : flags;
}

Words defines_of(const Recipe *recipe) {
  const Language *const language = recipe->language;
  Words words = {0};
  if (language->define == NULL) {
    return words;
  }
  const Words usual = recipe->toolchain->is_of_library ? (Words){0} : WORDS("ONLINE_JUDGE");
  FOR_EVERY(name, words_joined(usual, recipe->toolchain->defines)) {
    const bool bare = strchr(name, '=') == NULL && language->bare_value != NULL;
    Placeholder macro = {"{define}", WORDS(format("%s%s", name, bare ? language->bare_value : ""))};
    APPEND_ALL(words, fill_command(language->define, (Placeholders){.items = &macro, .count = 1}));
  }
  return words;
}

static Words debug_options(const Recipe *recipe) {
  return split_blanks(recipe->toolchain->keeps_lines && recipe->language->debug != NULL
                          ? recipe->language->debug
                          : "");
}

// A copy of a source must still find what lies around the original. A commit's files get the names
// that they have in the working tree, so that equal code makes equal programs.
static Words search_options(const Recipe *recipe) {
  const Language *const language = recipe->language;
  const Snapshot *const snapshot = recipe->toolchain->snapshot;
  const char *const root = absolute_path(recipe->origin.root);
  Words folders = recipe->origin.includes;
  if (!language->in_place) {
    folders = whole_paths(root, words_joined(WORDS(parent_folder(recipe->main)), folders));
    APPEND_ALL(folders, recipe->toolchain->includes);
  }
  if (is_own_kernel(recipe->program)) {
    folders = WORDS_AND(folders, kernel_header_folder());
  }
  Words words = {0};
  if (language->empty_source != NULL && is_of_a_commit(snapshot)) {
    APPEND(words, format("-ffile-prefix-map=%s=%s", snapshot->root, snapshot->top));
  }
  const char *const search = language->search != NULL ? language->search : "-I{folder}";
  FOR_EVERY(folder, folders) {
    Placeholder place = {.name = "{folder}", .words = WORDS(folder)};
    APPEND_ALL(words, fill_command(search, (Placeholders){.items = &place, .count = 1}));
  }
  return words;
}

static uint64_t usual_heap_mib(const Compilation *job) {
  const uint64_t limit_mib =
      job->recipe->origin.helper ? HELPER_MEMORY_MIB : job->task->outline.limits.memory_kib / 1024;
  return LARGER(limit_mib, JVM_OWN_MIB + LEAST_HEAP_MIB) - JVM_OWN_MIB;
}

static Words fill_in(const Compilation *job, const char *command, bool to_run, const char *heap) {
  const Recipe *const recipe = job->recipe;
  const Layout layout = job->layout;
  const char *const from = to_run ? path_join(absolute_path(layout.folder), "") : "";
  const Words sources = MAP(Words, source, layout.sources, format("%s%s", from, source));
  Placeholder placeholders[] = {
      {"{tool}", WORDS(language_tool(recipe->language, recipe->toolchain).path)},
      {"{standard}", split_blanks(job->standard)},
      {"{flags}", flags_of(recipe)},
      {"{defines}", words_joined(defines_of(recipe), debug_options(recipe))},
      {"{includes}", search_options(recipe)},
      {"{sources}", sources},
      {"{main}", WORDS(format("%s%s", from, layout.main))},
      {"{class}", WORDS(layout.class_name)},
      {"{folder}", WORDS(job->folder)},
      {"{program}", WORDS(path_join(job->folder, "program"))},
      {"{heap}", WORDS(heap)},
  };
  return fill_command(command,
                      (Placeholders){.items = placeholders, .count = COUNT_OF(placeholders)});
}

Words command_of(const Compilation *job, const char *command, bool to_run) {
  return fill_in(job, command, to_run, format("%" PRIu64, usual_heap_mib(job)));
}

Heap heap_of(const Compilation *job) {
  const char *const run = job->recipe->language->run;
  if (strstr(run, "{heap}") == NULL) {
    return (Heap){0};
  }
  return (Heap){.mib = usual_heap_mib(job), .words = fill_in(job, run, true, HEAP_SLOT)};
}

const char *describe_build(const Compilation *job) {
  const Recipe *const recipe = job->recipe;
  const char *const tool = language_tool(recipe->language, recipe->toolchain).name;
  const Words options = words_joined(split_blanks(job->standard), flags_of(recipe));
  return shell_command(words_joined(words_joined(WORDS(tool), options), defines_of(recipe)));
}

Command compiler_command(const Compilation *job, const char *command) {
  return (Command){.words = command_of(job, command, false),
                   .folder = job->layout.folder,
                   .environment = WORDS_AND(job->recipe->program->environment,
                                            format("TMPDIR=%s", scratch_folder())),
                   .seconds = BUILD_SECONDS};
}
