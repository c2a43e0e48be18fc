#include "load/version/changes.h"

#include <inttypes.h>
#include <string.h>

#include "load/version/git.h"

// After "@@ -OLD,COUNT +NEW,COUNT @@" come the lines that were removed, and then those that were
// added.
static ChangedLines read_difference(const char *file, const char *difference) {
  ChangedLines lines = {0};
  uint32_t next = 0;
  bool only_removes = false;
  FOR_EVERY(line, split_lines(difference)) {
    const char *const added = starts_with(line, "@@ ") ? strchr(line, '+') : NULL;
    if (added != NULL) {
      char *rest;
      next = (uint32_t)strtoul(added + 1, &rest, 10);
      only_removes = starts_with(rest, ",0 ");
      next += only_removes;
    } else if (next > 0 && *line == (only_removes ? '-' : '+')) {
      APPEND(lines,
             (ChangedLine){
                 .file = file, .line = next, .text = trim(line + 1), .was_removed = only_removes});
      next += !only_removes;
    }
  }
  return FILTER(ChangedLines, each, lines, *each.text != '\0');
}

ChangedLines changed_lines(const Snapshot *commit, const char *file) {
  const char *const old = path_join(commit->root, file);
  const char *const now = path_join(commit->top, file);
  if (same_contents(old, now)) {
    return (ChangedLines){0};
  }
  const Words question = WORDS("diff", "--no-index", "--no-color", "--no-ext-diff", "--no-textconv",
                               "--unified=0", "--inter-hunk-context=0", "--ignore-all-space", "--",
                               is_file(old) ? old : "/dev/null", now);
  return read_difference(file, git_ask(commit->top, question).out);
}

// It is asked in the file's own folder, which may be a submodule's.
const char *commit_of_line(const Snapshot *commit, ChangedLine line) {
  if (line.was_removed) {
    return NULL;
  }
  const char *const path = path_join(commit->top, line.file);
  const Completion said = git_ask(parent_folder(path), WORDS("blame", "--porcelain", "-w",
                                                             format("-L%" PRIu32 ",+1", line.line),
                                                             "--", basename_of(path)));
  const char *const hash = succeeded(&said) ? copy_text(said.out, strcspn(said.out, " ")) : "";
  return hash[strspn(hash, "0")] != '\0' ? hash : NULL;
}
