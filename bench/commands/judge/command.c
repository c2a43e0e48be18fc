#include "commands/judge/judge.h"

#include <errno.h>

#include "commands/cli/invocation.h"
#include "measure/time_limit.h"

static const double SHRINK_SECONDS = 3;

// With --answers-only, a run may take this many times the limit, and at least this long.
static const double LOOSE_FACTOR = 10;
static const Limits LOOSE_LIMITS = {10000, UINT64_C(4) << 20};

// Those of the options that were given which decide a verdict, as words of a command.
static Words judging_arguments(const Invocation *invocation) {
  static const Option options[] = {JUDGING_OPTIONS, CLONE_OPTION};
  Words words = {0};
  if (option_given(invocation, "answers-only")) {
    APPEND(words, "--answers-only");
  }
  for (const Option *option = options; option < options + COUNT_OF(options); option++) {
    FOR_EVERY(value, option_values(invocation, option->name)) {
      words = WORDS_AND(words, format("--%s", option->name), value);
    }
  }
  return words;
}

// A folder that takes no files costs the saved input, and not the verdict.
static void save_failure(const Invocation *invocation, Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  const Case *const test = judgement->diagnosis.failure->test;
  const char *const folder = option_text(invocation, "out", default_place(request->task, "."));
  const Words steps = split(request->program->name, "/");
  const char *const stem = stem_of(steps.count > 0 ? steps.items[steps.count - 1] : "solution");
  const TestFiles files = {.input = test->path,
                           .answer = test->own_answer ? test->answer : NULL,
                           .interaction = judgement->interaction.path};
  const TestFiles saved = save_numbered(files, folder, format("%s.failure", stem));
  judgement->saved_input = saved.input;
  judgement->saved_interaction = saved.interaction;
  if (judgement->saved_input == NULL) {
    return;
  }
  const Words operands = MAP(Words, operand, invocation->operands, as_operand(operand));
  Words command =
      words_joined(WORDS(program_invocation_name, "judge"), shortest_operands(operands));
  // A given test has its own answer, and may have its own flags and files.
  command = test->group == GROUP_GIVEN ? WORDS_AND(command, "--case", test->name)
                                       : WORDS_AND(command, "--input", judgement->saved_input);
  if (test->own_answer) {
    command = WORDS_AND(command, "--answer", saved.answer);
  }
  judgement->reproduce = shell_command(words_joined(command, judging_arguments(invocation)));
}

// Beside the program, those of the task's own that it is measured against.
static void prepare(Task *task, const Program *program, bool answers_only) {
  Programs programs = {0};
  APPEND(programs, program);
  if (!answers_only) {
    APPEND_ALL(programs, programs_to_run(task));
  }
  if (task_prepare(task, programs, program) && program->build.error == NULL &&
      check_built(program->name, program, task->error)) {
    settle_time_limit(task);
  }
  exit_on_error(task->error);
}

static JudgeRequest read_request(const Invocation *invocation) {
  Task *const task = select_tasks(invocation, invocation->operands.items[0]).items;
  task->screening = SCREEN_OR_RECALL;
  const double slowdown = option_positive(invocation, "speed", 1);
  JudgeRequest request = {.task = task,
                          .shrink_seconds = option_positive(invocation, "shrink", SHRINK_SECONDS),
                          .answers_only = option_given(invocation, "answers-only"),
                          .only_case = option_text(invocation, "case", NULL),
                          .answer = option_text(invocation, "answer", NULL)};
  if (option_values(invocation, "input").count != 1) {
    refuse_options(invocation, "answer", "needs one --input");
  }
  if (option_given(invocation, "input")) {
    refuse_options(invocation, "case", "cannot be used with --input");
  }
  const Limits *const limits = &task->outline.limits;
  if (request.answers_only) {
    task_replace_limits(task, (Limits){LARGER(LOOSE_FACTOR * limits->cpu_ms, LOOSE_LIMITS.cpu_ms),
                                       LARGER(limits->memory_kib, LOOSE_LIMITS.memory_kib)});
  }
  request.program =
      find_solutions(invocation, task, WORDS(invocation->operands.items[1]), NAMING_FILES_FIRST)
          .items[0];
  prepare(task, request.program, request.answers_only);
  request.rules = task_rules(task, slowdown);
  return request;
}

static ExitCode run_judge(const Invocation *invocation) {
  JudgeRequest request = read_request(invocation);
  choose_tests(&request, option_values(invocation, "input"), option_values(invocation, "tests"));
  exit_on_error(invocation->error);
  Judgement judgement = judge(request);
  exit_on_error(invocation->error);
  if (judgement.diagnosis.failure != NULL) {
    save_failure(invocation, &judgement);
  }
  if (option_given(invocation, "json")) {
    print_judgement_json(&judgement);
  } else {
    print_judgement(&judgement, option_given(invocation, "verbose"));
  }
  if (judgement.verdict == VERDICT_BORDERLINE) {
    return EXIT_TOO_CLOSE;
  }
  return judgement.verdict == VERDICT_AC ? EXIT_FINE : EXIT_CHECK_FAILED;
}

const Subcommand judge_command = {
    .name = "judge",
    .operands = "PROBLEM SOLUTION",
    .summary = "Give a solution's verdict, and explain it",
    .example = "headroom judge tva solution.cpp --time-limit 0.1",
    .options = {{"tests", "DIR...", "add your own tests, such as NAME.in with NAME.ans"},
                {"input", "FILE...", "run this input in place of the problem's tests"},
                {"answer", "FILE", "the answer for --input (default: the reference solution's)"},
                {"case", "NAME", "run only the test or shape with this name"},
                {"answers-only", NULL, "check only the answers, with much higher limits"},
                JUDGING_OPTIONS,
                JOBS_OPTION,
                FRESH_OPTION,
                {"out", "DIR", "where to save a failing input (default: the current folder)"},
                {"shrink", "SECONDS",
                 "how long to spend on making a failing input smaller (default 3)"},
                {"verbose", NULL, "give each small test a row of its own"},
                CLONE_OPTION,
                JSON_OPTION},
    .takes_test_alone = true,
    .run = run_judge,
};
