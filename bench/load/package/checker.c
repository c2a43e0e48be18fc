// Checkers that are programs, by the conventions of testlib, ICPC and CMS.
#include <math.h>
#include <string.h>

#include "load/package/checker.h"
#include "model/identity.h"

enum { PERCENT = 100, SHOWN_BYTES = 200 };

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
  const char *const copy =
      path_join(path_join(folder, role), path != NULL ? basename_of(path) : role);
  make_folders(parent_folder(copy));
  if (path != NULL) {
    copy_file(path, copy);
  } else {
    write_file(copy, "");
  }
  return copy;
}

const char *feedback_folder(const char *folder) { return path_join(folder, "feedback"); }

const char *file_to_write(CheckerRun run) { return path_join(run.folder, "output/output"); }

Command checker_command(CheckerRun run, const char *output) {
  const Words words = run.program->words;
  Command command = {.folder = feedback_folder(run.folder),
                     .environment = run.program->environment};
  make_folders(command.folder);
  const char *const input = copy_for_checker(run.folder, "input", run.test->path);
  const char *const answer = copy_for_checker(run.folder, "answer", run.test->answer);
  if (run.custom->convention == CONVENTION_ICPC) {
    command.input = output;
    command.words = WORDS_AND(words, input, answer, path_join(command.folder, ""));
    APPEND_ALL(command.words, run.custom->flags);
    return command;
  }
  output = copy_for_checker(run.folder, "output", output);
  command.words = run.custom->convention == CONVENTION_TESTLIB
                      ? WORDS_AND(words, input, output, answer)
                      : WORDS_AND(words, input, answer, output);
  return command;
}

static const char *feedback(CheckerRun run, const char *name) {
  const char *const path = path_join(feedback_folder(run.folder), name);
  return is_file(path) ? read_file(path) : "";
}

static bool has_feedback(CheckerRun run, const char *name) {
  return is_file(path_join(feedback_folder(run.folder), name));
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
static void rule_as_icpc(Ruling *ruling, CheckerRun run) {
  const CustomChecker *const custom = run.custom;
  const Case *const test = run.test;
  const int status = ruling->completion.status;
  ruling->verdict = verdict_of(status == ICPC_ACCEPTED, status == ICPC_WRONG);
  const bool multiplies = has_feedback(run, "score_multiplier.txt");
  const char *const name = multiplies ? "score_multiplier.txt" : "score.txt";
  const bool scores = has_feedback(run, name);
  const bool goes_on = test->pass > 0 && has_feedback(run, NEXT_PASS_FILE);
  if (ruling->verdict != VERDICT_AC || goes_on || (!scores && isfinite(test->points))) {
    return;
  }
  const double value = number_after(feedback(run, name), "");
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

static Ruling ruling_of(CheckerRun run, Completion completion) {
  Ruling ruling = {.verdict = VERDICT_RE, .completion = completion};
  if (!crashed(run.program, &completion)) {
    switch (run.custom->convention) {
    case CONVENTION_TESTLIB:
      rule_as_testlib(&ruling);
      break;
    case CONVENTION_ICPC:
      rule_as_icpc(&ruling, run);
      break;
    default:
      rule_as_cms(&ruling, run.test);
    }
  }
  ruling.feedback = feedback(run, "judgemessage.txt");
  ruling.completion.err = trim(
      format("%s%s%s", feedback(run, "judgeerror.txt"), ruling.feedback, ruling.completion.err));
  return ruling;
}

Completion run_checker(CheckerRun run, const char *output) {
  const Command command = checker_command(run, output);
  return run_helper(&command);
}

// An interactor cannot be asked without a solution.
static Points points_of_answer(CheckerRun run) {
  if (run.custom->interacts) {
    return (Points){0};
  }
  run.folder = scratch_path("checking");
  const Points points = ruling_of(run, run_checker(run, run.test->answer)).points;
  remove_tree(run.folder);
  return points;
}

// testlib has no scale. Where the package gives none either, full points are those that the
// test's own answer gets.
static void weigh_points(Ruling *ruling, CheckerRun run) {
  const CustomChecker *const custom = run.custom;
  const Case *const test = run.test;
  Points *const points = &ruling->points;
  const bool is_share = custom->gives_percent || points->full > 0;
  double full = is_share ? 0 : test->points;
  if (custom->gives_percent) {
    full = PERCENT;
  }
  if (full == 0) {
    const Points best = points_of_answer(run);
    full = best.given && best.full == points->full && best.earned > 0 ? best.earned : PERCENT;
  }
  ruling->verdict = points->earned >= full * (1 - POINTS_ERROR) ? VERDICT_AC : VERDICT_WA;
  *points = is_share ? (Points){.given = true,
                                .earned = test->points * points->earned / full,
                                .full = test->points}
                     : (Points){.given = true, .earned = points->earned, .full = full};
}

Opinion opinion_of(CheckerRun run, Completion completion, Error *error) {
  static const char *const expected[] = {
      [CONVENTION_TESTLIB] = "By testlib's convention, it exits with 0 to accept and 1 to reject",
      [CONVENTION_ICPC] = "By ICPC's convention, it exits with 42 to accept and 43 to reject",
      [CONVENTION_CMS] = "By CMS's convention, it prints a score from 0 to 1 and exits with 0"};
  const CustomChecker *const custom = run.custom;
  const char *const role = custom->interacts ? "interactor" : "checker";
  Ruling ruling = ruling_of(run, completion);
  if (ruling.verdict == VERDICT_RE) {
    set_error(error, "%s: the %s %s failed on %s: it %s\n%s.", custom->problem, role,
              run.program->name, run.test->name, describe_ending(&ruling.completion),
              expected[custom->convention]);
  } else if (custom->convention == CONVENTION_TESTLIB && ruling.points.given) {
    weigh_points(&ruling, run);
  }
  Opinion opinion = {.points = ruling.points, .feedback = ruling.feedback};
  if (ruling.verdict != VERDICT_AC) {
    const char *const said =
        *ruling.completion.err != '\0' ? ruling.completion.err : trim(ruling.completion.out);
    opinion.verdict = VERDICT_WA;
    opinion.message = printable(format("was rejected by the %s%s%s", role,
                                       *said != '\0' ? ": " : "", shorten(said, SHOWN_BYTES)));
  }
  return opinion;
}

Opinion check_by_program(const Case *test, const char *output, Error *error) {
  const CustomChecker *const custom = test->criteria;
  Opinion all = {.verdict = VERDICT_AC, .feedback = ""};
  for (size_t i = 0; i < custom->programs.count && all.verdict == VERDICT_AC; i++) {
    const CheckerRun run = {.custom = custom,
                            .program = custom->programs.items[i],
                            .test = test,
                            .folder = scratch_path("checking")};
    Opinion opinion = opinion_of(run, run_checker(run, output), error);
    remove_tree(run.folder);
    if (!opinion.points.given && opinion.verdict == VERDICT_AC) {
      opinion.points = all.points;
    }
    opinion.feedback = format("%s%s", all.feedback, opinion.feedback);
    all = opinion;
  }
  return all;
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
