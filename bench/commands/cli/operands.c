// What the operands name: a built-in problem, a path, or a library's test that brings its problem.
#include <string.h>

#include "commands/cli/invocation.h"
#include "load/builtin/builtin.h"

bool is_path(const char *name) { return name != NULL && !words_contain(builtin_names(), name); }

// It may end in @REF.
static const char *file_of(const char *name) {
  const char *const at = strchr(name + (*name != '\0'), '@');
  return at == NULL || is_file(name) ? name : copy_text(name, (size_t)(at - name));
}

ProblemPlace place_named(const Invocation *invocation, const char *name) {
  ProblemPlace place = is_path(name) ? place_of(name) : (ProblemPlace){.path = name};
  if (place.in_library == NULL || !invocation->subcommand->takes_test_alone) {
    return place;
  }
  FOR_EVERY(operand, invocation->operands) {
    const ProblemPlace other = place_of(file_of(operand));
    if (other.in_library != NULL && !join_places(&place, other) &&
        !same_text(other.name, place.name)) {
      fail(EXIT_TROUBLE, "%s is a test of %s, but %s is one of %s", name, place.name, operand,
           other.name);
    }
  }
  return place;
}

void name_problem_of_test(Invocation *invocation, size_t most_operands) {
  const Words given = invocation->operands;
  const char *const first = given.count > 0 ? file_of(given.items[0]) : NULL;
  if (given.count >= most_operands || !is_path(first) || place_of(first).in_library == NULL) {
    return;
  }
  invocation->operands = words_joined(WORDS(first), given);
  if (given.count == 1 && same_text(invocation->subcommand->name, "race")) {
    APPEND(invocation->operands, JUDGES_SOLUTION);
  }
}

Words shortest_operands(Words operands) {
  const bool is_repeated = operands.count > 1 && is_file(operands.items[0]) &&
                           same_text(operands.items[0], file_of(operands.items[1]));
  return is_repeated ? (Words){.items = operands.items + 1, .count = operands.count - 1} : operands;
}
