// The page of an explanation: the answer, one figure, and the source with each line's share.
#include <math.h>
#include <string.h>

#include "commands/explain/explain.h"
#include "report/listing.h"

static const char *time_figure(Page *page, const Explanation *explanation) {
  const char *const title = "Where does the time go?";
  Plot plot = plot_begin(title, "CPU time of one run, divided by samples of real runs.",
                         format("On %s", explanation->input->name));
  double longest = 0;
  FOR_EACH(side, explanation->sides) {
    // Two rows of one name would be drawn as one.
    const bool repeats = side > explanation->sides.items && same_text(side->name, side[-1].name);
    const Series series = {.name = format("%s%s", repeats ? " " : "", side->name)};
    double start = 0;
    for (Activity activity = 0; activity < ACTIVITIES; activity++) {
      const double ms = fmax(part_of_time(side, activity), 0);
      plot_point(&plot, series, (Point){.extra = {start, start + ms, activity + 1}});
      start += ms;
    }
    // What no sample divided.
    plot_point(&plot, series,
               (Point){.extra = {start, fmax(start, cell_ms(side->timed)), ACTIVITIES + 1}});
    longest = fmax(longest, cell_ms(side->timed));
  }
  const Words totals = MAP(Words, side, explanation->sides, show_duration(cell_ms(side.timed)));
  plot_texts(&plot, "total", totals, SIZE_MAX);
  plot_number(&plot, "longest", longest);
  plot_number(&plot, "parts",
              ACTIVITIES + ANY(side, explanation->sides, side.profile.slices.count == 0));
  return page_figure(page, "time", &plot, "activities");
}

static const char *what_is_shared(const Explanation *explanation) {
  return explanation->sides.count == 1 ? "time" : "difference";
}

static double share_of_line(HotLines lines, const char *file, size_t number) {
  FOR_EACH(line, lines) {
    if (line->site->line == number && same_text(line->site->file, file)) {
      return line->share;
    }
  }
  return 0;
}

// The table names a hot line in one way, and the answer in another.
static const char *anchor_of(Page *page, const Explanation *explanation, const Site *site) {
  const Evidence *const side =
      explanation->slower != NULL ? explanation->slower : explanation->sides.items;
  const char *const anchor =
      page_anchor(page, format("%s:%u", basename_of(site->file), site->line));
  APPEND(
      page->links,
      (PageLink){
          .text = split(describe_site(site, side->timed->program->source.main_file), ",").items[0],
          .address = format("#%s", anchor)});
  return anchor;
}

// The document's is indented, and so a block of code whatever it holds.
static const char *listing(Page *page, const Explanation *explanation, const char *file) {
  const Words source = split_lines(source_text(file));
  const HotLines named = hot_lines(explanation);
  ListedLines lines = {0};
  Words rows = {0};
  for (size_t i = 0; i < source.count; i++) {
    const double share = share_of_line(explanation->lines, file, i + 1);
    const char *const percent = share >= 0.005 ? format("%.0f%%", 100 * share) : "";
    ListedLine line = {.number = i + 1,
                       .text = plain_name(replace_all(source.items[i], "\t", "    "))};
    if (*percent != '\0') {
      line.note = format("%s of the %s", percent, what_is_shared(explanation));
    }
    FOR_EACH(hot, named) {
      if (hot->site->line == line.number && same_text(hot->site->file, file)) {
        line.anchor = anchor_of(page, explanation, hot->site);
      }
    }
    APPEND(lines, line);
    APPEND(rows, format("    %4s %3zu  %s", percent, line.number, line.text));
  }
  const char *const name = plain_name(basename_of(file));
  return page_part(page, format("### %s\n\n%s", markdown_escape(name), join(rows, "\n")),
                   html_listing(name, lines));
}

// Every other piece between backquotes is a function's name.
static const char *with_code(const char *text) {
  return replace_all(markdown_escape(text), "\\`", "**");
}

// The faster one's lines, and then those that the slower one has in their place.
static void add_changes(Words *blocks, const Explanation *explanation) {
  const Evidence *const sides[] = {explanation->faster, explanation->slower};
  Words listings = {0};
  for (size_t i = 0; i < COUNT_OF(sides) && explanation->slower != NULL; i++) {
    const Words rows = MAP(Words, site, lines_only_in(sides[i], sides[1 - i]),
                           format("    %s:%u  %s", plain_name(basename_of(site->file)), site->line,
                                  plain_name(site->text)));
    if (rows.count > 0) {
      APPEND(listings, format("Only in the %s one, %s:\n\n%s", i == 0 ? "faster" : "slower",
                              markdown_escape(plain_name(sides[i]->name)), join(rows, "\n")));
    }
  }
  if (listings.count > 0) {
    *blocks = words_joined(WORDS_AND(*blocks, "## What changed"), listings);
  }
}

void claim_explanation_page(const char *folder) {
  claim_page(folder, "EXPLANATION.md", WORDS("time"));
}

void write_explanation_page(const Explanation *explanation, Output *output) {
  Page page = {.output = output};
  Words blocks =
      WORDS(explanation->sides.count == 1 ? "# Where does its time go?" : "# Why is it slower?",
            with_code(answer_of(explanation)));
  // It holds nothing of the user's, so its backquotes can stay.
  const char *const advice = advice_of(explanation);
  if (advice != NULL) {
    APPEND(blocks, advice);
  }
  add_changes(&blocks, explanation);
  APPEND(blocks, "## The evidence");
  add_block(&blocks, time_figure(&page, explanation));
  add_block(&blocks, page_table(evidence_table(explanation)));
  FOR_EVERY(note, explanation_notes(explanation)) {
    APPEND(blocks, markdown_escape(note));
  }
  Words files = {0};
  FOR_EVERY(line, hot_lines(explanation)) {
    words_add_once(&files, line.site->file);
  }
  if (files.count > 0) {
    blocks = WORDS_AND(
        blocks, "## The source",
        format("Each line that takes time is marked with its share of the %s. Time in a library is "
               "charged to the line that called it.",
               what_is_shared(explanation)));
    add_block(&blocks, page_table(lines_table(explanation)));
  }
  FOR_EVERY(file, files) {
    APPEND(blocks, listing(&page, explanation, file));
  }
  page_finish(&page, "EXPLANATION.md", join(blocks, "\n\n"));
}
