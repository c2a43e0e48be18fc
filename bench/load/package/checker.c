// Checkers that are programs, by the conventions of testlib, ICPC and CMS.
#include <math.h>
#include <string.h>

#include "load/package/contents.h"
#include "model/identity.h"

enum { ICPC_ACCEPTED = 42, ICPC_WRONG = 43, TESTLIB_POINTS = 7, PERCENT = 100, SHOWN_BYTES = 200 };

// A script that crashes exits with 1 or 2, as does a checker that rejects. But a runtime then
// names the script, or starts a line in its own way.
static bool crashed(const Program *program, const Completion *completion) {
  if (completion->start_error != 0 || completion->timed_out || completion->signal != 0) {
    return true;
  }
  if (completion->status == 0 || completion->status >= ICPC_ACCEPTED) {
    return false;
  }
  Words signs =
      WORDS("\nTraceback (most recent call last)", "\nException in thread \"", "\npanic: ");
  if (program->build.interpreted) {
    APPEND(signs, program->words.items[program->words.count - 1]);
  }
  const char *const lines = format("\n%s", completion->err);
  return ANY(sign, signs, strstr(lines, sign) != NULL);
}

// A checker may take one of its arguments for a file to write, so it gets copies.
static const char *copy_for_checker(const char *folder, const char *role, const char *path) {
  const char *const copy = path_join(path_join(folder, role), basename_of(path));
  make_folders(parent_folder(copy));
  copy_file(path, copy);
  return copy;
}

// It runs in a subfolder of `folder`, which is where its feedback goes.
static Command checker_command(const CustomChecker *custom, const Program *program,
                               const Case *test, const char *output, const char *folder) {
  Command command = {.folder = path_join(folder, "feedback"), .environment = program->environment};
  make_folders(command.folder);
  const char *const input = copy_for_checker(folder, "input", test->path);
  const char *const answer = copy_for_checker(folder, "answer", test->answer);
  if (custom->convention == CONVENTION_ICPC) {
    command.input = output;
    command.words = WORDS_AND(program->words, input, answer, path_join(command.folder, ""));
    APPEND_ALL(command.words, custom->flags);
    return command;
  }
  output = copy_for_checker(folder, "output", output);
  command.words = custom->convention == CONVENTION_TESTLIB
                      ? WORDS_AND(program->words, input, output, answer)
                      : WORDS_AND(program->words, input, answer, output);
  return command;
}

static const char *feedback(const Command *command, const char *name) {
  const char *const path = path_join(command->folder, name);
  return is_file(path) ? read_file(path) : "";
}

// What one run of a checker came to.
typedef struct Ruling {
  Verdict verdict; // AC or WA; or RE for an ending that its convention does not have
  Points points;
  Completion completion;
  const char *feedback;
} Ruling;

// The number that follows `start`, if the text starts so; or NAN.
static double number_after(const char *text, const char *start) {
  const Words words =
      starts_with(text, start) ? split(text + strlen(start), " \t\r\n()") : (Words){0};
  double value;
  return words.count > 0 && parse_decimal(words.items[0], &value) ? value : NAN;
}

// NULL if there is none.
static const char *line_starting(Words lines, const char *start) {
  FOR_EVERY(line, lines) {
    if (starts_with(line, start)) {
      return line;
    }
  }
  return NULL;
}

static Verdict verdict_of(bool accepts, bool rejects) {
  if (rejects) {
    return VERDICT_WA;
  }
  return accepts ? VERDICT_AC : VERDICT_RE;
}

// Points come with no `full`, and _pc(n) with a likely one: weigh_points settles both. The status
// of _pc(n) is n plus a base that each judge chooses, so it may be any, even 0.
static void rule_as_testlib(Ruling *ruling) {
  const int status = ruling->completion.status;
  const Words lines = split(format("%s\n%s", ruling->completion.err, ruling->completion.out), "\n");
  const char *const partly = line_starting(lines, "partially correct");
  const char *const points = status == TESTLIB_POINTS ? line_starting(lines, "points ") : NULL;
  double earned = NAN;
  if (points != NULL) {
    earned = number_after(points, "points ");
  } else if (partly != NULL) {
    earned = number_after(partly, "partially correct");
  }
  // Wrong, ill-formed, too long, too short.
  const bool wrong = status == 1 || status == 2 || status == 4 || status == 8;
  ruling->verdict = verdict_of(status == 0, wrong || partly != NULL || status == TESTLIB_POINTS);
  ruling->points =
      (Points){.given = !isnan(earned), .earned = earned, .full = points != NULL ? 0 : PERCENT};
}

static void rule_as_cms(Ruling *ruling, const Case *test) {
  const double share =
      ruling->completion.status == 0 ? number_after(ruling->completion.out, "") : NAN;
  ruling->verdict = verdict_of(share == 1, share >= 0 && share < 1);
  ruling->points = (Points){.given = true, .earned = share * test->points, .full = test->points};
}

