// Which commits are looked at. A stretch whose ends differ is halved until the commit is found. One
// whose ends agree may still hide a change that was undone, so those are halved while time is left.
#include <string.h>

#include "commands/history/history.h"
#include "commands/regress/renames.h"
#include "process/pool.h"
#include "process/tool.h"

// A stretch between two commits that were looked at, with none between them that was.
typedef struct Stretch {
  size_t first;
  size_t last;
  bool differs;
} Stretch;

typedef LIST_OF(Stretch) Stretches;

static bool tells_something(const Observation *observation) {
  return observation->kind >= OBSERVED_WRONG;
}

static Stretch stretch_of(const History *history, size_t first, size_t last) {
  Stretch stretch = {.first = first, .last = last, .differs = false};
  FOR_EACH(timeline, history->timelines) {
    const Observation *const ends[] = {&timeline->observations[first],
                                       &timeline->observations[last]};
    stretch.differs = stretch.differs || ends[0]->kind != ends[1]->kind;
  }
  FOR_EACH(timeline, history->timelines) {
    stretch.differs = stretch.differs || (tells_something(&timeline->observations[first]) &&
                                          steps_between(history, timeline, first, last).count > 0);
  }
  return stretch;
}

// The roundest index inside it, so that a later run with more commits looks at the same ones.
static size_t middle_of(Stretch stretch) {
  size_t middle = stretch.last - 1;
  while ((middle & (middle - 1)) > stretch.first) {
    middle &= middle - 1;
  }
  return middle;
}

// What a commit took when it was first looked at. By counting that, a second run ends where the
// first did, and does not use the time that the store saves.
static double charge_for(const History *history, size_t commit, double seconds) {
  const uint64_t key =
      digest_text(history->cases_digest,
                  format("%s %s %s", history->commits.items[commit].hash, history->problem,
                         history->filter != NULL ? history->filter : ""));
  const char *const known = recall_text(history, key);
  if (known == NULL) {
    keep_text(history, key, format("%f", seconds));
  }
  return known != NULL ? strtod(known, NULL) : seconds;
}

// One for each worker: from the stretches that differ, and then from the longest. A spare worker
// takes the larger half of the first.
static Indices choose_commits(Stretches open) {
  SORT_BY(each, open, each.differs ? -1e18 : -(double)(each.last - each.first));
  open.count = SMALLER(open.count, pool_size());
  Indices commits = MAP(Indices, each, open, middle_of(each));
  const Stretch first = open.items[0];
  const size_t middle = commits.items[0];
  const Stretch half = middle - first.first >= first.last - middle
                           ? (Stretch){.first = first.first, .last = middle, .differs = true}
                           : (Stretch){.first = middle, .last = first.last, .differs = true};
  if (commits.count < pool_size() && half.last - half.first > 1) {
    APPEND(commits, middle_of(half));
  }
  return commits;
}

static Stretch known_or_new(const History *history, Stretches known, size_t first, size_t last) {
  FOR_EVERY(each, known) {
    if (each.first == first && each.last == last) {
      return each;
    }
  }
  return stretch_of(history, first, last);
}

// Those with room for another commit.
static Stretches open_stretches(const History *history, Stretches known) {
  Stretches open = {0};
  for (size_t first = 0, last = 1; last < history->commits.count; last++) {
    if (history->blanks[last].kind == OBSERVED_NOTHING) {
      continue;
    }
    if (last - first > 1) {
      APPEND(open, known_or_new(history, known, first, last));
    }
    first = last;
  }
  return open;
}

static void search(History *history) {
  Indices commits = {0};
  APPEND(commits, history->commits.count - 1);
  if (history->commits.count > 1) {
    APPEND(commits, 0);
  }
  Stretches open = {0};
  for (double spent = 0; commits.count > 0 && !has_error(history->project.error);) {
    const double started = seconds_now();
    const Commit *const all = history->commits.items;
    const Words hashes = MAP(Words, each, commits, format("%.7s", all[each].hash));
    progress_stage(format("measuring %s", join(hashes, " and ")));
    observe_commits(history, commits);
    open = open_stretches(history, open);
    const double share = (seconds_now() - started) / (double)commits.count;
    FOR_EVERY(commit, commits) {
      spent += charge_for(history, commit, share);
    }
    const bool has_time = spent < history->seconds;
    const Stretches wanted = FILTER(Stretches, each, open, each.differs || has_time);
    commits = wanted.count > 0 ? choose_commits(wanted) : (Indices){0};
  }
}

// The programs that one commit has, and the other lacks.
static Programs programs_only_at(const History *history, size_t commit, size_t other) {
  Programs programs = {0};
  FOR_EACH(timeline, history->timelines) {
    const Program *const program = timeline->observations[commit].program;
    if (program != NULL && program->source.size > 0 &&
        timeline->observations[other].kind == OBSERVED_ABSENT) {
      APPEND(programs, program);
    }
  }
  return programs;
}

