// The paths in a compiler's flags. A compiler does not run in the folder where they were typed.
#include <string.h>
#include <unistd.h>

#include "load/language/language.h"

// Each takes a path: joined to it or, if it stands alone, as the next word.
#define PATH_OPTIONS                                                                           \
  "-I -L -B -T -iquote -isystem -idirafter -include -imacros --include-directory= --sysroot= " \
  "-specs= -fprofile-use= -fplugin= @"

// The next word is a value, and no file.
#define VALUE_OPTIONS "-D -U -x -l -u --param -Xlinker -Xclang -mllvm -target"

// The option that a flag starts with, if that takes a path; or NULL.
static const char *path_option(const char *flag) {
  FOR_EVERY(option, split_blanks(PATH_OPTIONS)) {
    if (starts_with(flag, option)) {
      return option;
    }
  }
  return NULL;
}

Words anchor_flags(Words flags, const char *folder) {
  Words anchored = {0};
  Words own_folders = {0};
  const char *before = "";
  FOR_EVERY(flag, flags) {
    const char *const joined = path_option(flag);
    const char *const path = flag + (joined != NULL ? strlen(joined) : 0);
    const bool relative = *path != '\0' && *path != '/' && *path != '-' &&
                          !words_contain(split_blanks(VALUE_OPTIONS), before);
    const bool searched = same_text(joined != NULL ? joined : before, "-I");
    const char *const whole = path_join(absolute_path(folder), path);
    APPEND(anchored, relative && (searched || access(whole, F_OK) == 0)
                         ? format("%s%s", joined != NULL ? joined : "", whole)
                         : flag);
    if (relative && searched) {
      APPEND(own_folders, format("-I%s", path));
    }
    before = flag;
  }
  return words_joined(anchored, own_folders);
}
