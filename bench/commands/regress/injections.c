#include "commands/regress/injections.h"

#include "commands/regress/sample_library.h"

enum { EXTRA_TIME_PERCENT = 20, EXTRA_KIB = 1024, TINY_LENGTH = 5 };
static const double EXTRA_INSTRUCTION_PERCENT = 3;

GateRow one_shape_of(const GateRow *row, Costs costs) {
  GateRow narrowed = *row;
  narrowed.unchanged = false; // or nothing would be measured, and no alarm could be false
  narrowed.time_line = TIME_LINE;
  narrowed.shapes = (CostsList){0};
  narrowed.findings = narrowed.gains = (Findings){0};
  APPEND(narrowed.shapes, costs);
  return narrowed;
}

static bool is_anything(const GateRow *row) {
  return row->shapes.count > 0 && !is_of_sample_library(row);
}

// Only the programs of a probe's build take the options that inject a fault.
static bool takes_injections(const GateRow *row) { return row->tasks[TREE]->probe != NULL; }
static bool is_part(const GateRow *row) { return is_solver_part(row->programs[TREE]); }
static bool is_default(const GateRow *row) { return takes_injections(row) && !is_part(row); }
static bool is_countable_part(const GateRow *row) { return is_part(row) && row->countable; }
static bool is_kernel(const GateRow *row) {
  return is_part(row) && row->programs[TREE]->part == PART_KERNEL;
}

static bool is_default_with_a_choice(const GateRow *row) {
  return is_default(row) && row->tasks[TREE]->readers.count > 1;
}

static bool has_tiny_inputs(const GateRow *row) {
  const Task *const task = row->tasks[TREE];
  return !is_part(row) &&
         find_named(NAMED(task->outline.shapes), row->shapes.items->shape) != NULL &&
         !task_case(task, row->shapes.items->shape, TINY_LENGTH, FIRST_SEED)->invalid;
}

// On a shorter one, start-up is a real part of the cost.
static bool is_default_on_a_long_input(const GateRow *row) {
  return is_default(row) && row->length >= 1 << 16;
}

static void run_stages(GateRow *row) {
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    stages[i].check(row);
  }
}

// Nearly all its time is start-up, where any bias between the two sides shows most.
static void run_tiny(GateRow *row) {
  row->shapes.items->length = TINY_LENGTH;
  run_stages(row);
}

// The same program with an option in front of its others.
static const Program *program_with(const Program *program, const char *option, const char *value) {
  Program *const changed = NEW(Program, *program);
  changed->words =
      words_joined(WORDS(program->words.items[0], option, value),
                   (Words){.items = program->words.items + 1, .count = program->words.count - 1});
  return changed;
}

static void run_with(GateRow *row, RowCheck *check, const char *option, const char *value) {
  row->programs[TREE] = program_with(row->programs[TREE], option, value);
  check(row);
}

// The compiler decides what a turn of the empty loop costs, so one count finds that first.
static const char *spins_for(const GateRow *row, double percent) {
  static const double SPINS = 1000000;
  GateRow gauge = one_shape_of(row, *row->shapes.items);
  run_with(&gauge, check_counts, "--spin", format("%.0f", SPINS));
  const uint64_t *const counts = gauge.shapes.items->large.instructions;
  const double cost = ((double)counts[TREE] - (double)counts[BASE]) / SPINS;
  return format("%.0f", (double)counts[BASE] * percent / 100 / cost);
}

static void add_instructions(GateRow *row) {
  run_with(row, check_counts, "--spin", spins_for(row, EXTRA_INSTRUCTION_PERCENT));
}

static void add_work_in_a_child(GateRow *row) {
  run_with(row, check_counts, "--spin-in-child", spins_for(row, EXTRA_INSTRUCTION_PERCENT));
}

static void add_work_after_exec(GateRow *row) {
  run_with(row, check_counts, "--spin-after-exec", spins_for(row, EXTRA_INSTRUCTION_PERCENT));
}