static Timeline *timeline_with(const History *history, size_t commit, const Program *program) {
  Timeline *timeline = history->timelines.items;
  while (timeline->observations[commit].program != program) {
    timeline++;
  }
  return timeline;
}

static bool has_a_program(const History *history, const Timeline *timeline) {
  for (size_t i = 0; i < history->commits.count; i++) {
    if (timeline->observations[i].program != NULL) {
      return true;
    }
  }
  return false;
}

// A solution that was renamed takes its past with it. The search has narrowed each coming and going
// to one commit.
static void join_renamed(History *history) {
  for (size_t commit = 1; commit < history->commits.count; commit++) {
    FOR_EVERY(each, find_renames(programs_only_at(history, commit - 1, commit),
                                 programs_only_at(history, commit, commit - 1))) {
      Timeline *const old = timeline_with(history, commit - 1, each.old);
      Timeline *const now = timeline_with(history, commit, each.now);
      for (size_t i = 0; i < commit; i++) {
        if (now->observations[i].program == NULL) {
          now->observations[i] = old->observations[i];
          old->observations[i] = history->blanks[i];
        }
      }
      APPEND_ALL(now->former_names, old->former_names);
      APPEND(now->former_names,
             format("%s until %.7s", old->name, history->commits.items[commit].hash));
    }
  }
  history->timelines = FILTER(Timelines, each, history->timelines, has_a_program(history, &each));
}

// A file of today's that gives way to an earlier text of itself, or NULL.
static const char *exchanged_file(const History *history, OlderProgram before, OlderProgram after) {
  if (after.program == NULL) {
    return NULL;
  }
  FOR_EVERY(file, before.lent) {
    if (!words_contain(after.lent, file) &&
        !is_as_today(after.program, file, history->project.error)) {
      return file;
    }
  }
  return NULL;
}

// A change there may come from that exchange, and not from the commit.
static void add_steps(const History *history, Timeline *timeline, size_t before, size_t commit) {
  const HistorySteps steps = steps_between(history, timeline, before, commit);
  const char *const exchanged =
      exchanged_file(history, timeline->builds[before], timeline->builds[commit]);
  if (steps.count > 0 && exchanged != NULL) {
    words_add_once(&timeline->unsure_steps,
                   format("%s also differs at %.7s. That is no step: the commit added %s, and "
                          "before it today's text of that file is used.",
                          timeline->name, history->commits.items[commit].hash,
                          plain_name(exchanged)));
  } else {
    APPEND_ALL(timeline->steps, steps);
  }
}

static void add_earlier_names(const History *history, Timeline *timeline) {
  const Program *const today =
      find_program_in(history->task->programs, timeline->name + strlen(history->problem) + 1);
  if (today != NULL && timeline->former_names.count == 0) {
    timeline->former_names = earlier_names(history->task, today, history->project.error);
  }
}

// A cost is compared with the last that was measured, also across commits that were wrong.
static void find_steps(const History *history, Timeline *timeline) {
  const Observation *const observations = timeline->observations;
  size_t last = SIZE_MAX;
  size_t last_measured = SIZE_MAX;
  for (size_t commit = 0; commit < history->commits.count; commit++) {
    if (!tells_something(&observations[commit])) {
      continue;
    }
    if (last != SIZE_MAX) {
      add_steps(history, timeline, last, commit);
    }
    if (observations[commit].kind == OBSERVED_MEASURED && last_measured != last &&
        last_measured != SIZE_MAX) {
      add_steps(history, timeline, last_measured, commit);
    }
    last = commit;
    if (observations[commit].kind == OBSERVED_MEASURED) {
      last_measured = commit;
    }
  }
}

void history_run(History *history) {
  Error *const error = history->project.error;
  tool_version("valgrind", "valgrind", error);
  prepare_cases(history);
  if (has_error(error)) {
    return;
  }
  history->blanks = allocate(history->commits.count, sizeof *history->blanks);
  search(history);
  join_renamed(history);
  progress_stage("timing the steps");
  bool measured = false;
  FOR_EACH(timeline, history->timelines) {
    find_steps(history, timeline);
    add_earlier_names(history, timeline);
    for (size_t i = 0; i < history->commits.count; i++) {
      measured = measured || tells_something(&timeline->observations[i]);
    }
  }
  progress_clear();
  const Observation *const newest =
      history->timelines.count > 0
          ? &history->timelines.items->observations[history->commits.count - 1]
          : &history->blanks[history->commits.count - 1];
  if (!measured && newest->detail == NULL && history->filter != NULL) {
    set_error(error, "--filter '%s' occurs in no PROBLEM/SOLUTION; see 'headroom list'",
              history->filter);
  } else if (!measured) {
    set_error(error, "no commit has a program of %s that runs here%s%s", history->problem,
              newest->detail != NULL ? ". In the newest, " : "",
              newest->detail != NULL ? newest->detail : "");
  }
}
