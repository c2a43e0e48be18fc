// Which files of an output folder headroom wrote, and so may replace or delete. The folder keeps a
// list of them with their digests, so a file that somebody has edited since is theirs.
#ifndef HEADROOM_OWNERSHIP_H
#define HEADROOM_OWNERSHIP_H

#include "base/words.h"

#define OWN_FILES_LIST ".headroom-files"

typedef struct OwnFile {
  const char *name; // from the folder
  uint64_t digest;
} OwnFile;

typedef struct OwnFiles {
  const char *folder;
  LIST_OF(OwnFile) listed;
} OwnFiles;

typedef enum Owner {
  OWNER_NOBODY, // there is no such file
  OWNER_HEADROOM,
  OWNER_EDITOR, // headroom wrote it, and somebody has changed it
  OWNER_USER,
} Owner;

OwnFiles own_files_read(const char *folder);

// A file that is not on the list is known by how it begins. Earlier releases kept no list, and a
// copy of a folder often lacks its hidden files.
Owner owner_of(const OwnFiles *files, const char *name);

// Puts a file on the list, as it is now.
void own_files_add(OwnFiles *files, const char *name);

// The list's text, without the files that are gone.
const char *own_files_text(const OwnFiles *files);

#endif
