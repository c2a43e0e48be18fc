// A package's input validators, which say whether the statement allows an input.
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "load/package/contents.h"
#include "model/identity.h"
#include "model/run_folder.h"
#include "process/store.h"

enum { SHOWN_BYTES = 300 };

void add_validator(Contents *contents, FindValidator *find, const void *context, const char *name,
                   int valid_status) {
  Error *const outer = contents->task.error;
  Error *const own = contents->task.error = allocate(1, sizeof(Error));
  const Program *program = find(context, name);
  contents->task.error = outer;
  if (has_error(own)) {
    program = NEW(Program, {.name = plain_name(name), .impl = {.skipped = own->message}});
  }
  APPEND(contents->validators, (Validator){.program = program, .valid_status = valid_status});
  contents->task.validator_count = contents->validators.count;
}

static const Program *plain_validator_at(const void *contents, const char *path) {
  return helper_at(contents, path, WORDS("."));
}

void add_plain_validator(Contents *contents, const char *path) {
  add_validator(contents, plain_validator_at, contents, path, 0);
}

// Python's traceback ends in the check that failed, a line that points at part of it, and the
// error.
static const char *validators_words(const Completion *completion) {
  const char *const said = trim(*trim(completion->err) != '\0' ? completion->err : completion->out);
  Words lines = {0};
  FOR_EVERY(line, split(said, "\r\n")) {
    if (line[strspn(line, " \t^~")] != '\0') {
      APPEND(lines, trim(line));
    }
  }
  const size_t skipped = starts_with(said, "Traceback") && lines.count > 2 ? lines.count - 2 : 0;
  const char *const words =
      join((Words){.items = lines.items + skipped, .count = lines.count - skipped}, " | ");
  return printable(plain_name(shorten(words, SHOWN_BYTES)));
}

static const char *describe_refusal(const Validator *validator, Completion completion) {
  const bool silent = *trim(completion.err) == '\0' && *trim(completion.out) == '\0';
  return silent ? format("%s %s%s", validator->program->name, describe_ending(&completion),
                         completion.status == 0 && completion.signal == 0
                             ? format(", and only %d accepts", validator->valid_status)
                             : "")
                : format("%s says: %s", validator->program->name, validators_words(&completion));
}

static Completion run_validator(const Task *task, const Program *program, const Case *test,
                                Words arguments) {
  StoreKey key = {0};
  Completion completion;
  if (task->screening == SCREEN_OR_RECALL) {
    key = (StoreKey){.table = digest_program(0, program),
                     .entry = digest_words(digest_input(0, task, test), arguments)};
    if (recall_completion(key, &completion)) {
      return completion;
    }
    dependencies_begin();
  }
  const int input = sealed_copy(test->path);
  const Words words =
      MAP(Words, word, program->words, word == INPUT_SLOT ? descriptor_path(input) : word);
  const Command command = {.words = words_joined(words_joined(words, arguments), test->arguments),
                           .folder = scratch_path("validating"),
                           .input = descriptor_path(input),
                           .input_is_a_copy = true,
                           .environment = program->environment};
  place_files(task, program, test, command.folder);
  completion = run_helper(&command);
  keep_completion(key, &completion, dependencies_end());
  close(input);
  remove_tree(command.folder);
  return completion;
}

// NULL if it can run.
static const char *why_unavailable(const Validator *validator) {
  const Program *const program = validator->program;
  if (program_skipped(program) != NULL) {
    return program_skipped(program);
  }
  if (program->build.error != NULL) {
    return format("it does not build: %s", first_complaint(program->build.error));
  }
  return validator->has_hung ? "it did not finish in time" : NULL;
}

// How it failed, if that says nothing of the input; or NULL. A shell exits with 126 or 127 for a
// command that it cannot run.
static const char *why_no_answer(const Completion *completion) {
  if (completion->start_error != 0 || completion->signal == SIGKILL ||
      completion->signal == SIGXFSZ || completion->status == 126 || completion->status == 127) {
    return format("it %s", describe_ending(completion));
  }
  const bool lacks_module = strstr(completion->err, "\nModuleNotFoundError: ") != NULL ||
                            strstr(completion->err, "\nImportError: ") != NULL;
  return lacks_module ? format("it cannot start: %s", validators_words(completion)) : NULL;
}

static void ask_validator(const Task *task, Validator *validator, const Case *test, Words arguments,
                          Validity *validity) {
  const char *why = why_unavailable(validator);
  Completion completion = {0};
  if (why == NULL) {
    completion = run_validator(task, validator->program, test, arguments);
    validator->has_hung |= completion.timed_out;
    why = validator->has_hung ? why_unavailable(validator) : why_no_answer(&completion);
  }
  if (why != NULL) {
    APPEND(validity->unchecked, format("The input validator %s is skipped: %s.",
                                       validator->program->name, printable(why)));
    return;
  }
  validity->checked = true;
  if (completion.signal != 0 || completion.status != validator->valid_status) {
    validity->failure =
        format("%s: %s", printable(test->name), describe_refusal(validator, completion));
  }
}

// An input that is meant to be invalid may be so because of its line ends, so it is not cleaned.
Validity run_validators(const Task *task, const Case *test) {
  const Contents *const contents = task->source;
  if (contents->validators.count == 0) {
    return (Validity){0};
  }
  build_programs(task, MAP(Programs, validator, contents->validators, validator.program));
  const Words *const arguments =
      test->validator_arguments != NULL ? test->validator_arguments : contents->validator_arguments;
  Case clean = *test;
  clean.path = test->invalid ? test->path : clean_copy(test->path);
  Validity validity = {0};
  for (size_t i = 0; i < contents->validators.count && validity.failure == NULL; i++) {
    ask_validator(task, &contents->validators.items[i], &clean,
                  arguments != NULL ? arguments[i] : (Words){0}, &validity);
  }
  if (clean.path != test->path) {
    validity.note = format("%s: it was checked as UTF-8 with LF line ends", printable(test->name));
    remove_tree(clean.path);
  }
  return validity;
}