// An output that is accepted may still fall short of the test's points.
static void rule_as_icpc(Ruling *ruling, const CustomChecker *custom, const Case *test,
                         const Command *command) {
  const int status = ruling->completion.status;
  ruling->verdict = verdict_of(status == ICPC_ACCEPTED, status == ICPC_WRONG);
  const bool multiplies = is_file(path_join(command->folder, "score_multiplier.txt"));
  const char *const name = multiplies ? "score_multiplier.txt" : "score.txt";
  const bool scores = is_file(path_join(command->folder, name));
  if (ruling->verdict != VERDICT_AC || (!scores && isfinite(test->points))) {
    return;
  }
  const double value = number_after(feedback(command, name), "");
  const double unstated = multiplies ? 1 : INFINITY;
  const double full = test->points > 0 ? test->points : unstated;
  const double earned = multiplies ? value * full : value;
  ruling->points = (Points){
      .given = true, .earned = earned, .full = custom->may_exceed && !multiplies ? INFINITY : full};
  const bool in_range = custom->may_exceed || (earned >= 0 && earned <= full * (1 + POINTS_ERROR));
  if (!isfinite(earned) || !in_range) {
    ruling->verdict = VERDICT_RE;
    ruling->completion.err = format(
        "%s must hold a number%s. %s", name,
        custom->may_exceed || isinf(full) ? "" : format(" from 0 to %g", multiplies ? 1 : full),
        ruling->completion.err);
  }
}

static Ruling ask(const CustomChecker *custom, const Program *program, const Case *test,
                  const char *output) {
  const char *const folder = scratch_path("checking");
  const Command command = checker_command(custom, program, test, output, folder);
  Ruling ruling = {.verdict = VERDICT_RE, .completion = run_helper(&command)};
  if (!crashed(program, &ruling.completion)) {
    switch (custom->convention) {
    case CONVENTION_TESTLIB:
      rule_as_testlib(&ruling);
      break;
    case CONVENTION_ICPC:
      rule_as_icpc(&ruling, custom, test, &command);
      break;
    default:
      rule_as_cms(&ruling, test);
    }
  }
  ruling.feedback = feedback(&command, "judgemessage.txt");
  ruling.completion.err = trim(format("%s%s%s", feedback(&command, "judgeerror.txt"),
                                      ruling.feedback, ruling.completion.err));
  remove_tree(folder);
  return ruling;
}

// testlib has no scale. Where the package gives none either, full points are those that the
// test's own answer gets.
static void weigh_points(Ruling *ruling, const CustomChecker *custom, const Program *program,
                         const Case *test) {
  Points *const points = &ruling->points;
  const bool is_share = custom->gives_percent || points->full > 0;
  double full = is_share ? 0 : test->points;
  if (custom->gives_percent) {
    full = PERCENT;
  }
  if (full == 0) {
    const Points best = ask(custom, program, test, test->answer).points;
    full = best.given && best.full == points->full && best.earned > 0 ? best.earned : PERCENT;
  }
  ruling->verdict = points->earned >= full * (1 - POINTS_ERROR) ? VERDICT_AC : VERDICT_WA;
  *points = is_share ? (Points){.given = true,
                                .earned = test->points * points->earned / full,
                                .full = test->points}
                     : (Points){.given = true, .earned = points->earned, .full = full};
}

Opinion check_by_program(const Case *test, const char *output, Error *error) {
  static const char *const expected[] = {
      [CONVENTION_TESTLIB] = "By testlib's convention, it exits with 0 to accept and 1 to reject",
      [CONVENTION_ICPC] = "By ICPC's convention, it exits with 42 to accept and 43 to reject",
      [CONVENTION_CMS] = "By CMS's convention, it prints a score from 0 to 1 and exits with 0"};
  const CustomChecker *const custom = test->criteria;
  Opinion opinion = {.verdict = VERDICT_AC, .feedback = ""};
  FOR_EVERY(program, custom->programs) {
    Ruling ruling = ask(custom, program, test, output);
    const Completion *const completion = &ruling.completion;
    if (ruling.verdict == VERDICT_RE) {
      set_error(error, "%s: the checker %s failed on %s: it %s\n%s.", custom->problem,
                program->name, test->name, describe_ending(completion),
                expected[custom->convention]);
    } else if (custom->convention == CONVENTION_TESTLIB && ruling.points.given) {
      weigh_points(&ruling, custom, program, test);
    }
    if (ruling.points.given || ruling.verdict != VERDICT_AC) {
      opinion.points = ruling.points;
    }
    opinion.feedback = format("%s%s", opinion.feedback, ruling.feedback);
    if (ruling.verdict != VERDICT_AC) {
      const char *const said = *completion->err != '\0' ? completion->err : trim(completion->out);
      opinion.verdict = VERDICT_WA;
      opinion.message = printable(format("was rejected by the checker%s%s",
                                         *said != '\0' ? ": " : "", shorten(said, SHOWN_BYTES)));
      break;
    }
  }
  return opinion;
}

uint64_t digest_checker(uint64_t digest, const Case *test) {
  const CustomChecker *const custom = test->criteria;
  FOR_EVERY(program, custom->programs) {
    digest = digest_program(digest, program);
  }
  digest = digest_number(digest_words(digest, custom->flags), custom->convention);
  return digest_number(digest_number(digest, custom->gives_percent), custom->may_exceed);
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

CustomChecker *set_checker_program(Contents *contents, const Program *program,
                                   Convention convention) {
  CustomChecker *const custom =
      NEW(CustomChecker, {.problem = contents->shown, .convention = convention});
  APPEND(custom->programs, program);
  set_checker(contents, check_by_program, custom);
  return custom;
}
