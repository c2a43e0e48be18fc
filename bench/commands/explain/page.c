// The page of an explanation: the answer, one figure, and the source with each line's share.
#include <math.h>
#include <string.h>

#include "commands/explain/explain.h"
#include "report/drawing.h"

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
  return page_figure(page, "time", title, plot_draw(&plot, "activities"));
}

static double share_of_line(HotLines lines, const char *file, size_t number) {
  FOR_EACH(line, lines) {
    if (line->site->line == number && same_text(line->site->file, file)) {
      return line->share;
    }
  }
  return 0;
}

// Indented, and so a block of code whatever it holds.
static const char *listing(HotLines lines, const char *file) {
  enum { BAR = 10 };
  const Words source = split_lines(source_text(file));
  Words rows = {0};
  for (size_t i = 0; i < source.count; i++) {
    const double share = share_of_line(lines, file, i + 1);
    const char *bar = "";
    for (size_t place = 0; place < BAR; place++) {
      bar = format("%s%s", bar, (double)place + 0.5 < share * BAR ? "█" : " ");
    }
    APPEND(rows, format("    %4s %s %4zu  %s", share >= 0.005 ? format("%.0f%%", 100 * share) : "",
                        bar, i + 1, plain_name(replace_all(source.items[i], "\t", "    "))));
  }
  return join(rows, "\n");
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
    blocks = WORDS_AND(blocks, "## The source",
                       format("Beside each line is its share of the %s. Time in a library is "
                              "charged to the line that called it.",
                              explanation->sides.count == 1 ? "time" : "difference"));
    add_block(&blocks, page_table(lines_table(explanation)));
  }
  FOR_EVERY(file, files) {
    blocks = WORDS_AND(blocks, format("### %s", markdown_escape(plain_name(basename_of(file)))),
                       listing(explanation->lines, file));
  }
  page_finish(&page, "EXPLANATION.md", join(blocks, "\n\n"));
}
