// Results from JSON. Keys that this version does not know are passed over.
#include <string.h>

#include "base/files.h"
#include "base/json.h"
#include "results/results.h"

// A JSON value, and how to name it in a refusal.
typedef struct Node {
  const json_t *value;
  const char *path;
  const char *place;
} Node;

_Noreturn static void refuse(Node node, const char *expected) {
  fail(EXIT_TROUBLE, "%s is not a whole results file: %s %s, expected %s", node.path, node.place,
       node.value == NULL ? "is missing" : "is wrong", expected);
}

static Node member(Node object, const char *key) {
  return (Node){json_object_get(object.value, key), object.path,
                format("%s%s%s", object.place, *object.place != '\0' ? "." : "", key)};
}

static Node item(Node array, size_t index) {
  return (Node){json_array_get(array.value, index), array.path,
                format("%s[%zu]", array.place, index)};
}

static bool absent(Node node) { return node.value == NULL || json_is_null(node.value); }

static size_t list_size(Node node) {
  if (!json_is_array(node.value)) {
    refuse(node, "a list");
  }
  return json_array_size(node.value);
}

static const char *text(Node node) {
  if (!json_is_string(node.value)) {
    refuse(node, "a string");
  }
  return format("%s", json_string_value(node.value));
}

static const char *optional_text(Node node) { return absent(node) ? NULL : text(node); }

static double number(Node node, double min, double max) {
  const double value = json_number_value(node.value);
  if (!json_is_number(node.value) || value < min || value > max) {
    refuse(node, format("a number from %.10g to %.10g", min, max));
  }
  return value;
}

static uint32_t length(Node node) { return (uint32_t)number(node, 1, UINT32_MAX); }
static uint64_t optional_count(Node node) {
  return absent(node) ? 0 : (uint64_t)number(node, 0, 1e18);
}

static size_t choice(Node node, const char *const *names, size_t count) {
  const char *const name = text(node);
  Words valid = {0};
  for (size_t i = 0; i < count; i++) {
    if (same_text(names[i], name)) {
      return i;
    }
    APPEND(valid, names[i]);
  }
  refuse(node, format("one of %s", join(valid, ", ")));
}

static Samples load_samples(Node list, double min) {
  Samples samples = {0};
  for (size_t i = 0; !absent(list) && i < list_size(list); i++) {
    APPEND(samples, number(item(list, i), min, 1e12));
  }
  return samples;
}

static Entries load_entries(Node list) {
  Entries entries = {0};
  for (size_t i = 0; i < list_size(list); i++) {
    APPEND(entries,
           (Entry){text(member(item(list, i), "name")), text(member(item(list, i), "summary"))});
  }
  if (entries.count == 0) {
    refuse(list, "at least one entry");
  }
  return entries;
}

static Contender load_contender(Node node) {
  return (Contender){optional_text(member(node, "impl")), optional_text(member(node, "reader"))};
}

static Subject load_subject(Node node) {
  Subject subject = {
      .name = text(member(node, "name")),
      .summary = text(member(node, "summary")),
      .length = length(member(node, "n")),
      .timing_shape = text(member(node, "timing_shape")),
      .reference = text(member(node, "reference")),
      .default_impl = text(member(node, "default_impl")),
      .impls = load_entries(member(node, "impls")),
      .shapes = load_entries(member(node, "shapes")),
  };
  const Node list = member(node, "comparisons");
  for (size_t i = 0; i < list_size(list); i++) {
    const Node each = item(list, i);
    APPEND(subject.comparisons,
           (Comparison){optional_text(member(each, "headline")),
                        load_contender(member(each, "baseline")),
                        load_contender(member(each, "challenger")),
                        number(member(each, "target"), 0, 1e9), length(member(each, "n"))});
  }
  return subject;
}

static Row *load_row(Node node) {
  Row *const row = allocate(1, sizeof *row);
  *row = (Row){
      .key = {(Kind)choice(member(node, "kind"), kind_names, KINDS),
              optional_text(member(node, "problem")), optional_text(member(node, "impl")),
              optional_text(member(node, "reader")), optional_text(member(node, "shape")),
              length(member(node, "n"))},
      .status = (Status)choice(member(node, "status"), status_names, STATUSES),
      .ms = load_samples(member(node, "ms"), 1e-12),
      .peak_kib = load_samples(member(node, "peak_kib"), 0),
      .bytes = optional_count(member(node, "bytes")),
      .checked_length = (uint32_t)optional_count(member(node, "checked_n")),
      .detail = optional_text(member(node, "detail")),
  };
  for (size_t event = 0; event < EVENTS; event++) {
    row->events[event] = optional_count(member(node, event_names[event]));
  }
  return row;
}

static Results load_results(Node root) {
  const double version = number(member(root, "format"), 1, 1e9);
  if (version > RESULTS_FORMAT) {
    fail(EXIT_TROUBLE,
         "%s is of format %g, newer than the %d that this headroom reads; upgrade headroom",
         root.path, version, RESULTS_FORMAT);
  }
  const Node limits = member(root, "limits");
  Results results = {
      .date = text(member(root, "date")),
      .quick = json_is_true(member(root, "quick").value),
      .filter = optional_text(member(root, "filter")),
      .limits = {number(member(limits, "cpu_ms"), 1e-6, 1e12),
                 length(member(limits, "memory_kib"))},
      .readers = load_entries(member(root, "readers")),
      .default_reader = text(member(root, "default_reader")),
  };
  for (size_t fact = 0; fact < FACTS; fact++) {
    results.facts[fact] =
        optional_text(member(member(root, fact_names[fact].group), fact_names[fact].key));
  }
  const Node subjects = member(root, "problems");
  for (size_t i = 0; i < list_size(subjects); i++) {
    APPEND(results.subjects, load_subject(item(subjects, i)));
  }
  if (results.subjects.count == 0) {
    refuse(subjects, "at least one problem");
  }
  const Node rows = member(root, "rows");
  for (size_t i = 0; i < list_size(rows); i++) {
    APPEND(results.rows, load_row(item(rows, i)));
  }
  return results;
}

// An editor may have added a byte-order mark, or PowerShell turned the file into UTF-16.
static const char *read_as_utf8(const char *path) {
  size_t size;
  const char *const bytes = read_bytes(path, &size);
  if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) {
    // JSON has its own way to write any UTF-16 unit.
    const size_t high = bytes[0] == '\xFF' ? 1 : 0;
    Writer writer;
    FILE *const stream = writer_open(&writer);
    for (size_t i = 2; i + 1 < size; i += 2) {
      const uint32_t unit = (uint32_t)(uint8_t)bytes[i + high] << 8 | (uint8_t)bytes[i + 1 - high];
      fprintf(stream, unit < 0x80 ? "%c" : "\\u%04X", unit);
    }
    return writer_close(&writer);
  }
  return starts_with(bytes, "\xEF\xBB\xBF") ? bytes + strlen("\xEF\xBB\xBF") : bytes;
}

Results results_load(const char *path) {
  path = is_folder(path) && is_file(path_join(path, "results.json"))
             ? path_join(path, "results.json")
             : path;
  json_error_t error;
  json_t *const root = json_loads(read_as_utf8(path), 0, &error);
  if (root == NULL) {
    fail(EXIT_TROUBLE, "%s is not a whole results file: it is %s (line %d: %s)", path,
         json_error_code(&error) == json_error_premature_end_of_input ? "truncated"
                                                                      : "truncated or not JSON",
         error.line, error.text);
  }
  const Results results = load_results((Node){root, path, ""});
  json_decref(root);
  return results;
}
