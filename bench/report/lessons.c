// Each implementation or reader in turn: its idea, what it gained, and its source.
#include <string.h>

#include "report/html.h"
#include "report/prose.h"

static const char *describe_gain(View view, Contest step) {
  if (step.baseline == NULL) {
    return NULL;
  }
  const uint32_t length = step.baseline->key.length;
  return trim(format("Alone%s, %s. %s",
                     length < view.outline->length ? format(" at N = %s", show_count(length)) : "",
                     describe_contest(step.baseline, step.challenger), name_cause(view, step)));
}

const char *rung_source(const char *folder, const char *name) {
  const char *const path = format("impl/%s/%s.c", folder, replace_all(name, "-", "_"));
  return asset_text(path) != NULL ? path : NULL;
}

// Its own file, and for an implementation the headers that hold part of its idea.
static Words source_files(const char *folder, const char *name) {
  const char *const path = rung_source(folder, name);
  if (path == NULL) {
    return (Words){0};
  }
  Words files = WORDS(path);
  FOR_EACH(asset, assets) {
    if (!same_text(folder, "read") && starts_with(asset->path, format("impl/%s/", folder)) &&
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
    const Key key = part_key(view.outline, kind, rung->name);
    const Row *const row = find_row(view.results, key);
    const char *const idea =
        trim(template_part(prose != NULL ? prose : "", format("rung %s", rung->name)));
    const char *const gain = row != NULL && row->record.status == STATUS_SKIPPED
                                 ? "This CPU cannot run it."
                                 : describe_gain(view, ladder_step(view, kind, rung->name));
    APPEND(blocks,
           format("**%s.** %s%s%s", markdown_escape(rung->name),
                  *idea != '\0' ? idea : format("Its idea: %s.", markdown_escape(rung->summary)),
                  gain != NULL ? "\n" : "", gain != NULL ? gain : ""));
    add_block(&blocks, link_sources(page, source_files(folder, rung->name)));
  }
  return join(blocks, "\n\n");
}
