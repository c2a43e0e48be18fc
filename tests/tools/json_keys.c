// Prints the path and the type of every value in the JSON on standard input that is not null.
#include <jansson.h>
#include <stdio.h>

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON is.
static void print_keys(const char *path, json_t *value) {
  static const char *const types[] = {
      [JSON_OBJECT] = "object",   [JSON_ARRAY] = "list", [JSON_STRING] = "string",
      [JSON_INTEGER] = "integer", [JSON_REAL] = "real",  [JSON_TRUE] = "boolean",
      [JSON_FALSE] = "boolean"};
  char inner[512];
  if (!json_is_null(value)) {
    printf("%s %s\n", path, types[json_typeof(value)]);
  }
  for (size_t i = 0; i < json_array_size(value); i++) {
    snprintf(inner, sizeof inner, "%s[]", path);
    print_keys(inner, json_array_get(value, i));
  }
  for (void *member = json_object_iter(value); member != NULL;
       member = json_object_iter_next(value, member)) {
    snprintf(inner, sizeof inner, "%s.%s", path, json_object_iter_key(member));
    print_keys(inner, json_object_iter_value(member));
  }
}

int main(int argc, char **argv) {
  json_t *const root = json_loadf(stdin, 0, NULL);
  if (argc != 2 || root == NULL) {
    fputs("usage: json_keys NAME <JSON\n", stderr);
    return 2;
  }
  print_keys(argv[1], root);
  json_decref(root);
  return 0;
}
