#include "support/forms.h"

#include <inttypes.h>

#include "support/suite.h"

// Enough values on either side of a fault for the vector readers to be at work there.
enum { FORM_LENGTH = 150, FAULTY_VALUE = 70 };

typedef enum Place { THE_LENGTH, THE_PARAMETER, A_VALUE, THE_LAST_VALUE, THE_END } Place;

typedef struct Fault {
  Place place;
  const char *word;  // stands there instead; empty to leave the number out
  const char *found; // what the refusal calls it, or NULL for the word in quotes
} Fault;

static const Fault faults[] = {
    {THE_LENGTH, .word = "0"},
    {THE_LENGTH, .word = "-1"},
    {THE_LENGTH, .word = "n"},
    {THE_LENGTH, .word = "4294967297"},
    {THE_LENGTH, .word = "1000000000000000000"},
    {A_VALUE, .word = "-5"},
    {A_VALUE, .word = "-0"},
    {A_VALUE, .word = "+"},
    {A_VALUE, .word = "x"},
    {A_VALUE, .word = "12a"},
    {A_VALUE, .word = "1.5"},
    {A_VALUE, .word = "1e5"},
    {A_VALUE, .word = "1,000"},
    {A_VALUE, .word = "0x10"},
    {A_VALUE, "7\x01", "'7\\x01'"},
    {A_VALUE, .word = "4294967297"},
    {A_VALUE, .word = "18446744073709551617"},
    {A_VALUE, "00000000000000000000000000000000000000000000000000000000000000001",
     "'000000000000000000000000...' (longer than 64 characters)"},
    {A_VALUE, "\x1A 5", "'5' after a closing Ctrl-Z"},
    {THE_LAST_VALUE, .word = "1;"},
    {THE_LAST_VALUE, "", "the end of the file"},
    {THE_END, .word = "1"},
    {THE_END, .word = "end"},
};

typedef struct Maker {
  const Kit *kit;
  Instance instance;
  size_t layout_count;
  FormVisitor *visit;
  const void *context;
} Maker;

static Instance sample_instance(const Kit *kit) {
  const uint32_t most = kit->problem->length.statement.max;
  return shape_generate(&kit->shapes[0], most < FORM_LENGTH ? most : FORM_LENGTH, DEFAULT_SEED);
}

void each_accepted_form(const Kit *kit, FormVisitor *visit, const void *context) {
  Instance instance = sample_instance(kit);
  Bytes clean = bytes_of_instance(kit, &instance);
  FOR_ROWS(layout, layouts, layout_count) {
    Form form = {kit, .bytes = lay_out(&clean, layout), .layout = layout,
                 .answer = instance_answer(kit->problem, &instance)};
    snprintf(form.name, sizeof form.name, "%s", layout->name);
    trying("%s, %s", kit->problem->name, form.name);
    visit(&form, context);
    bytes_free(&form.bytes);
  }
  bytes_free(&clean);
  instance_free(&instance);
}

static void visit_refused(const Maker *maker, Form form, Bytes clean, const char *name) {
  FOR_ROWS(layout, layouts, maker->layout_count) {
    if (layout->keeps_faults) {
      form.layout = layout;
      form.bytes = lay_out(&clean, layout);
      snprintf(form.name, sizeof form.name, "%.32s on line %" PRIu64 ", %s", name, form.line,
               layout->name);
      trying("%s, %s", maker->kit->problem->name, form.name);
      maker->visit(&form, maker->context);
      bytes_free(&form.bytes);
    }
  }
  bytes_free(&clean);
}

static void add_number(Bytes *bytes, uint32_t number, const char *instead, const char *after) {
  char digits[16];
  snprintf(digits, sizeof digits, "%" PRIu32, number);
  bytes_add_text(bytes, instead != NULL ? instead : digits);
  bytes_add_text(bytes, instead != NULL && *instead == '\0' ? "" : after);
}

// With one value a line, so that the line in the refusal says which it was.
static void visit_fault(const Maker *maker, Fault fault) {
  const Problem *const problem = maker->kit->problem;
  const Header header = maker->instance.header;
  const bool has_parameter = problem->parameter.name != NULL;
  const uint32_t faulty = fault.place == A_VALUE          ? FAULTY_VALUE % header.length
                          : fault.place == THE_LAST_VALUE ? header.length - 1
                                                          : header.length;
  Bytes clean = {0};
  add_number(&clean, header.length, fault.place == THE_LENGTH ? fault.word : NULL,
             has_parameter ? " " : "\n");
  if (has_parameter) {
    add_number(&clean, header.parameter, fault.place == THE_PARAMETER ? fault.word : NULL, "\n");
  }
  for (uint32_t i = 0; i < header.length; i++) {
    add_number(&clean, maker->instance.values[i], i == faulty ? fault.word : NULL, "\n");
  }
  add_number(&clean, 0, fault.place == THE_END ? fault.word : "", "\n");

  const char *const expected[] = {problem->length.name, problem->parameter.name,
                                  problem->value.name, problem->value.name, "the end of the file"};
  const char *const quote = fault.found != NULL ? "" : "'";
  Form form = {maker->kit, .line = fault.place < A_VALUE ? 1 : faulty + (*fault.word ? 2 : 1)};
  snprintf(form.complaint, sizeof form.complaint, "found %s%s%s, expected %s", quote,
           fault.found != NULL ? fault.found : fault.word, quote, expected[fault.place]);
  visit_refused(maker, form, clean, fault.found != NULL ? fault.found : fault.word);
}

static void visit_bounds(const Maker *maker, Place place, const Field *field) {
  char word[24];
  if (field->name != NULL) {
    snprintf(word, sizeof word, "%" PRIu64, (uint64_t)field->accepted.max + 1);
    visit_fault(maker, (Fault){place, .word = word});
    snprintf(word, sizeof word, "%" PRId64, (int64_t)field->accepted.min - 1);
    visit_fault(maker, (Fault){place, .word = word});
  }
}

static void visit_blank_file(const Maker *maker, const char *text, uint64_t line) {
  Form form = {maker->kit, .line = line};
  snprintf(form.complaint, sizeof form.complaint, "found the end of the file, expected %s",
           maker->kit->problem->length.name);
  Bytes clean = {0};
  bytes_add_text(&clean, text);
  visit_refused(maker, form, clean, "no number");
}

void each_refused_form(const Kit *kit, bool every_layout, FormVisitor *visit, const void *context) {
  Maker maker = {kit, sample_instance(kit), every_layout ? layout_count : 1, visit, context};
  visit_blank_file(&maker, "", 1);
  visit_blank_file(&maker, " \n\n", 2);
  FOR_ALL(fault, faults) {
    visit_fault(&maker, *fault);
  }
  visit_bounds(&maker, THE_LENGTH, &kit->problem->length);
  visit_bounds(&maker, THE_PARAMETER, &kit->problem->parameter);
  visit_bounds(&maker, A_VALUE, &kit->problem->value);
  instance_free(&maker.instance);
}
