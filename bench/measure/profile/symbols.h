// From the addresses of an executable to functions and lines, by addr2line.
#ifndef HEADROOM_SYMBOLS_H
#define HEADROOM_SYMBOLS_H

#include "measure/profile/profile.h"

typedef struct Frame {
  const char *function;
  const Site *site; // NULL in a library
  bool has_line;    // it was compiled with the program, as a template of a library is
} Frame;

typedef LIST_OF(Frame) Frames;

// One address is in several functions where some were inlined. The innermost is first.
typedef struct Address {
  const char *word; // as the tracer wrote it
  Frames frames;
} Address;

typedef LIST_OF(Address) Addresses;

typedef struct ListedSource {
  const char *path;
  const char *whole; // the same, without links
  Words lines;       // none unless it is the user's
} ListedSource;

// The lines that have been met, so that each has one Site.
typedef struct Resolver {
  const char *own_folder;
  const Snapshot *version;
  LIST_OF(ListedSource) files;
  Sites sites;
} Resolver;

// NULL unless that is a line of the user's.
const Site *own_site(Resolver *resolver, const char *path, uint64_t line, const char *function);

// Of these words of the tracer's, which may repeat. What lies in `own_folder` is the user's for
// sure. With a `version`, the sites are in the files of that.
Addresses resolve_addresses(const char *executable, const char *own_folder, const Snapshot *version,
                            Words words, Error *error);
Frames frames_at(Addresses addresses, const char *word);

// Each is about the frames of one sample, the innermost first.
Sites sites_of(Frames frames);
Activity activity_of_stack(Frames frames, int64_t system_call);
// What would be computing is reading or writing, if it is in the user's own code for that.
Activity with_own_streams(Frames frames, Activity activity);
// Whether the frames of one address, which hold no caller but those that it was inlined in, read or
// write.
bool is_input_or_output(Frames frames);

bool is_reading_a_clock(Frames frames);

#endif
