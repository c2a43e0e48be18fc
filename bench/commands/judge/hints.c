// The usual causes of a failure.
#include <ctype.h>
#include <signal.h>
#include <string.h>

#include "commands/judge/parts.h"

static const uint64_t AMPLE_STACK_KIB = UINT64_C(4) << 20;

// A string is closed by a quote in a source, and by a zero byte in an executable.
static bool is_delimiter(char byte) { return byte == '"' || byte == '\'' || byte == '\0'; }

// The first string in the file that ends in `extension` and is not the contest's input, or NULL.
static const char *foreign_name(const Cell *failure, const char *extension) {
  const Program *const program = failure->program;
  const char *const end = program->source.bytes + program->source.size;
  const size_t length = strlen(extension);
  for (const char *found = program->source.bytes;
       (found = memmem(found, (size_t)(end - found), extension, length)) != NULL; found++) {
    const char *start = found;
    while (start > program->source.bytes && isgraph((uint8_t)start[-1]) &&
           !is_delimiter(start[-1])) {
      start--;
    }
    const char *const name = copy_text(start, (size_t)(found - start) + length);
    if (start < found && start > program->source.bytes && is_delimiter(start[-1]) &&
        is_delimiter(found[length]) && !words_contain(failure->task->input_names, name) &&
        !words_contain(failure->task->output_names, name)) {
      return name;
    }
  }
  return NULL;
}

static const char *in_file(Words names, const char *conjunction) {
  return names.count > 0 ? format("in %s %s ", names.items[0], conjunction) : "";
}

// A name in the file may be dead code, so it counts only if the program fails the first case.
static Words hints_at_files(const JudgeRequest *request, const Cell *failure) {
  const Task *const task = failure->task;
  const char *name = foreign_name(failure, ".in");
  name = name != NULL ? name : foreign_name(failure, ".txt");
  Words hints = {0};
  if (name == NULL && failure->last.other_files == NULL) {
    return hints;
  }
  const Case *const first = task->tests.count > 0 ? task->tests.items[0] : failure->test;
  const Trial trial =
      listed_trial(task, failure->program, first,
                   rules_within(task, request->rules, own_limits(task, failure->program, first)));
  if (trial.status != STATUS_OK && name != NULL &&
      (trial.other_files == NULL || !words_contain(split(trial.other_files, ", "), name))) {
    APPEND(hints, format("It names the file %s, which it could not have opened: the input is "
                         "%son standard input.",
                         name, in_file(task->input_names, "and")));
  }
  if (trial.status != STATUS_OK && trial.other_files != NULL && trial.printed == NULL) {
    APPEND(hints, format("It wrote %s, but the answer belongs %son standard output.",
                         trial.other_files, in_file(task->output_names, "or")));
  }
  return hints;
}

static bool declares_void_main(const Program *program) {
  const Words words = split(program->source.bytes, " \t\r\n(");
  for (size_t i = 1; i < words.count; i++) {
    if (same_text(words.items[i - 1], "void") && same_text(words.items[i], "main")) {
      return strstr(program->source.bytes, "static void main") == NULL; // as Java must
    }
  }
  return false;
}

static Trial run_again(const Cell *failure, uint64_t stack_kib) {
  Rules rules = failure->rules;
  rules.stack_kib = stack_kib;
  return listed_trial(failure->task, failure->program, failure->test, rules);
}

static const char *hint_at_status(const Cell *failure) {
  if (declares_void_main(failure->program)) {
    return "It declares 'void main', so its exit status is left to chance. Declare 'int main' and "
           "return 0.";
  }
  if (failure->test->referee != NULL) {
    return NULL;
  }
  run_again(failure, failure->rules.stack_kib);
  return failure->test->checker(failure->test, trial_output(), failure->task->error).verdict ==
                 VERDICT_AC
             ? "Its answer was right, but a judge also wants exit status 0."
             : NULL;
}

static const char *hint_at_crash(const Cell *failure) {
  switch (failure->last.signal) {
  case 0:
    return hint_at_status(failure);
  case SIGSEGV:
    if (run_again(failure, AMPLE_STACK_KIB).signal == SIGSEGV) {
      return "Look for an index out of bounds, an array that is too small, or a null pointer.";
    }
    return format("This is a stack overflow: with more than its %s of stack, it gets further. Look "
                  "for deep recursion or a large local array.",
                  show_kib(failure->rules.stack_kib));
  case SIGFPE:
    return "Look for a division or a remainder by zero.";
  case SIGABRT:
    return "Look for a failed assertion, an uncaught exception or a write past an allocation.";
  case SIGILL:
    return "Look for a missing return, or an instruction that this CPU lacks.";
  default:
    return NULL;
  }
}

static const char *hint_at_answer(const Cell *failure) {
  enum { LONGEST_NUMBER = 32 };
  const bool brief = file_size(failure->test->answer) < LONGEST_NUMBER;
  const Words expected = split_blanks(brief ? read_file(failure->test->answer) : "");
  if (failure->last.flooded) {
    return format("It floods its output.%s",
                  expected.count == 1 ? " The answer is one number." : "");
  }
  if (expected.count != 1 || failure->test->criteria != NULL || failure->test->referee != NULL ||
      run_again(failure, failure->rules.stack_kib).flooded) {
    return NULL;
  }
  const Words tokens = split_blanks(read_file(trial_output()));
  if (tokens.count != 1) {
    return words_contain(tokens, expected.items[0])
               ? "It prints more than the answer. Send prompts and debugging to standard error."
               : NULL;
  }
  const int64_t printed = strtoll(tokens.items[0], NULL, 10);
  const int64_t answer = strtoll(expected.items[0], NULL, 10);
  return printed != answer && (uint32_t)printed == (uint32_t)answer
             ? "Its output and the answer agree in their low 32 bits: a sum or a printf format "
               "needs 64 bits."
             : NULL;
}

// NULL for a program that is not told how large its heap may grow.
static const char *hint_at_heap(const Program *program) {
  FOR_EVERY(word, program->words) {
    if (starts_with(word, "-Xmx")) {
      return format("Its heap is %s: the memory limit minus what the JVM itself needs.", word);
    }
  }
  return NULL;
}

Words hints_on_failure(const JudgeRequest *request, const Cell *failure) {
  const char *const at_heap = hint_at_heap(failure->program);
  if (failure->last.refused_memory && at_heap != NULL) {
    return WORDS(at_heap);
  }
  const Words hints = hints_at_files(request, failure);
  if (hints.count > 0 || !record_failed(&failure->record)) {
    return hints;
  }
  const char *const hint =
      failure->last.status == STATUS_WRONG ? hint_at_answer(failure) : hint_at_crash(failure);
  return hint != NULL ? WORDS(hint) : (Words){0};
}

Words hints_on_build(const Program *program) {
  if (starts_with(program->source.bytes, "\xFF\xFE") ||
      starts_with(program->source.bytes, "\xFE\xFF")) {
    return WORDS("The file is UTF-16, which compilers do not read. Save it as UTF-8.");
  }
  return ends_with(program->name, ".C") ? WORDS("A name that ends in a capital .C means C++.")
                                        : (Words){0};
}
