#include "commands/cli/many.h"

#include <string.h>

static const char *whole_name(const char *given) {
  return is_path(given) && (is_folder(given) || is_file(given)) ? absolute_path(given) : given;
}

// The last steps of its path, without the extension of a zip.
static const char *name_of(const char *given, size_t depth) {
  Words steps = split(whole_name(given), "/");
  const size_t kept = SMALLER(depth, steps.count);
  const char *const name =
      join((Words){.items = steps.items + steps.count - kept, .count = kept}, "/");
  return plain_name(is_file(given) && depth == 1 ? stem_of(name) : name);
}

static const char *name_of_place(ProblemPlace place, size_t depth) {
  if (place.in_library == NULL) {
    return name_of(place.path, depth);
  }
  return depth == 1 ? place.name : path_join(name_of(place.path, depth - 1), place.name);
}

const char *problem_name(const char *given) {
  return name_of_place(is_path(given) ? place_of(given) : (ProblemPlace){.path = given}, 1);
}

static void name_members(Members members) {
  enum { MOST_STEPS = 16 };
  for (size_t depth = 1; depth <= MOST_STEPS; depth++) {
    const Words before = names_of(NAMED(members));
    FOR_EACH(member, members) {
      if (depth == 1 || COUNT(name, before, same_text(name, member->name)) > 1) {
        member->name = name_of_place(member->place, depth);
      }
    }
  }
}

static void add_member(Members *members, ProblemPlace place) {
  FOR_EACH(member, *members) {
    if (place.in_library != NULL
            ? join_places(&member->place, place)
            : member->place.in_library == NULL &&
                  same_text(whole_name(member->place.path), whole_name(place.path))) {
      return;
    }
  }
  APPEND(*members, (Member){.place = place, .error = NEW(Error, {{0}})});
}

// Sets `holds_some` if a name is that of a folder of problems, or of a library's test.
static Members members_named(Words names, bool *holds_some) {
  Members members = {0};
  FOR_EVERY(name, names) {
    Words notes = {0};
    ProblemPlaces places = is_path(name) ? problems_in(name, &notes) : (ProblemPlaces){0};
    FOR_EVERY(note, notes) {
      fprintf(stderr, "headroom: note: %s\n", note);
    }
    *holds_some = *holds_some || places.count > 0;
    if (!is_path(name)) {
      APPEND(places, (ProblemPlace){.path = name});
    } else if (places.count == 0) {
      places = places_of(name);
    }
    FOR_EVERY(place, places) {
      *holds_some = *holds_some || place.in_library != NULL;
      add_member(&members, place);
    }
  }
  name_members(members);
  return members;
}

Members select_members(Words names) {
  bool holds_some = false;
  const Members members = members_named(names, &holds_some);
  return holds_some || members.count > 1 ? members : (Members){0};
}

Members select_members_and_kernels(Words names) {
  bool holds_some = false;
  Members members = {0};
  FOR_EVERY(member, members_named(names, &holds_some)) {
    APPEND(members, member);
    if (is_path(member.place.path) && has_kernels_too(member.place)) {
      member.name = path_join(member.name, "kernels");
      member.place.of_kernels = true;
      member.error = NEW(Error, {{0}});
      APPEND(members, member);
    }
  }
  return holds_some || members.count > 1 ? members : (Members){0};
}

void check_filter_matches(const Invocation *invocation, Members members) {
  if (members.count > 0 && !ANY(member, members, !member.left_out)) {
    fail(EXIT_TROUBLE, "--filter '%s' occurs in no PROBLEM/SOLUTION; see 'headroom list'",
         option_text(invocation, "filter", NULL));
  }
}

Task *load_member(const Invocation *invocation, const Member *member) {
  Task *const whole = load_task(invocation, member->place, member->error);
  Task *const task = whole != NULL && member->place.of_kernels ? kernels_of(whole) : whole;
  if (task != NULL) {
    task->outline.name = member->name;
  }
  return task;
}

// Its first line and, if that only leads up to a compiler's words, the first error among those.
static const char *in_one_line(const char *message) {
  const char *const first = copy_text(message, strcspn(message, "\n"));
  return ends_with(first, ":") ? format("%s %s", first, first_complaint(message + strlen(first)))
                               : first;
}

Words member_errors(Members members) {
  Words errors = {0};
  FOR_EACH(member, members) {
    if (has_error(member->error)) {
      APPEND(errors, printable(format("Error in %s: %s", member->name,
                                      in_one_line(member->error->message))));
    }
  }
  return errors;
}

json_t *members_json(Members members) {
  json_t *const problems = json_array();
  FOR_EACH(member, members) {
    if (member->left_out) {
      continue;
    }
    json_t *const entry = json_pack("{so}", "name", json_text(member->name));
    json_object_update_missing_new(
        entry, has_error(member->error)
                   ? json_pack("{so}", "error", json_text(member->error->message))
                   : json_incref(member->reply));
    json_decref(member->reply);
    json_array_append_new(problems, entry);
  }
  return json_pack("{so}", "problems", problems);
}

ExitCode finish_members(Members members) {
  fflush(stdout);
  progress_clear();
  ExitCode worst = EXIT_FINE;
  FOR_EACH(member, members) {
    if (has_error(member->error)) {
      fprintf(stderr, "headroom: %s: %s\n", member->name, member->error->message);
    }
    worst = worse_code(worst, has_error(member->error) ? EXIT_TROUBLE : member->code);
  }
  return worst;
}
