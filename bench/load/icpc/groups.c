// An ICPC package's groups of tests as subtasks, with the scoring of either version.
#include <math.h>
#include <string.h>

#include "load/icpc/icpc.h"

// A score, which may be negative or infinite.
static double score_of(const Setting *place, const char *text) {
  char *end;
  const double value = strtod(text, &end);
  if (same_text(text, "unbounded")) {
    return INFINITY;
  }
  if (end == text || *end != '\0' || isnan(value)) {
    refuse_setting(place, "%s holds '%s', expected a number", place->key, text);
  }
  return value;
}

static double score_or(const Setting *setting, double otherwise) {
  return setting != NULL ? score_of(setting, setting_value(setting, "")) : otherwise;
}

// The whole problem is the group "".
static const Setting *inherited(const Icpc *icpc, const char *group, const char *key) {
  return icpc_group_setting(icpc, path_join("data", group), WORDS(key));
}

static const Setting *own_settings(const Icpc *icpc, const char *group) {
  return icpc_settings(icpc, format("data/%s/test_group.yaml", group));
}

static const struct Mode {
  const char *name;
  Aggregation aggregation;
} modes[] = {{"sum", SCORE_SUM},
             {"min", SCORE_MIN},
             {"avg", SCORE_AVERAGE},
             {"max", SCORE_MAX},
             {"pass-fail", SCORE_ALL_OR_NOTHING}};

static bool minimises(const Icpc *icpc) {
  FOR_EVERY(key, WORDS("grading", "scoring")) {
    const Setting *const map = setting_given(icpc->problem, key);
    if (map != NULL && map->is_map &&
        same_text(setting_text(setting_at(map, "objective"), ""), "min")) {
      return true;
    }
  }
  return false;
}

// Of flags that conflict, the last counts.
static void grade_by_flags(const Icpc *icpc, Subtask *group) {
  const Words flags = setting_words(inherited(icpc, group->name, "grader_flags"));
  const Setting *const range = inherited(icpc, group->name, "range");
  const Words bounds = setting_words(range);
  group->aggregation = SCORE_SUM;
  FOR_EVERY(flag, flags) {
    const struct Mode *const mode = find_named(NAMED_ARRAY(modes), flag);
    if (mode != NULL) {
      group->aggregation = mode->aggregation;
    } else if (same_text(flag, "always_accept")) {
      group->passing = PASS_ALWAYS;
    } else if (ends_with(flag, "_error")) {
      group->passing = PASS_ALL;
    }
  }
  if (group->passing == PASS_ALL && words_contain(flags, "accept_if_any_accepted")) {
    group->passing = PASS_ANY;
  }
  group->stops_at_failure =
      !same_text(setting_text(inherited(icpc, group->name, "on_reject"), "break"), "continue");
  group->reject_points = score_or(inherited(icpc, group->name, "reject_score"), 0);
  group->ignored =
      same_text(group->name, "sample") &&
      words_contain(setting_words(inherited(icpc, "", "grader_flags")), "ignore_sample");

  group->points =
      bounds.count == 2 ? score_of(range, bounds.items[minimises(icpc) ? 0 : 1]) : INFINITY;
  if (same_text(setting_text(inherited(icpc, group->name, "grading"), "default"), "custom")) {
    words_add_once(&icpc->contents->unapplied, "the package's own grader (grading: custom)");
    group->passing = PASS_ALWAYS;
    group->aggregation = SCORE_NONE;
  }
}

static void grade_by_keys(const Icpc *icpc, Subtask *group) {
  if (!starts_with(group->name, "secret")) {
    group->aggregation = group->parent == NULL ? SCORE_SUM : SCORE_NONE;
    return;
  }
  const bool is_secret = same_text(group->name, "secret");
  const Setting *const settings = own_settings(icpc, group->name);
  const Setting *const how = setting_at(settings, "score_aggregation");
  const Setting *const needs = setting_at(settings, "require_pass");
  const struct Mode *const mode =
      find_named(NAMED_ARRAY(modes), setting_text(how, is_secret ? "sum" : "pass-fail"));
  if (mode == NULL) {
    refuse_setting(how, "score_aggregation is '%s', expected pass-fail, sum or min", how->text);
    return;
  }
  group->aggregation = mode->aggregation;
  group->points = score_or(setting_at(settings, "max_score"), is_secret ? 100 : INFINITY);
  FOR_EVERY(name, setting_words(needs)) {
    const Subtask *const needed = subtask_named(icpc->contents, name);
    if (needed != NULL) {
      add_dependency(group, needed);
    } else if (!same_text(name, "sample")) {
      refuse_setting(needs, "require_pass names '%s', which is no earlier group", name);
    }
  }
}

