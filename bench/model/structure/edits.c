// Which transforms suit which columns, and applying and describing them.
#include <string.h>

#include "model/structure/transforms.h"

enum { LEAST_LIST = 2, LAST_RANK = 4 };

static bool is_weighted_graph(const InputSection *section, const Column *first) {
  return first->bound.count != NO_COUNT && weights_of(section, first) != NULL;
}

static uint32_t scope_of(const InputSection *section, const Column *column) {
  const bool has_rows = section->rows.count != NO_COUNT;
  const bool has_width = column->width.count != NO_COUNT;
  const uint32_t rows = has_rows && section->columns.count > 1 ? ON_ROWS : 0;
  const bool bound = column->bound.count != NO_COUNT;
  switch (column->role) {
  case ROLE_KINDS:
    return rows | ON_KINDS;
  case ROLE_TREE:
    return rows | ON_EDGES;
  case ROLE_PAIRS:
    return rows | (column->is_graph && column->pair_order == 0 ? 0 : ON_RANGES) |
           (bound ? ON_EDGES | ON_GRAPH : 0) |
           (is_weighted_graph(section, column) ? ON_WEIGHTED : 0);
  case ROLE_SECOND_END:
    return column[-1].role == ROLE_TREE || column[-1].simple_graph ? rows : rows | ON_NUMBERS;
  default:
    break;
  }
  static const uint32_t by_notation[] = {[NOTATION_NUMBERS] = ON_NUMBERS,
                                         [NOTATION_LETTERS] = ON_LETTERS,
                                         [NOTATION_WORDS] = ON_WORDS};
  if (!has_rows && !has_width) {
    return column->states == NO_COUNT && column->notation == NOTATION_NUMBERS ? ON_SCALAR : 0;
  }
  return rows | by_notation[column->notation] | (has_rows && has_width ? ON_GRID : 0) |
         (column->role == ROLE_PARENTS ? ON_PARENTS : 0);
}

// A number of test cases is not to be changed by itself.
static bool suits(const Structure *input, const Transform *transform, const InputSection *section,
                  const Column *column) {
  return (scope_of(section, column) & transform->scope) != 0 &&
         (input->copies <= 1 || section != input->sections.items);
}

static Numbers arguments_for(const Transform *transform, const Column *column, Numbers moduli) {
  Numbers arguments = {0};
  if (transform->takes_modulus) {
    arguments = FILTER(Numbers, modulus, moduli, modulus < column->high / 2);
    APPEND_ALL(arguments, usual_moduli(column));
  } else {
    APPEND(arguments, transform->argument);
  }
  return arguments;
}

static void add_edits(Edits *edits, const Structure *input, const Transform *transform,
                      Numbers moduli) {
  Edits each = {0};
  for (size_t i = 0; i < input->sections.count; i++) {
    const InputSection *const section = &input->sections.items[i];
    FOR_EACH(column, section->columns) {
      if (!suits(input, transform, section, column)) {
        continue;
      }
      FOR_EVERY(argument, arguments_for(transform, column, moduli)) {
        APPEND(each, (Edit){.transform = transform,
                            .section = (int32_t)i,
                            .column = (int32_t)(column - section->columns.items),
                            .argument = argument});
      }
    }
  }
  // Two strings, say, may be hard only when they are alike.
  if (each.count > 1 && !transform->takes_modulus &&
      (transform->scope & (ON_ROWS | ON_EDGES | ON_GRAPH | ON_WEIGHTED)) == 0) {
    APPEND(
        *edits,
        (Edit){.transform = transform, .section = EVERY_COLUMN, .argument = transform->argument});
  }
  APPEND_ALL(*edits, each);
}

// So a short search tries some of each list, however long the first ones are.
static void append_in_turn(Edits *all, const Edits *lists, size_t count) {
  for (size_t place = 0, before = SIZE_MAX; all->count != before; place++) {
    before = all->count;
    for (size_t i = 0; i < count; i++) {
      if (place < lists[i].count) {
        APPEND(*all, lists[i].items[place]);
      }
    }
  }
}

Edits all_edits(const Structure *input, Numbers moduli, uint64_t seed) {
  const Transforms *const families[] = {&range_transforms,     &graph_transforms,
                                        &order_transforms,     &pattern_transforms,
                                        &collision_transforms, &value_transforms};
  Edits edits = {0};
  for (uint32_t rank = 1; rank <= LAST_RANK; rank++) {
    Edits by_family[COUNT_OF(families)] = {0};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
      FOR_EACH(transform, *families[i]) {
        if (transform->rank == rank) {
          add_edits(&by_family[i], input, transform, moduli);
        }
      }
    }
    append_in_turn(&edits, by_family, COUNT_OF(families));
  }
  // Not by its place in the list: with other moduli, the other edits still make the same inputs.
  FOR_EACH(edit, edits) {
    const uint64_t place = digest_number((uint64_t)edit->section, (uint64_t)edit->column);
    edit->seed = digest_text(digest_number(seed, place), edit->transform->result);
  }
  return edits;
}

static bool share_a_column(Edit first, Edit second) {
  return first.section == second.section && first.column == second.column;
}

Edits extreme_edits(Edits all, Random *random) {
  enum { UNCHANGED_WEIGHT = 1 };
  const Edits extremes =
      FILTER(Edits, edit, all, edit.transform->extreme > 0 && edit.section != EVERY_COLUMN);
  Edits columns = {0}; // one edit of each
  FOR_EVERY(edit, extremes) {
    if (!ANY(known, columns, share_a_column(known, edit))) {
      APPEND(columns, edit);
    }
  }
  Edits chosen = {0};
  FOR_EVERY(column, columns) {
    const Edits own = FILTER(Edits, edit, extremes, share_a_column(edit, column));
    const int64_t total = SUM(int64_t, edit, own, edit.transform->extreme);
    int64_t lot = random_in(random, 0, total + UNCHANGED_WEIGHT - 1);
    FOR_EVERY(edit, own) {
      lot -= edit.transform->extreme;
      if (lot < 0) {
        APPEND(chosen, edit);
        break;
      }
    }
  }
  return chosen;
}

