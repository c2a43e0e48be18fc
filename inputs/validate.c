#include "validate.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *name_departure(int found, int expected, size_t offset) {
  switch (found) {
  case EOF:
    return "no final newline";
  case '\r':
    return "a CR or CRLF line end";
  case '\t':
    return "a tab";
  case '+':
    return "a plus sign";
  case '0':
    return "a leading zero";
  case 0x1A:
    return "a closing Ctrl-Z";
  case '\n':
    return expected == ' ' ? "a line break between values" : "a blank line";
  case ' ':
    return expected == '\n' ? "a space where the line should end" : "an extra space";
  default:
    break;
  }
  if (offset == 0 && (found == 0xEF || found >= 0xFE)) {
    return found == 0xEF ? "a UTF-8 byte-order mark" : "UTF-16";
  }
  return found >= 0x80 ? "a no-break space" : "an unusual blank";
}

static void note_departure(FILE *file, const char *clean, size_t size, Remark *note) {
  uint64_t line = 1;
  for (size_t offset = 0; offset <= size; offset++) {
    const int expected = offset < size ? clean[offset] : EOF;
    const int found = getc_unlocked(file);
    if (found != expected) {
      note->line = line;
      snprintf(note->text, sizeof note->text, "%s; harmless, but not the clean layout",
               name_departure(found, expected, offset));
      return;
    }
    line += found == '\n';
  }
}

static void compare_with_clean(const Kit *kit, const Instance *instance, int fd, Remark *note) {
  char *clean = NULL;
  size_t size = 0;
  FILE *const rendering = open_memstream(&clean, &size);
  if (rendering == NULL) {
    return;
  }
  instance_write(kit, instance, rendering);
  FILE *const file =
      fclose(rendering) == 0 && lseek(fd, 0, SEEK_SET) == 0 ? fdopen(dup(fd), "rb") : NULL;
  if (file != NULL) {
    note_departure(file, clean, size, note);
    fclose(file);
  }
  free(clean);
}

Validation validate_file(const Kit *kit, int fd) {
  static Reading reading;
  Validation validation = {0};
  Instance instance;
  reading_open(&reading, fd, NULL);
  if (instance_read(kit->problem, &reading, &instance)) {
    instance_check_promises(kit->problem, &instance, &reading);
    compare_with_clean(kit, &instance, fd, &validation.note);
    instance_free(&instance);
  }
  validation.failure = has_remark(&reading.refusal) ? reading.refusal : reading.note;
  reading_close(&reading);
  return validation;
}

bool instance_keeps_statement(const Kit *kit, const Instance *instance) {
  const Problem *const problem = kit->problem;
  bool in_bounds = in_range(problem->length.statement, instance->header.length) &&
                   in_range(problem->parameter.statement, instance->header.parameter);
  for (uint32_t i = 0; in_bounds && i < instance->header.length; i++) {
    in_bounds = in_range(problem->value.statement, instance->values[i]);
  }
  static Reading remarks; // of no file: it only collects what the checks say
  memset(&remarks, 0, offsetof(Reading, text));
  if (in_bounds && problem->check_header != NULL) {
    problem->check_header(&remarks, instance->header);
  }
  if (in_bounds) {
    instance_check_promises(problem, instance, &remarks);
  }
  return in_bounds && !has_remark(&remarks.refusal) && !has_remark(&remarks.note);
}
