#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/error.h"
#include "base/files.h"

Output output_open(const char *folder) {
  make_folders(folder);
  const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC); // held until exit
  if (lock < 0) {
    fail_errno("cannot open the folder %s", folder);
  }
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail(EXIT_TROUBLE, "another run is writing to %s; wait for it, or choose another --out",
         folder);
  }
  const Output output = {folder, .staging = path_join(folder, ".headroom-staging")};
  remove_tree(output.staging); // left by a run that was killed outright
  cleanup_path(output.staging);
  if (mkdir(output.staging, 0777) != 0) {
    fail_errno("cannot write in %s", folder);
  }
  return output;
}

const char *output_stage(Output *output, const char *name) {
  const char *const path = path_join(output->staging, name);
  make_folders(parent_folder(path));
  words_add_once(&output->names, name);
  return path;
}

void output_write(Output *output, const char *name, const char *text) {
  write_file(output_stage(output, name), text);
}

void output_commit(Output *output) {
  exit_if_interrupted();
  FOR_EACH(name, output->names) {
    make_folders(parent_folder(path_join(output->folder, *name)));
  }
  FOR_EVERY(name, output->names) {
    move_file(path_join(output->staging, name), path_join(output->folder, name));
  }
  FOR_EVERY(name, output->retired) {
    if (!words_contain(output->names, name)) {
      remove(path_join(output->folder, name));
    }
  }
}

const char *save_copy(const char *from, const char *folder, const char *name) {
  make_folders(folder);
  if (access(folder, W_OK) != 0) {
    return NULL;
  }
  const char *const path = same_text(folder, ".") ? name : path_join(folder, name);
  const char *const temporary = format("%s.%d.tmp", path, (int)getpid());
  cleanup_path(temporary);
  copy_file(from, temporary);
  move_file(temporary, path);
  return path;
}
