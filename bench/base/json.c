#include "base/json.h"

#include <math.h>

json_t *json_text(const char *text) {
  if (text == NULL) {
    return json_null();
  }
  json_t *const valid = json_string(text);
  if (valid != NULL) {
    return valid;
  }
  char *const ascii = format("%s", text);
  for (char *byte = ascii; *byte != '\0'; byte++) {
    *byte = (char)((uint8_t)*byte < 0x80 ? *byte : '?');
  }
  return json_string(ascii);
}

json_t *json_measure(double value) { return isfinite(value) ? json_real(value) : json_null(); }

json_t *json_count(uint64_t count) {
  return count > 0 ? json_integer((json_int_t)count) : json_null();
}

json_t *json_texts(Words texts) { return JSON_ARRAY(text, texts, json_text(*text)); }

const char *json_finish(json_t *value) {
  FILE *const stream = text_begin();
  if (json_dumpf(value, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(7)) != 0) {
    fail(EXIT_TROUBLE, "cannot write JSON");
  }
  fputc('\n', stream);
  json_decref(value);
  return text_end(stream);
}
