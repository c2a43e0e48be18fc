#include "load/package/made_files.h"

#include <inttypes.h>

#include "process/cache.h"
#include "process/store.h"
#include "process/test_cache.h"

#define NAMES_SECTION "test-names"
#define INPUT_FILE "input"
#define ANSWER_FILE "answer"
#define SETTINGS_FILE "settings"

static const char *file_in(const char *folder, const char *name) {
  return is_file(path_join(folder, name)) ? path_join(folder, name) : NULL;
}

static TestParts files_in(const char *folder) {
  return (TestParts){.input = file_in(folder, INPUT_FILE),
                     .answer = file_in(folder, ANSWER_FILE),
                     .settings = file_in(folder, SETTINGS_FILE)};
}

// Under the key lies the name of the latest dependencies, and the files are under both together. So
// no folder that another run may be using is ever replaced.
TestParts recall_files(uint64_t key) {
  const char *const latest = key != 0 && store_recalls() ? cache_read(NAMES_SECTION, key) : NULL;
  const Dependencies dependencies = latest != NULL ? strtoull(latest, NULL, 16) : 0;
  const char *const folder =
      dependencies_hold(dependencies) ? find_cached_test(digest_number(key, dependencies)) : NULL;
  return folder != NULL ? files_in(folder) : (TestParts){0};
}

void begin_files(uint64_t key) {
  if (key != 0) {
    dependencies_begin();
  }
}

static void move_if_any(const char *file, const char *folder, const char *name) {
  if (file != NULL) {
    move_file(file, path_join(folder, name));
  }
}

TestParts keep_files(uint64_t key, const Program *maker, TestParts files) {
  Dependencies dependencies = dependencies_end();
  if (key == 0 || (files.input == NULL && files.answer == NULL)) {
    return files;
  }
  // Where the kernel cannot list its files, an executable is taken to read none.
  if (dependencies == DEPENDENCIES_UNKNOWN && maker->build.is_compiled) {
    dependencies = DEPENDENCIES_NONE;
  }
  const char *const folder = scratch_path("made");
  make_folders(folder);
  move_if_any(files.input, folder, INPUT_FILE);
  move_if_any(files.answer, folder, ANSWER_FILE);
  move_if_any(files.settings, folder, SETTINGS_FILE);
  const uint64_t whole_key = digest_number(key, dependencies);
  if (dependencies == DEPENDENCIES_UNKNOWN) {
    return files_in(folder);
  }
  cache_write(NAMES_SECTION, key, format("%" PRIx64, dependencies));
  if (find_cached_test(whole_key) != NULL) {
    return files_in(folder);
  }
  const char *const kept = keep_cached_test(whole_key, folder);
  if (kept == NULL) {
    return files_in(folder);
  }
  remove_tree(folder);
  return files_in(kept);
}
