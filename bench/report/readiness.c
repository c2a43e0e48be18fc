#include "report/readiness.h"

#include "report/drawing.h"

// On a phone that is two or three lines, and a dozen problems fit on the screen.
enum { SHOWN_CHARACTERS = 72, SHOWN_DETAILS = 20 };

static bool is_ready(const Readiness *readiness) { return readiness->obstacles.count == 0; }

static const char *state_of(const Readiness *readiness) {
  if (is_ready(readiness)) {
    return "ready";
  }
  return ANY(obstacle, readiness->obstacles, obstacle.is_fault) ? "not ready" : "unconfirmed";
}

static const char *count_ready(Readinesses all) {
  return format("Ready: %zu of %zu problem%s", COUNT(each, all, is_ready(&each)), all.count,
                all.count == 1 ? "" : "s");
}

// The page takes an anchor from the heading's HTML.
const char *section_address(const char *name) {
  const char *html = replace_all(trim(printable(name)), "&", "&amp;");
  html = replace_all(replace_all(replace_all(html, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
  return format("#%s", slug(html));
}

static const char *linked(const char *text, const char *address) {
  return address != NULL ? format("[%s](%s)", markdown_escape(text), address)
                         : markdown_escape(text);
}

// The first, and as many more as fit.
static const char *obstacles_in_short(Obstacles obstacles) {
  const char *text = obstacles.items[0].summary;
  for (size_t i = 1; i < obstacles.count; i++) {
    const char *const longer = format("%s; %s", text, obstacles.items[i].summary);
    if (count_characters(longer) > SHOWN_CHARACTERS) {
      return format("%s; and %zu more", text, obstacles.count - i);
    }
    text = longer;
  }
  return text;
}

static const char *list_item(const Readiness *readiness) {
  const Obstacles obstacles = readiness->obstacles;
  const char *const why = linked(obstacles_in_short(obstacles), section_address(readiness->name));
  return format(obstacles.items[0].is_fault ? "- %s **%s:** %s" : "- %s *%s:* %s",
                linked(readiness->name, readiness->address), state_of(readiness), why);
}

const char *page_readiness(Readinesses all) {
  Words ready = {0};
  Words items = {0};
  FOR_EACH(each, all) {
    if (is_ready(each)) {
      APPEND(ready, linked(each->name, each->address));
    } else {
      APPEND(items, list_item(each));
    }
  }
  if (ready.count > 0) {
    items = words_joined(WORDS(format("- Ready: %s", join(ready, ", "))), items);
  }
  return format("## %s\n\n%s", count_ready(all), join(items, "\n"));
}

const char *page_obstacles(const Readiness *readiness) {
  Words lines = {0};
  FOR_EACH(obstacle, readiness->obstacles) {
    const Words details = obstacle->details;
    APPEND(lines, format("- **%s:** %s", obstacle->is_fault ? "Not ready" : "Unconfirmed",
                         markdown_escape(obstacle->summary)));
    for (size_t i = 0; i < SMALLER(details.count, SHOWN_DETAILS); i++) {
      APPEND(lines, format("  - %s", markdown_escape(details.items[i])));
    }
    if (details.count > SHOWN_DETAILS) {
      APPEND(lines, format("  - There are %zu more. `--json` lists them all.",
                           details.count - SHOWN_DETAILS));
    }
  }
  return lines.count > 0 ? join(lines, "\n") : NULL;
}

void print_readiness(Readinesses all) {
  if (all.count == 0) {
    return;
  }
  Table table = {0};
  TABLE_ROW(table, "problem", "state", "in the way");
  FOR_EACH(each, all) {
    const Words summaries = MAP(Words, obstacle, each->obstacles, obstacle.summary);
    TABLE_ROW(table, each->name, state_of(each), printable(join(summaries, "; ")));
  }
  printf("\n%s\n", count_ready(all));
  table_print(&table, stdout);
}

static json_t *obstacle_json(const Obstacle *obstacle) {
  return json_pack("{ss sb so so}", "kind", obstacle->kind, "fault", obstacle->is_fault, "summary",
                   json_text(obstacle->summary), "details", json_texts(obstacle->details));
}

static json_t *problem_json(const Readiness *readiness) {
  return json_pack("{so sb ss so}", "name", json_text(readiness->name), "ready",
                   is_ready(readiness), "state", state_of(readiness), "obstacles",
                   JSON_ARRAY(obstacle, readiness->obstacles, obstacle_json(obstacle)));
}

json_t *with_readiness(json_t *reply, Readinesses all) {
  if (all.count > 0) {
    json_object_set_new(reply, "readiness", JSON_ARRAY(each, all, problem_json(each)));
  }
  return reply;
}
