// A history for a terminal, and as JSON.
#include <math.h>

#include "commands/history/history.h"
#include "load/version/checkout.h"

static const char *show_step_change(const HistoryStep *step) {
  if (isnan(step->ratio)) {
    return "";
  }
  const char *const change = show_change_like(step->ratio, step->ratio);
  return step->of == CHECK_TIME ? format("%s, %s", step->ratio < 1 ? "faster" : "slower", change)
                                : change;
}

static const char *short_subject(const Commit *commit) {
  enum { ROOM = 48 };
  const Words words = split_blanks(commit->subject);
  size_t count = words.count;
  while (count > 1 &&
         count_characters(join((Words){.items = words.items, .count = count}, " ")) > ROOM) {
    count--;
  }
  return format("%s%s", join((Words){.items = words.items, .count = count}, " "),
                count < words.count ? " ..." : "");
}

static const char *step_detail(const History *history, const HistoryStep *step) {
  if (step->before + 1 == step->commit) {
    return step->text;
  }
  return format("%s (since %.7s)", step->text, history->commits.items[step->before].hash);
}

// A program's time comes first, since that is what a judge sees.
static void add_steps_at(Table *table, const History *history, size_t commit,
                         const Timeline *only) {
  const Commit *const own = &history->commits.items[commit];
  FOR_EACH(timeline, history->timelines) {
    const HistorySteps steps = MAP(HistorySteps, step, timeline->steps, step);
    SORT_BY(step, steps, step.of != CHECK_TIME);
    FOR_EACH(step, steps) {
      if (step->commit != commit || (only != NULL && only != timeline)) {
        continue;
      }
      Words row =
          WORDS(format("%.7s", own->hash), only != NULL ? own->subject : short_subject(own));
      if (only == NULL) {
        APPEND(row, timeline->name);
      }
      APPEND(*table, WORDS_AND(row, check_names[step->of], show_step_change(step),
                               step_detail(history, step)));
    }
  }
}

Table steps_table(const History *history, const Timeline *only) {
  Words heading = WORDS("commit", "subject");
  if (only == NULL) {
    APPEND(heading, "program");
  }
  Table table = {0};
  APPEND(table, WORDS_AND(heading, "what", ">change", "detail"));
  for (size_t commit = 0; commit < history->commits.count; commit++) {
    add_steps_at(&table, history, commit, only);
  }
  return table;
}

const char *history_heading(const History *history) {
  const Commit *const first = history->commits.items;
  const Commit *const last = &first[history->commits.count - 1];
  return format("%s: %zu commit%s that may change its code, from %.7s (%s) to %.7s (%s). %s.",
                history->problem, history->commits.count, history->commits.count > 1 ? "s" : "",
                first->hash, first->date, last->hash, last->date,
                format(history->all_inputs.count > history->inputs.count
                           ? "Instructions are counted on %s; a time may be from another input"
                           : "Measured on %s",
                       join(history->inputs, ", ")));
}

// Of one program, each run of commits that are gaps.
static Words gaps_of(const History *history, const Timeline *timeline) {
  Words gaps = {0};
  for (size_t first = 0, last = 0; first < history->commits.count; first = ++last) {
    if (timeline->observations[first].kind != OBSERVED_GAP) {
      continue;
    }
    for (size_t next = first + 1;
         next < history->commits.count && (timeline->observations[next].kind == OBSERVED_GAP ||
                                           timeline->observations[next].kind == OBSERVED_NOTHING);
         next++) {
      if (timeline->observations[next].kind == OBSERVED_GAP) {
        last = next;
      }
    }
    APPEND(gaps, format("%.7s%s: %s", history->commits.items[first].hash,
                        last > first ? format(" to %.7s", history->commits.items[last].hash) : "",
                        timeline->observations[last].detail));
  }
  return gaps;
}

static const Observation *measured_end(const History *history, const Timeline *timeline,
                                       bool newest) {
  for (size_t i = 0; i < history->commits.count; i++) {
    const Observation *const observation =
        &timeline->observations[newest ? history->commits.count - 1 - i : i];
    if (observation->kind == OBSERVED_MEASURED) {
      return observation;
    }
  }
  return NULL;
}

// Those that have the program, or might have, and at which it has no cost.
static size_t commits_without_cost(const History *history, const Timeline *timeline) {
  size_t count = 0;
  ObservationKind latest = OBSERVED_NOTHING;
  for (size_t i = 0; i < history->commits.count; i++) {
    // One that was not built lies between two of the same kind.
    const ObservationKind kind = timeline->observations[i].kind;
    if (kind != OBSERVED_NOTHING) {
      latest = kind;
    }
    count += latest != OBSERVED_MEASURED && latest != OBSERVED_ABSENT;
  }
  return count;
}

