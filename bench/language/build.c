// Building sources: as many at once as there are cores, and each only once on a machine.
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "language/recipe.h"
#include "problem/cache.h"

#define CACHE_SECTION "programs"
#define STANDARD_FILE "standard" // in a build's folder: the option that it was built with

enum {
  PROGRAMS_KEPT = 200,
  JVM_OWN_MIB = 42, // what it keeps resident beside its heap
  LEAST_HEAP_MIB = 16,
};

static const double BUILD_SECONDS = 180;

typedef struct Compilation {
  Recipe *recipe;
  Layout layout;
  const char *folder; // for what it makes
  uint64_t key;
  bool cacheable;
  Words newest; // the standards that are left to try
  Words older;
  const char *standard;
  const char *error; // the first
  Process process;
  double deadline; // 0 unless it is running
} Compilation;

static Words flags_of(const Recipe *recipe) {
  return recipe->language->empty_source == NULL ? (Words){0}
         : recipe->toolchain->flags != NULL     ? *recipe->toolchain->flags
                                                : split_blanks(JUDGE_FLAGS);
}

static Words defines_of(const Recipe *recipe) {
  const Language *const language = recipe->language;
  const Words names = words_joined(WORDS("ONLINE_JUDGE"), recipe->toolchain->defines);
  Words words = {0};
  for (size_t i = 0; i < names.count && language->define != NULL; i++) {
    const bool bare = strchr(names.items[i], '=') == NULL && language->bare_value != NULL;
    Placeholder macro = {"{define}",
                         WORDS(format("%s%s", names.items[i], bare ? language->bare_value : ""))};
    words = words_joined(words, fill_command(language->define, (Placeholders){&macro, 1}));
  }
  return words;
}

// A program that is run needs its files' whole paths.
static Words command_of(const Compilation *job, const char *command, bool to_run) {
  const Recipe *const recipe = job->recipe;
  const Layout layout = job->layout;
  const char *const from = to_run ? path_join(absolute_path(layout.folder), "") : "";
  const uint64_t limit_mib = recipe->toolchain->memory_kib / 1024;
  Words includes = {0};
  FOR_EVERY(folder, recipe->origin.includes) {
    APPEND(includes, format("-I%s", folder));
  }
  Words sources = {0};
  FOR_EVERY(source, layout.sources) {
    APPEND(sources, format("%s%s", from, source));
  }
  Placeholder placeholders[] = {
      {"{tool}", WORDS(language_tool(recipe->language, recipe->toolchain).path)},
      {"{standard}", split_blanks(job->standard)},
      {"{flags}", flags_of(recipe)},
      {"{defines}", defines_of(recipe)},
      {"{includes}", includes},
      {"{sources}", sources},
      {"{main}", WORDS(format("%s%s", from, layout.main))},
      {"{class}", WORDS(layout.class_name)},
      {"{folder}", WORDS(job->folder)},
      {"{program}", WORDS(path_join(job->folder, "program"))},
      {"{heap}",
       WORDS(format("%" PRIu64, LARGER(limit_mib, JVM_OWN_MIB + LEAST_HEAP_MIB) - JVM_OWN_MIB))},
  };
  return fill_command(command, (Placeholders){placeholders, COUNT_OF(placeholders)});
}

static const char *describe_build(const Compilation *job) {
  const Recipe *const recipe = job->recipe;
  const char *const tool = language_tool(recipe->language, recipe->toolchain).name;
  const Words options = words_joined(split_blanks(job->standard), flags_of(recipe));
  return shell_command(words_joined(words_joined(WORDS(tool), options), defines_of(recipe)));
}

static Command compiler_command(const Compilation *job) {
  return (Command){command_of(job, job->recipe->language->build, false), job->layout.folder,
                   .environment =
                       WORDS(format("TMPDIR=%s", scratch_folder()), "LC_ALL=C.UTF-8", "LANGUAGE"),
                   .seconds = BUILD_SECONDS};
}

static void deliver(const Compilation *job) {
  const Recipe *const recipe = job->recipe;
  const Language *const language = recipe->language;
  Program *const program = recipe->program;
  Words words = command_of(job, language->run, true);
  program->built_with = describe_build(job);
  program->tool_version =
      trim(format("%s %s", language->title, language_tool(language, recipe->toolchain).version));
  program->impl.source_digest = format("%016" PRIx64, job->key);
  if (find_program(words.items[0]) == NULL) {
    program->build_error =
        format("the build made no program, or '%s' is not installed", basename_of(words.items[0]));
    return;
  }
  words.items[0] = find_program(words.items[0]);
  program->words = words;
  // What is interpreted in place may import anything.
  program->footprint = !language->in_place   ? job->key
                       : language->countable ? digest_file(0, words.items[0])
                                             : 0;
}

// Options that lead a compiler to files of which the key knows nothing.
static bool reaches_out(Words flags) {
  bool reaches = getenv("CPATH") != NULL || getenv("C_INCLUDE_PATH") != NULL ||
                 getenv("CPLUS_INCLUDE_PATH") != NULL;
  FOR_EVERY(flag, flags) {
    reaches = reaches || *flag != '-' || strchr(flag, '/') != NULL ||
              strchr("IiLl", flag[1]) != NULL || strstr(flag, "native") != NULL ||
              strstr(flag, "profile") != NULL;
  }
  return reaches;
}

