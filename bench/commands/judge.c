#include "judge/judge.h"

#include <errno.h>

#include "commands/command.h"
#include "measure/suite.h"

static const double SHRINK_SECONDS = 3;

// With --answers-only, a run may take this many times the limit, and at least this long.
static const double LOOSE_FACTOR = 10;
static const Limits LOOSE_LIMITS = {10000, UINT64_C(4) << 20};

// Those of the options that were given which decide a verdict, as words of a command.
static Words judging_arguments(const Invocation *invocation) {
  static const Option options[] = {JUDGING_OPTIONS};
  Words words = WORDS(option_given(invocation, "answers-only") ? "--answers-only" : NULL);
  for (const Option *option = options; option < options + COUNT_OF(options); option++) {
    const Words values = option_values(invocation, option->name);
    FOR_EVERY(value, values) {
      words = WORDS_AND(words, format("--%s", option->name), value);
    }
  }
  return words;
}

static const char *as_operand(const char *path) {
  return *path == '-' ? path_join(".", path) : path;
}

// A folder that takes no files costs the saved input, and not the verdict.
static void save_failure(const Invocation *invocation, Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  const Case *const test = judgement->failure->test;
  const char *const folder = option_text(invocation, "out", default_place(request->task, "."));
  const Words steps = split(request->program->name, "/");
  const char *const stem = stem_of(steps.count > 0 ? steps.items[steps.count - 1] : "solution");
  judgement->saved_input = save_copy(test->path, folder, format("%s.failure.in", stem));
  if (judgement->saved_input == NULL) {
    return;
  }
  Words command = WORDS(program_invocation_name, "judge", as_operand(invocation->operands.items[0]),
                        as_operand(invocation->operands.items[1]));
  // A given test has its own answer, and may have its own flags and files.
  command = test->group == GROUP_GIVEN ? WORDS_AND(command, "--case", test->name)
                                       : WORDS_AND(command, "--input", judgement->saved_input);
  if (test->own_answer) {
    command = WORDS_AND(command, "--answer",
                        save_copy(test->answer, folder, format("%s.failure.ans", stem)));
  }
  judgement->reproduce = shell_command(words_joined(command, judging_arguments(invocation)));
}

// Beside the program, those of a package's own that it is measured against.
static void prepare(Task *task, const Program *program, bool answers_only) {
  Programs programs = {0};
  APPEND(programs, program);
  FOR_EVERY(own, task->programs) {
    if (!answers_only && (!is_meant_to_fail(own->impl.expected) || sets_time_limit(task, own))) {
      APPEND(programs, own);
    }
  }
  prepare_programs(task, programs, program);
  if (program->impl.unavailable) {
    fail(EXIT_TROUBLE, "%s is skipped: %s", program->name, program->impl.needs);
  }
  if (program->build_error == NULL) {
    settle_time_limit(task);
  }
}

static JudgeRequest read_request(const Invocation *invocation) {
  Toolchain *const toolchain = option_toolchain(invocation);
  Task *const task = option_tasks(invocation, invocation->operands.items[0], toolchain).items;
  const char *const name = invocation->operands.items[1];
  const double slowdown = option_positive(invocation, "speed", 1);
  JudgeRequest request = {task,
                          .shrink_seconds = option_positive(invocation, "shrink", SHRINK_SECONDS),
                          .answers_only = option_given(invocation, "answers-only"),
                          .only_case = option_text(invocation, "case", NULL),
                          .answer = option_text(invocation, "answer", NULL)};
  if (option_values(invocation, "input").count != 1) {
    refuse_options(invocation, "answer", "needs one --input");
  }
  refuse_options(invocation, option_given(invocation, "input") ? "case" : "",
                 "does not go with --input");
  Limits *const limits = &task->outline.limits;
  if (request.answers_only) {
    *limits = (Limits){LARGER(LOOSE_FACTOR * limits->cpu_ms, LOOSE_LIMITS.cpu_ms),
                       LARGER(limits->memory_kib, LOOSE_LIMITS.memory_kib)};
    toolchain->memory_kib = limits->memory_kib;
  }
  request.program = task->folder != NULL ? named_program(task, name, toolchain)
                                         : program_of_file(name, toolchain);
  prepare(task, request.program, request.answers_only);
  request.rules = judge_rules(*limits, slowdown);
  return request;
}

static ExitCode run_judge(const Invocation *invocation) {
  JudgeRequest request = read_request(invocation);
  choose_tests(&request, option_values(invocation, "input"), option_values(invocation, "tests"));
  Judgement judgement = judge(request);
  if (judgement.failure != NULL) {
    save_failure(invocation, &judgement);
  }
  if (option_given(invocation, "json")) {
    print_judgement_json(&judgement);
  } else {
    print_judgement(&judgement, option_given(invocation, "verbose"));
  }
  return judgement.verdict == VERDICT_AC           ? EXIT_FINE
         : judgement.verdict == VERDICT_BORDERLINE ? EXIT_TOO_CLOSE
                                                   : EXIT_CHECK_FAILED;
}

const Subcommand judge_command = {
    .name = "judge",
    .operands = "PROBLEM FILE",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Give a verdict and a diagnosis for a solution in any language",
    .example = "headroom judge tva solution.cpp --time-limit 0.1",
    .options = {{"tests", "DIR", "add your own tests, such as NAME.in with NAME.ans"},
                {"input", "FILE", "run this input in place of the problem's tests"},
                {"answer", "FILE", "the answer to that input, in place of the reference's"},
                {"case", "NAME", "run only this test or shape of the problem's"},
                {"answers-only", NULL, "lift the limits, to learn whether it is right"},
                JUDGING_OPTIONS,
                {"out", "DIR", "where to save a failing input (default: the current folder)"},
                {"shrink", "SECONDS", "how long to spend on making it smaller (default 3)"},
                {"verbose", NULL, "give each small test a row of its own"},
                JSON_OPTION},
    .run = run_judge,
};
