#include "model/case.h"

#include <fnmatch.h>
#include <string.h>

Cases only_case(const Case *test) {
  Cases cases = {0};
  APPEND(cases, test);
  return cases;
}

static bool is_lfs_pointer(const char *path) {
  return path != NULL && is_readable_file(path) &&
         starts_with(without_byte_order_mark(file_start(path)),
                     "version https://git-lfs.github.com/spec/");
}

bool check_downloaded(const Case *test, Error *error) {
  const char *const pointer = is_lfs_pointer(test->path) ? test->path : test->answer;
  if (is_lfs_pointer(pointer)) {
    set_error(error,
              "%s is a Git LFS pointer, and not the test itself. Run 'git lfs pull'; in a GitHub "
              "workflow, give actions/checkout 'lfs: true'",
              pointer);
  }
  return !has_error(error);
}

bool name_matches(const char *name, const char *pattern) {
  if (pattern == NULL) {
    return true;
  }
  while (!same_text(pattern, name) && fnmatch(pattern, name, 0) != 0) {
    const char *const slash = strchr(name, '/');
    if (slash == NULL) {
      return false;
    }
    name = slash + 1;
  }
  return true;
}

Cases tests_matching(Cases tests, const char *pattern) {
  return FILTER(Cases, test, tests, name_matches(test->name, pattern));
}

const char *group_name(Group group) {
  static const char *const names[] = {"example", "edge", "small", "medium", "max", "test", "yours"};
  return names[group];
}

const char *case_title(const Case *test) {
  return format("%s %s", group_name(test->group), printable(test->name));
}
