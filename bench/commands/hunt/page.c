// The page of a hunt: one figure, the table, and what was found for each solution.
#include <math.h>

#include "commands/hunt/parts.h"
#include "measure/describe.h"
#include "report/drawing.h"

static Point point_of(const HuntResult *result) {
  const bool is_timed =
      result->worst != NULL && result->dispute == NULL && !record_failed(&result->worst->record);
  const Cell *const worst = is_timed ? result->worst : result->slowest_test;
  const double ms = cell_ms(worst);
  const char *note = verdict_name(result->verdict);
  if (hunt_outcome(result) == HUNT_DISPUTED) {
    note = "disputed";
  } else if (result->verdict < VERDICT_WA) {
    note = format("%s, %s", note, in_short(show_cell_time(worst)));
  }
  if (time_factor_of(worst->task, worst->program) != 1) {
    note = format("%s of %s", note, in_short(show_duration(worst->rules.limits.cpu_ms)));
  }
  return (Point){.x = cell_ms(result->slowest_test),
                 .y = {.value = ms, .low = ms, .high = ms},
                 .extra = {worst != result->slowest_test},
                 .note = note};
}

// Indented, and so a block of code whatever it holds.
static const char *quoted_input(const Case *test) {
  Words lines = {0};
  FOR_EVERY(line, split_lines(read_file(test->path))) {
    APPEND(lines, format("    %s", plain_name(line)));
  }
  return join(lines, "\n");
}

static const char *times_figure(Page *page, const Hunt *hunt) {
  const Outline *const outline = &hunt->request.task->outline;
  const char *const title = "How much worse than the tests can it get?";
  Plot plot = plot_begin(title, "CPU time of one run. Further left is better.", outline->name);
  FOR_EVERY(result, hunt->results) {
    if (result->slowest_test != NULL) {
      const char *const own = result->program->name;
      const char *const name =
          result->group != NULL ? format("%s, %s", own, basename_of(result->group->name)) : own;
      plot_point(&plot, (Series){.name = name}, point_of(result));
    }
  }
  extent_include(&plot.y, plot.x.min);
  extent_include(&plot.y, 1.6 * outline->limits.cpu_ms);
  plot_number(&plot, "time_limit", outline->limits.cpu_ms);
  plot_log_axis(&plot, "x", "CPU time (ms)", plot.y);
  return page_figure(page, "times", &plot, "finds");
}

// Finds are saved beside the page.
static void link_find(Page *page, const char *path) {
  if (path != NULL) {
    APPEND(page->links,
           (PageLink){.text = printable(path), .address = file_address(basename_of(path))});
  }
}

static const char *link_to(const char *name) {
  return format("[%s](%s)", markdown_escape(name), file_address(name));
}

// NULL if it has no find.
static const char *links_to_find(const HuntResult *result) {
  if (result->saved == NULL) {
    return NULL;
  }
  const char *const input = basename_of(result->saved);
  const char *const answer = format("%s.ans", stem_of(input));
  return is_file(path_join(parent_folder(result->saved), answer))
             ? format("The find: %s, with its answer in %s.", link_to(input), link_to(answer))
             : format("The find: %s.", link_to(input));
}

void claim_hunt_page(const char *folder) { claim_page(folder, "HUNT.md", WORDS("times")); }

void write_hunt_page(const Hunt *hunt, Output *output) {
  Page page = {.output = output};
  FOR_EVERY(poll, hunt->disputes) {
    link_find(&page, poll->saved);
  }
  Words blocks = WORDS("# How bad can it get?", format("**%s.**", hunt_conclusion(hunt)));
  add_block(&blocks, page_list(describe_weak_groups(hunt)));
  APPEND(blocks, markdown_escape(hunt_heading(hunt)));
  add_block(&blocks, times_figure(&page, hunt));
  add_block(&blocks, page_table(hunt_table(hunt)));
  FOR_EVERY(note, hunt_notes(hunt)) {
    APPEND(blocks, markdown_escape(note));
  }
  FOR_EVERY(result, hunt->results) {
    const Case *const test = result->worst != NULL ? result->worst->test : NULL;
    APPEND(blocks, format("## %s", markdown_escape(result_title(result))));
    APPEND(blocks, markdown_escape(join(describe_result(result), " ")));
    add_block(&blocks, links_to_find(result));
    link_find(&page, result->saved);
    link_find(&page, result->challenge != NULL ? result->challenge->saved : NULL);
    if ((result->verdict >= VERDICT_WA || result->dispute != NULL) && test != NULL &&
        file_size(test->path) <= SHOWN_INPUT_BYTES) {
      APPEND(blocks, quoted_input(test));
    }
  }
  page_finish(&page, "HUNT.md", join(blocks, "\n\n"));
}
