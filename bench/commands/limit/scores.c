// The limits at which the score of each partial solution changes.
#include <math.h>

#include "commands/limit/parts.h"
#include "measure/score.h"

// Where each test has its own points, there may be as many steps as tests.
enum { SHOWN_STEPS = 12 };

static Solutions scored_solutions(const Separation *separation) {
  return FILTER(Solutions, each, separation->solutions, each.scores.rising.count > 0);
}

static const Requirement *rule_on_total(const Program *program) {
  FOR_EACH(rule, program->impl.expected.rules) {
    if (rule->scored != NULL && rule->scored->parent == NULL && !rule->partial) {
      return rule;
    }
  }
  return NULL;
}

const char *intended_score(const Program *program) {
  const Requirement *const rule = rule_on_total(program);
  if (rule == NULL) {
    return NULL;
  }
  return rule->most > rule->least
             ? format("%s to %s", show_points(rule->least), show_points(rule->most))
             : show_points(rule->least);
}

// A limit at which some score changes. Without a run, there is none.
typedef struct ScoreEdge {
  double ms;
  const Cell *run;
  bool stopped; // so the change comes later, if at all
} ScoreEdge;

// The nearest on each side of the problem's limit.
typedef struct SameScores {
  ScoreEdge lower;
  ScoreEdge upper;
} SameScores;

static SameScores same_scores_of(const Separation *separation) {
  SameScores same = {.upper.ms = INFINITY};
  FOR_EACH(solution, scored_solutions(separation)) {
    const ScoreSteps *const steps = &solution->scores;
    const ScoreStep *const step = step_at(steps, separation->rules.limits.cpu_ms);
    const ScoreEdge next =
        step + 1 < steps->rising.items + steps->rising.count
            ? (ScoreEdge){.ms = step[1].from_ms, .run = step[1].run}
            : (ScoreEdge){.ms = steps->known_ms, .run = steps->stopped, .stopped = true};
    if (step->from_ms > same.lower.ms) {
      same.lower = (ScoreEdge){.ms = step->from_ms, .run = step->run};
    }
    if (next.ms < same.upper.ms) {
      same.upper = next;
    }
  }
  return same;
}

static const char *show_edge(ScoreEdge edge) {
  return format("%s%s (%s, %s)", edge.stopped ? "at least " : "", show_duration(edge.ms),
                printable(edge.run->program->name),
                printable(group_of(edge.run) != NULL ? group_of(edge.run) : edge.run->test->name));
}

static void print_same_scores(const Separation *separation) {
  const SameScores same = same_scores_of(separation);
  printf("These scores are the same as at %s under any limit%s%s.\n",
         show_duration(separation->rules.limits.cpu_ms),
         same.lower.run != NULL ? format(" from %s", show_edge(same.lower)) : "",
         same.upper.run != NULL ? format(" up to %s", show_edge(same.upper)) : "");
}

static const char *remark_on(const Solution *solution, const ScoreStep *step, double limit_ms) {
  const Requirement *const rule = rule_on_total(solution->program);
  Words remarks = {0};
  if (step == step_at(&solution->scores, limit_ms)) {
    APPEND(remarks, "now");
  }
  if (rule != NULL && scores_between(step->score, rule->least, rule->most)) {
    APPEND(remarks, "intended");
  }
  return join(remarks, ", ");
}

// The first step, at which nothing fits, is left out unless it is the one that holds.
static void add_steps(Table *table, const Solution *solution, double limit_ms) {
  const ScoreSteps *const steps = &solution->scores;
  const size_t now = (size_t)(step_at(steps, limit_ms) - steps->rising.items);
  const size_t count = steps->rising.count;
  const size_t nearest = now > SHOWN_STEPS / 2 ? now - SHOWN_STEPS / 2 : SMALLER(now, 1);
  const size_t first = count > SHOWN_STEPS + 1 ? nearest : SMALLER(now, 1);
  const size_t end = SMALLER(count, first + SHOWN_STEPS + 1);
  for (size_t i = first; i < end; i++) {
    const ScoreStep *const step = &steps->rising.items[i];
    TABLE_ROW(*table, i == first ? solution->program->name : "",
              step->run != NULL ? show_duration(step->from_ms) : "0", show_points(step->score),
              join(step->groups, ", "), remark_on(solution, step, limit_ms));
  }
  if (first > 1 || end < count) {
    TABLE_ROW(*table, "", "", "", format("--json lists all %zu steps", count));
  }
  if (steps->stopped != NULL) {
    TABLE_ROW(*table, "", format("more than %s", show_duration(steps->known_ms)), "?",
              group_of(steps->stopped) != NULL ? group_of(steps->stopped) : "", "stopped");
  }
}

void print_scores(const Separation *separation) {
  const Solutions scored = scored_solutions(separation);
  if (scored.count == 0) {
    return;
  }
  puts("The limits at which each score changes. They have no margin, and may come from one run.");
  Table table = {0};
  TABLE_ROW(table, "solution", ">from a limit of", ">score", "changed by", "");
  FOR_EACH(solution, scored) {
    add_steps(&table, solution, separation->rules.limits.cpu_ms);
  }
  table_print(&table, stdout);
  print_same_scores(separation);
  putchar('\n');
}

static json_t *step_json(const ScoreStep *step) {
  return json_pack("{sf so so so}", "from_ms", step->from_ms, "score", json_measure(step->score),
                   "groups", json_texts(step->groups), "test",
                   json_text(step->run != NULL ? step->run->test->name : NULL));
}

static json_t *score_json(const Solution *solution, double limit_ms) {
  const ScoreSteps *const steps = &solution->scores;
  const Requirement *const rule = rule_on_total(solution->program);
  json_t *const rising = JSON_ARRAY(step, steps->rising, step_json(step));
  return json_pack("{so so so so so}", "name", json_text(solution->program->name), "score",
                   json_measure(step_at(steps, limit_ms)->score), "intended",
                   rule != NULL
                       ? json_pack("[oo]", json_measure(rule->least), json_measure(rule->most))
                       : json_null(),
                   "known_up_to_ms", json_measure(steps->known_ms), "steps", rising);
}

json_t *scores_json(const Separation *separation) {
  const Solutions scored = scored_solutions(separation);
  return JSON_ARRAY(solution, scored, score_json(solution, separation->rules.limits.cpu_ms));
}

static json_t *edge_json(ScoreEdge edge) {
  if (edge.run == NULL) {
    return json_null();
  }
  return json_pack("{sf so so sb}", "limit_ms", edge.ms, "solution",
                   json_text(edge.run->program->name), "group", json_text(group_of(edge.run)),
                   "stopped", edge.stopped);
}

json_t *same_scores_json(const Separation *separation) {
  if (scored_solutions(separation).count == 0) {
    return json_null();
  }
  const SameScores same = same_scores_of(separation);
  return json_pack("{so so}", "lower", edge_json(same.lower), "upper", edge_json(same.upper));
}
