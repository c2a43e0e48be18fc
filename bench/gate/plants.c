#include "gate/plants.h"

enum { EXTRA_TIME_PERCENT = 20, EXTRA_KIB = 1024, TINY_LENGTH = 5 };
static const double EXTRA_INSTRUCTION_PERCENT = 3;

GateRow cell_of_row(const GateRow *row, Figures figures) {
  GateRow cell = *row;
  cell.unchanged = false; // or nothing would be measured, and no alarm could be false
  cell.time_line = TIME_LINE;
  cell.shapes.count = cell.findings.count = cell.gains.count = 0;
  APPEND(cell.shapes, figures);
  return cell;
}

static bool is_anything(const GateRow *cell) { return cell->shapes.count > 0; }

// Only the programs of a probe's build take the options that plant a fault.
static bool takes_plants(const GateRow *cell) { return cell->tasks[TREE]->probe != NULL; }
static bool is_part(const GateRow *cell) { return cell->programs[TREE]->part != PART_WHOLE; }
static bool is_default(const GateRow *cell) { return takes_plants(cell) && !is_part(cell); }
static bool is_countable_part(const GateRow *cell) { return is_part(cell) && cell->countable; }
static bool is_kernel(const GateRow *cell) { return cell->programs[TREE]->part == PART_KERNEL; }

static bool is_default_with_a_choice(const GateRow *cell) {
  return is_default(cell) && cell->tasks[TREE]->readers.count > 1;
}

static bool has_tiny_inputs(const GateRow *cell) {
  const Task *const task = cell->tasks[TREE];
  return !is_part(cell) &&
         find_named(NAMED(task->outline.shapes), cell->shapes.items->shape) != NULL &&
         !task_case(task, cell->shapes.items->shape, TINY_LENGTH, FIRST_SEED)->invalid;
}

// On a shorter one, start-up is a real part of the cost.
static bool is_default_on_a_long_input(const GateRow *cell) {
  return is_default(cell) && cell->length >= 1 << 16;
}

static void run_stages(GateRow *cell) {
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    stages[i].check(cell);
  }
}

// Nearly all its time is start-up, where any bias between the two sides shows most.
static void run_tiny(GateRow *cell) {
  cell->shapes.items->length = TINY_LENGTH;
  run_stages(cell);
}

// The same program with an option in front of its others.
static const Program *program_with(const Program *program, const char *option, const char *value) {
  Program *const changed = NEW(Program, *program);
  changed->words = words_joined(WORDS(program->words.items[0], option, value),
                                (Words){program->words.items + 1, program->words.count - 1});
  return changed;
}

static void run_with(GateRow *cell, RowCheck *check, const char *option, const char *value) {
  cell->programs[TREE] = program_with(cell->programs[TREE], option, value);
  check(cell);
}

// The compiler decides what a turn of the empty loop costs, so one count finds that first.
static const char *spins_for(const GateRow *cell, double percent) {
  static const double SPINS = 1000000;
  GateRow gauge = cell_of_row(cell, *cell->shapes.items);
  run_with(&gauge, check_counts, "--spin", format("%.0f", SPINS));
  const uint64_t *const counts = gauge.shapes.items->large.instructions;
  const double cost = ((double)counts[TREE] - (double)counts[BASE]) / SPINS;
  return format("%.0f", (double)counts[BASE] * percent / 100 / cost);
}

static void add_instructions(GateRow *cell) {
  run_with(cell, check_counts, "--spin", spins_for(cell, EXTRA_INSTRUCTION_PERCENT));
}

static void add_work_in_a_child(GateRow *cell) {
  run_with(cell, check_counts, "--spin-in-child", spins_for(cell, EXTRA_INSTRUCTION_PERCENT));
}

static void add_work_after_exec(GateRow *cell) {
  run_with(cell, check_counts, "--spin-after-exec", spins_for(cell, EXTRA_INSTRUCTION_PERCENT));
}

// As an unused header might add. Beside its shape the cell gets a tiny test, whose cost it
// multiplies.
static void add_start_up(GateRow *cell) {
  const char *const spins = spins_for(cell, 1);
  Task *const task = NEW(Task, *cell->tasks[TREE]);
  Case *const tiny = task_test(task, cell->shapes.items->shape, TINY_LENGTH);
  tiny->name = "a tiny test";
  task->tests = (Cases){0};
  APPEND(task->tests, tiny);
  cell->tasks[TREE] = task;
  APPEND(cell->shapes, (Figures){tiny->name, .length = TINY_LENGTH});
  run_with(cell, run_stages, "--spin", spins);
}

// As a branchless rewrite may: it is the base that waits.
static void trade_time_for_instructions(GateRow *cell) {
  const char *const spins = spins_for(cell, 12);
  cell->programs[BASE] = program_with(cell->programs[BASE], "--stall", "80");
  run_with(cell, run_stages, "--spin", spins);
}

static void add_time(GateRow *cell) {
  run_with(cell, check_time, "--stall", format("%d", EXTRA_TIME_PERCENT));
}

static void choose_plainest_reader(GateRow *cell) {
  run_with(cell, check_counts, "--reader", cell->tasks[TREE]->readers.items[0].name);
}

// A part is weighed inside whole programs, so all of those get it.
static void add_memory(GateRow *cell) {
  Task *const task = NEW(Task, *cell->tasks[TREE]);
  const char *const kib = format("%d", EXTRA_KIB);
  task->programs = MAP(Programs, program, task->programs, program_with(program, "--touch", kib));
  cell->tasks[TREE] = task;
  run_with(cell, check_memory, "--touch", kib);
}

static void spoil_one_length(GateRow *cell) {
  static uint32_t turn;
  const uint32_t least = cell->tasks[TREE]->length.statement.min;
  const uint32_t lengths = LARGER(SMALL_LENGTH, least) - least + 1;
  Program *const spoilt = NEW(Program, *cell->programs[TREE]);
  spoilt->self_check = WORDS_AND(spoilt->self_check, show_count(least + turn++ % lengths));
  cell->programs[TREE] = spoilt;
  check_small_answers(cell);
}

const Plant plants[] = {
    {"unchanged code", 0, CHECK_TIME, is_anything, run_stages},
    {"3% more instructions", 100, CHECK_INSTRUCTIONS, is_countable_part, add_instructions},
    {"20% more time, no more instructions", 95, CHECK_TIME, is_part, add_time},
    {"slow glue: 3% more in a default", 100, CHECK_INSTRUCTIONS, is_default, add_instructions},
    {"a slower choice of default", 100, CHECK_INSTRUCTIONS, is_default_with_a_choice,
     choose_plainest_reader},
    {"1 MiB more memory", 100, CHECK_MEMORY, takes_plants, add_memory},
    {"wrong at one small length", 100, CHECK_ANSWER, is_kernel, spoil_one_length},
    {"3% more in a child process", 100, CHECK_INSTRUCTIONS, is_default, add_work_in_a_child},
    {"3% more after exec", 100, CHECK_INSTRUCTIONS, is_default, add_work_after_exec},
    {"unchanged code, on a tiny input", 0, CHECK_TIME, has_tiny_inputs, run_tiny},
    {"1% more at start-up, with a tiny test", 0, CHECK_INSTRUCTIONS, is_default_on_a_long_input,
     add_start_up},
    {"12% more instructions, less time", 0, CHECK_TIME, is_countable_part,
     trade_time_for_instructions},
};

const size_t plant_count = COUNT_OF(plants);