// In the legacy format, every folder is one.
static bool is_group(const Icpc *icpc, const char *folder) {
  const Words steps = split(folder, "/");
  return icpc->graded || steps.count == 1 ||
         (steps.count == 2 && starts_with(folder, "secret/") &&
          is_file(inside(icpc->contents, format("data/%s/test_group.yaml", folder))));
}

// The innermost that holds a folder. Those on the way there are added as needed.
static const Subtask *group_of(const Icpc *icpc, const char *folder) {
  const Words steps = split(folder, "/");
  const Subtask *parent = NULL;
  for (size_t count = 0; count <= steps.count; count++) {
    const char *const name = join((Words){.items = steps.items, .count = count}, "/");
    Subtask *group = subtask_named(icpc->contents, name);
    if (group == NULL && (count == 0 || is_group(icpc, name))) {
      group = add_subtask(icpc->contents,
                          (Subtask){.name = name, .parent = parent, .points = INFINITY});
      if (icpc->graded) {
        grade_by_flags(icpc, group);
      } else {
        grade_by_keys(icpc, group);
      }
      if (!icpc->scoring) {
        group->aggregation = SCORE_NONE;
      }
    }
    parent = group != NULL ? group : parent;
  }
  return parent;
}

// Under a bounded secret every group must state its points. Those of a draft may not, and then
// share what is left.
static void share_points(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Subtask *const secret = subtask_named(icpc->contents, "secret");
  if (secret == NULL) {
    return;
  }
  LIST_OF(Subtask *) unstated = {0};
  double stated_points = 0;
  FOR_EVERY(group, contents->subtasks) {
    if (group->parent == secret && isinf(group->points)) {
      APPEND(unstated, group);
    } else if (group->parent == secret) {
      stated_points += group->points;
    }
  }
  FOR_EVERY(group, unstated) {
    const double share = (secret->points - stated_points) / (double)unstated.count;
    group->points = secret->aggregation == SCORE_SUM ? share : secret->points;
  }
  subtask_named(icpc->contents, "")->points = secret->points;
  FOR_EVERY(group, contents->task.subtasks) {
    const size_t parts = group->aggregation == SCORE_SUM
                             ? COUNT(spec, contents->specs, spec.test.subtask == group)
                             : 1;
    FOR_EACH(spec, contents->specs) {
      if (spec->test.subtask == group && group->aggregation != SCORE_NONE) {
        spec->test.points = group->points / (double)parts;
      }
    }
  }
}

static int compare_specs(const void *left, const void *right) {
  return strcmp(((const TestSpec *)left)->test.name, ((const TestSpec *)right)->test.name);
}

void read_icpc_groups(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  SORT(contents->specs, compare_specs); // which test fails first can decide a score
  const Case *before = NULL;
  FOR_EACH(spec, contents->specs) {
    Case *const test = &spec->test;
    const char *const folder = parent_folder(test->name);
    if (before != NULL && same_text(parent_folder(before->name), folder)) {
      test->subtask = before->subtask;
      test->points = before->points;
    } else {
      test->subtask = group_of(icpc, folder);
      test->points =
          icpc->graded && icpc->scoring ? score_or(inherited(icpc, folder, "accept_score"), 1) : 0;
    }
    before = test;
  }
  if (!icpc->graded) {
    share_points(icpc);
  }
  if (is_folder(inside(contents, "static_validator"))) {
    APPEND(contents->unapplied, "the package's static validator");
  }
  // Without any of these, sample and secret are no subtasks.
  if (!icpc->scoring && !is_folder(inside(contents, "submissions/partially_accepted")) &&
      !ANY(group, contents->task.subtasks, group->ignored || strchr(group->name, '/') != NULL)) {
    contents->task.subtasks.count = contents->subtasks.count = 0;
    FOR_EACH(spec, contents->specs) {
      spec->test.subtask = NULL;
    }
  }
}
