// Building sources: as many at once as there are cores, and each only once on a machine.
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/language/compilation.h"
#include "load/language/kernel_build.h"
#include "process/cache.h"
#include "process/launch.h"
#include "process/pool.h"
#include "process/store.h"

#define CACHE_SECTION "programs"
#define STANDARD_FILE "standard" // in a build's folder: the option that it was built with

enum { COMPILER_KIB = 1 << 20 };

static bool is_one_executable(const Language *language) {
  return language->countable && same_text(language->run, "{program}");
}

// `built` is the job's own folder, or one in the cache. An executable always runs from a new copy:
// one that a linker wrote lies otherwise in the page cache, and starts at another speed.
static void take_build(Compilation *job, const char *built) {
  if (is_one_executable(job->recipe->language) && is_file(path_join(built, "program"))) {
    job->folder = scratch_path("ready");
    make_folders(job->folder);
    copy_file(path_join(built, "program"), path_join(job->folder, "program"));
    chmod(path_join(job->folder, "program"), 0700);
  } else if (built != job->folder) {
    copy_tree(built, job->folder, job->task->error);
  }
}

static void deliver(Compilation *job, const char *built) {
  take_build(job, built);
  const Recipe *const recipe = job->recipe;
  const Language *const language = recipe->language;
  Program *const program = recipe->program;
  Words words = command_of(job, language->run, true);
  program->build.command = describe_build(job);
  program->build.tool_version =
      trim(format("%s %s", language->title, language_tool(language, recipe->toolchain).version));
  program->impl.source_digest = format("%016" PRIx64, job->key != 0 ? job->key : job->digest);
  if (find_program(words.items[0]) == NULL) {
    require_execution(job->folder);
    program->build.error =
        format("the build made no program, or '%s' is not installed", basename_of(words.items[0]));
    return;
  }
  words.items[0] = find_program(words.items[0]);
  program->words = words;
  program->build.is_compiled = same_text(language->run, "{program}");
  program->build.footprint = footprint_of(job, words.items[0]);
  program->heap = heap_of(job);
  if (is_own_kernel(program)) {
    APPEND_ALL(program->environment, kernel_environment());
  }
  if (!program->build.is_compiled) {
    isolate_python_imports(program, recipe->files.count == 1 && !recipe->toolchain->is_of_library);
  }
}

static Compilation job_for(const Task *task, Recipe *recipe) {
  const Language *const language = recipe->language;
  const Words flags = flags_of(recipe);
  const Words own_standard =
      recipe->origin.standard != NULL ? WORDS(recipe->origin.standard) : (Words){0};
  const Words options = words_joined(words_joined(flags, own_standard), defines_of(recipe));
  Compilation job = {.task = task,
                     .recipe = recipe,
                     .layout = lay_out_sources(recipe),
                     .folder = scratch_path("build"),
                     .digest = digest_recipe(recipe, options),
                     .cacheable = is_cacheable(recipe, flags),
                     .standard = ""};
  if (is_own_kernel(recipe->program)) {
    job.digest = digest_runner(job.digest);
  }
  if (language->newest != NULL && strstr(join(flags, " "), "-std=") == NULL) {
    shell_split(language->newest, &job.newest);
    shell_split(language->older, &job.older);
    job.newest = words_joined(own_standard, job.newest);
  }
  make_folders(job.folder);
  return job;
}

// To ask the compiler takes a tenth of a build, so the store remembers its answer. A version of a
// checkout has its own way, by which all versions share their builds.
static Completion list_inputs(const Compilation *job) {
  const Command command = compiler_command(job, job->recipe->language->list_inputs);
  if (job->recipe->toolchain->snapshot != NULL || *command.words.items[0] != '/') {
    return process_run(&command);
  }
  const Words texts = WORDS_AND(command.words, absolute_path(command.folder));
  const uint64_t environment = digest_environment(0, command.environment);
  const StoreKey key = {.table = digest_with_scratch(0, texts), .entry = environment};
  Completion completion;
  if (recall_completion(key, &completion)) {
    return completion;
  }
  dependencies_begin();
  completion = run_measured(&command, (RunLimits){.wall_ms = 1000 * BUILD_SECONDS, .any_cpu = true})
                   .completion;
  const Dependencies dependencies = dependencies_end();
  if (strstr(completion.out, scratch_folder()) == NULL) {
    keep_completion(key, &completion, dependencies);
  }
  return completion;
}