static size_t commits_passed_over(const History *history) {
  size_t count = 0;
  for (size_t i = 0; i < history->commits.count; i++) {
    count += history->blanks[i].kind == OBSERVED_NOTHING;
  }
  return count;
}

// Sentences on what has no figures, though it is no gap.
static Words unmeasured_of(const History *history, const Timeline *timeline) {
  Words sentences = {0};
  FOR_EVERY(reason, timeline->uncompared) {
    APPEND(sentences, format("Not compared: %s", reason));
  }
  const char *fault = NULL;
  for (size_t i = 0; i < history->commits.count; i++) {
    const Observation *const observation = &timeline->observations[i];
    if (observation->kind == OBSERVED_WRONG || observation->kind == OBSERVED_STOPPED) {
      fault = observation->detail;
    }
    if (observation->disturbed) {
      APPEND(sentences, format("Not counted: %s at %.7s, whose run under valgrind was cut short.",
                               timeline->name, history->commits.items[i].hash));
    }
  }
  if (fault != NULL && measured_end(history, timeline, true) == NULL) {
    APPEND(sentences, format("Not measured at any commit: %s: %s", timeline->name, fault));
  }
  return sentences;
}

bool history_is_complete(const History *history) {
  FOR_EACH(timeline, history->timelines) {
    if (gaps_of(history, timeline).count > 0 || unmeasured_of(history, timeline).count > 0) {
      return false;
    }
  }
  return true;
}

const char *without_steps(const History *history, const Timeline *only) {
  Words lacking = {0};
  FOR_EACH(timeline, history->timelines) {
    if (only != NULL && only != timeline) {
      continue;
    }
    const size_t count = commits_without_cost(history, timeline);
    if (count > 0) {
      APPEND(lacking, format("%s could not be measured at %zu of %zu commits", timeline->name,
                             count, history->commits.count));
    } else if (unmeasured_of(history, timeline).count > 0) {
      APPEND(lacking, format("not all versions of %s could be compared", timeline->name));
    }
  }
  return lacking.count > 0 ? format("Undecided: %s.", join(lacking, "; "))
                           : "No commit that was measured changed the cost or the answer.";
}

static const char *programs_with_gap(const History *history, const char *gap) {
  Words names = {0};
  FOR_EACH(timeline, history->timelines) {
    if (words_contain(gaps_of(history, timeline), gap)) {
      APPEND(names, timeline->name);
    }
  }
  return names.count > 1 && names.count == history->timelines.count ? "every program"
                                                                    : join(names, ", ");
}

static Words notes_on_text(const History *history, const Timeline *timeline) {
  Words notes = {0};
  for (size_t i = history->commits.count; i-- > 0 && notes.count == 0;) {
    if (timeline->builds[i].lent.count > 0 && timeline->observations[i].program != NULL) {
      APPEND(notes, format("%s is newer than the code that it uses. Up to %.7s, today's version "
                           "was built with each commit's shared code.",
                           timeline->name, history->commits.items[i].hash));
    }
  }
  return words_joined(notes, timeline->unsure_steps);
}

Words history_notes(const History *history) {
  Words notes = {0};
  Words gaps = {0};
  Words uncounted = {0};
  Words younger = {0};
  FOR_EACH(timeline, history->timelines) {
    FOR_EVERY(gap, gaps_of(history, timeline)) {
      words_add_once(&gaps, gap);
    }
    APPEND_ALL(notes, unmeasured_of(history, timeline));
    add_list(&notes, format("Earlier names of %s", timeline->name), timeline->former_names);
    APPEND_ALL(notes, notes_on_text(history, timeline));
    size_t first = 0;
    while (timeline->observations[first].program == NULL) {
      first++;
    }
    if (timeline->observations[0].kind == OBSERVED_ABSENT) {
      APPEND(younger, format("%s (from %.7s)", timeline->name, history->commits.items[first].hash));
    }
    const Observation *const newest = measured_end(history, timeline, true);
    if (newest != NULL && newest->instructions.count == 0) {
      APPEND(uncounted, timeline->name);
    }
  }
  FOR_EVERY(gap, gaps) {
    APPEND(notes, format("A gap in %s, at %s", programs_with_gap(history, gap), gap));
  }
  add_list(&notes, "Not in the earlier commits under this name", younger);
  add_list(&notes, "Timed, since valgrind cannot count them", uncounted);
  if (commits_passed_over(history) > 0) {
    const bool some_lack_cost =
        ANY(each, history->timelines, commits_without_cost(history, &each) > 0);
    APPEND(
        notes,
        format("%zu commits were not built. Each lies between two whose costs agree%s, so a change "
               "that was undone there is not seen. A larger --seconds looks at more.",
               commits_passed_over(history), some_lack_cost ? " or are both unknown" : ""));
  }
  if (checkout_is_cut_at(history->project.root, history->commits.items->hash)) {
    APPEND(notes, "This clone is shallow, so earlier commits are missing. " UNSHALLOW_REMEDY);
  }
  return notes;
}

