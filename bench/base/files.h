// Files and folders. A failure exits with the path and the cause, unless a function says otherwise.
#ifndef HEADROOM_FILES_H
#define HEADROOM_FILES_H

#include "base/words.h"

char *path_join(const char *folder, const char *name);
const char *absolute_path(const char *existing);
const char *parent_folder(const char *path);

// Of "a/b.tar.gz": "b.tar.gz", "b.tar" and ".gz". A name without an extension has "".
const char *basename_of(const char *path);
const char *stem_of(const char *path);
const char *extension_of(const char *path);

// Among some that spaces separate: ".c .h".
bool has_extension(const char *path, const char *extensions);

// The same path as a word of a command. One that starts with - or @ would be read as options.
const char *as_operand(const char *path);

// An absolute path as seen from the current folder, if it lies inside that.
const char *from_here(const char *path);

// Both are absolute. A folder lies inside itself.
bool lies_inside(const char *path, const char *folder);

// The absolute path of a program, looked for as a shell would; or NULL.
const char *find_program(const char *name);

// The value of a variable of the environment, or "".
const char *setting_of(const char *name);

bool path_exists(const char *path); // a link that leads nowhere does too
bool is_folder(const char *path);
bool is_file(const char *path);
bool is_readable_file(const char *path);
bool is_link(const char *path);
uint64_t file_size(const char *path);

// The folder that all our own programs lie in, and one of them.
const char *own_folder(void);
const char *sibling_program(const char *name);

// Exits if that file, or its folder, is on a file system that lets no program run.
void require_execution(const char *path);

int open_for_reading(const char *path);

// A copy in memory, open for reading. Not even root can change it.
int sealed_copy(const char *path);

// By which other processes can open one of our descriptors.
const char *descriptor_path(int fd);

// With a zero byte added. `size` may be NULL.
const char *read_bytes(const char *path, size_t *size);
const char *read_file(const char *path);

// As UTF-8, without the byte-order mark of an editor, or from the UTF-16 of PowerShell.
const char *read_text(const char *path);
uint64_t digest_file(uint64_t digest, const char *path);

// False unless both are files that can be read.
bool same_contents(const char *first, const char *second);

// As much of its start as suits a message, on one line.
const char *file_start(const char *path);

// A stream for a new file, and its end, which reports any failed write.
FILE *create_file(const char *path);
void finish_file(FILE *stream, const char *path);
void write_file(const char *path, const char *text);
// By way of the file `draft`, so that `path` is whole or as it was. False if it cannot.
bool try_to_write_file(const char *path, const char *text, const char *draft);
void print_file(const char *path, FILE *stream);
void copy_file(const char *from, const char *to);
void move_file(const char *from, const char *to);

void make_folders(const char *path);

// The names in a folder, sorted; none if it cannot be read.
Words list_folder(const char *path);

// Gives a place under `links` for a copy of `path`, which is absolute. Each folder above it holds
// links to all else in the real one, so a relative path leads to the same file from there.
const char *link_surroundings(const char *path, const char *links);

// Removes what it can, silently.
void remove_tree(const char *path);

#endif
