#include "gate/listing.h"

enum { OLDEST_PROTOCOL = 2 };

static uint32_t number(const char *word) {
  uint64_t value;
  return parse_unsigned(word, &value) && value <= UINT32_MAX ? (uint32_t)value : 0;
}

static bool is_line(Words fields, const char *keyword, size_t known_fields) {
  return fields.count > known_fields && same_text(fields.items[0], keyword);
}

static Subject kernel_of(const char *const *fields) {
  const uint32_t checked = number(fields[4]);
  const uint32_t ceiling = number(fields[5]);
  return (Subject){.row = format("%s/%s", fields[1], fields[2]),
                   .kind = KIND_KERNEL,
                   .problem = fields[1],
                   .name = fields[2],
                   .available = number(fields[3]) != 0,
                   .length = ceiling != 0 && ceiling < checked ? ceiling : checked};
}

static Subject reader_of(const char *const *fields, const ListedProblem *problem) {
  return (Subject){.row = format("%s/read/%s", problem->name, fields[1]),
                   .kind = KIND_READER,
                   .problem = problem->name,
                   .name = fields[1],
                   .available = number(fields[2]) != 0,
                   .length = problem->max_length};
}

bool listing_parse(const char *text, Listing *listing) {
  *listing = (Listing){0};
  uint32_t protocol = 0;
  LIST_OF(Words) reader_lines = {0};
  const Words lines = split(text, "\n");
  FOR_EACH(line, lines) {
    const Words fields = split_blanks(*line);
    const char *const *const field = fields.items;
    if (is_line(fields, "protocol", 1)) {
      protocol = number(field[1]);
    } else if (is_line(fields, "reader", 2)) {
      APPEND(reader_lines, fields);
    } else if (is_line(fields, "problem", 5)) {
      APPEND(listing->problems, (ListedProblem){field[1], number(field[2]), number(field[3]),
                                                field[4], split(field[5], ",")});
    } else if (is_line(fields, "kernel", 5) && listed_problem(listing, field[1]) != NULL) {
      APPEND(listing->subjects, kernel_of(field));
    }
  }
  FOR_EACH(problem, listing->problems) {
    FOR_EACH(fields, reader_lines) {
      APPEND(listing->subjects, reader_of(fields->items, problem));
    }
  }
  return protocol >= OLDEST_PROTOCOL;
}

const ListedProblem *listed_problem(const Listing *listing, const char *name) {
  FOR_EACH(problem, listing->problems) {
    if (same_text(problem->name, name)) {
      return problem;
    }
  }
  return NULL;
}

const Subject *listed_subject(const Listing *listing, const char *row) {
  FOR_EACH(subject, listing->subjects) {
    if (same_text(subject->row, row)) {
      return subject;
    }
  }
  return NULL;
}
