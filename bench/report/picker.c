#include "report/picker.h"

#include "report/prose.h"

static const char *attribute(const char *name, const char *value) {
  return format(" data-%s=\"%s\"", name, escape_html(value));
}

static const char *heat_title(const Heat *heat) {
  return heat->length > 0 ? format("%s, N = %s", heat->shape, show_count(heat->length))
                          : heat->shape;
}

// A results file holds no path, so a page that is drawn from one alone goes by the problem's name.
static Words problem_words(const Lineup *lineup) {
  const Outline *const outline = lineup->view.outline;
  if (outline->race_words.count > 0) {
    return outline->race_words;
  }
  const bool is_part = outline->of_kernels && ends_with(outline->name, "/kernels");
  return WORDS(as_operand(is_part ? parent_folder(outline->name) : outline->name));
}

// The command has the two programs' words between these two parts.
static const char *race_attributes(const Lineup *lineup, const Heat *heat) {
  const Words problem = problem_words(lineup);
  Words options = WORDS("--shape", heat->shape);
  if (heat->length > 0 &&
      (lineup->kind == KIND_KERNEL || heat->length != lineup->view.outline->length)) {
    options = WORDS_AND(options, "--n", format("%u", heat->length));
  }
  if (lineup->kind == KIND_KERNEL) {
    APPEND(options, "--kernel");
  }
  APPEND_ALL(options, ((Words){.items = problem.items + 1, .count = problem.count - 1}));
  Words before = WORDS("headroom", "race");
  if (ANY(entrant, lineup->programs,
          starts_with(key_name(entrant.key), "-"))) { // it would pass for an option
    before = WORDS_AND(words_joined(before, options), "--");
    options = (Words){0};
  }
  return format("%s%s", attribute("before", shell_command(WORDS_AND(before, problem.items[0]))),
                attribute("after", shell_command(options)));
}

// Its class says what it shows. A cell without one has too few runs to settle anything.
static const char *ratio_cell(const Row *row, const Row *column) {
  const Estimate ratio = row_ratio(row, column);
  if (ratio.rough) {
    return !has_spread(row, column) ? format("<td>%s×" ROUGH_MARK, show_number(ratio.value))
                                    : format("<td>%s", show_ratio(ratio));
  }
  const char *outcome = "level";
  if (clearly_faster(column, row)) {
    outcome = "slower";
  } else if (clearly_faster(row, column)) {
    outcome = "faster";
  }
  return format("<td class=\"%s\">%s", outcome, show_ratio(ratio));
}

static const char *marked_name(Entrant entrant) {
  return escape_html(entrant.verdict == VERDICT_AC
                         ? key_name(entrant.key)
                         : format("%s (%s)", key_name(entrant.key), verdict_name(entrant.verdict)));
}

// A row for each program: its time, and then its ratio to each of those above it.
static Words heat_rows(const Heat *heat) {
  const size_t timed = COUNT(outing, heat->outings, outing.timed != NULL);
  Words headings = WORDS("<tr><th>program<th>CPU time");
  for (size_t i = 0; i + 1 < timed; i++) {
    APPEND(headings, format("<th>÷ %s", escape_html(key_name(heat->outings.items[i].program.key))));
  }
  Words rows = WORDS(join(headings, ""));
  FOR_EACH(outing, heat->outings) {
    Words cells = WORDS(format("<tr data-n=\"%zu\"%s><th>%s<td>%s", outing->program.place,
                               outing->can_race ? "" : " class=\"out\"",
                               marked_name(outing->program), outing->text));
    for (const Outing *above = heat->outings.items; above < outing; above++) {
      if (outing->timed != NULL && above->timed != NULL) {
        APPEND(cells, ratio_cell(outing->timed, above->timed));
      }
    }
    APPEND(rows, join(cells, ""));
  }
  return rows;
}

// At the statement's N on the timing shape, if the lineup has that.
static const Heat *opening_heat(const Lineup *lineup, Heats heats) {
  const Key usual = outline_key(lineup->view.outline, lineup->kind, NULL, NULL);
  const Heat *opening = heats.items;
  FOR_EACH(heat, heats) {
    if (same_text(heat->shape, usual.shape) && heat->length <= usual.length &&
        heat->outings.items[1].timed != NULL) {
      opening = heat;
    }
  }
  return opening;
}

