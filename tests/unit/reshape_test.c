// Inputs as structure: nothing is lost in reading one, and its counts stay true when it changes.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "model/structure/transforms.h"

static const char *text_of(const Structure *input) {
  static const char *path;
  path = path != NULL ? path : scratch_path("structure");
  write_structure(input, path);
  return read_file(path);
}

static Numbers numbers_in(const char *text) {
  Numbers numbers = {.items = allocate(strlen(text) + 1, sizeof(int64_t)), .count = 0};
  for (char *end;; text = end) {
    const int64_t number = strtoll(text, &end, 10);
    if (end == text) {
      return numbers;
    }
    numbers.items[numbers.count++] = number;
  }
}

// N, and then N - 1 edges that join all the vertices.
static bool is_tree(const char *text) {
  const Numbers numbers = numbers_in(text);
  const int64_t vertices = numbers.items[0];
  if ((int64_t)numbers.count != 2 * vertices - 1) {
    return false;
  }
  const Numbers parents = new_numbers((size_t)vertices + 1);
  for (size_t i = 1; i < numbers.count; i += 2) {
    int64_t ends[] = {numbers.items[i], numbers.items[i + 1]};
    for (size_t side = 0; side < 2; side++) {
      if (ends[side] < 1 || ends[side] > vertices) {
        return false;
      }
      while (parents.items[ends[side]] != 0) {
        ends[side] = parents.items[ends[side]];
      }
    }
    if (ends[0] == ends[1]) {
      return false;
    }
    parents.items[ends[0]] = ends[1];
  }
  return true;
}

// N and Q, N values, and then Q ranges of them.
static bool is_list_with_ranges(const char *text) {
  const Numbers numbers = numbers_in(text);
  const int64_t length = numbers.items[0];
  if ((int64_t)numbers.count != 2 + length + 2 * numbers.items[1]) {
    return false;
  }
  for (size_t i = 2 + (size_t)length; i < numbers.count; i += 2) {
    if (numbers.items[i] < 1 || numbers.items[i] > numbers.items[i + 1] ||
        numbers.items[i + 1] > length) {
      return false;
    }
  }
  return true;
}

static bool is_grid(const char *text) {
  const Numbers size = numbers_in(text);
  const Words lines = split_lines(text);
  for (size_t i = 1; i < lines.count; i++) {
    const char *const row = lines.items[i];
    if ((int64_t)strspn(row, ".#") != size.items[1] || row[size.items[1]] != '\0') {
      return false;
    }
  }
  return (int64_t)lines.count == size.items[0] + 1;
}

static const char TREE[] = "8\n1 2\n3 1\n2 4\n5 4\n6 1\n7 6\n8 3\n";
static const char RANGES[] = "9 5\n50 91 13 77 25 68 31 42 86\n1 9\n2 2\n3 7\n4 8\n1 5\n";
static const char GRID[] = "4 7\n..#..#.\n#...##.\n..#....\n.##..#.\n";

static void a_text_is_written_as_it_was_read(void **state) {
  (void)state;
  const Words samples = WORDS(TREE, RANGES, GRID, "3\n0.50 -1.25\n007 x\n\n-0\n",
                              "2\n3\n1 2 3\n1\n5\n", "5\nadd 1 2\nask 3\nask 1\nadd 4 4\nend\n",
                              "99999999999999999999999\n", "caf\xC3\xA9 1e9 +4\n");
  FOR_EVERY(sample, samples) {
    const Structure input = parse_input(sample, 0);
    assert_string_equal(text_of(&input), sample);
  }
}

static const char *random_text(Random *random) {
  const Words tokens = WORDS("0", "1", "2", "3", "4", "5", "-7", "01", "2.5", "ab", "#.#", "10110");
  const char *text = "";
  const uint32_t usual_width = random_between(random, 1, 8);
  for (uint32_t lines = random_between(random, 1, 9); lines > 0; lines--) {
    const uint32_t last = random_between(random, 3, (uint32_t)tokens.count - 1);
    Words line = {0};
    for (uint32_t width = random_between(random, 0, 2) == 0 ? random_between(random, 0, 3)
                                                            : usual_width;
         width > 0; width--) {
      APPEND(line, tokens.items[random_between(random, 0, last)]);
    }
    text = format("%s%s\n", text, join(line, " "));
  }
  return text;
}

