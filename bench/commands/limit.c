#include <string.h>

#include "base/files.h"
#include "commands/names.h"
#include "commands/options.h"
#include "judge/print.h"

// IMPL, READER or IMPL+READER; what is not named is the default.
static Pair named_pair(const Kit *kit, const char *name) {
  Pair pair = default_pair(kit);
  const char *const plus = strchr(name, '+');
  if (plus != NULL) {
    pair.impl = require_impl(kit, copy_text(name, (size_t)(plus - name)));
    pair.reader = require_reader(plus + 1);
  } else if (impl_named(kit->problem, name) == NULL && reader_named(name) != NULL) {
    pair.reader = reader_named(name);
  } else {
    pair.impl = require_impl(kit, name);
  }
  if (!pair_available(pair)) {
    fail(EXIT_TROUBLE, "this CPU cannot run %s", pair_name(pair));
  }
  return pair;
}

// A file that bears the name of an implementation or a reader is reached as ./NAME.
static bool names_a_file(const Kit *kit, const char *name) {
  return impl_named(kit->problem, name) == NULL && reader_named(name) == NULL &&
         (is_file(name) || strpbrk(name, "./") != NULL);
}

static Solution named_solution(const Kit *kit, const char *name, Toolchain toolchain) {
  if (!names_a_file(kit, name)) {
    return solution_of_pair(named_pair(kit, name));
  }
  const Solution solution = solution_of_file(kit, name, toolchain);
  if (solution.build.error != NULL) {
    fail(EXIT_TROUBLE, "%s does not build:\n%s", name, solution.build.error);
  }
  return solution;
}

static void add_entrants(Entrants *entrants, const Invocation *invocation, const Kit *kit,
                         bool wanted) {
  const char *const option = wanted ? "accept" : "reject";
  const Words lists = option_values(invocation, option);
  const size_t count_before = entrants->count;
  FOR_EACH(list, lists) {
    const Words names = is_file(*list) ? WORDS(*list) : split(*list, ",");
    FOR_EACH(name, names) {
      APPEND(*entrants,
             (Entrant){named_solution(kit, *name, option_toolchain(invocation)), .wanted = wanted});
    }
  }
  if (entrants->count == count_before) {
    fail(EXIT_TROUBLE, "limit needs --%s, with the solutions that should %s", option,
         wanted ? "pass" : "fail");
  }
}

static double option_margin(const Invocation *invocation, const char *name, double otherwise) {
  const double margin = option_positive(invocation, name, otherwise);
  if (margin < 1) {
    fail(EXIT_TROUBLE, "--%s is %g, expected at least 1", name, margin);
  }
  return margin;
}

static ExitCode run_limit(const Invocation *invocation) {
  const Kit *const kit = require_kit(invocation->operands.items[0]);
  const Rules rules = option_rules(invocation);
  const Margins margins = {option_margin(invocation, "accept-margin", 2),
                           option_margin(invocation, "reject-margin", 1.5)};
  Entrants entrants = {0};
  add_entrants(&entrants, invocation, kit, true);
  add_entrants(&entrants, invocation, kit, false);
  const Suite suite = suite_built_in(kit);
  const Separation separation = separate(entrants, &suite, margins, rules);
  (option_given(invocation, "json") ? print_separation_json : print_separation)(&separation);
  return has_safe_limit(&separation) ? EXIT_FINE : EXIT_CHECK_FAILED;
}

const Subcommand limit_command = {
    .name = "limit",
    .operands = "PROBLEM",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find the time limits that pass some solutions and fail others",
    .example = "headroom limit tva --accept fenwick+scanf,mine.cpp --reject quadratic",
    .options = {{"accept", "A,...", "what should pass: files, IMPL, READER or IMPL+READER"},
                {"reject", "B,...", "what should fail"},
                {"accept-margin", "FACTOR", "stay this far above the slowest accepted (default 2)"},
                {"reject-margin", "FACTOR",
                 "and this far below the fastest rejected (default 1.5)"},
                JUDGING_OPTIONS,
                JSON_OPTION},
    .run = run_limit,
};
