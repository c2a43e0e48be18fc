#include "load/builtin/instances.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "read/careful.h"
#include "solve.h"
#include "validate.h"

// As copying a file does. Linux caches a file in pieces as large as the writes that made it, and
// reads small ones back more slowly. One stream at a time.
static void write_in_large_pieces(FILE *stream) {
  static char buffer[1 << 20];
  setvbuf(stream, buffer, _IOFBF, sizeof buffer);
}

void instance_save(const Kit *kit, const Instance *instance, const char *path) {
  FILE *const stream = create_file(path);
  write_in_large_pieces(stream);
  instance_write(kit, instance, stream);
  finish_file(stream, path);
}

static const char *save_answer(int64_t answer) {
  const char *const path = scratch_path("case.out");
  write_file(path, format("%" PRId64 "\n", answer));
  return path;
}

typedef struct Solving {
  const Problem *problem;
  const Instance *instance;
  int64_t answer;
} Solving;

static void *solve_by_reference(void *context) {
  Solving *const solving = context;
  solving->answer = instance_answer(solving->problem, solving->instance);
  return NULL;
}

// Solving a large input takes about as long as writing and checking it, so these are done at once.
void case_fill(Case *test, const Kit *kit, const Instance *instance) {
  Solving solving = {.problem = kit->problem, .instance = instance};
  pthread_t solver;
  const bool started = pthread_create(&solver, NULL, solve_by_reference, &solving) == 0;
  test->path = scratch_path("case.in");
  instance_save(kit, instance, test->path);
  test->invalid = !instance_keeps_statement(kit, instance);
  if (started) {
    pthread_join(solver, NULL);
  } else {
    solve_by_reference(&solving);
  }
  test->answer = save_answer(solving.answer);
  test->checker = check_tokens;
  test->length = instance->header.length;
}

void kit_generate(const Task *task, Case *test) {
  const Kit *const kit = kit_of(task);
  Instance instance = shape_generate(shape_named(kit, test->shape), test->length, test->seed);
  case_fill(test, kit, &instance);
  instance_free(&instance);
}

void kit_print_input(const Task *task, const Case *test, FILE *stream) {
  Instance instance =
      shape_generate(shape_named(kit_of(task), test->shape), test->length, test->seed);
  write_in_large_pieces(stream);
  instance_write(kit_of(task), &instance, stream);
  instance_free(&instance);
}

static const char *remark_text(const char *name, const Remark *remark) {
  if (!has_remark(remark)) {
    return NULL;
  }
  FILE *const stream = text_begin();
  print_remark(stream, name, remark);
  return trim(text_end(stream));
}

Validity kit_validate(const Task *task, const Case *test) {
  const int fd = open_for_reading(test->path);
  const Validation validation = validate_file(kit_of(task), fd);
  close(fd);
  return (Validity){.checked = true,
                    .failure = remark_text(test->name, &validation.failure),
                    .note = remark_text(test->name, &validation.note)};
}

// Reads a file as the solvers do. It is an error if they would refuse it.
static bool instance_load(const Task *task, const char *path, Instance *instance) {
  static Reading reading;
  const Kit *const kit = kit_of(task);
  const int fd = open_for_reading(path);
  reading_open(&reading, fd, scan_buffered);
  if (instance_read(kit->problem, &reading, instance)) {
    instance_check_promises(kit->problem, instance, &reading);
  }
  const char *const refusal = remark_text(path, &reading.refusal);
  if (refusal != NULL) {
    instance_free(instance);
    set_error(task->error, "%s", refusal);
  }
  reading_close(&reading);
  close(fd);
  return refusal == NULL;
}

static bool is_within_bounds(const Problem *problem, const Instance *instance) {
  for (uint32_t i = 0; i < instance->header.length; i++) {
    if (!in_range(problem->value.statement, instance->values[i])) {
      return false;
    }
  }
  return in_range(problem->length.statement, instance->header.length) &&
         in_range(problem->parameter.statement, instance->header.parameter);
}

// A cut seldom keeps the rules between its numbers, so the kit repairs it.
bool kit_admit(const Task *task, Case *test) {
  static Reading reading;
  const Kit *const kit = kit_of(task);
  const int fd = open_for_reading(test->path);
  reading_open(&reading, fd, scan_buffered);
  Instance instance;
  const bool is_read = instance_read(kit->problem, &reading, &instance);
  reading_close(&reading);
  close(fd);
  const bool is_usable = is_read && is_within_bounds(kit->problem, &instance);
  if (is_usable) {
    if (kit->repair != NULL) {
      kit->repair(&instance);
    }
    case_fill(test, kit, &instance);
  }
  instance_free(&instance);
  return is_usable && !test->invalid;
}

// Through the careful reader, so that an answer file may be saved in any way that an input may.
static int64_t read_answer(const char *path, Error *error) {
  static TextInput text;
  if (!check_readable(path, error)) {
    return 0;
  }
  const int fd = open_for_reading(path);
  text_open(&text, fd);
  const Token token = careful_peek(&text.input);
  const char *const word = copy_text((const char *)text.input.cursor, token.length);
  careful_take(&text.input, token);
  uint64_t size;
  if (!parse_unsigned(word + (*word == '-' || *word == '+' ? 1 : 0), &size) || size > INT64_MAX ||
      strlen(word) != token.length || careful_peek(&text.input).kind != TOKEN_END) {
    set_error(error, "%s: expected one whole number, the answer, and nothing else", path);
    size = 0;
  }
  close(fd);
  return *word == '-' ? -(int64_t)size : (int64_t)size;
}

Case kit_adopt(const Task *task, Case *given) {
  given->answer =
      given->answer != NULL ? save_answer(read_answer(given->answer, task->error)) : NULL;
  Instance instance;
  if (!instance_load(task, given->path, &instance)) {
    return *given;
  }
  given->length = instance.header.length;
  Case clean = *given;
  case_fill(&clean, kit_of(task), &instance);
  given->invalid = clean.invalid;
  given->answer = given->answer != NULL ? given->answer : clean.answer;
  instance_free(&instance);
  return clean;
}