// Under the sanitizers, this also shows that no wrong guess leads an edit out of bounds.
static void any_text_can_be_read_and_edited(void **state) {
  (void)state;
  Random random = {1};
  text_of(&(Structure){0});
  for (uint32_t round = 0; round < 400; round++) {
    Arena temporary;
    arena_begin(&temporary);
    const char *const text = random_text(&random);
    const Structure input = parse_input(text, 0);
    assert_string_equal(text_of(&input), text);
    Structure edited =
        resize_input(&input, counts_up_to(&input, random_between(&random, 0, 9)), &random);
    FOR_EVERY(edit, all_edits(&input, (Numbers){0}, round)) {
      if (random_between(&random, 0, 7) == 0) {
        apply_edit(&edited, vary_edit(&input, edit, &random));
      }
    }
    const char *const written = text_of(&edited);
    assert_int_equal(strlen(written) - strlen(replace_all(written, "\n", "")),
                     SUM(size_t, section, edited.sections, size_in(&edited, section.rows)));
    arena_end(&temporary);
  }
}

static void assert_edits_keep(const char *sample, bool (*is_valid)(const char *)) {
  const Structure input = parse_input(sample, 0);
  const Edits edits = all_edits(&input, (Numbers){0}, 1);
  assert_true(edits.count > 10);
  for (int64_t factor = 1; factor <= 30; factor *= 5) {
    const Structure resized =
        resize_input(&input, MAP(Numbers, count, counts_of(&input), count * factor), &(Random){1});
    assert_int_equal(numbers_in(text_of(&resized)).items[0], numbers_in(sample).items[0] * factor);
    FOR_EVERY(edit, edits) {
      Structure edited = copy_input(&resized);
      apply_edit(&edited, edit);
      if (!is_valid(text_of(&edited))) {
        assert_string_equal(describe_edit(&edited, edit),
                            text_of(&edited)); // fails, and shows both
      }
    }
  }
}

static void edits_keep_a_tree_ranges_and_a_grid(void **state) {
  (void)state;
  assert_edits_keep(TREE, is_tree);
  assert_edits_keep(RANGES, is_list_with_ranges);
  assert_edits_keep(GRID, is_grid);
}

static bool is_within_bounds(void *context, const Structure *input) {
  (void)context;
  const char *const text = text_of(input);
  const Numbers numbers = numbers_in(text);
  return is_list_with_ranges(text) && numbers.items[0] <= 500 && numbers.items[1] <= 200 &&
         !ANY(number, numbers, number < -30 || number > 1000);
}

static void bounds_are_learned_from_a_validator(void **state) {
  (void)state;
  const StructureTest valid = {
      .passes = is_within_bounds, .context = NULL, .deadline = seconds_now() + 600};
  Structure input = parse_input(RANGES, 0);
  const Structure sample = copy_input(&input);
  probe_ranges(&input, &sample, valid);
  assert_int_equal(input.sections.items[1].columns.items->low, -30);
  assert_int_equal(input.sections.items[1].columns.items->high, 1000);
  assert_int_equal(probe_counts(&input, counts_of(&input), 0, valid).items[0], 500);
  assert_int_equal(probe_counts(&input, counts_of(&input), 1, valid).items[1], 200);
}

static bool has_large_value(void *context, const Structure *input) {
  return is_within_bounds(context, input) && ANY(number, numbers_in(text_of(input)), number > 80);
}

static void an_input_is_cut_down_to_its_fault(void **state) {
  (void)state;
  const Structure cut = cut_down(
      parse_input(RANGES, 0),
      (StructureTest){.passes = has_large_value, .context = NULL, .deadline = seconds_now() + 600});
  assert_string_equal(text_of(&cut), "1 1\n81\n1 1\n");
}

