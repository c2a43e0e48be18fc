// Inputs as files.
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "programs/runner/builtin/builtin.h"

static FILE *open_stream(const char *path, const char *mode) {
  FILE *const stream = fopen(path, mode);
  if (stream == NULL) {
    runner_refuse(path, strerror(errno));
  }
  return stream;
}

static void close_stream(FILE *stream, const char *path) {
  const bool failed = ferror(stream) != 0;
  if (fclose(stream) != 0 || failed) {
    runner_refuse(path, strerror(errno));
  }
}

void sample_write(const Kit *kit, const Instance *instance, const char *stem) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s.in", stem);
  FILE *const text = open_stream(path, "w");
  instance_write(kit, instance, text);
  close_stream(text, path);

  snprintf(path, sizeof path, "%s.raw", stem);
  FILE *const raw = open_stream(path, "w");
  const uint32_t header[] = {instance->header.length, instance->header.parameter};
  fwrite(header, sizeof header, 1, raw);
  fwrite(instance->values, sizeof *instance->values, instance->header.length, raw);
  close_stream(raw, path);
}

static Instance load_raw(const Problem *problem, FILE *stream, const char *path) {
  uint32_t header[2];
  if (fread(header, sizeof header, 1, stream) != 1 ||
      !in_range(problem->length.accepted, header[0])) {
    runner_refuse(path, "not a raw input of this problem");
  }
  Instance instance = instance_create(header[0]);
  instance.header.parameter = header[1];
  if (fread(instance.values, sizeof *instance.values, header[0], stream) != header[0]) {
    runner_refuse(path, "it ends early");
  }
  return instance;
}

static Instance load_text(const Problem *problem, FILE *stream, const char *path) {
  static Reading reading;
  reading_open(&reading, fileno(stream), scan_buffered);
  Instance instance;
  if (!instance_read(problem, &reading, &instance)) {
    runner_refuse(path, reading.refusal.text);
  }
  return instance;
}

Instance sample_load(const Problem *problem, const char *path) {
  const char *const extension = strrchr(path, '.');
  const bool raw = extension != NULL && strcmp(extension, ".raw") == 0;
  FILE *const stream = open_stream(path, "r");
  const Instance instance =
      raw ? load_raw(problem, stream, path) : load_text(problem, stream, path);
  close_stream(stream, path);
  return instance;
}
