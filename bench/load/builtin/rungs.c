#include "load/builtin/rungs.h"

#include <inttypes.h>
#include <string.h>

typedef struct RungFile {
  const char *path;
  const char *call; // as it would stand in another file
  bool used;
} RungFile;

typedef LIST_OF(RungFile) RungFiles;

const char *kernel_symbol(const char *problem, const char *impl) {
  return format("%s_%s", problem, replace_all(impl, "-", "_"));
}

const char *scan_symbol(const char *reader) { return kernel_symbol("scan", reader); }

const char *rung_path(const char *folder, const char *rung) {
  return format("impl/%s/%s.c", folder, replace_all(rung, "-", "_"));
}

// NOLINTNEXTLINE(misc-no-recursion): once for each rung at most.
static void use(RungFiles files, RungFile *file) {
  file->used = true;
  const char *const text = asset_text(file->path);
  FOR_EACH(other, files) {
    if (!other->used && text != NULL && strstr(text, other->call) != NULL) {
      use(files, other);
    }
  }
}

bool is_source_for(const char *path, const char *folder) {
  const Words steps = split(path, "/");
  return same_text(steps.items[0], "impl") && !ends_with(path, ".md") &&
         (steps.count == 2 || words_contain(WORDS(folder, "program"), steps.items[1]));
}

static void digest_folder(Entries rungs, const char *folder, const char *prefix) {
  LIST_OF(Asset) sources = {0};
  FOR_EACH(asset, assets) {
    if (is_source_for(asset->path, folder)) {
      APPEND(sources, *asset);
    }
  }
  FOR_EACH(rung, rungs) {
    RungFiles files = {0};
    FOR_EACH(each, rungs) {
      APPEND(files, (RungFile){.path = rung_path(folder, each->name),
                               .call = format("%s(", kernel_symbol(prefix, each->name))});
    }
    use(files, find_named(NAMED(files), rung_path(folder, rung->name)));
    uint64_t digest = 0;
    FOR_EACH(asset, sources) {
      const RungFile *const file = find_named(NAMED(files), asset->path);
      if (file == NULL || file->used) {
        digest = digest_text(digest, asset->text);
      }
    }
    rung->source_digest = format("%016" PRIx64, digest);
  }
}

void digest_rungs(Task *task) {
  digest_folder(task->outline.impls, task->outline.name, task->outline.name);
  digest_folder(task->readers, "read", "scan");
}
