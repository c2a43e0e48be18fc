// The time limit that each language's solutions need.
#include <math.h>

#include "commands/limit/parts.h"

typedef struct LanguageNeed {
  const char *language; // by name; NULL for the programs that have none
  double factor;
  SafeLimits limits; // for its solutions alone
} LanguageNeed;

typedef LIST_OF(LanguageNeed) LanguageNeeds;

static LanguageNeeds needs_of(const Separation *separation) {
  LanguageNeeds needs = {0};
  FOR_EACH(solution, separation->solutions) {
    const Program *const program = solution->program;
    const bool is_misfiled = solution->limits.unfit != NULL && !must_pass(program->impl.expected);
    if (solution->role == ROLE_SCORED || is_misfiled) {
      continue; // it says nothing of its language
    }
    LanguageNeed *own = NULL;
    FOR_EACH(need, needs) {
      own = same_text(need->language, program->impl.language) ? need : own;
    }
    if (own != NULL) {
      narrow_limits(&own->limits, &solution->limits);
    } else {
      APPEND(needs, (LanguageNeed){.language = program->impl.language,
                                   .factor = time_factor_of(separation->task, program),
                                   .limits = solution->limits});
    }
  }
  return needs;
}

// These two are limits for the language itself. Each is NAN where none of its solutions sets it.
static double least_ms(const LanguageNeed *need) {
  const bool is_set = need->limits.unfit == NULL && need->limits.lower.solution != NULL;
  return is_set ? need->factor * least_safe_ms(&need->limits) : NAN;
}

static double most_ms(const LanguageNeed *need) {
  const bool is_set = need->limits.unfit == NULL && need->limits.upper.solution != NULL;
  return is_set ? need->factor * most_safe_ms(&need->limits) : NAN;
}

// Rounded up, so that it is enough when it is copied into the settings.
static double needed_factor(const LanguageNeed *need, double limit_ms) {
  return ceil(10 * least_ms(need) / limit_ms) / 10;
}

static Words row_of(const LanguageNeed *need, double limit_ms) {
  const char *const language = need->language != NULL ? need->language : "other";
  if (need->limits.unfit != NULL) {
    return WORDS(language, "no limit suits", need->limits.unfit, "",
                 show_duration(need->factor * limit_ms), format("%g", need->factor));
  }
  const bool has_least = !isnan(least_ms(need));
  const char *const most = isnan(most_ms(need))
                               ? ""
                               : format("%s%s", show_duration(most_ms(need)),
                                        need->limits.upper.stopped ? " or more" : "");
  return WORDS(language, has_least ? show_duration(least_ms(need)) : "",
               has_least ? need->limits.lower.solution : "", most,
               show_duration(need->factor * limit_ms), format("%g", need->factor),
               has_least ? format("%g", needed_factor(need, limit_ms)) : "");
}

void print_languages(const Separation *separation) {
  const LanguageNeeds needs = needs_of(separation);
  const double limit_ms = separation->rules.limits.cpu_ms;
  if (COUNT(need, needs, need.language != NULL) < 2 && !ANY(need, needs, need.factor != 1)) {
    return;
  }
  printf("What each language needs, with the margins. The factors are for a limit of %s.\n",
         show_duration(limit_ms));
  Table table = {0};
  TABLE_ROW(table, "language", ">needs", "for", ">allows", ">its limit", ">time_factor",
            ">least factor");
  FOR_EACH(need, needs) {
    APPEND(table, row_of(need, limit_ms));
  }
  table_print(&table, stdout);
  putchar('\n');
}

static json_t *need_json(const LanguageNeed *need, double limit_ms) {
  return json_pack("{so sf sf so so so so}", "name", json_text(need->language), "time_factor",
                   need->factor, "limit_ms", need->factor * limit_ms, "min_ms",
                   json_measure(least_ms(need)), "max_ms", json_measure(most_ms(need)),
                   "least_factor", json_measure(needed_factor(need, limit_ms)), "solution",
                   json_text(need->limits.lower.solution));
}

json_t *languages_json(const Separation *separation) {
  const LanguageNeeds needs = needs_of(separation);
  return JSON_ARRAY(need, needs, need_json(need, separation->rules.limits.cpu_ms));
}
