// Each line's share of a difference. Two sources are matched by the text of their lines, so that
// lines may move.
#include <math.h>

#include "commands/explain/explain.h"

enum { MOST_CHANGED = 3, MOST_HOT = 5 };
static const double LEAST_SHARE = 0.05;

static Words trimmed_lines(const char *path) {
  return MAP(Words, line, split_lines(source_text(path)), trim(line));
}

static Words sampled_files(const Profile *profile) {
  Words files = {0};
  FOR_EVERY(slice, profile->slices) {
    FOR_EVERY(site, slice.stack) {
      words_add_once(&files, site->file);
    }
  }
  return files;
}

// A short program may have no sample in its own code. The two main files are then compared.
static Words compared_files(const Evidence *own, const Evidence *other) {
  const Words sampled = sampled_files(&own->profile);
  if (sampled.count > 0 && sampled_files(&other->profile).count > 0) {
    return sampled;
  }
  const Program *const program = own->timed->program;
  return program->source.main_file != NULL && can_be_sampled(program)
             ? WORDS(program->source.main_file)
             : (Words){0};
}

static bool is_blank_or_comment(const char *line) {
  return *line == '\0' || starts_with(line, "//") || starts_with(line, "# ");
}

Sites lines_only_in(const Evidence *own, const Evidence *other) {
  Words known = {0};
  FOR_EVERY(file, compared_files(other, own)) {
    APPEND_ALL(known, trimmed_lines(file));
  }
  Sites changed = {0};
  if (known.count == 0) { // its source is not known
    return changed;
  }
  FOR_EVERY(file, compared_files(own, other)) {
    const Words lines = trimmed_lines(file);
    for (size_t i = 0; i < lines.count && changed.count <= MOST_CHANGED; i++) {
      if (!words_contain(known, lines.items[i]) && !is_blank_or_comment(lines.items[i])) {
        APPEND(
            changed,
            NEW(Site,
                {.file = file, .line = (uint32_t)i + 1, .function = "", .text = lines.items[i]}));
      }
    }
  }
  return changed.count <= MOST_CHANGED ? changed : (Sites){0};
}

static bool same_place(const Site *first, const Site *second) {
  return first->line == second->line && same_text(first->file, second->file);
}

// NULL if none of them has been changed.
static const Site *innermost_changed(Sites stack, Sites changed) {
  FOR_EVERY(site, stack) {
    if (ANY(line, changed, same_place(line, site))) {
      return site;
    }
  }
  return NULL;
}

// It is added if need be.
static HotLine *line_at(HotLines *lines, const Site *site, bool changed) {
  FOR_EACH(line, *lines) {
    if (line->site == site) {
      return line;
    }
  }
  APPEND(*lines, (HotLine){.site = site, .changed = changed});
  return &lines->items[lines->count - 1];
}

// A slice goes to its innermost line; but to a changed line, if that has called it.
static HotLines time_by_line(const Profile *profile, Sites changed) {
  HotLines lines = {0};
  FOR_EVERY(slice, profile->slices) {
    if (slice.stack.count == 0) {
      continue;
    }
    const Site *const edited = innermost_changed(slice.stack, changed);
    HotLine *const own =
        line_at(&lines, edited != NULL ? edited : slice.stack.items[0], edited != NULL);
    own->ms += slice.ms;
    own->by_activity[slice.activity] += slice.ms;
    own->copying_ms += slice.copies ? slice.ms : 0;
  }
  FOR_EVERY(site, changed) {
    if (!ANY(line, lines, same_place(line.site, site))) {
      APPEND(lines, (HotLine){.site = site, .changed = true});
    }
  }
  return lines;
}

typedef bool LineMatch(const HotLine *own, const HotLine *other);

static bool is_same_line(const HotLine *own, const HotLine *other) {
  return same_text(own->site->text, other->site->text) &&
         same_text(own->site->function, other->site->function);
}

static bool has_same_text(const HotLine *own, const HotLine *other) {
  return same_text(own->site->text, other->site->text);
}

static bool is_in_same_function(const HotLine *own, const HotLine *other) {
  return same_text(own->site->function, other->site->function);
}

static bool is_any_line(const HotLine *own, const HotLine *other) {
  return own != NULL && other != NULL;
}

// Takes the time of each of the other side's lines off the lines that match it, in proportion.
// Those have then been matched, and the next rule gets the rest.
static void subtract(HotLines lines, bool *matched, HotLines *others, LineMatch *match) {
  const bool *const before = copy_of(matched, lines.count + 1);
  HotLines rest = {0};
  FOR_EACH(other, *others) {
    double alike_ms = 0;
    for (size_t i = 0; i < lines.count; i++) {
      alike_ms += !before[i] && match(&lines.items[i], other) ? lines.items[i].ms : 0;
    }
    for (size_t i = 0; i < lines.count && alike_ms > 0; i++) {
      if (!before[i] && match(&lines.items[i], other)) {
        lines.items[i].lost_ms -= other->ms * lines.items[i].ms / alike_ms;
        matched[i] = true;
      }
    }
    if (alike_ms == 0) {
      APPEND(rest, *other);
    }
  }
  *others = rest;
}

HotLines rank_lines(const Evidence *own, const Evidence *other) {
  const HotLines lines =
      time_by_line(&own->profile, other != NULL ? lines_only_in(own, other) : (Sites){0});
  HotLines others =
      other != NULL ? time_by_line(&other->profile, lines_only_in(other, own)) : (HotLines){0};
  FOR_EACH(line, lines) {
    line->lost_ms = line->ms;
  }
  bool *const matched = allocate(lines.count + 1, sizeof *matched);
  LineMatch *const rules[] = {is_same_line, has_same_text, is_in_same_function, is_any_line};
  for (size_t i = 0; i < COUNT_OF(rules); i++) {
    subtract(lines, matched, &others, rules[i]);
  }
  // Where some lines got faster, the shares are of all that got slower.
  const double difference = cell_ms(own->timed) - (other != NULL ? cell_ms(other->timed) : 0);
  const double whole = fmax(difference, SUM(double, line, lines, fmax(line.lost_ms, 0)));
  FOR_EACH(line, lines) {
    line->share = fmax(line->lost_ms, 0) / whole;
  }
  SORT_BY(line, lines, -line.share);
  return lines;
}

const HotLine *line_with_most(HotLines lines, Activity activity) {
  const HotLine *found = NULL;
  double most_ms = 0;
  FOR_EACH(line, lines) {
    const double ms = fmin(line->by_activity[activity], line->lost_ms);
    if (ms > most_ms) {
      most_ms = ms;
      found = line;
    }
  }
  return found;
}

HotLines hot_lines(const Explanation *explanation) {
  HotLines hot = {0};
  // An edit that makes other lines slow must not be lost among them.
  const size_t most =
      ANY(line, explanation->lines, line.changed && line.share < LEAST_SHARE) ? 2 : MOST_HOT;
  FOR_EVERY(line, explanation->lines) {
    if (line.changed || (line.share >= LEAST_SHARE && hot.count < most)) {
      APPEND(hot, line);
    }
  }
  return hot;
}