static bool has_tie(void *context, const Structure *input) {
  (void)context;
  const Numbers numbers = numbers_in(text_of(input));
  for (size_t i = 2; i < numbers.count; i++) {
    for (size_t j = 1; j < i; j++) {
      if (numbers.items[i] == numbers.items[j] && numbers.items[i] >= 10) {
        return true;
      }
    }
  }
  return false;
}

static void equal_values_are_lowered_together(void **state) {
  (void)state;
  const StructureTest test = {.passes = has_tie, .deadline = seconds_now() + 600};
  const Structure cut = cut_down(parse_input("6\n400 700 900 700 712 300\n", 0), test);
  assert_string_equal(text_of(&cut), "2\n10 10\n");
}

static bool ends_in_eight(void *context, const Structure *input) {
  (void)context;
  const Numbers numbers = numbers_in(text_of(input));
  return numbers.count > 1 && numbers.items[numbers.count - 1] == 8;
}

static void values_that_only_look_like_indices_can_stay(void **state) {
  (void)state;
  const StructureTest test = {.passes = ends_in_eight, .deadline = seconds_now() + 600};
  const Structure cut = cut_down(parse_input("8\n3 7 1 5 2 6 4 8\n", 0), test);
  assert_string_equal(text_of(&cut), "1\n8\n");
}

static Structure edited_by(const Structure *input, const char *result) {
  Structure edited = copy_input(input);
  const Edits edits = FILTER(Edits, edit, all_edits(input, (Numbers){0}, 1),
                             strstr(edit.transform->result, result) != NULL);
  assert_int_equal(edits.count, 1);
  apply_edit(&edited, edits.items[0]);
  return edited;
}

static void small_cases_follow_a_large_one(void **state) {
  (void)state;
  Structure input = parse_input("1\n5\n50 91 13 77 25\n", 0);
  const Structure padding = parse_input("1\n2\n8 9\n", 0);
  input.copies = 3;
  input.padding = &padding;
  const Structure sorted = edited_by(&input, "sorted in falling order");
  assert_string_equal(text_of(&sorted), "3\n5\n91 77 50 25 13\n2\n8 9\n2\n8 9\n");
}

// N and Q, N values, and then Q ranges with 0 <= left < right <= N.
static bool has_half_open_ranges(void *context, const Structure *input) {
  (void)context;
  const Numbers numbers = numbers_in(text_of(input));
  const int64_t length = numbers.items[0];
  for (size_t i = 2 + (size_t)length; i < numbers.count; i += 2) {
    if (numbers.items[i] < 0 || numbers.items[i] >= numbers.items[i + 1] ||
        numbers.items[i + 1] > length) {
      return false;
    }
  }
  return !ANY(number, numbers, number < 0 || number > 1000);
}

static Structure probed(const char *text, bool (*passes)(void *, const Structure *)) {
  Structure input = parse_input(text, 0);
  const Structure sample = copy_input(&input);
  probe_ranges(&input, &sample, (StructureTest){.passes = passes, .deadline = seconds_now() + 600});
  return input;
}

static void extremes_meet_in_one_place(void **state) {
  (void)state;
  const Structure input =
      probed("9 5\n50 91 13 77 25 68 31 42 86\n0 8\n2 3\n3 7\n4 8\n0 8\n", has_half_open_ranges);
  const Edits all = all_edits(&input, (Numbers){0}, 1);
  Random random = {1};
  size_t highest = 0;
  for (uint32_t round = 0; round < 40; round++) {
    Structure edited =
        resize_input(&input, (Numbers){.items = (int64_t[]){1, 3}, .count = 2}, &random);
    FOR_EVERY(edit, extreme_edits(all, &random)) {
      apply_edit(&edited, edit);
    }
    assert_true(has_half_open_ranges(NULL, &edited));
    highest += same_text(text_of(&edited), "1 3\n1000\n0 1\n0 1\n0 1\n");
  }
  assert_in_range(highest, 15, 35);
}

// N, and then N different values from 5 to 1000.
static bool has_different_values(void *context, const Structure *input) {
  (void)context;
  const Numbers numbers = numbers_in(text_of(input));
  const Numbers values = {.items = numbers.items + 1, .count = numbers.count - 1};
  return !ANY(value, values, value < 5 || value > 1000 || COUNT(other, values, other == value) > 1);
}

