// Wall time of whole programs, by hyperfine.
#ifndef HEADROOM_WALL_H
#define HEADROOM_WALL_H

// Times a trivial program first, and exits with the remedy if that does not work.
const char *hyperfine_version(void);

#endif
