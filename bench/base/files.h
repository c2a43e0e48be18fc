// Files and folders. A failure exits with the path and the cause, unless a function says otherwise.
#ifndef HEADROOM_FILES_H
#define HEADROOM_FILES_H

#include "base/words.h"

char *path_join(const char *folder, const char *name);
const char *absolute_path(const char *existing);
const char *parent_folder(const char *path);
bool is_folder(const char *path);
bool is_file(const char *path);
uint64_t file_size(const char *path);

// One of our own programs, which all lie in one folder.
const char *sibling_program(const char *name);

int open_for_reading(const char *path);

// The rest of an open file, with a zero byte added. `size` may be NULL.
const char *read_descriptor(int fd, const char *name, size_t *size);
const char *read_bytes(const char *path, size_t *size);
const char *read_file(const char *path);

// A stream for a new file, and its end, which reports any failed write.
FILE *create_file(const char *path);
void finish_file(FILE *stream, const char *path);
void write_file(const char *path, const char *text);

void make_folders(const char *path);

// The names in a folder, sorted.
Words list_folder(const char *path);

// Removes what it can, silently.
void remove_tree(const char *path);

#endif
