// Checkers that are programs, by the conventions of testlib, ICPC and CMS.
#include <string.h>

#include "package/contents.h"

enum { ICPC_ACCEPTED = 42, ICPC_WRONG = 43, SHOWN_BYTES = 200 };

// A script that crashes exits with 1 or 2, as does a checker that rejects. But a runtime then
// names the script, or starts a line in its own way.
static bool crashed(const Program *program, const Completion *completion) {
  const char *const lines = format("\n%s", completion->err);
  const Words signs = WORDS(
      "\nTraceback (most recent call last)", "\nException in thread \"",
      "\npanic: ", program->interpreted ? program->words.items[program->words.count - 1] : NULL);
  return completion->start_error != 0 || completion->timed_out || completion->signal != 0 ||
         ANY(sign, signs,
             completion->status != 0 && completion->status < ICPC_ACCEPTED &&
                 strstr(lines, sign) != NULL);
}

// AC or WA; or RE for an ending that the convention does not have.
static Verdict verdict_of(const Completion *completion, Convention convention) {
  const int status = completion->status;
  if (convention == CONVENTION_ICPC) {
    return status == ICPC_ACCEPTED ? VERDICT_AC : status == ICPC_WRONG ? VERDICT_WA : VERDICT_RE;
  }
  if (convention == CONVENTION_TESTLIB) { // wrong, ill-formed, too long, part marks, too short
    const bool wrong = status == 1 || status == 2 || status == 4 || status == 7 || status == 8;
    return status == 0 ? VERDICT_AC : wrong ? VERDICT_WA : VERDICT_RE;
  }
  const Words printed = split_blanks(completion->out);
  double score = -1;
  if (status != 0 || printed.count == 0 || !parse_decimal(printed.items[0], &score)) {
    return VERDICT_RE;
  }
  return score == 1 ? VERDICT_AC : score >= 0 && score < 1 ? VERDICT_WA : VERDICT_RE;
}

static Command checker_command(const CustomChecker *custom, const Program *program,
                               const Case *test, const char *output) {
  const char *const folder = scratch_path("feedback");
  const Words arguments[] = {
      [CONVENTION_TESTLIB] = WORDS(test->path, output, test->answer),
      [CONVENTION_ICPC] =
          words_joined(WORDS(test->path, test->answer, path_join(folder, "")), custom->flags),
      [CONVENTION_CMS] = WORDS(test->path, test->answer, output)};
  make_folders(folder);
  return (Command){words_joined(program->words, arguments[custom->convention]), folder,
                   .input = custom->convention == CONVENTION_ICPC ? output : NULL,
                   .environment = program->environment};
}

static const char *feedback(const Command *command, const char *name) {
  const char *const path = path_join(command->folder, name);
  return is_file(path) ? read_file(path) : "";
}

Opinion check_by_program(const Case *test, const char *output, Error *error) {
  static const char *const expected[] = {
      [CONVENTION_TESTLIB] = "By testlib's convention, it exits with 0 to accept and 1 to reject",
      [CONVENTION_ICPC] = "By ICPC's convention, it exits with 42 to accept and 43 to reject",
      [CONVENTION_CMS] = "By CMS's convention, it prints a score from 0 to 1 and exits with 0"};
  const CustomChecker *const custom = test->criteria;
  FOR_EVERY(program, custom->programs) {
    const Command command = checker_command(custom, program, test, output);
    Completion completion = run_helper(&command);
    const Verdict verdict =
        crashed(program, &completion) ? VERDICT_RE : verdict_of(&completion, custom->convention);
    completion.err = trim(format("%s%s%s", feedback(&command, "judgeerror.txt"),
                                 feedback(&command, "judgemessage.txt"), completion.err));
    remove_tree(command.folder);
    if (verdict == VERDICT_RE) {
      set_error(error, "%s: the checker %s failed on %s: it %s\n%s.", custom->problem,
                program->name, test->name, describe_ending(&completion),
                expected[custom->convention]);
    }
    if (verdict != VERDICT_AC) {
      const char *const said = *completion.err != '\0' ? completion.err : trim(completion.out);
      return (Opinion){VERDICT_WA, printable(format("was rejected by the checker%s%.*s",
                                                    *said != '\0' ? ": " : "", SHOWN_BYTES, said))};
    }
  }
  return (Opinion){.verdict = VERDICT_AC};
}

void set_checker(Contents *contents, Checker *checker, const void *criteria) {
  contents->checker = checker;
  contents->criteria = criteria;
  contents->checkers =
      checker == check_by_program ? ((const CustomChecker *)criteria)->programs : (Programs){0};
  FOR_EACH(spec, contents->specs) {
    spec->test.checker = checker;
    spec->test.criteria = criteria;
  }
}

void set_checker_program(Contents *contents, const Program *program, Convention convention) {
  CustomChecker *const custom = NEW(CustomChecker, {contents->shown, .convention = convention});
  APPEND(custom->programs, program);
  set_checker(contents, check_by_program, custom);
}
