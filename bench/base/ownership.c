#include "base/ownership.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

// Both are patterns as in a shell. A name may have several rows.
static const struct Signature {
  const char *name;
  const char *text;
} signatures[] = {
    {"index.html", "<!DOCTYPE html>\n<html lang=\"en\">\n*</style>\n</head>\n<body>\n"
                   "<nav aria-label=\"Contents\"><ul>\n*\n</ul></nav>\n<main>\n*<h1>*"},
    {"*.svg", "<?xml *<svg \n viewBox=\"0 0 [48][08]0 *<desc>Produced by GNUPLOT *"},
    {"results.csv", "kind,problem,impl,reader,shape,n,status,runs,median_ms,*"},
    {"results.json", "{\n  \"format\": *\n  \"quick\": *\n  \"machine\": *"},
    {"REPORT.md", "# Which solution fits * s and * MB, and why*"},
    {"REPORT.md", "# *: which solutions fit * s and *B[?]\n\n*"},
    {"REPORT.md", "# The solutions of each problem\n\n## Problems\n*"},
    {"AIMS.md", "# Aims\n\nThe speed-ups that *"},
    {"COMPARISON.md", "# Two runs of the study, side by side\n*"},
    {"EXPLANATION.md", "# Why is it slower[?]\n*\n## The evidence\n*"},
    {"EXPLANATION.md", "# Where does its time go[?]\n*\n## The evidence\n*"},
    {"HISTORY.md", "# When did each program change[?]\n*"},
    {"HUNT.md", "# How bad can it get[?]\n\n[*][*]*"},
    {"TABLE.md", "# Each solution on each test\n*"},
    {"summary.md", "## Regression gate: *"},
    {"explain.json", "{\n  \"input\": *\n  \"answer\": *\n  \"slower\": *"},
    {"history.json", "{\n*\"problem\": *\"commits\": *\"not_built\": *"},
    {"hunt.json", "{\n  \"problem\": *\n  \"seed\": *\n  \"limits\": *"},
    {"race.json", "{\n  \"winner\": *\n  \"contenders\": *"},
    {"regress.json", "{\n*\"format\": *\"passed\": *\"base\": *"},
};

static bool has_signature(const char *path) {
  char start[16384] = {0};
  const int fd = open_for_reading(path);
  const ssize_t size = read(fd, start, sizeof start - 1);
  close(fd);
  for (size_t i = 0; i < COUNT_OF(signatures) && size > 0; i++) {
    if (fnmatch(signatures[i].name, basename_of(path), 0) == 0 &&
        fnmatch(signatures[i].text, start, 0) == 0) {
      return true;
    }
  }
  return false;
}

// A link is never ours, wherever it leads.
static bool is_plain_file(const char *path) { return !is_link(path) && is_readable_file(path); }

// A study comes with copies of the sources that it links to.
static bool is_source_of_report(const char *folder, const char *name) {
  const char *const report = path_join(folder, "REPORT.md");
  return starts_with(name, "impl/") && is_plain_file(report) && has_signature(report) &&
         strstr(read_file(report), format("](%s)", name)) != NULL;
}

// Each line is a digest, a space and a name.
OwnFiles own_files_read(const char *folder) {
  OwnFiles files = {.folder = folder};
  const char *const path = path_join(folder, OWN_FILES_LIST);
  if (!is_plain_file(path)) {
    return files;
  }
  FOR_EVERY(line, split_lines(read_file(path))) {
    char *rest;
    const uint64_t digest = strtoull(line, &rest, 16);
    if (*rest == ' ') {
      APPEND(files.listed, (OwnFile){.name = rest + 1, .digest = digest});
    }
  }
  return files;
}

Owner owner_of(const OwnFiles *files, const char *name) {
  const char *const path = path_join(files->folder, name);
  if (!path_exists(path)) {
    return OWNER_NOBODY;
  }
  if (!is_plain_file(path)) {
    return OWNER_USER;
  }
  const OwnFile *const listed = find_named(NAMED(files->listed), name);
  if (listed != NULL) {
    return listed->digest == digest_file(0, path) ? OWNER_HEADROOM : OWNER_EDITOR;
  }
  return has_signature(path) || is_source_of_report(files->folder, name) ? OWNER_HEADROOM
                                                                         : OWNER_USER;
}

void own_files_add(OwnFiles *files, const char *name) {
  const uint64_t digest = digest_file(0, path_join(files->folder, name));
  OwnFile *const listed = find_named(NAMED(files->listed), name);
  if (listed != NULL) {
    listed->digest = digest;
  } else {
    APPEND(files->listed, (OwnFile){.name = name, .digest = digest});
  }
}

const char *own_files_text(const OwnFiles *files) {
  FILE *const stream = text_begin();
  fputs("# The files here that headroom wrote, and may replace.\n", stream);
  FOR_EACH(file, files->listed) {
    if (path_exists(path_join(files->folder, file->name))) {
      fprintf(stream, "%016" PRIx64 " %s\n", file->digest, file->name);
    }
  }
  return text_end(stream);
}
