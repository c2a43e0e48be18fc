// Each implementation or reader in turn: its idea, what it gained, and its source.
#include <string.h>

#include "report/html.h"
#include "report/prose.h"

static Key rung_key(View view, Kind kind, const char *name) {
  return outline_key(view.outline, kind, kind == KIND_KERNEL ? name : NULL,
                     kind == KIND_READER ? name : NULL);
}

// At the statement's length or, where the earlier one is too slow to be sampled well there, the
// largest under it.
static const char *describe_gain(View view, Key earlier, Key key) {
  const Row *baseline = NULL;
  const Row *challenger = NULL;
  const uint32_t longest = key.length;
  FOR_EVERY(row, view.results->rows) {
    earlier.length = key.length = row->key.length;
    const bool serves = same_key(row->key, earlier) && key.length <= longest &&
                        row->record.ms.count >= (key.length < longest ? INTERVAL_SAMPLES : 1) &&
                        (baseline == NULL || key.length > baseline->key.length);
    if (serves && find_timed(view.results, key) != NULL) {
      baseline = row;
      challenger = find_timed(view.results, key);
    }
  }
  if (baseline == NULL) {
    return NULL;
  }
  const uint32_t length = baseline->key.length;
  return format("Alone%s, %s.", length < longest ? format(" at N = %s", show_count(length)) : "",
                describe_contest(baseline, challenger));
}

// Its own file, and for an implementation the headers that hold part of its idea.
static Words source_files(const char *folder, const char *name) {
  const char *const path = format("impl/%s/%s.c", folder, replace_all(name, "-", "_"));
  Words files = WORDS(asset_text(path) != NULL ? path : NULL);
  FOR_EACH(asset, assets) {
    if (files.count > 0 && !same_text(folder, "read") &&
        starts_with(asset->path, format("impl/%s/", folder)) &&
        strstr(asset_text(path), format("#include \"%s\"", asset->path + strlen("impl/"))) !=
            NULL) {
      APPEND(files, asset->path);
    }
  }
  return files;
}

static const char *link_sources(Page *page, Words files) {
  Words links = {0};
  FOR_EVERY(path, files) {
    page_source(page, path);
    APPEND(links, format("[%s](%s)", markdown_escape(basename_of(path)), path));
  }
  return links.count > 0 ? format(SOURCE_LEAD "%s", join(links, ", ")) : NULL;
}

const char *describe_rungs(Page *page, View view, Kind kind) {
  const Entries rungs = kind == KIND_KERNEL ? view.outline->impls : view.results->readers;
  const char *const folder = kind == KIND_KERNEL ? view.outline->name : "read";
  const char *const prose = asset_text(format("impl/%s/report.md", folder));
  Words blocks = {0};
  FOR_EACH(rung, rungs) {
    const Key key = rung_key(view, kind, rung->name);
    const Row *const row = find_row(view.results, key);
    const char *const idea =
        trim(template_part(prose != NULL ? prose : "", format("rung %s", rung->name)));
    const char *gain =
        row != NULL && row->record.status == STATUS_SKIPPED ? "This CPU cannot run it." : NULL;
    for (const Entry *earlier = rung; gain == NULL && earlier-- > rungs.items;) {
      gain = describe_gain(view, rung_key(view, kind, earlier->name), key);
    }
    APPEND(blocks,
           format("**%s.** %s%s%s", markdown_escape(rung->name),
                  *idea != '\0' ? idea : format("Its idea: %s.", markdown_escape(rung->summary)),
                  gain != NULL ? "\n" : "", gain != NULL ? gain : ""));
    blocks = WORDS_AND(blocks, link_sources(page, source_files(folder, rung->name)));
  }
  return join(blocks, "\n\n");
}
