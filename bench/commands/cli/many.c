#include "commands/cli/many.h"

#include <string.h>

#include "load/load.h"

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

const char *problem_name(const char *given) { return name_of(given, 1); }

static void name_members(Members members) {
  enum { MOST_STEPS = 16 };
  for (size_t depth = 1; depth <= MOST_STEPS; depth++) {
    const Words before = names_of(NAMED(members));
    FOR_EACH(member, members) {
      if (depth == 1 || COUNT(name, before, same_text(name, member->name)) > 1) {
        member->name = name_of(member->given, depth);
      }
    }
  }
}

Members select_members(Words names) {
  Members members = {0};
  Words seen = {0};
  bool holds_some = false;
  FOR_EVERY(name, names) {
    Words notes = {0};
    const Words below = is_path(name) ? problems_in(name, &notes) : (Words){0};
    FOR_EVERY(note, notes) {
      fprintf(stderr, "headroom: note: %s\n", note);
    }
    holds_some = holds_some || below.count > 0;
    FOR_EVERY(given, below.count > 0 ? below : WORDS(name)) {
      if (!words_contain(seen, whole_name(given))) {
        APPEND(seen, whole_name(given));
        APPEND(members, (Member){.given = given, .error = NEW(Error, {{0}})});
      }
    }
  }
  name_members(members);
  return holds_some || members.count > 1 ? members : (Members){0};
}

Task *load_member(const Invocation *invocation, const Member *member) {
  Task *const task = load_task(invocation, member->given, member->error);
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