static uint64_t key_of(const Compilation *job, InputList list) {
  const uint64_t inputs =
      list.files != NULL ? digest_inputs(job->digest, list.files, job->layout.folder)
      : job->cacheable && job->recipe->language->list_inputs == NULL ? job->digest
                                                                     : 0;
  return inputs != 0 ? digest_tool(digest_text(inputs, list.standard), job->recipe) : 0;
}

// That of the build which is kept under this key, or NULL.
static const char *kept_standard(uint64_t key) {
  const char *const kept = key != 0 ? cache_find(CACHE_SECTION, key) : NULL;
  return kept != NULL && is_file(path_join(kept, STANDARD_FILE))
             ? read_file(path_join(kept, STANDARD_FILE))
             : NULL;
}

static void remember(const Compilation *job) {
  if (job->inputs != NULL) {
    remember_inputs(job->recipe, job->digest, job->layout.folder,
                    (InputList){job->standard, job->inputs});
  }
}

// True if that needs no process at all.
static bool deliver_at_once(Compilation *job) {
  if (job->recipe->language->build == NULL) {
    deliver(job, job->folder);
    return true;
  }
  const InputList list =
      job->cacheable ? recall_inputs(job->recipe, job->digest, job->layout.folder) : (InputList){0};
  const uint64_t key = list.files != NULL ? key_of(job, list) : 0;
  if (key == 0 || !same_text(kept_standard(key), list.standard)) {
    return false;
  }
  job->key = key;
  job->standard = list.standard;
  deliver(job, cache_find(CACHE_SECTION, key));
  return true;
}

static void keep(const Compilation *job) {
  if (job->key == 0) {
    return;
  }
  write_file(path_join(job->folder, STANDARD_FILE), job->standard);
  cache_keep(CACHE_SECTION, job->key, job->folder);
  remember(job);
  if (job->first_key != job->key) {
    cache_keep(CACHE_SECTION, job->first_key, job->folder);
  }
}

// A missing compiler, a mistyped flag or an absent static libc is no fault of the solution.
static void check_toolchain(Compilation trial) {
  const Language *const language = trial.recipe->language;
  const char *const source = scratch_path(format("empty%s", extension_of(trial.layout.main)));
  write_file(source, language->empty_source);
  trial.layout.sources = WORDS(source);
  trial.standard = "";
  const Command command = compiler_command(&trial, language->build);
  const Completion completion = process_run(&command);
  if (!succeeded(&completion) || !is_file(path_join(trial.folder, "program"))) {
    set_error(trial.task->error,
              "'%s' cannot build even an empty program: it %s\n"
              "Check --compiler and --flags. On Debian: apt-get install %s",
              describe_build(&trial), describe_ending(&completion), language->package);
  }
}

static const char *words_of_compiler(const Compilation *job, const Completion *completion) {
  return snapshot_as_checkout(job->recipe->toolchain->snapshot,
                              trim(format("%s\n%s", completion->out, completion->err)));
}

// A compiler that does not know the standard says so at once, and names no source.
static bool is_unknown_standard(const Compilation *job, const Completion *completion) {
  const char *const said = words_of_compiler(job, completion);
  return !succeeded(completion) && *job->standard != '\0' && strstr(said, job->standard) != NULL &&
         strstr(said, basename_of(job->layout.main)) == NULL;
}

// Gives the job its key, or with a standard that the compiler does not know, false.
static bool find_key(Compilation *job, Completion *failure) {
  job->inputs = NULL;
  if (job->cacheable && job->recipe->language->list_inputs != NULL) {
    *failure = list_inputs(job);
    if (is_unknown_standard(job, failure)) {
      return false;
    }
    job->inputs = succeeded(failure) ? files_in_rules(failure->out) : NULL;
  }
  job->key = key_of(job, (InputList){.standard = job->standard, .files = job->inputs});
  job->first_key = job->first_key != 0 ? job->first_key : job->key;
  return true;
}

