#include "judge/hints.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "problem/contest_files.h"

static const uint64_t AMPLE_STACK_KIB = UINT64_C(4) << 20;

// A string is closed by a quote in a source, and by a zero byte in an executable.
static bool is_delimiter(char byte) { return byte == '"' || byte == '\'' || byte == '\0'; }

// The first string in the file that ends in `extension` and is not the contest's input, or NULL.
static const char *foreign_name(const Solution *solution, const char *extension) {
  const char *const end = solution->bytes + solution->size;
  const size_t length = strlen(extension);
  for (const char *found = solution->bytes;
       (found = memmem(found, (size_t)(end - found), extension, length)) != NULL; found++) {
    const char *start = found;
    while (start > solution->bytes && isgraph((uint8_t)start[-1]) && !is_delimiter(start[-1])) {
      start--;
    }
    const char *const name = copy_text(start, (size_t)(found - start) + length);
    if (start < found && start > solution->bytes && is_delimiter(start[-1]) &&
        is_delimiter(found[length]) &&
        !words_contain(contest_files(solution->kit->problem, ".in"), name)) {
      return name;
    }
  }
  return NULL;
}

static void hint_at_files(Words *hints, const Solution *solution, const Trial *trial) {
  const char *const stem = solution->kit->problem->file_stems[0];
  const char *name = foreign_name(solution, ".in");
  name = name != NULL ? name : foreign_name(solution, ".txt");
  if (name != NULL && !words_contain(trial->other_files, name)) {
    APPEND(*hints, format("It names the file %s, which it could not have opened: the input is in "
                          "%s.in and on standard input.",
                          name, stem));
  }
  if (trial->other_files.count > 0 && trial->run.completion.out_size == 0) {
    APPEND(*hints, format("It wrote %s, but the answer belongs in %s.out or on standard output.",
                          join(trial->other_files, ", "), stem));
  }
}

static bool declares_void_main(const Solution *solution) {
  const Words words = split(solution->bytes, " \t\r\n(");
  for (size_t i = 1; i < words.count; i++) {
    if (same_text(words.items[i - 1], "void") && same_text(words.items[i], "main")) {
      return true;
    }
  }
  return false;
}

static const char *hint_at_status(const Solution *solution, const Case *input, const Trial *trial) {
  if (declares_void_main(solution)) {
    return "It declares 'void main', so its exit status is left to chance. Declare 'int main' and "
           "return 0.";
  }
  return same_text(trim(trial->run.completion.out), format("%" PRId64, input->answer))
             ? "Its answer was right, but a judge also wants exit status 0."
             : NULL;
}

static const char *hint_at_signal(const Solution *solution, const Case *input, const Trial *trial,
                                  Rules rules) {
  const uint64_t stack_kib = rules.stack_kib;
  rules.stack_kib = AMPLE_STACK_KIB;
  switch (trial->run.completion.signal) {
  case SIGSEGV:
    if (trial_run(solution, input, rules).run.completion.signal == SIGSEGV) {
      return "Look for an index out of bounds, an array that is too small, or a null pointer.";
    }
    return format("This is a stack overflow: with more than its %s of stack, it gets further. Look "
                  "for deep recursion or a large local array.",
                  show_kib(stack_kib));
  case SIGFPE:
    return "Look for a division or a remainder by zero.";
  case SIGABRT:
    return "Look for a failed assertion, an uncaught exception or a write past an allocation.";
  case SIGILL:
    return "Look for a missing return, or an instruction that this CPU lacks.";
  case SIGXFSZ:
    return format("It wrote more than %s to standard error or to a file.",
                  show_kib(OUTPUT_LIMIT_KIB));
  default:
    return NULL;
  }
}

static const char *hint_at_answer(const Case *input, const Trial *trial) {
  if (trial->flooded) {
    return "It floods its output. The answer is one number.";
  }
  const Words tokens = split_blanks(trial->run.completion.out);
  if (tokens.count != 1) {
    return words_contain(tokens, format("%" PRId64, input->answer))
               ? "It prints more than the answer. Send prompts and debugging to standard error."
               : NULL;
  }
  const int64_t printed = strtoll(tokens.items[0], NULL, 10);
  return printed != input->answer && (uint32_t)printed == (uint32_t)input->answer
             ? "The two agree in their low 32 bits: a sum or a format needs 64."
             : NULL;
}

static const char *hint_at_verdict(const Solution *solution, const Case *input, const Trial *trial,
                                   Rules rules) {
  if (trial->verdict == VERDICT_WA) {
    return hint_at_answer(input, trial);
  }
  if (trial->verdict == VERDICT_RE) {
    return trial->run.completion.signal != 0 ? hint_at_signal(solution, input, trial, rules)
                                             : hint_at_status(solution, input, trial);
  }
  return NULL;
}

Words hints_on_trial(const Solution *solution, const Case *input, const Trial *trial, Rules rules) {
  Words hints = {0};
  // A name in the file may be dead code, so it counts only against a program that fails an example.
  const Case example = cases_of_examples(solution->kit).items[0];
  if (foreign_name(solution, ".in") != NULL || foreign_name(solution, ".txt") != NULL ||
      trial->other_files.count > 0) {
    const Trial on_example = trial_run(solution, &example, rules);
    if (!trial_answered(&on_example, &example)) {
      hint_at_files(&hints, solution, &on_example);
    }
  }
  const char *const hint = hints.count == 0 ? hint_at_verdict(solution, input, trial, rules) : NULL;
  if (hint != NULL) {
    APPEND(hints, hint);
  }
  return hints;
}

Words hints_on_build(const Solution *solution) {
  if (starts_with(solution->bytes, "\xFF\xFE") || starts_with(solution->bytes, "\xFE\xFF")) {
    return WORDS("The file is UTF-16, which compilers do not read. Save it as UTF-8.");
  }
  return ends_with(solution->name, ".C") ? WORDS("A name that ends in a capital .C means C++.")
                                         : (Words){0};
}
