// Each implementation or reader in turn: its idea, what it gained, and its source.
#include <string.h>

#include "report/listing.h"
#include "report/prose.h"

// A reason may have been sought at a smaller N than the step is shown at. It then says so, and is
// left out if the other side was the faster there.
static const char *describe_cause_of(View view, Contest shown, Contest explained) {
  const Reason *const reason = find_reason(view.results, explained);
  if (reason == NULL || explained.baseline == shown.baseline) {
    return name_cause(view, explained);
  }
  const Row *const slower =
      clearly_faster(shown.baseline, shown.challenger) ? shown.challenger : shown.baseline;
  if (!same_text(key_name(reason->slower), key_name(slower->key))) {
    return "";
  }
  return format("%.*s, at N = %s.", (int)strlen(name_cause(view, explained)) - 1,
                name_cause(view, explained), show_count(reason->slower.length));
}

static const char *describe_gain(View view, Kind kind, const char *name) {
  const Contest explained = ladder_step(view, kind, name);
  if (explained.baseline == NULL) {
    return NULL;
  }
  const Contest step = at_largest_length(view, explained);
  const char *const contest = describe_contest(step.baseline, step.challenger);
  const char *const cause = describe_cause_of(view, step, explained);
  if (kind == KIND_READER) {
    return trim(format("Alone, %s. %s", contest, cause));
  }
  return trim(format("Alone at N = %s, %s%s. %s", show_count(step.baseline->key.length), contest,
                     mention_upset(view, step), cause));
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
                                 : describe_gain(view, kind, rung->name);
    APPEND(blocks,
           format("**%s.** %s%s%s", markdown_escape(rung->name),
                  *idea != '\0' ? idea : format("Its idea: %s.", markdown_escape(rung->summary)),
                  gain != NULL ? "\n" : "", gain != NULL ? gain : ""));
    const Words files = source_files(folder, rung->name);
    add_block(&blocks, files.count > 0 ? page_sources(page, files) : NULL);
  }
  // The readers come last, and so take all that is left.
  APPEND(blocks, page_other_hot_lines(page, kind == KIND_KERNEL ? reasons_in(view, false)
                                                                : view.results->reasons));
  return trim(join(blocks, "\n\n"));
}
