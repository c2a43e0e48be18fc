#include "problem/instances.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "read/careful.h"
#include "solve.h"
#include "validate.h"

void write_in_large_pieces(FILE *stream) {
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

void case_fill(Case *test, const Kit *kit, const Instance *instance) {
  test->path = scratch_path("case.in");
  instance_save(kit, instance, test->path);
  test->answer = save_answer(instance_answer(kit->problem, instance));
  test->checker = check_tokens;
  test->length = instance->header.length;
}

void kit_generate(const Task *task, Case *test) {
  const Kit *const kit = task->source;
  Instance instance = shape_generate(shape_named(kit, test->shape), test->length, test->seed);
  case_fill(test, kit, &instance);
  test->invalid = !instance_keeps_statement(kit, &instance);
  instance_free(&instance);
}

Instance instance_load(const Kit *kit, const char *path) {
  static Reading reading;
  const int fd = open_for_reading(path);
  reading_open(&reading, fd, scan_buffered);
  Instance instance;
  if (instance_read(kit->problem, &reading, &instance)) {
    instance_check_promises(kit->problem, &instance, &reading);
  }
  if (has_remark(&reading.refusal)) {
    instance_free(&instance);
    Writer writer;
    print_remark(writer_open(&writer), path, &reading.refusal);
    fail(EXIT_TROUBLE, "%s", trim(writer_close(&writer)));
  }
  reading_close(&reading);
  close(fd);
  return instance;
}

// Through the careful reader, so that an answer file may be saved in any way that an input may.
static int64_t read_answer(const char *path) {
  static TextInput text;
  const int fd = open_for_reading(path);
  text_open(&text, fd);
  const Token token = careful_peek(&text.input);
  const char *const word = copy_text((const char *)text.input.cursor, token.length);
  careful_take(&text.input, token);
  uint64_t size;
  if (!parse_unsigned(word + (*word == '-' || *word == '+' ? 1 : 0), &size) || size > INT64_MAX ||
      strlen(word) != token.length || careful_peek(&text.input).kind != TOKEN_END) {
    fail(EXIT_TROUBLE, "%s: expected one whole number, the answer, and nothing else", path);
  }
  close(fd);
  return *word == '-' ? -(int64_t)size : (int64_t)size;
}

Case kit_adopt(const Task *task, Case *given) {
  given->answer = given->answer != NULL ? save_answer(read_answer(given->answer)) : NULL;
  Instance instance = instance_load(task->source, given->path);
  given->length = instance.header.length;
  given->invalid = !instance_keeps_statement(task->source, &instance);
  Case clean = *given;
  if (!given->invalid) {
    case_fill(&clean, task->source, &instance);
  }
  instance_free(&instance);
  return clean;
}
