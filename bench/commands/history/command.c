#include "commands/history/history.h"

#include "commands/cli/many.h"
#include "process/test_cache.h"
#include "report/report.h"

static const double USUAL_SECONDS = 45;

static History history_of(const Invocation *invocation, ProblemPlace place, const char *name,
                          Error *error) {
  History history = {.project = select_project(place, option_toolchain(invocation), error),
                     .problem = is_path(place.path) ? name : place.path,
                     .filter = option_text(invocation, "filter", NULL),
                     .inputs = option_values(invocation, "shape"),
                     .seconds = option_positive(invocation, "seconds", USUAL_SECONDS)};
  history.project.name = name;
  if (!has_error(error)) {
    history.commits = project_commits(&history.project, option_text(invocation, "since", NULL));
  }
  if (!has_error(error)) {
    history_run(&history);
  }
  return history;
}

static Output open_page(const Invocation *invocation, const char *folder, Members members) {
  const Output output = open_for_figures(folder, "history.json");
  FOR_EACH(member, members) {
    claim_history_page(folder, member->name);
  }
  if (members.count == 0) {
    claim_history_page(folder, problem_name(invocation->operands.items[0]));
  }
  return output;
}

static ExitCode exit_code_of(const History *history) {
  return history_is_complete(history) ? EXIT_FINE : EXIT_TOO_CLOSE;
}

static void print_histories(Histories all) {
  FOR_EACH(history, all) {
    if (history > all.items) {
      putchar('\n');
    }
    print_history(history);
  }
}

// This leaves out the problems that the filter does, and those without data, whose tests it adds to
// `missing`.
static bool is_worth_following(const Invocation *invocation, Member *member, MissingData *missing) {
  const bool may_be_left_out = member->place.in_library != NULL ||
                               (is_path(member->place.path) && option_given(invocation, "filter"));
  const Task *const task = may_be_left_out ? load_member(invocation, member) : NULL;
  if (task == NULL) {
    return !has_error(member->error);
  }
  const Pairing pairing = {.filter = option_text(invocation, "filter", NULL)};
  const size_t wanted = COUNT(own, task->programs, row_is_wanted(&pairing, task, own));
  member->left_out = wanted == 0;
  if (wanted > 0 && lacks_data(task)) {
    add_missing_data(missing, task, wanted);
    member->code = EXIT_TOO_CLOSE;
    member->reply = json_pack("{sb so}", "complete", false, "notes",
                              json_texts(WORDS(describe_missing_data(task->library, wanted))));
  }
  return wanted > 0 && !lacks_data(task);
}

static ExitCode run_history(const Invocation *invocation) {
  const bool as_json = option_given(invocation, "json");
  const char *const folder = option_text(invocation, "out", NULL);
  const Members members = select_members_and_kernels(invocation->operands);
  Output output = folder != NULL ? open_page(invocation, folder, members) : (Output){0};
  Histories all = {0};
  MissingData missing = {0};
  FOR_EACH(member, members) {
    if (!is_worth_following(invocation, member, &missing)) {
      continue;
    }
    const History history = history_of(invocation, member->place, member->name, member->error);
    release_cached_tests();
    if (!has_error(member->error)) {
      APPEND(all, history);
      member->reply = history_json(&history);
      member->code = exit_code_of(&history);
    }
  }
  check_filter_matches(invocation, members);
  if (members.count == 0) {
    APPEND(all, history_of(invocation, place_named(invocation, invocation->operands.items[0]), NULL,
                           invocation->error));
    exit_on_error(invocation->error);
  }
  const char *const json =
      json_finish(members.count > 0 ? members_json(members) : history_json(all.items));
  if (as_json) {
    fputs(json, stdout);
  } else {
    print_histories(all);
    print_notes(describe_all_missing_data(missing));
  }
  if (folder != NULL) {
    output_write(&output, "history.json", json);
    write_history_page(
        all, words_joined(member_errors(members), describe_all_missing_data(missing)), &output);
    output_commit(&output);
    fflush(stdout);
    fprintf(stderr, "wrote index.html, HISTORY.md and history.json in %s\n", folder);
  }
  return members.count > 0 ? finish_members(members) : exit_code_of(all.items);
}

const Subcommand history_command = {
    .name = "history",
    .operands = "PROBLEM...",
    .summary = "Find the commits at which a program's instructions, time, memory or answer changed",
    .example = "headroom history my-problem --since v1.0 --out history",
    .options =
        {{"since", "COMMIT",
          "start at this commit (default: the first that holds the problem or its shared code)"},
         {"filter", "TEXT", "only programs whose name, such as tva/fenwick, contains this text"},
         {"shape", "NAME...", "measure on this shape (a kind of generated input) or test"},
         {"seconds", "SECONDS", "how long to look for changes that were undone later (default 45)"},
         {"out", "DIR", "also write a page, with a figure for each program"},
         BUILD_OPTIONS,
         JOBS_OPTION,
         FRESH_OPTION,
         CLONE_OPTION,
         JSON_OPTION},
    .run = run_history,
};