Edit vary_edit(const Structure *input, Edit edit, Random *random) {
  static const uint32_t rarities[] = {2, 4, 10, 40, 200};
  edit.seed = random_next(random);
  if (edit.section == EVERY_COLUMN || (edit.transform->scope & (ON_NUMBERS | ON_LETTERS)) == 0) {
    return edit;
  }
  const InputSection *const section = &input->sections.items[edit.section];
  const uint32_t scope = scope_of(section, &section->columns.items[edit.column]);
  const uint32_t choice =
      (scope & (ON_NUMBERS | ON_LETTERS)) != 0 ? random_between(random, 0, 3) : 0;
  if (choice == 2) {
    edit.first = random_between(random, 0, STRETCHES - 1) * random_between(random, 0, 1);
    edit.end = random_between(random, edit.first + 1, STRETCHES);
  }
  if (choice == 3 && (edit.transform->scope & ON_ROWS) == 0) {
    edit.one_in = rarities[random_between(random, 0, COUNT_OF(rarities) - 1)];
  }
  return edit;
}

static void edit_column(const Structure *input, InputSection *section, Column *column, Edit edit) {
  const Numbers all = column->values;
  const size_t first = all.count * edit.first / STRETCHES;
  const size_t end = edit.end > 0 ? all.count * edit.end / STRETCHES : all.count;
  if (first == end) {
    return;
  }
  const Numbers before = {.items = copy_of(all.items, all.count * sizeof(int64_t)),
                          .count = all.count};
  Random random = {edit.seed};
  edit.transform->apply(&(EditTarget){.section = section,
                                      .column = column,
                                      .values = {.items = all.items + first, .count = end - first},
                                      .width = size_in(input, column->width),
                                      .argument = edit.argument,
                                      .random = &random});
  for (size_t i = 0; i < all.count && edit.one_in > 1; i++) {
    all.items[i] = random_next(&random) % edit.one_in == 0 ? all.items[i] : before.items[i];
  }
  if (column->must_differ) {
    separate_equal_values(column);
  }
  if (column->keeps_sum) {
    scale_to_sum(all, SUM(int64_t, value, before, value));
  }
  if (starts_pairs(column) || column->role == ROLE_SECOND_END) {
    keep_pair_order(starts_pairs(column) ? column : column - 1);
  }
}

void apply_edit(Structure *input, Edit edit) {
  FOR_EACH(section, input->sections) {
    FOR_EACH(column, section->columns) {
      const bool chosen = edit.section == EVERY_COLUMN
                              ? column->role != ROLE_KINDS && scope_of(section, column) != ON_SCALAR
                              : section - input->sections.items == edit.section &&
                                    column - section->columns.items == edit.column;
      if (chosen && suits(input, edit.transform, section, column)) {
        edit_column(input, section, column, edit);
      }
    }
  }
}

static const char *describe_lines(const Structure *input, const InputSection *section) {
  size_t first = 1;
  for (const InputSection *before = input->sections.items; before < section; before++) {
    first += size_in(input, before->rows);
  }
  const size_t rows = size_in(input, section->rows);
  return format("line%s %s", rows > 1 ? "s" : "", show_span(first, first + LARGER(rows, 1) - 1));
}

static const char *describe_column(const Structure *input, const InputSection *section,
                                   const Column *column, uint32_t scope) {
  static const char *const nouns[] = {
      [NOTATION_NUMBERS] = "values", [NOTATION_LETTERS] = "letters", [NOTATION_WORDS] = "words"};
  const Column *const first = section->columns.items;
  const char *const lines =
      format("%s%s", describe_lines(input, section),
             column->kind != ANY_KIND
                 ? format(" that start with %s", plain_name(first->symbols.items[column->kind]))
                 : "");
  size_t place = 1;
  for (const Column *other = first; other < column; other++) {
    place += other->kind == ANY_KIND || other->kind == column->kind;
  }
  if ((scope & ON_ROWS) != 0) {
    return format("%s, by column %zu", lines, place);
  }
  if ((scope & ON_SCALAR) != 0) {
    return format("number %zu of %s", place, lines);
  }
  if ((scope & ON_KINDS) != 0) {
    return format("the kinds of %s", lines);
  }
  if ((scope & (ON_EDGES | ON_GRAPH | ON_WEIGHTED | ON_RANGES)) != 0) {
    return format("the pairs of %s", lines);
  }
  if (section->columns.count > 1) {
    return format("column %zu of %s", place, lines);
  }
  return format("the %s of %s", nouns[column->notation], lines);
}

const char *describe_edit(const Structure *input, Edit edit) {
  const Transform *const transform = edit.transform;
  const char *target = "every list, column and text";
  if (edit.section != EVERY_COLUMN) {
    const InputSection *const section = &input->sections.items[edit.section];
    const Column *const column = &section->columns.items[edit.column];
    target = describe_column(input, section, column, scope_of(section, column) & transform->scope);
  }
  return format("%s%s%s, %s%s", edit.one_in > 1 ? format("one in %u of ", edit.one_in) : "", target,
                edit.end > 0 ? format(" from %u%% to %u%%", 100 * edit.first / STRETCHES,
                                      100 * edit.end / STRETCHES)
                             : "",
                transform->result,
                transform->takes_modulus ? show_count((uint64_t)edit.argument) : "");
}