// As an unused header might add. Beside its shape the row gets a tiny test, whose cost it
// multiplies.
static void add_start_up(GateRow *row) {
  const char *const spins = spins_for(row, 1);
  Task *const task = NEW(Task, *row->tasks[TREE]);
  Case *const tiny = task_test(task, row->shapes.items->shape, TINY_LENGTH);
  tiny->name = "a tiny test";
  task->tests = (Cases){0};
  APPEND(task->tests, tiny);
  row->tasks[TREE] = task;
  APPEND(row->shapes, (Costs){.shape = tiny->name, .length = TINY_LENGTH});
  run_with(row, run_stages, "--spin", spins);
}

// As a branchless rewrite may: it is the base that waits.
static void trade_time_for_instructions(GateRow *row) {
  const char *const spins = spins_for(row, 12);
  row->programs[BASE] = program_with(row->programs[BASE], "--stall", "80");
  run_with(row, run_stages, "--spin", spins);
}

static void add_time(GateRow *row) {
  run_with(row, check_time, "--stall", format("%d", EXTRA_TIME_PERCENT));
}

static void choose_plainest_reader(GateRow *row) {
  run_with(row, check_counts, "--reader", row->tasks[TREE]->readers.items[0].name);
}

// A part is weighed inside whole programs, so all of those get it.
static void add_memory(GateRow *row) {
  Task *const task = NEW(Task, *row->tasks[TREE]);
  const char *const kib = format("%d", EXTRA_KIB);
  task->programs = MAP(Programs, program, task->programs, program_with(program, "--touch", kib));
  row->tasks[TREE] = task;
  run_with(row, check_memory, "--touch", kib);
}

static void spoil_one_length(GateRow *row) {
  static uint32_t turn;
  const uint32_t least = row->tasks[TREE]->length.statement.min;
  const uint32_t lengths = LARGER(SMALL_LENGTH, least) - least + 1;
  Program *const spoilt = NEW(Program, *row->programs[TREE]);
  spoilt->self_check = WORDS_AND(spoilt->self_check, show_count(least + turn++ % lengths));
  row->programs[TREE] = spoilt;
  check_small_answers(row);
}

static void count_with(GateRow *row, const char *macro) {
  define_in_tree(row, macro);
  if (!has_error(row->tasks[TREE]->error)) {
    check_counts(row);
  }
}

static void keep_library(GateRow *row) { count_with(row, "NO_CHANGE"); }
static void add_work_in_library(GateRow *row) { count_with(row, "MORE_WORK"); }
static void move_reading_into_library(GateRow *row) { count_with(row, "OWN_DIGITS"); }

const Injection injections[] = {
    {"unchanged code", 0, CHECK_TIME, is_anything, run_stages},
    {"3% more instructions", 100, CHECK_INSTRUCTIONS, is_countable_part, add_instructions},
    {"20% more time, no more instructions", 95, CHECK_TIME, is_part, add_time},
    {"slow glue: 3% more in a default", 100, CHECK_INSTRUCTIONS, is_default, add_instructions},
    {"a slower choice of default", 100, CHECK_INSTRUCTIONS, is_default_with_a_choice,
     choose_plainest_reader},
    {"1 MiB more memory", 100, CHECK_MEMORY, takes_injections, add_memory},
    {"wrong at one small length", 100, CHECK_ANSWER, is_kernel, spoil_one_length},
    {"3% more in a child process", 100, CHECK_INSTRUCTIONS, is_default, add_work_in_a_child},
    {"3% more after exec", 100, CHECK_INSTRUCTIONS, is_default, add_work_after_exec},
    {"unchanged code, on a tiny input", 0, CHECK_TIME, has_tiny_inputs, run_tiny},
    {"1% more at start-up, with a tiny test", 0, CHECK_INSTRUCTIONS, is_default_on_a_long_input,
     add_start_up},
    {"12% more instructions, less time", 0, CHECK_TIME, is_countable_part,
     trade_time_for_instructions},
    {"a tenth more work in a library", 100, CHECK_INSTRUCTIONS, is_of_sample_library,
     add_work_in_library},
    {"an unchanged library", 0, CHECK_INSTRUCTIONS, is_of_sample_library, keep_library},
    {"a library's own, faster reader", 0, CHECK_INSTRUCTIONS, is_of_sample_library,
     move_reading_into_library},
};

const size_t injection_count = COUNT_OF(injections);
