// What a solution and its interactor said on a failing test. Judging goes through bare pipes, so
// that takes another run.
#include <string.h>

#include "commands/judge/parts.h"

enum { FIRST_LINES = 6, LAST_LINES = 8, LINE_BYTES = 100 };

Interaction record_interaction(const Cell *failure) {
  const char *const path = scratch_path("interaction");
  Transcript transcript = {.stream = create_file(path)};
  Rules rules = failure->rules;
  rules.transcript = &transcript;
  const Trial trial = trial_run(failure->task, failure->program, failure->test, rules);
  transcript_end_line(&transcript);
  finish_file(transcript.stream, path);
  return (Interaction){.path = path,
                       .is_cut = transcript.size >= MOST_TRANSCRIPT_BYTES,
                       .differs = trial.status != failure->last.status};
}

static const char *shown_line(const char *line) {
  return *line == TO_SOLUTION || *line == FROM_SOLUTION
             ? format("%c %s", *line, printable(shorten(line + 1, LINE_BYTES)))
             : line;
}

Words shortened_interaction(const Interaction *interaction) {
  FILE *const stream = require_memory(fdopen(open_for_reading(interaction->path), "r"));
  Words shown = {0};
  char last[LAST_LINES][2 * LINE_BYTES];
  size_t count = 0;
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, stream) > 0; count++) {
    line[strcspn(line, "\r\n")] = '\0';
    if (count < FIRST_LINES) {
      APPEND(shown, shown_line(format("%s", line)));
    }
    snprintf(last[count % LAST_LINES], sizeof last[0], "%s", line);
  }
  free(line);
  fclose(stream);
  const size_t resumed = count > FIRST_LINES + LAST_LINES ? count - LAST_LINES : FIRST_LINES;
  if (resumed > FIRST_LINES) {
    APPEND(shown, format("... (%s left out)", show_count(resumed - FIRST_LINES)));
  }
  for (size_t i = resumed; i < count; i++) {
    APPEND(shown, shown_line(format("%s", last[i % LAST_LINES])));
  }
  return shown;
}

void print_interaction(const Interaction *interaction) {
  const Words lines = shortened_interaction(interaction);
  puts(lines.count > 0
           ? "The dialogue, where < is what it was sent and > is what it wrote:"
           : "There was no dialogue: neither side wrote anything that reached the other.");
  FOR_EVERY(line, lines) {
    printf("  %s\n", line);
  }
  if (interaction->is_cut) {
    printf("Only its first %s are kept.\n", show_limit(MOST_TRANSCRIPT_BYTES / 1024));
  }
  if (interaction->differs) {
    puts("It is from another run, which ended differently: one side is random, or near a limit.");
  }
}
