// Whole inputs through every reader: the examples, and each form that is accepted or refused.
#include <inttypes.h>

#include "cpu_cap.h"
#include "solve.h"
#include "support/feed.h"
#include "support/forms.h"
#include "support/suite.h"

static const size_t deliveries[] = {AS_FILE, AS_PIPE, 7};

static Reading reading;

// With no implementation, the default. Leaves the remarks in `reading`.
static int64_t solve_bytes(Variant pair, const Bytes *bytes, size_t delivery) {
  Feed feed;
  feed_open(&feed, bytes, delivery);
  reading_open(&reading, feed.fd, pair.reader->scan);
  int64_t answer = 0;
  const bool accepted = solve(pair.kit->problem, pair.impl, &reading, &answer);
  reading_close(&reading);
  feed_close(&feed);
  assert_true(accepted != has_remark(&reading.refusal));
  return answer;
}

static void assert_answers(Variant pair, const Bytes *bytes, size_t delivery, int64_t answer) {
  const int64_t found = solve_bytes(pair, bytes, delivery);
  assert_string_equal(reading.refusal.text, "");
  assert_string_equal(reading.note.text, "");
  assert_int_equal(found, answer);
}

static void each_pair(const Reader *reader, void (*check)(Variant pair)) {
  FOR_ROWS(kit, kits, kit_count) {
    FOR_ROWS(impl, (*kit)->problem->impls, (*kit)->problem->impl_count) {
      if (impl->needs <= cpu_level()) {
        check((Variant){*kit, impl, reader});
      }
    }
  }
}

static void answer_examples(Variant pair) {
  FOR_ROWS(example, pair.kit->examples, pair.kit->example_count) {
    trying("%s %s, example %s", pair.kit->problem->name, pair.impl->name, example->name);
    Bytes bytes = {0};
    bytes_add_text(&bytes, example->text);
    assert_answers(pair, &bytes, AS_FILE, example->answer);
    assert_answers(pair, &bytes, BYTE_BY_BYTE, example->answer);
    bytes_free(&bytes);
  }
}

static void every_pair_answers_the_examples(Variant variant) {
  each_pair(variant.reader, answer_examples);
}

// The implementation's source ends early: at once, within a block, and between two.
static void refuse_short_files(Variant pair) {
  static const uint32_t counts[] = {0, 1, 17, BLOCK_CAPACITY};
  const Problem *const problem = pair.kit->problem;
  FOR_ALL(count, counts) {
    if (!impl_serves(pair.impl, *count + 1) || !in_range(problem->length.accepted, *count + 1)) {
      continue;
    }
    trying("%s %s, random --n %" PRIu32 " --seed 1 without its last value", problem->name,
           pair.impl->name, *count + 1);
    Instance instance = shape_generate(pair.kit->shapes, *count + 1, DEFAULT_SEED);
    Bytes bytes = bytes_of_instance(pair.kit, &instance);
    do {
      bytes.size--;
    } while (is_digit(bytes.data[bytes.size - 1]));
    solve_bytes(pair, &bytes, AS_FILE);
    char complaint[128];
    snprintf(complaint, sizeof complaint,
             "the end of the file, expected %s %" PRIu32 " of %" PRIu32, problem->value.name,
             *count + 1, *count + 1);
    assert_contains(reading.refusal.text, complaint);
    bytes_free(&bytes);
    instance_free(&instance);
  }
}

static void every_pair_refuses_values_that_end_early(Variant variant) {
  each_pair(variant.reader, refuse_short_files);
}

static void assert_accepted(const Form *form, const void *reader) {
  const Variant pair = {form->kit, .reader = reader};
  FOR_ALL(delivery, deliveries) {
    assert_answers(pair, &form->bytes, *delivery, form->answer);
  }
  assert_answers(pair, &form->bytes, BYTE_BY_BYTE, form->answer);
}

static void harmless_forms_give_the_clean_answer(Variant variant) {
  FOR_ROWS(kit, kits, kit_count) {
    each_accepted_form(*kit, assert_accepted, variant.reader);
  }
}

static void assert_refused(const Form *form, const void *reader) {
  FOR_ALL(delivery, deliveries) {
    solve_bytes((Variant){form->kit, .reader = reader}, &form->bytes, *delivery);
    assert_contains(reading.refusal.text, form->complaint);
    assert_int_equal(reading.refusal.line, form->line);
  }
}

static void faults_are_refused_with_their_line(Variant variant) {
  FOR_ROWS(kit, kits, kit_count) {
    each_refused_form(*kit, true, assert_refused, variant.reader);
  }
}

int main(int argc, char **argv) {
  (void)argc;
  static const Check checks[] = {
      CHECK(every_pair_answers_the_examples),
      CHECK(every_pair_refuses_values_that_end_early),
      CHECK(harmless_forms_give_the_clean_answer),
      CHECK(faults_are_refused_with_their_line),
  };
  return run_checks(EACH_READER, checks, COUNT_OF(checks), argv);
}
