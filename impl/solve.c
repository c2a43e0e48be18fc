#include "solve.h"

#include <inttypes.h>

#include "cpu_cap.h"

bool read_header(const Problem *problem, Reading *reading, Header *header) {
  *header = (Header){0};
  if (!reading_field(reading, &problem->length, &header->length) ||
      (problem->parameter.name != NULL &&
       !reading_field(reading, &problem->parameter, &header->parameter))) {
    return false;
  }
  if (problem->check_header != NULL) {
    problem->check_header(reading, *header);
  }
  return !has_remark(&reading->refusal);
}

bool solve(const Problem *problem, const Impl *impl, Reading *reading, int64_t *answer) {
  Header header;
  if (!read_header(problem, reading, &header)) {
    return false;
  }
  const Impl *const capable = impl_default(problem, cpu_level(), header.length);
  if (impl == NULL) {
    impl = capable;
  } else if (!impl_serves(impl, header.length)) {
    reading_remark(
        reading, &reading->refusal,
        "found %s = %" PRIu32 ", expected at most %" PRIu32 " for %s; --impl %s can serve",
        problem->length.name, header.length, impl->max_length, impl->name, capable->name);
    return false;
  }
  const Outcome outcome =
      impl->kernel(header, reading_values(reading, &problem->value, header.length));
  if (!outcome.solved) {
    reading_remark(reading, &reading->refusal, "%s ran out of memory for %s = %" PRIu32, impl->name,
                   problem->length.name, header.length);
  }
  if (reading_finish(reading) && problem->check_outcome != NULL) {
    problem->check_outcome(reading, header, outcome);
  }
  *answer = outcome.answer;
  return !has_remark(&reading->refusal);
}

void print_remark(FILE *stream, const char *path, const Remark *remark) {
  for (const char *byte = path; *byte != '\0'; byte++) {
    fputc((uint8_t)*byte < ' ' ? '?' : *byte, stream);
  }
  if (remark->line != 0) {
    fprintf(stream, ": line %" PRIu64, remark->line);
  }
  fprintf(stream, ": %s\n", remark->text);
}
