// What the study's first screen says of a problem.
#include "report/prose.h"

const char *advised_name(const Outline *outline) {
  const char *const prose = asset_text(format("impl/%s/report.md", outline->name));
  return trim(template_part(prose != NULL ? prose : "", "advised"));
}

// Without a time for that one, it is the default.
static Key advised_program(View view) {
  const Words parts = split(advised_name(view.outline), "+");
  if (parts.count == 2 && timed_row(view, KIND_PROGRAM, parts.items[0], parts.items[1]) != NULL) {
    return outline_key(view.outline, KIND_PROGRAM, parts.items[0], parts.items[1]);
  }
  return outline_key(view.outline, KIND_PROGRAM, view.outline->default_impl,
                     view.results->default_reader);
}

// The default, unless some that pass are clearly faster; then the fastest of those. Or NULL.
static const Row *fastest_program(View view) {
  const Row *const usual =
      timed_row(view, KIND_PROGRAM, view.outline->default_impl, view.results->default_reader);
  const Row *fastest = usual;
  FOR_EACH(overall, overall_results_of(view)) {
    const Row *const row = find_timed(view.results, overall->key);
    if (row != NULL && overall->verdict == VERDICT_AC &&
        (usual == NULL || clearly_faster(row, usual)) &&
        (fastest == NULL || median(row->record.ms) < median(fastest->record.ms))) {
      fastest = row;
    }
  }
  return fastest;
}

const char *describe_headline_ratios(View view) {
  Words sentences = {0};
  FOR_EACH(each, view.outline->comparisons) {
    const Row *const baseline =
        find_timed(view.results, contender_key(view.outline, each, each->baseline));
    const Row *const challenger =
        find_timed(view.results, contender_key(view.outline, each, each->challenger));
    if (each->headline != NULL && baseline != NULL && challenger != NULL) {
      APPEND(sentences, format("%s%s.", baseline->key.kind == KIND_PROGRAM ? "" : "Alone, ",
                               describe_contest(baseline, challenger)));
    }
  }
  return join(sentences, " ");
}

const char *describe_choice(View view) {
  const Key key = advised_program(view);
  const Row *const advised = find_timed(view.results, key);
  const Row *const fastest = fastest_program(view);
  if (advised == NULL || fastest == NULL) {
    return "";
  }
  const char *const advice =
      format("Write %s: %s, in %s.", show_name(key_name(key)),
             verdict_name(overall_result_of(view, key.impl, key.reader).verdict),
             show_row_time(view.outline, advised));
  if (fastest == advised) {
    return format("%s None is clearly faster.", advice);
  }
  const Estimate ratio = row_ratio(advised, fastest);
  const char *const gain =
      ratio.rough || clearly_faster(fastest, advised)
          ? format("%s×%s as fast", show_number(ratio.value), ratio.rough ? ROUGH_MARK : "")
          : "no clear gain";
  return format("%s The fastest, %s, takes %s: %s.", advice, show_name(key_name(fastest->key)),
                show_row_time(view.outline, fastest), gain);
}

// It is one line that starts with a letter, so no name can close the block.
const char *export_command_line(View view) {
  const Key key = advised_program(view);
  Words words = WORDS("headroom", "export", view.outline->name, "--impl", key.impl);
  if (key.reader != NULL) {
    words = WORDS_AND(words, "--reader", key.reader);
  }
  return format("```\n%s\n```", printable(shell_command(words)));
}