static void values_that_must_differ_do_so_after_every_edit(void **state) {
  (void)state;
  const Structure input = probed("6\n400 700 900 5 712 300\n", has_different_values);
  FOR_EVERY(edit, all_edits(&input, (Numbers){0}, 1)) {
    Structure edited = copy_input(&input);
    apply_edit(&edited, edit);
    assert_true(has_different_values(NULL, &edited));
  }
  const Structure highest = edited_by(&input, "as high as allowed");
  assert_string_equal(text_of(&highest), "6\n995 996 997 998 999 1000\n");
}

static bool is_any_list(void *context, const Structure *input) {
  (void)context;
  return !ANY(number, numbers_in(text_of(input)), number < 0 || number > 1000);
}

static void values_that_differ_by_chance_may_be_equal(void **state) {
  (void)state;
  const Structure input = probed("6\n400 700 900 5 712 300\n", is_any_list);
  const Structure highest = edited_by(&input, "as high as allowed");
  assert_string_equal(text_of(&highest), "6\n1000 1000 1000 1000 1000 1000\n");
}

// N and M, and then M weighted edges: no loop, and none twice.
static bool is_simple_graph(void *context, const Structure *input) {
  (void)context;
  const Numbers numbers = numbers_in(text_of(input));
  const PairSet seen = new_pair_set(numbers.count);
  for (const int64_t *edge = numbers.items + 2; edge < numbers.items + numbers.count; edge += 3) {
    if (edge[0] == edge[1] || !add_pair(seen, edge[0], edge[1]) || edge[2] < 1 || edge[2] > 1000) {
      return false;
    }
  }
  return true;
}

static const char GRAPH[] =
    "6 8\n1 2 70\n3 1 900\n2 4 35\n5 4 610\n6 1 88\n2 6 143\n3 5 52\n6 4 77\n";

static void a_small_graph_has_room_for_its_edges(void **state) {
  (void)state;
  const Structure input = probed(GRAPH, is_simple_graph);
  static const int64_t wanted[][4] = {{3, 8, 3, 3}, {6, 2, 6, 5}, {1, 1, 2, 1}, {5, 7, 5, 7}};
  for (size_t i = 0; i < COUNT_OF(wanted); i++) {
    const Numbers counts = {.items = (int64_t[]){wanted[i][0], wanted[i][1]}, .count = 2};
    fit_to_graphs(&input, counts);
    assert_memory_equal(counts.items, &wanted[i][2], 2 * sizeof(int64_t));
    const Structure resized = resize_input(&input, counts, &(Random){1});
    assert_true(is_simple_graph(NULL, &resized));
  }
}

// Each of the vertices 2 and 3 gives a shorter way to the hub, 4, whose edges are then read again.
static void the_ways_to_a_hub_get_ever_shorter(void **state) {
  (void)state;
  const Structure input = probed(GRAPH, is_simple_graph);
  const Structure edited = edited_by(&input, "a path with ever shorter ways");
  assert_true(is_simple_graph(NULL, &edited));
  assert_true(
      starts_with(text_of(&edited), "6 8\n1 2 1\n2 4 4\n2 3 1\n3 4 2\n4 5 1000\n4 6 1000\n"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_text_is_written_as_it_was_read),
      cmocka_unit_test(any_text_can_be_read_and_edited),
      cmocka_unit_test(edits_keep_a_tree_ranges_and_a_grid),
      cmocka_unit_test(bounds_are_learned_from_a_validator),
      cmocka_unit_test(an_input_is_cut_down_to_its_fault),
      cmocka_unit_test(equal_values_are_lowered_together),
      cmocka_unit_test(values_that_only_look_like_indices_can_stay),
      cmocka_unit_test(values_that_must_differ_do_so_after_every_edit),
      cmocka_unit_test(values_that_differ_by_chance_may_be_equal),
      cmocka_unit_test(small_cases_follow_a_large_one),
      cmocka_unit_test(extremes_meet_in_one_place),
      cmocka_unit_test(a_small_graph_has_room_for_its_edges),
      cmocka_unit_test(the_ways_to_a_hub_get_ever_shorter),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
