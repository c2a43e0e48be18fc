// A command on many problems: a folder that holds some, or several names. Each has its own error,
// so that one that cannot be loaded does not stop the others.
#ifndef HEADROOM_MANY_H
#define HEADROOM_MANY_H

#include "commands/cli/invocation.h"

typedef struct Member {
  const char *name;   // its folder's, with those above it if another has the same
  ProblemPlace place; // its path may be the name of a built-in problem
  Error *error;
  Task *task;    // for a command that loads all before it starts; or NULL
  bool left_out; // by an option
  ExitCode code;
  json_t *reply; // as for it alone, or NULL
} Member;

typedef LIST_OF(Member) Members;

// What a problem is called when it is alone.
const char *problem_name(const char *given);

// None if the names mean just one problem that is no library's, or there are no names.
Members select_members(Words names);
// The same, but where a problem has both solutions and kernels, those are a member too:
// NAME/kernels.
Members select_members_and_kernels(Words names);

// Exits if --filter has left out every one.
void check_filter_matches(const Invocation *invocation, Members members);

// With the limits and the toolchain that the options choose. NULL after an error.
Task *load_member(const Invocation *invocation, const Member *member);

// A line for each that has an error.
Words member_errors(Members members);

// {"problems": [...]}, which takes over their replies.
json_t *members_json(Members members);

// Prints their errors, and gives the worst of their exit codes.
ExitCode finish_members(Members members);

#endif
