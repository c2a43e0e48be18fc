#include "commands/verify/verify.h"

#include "commands/cli/many.h"
#include "commands/verify/obstacles.h"
#include "model/finder.h"
#include "process/test_cache.h"

// A problem's tests are in a subfolder of its name or, if it is the only problem, in DIR itself.
static bool lacks_tests(const Invocation *invocation, const char *name) {
  const char *const folder = option_text(invocation, "tests", NULL);
  return folder != NULL && !is_folder(path_join(folder, name));
}

static void refuse_tests(const Invocation *invocation) {
  fail(EXIT_TROUBLE,
       "%s has no subfolder named after a problem; say whose tests it holds, as in "
       "'headroom verify PROBLEM --tests DIR'",
       option_text(invocation, "tests", NULL));
}

static VerifyRequest read_request(const Invocation *invocation) {
  return (VerifyRequest){.filter = option_text(invocation, "filter", NULL),
                         .only_tests = option_text(invocation, "test", NULL),
                         .shard = option_shard(invocation),
                         .fills_table = option_given(invocation, "table")};
}

// A filter that matches nothing in one problem may be meant for another.
static void refuse_empty_choice(const Invocation *invocation, Verifications all) {
  const VerifyRequest request = read_request(invocation);
  if (request.filter != NULL && !ANY(each, all, each.has_chosen_solution)) {
    fail(EXIT_TROUBLE, "no solution's name contains '%s'; 'headroom list PROBLEM' names them",
         request.filter);
  }
  if (request.only_tests != NULL && !ANY(each, all, each.has_chosen_test)) {
    fail(EXIT_TROUBLE, "no test's name matches '%s'; 'headroom list PROBLEM' names them",
         request.only_tests);
  }
}

static Verification verify_programs(const Invocation *invocation, Task *task,
                                    VerifyRequest request) {
  const char *const folder = option_text(invocation, "tests", NULL);
  if (folder != NULL) {
    request.given = tests_of_option(task, folder, &task->outline.notes);
  }
  task->screening = SCREEN_OR_RECALL;
  task->will_validate = validates_inputs(task, &request);
  task->defers_tests = task->library != NULL && folder == NULL;
  if (has_something_to_run(task, &request)) {
    prepare_own_solutions(task, programs_to_build(task, &request));
  }
  return verify(task, request);
}

// Kernels get their rows after those of the solutions, which have had the inputs validated.
static Verification verify_task(const Invocation *invocation, Task *task) {
  VerifyRequest request = read_request(invocation);
  Verification verification = verify_programs(invocation, task, request);
  if (task->kernels == NULL || has_error(task->error)) {
    return verification;
  }
  FOR_EVERY(kernel, task->kernels->programs) {
    if (find_program_in(task->programs, kernel->name) != NULL) {
      renamed_program(kernel, path_join("kernels", kernel->name));
    }
  }
  task->kernels->outline.limits = task->outline.limits; // which may have been derived
  request.skips_validation = true;
  const Verification of_kernels = verify_programs(invocation, task->kernels, request);
  add_kernels(&verification, &of_kernels);
  return verification;
}

static void write_page(const Invocation *invocation, Verifications all, Readinesses contest) {
  const char *const folder = option_text(invocation, "out", NULL);
  if (folder == NULL) {
    return;
  }
  Output output = output_open(folder);
  write_table_page(all, contest, &output);
  if (!option_given(invocation, "json")) {
    printf("Page: %s\n", path_join(output.folder, "index.html"));
  }
}

// A library's problem has few programs, and all of them together keep more cores busy.
static void build_library_tests(const Invocation *invocation, Members members) {
  const VerifyRequest request = read_request(invocation);
  TaskPrograms programs = {0};
  FOR_EACH(member, members) {
    if (member->task != NULL && member->task->library != NULL) {
      add_programs(&programs, member->task, programs_to_build(member->task, &request));
    }
  }
  build_all(programs);
}

// The first option given that leaves something unchecked; or NULL.
static const char *shortcut_of(const Invocation *invocation) {
  FOR_EVERY(option, WORDS("tests", "filter", "test", "shard")) {
    if (option_given(invocation, option)) {
      return format("--%s", option);
    }
  }
  return NULL;
}

