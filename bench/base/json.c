#include "base/json.h"

#include <math.h>
#include <string.h>

#include "base/files.h"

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

json_t *json_texts(Words texts) {
  JSON_ARRAY_OF(array, text, texts, json_text(*text));
  return array;
}

const char *json_finish(json_t *value) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  if (json_dumpf(value, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(7)) != 0) {
    fail(EXIT_TROUBLE, "cannot write JSON");
  }
  fputc('\n', stream);
  json_decref(value);
  return writer_close(&writer);
}

static size_t non_finite_length(const char *text) {
  const size_t sign = *text == '-' ? 1 : 0;
  if (starts_with(text + sign, "NaN")) {
    return sign + strlen("NaN");
  }
  return starts_with(text + sign, "Infinity") ? sign + strlen("Infinity") : 0;
}

json_t *json_from_tool(const char *path) {
  if (!is_file(path)) {
    return NULL;
  }
  Writer writer;
  FILE *const stream = writer_open(&writer);
  bool in_string = false;
  bool escaped = false;
  for (const char *byte = read_file(path); *byte != '\0'; byte++) {
    const size_t non_finite = in_string ? 0 : non_finite_length(byte);
    if (non_finite > 0) {
      fputs("null", stream);
      byte += non_finite - 1;
      continue;
    }
    fputc(in_string && (uint8_t)*byte < ' ' ? ' ' : *byte, stream);
    in_string ^= *byte == '"' && !escaped;
    escaped = *byte == '\\' && !escaped;
  }
  return json_loads(writer_close(&writer), 0, NULL);
}