// Steps on different inputs do not add up to one figure.
static const char *overall_speed(const Timeline *timeline) {
  const HistorySteps steps = time_steps(timeline);
  const size_t gains = COUNT(step, steps, step.ratio < 1);
  if (steps.count == 0) {
    return timeline->uncompared.count > 0 ? "-" : "no clear change";
  }
  if (gains > 0 && gains < steps.count) {
    return "up and down";
  }
  return gains > 0 ? "faster" : "slower";
}

// Small changes that are no steps still add up here.
Table totals_table(const History *history) {
  Table table = {0};
  TABLE_ROW(table, "program", ">steps", ">instructions at first", ">now", ">change",
            ">memory at first", ">now", "time");
  FOR_EACH(timeline, history->timelines) {
    const Observation *const ends[] = {measured_end(history, timeline, false),
                                       measured_end(history, timeline, true)};
    if (ends[0] == NULL || ends[1] == NULL) {
      continue;
    }
    // What an older commit cost is not what it costs now.
    const ObservationKind newest = timeline->observations[history->commits.count - 1].kind;
    const bool known_now = newest == OBSERVED_MEASURED || newest == OBSERVED_ABSENT;
    const uint64_t counts[] = {observation_instructions(ends[0]),
                               known_now ? observation_instructions(ends[1]) : 0};
    const bool compared = counts[0] > 0 && counts[1] > 0 &&
                          (ends[0] != ends[1] || commits_without_cost(history, timeline) == 0);
    TABLE_ROW(table, timeline->name, show_count(timeline->steps.count),
              counts[0] > 0 ? show_count(counts[0]) : "-",
              counts[1] > 0 ? show_count(counts[1]) : "-",
              compared ? show_change((double)counts[1] / (double)counts[0]) : "-",
              show_kib(ends[0]->peak_kib), known_now ? show_kib(ends[1]->peak_kib) : "-",
              known_now ? overall_speed(timeline) : "-");
  }
  return table;
}

void print_history(const History *history) {
  const Table steps = steps_table(history, NULL);
  const Table totals = totals_table(history);
  const Words findings = history_findings(history);
  FOR_EVERY(finding, findings) {
    puts(printable(finding));
  }
  printf("%s%s\n\n", findings.count > 0 ? "\n" : "", printable(history_heading(history)));
  if (steps.count > 1) {
    table_print(&steps, stdout);
  } else {
    puts(printable(without_steps(history, NULL)));
  }
  putchar('\n');
  table_print(&totals, stdout);
  print_notes(history_notes(history));
}

static json_t *timeline_json(const History *history, const Timeline *timeline) {
  json_t *const points = json_array();
  json_t *const gaps = json_array();
  for (size_t i = 0; i < history->commits.count; i++) {
    const Observation *const observation = &timeline->observations[i];
    const char *const hash = history->commits.items[i].hash;
    if (observation->kind == OBSERVED_MEASURED) {
      json_array_append_new(points, json_pack("{ss so so}", "commit", hash, "instructions",
                                              json_count(observation_instructions(observation)),
                                              "peak_kib", json_count(observation->peak_kib)));
    } else if (observation->kind >= OBSERVED_GAP) {
      json_array_append_new(
          gaps, json_pack("{ss so}", "commit", hash, "reason", json_text(observation->detail)));
    }
  }
  const Commit *const commits = history->commits.items;
  return json_pack(
      "{so so so so}", "row", json_text(timeline->name), "points", points, "steps",
      JSON_ARRAY(step, timeline->steps,
                 json_pack("{ss so ss so ss so}", "commit", commits[step->commit].hash, "subject",
                           json_text(commits[step->commit].subject), "of", check_names[step->of],
                           "ratio", json_measure(step->ratio), "since", commits[step->before].hash,
                           "detail", json_text(step->text))),
      "gaps", gaps);
}

json_t *history_json(const History *history) {
  return json_pack("{so sb sI sI so so so}", "problem", json_text(history->problem), "complete",
                   history_is_complete(history), "commits", (json_int_t)history->commits.count,
                   "not_built", (json_int_t)commits_passed_over(history), "inputs",
                   json_texts(history->inputs), "rows",
                   JSON_ARRAY(timeline, history->timelines, timeline_json(history, timeline)),
                   "notes", json_texts(history_notes(history)));
}
