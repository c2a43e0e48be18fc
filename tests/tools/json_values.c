// Prints "PATH = VALUE" for every string, number, boolean and null in the JSON on standard input.
// An item of a list goes by its name if it has one, so that a path does not depend on their order.
#include <jansson.h>
#include <stdio.h>

static const char *name_of(const json_t *item) {
  static const char *const keys[] = {"name", "row", "impl", "check", "shape"};
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
    const char *const name = json_string_value(json_object_get(item, keys[i]));
    if (name != NULL) {
      return name;
    }
  }
  return "";
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON is.
static void print_values(const char *path, json_t *value) {
  char inner[512];
  if (!json_is_array(value) && !json_is_object(value)) {
    printf("%s = ", path);
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    putchar('\n');
  }
  for (size_t i = 0; i < json_array_size(value); i++) {
    json_t *const item = json_array_get(value, i);
    snprintf(inner, sizeof inner, "%s[%s]", path, name_of(item));
    print_values(inner, item);
  }
  for (void *member = json_object_iter(value); member != NULL;
       member = json_object_iter_next(value, member)) {
    snprintf(inner, sizeof inner, "%s.%s", path, json_object_iter_key(member));
    print_values(inner, json_object_iter_value(member));
  }
}

int main(void) {
  json_t *const root = json_loadf(stdin, 0, NULL);
  if (root == NULL) {
    fputs("usage: json_values <JSON\n", stderr);
    return 2;
  }
  print_values("", root);
  json_decref(root);
  return 0;
}