// Its place in the lineup; or the lineup's size.
static size_t place_of_contender(const Lineup *lineup, Contender contender) {
  size_t place = 0;
  while (place < lineup->programs.count &&
         !(same_text(lineup->programs.items[place].key.impl, contender.impl) &&
           same_text(lineup->programs.items[place].key.reader, contender.reader))) {
    place++;
  }
  return place;
}

static const char *pair_attributes(size_t first, size_t second) {
  return format(" data-first=\"%zu\" data-second=\"%zu\"", first, second);
}

// The first that the problem names. Otherwise the slowest and the fastest that pass, where those
// have intervals; or the two fastest.
static const char *opening_pair(const Lineup *lineup, const Heat *heat) {
  FOR_EACH(comparison, lineup->view.outline->comparisons) {
    const size_t first = place_of_contender(lineup, comparison->baseline);
    const size_t second = place_of_contender(lineup, comparison->challenger);
    if (LARGER(first, second) < lineup->programs.count) {
      return pair_attributes(first, second);
    }
  }
  Outings pair = FILTER(Outings, each, heat->outings,
                        each.timed != NULL && each.program.verdict == VERDICT_AC);
  const Outings sure = FILTER(Outings, each, pair, !record_time(&each.timed->record).rough);
  pair = sure.count > 1 ? sure : pair;
  return pair.count > 1 ? pair_attributes(pair.items[pair.count - 1].program.place,
                                          pair.items[0].program.place)
                        : pair_attributes(heat->outings.items[1].program.place,
                                          heat->outings.items[0].program.place);
}

static const char *lineup_title(const Lineup *lineup) {
  const Outline *const outline = lineup->view.outline;
  if (!has_pairs(lineup->view.results)) {
    return outline->name;
  }
  return format("%s: %s", outline->name,
                lineup->kind == KIND_PROGRAM ? "whole programs" : "algorithms alone");
}

static const char *where_to_run(const Lineup *lineup) {
  const Outline *const outline = lineup->view.outline;
  if (has_pairs(lineup->view.results) || *problem_words(lineup).items[0] == '/') {
    return "";
  }
  return outline->race_words.count > 0
             ? "Run it in the folder where you ran headroom bench."
             : format("Run it in the folder that holds %s.", problem_words(lineup).items[0]);
}

// The script's menu of programs.
static const char *program_options(const Lineup *lineup) {
  Words options = {0};
  FOR_EVERY(entrant, lineup->programs) {
    APPEND(options,
           format("<option%s>%s</option>", attribute("word", shell_quote(key_name(entrant.key))),
                  marked_name(entrant)));
  }
  return format("<template>%s</template>", join(options, ""));
}

// NULL without two programs on one input.
static const char *lineup_tables(const Lineup *lineup) {
  const Heats heats = lineup->programs.count > 1 ? heats_of(lineup) : (Heats){0};
  if (heats.count == 0) {
    return NULL;
  }
  const Heat *const opening = opening_heat(lineup, heats);
  Words folds = {0};
  FOR_EACH(heat, heats) {
    APPEND(folds, format("<details%s><summary>%s</summary>%s</details>",
                         heat == opening ? " class=\"opening\"" : "", escape_html(heat_title(heat)),
                         scrolling_table(heat_title(heat), race_attributes(lineup, heat),
                                         heat_rows(heat))));
  }
  const char *const example = shell_command(problem_words(lineup));
  return format("<section class=\"field\"%s%s><h3>%s</h3>%s\n"
                "<p>To measure two of them again: <code>headroom race %s FIRST SECOND --shape "
                "INPUT%s</code></p>\n%s</section>",
                opening_pair(lineup, opening), attribute("where", where_to_run(lineup)),
                escape_html(lineup_title(lineup)), program_options(lineup), escape_html(example),
                lineup->kind == KIND_KERNEL ? " --n N --kernel" : "", join(folds, "\n"));
}

const char *page_picker(Page *page, const Results *results) {
  static const Kind kinds[] = {KIND_PROGRAM, KIND_KERNEL};
  Words lineups = {0};
  FOR_EACH(outline, results->outlines) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
      const Lineup lineup = lineup_of((View){results, outline}, kinds[i]);
      add_block(&lineups, lineup_tables(&lineup));
    }
  }
  if (lineups.count == 0) {
    return "";
  }
  words_add_once(&page->scripts, "picker.js");
  const char *const frame = asset_text("bench/report/templates/picker.html");
  return page_part(page, "", replace_all(frame, "<!-- fields -->", join(lineups, "\n")));
}
