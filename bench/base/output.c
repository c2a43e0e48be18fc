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
  const Output output = {.folder = folder,
                         .staging = path_join(folder, ".headroom-staging"),
                         .own = own_files_read(folder)};
  remove_tree(output.staging); // left by a run that was killed outright
  cleanup_path(output.staging);
  if (mkdir(output.staging, 0777) != 0) {
    fail_errno("cannot write in %s", folder);
  }
  return output;
}

static void claim(const OwnFiles *own, const char *name) {
  const char *const path = path_join(own->folder, name);
  const Owner owner = owner_of(own, name);
  if (owner == OWNER_USER) {
    fail(EXIT_TROUBLE,
         "will not replace %s, which headroom did not write. Move it, or choose another folder "
         "with --out",
         path);
  }
  if (owner == OWNER_EDITOR) {
    fail(EXIT_TROUBLE,
         "will not replace %s, which was changed after headroom wrote it. Move it, or choose "
         "another folder with --out.\nIf only an earlier release of headroom changed the folder, "
         "delete %s.",
         path, path_join(own->folder, OWN_FILES_LIST));
  }
  for (const char *above = parent_folder(name); !same_text(above, ".");
       above = parent_folder(above)) {
    const char *const folder = path_join(own->folder, above);
    if (path_exists(folder) && !is_folder(folder)) {
      fail(EXIT_TROUBLE, "cannot write %s, because %s is not a folder", path, folder);
    }
  }
}

void output_claim(const char *folder, Words names) {
  const OwnFiles own = own_files_read(folder);
  FOR_EVERY(name, names) {
    claim(&own, name);
  }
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

static bool try_to_save_list(const Output *output) {
  return try_to_write_file(path_join(output->folder, OWN_FILES_LIST), own_files_text(&output->own),
                           path_join(output->staging, OWN_FILES_LIST));
}

void output_commit(Output *output) {
  exit_if_interrupted();
  FOR_EVERY(name, output->names) {
    const char *const path = path_join(output->folder, name);
    if (is_link(path) || !same_contents(path_join(output->staging, name), path)) {
      claim(&output->own, name);
    }
  }
  FOR_EVERY(name, output->names) {
    make_folders(parent_folder(path_join(output->folder, name)));
  }
  FOR_EVERY(name, output->names) {
    move_file(path_join(output->staging, name), path_join(output->folder, name));
    own_files_add(&output->own, name);
  }
  FOR_EVERY(name, output->retired) {
    if (!words_contain(output->names, name) && owner_of(&output->own, name) == OWNER_HEADROOM) {
      remove(path_join(output->folder, name));
    }
  }
  if (!output->is_for_editing && !try_to_save_list(output)) {
    fail_errno("cannot write %s", path_join(output->folder, OWN_FILES_LIST));
  }
}

bool output_try_to_save(Output *output, const char *name, const char *text) {
  const char *const path = path_join(output->folder, name);
  if (path_exists(path) || !try_to_write_file(path, text, path_join(output->staging, name))) {
    return false;
  }
  if (find_named(NAMED(output->own.listed), name) != NULL) { // for a file that has since gone
    own_files_add(&output->own, name);
    try_to_save_list(output);
  }
  return true;
}

static const char *path_in(const char *folder, const char *name) {
  return same_text(folder, ".") ? name : path_join(folder, name);
}

const char *save_copy(const char *from, const char *folder, const char *name) {
  make_folders(folder);
  if (access(folder, W_OK) != 0) {
    return NULL;
  }
  const char *const path = path_in(folder, name);
  const char *const temporary = format("%s.%d.tmp", path, (int)getpid());
  cleanup_path(temporary);
  copy_file(from, temporary);
  move_file(temporary, path);
  return path;
}

// By making it, so that two runs cannot choose the same name. errno says why not.
static bool reserve(const char *path) {
  const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return fd >= 0 && close(fd) == 0;
}

static bool is_saved_as(const char *own, const char *path) {
  return own == NULL || same_contents(own, path);
}

static void save_if_any(const char *own, const char *folder, const char *path) {
  if (own != NULL) {
    save_copy(own, folder, basename_of(path));
  }
}

TestFiles save_numbered(TestFiles test, const char *folder, const char *stem) {
  make_folders(folder);
  for (uint32_t number = 1;; number++) {
    const char *const name = number == 1 ? stem : format("%s-%u", stem, number);
    const char *const input = path_in(folder, format("%s.in", name));
    const char *const answer = path_in(folder, format("%s.ans", name));
    const char *const interaction = path_in(folder, format("%s.interaction", name));
    const TestFiles saved = {.input = input,
                             .answer = test.answer != NULL ? answer : NULL,
                             .interaction = test.interaction != NULL ? interaction : NULL};
    if (is_saved_as(test.input, input) && is_saved_as(test.answer, answer) &&
        is_saved_as(test.interaction, interaction)) {
      return saved;
    }
    if (path_exists(answer) || path_exists(interaction)) {
      continue;
    }
    if (reserve(input)) {
      save_if_any(test.input, folder, input);
      save_if_any(test.answer, folder, answer);
      save_if_any(test.interaction, folder, interaction);
      return saved;
    }
    if (errno != EEXIST) {
      return (TestFiles){0};
    }
  }
}
