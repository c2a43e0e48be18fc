// A solution and an interactor, each under a launcher of its own, with a pipe each way.
//
// Whoever fails first decides, and that goes by cause and not by the clock. The interactor gets no
// end of file while the solution runs, nor after it has failed. So a refusal before that is of what
// the solution wrote; and a failure of the solution counts only once all that has been read.
#ifndef HEADROOM_DIALOGUE_H
#define HEADROOM_DIALOGUE_H

#include "process/launch.h"
#include "process/transcript.h"

typedef struct Interactor {
  Command command;
  RunLimits limits;
  bool (*accepts)(const Completion *completion); // if not, the solution is stopped at once
} Interactor;

typedef enum DialogueEnd {
  DIALOGUE_NONE,      // the run had no interactor
  DIALOGUE_FINISHED,  // each side ended in its own way
  DIALOGUE_REFUSED,   // the interactor ended first, and did not accept
  DIALOGUE_ABANDONED, // the solution failed first, so the interactor's ending says nothing
} DialogueEnd;

// What both sides were doing, when the solution was stopped on the clock.
typedef enum Deadlock {
  DEADLOCK_NONE,
  DEADLOCK_READING,
  DEADLOCK_WRITING,
  DEADLOCK_TALKING, // without end, and so slowly that the solution used little CPU time
} Deadlock;

typedef struct Dialogue {
  Run run; // the solution's. To wait for the interactor is not to sleep
  DialogueEnd end;
  Deadlock deadlock;
  Run interactor;
} Dialogue;

// A timed solution shares its CPU with the interactor: an exchange is then several times as quick
// as between two CPUs, and varies less. A `transcript`, which may be NULL, slows it down.
Dialogue run_dialogue(const Command *solution, RunLimits limits, const Interactor *interactor,
                      Transcript *transcript);

#endif
