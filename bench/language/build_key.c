// What a build depends on, as a digest. The compiler itself says which files it reads.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "language/recipe.h"

// Options that lead a compiler to files that it does not list, or to this machine's CPU.
static bool reads_unlisted_files(Words flags) {
  return ANY(flag, flags,
             *flag != '-' || strchr("BLlT", flag[1]) != NULL || starts_with(flag, "-Wl,") ||
                 starts_with(flag, "-M") || starts_with(flag, "-fplugin") ||
                 strstr(flag, "specs") != NULL || strstr(flag, "native") != NULL ||
                 strstr(flag, "profile") != NULL);
}

// A script in a compiler's place may run anything.
bool is_cacheable(const Recipe *recipe, Words flags) {
  const Language *const language = recipe->language;
  const char *const tool = language_tool(language, recipe->toolchain).path;
  return !reads_unlisted_files(flags) && is_file(tool) && access(tool, R_OK) == 0 &&
         ((language->self_contained && !(language->names_classes && getenv("CLASSPATH") != NULL)) ||
          (language->list_inputs != NULL && !starts_with(file_start(tool), "#!")));
}

uint64_t digest_recipe(const Recipe *recipe, Words options) {
  const Language *const language = recipe->language;
  const Tool tool = language_tool(language, recipe->toolchain);
  const Words facts = WORDS(tool.name, tool.version, shell_command(options), recipe->main,
                            language->run, language->build);
  uint64_t digest = digest_text(0, join(facts, "\n"));
  FOR_EVERY(file, recipe->files) {
    digest = digest_file(digest_text(digest, file), path_join(recipe->origin.root, file));
  }
  return digest;
}

uint64_t digest_tool(uint64_t digest, const Recipe *recipe) {
  struct stat status = {0};
  stat(language_tool(recipe->language, recipe->toolchain).path, &status);
  return digest_bytes(digest, (const char *)&status.st_ctim, sizeof status.st_ctim);
}

uint64_t digest_inputs(uint64_t digest, const char *rules, const char *folder) {
  // make's escapes. A space in a name stands as \1 until the names are split.
  rules = replace_all(replace_all(rules, "\\\n", " "), "\\ ", "\1");
  const Words lines = split(replace_all(replace_all(rules, "\\#", "#"), "$$", "$"), "\n");
  size_t listed = 0;
  FOR_EVERY(line, lines) {
    const char *const colon = *line != '#' ? strstr(line, ": ") : NULL;
    const Words names = split(colon != NULL ? colon + 1 : "", " ");
    digest = digest_text(digest, line);
    FOR_EVERY(escaped, names) {
      const char *const name = replace_all(escaped, "\1", " ");
      const char *const path = *name == '/' ? name : path_join(folder, name);
      if (!is_file(path) || access(path, R_OK) != 0) {
        return 0;
      }
      digest = digest_file(digest, path);
      listed++;
    }
  }
  return listed > 0 ? digest : 0;
}
