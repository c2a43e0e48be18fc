// Building sources: as many at once as there are cores, and each only once on a machine.
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "language/cache.h"
#include "language/compilation.h"

#define CACHE_SECTION "programs"
#define STANDARD_FILE "standard" // in a build's folder: the option that it was built with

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
  program->built_with = describe_build(job);
  program->tool_version =
      trim(format("%s %s", language->title, language_tool(language, recipe->toolchain).version));
  program->impl.source_digest = format("%016" PRIx64, job->key != 0 ? job->key : job->digest);
  if (find_program(words.items[0]) == NULL) {
    require_execution(job->folder);
    program->build_error =
        format("the build made no program, or '%s' is not installed", basename_of(words.items[0]));
    return;
  }
  words.items[0] = find_program(words.items[0]);
  program->words = words;
  program->is_compiled = same_text(language->run, "{program}");
  program->footprint = footprint_of(job, words.items[0]);
  program->heap = heap_of(job);
  if (!program->is_compiled) {
    isolate_python_imports(program, recipe->files.count == 1);
  }
}

static Compilation job_for(const Task *task, Recipe *recipe) {
  const Language *const language = recipe->language;
  const Words flags = flags_of(recipe);
  Compilation job = {task,
                     recipe,
                     lay_out_sources(recipe),
                     scratch_path("build"),
                     digest_recipe(recipe, words_joined(WORDS_AND(flags, recipe->origin.standard),
                                                        defines_of(recipe))),
                     is_cacheable(recipe, flags),
                     .standard = ""};
  if (language->newest != NULL && strstr(join(flags, " "), "-std=") == NULL) {
    shell_split(language->newest, &job.newest);
    shell_split(language->older, &job.older);
    job.newest = words_joined(WORDS(recipe->origin.standard), job.newest);
  }
  make_folders(job.folder);
  return job;
}

static void launch(Compilation *job, bool listing) {
  const Language *const language = job->recipe->language;
  const Command command = compiler_command(job, listing ? language->list_inputs : language->build);
  job->listing = listing;
  job->process = process_start(&command);
  job->deadline = seconds_now() + BUILD_SECONDS;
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

// Delivers the build that is kept under the job's key, or else compiles. Code that needs an older
// standard has only the name of that standard under its first key.
static void look_up(Compilation *job, const char *inputs) {
  job->inputs = inputs;
  job->key = key_of(job, (InputList){job->standard, inputs});
  job->first_key = job->first_key != 0 ? job->first_key : job->key;
  const char *const standard = kept_standard(job->key);
  if (same_text(standard, job->standard)) {
    remember(job);
    deliver(job, cache_find(CACHE_SECTION, job->key));
  } else {
    const bool redirected = standard != NULL && job->key == job->first_key;
    job->standard = redirected ? standard : job->standard;
    launch(job, redirected);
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

static void try_next_standard(Compilation *job) {
  Words *const left = job->newest.count > 0 ? &job->newest : &job->older;
  if (left->count > 0) {
    job->standard = *left->items++;
    left->count--;
  }
  if (job->cacheable && job->recipe->language->list_inputs != NULL) {
    launch(job, true);
  } else {
    look_up(job, NULL);
  }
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

// A contest's package may hold Python 2 that does not say so. True if it is to be tried as that.
static bool give_up(Compilation *job) {
  Recipe *const recipe = job->recipe;
  const Language *const old_python = find_named(NAMED(recipe->toolchain->languages), "python2");
  if (recipe->origin.from_a_contest && recipe->language != old_python &&
      strstr(job->error, "Missing parentheses in call to") != NULL) {
    choose_language(recipe, old_python);
    *job = job_for(job->task, recipe);
    return recipe->program->impl.skipped == NULL;
  }
  if (recipe->language->empty_source != NULL && !is_of_a_commit(recipe->toolchain->snapshot)) {
    check_toolchain(*job);
  }
  recipe->program->build_error = job->error;
  return false;
}

// Takes the next step, after its process has ended. The job is done if that starts no other.
static void advance(Compilation *job) {
  job->process.seconds = 0.001;
  const Completion completion = process_wait(job->process);
  const char *const said = snapshot_as_checkout(
      job->recipe->toolchain->snapshot, trim(format("%s\n%s", completion.out, completion.err)));
  // A compiler that does not know the standard says so at once, and names no source.
  const bool unknown_standard = !succeeded(&completion) && *job->standard != '\0' &&
                                strstr(said, job->standard) != NULL &&
                                strstr(said, basename_of(job->layout.main)) == NULL;
  job->deadline = 0;
  if (job->listing && !unknown_standard) {
    look_up(job, succeeded(&completion) ? files_in_rules(completion.out) : NULL);
    return;
  }
  if (succeeded(&completion) &&
      (job->recipe->language->empty_source == NULL || is_file(path_join(job->folder, "program")))) {
    keep(job);
    deliver(job, job->folder);
    return;
  }
  if (!unknown_standard && job->error == NULL) {
    job->newest.count = 0;
    job->recipe->program->built_with = describe_build(job);
    job->error = completion.timed_out || *said == '\0'
                     ? format("the compiler %s", describe_ending(&completion))
                     : said;
  }
  const bool more = !completion.timed_out && job->newest.count + job->older.count > 0;
  job->error = more || job->error != NULL ? job->error : said;
  if (more || give_up(job)) {
    try_next_standard(job);
  }
}

typedef LIST_OF(Compilation) Compilations;

static void run_jobs(Compilations jobs) {
  const size_t cores = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
  bool announced = false;
  for (size_t started = 0, running = 0; started < jobs.count || running > 0; usleep(2000)) {
    for (; started < jobs.count && running < cores; started++) {
      try_next_standard(&jobs.items[started]);
      running += jobs.items[started].deadline > 0;
    }
    FOR_EACH(job, jobs) {
      if (job->deadline > 0 &&
          (process_has_ended(&job->process) || seconds_now() > job->deadline)) {
        advance(job);
        running -= job->deadline == 0;
      }
      if (!announced && job->deadline > 0 && !job->listing) {
        announced = true;
        progress_stage(jobs.count == 1
                           ? format("building %s", printable(job->recipe->program->name))
                           : format("building %zu programs", jobs.count));
      }
    }
    progress_step(started - running, announced ? jobs.count : 0);
  }
  progress_clear();
}

void run_builds(TaskPrograms list) {
  Compilations jobs = {0};
  FOR_EVERY(each, list) {
    Recipe *const recipe = each.program->recipe;
    if (recipe->language == NULL) {
      build_by_lines(recipe, each.task->error);
      continue;
    }
    Compilation job = job_for(each.task, recipe);
    if (!deliver_at_once(&job)) {
      APPEND(jobs, job);
    }
  }
  run_jobs(jobs);
}