static Compilation job_for(Recipe *recipe) {
  const Language *const language = recipe->language;
  const Tool tool = language_tool(language, recipe->toolchain);
  const Words flags = flags_of(recipe);
  Compilation job = {recipe, lay_out_sources(recipe), scratch_path("build"), .standard = "",
                     .cacheable = !reaches_out(flags) && language->version != NULL};
  if (language->newest != NULL && strstr(join(flags, " "), "-std=") == NULL) {
    shell_split(language->newest, &job.newest);
    shell_split(language->older, &job.older);
  }
  const Words facts =
      WORDS(tool.name, tool.version, shell_command(flags), shell_command(defines_of(recipe)),
            recipe->main, language->run, join(job.newest, " "), language->build);
  const uint64_t sources = digest_sources(recipe);
  job.cacheable = job.cacheable && sources != 0;
  job.key = digest_text(sources, join(facts, "\n"));
  make_folders(job.folder);
  return job;
}

static bool take_from_cache(Compilation *job) {
  const char *const kept = job->cacheable ? cache_find(CACHE_SECTION, job->key) : NULL;
  if (kept == NULL || !is_file(path_join(kept, STANDARD_FILE))) {
    return false;
  }
  copy_tree(kept, job->folder);
  job->standard = read_file(path_join(job->folder, STANDARD_FILE));
  return true;
}

static void start(Compilation *job) {
  Words *const left = job->newest.count > 0 ? &job->newest : &job->older;
  if (left->count > 0) {
    job->standard = *left->items++;
    left->count--;
  }
  const Command command = compiler_command(job);
  job->process = process_start(&command);
  job->deadline = seconds_now() + BUILD_SECONDS;
}

// A missing compiler, a mistyped flag or an absent static libc is no fault of the solution.
static void require_working_toolchain(Compilation trial) {
  const Language *const language = trial.recipe->language;
  const char *const source = scratch_path(format("empty%s", extension_of(trial.layout.main)));
  write_file(source, language->empty_source);
  trial.layout.sources = WORDS(source);
  trial.standard = "";
  const Command command = compiler_command(&trial);
  const Completion completion = process_run(&command);
  if (!succeeded(&completion) || !is_file(path_join(trial.folder, "program"))) {
    fail(EXIT_TROUBLE,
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
    *job = job_for(recipe);
    return !recipe->program->impl.unavailable;
  }
  if (recipe->language->empty_source != NULL) {
    require_working_toolchain(*job);
  }
  recipe->program->build_error = job->error;
  return false;
}

// True if it is to be tried again.
static bool finish(Compilation *job) {
  job->process.seconds = 0.001;
  const Completion completion = process_wait(job->process);
  const char *const said = trim(format("%s\n%s", completion.out, completion.err));
  job->deadline = 0;
  if (succeeded(&completion) &&
      (job->recipe->language->empty_source == NULL || is_file(path_join(job->folder, "program")))) {
    write_file(path_join(job->folder, STANDARD_FILE), job->standard);
    if (job->cacheable) {
      cache_keep(CACHE_SECTION, job->key, job->folder, PROGRAMS_KEPT);
    }
    deliver(job);
    return false;
  }
  // A compiler that does not know the standard says so at once, and names no source.
  const bool unknown_standard = *job->standard != '\0' && strstr(said, job->standard) != NULL &&
                                strstr(said, job->layout.main) == NULL;
  if (!unknown_standard && job->error == NULL) {
    job->newest.count = 0;
    job->recipe->program->built_with = describe_build(job);
    job->error = completion.timed_out || *said == '\0'
                     ? format("the compiler %s", describe_ending(&completion))
                     : said;
  }
  const bool more = !completion.timed_out && job->newest.count + job->older.count > 0;
  job->error = more || job->error != NULL ? job->error : said;
  return more || give_up(job);
}

typedef LIST_OF(Compilation) Compilations;

static void run_jobs(Compilations jobs) {
  const size_t cores = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
  progress_stage(jobs.count == 1
                     ? format("building %s", printable(jobs.items->recipe->program->name))
                     : format("building %zu programs", jobs.count),
                 0.1);
  for (size_t started = 0, done = 0; done < jobs.count; usleep(2000)) {
    for (; started < jobs.count && started - done < cores; started++) {
      start(&jobs.items[started]);
    }
    FOR_EACH(job, jobs) {
      if (job->deadline > 0 &&
          (process_has_ended(&job->process) || seconds_now() > job->deadline)) {
        if (finish(job)) {
          start(job);
        } else {
          done++;
        }
      }
    }
    progress_step(done, jobs.count);
  }
  progress_clear();
}

void build_programs(Programs programs) {
  Compilations jobs = {0};
  FOR_EVERY(program, programs) {
    Recipe *const recipe = program->recipe;
    if (recipe == NULL || recipe->begun || program->impl.unavailable) {
      continue;
    }
    recipe->begun = true;
    if (recipe->language == NULL) {
      build_by_lines(recipe);
      continue;
    }
    Compilation job = job_for(recipe);
    if (recipe->language->build == NULL || take_from_cache(&job)) {
      deliver(&job);
    } else {
      APPEND(jobs, job);
    }
  }
  if (jobs.count > 0) {
    run_jobs(jobs);
  }
}
