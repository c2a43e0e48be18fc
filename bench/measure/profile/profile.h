// Where a program's CPU time goes, from samples of its real runs: by activity, and by the line of
// the user's own source that was running or had called a library.
#ifndef HEADROOM_PROFILE_H
#define HEADROOM_PROFILE_H

#include "measure/sampler.h"

typedef enum Activity {
  ACTIVITY_START_UP, // and its exit
  ACTIVITY_READING,
  ACTIVITY_COMPUTING,
  ACTIVITY_ALLOCATION,
  ACTIVITY_PAGE_FAULTS,
  ACTIVITY_WRITING,
  ACTIVITIES,
} Activity;

extern const char *const activity_names[ACTIVITIES];

// A line of the user's own.
typedef struct Site {
  const char *file; // its whole path
  uint32_t line;
  const char *function;
  const char *text; // trimmed
} Site;

typedef LIST_OF(const Site *) Sites;

// Without its type, parameters and template arguments, and the compiler's suffix for a clone.
const char *plain_function(const char *full);

// The text of a site's file; and for one of headroom's own, its path in the project, or else NULL.
const char *source_text(const char *file);
const char *project_path(const char *file);

// Samples that were alike, added up.
typedef struct Slice {
  Sites stack; // the innermost first; none where no line of the user's was running
  Activity activity;
  bool is_own_stream; // it reads or writes in the user's own code, and not in a library
  bool in_system_call;
  bool in_probe; // in the work that a probe measures
  bool reads_clock;
  bool copies; // it is computing, in memcpy or its like
  double ms;
} Slice;

typedef LIST_OF(Slice) Slices;

typedef struct Profile {
  Slices slices; // they add up to the time of one run
  size_t samples;
  size_t runs;
  bool formats_in_memory; // far more than it prints, so its formatting counts as computing
  bool goes_by_time; // it reads a clock or gets a timer's signal, so valgrind may see other work
  bool lacks_page_faults; // its samples cannot set them apart
  const char *left_out;   // why it has no samples or no lines, as a clause; or NULL
} Profile;

// An executable of its own can be, and so can Python and Java. Other runtimes do not show the
// user's lines.
bool can_be_sampled(const Program *program);
bool has_known_runtime(const Program *program);

enum { ENOUGH_SAMPLES = 3000 };

// The cell has been timed, or stopped. It is run again at least once, and until it has enough
// samples or `seconds` have passed. Of a kernel or a reader alone, only the measured work counts.
Profile profile_of(const Cell *timed, double seconds);

double activity_ms(const Profile *profile, Activity activity);
Activity leading_activity(const Profile *profile);
double copying_ms(const Profile *profile);

// "line 25, in `sum`", with the file's name unless that is `main_file`.
const char *describe_site(const Site *site, const char *main_file);

// Of one more run; or 0 if they cannot be counted within a few seconds.
uint64_t count_system_calls(const Cell *timed);

// Among some patterns for fnmatch, with these flags, that spaces separate. NULL has none.
bool matches_any(const char *patterns, const char *name, int flags);

// What a library's function does, by its name. ACTIVITY_COMPUTING for any other.
Activity activity_of_function(const char *name);
bool is_copying_function(const char *name);

#endif
