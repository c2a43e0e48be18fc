// Every form of file that docs/problems.md accepts or refuses, made for any problem.
#ifndef HEADROOM_TESTS_FORMS_H
#define HEADROOM_TESTS_FORMS_H

#include "kit.h"
#include "support/layouts.h"

typedef struct Form {
  const Kit *kit;
  char name[96];
  const Layout *layout;
  Bytes bytes;
  int64_t answer;      // of an accepted form
  uint64_t line;       // of a refused form's fault
  char complaint[160]; // how its refusal begins
} Form;

typedef void FormVisitor(const Form *form, const void *context);

void each_accepted_form(const Kit *kit, FormVisitor *visit, const void *context);

// With `every_layout`, each fault comes again in each encoding and with each kind of line end.
void each_refused_form(const Kit *kit, bool every_layout, FormVisitor *visit, const void *context);

#endif