static bool compile(Compilation *job, Completion *failure) {
  if (job->error == NULL) { // and not again for an older standard
    progress_stage(format("building %s", printable(job->recipe->program->name)));
  }
  Command command = compiler_command(job, job->recipe->language->build);
  if (is_own_kernel(job->recipe->program)) {
    APPEND_ALL(command.words, kernel_link_options());
  }
  *failure = process_run(&command);
  if (!succeeded(failure) || (job->recipe->language->empty_source != NULL &&
                              !is_file(path_join(job->folder, "program")))) {
    return false;
  }
  keep(job);
  deliver(job, job->folder);
  return true;
}

// From the cache if it can. Code that needs an older standard has only the name of that standard
// under its first key.
static bool build_with_standard(Compilation *job, Completion *failure) {
  if (!find_key(job, failure)) {
    return false;
  }
  const char *kept = kept_standard(job->key);
  if (kept != NULL && !same_text(kept, job->standard) && job->key == job->first_key) {
    job->standard = kept;
    if (!find_key(job, failure)) {
      return false;
    }
    kept = kept_standard(job->key);
  }
  if (!same_text(kept, job->standard)) {
    return compile(job, failure);
  }
  remember(job);
  deliver(job, cache_find(CACHE_SECTION, job->key));
  return true;
}

static void take_next_standard(Compilation *job) {
  Words *const left = job->newest.count > 0 ? &job->newest : &job->older;
  if (left->count > 0) {
    job->standard = left->items[0];
    *left = (Words){.items = left->items + 1, .count = left->count - 1};
  }
}

// The error that is shown is the first, with the newest standard that the compiler knows.
static bool build_with_any_standard(Compilation *job) {
  Completion failure;
  do {
    take_next_standard(job);
    if (build_with_standard(job, &failure)) {
      return true;
    }
    if (job->error == NULL && !is_unknown_standard(job, &failure)) {
      const char *const said = words_of_compiler(job, &failure);
      job->newest.count = 0;
      job->recipe->program->build.command = describe_build(job);
      job->error = failure.timed_out || *said == '\0'
                       ? format("the compiler %s", describe_ending(&failure))
                       : said;
    }
  } while (!failure.timed_out && job->newest.count + job->older.count > 0);
  job->error = job->error != NULL ? job->error : words_of_compiler(job, &failure);
  return false;
}

// A contest's package may hold Python 2 that does not say so.
static bool build_as_old_python(Compilation *job) {
  Recipe *const recipe = job->recipe;
  const Language *const old_python = find_named(NAMED(recipe->toolchain->languages), "python2");
  if (!recipe->origin.from_a_contest || recipe->language == old_python ||
      strstr(job->error, "Missing parentheses in call to") == NULL) {
    return false;
  }
  choose_language(recipe, old_python);
  *job = job_for(job->task, recipe);
  return recipe->program->impl.skipped != NULL || build_with_any_standard(job);
}

static void build(void *jobs, size_t index) {
  Compilation *const job = &((Compilation *)jobs)[index];
  if (build_with_any_standard(job) || build_as_old_python(job)) {
    return;
  }
  if (job->recipe->language->empty_source != NULL &&
      !is_of_a_commit(job->recipe->toolchain->snapshot)) {
    check_toolchain(*job);
  }
  job->recipe->program->build.error = job->error;
}

void run_builds(TaskPrograms list) {
  LIST_OF(Compilation) jobs = {0};
  FOR_EVERY(each, list) {
    Recipe *const recipe = each.program->build.recipe;
    if (recipe->language == NULL) {
      build_by_lines(recipe, each.task->error);
      continue;
    }
    Compilation job = job_for(each.task, recipe);
    if (!deliver_at_once(&job)) {
      APPEND(jobs, job);
    }
  }
  // Those that only check a script's syntax are quick, and so fill the end best.
  SORT_BY(job, jobs, job.recipe->language->interpreted);
  pool_run(
      (Jobs){.job = build, .context = jobs.items, .count = jobs.count, .memory_kib = COMPILER_KIB});
  progress_clear();
}
