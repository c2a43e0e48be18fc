#include "support/bytes.h"

#include <string.h>

#include "support/require.h"

Bytes bytes_of_instance(const Kit *kit, const Instance *instance) {
  char *text = NULL;
  size_t size = 0;
  FILE *const stream = open_memstream(&text, &size);
  require(stream != NULL, "open_memstream");
  instance_write(kit, instance, stream);
  require(fclose(stream) == 0, "fclose");
  return (Bytes){(uint8_t *)text, size, size};
}

static uint8_t *extend(Bytes *bytes, size_t size) {
  if (bytes->data == NULL || bytes->size + size > bytes->capacity) {
    bytes->capacity = 2 * (bytes->size + size) + 64;
    bytes->data = realloc(bytes->data, bytes->capacity);
    require(bytes->data != NULL, "realloc");
  }
  bytes->size += size;
  return bytes->data + bytes->size - size;
}

void bytes_add(Bytes *bytes, const void *data, size_t size) {
  memcpy(extend(bytes, size), data, size);
}

void bytes_add_text(Bytes *bytes, const char *text) { bytes_add(bytes, text, strlen(text)); }

void bytes_add_repeated(Bytes *bytes, char byte, size_t count) {
  memset(extend(bytes, count), byte, count);
}

uint32_t bytes_add_numbers(Bytes *bytes, size_t size, size_t digits) {
  static const char cycle[] = "9081726354091827364509";
  const size_t count = size / (digits + 1);
  bytes_add_repeated(bytes, ' ', size % (digits + 1));
  for (size_t i = 0; i < count; i++) {
    uint8_t *const number = extend(bytes, digits + 1);
    number[0] = (uint8_t)(digits == 10 ? '1' : '1' + i % 9);
    memcpy(number + 1, cycle + i % 13, digits - 1);
    number[digits] = i % 7 == 3 ? '\n' : ' ';
  }
  return (uint32_t)count;
}

void bytes_free(Bytes *bytes) {
  free(bytes->data);
  *bytes = (Bytes){0};
}
