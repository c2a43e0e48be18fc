// A function's name as a person would say it, from what a demangler or a compiler writes.
#include <ctype.h>
#include <string.h>

#include "measure/profile/profile.h"

#define OPERATOR "operator"

static bool is_in_a_word(char byte) { return isalnum((uint8_t)byte) || byte == '_'; }

static bool starts_with_word(const char *text, const char *word) {
  return starts_with(text, word) && !is_in_a_word(text[strlen(word)]);
}

// The length of "operator" and its sign at `place`, or 0. The signs of `operator>><int>` and of
// `operator<<int>` end where the template's arguments begin.
static size_t operator_length(const char *name, const char *place) {
  if (!starts_with_word(place, OPERATOR) || (place > name && is_in_a_word(place[-1]))) {
    return 0;
  }
  const char *const sign = place + strlen(OPERATOR);
  if (starts_with(sign, "<<") && is_in_a_word(sign[2])) {
    return strlen(OPERATOR "<");
  }
  FOR_EVERY(known, split_blanks("() [] <=> <<= >>= ->* << >> <= >= -> < >")) {
    if (starts_with(sign, known)) {
      return strlen(OPERATOR) + strlen(known);
    }
  }
  return strlen(OPERATOR) + strspn(sign, "=!+-*/%&|^~,");
}

// Past the bracket that closes the one at `place`. Inside round ones, < and > may be comparisons.
static const char *after_brackets(const char *name, const char *place) {
  size_t round = 0;
  size_t angled = 0;
  do {
    const size_t length = starts_with(place, "->") ? strlen("->") : operator_length(name, place);
    if (length > 0) {
      place += length;
      continue;
    }
    round += *place == '(';
    round -= *place == ')' && round > 0;
    angled += *place == '<' && round == 0;
    angled -= *place == '>' && round == 0 && angled > 0;
    place++;
  } while (*place != '\0' && round + angled > 0);
  return place;
}

// The length of a space and a word that may follow a function's parameters, or 0.
static size_t qualifier_length(const char *place) {
  FOR_EVERY(word, WORDS(" const", " volatile", " noexcept")) {
    if (starts_with_word(place, word)) {
      return strlen(word);
    }
  }
  return starts_with(place, " &") ? strspn(place, " &") : 0;
}

// Rust's <Type as Trait>::f is Type::f.
static const char *without_trait(const char *name) {
  if (*name != '<') {
    return name;
  }
  const char *const rest = after_brackets(name, name);
  const char *const trait = strstr(name, " as ");
  const char *const end = trait != NULL && trait < rest ? trait : rest - 1;
  return format("%.*s%s", (int)LARGER(end - name - 1, 0), name + 1, rest);
}

const char *plain_function(const char *full) {
  const char *const name = without_trait(
      replace_all(replace_all(full, "(anonymous namespace)::", ""), "[abi:cxx11]", ""));
  char *const plain = allocate(strlen(name) + 1, 1);
  size_t length = 0;
  bool spaces_belong = false; // as in `operator new` and `{unnamed type#1}`
  for (const char *place = name; *place != '\0' && !starts_with(place, " [clone");) {
    size_t kept = operator_length(name, place);
    const bool is_receiver = *place == '(' && place > name && place[-1] == '.'; // Go's a.(*T).f
    if (kept > 0) {
      spaces_belong = true;
    } else if (is_receiver) {
      kept = (size_t)(after_brackets(name, place) - place);
    } else if (*place == '(' || *place == '<') {
      spaces_belong = false;
      place = after_brackets(name, place);
    } else if (!spaces_belong && qualifier_length(place) > 0) {
      place += qualifier_length(place);
    } else if (starts_with(place, " <")) {
      place++;
    } else if (*place == ' ' && !spaces_belong) {
      length = 0; // that was the type that it returns
      place++;
    } else {
      spaces_belong = *place == '{' || (spaces_belong && *place != '}');
      kept = 1;
    }
    memcpy(plain + length, place, kept);
    length += kept;
    place += kept;
  }
  return copy_text(plain, length);
}
