#include "problem/cases.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "read/careful.h"
#include "solve.h"

typedef struct Generated {
  const Shape *shape;
  uint64_t seed;
  Case test;
} Generated;

static LIST_OF(Generated) generated;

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

Case case_of_instance(const Kit *kit, const Instance *instance, const char *name) {
  const Case test = {name, scratch_path("case.in"), instance->header.length,
                     instance_answer(kit->problem, instance)};
  instance_save(kit, instance, test.path);
  return test;
}

Case case_of_shape(const Kit *kit, const Shape *shape, uint32_t length, uint64_t seed) {
  FOR_EACH(known, generated) {
    if (known->shape == shape && known->seed == seed && known->test.length == length) {
      return known->test;
    }
  }
  Instance instance = shape_generate(shape, length, seed);
  const Case test = case_of_instance(
      kit, &instance, format("%s --n %" PRIu32 " --seed %" PRIu64, shape->name, length, seed));
  instance_free(&instance);
  APPEND(generated, (Generated){shape, seed, test});
  return test;
}

void cases_discard(void) {
  FOR_EACH(known, generated) {
    remove_tree(known->test.path);
  }
  generated.count = 0;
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

static Case case_of_file(const Kit *kit, const char *name, const char *path, int64_t answer) {
  Instance instance = instance_load(kit, path);
  instance_free(&instance);
  return (Case){name, absolute_path(path), instance.header.length, answer};
}

Cases cases_of_examples(const Kit *kit) {
  Cases cases = {0};
  for (const Example *example = kit->examples; example < kit->examples + kit->example_count;
       example++) {
    const char *const path = scratch_path("example.in");
    write_file(path, example->text);
    APPEND(cases, case_of_file(kit, format("example %s", example->name), path, example->answer));
  }
  return cases;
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

static bool has_extension(const char *name, size_t stem, const char *extension) {
  return strcasecmp(name + stem, extension) == 0;
}

static const char *answer_name(Words names, const char *input, size_t stem) {
  FOR_EACH(name, names) {
    if (strncmp(*name, input, stem) == 0 &&
        (has_extension(*name, stem, ".out") || has_extension(*name, stem, ".ok") ||
         has_extension(*name, stem, ".ans"))) {
      return *name;
    }
  }
  return NULL;
}

Cases cases_of_folder(const Kit *kit, const char *folder) {
  const Words names = list_folder(folder);
  Cases cases = {0};
  FOR_EACH(name, names) {
    const char *const dot = strrchr(*name, '.');
    // Archives made on a Mac hold a hidden twin of each file.
    if (dot == NULL || **name == '.' || !has_extension(dot, 0, ".in")) {
      continue;
    }
    const char *const path = path_join(folder, *name);
    const char *const answer = answer_name(names, *name, (size_t)(dot - *name));
    if (answer == NULL) {
      fail(EXIT_TROUBLE,
           "%s has no answer beside it: expected the same name with .out, .ok or .ans", path);
    }
    APPEND(cases, case_of_file(kit, *name, path, read_answer(path_join(folder, answer))));
  }
  if (cases.count == 0) {
    fail(EXIT_TROUBLE, "%s holds no tests: expected NAME.in files, each with NAME.out, .ok or .ans",
         folder);
  }
  return cases;
}