// A library's problems are a judge's, and so no contest.
static Readinesses contest_readiness(const Invocation *invocation, Members members,
                                     Verifications all) {
  Readinesses contest = {0};
  FOR_EACH(member, FILTER(Members, each, members, each.place.in_library == NULL)) {
    ProblemFindings findings = {.name = member->name,
                                .error = has_error(member->error) ? member->error->message : NULL,
                                .shortcut = shortcut_of(invocation)};
    FOR_EACH(verification, all) {
      if (verification->task == member->task) {
        findings.verification = verification;
      }
    }
    Readiness readiness = readiness_of(findings);
    readiness.address = section_address(member->name);
    APPEND(contest, readiness);
  }
  return contest;
}

static ExitCode verify_many(const Invocation *invocation, Members members) {
  FOR_EACH(member, members) {
    member->left_out = lacks_tests(invocation, member->name);
    member->task = member->left_out ? NULL : load_member(invocation, member);
  }
  build_library_tests(invocation, members);
  Verifications all = {0};
  FOR_EACH(member, members) {
    const Verification one =
        member->task != NULL ? verify_task(invocation, member->task) : (Verification){0};
    release_cached_tests();
    if (member->task != NULL && !has_error(member->error)) {
      APPEND(all, one);
      member->code = verification_code(&one);
      member->reply =
          option_given(invocation, "json")
              ? verifications_json((Verifications){.items = &all.items[all.count - 1], .count = 1})
              : NULL;
    }
  }
  if (!ANY(member, members, !member.left_out)) {
    refuse_tests(invocation);
  }
  if (member_errors(members).count == 0) {
    refuse_empty_choice(invocation, all);
  }
  const Readinesses contest = contest_readiness(invocation, members, all);
  if (option_given(invocation, "json")) {
    print_json(with_readiness(members_json(members), contest));
  } else {
    all = FILTER(Verifications, each, all, each.task->library == NULL || each.suites.count > 0);
    print_verifications_together(all, member_errors(members));
    print_readiness(contest);
  }
  write_page(invocation, all, contest);
  return finish_members(members);
}

static ExitCode run_verify(const Invocation *invocation) {
  if (!option_given(invocation, "table")) {
    refuse_options(invocation, "out", "needs --table");
  } else if (option_given(invocation, "out")) {
    claim_table_page(option_text(invocation, "out", NULL));
  }
  const Members members = select_members(invocation->operands);
  if (members.count > 0) {
    return verify_many(invocation, members);
  }
  const char *const name = invocation->operands.count > 0 ? invocation->operands.items[0] : NULL;
  Verifications all = {0};
  ExitCode worst = EXIT_FINE;
  FOR_EACH(task, select_tasks(invocation, name)) {
    if (name != NULL || !lacks_tests(invocation, task->outline.name)) {
      APPEND(all, verify_task(invocation, task));
      exit_on_error(task->error);
      worst = worse_code(worst, verification_code(&all.items[all.count - 1]));
    }
  }
  if (all.count == 0) {
    refuse_tests(invocation);
  }
  refuse_empty_choice(invocation, all);
  if (option_given(invocation, "json")) {
    print_json(verifications_json(all));
  } else {
    print_verifications(all);
  }
  write_page(invocation, all, (Readinesses){0});
  return worst;
}

const Subcommand verify_command = {
    .name = "verify",
    .operands = "[PROBLEM]...",
    .summary = "Check that each of a problem's own solutions gets its expected verdict",
    .example = "headroom verify my-problem",
    .options = {{"tests", "DIR", "use only the tests in DIR, or in DIR/PROBLEM if that exists"},
                {"filter", "TEXT", "only solutions whose name contains this text"},
                {"test", "GLOB",
                 "only tests whose name matches this pattern, such as 'secret/big*'"},
                {"table", NULL, "run every solution on every test, and show each verdict and time"},
                {"out", "DIR", "with --table, also write the table as a page in DIR"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JOBS_OPTION,
                FRESH_OPTION,
                SHARD_OPTION,
                CLONE_OPTION,
                JSON_OPTION},
    .run = run_verify,
};
