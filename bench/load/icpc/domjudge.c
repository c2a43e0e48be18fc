#include "load/icpc/domjudge.h"

#include <string.h>
#include <strings.h>

#include "load/icpc/icpc.h"

#define INI_FILE "domjudge-problem.ini"

// Moves past it. In quotes, it may hold anything, line ends too.
static const char *take_value(const char **text) {
  const char *const start = *text + strspn(*text, " \t");
  const char *const closing = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
  *text = closing != NULL ? closing : start;
  return trim(closing != NULL ? copy_text(start + 1, (size_t)(closing - start) - 1)
                              : copy_text(start, strcspn(start, ";#\r\n")));
}

// The last value of a key, as PHP reads it; or NULL. With no key, the file is only a value.
static const Setting *value_in(const Contents *contents, const char *name, const char *key) {
  const char *const shown = shown_path(contents, name);
  const char *const whole = settings_text(inside(contents, name), shown, contents->task.error);
  const Setting *found = NULL;
  for (const char *text = whole != NULL ? whole : ""; *(text += strspn(text, " \t\r\n")) != '\0';
       text += strcspn(text, "\r\n")) {
    const char *const line = text;
    const size_t length = key != NULL ? strcspn(text, "=;#\r\n") : 0;
    if (key != NULL && text[length] != '=') {
      continue;
    }
    text += key != NULL ? length + 1 : 0;
    const char *const value = take_value(&text);
    if (key != NULL ? same_text(trim(copy_text(line, length)), key)
                    : found == NULL && *value != '\0') {
      found = NEW(Setting, {.key = key != NULL ? key : "the time limit",
                            .text = value,
                            .file = shown,
                            .line = split_lines(copy_text(whole, (size_t)(line - whole) + 1)).count,
                            .error = contents->task.error});
    }
  }
  return setting_is_empty(found) ? NULL : found;
}

double domjudge_time_limit(const Contents *contents, double stated_ms) {
  const Setting *const limits[] = {value_in(contents, ".timelimit", NULL),
                                   value_in(contents, INI_FILE, "timelimit")};
  const char *first = "problem.yaml";
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    const double ms = setting_ms(limits[i], stated_ms);
    if (limits[i] != NULL && stated_ms == 0) {
      stated_ms = ms;
      first = basename_of(limits[i]->file);
    } else if (limits[i] != NULL && ms != stated_ms) {
      refuse_setting(limits[i], "its time limit, %g s, disagrees with the %g s of %s", ms / 1000,
                     stated_ms / 1000, first);
    }
  }
  return stated_ms;
}

// `run` and `compare` are DOMjudge's defaults. A package's own validator replaces the second.
void check_domjudge_scripts(const Contents *contents) {
  const Setting *const run = value_in(contents, INI_FILE, "special_run");
  const Setting *const compare = value_in(contents, INI_FILE, "special_compare");
  const Setting *const own = contents->settings.items[0].settings;
  if (run != NULL && !same_text(run->text, "run") && contents->task.referee == NULL) {
    refuse_setting(run,
                   "special_run names the script '%s', which the package does not hold; if the "
                   "problem is interactive, say so in problem.yaml",
                   run->text);
  }
  if (compare != NULL && !same_text(compare->text, "compare") && contents->checkers.count == 0 &&
      setting_at(own, "checker") == NULL && setting_at(own, "tolerance") == NULL) {
    refuse_setting(compare,
                   "special_compare names the script '%s', which the package does not use as its "
                   "output validator; give a 'checker' or a 'tolerance' in " OWN_SETTINGS,
                   compare->text);
  }
}

uint32_t domjudge_verdicts(const char *result) {
  static const struct {
    const char *names;
    uint32_t verdicts;
  } rows[] = {{"correct accepted", SOME_AC},
              {"wrong-answer no-output output-limit", SOME_WA},
              {"timelimit time-limit-exceeded", SOME_TLE},
              {"run-error run-time-error memory-limit", SOME_CRASH},
              {"compiler-error", SOME_CE}};
  const char *const word = replace_all(result, "_", "-");
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    if (ANY(name, split_blanks(rows[i].names), strcasecmp(name, word) == 0)) {
      return rows[i].verdicts;
    }
  }
  return 0;
}

const char *domjudge_tag(const Contents *contents, Origin origin, const char *tag) {
  Error *const error = contents->task.error;
  FOR_EVERY(path, files_at(origin.root, origin.path, error)) {
    const char *const file = path_join(origin.root, path);
    const char *const found = is_file(file) && check_readable(file, error)
                                  ? strcasestr(read_text(file), format("%s:", tag))
                                  : NULL;
    if (found != NULL) {
      const char *const rest = found + strlen(tag) + 1;
      return trim(copy_text(rest, strcspn(rest, "\r\n*")));
    }
  }
  return NULL;
}
