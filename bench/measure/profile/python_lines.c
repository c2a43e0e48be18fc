// What a line of Python does, by its text. Built-in functions leave no frame, so a line counts as
// reading or writing only if nothing else on it can take long.
#include <ctype.h>
#include <string.h>

#include "measure/profile/runtimes.h"

#define READERS "input readline readlines read"
#define WRITERS "print write writelines flush"
// These convert or store what is read or written. The last few are keywords.
#define HELPERS                                                                          \
  "int float str map list tuple split strip rstrip decode encode join format range len " \
  "append iter next enumerate open if elif else while for in and or not return lambda"

static bool is_in_a_name(char byte) { return isalnum((uint8_t)byte) || byte == '_'; }

// Without its comment, and with nothing between its quotes, except those of an f-string's fields.
static const char *bare_code(const char *text) {
  char *const code = allocate(strlen(text) + 1, 1);
  size_t length = 0;
  char quote = '\0';
  bool in_field = false;
  for (; *text != '\0' && (quote != '\0' || *text != '#'); text++) {
    if (quote == '\0' && (*text == '"' || *text == '\'')) {
      quote = *text;
    } else if (*text == quote) {
      quote = '\0';
    } else if (quote != '\0' && (*text == '{' || *text == '}')) {
      in_field = *text == '{';
      code[length++] = ' ';
    } else if (quote == '\0' || in_field) {
      code[length++] = *text;
    }
  }
  return copy_text(code, length);
}

// The names that stand directly before this character, or that are whole words if it is '\0'.
static Words names_before(const char *code, char follower) {
  Words names = {0};
  while (*code != '\0') {
    size_t length = 0;
    while (is_in_a_name(code[length])) {
      length++;
    }
    if (length > 0 && (follower == '\0' || code[length] == follower)) {
      APPEND(names, copy_text(code, length));
    }
    code += LARGER(length, 1);
  }
  return names;
}

// These, and the names that the source gives them, as in `out = sys.stdout.write`.
static Words with_aliases(const char *functions, Words source) {
  Words names = split_blanks(functions);
  FOR_EVERY(line, source) {
    const Words words = names_before(line, '\0');
    if (words.count > 1 && strchr(line, '=') != NULL && is_in_a_name(line[strlen(line) - 1]) &&
        words_contain(names, words.items[words.count - 1])) {
      APPEND(names, words.items[0]);
    }
  }
  return names;
}

// As `int(words[i])` or `map(int, words)` do, after `words = sys.stdin.read().split()`.
static bool converts_what_was_read(const char *code, Words source, Words readers) {
  FOR_EVERY(line, source) {
    const Words words = names_before(line, '\0');
    if (words_contain(words, "split") && !words_contain(words, "int") &&
        ANY(word, words, words_contain(readers, word)) &&
        ANY(start, WORDS("int(", "int, ", "int,", "int(next("),
            strstr(code, format("%s%s", start, words.items[0])) != NULL)) {
      return true;
    }
  }
  return false;
}

// A search in a list, or a power.
static bool has_slow_operator(const char *code) {
  const Words words = names_before(code, '\0');
  return strstr(code, "**") != NULL || SUM(size_t, word, words, same_text(word, "in")) >
                                           SUM(size_t, word, words, same_text(word, "for"));
}

static Activity activity_of_code(const char *code, const char *file) {
  const Words source = MAP(Words, line, split_lines(source_text(file)), trim(bare_code(line)));
  const Words readers = with_aliases(READERS, source);
  const Words writers = with_aliases(WRITERS, source);
  bool reads = (starts_with(code, "for ") && strstr(code, "stdin") != NULL) ||
               converts_what_was_read(code, source, readers);
  bool writes = false;
  FOR_EVERY(name, names_before(code, '(')) {
    if (words_contain(readers, name)) {
      reads = true;
    } else if (words_contain(writers, name)) {
      writes = true;
    } else if (!words_contain(split_blanks(HELPERS), name) &&
               // The time in a function of the user's is on that one's lines.
               !ANY(line, source, starts_with(line, format("def %s(", name)))) {
      return ACTIVITY_COMPUTING;
    }
  }
  if (has_slow_operator(code) || (!reads && !writes)) {
    return ACTIVITY_COMPUTING;
  }
  return reads ? ACTIVITY_READING : ACTIVITY_WRITING;
}

Activity activity_of_python_line(const Site *site) {
  Arena temporary;
  arena_begin(&temporary);
  const Activity activity = activity_of_code(bare_code(site->text), site->file);
  arena_end(&temporary);
  return activity;
}
