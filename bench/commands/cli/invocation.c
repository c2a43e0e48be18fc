#include "commands/cli/invocation.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "process/pool.h"
#include "process/store.h"

// Past the values of short options, so that an option's index fits beside them.
enum { FIRST_OPTION = 256 };

enum { MOST_JOBS = 1024 };

Options options_of(const Subcommand *subcommand) {
  Options options = {.items = subcommand->options, .count = 0};
  while (options.count < MAX_OPTIONS && options.items[options.count].name != NULL) {
    options.count++;
  }
  return options;
}

static const char *usage(const Subcommand *subcommand) {
  return format("usage: headroom %s%s%s [OPTION...]", subcommand->name,
                *subcommand->operands != '\0' ? " " : "", subcommand->operands);
}

static bool is_repeatable(const Option *option) {
  return option->argument != NULL && ends_with(option->argument, "...");
}

static bool has_repeatable(Options options) {
  FOR_EACH(option, options) {
    if (is_repeatable(option)) {
      return true;
    }
  }
  return false;
}

static void print_help(const Subcommand *subcommand) {
  printf("%s\n\n%s.\n\n", usage(subcommand), subcommand->summary);
  Table table = {0};
  FOR_EACH(option, options_of(subcommand)) {
    TABLE_ROW(table, format("  --%s %s", option->name, option->argument ? option->argument : ""),
              option->help);
  }
  TABLE_ROW(table, "  --help", "print this help");
  table_print(&table, stdout);
  putchar('\n');
  const char *const operands = subcommand->operands;
  const Options options = options_of(subcommand);
  if (strstr(operands, "PROBLEM") != NULL) {
    puts("PROBLEM is a name from 'headroom list', or your own folder or zip file.");
  }
  if (subcommand->takes_test_alone) {
    puts("A library's test program names its own problem, so PROBLEM is left out before it.");
  }
  if (strstr(operands, "PROBLEM]...") != NULL || strstr(operands, "PROBLEM...") != NULL) {
    puts("A folder that holds several problems, or a library with its tests, means each of them.");
  }
  if (has_repeatable(options)) {
    puts("An option with ... may be given several times.");
  }
  printf("example: %s\n", subcommand->example);
}

// However they are written: 64M and 65536 are one size.
static bool values_agree(const Option *option, const char *first, const char *second) {
  double numbers[2];
  uint64_t sizes[2];
  if (same_text(option->argument, "SIZE") && parse_kib(first, 1, &sizes[0]) &&
      parse_kib(second, 1, &sizes[1])) {
    return sizes[0] == sizes[1];
  }
  const bool is_number = words_contain(WORDS("SECONDS", "FACTOR", "N"), option->argument);
  return is_number && parse_ms(first, &numbers[0]) && parse_ms(second, &numbers[1])
             ? numbers[0] == numbers[1]
             : same_text(first, second);
}

static void add_value(Words *values, const Option *option, const char *value) {
  if (values->count == 0 || is_repeatable(option)) {
    APPEND(*values, value);
  } else if (!values_agree(option, values->items[0], value)) {
    fail(EXIT_TROUBLE, "--%s takes one value, but was given both '%s' and '%s'", option->name,
         values->items[0], value);
  }
}

// For a command that has --problem, so that `bench .` works as `verify .` does.
static void take_operands_as_problems(Invocation *invocation) {
  const Options options = options_of(invocation->subcommand);
  const Option *const option = find_named(NAMED(options), "problem");
  if (option != NULL) {
    APPEND_ALL(invocation->values[option - options.items], invocation->operands);
  }
}

void require_operands(const Invocation *invocation, size_t least) {
  if (invocation->operands.count < least) {
    fail(EXIT_TROUBLE, "too few arguments\n%s", usage(invocation->subcommand));
  }
}

Invocation parse_invocation(const Subcommand *subcommand, int argc, char **argv) {
  struct option options[MAX_OPTIONS + 2] = {{.name = "help", .has_arg = no_argument, .val = 'h'}};
  for (size_t i = 0; i < options_of(subcommand).count; i++) {
    const Option *const option = &subcommand->options[i];
    options[i + 1] =
        (struct option){.name = option->name,
                        .has_arg = option->argument != NULL ? required_argument : no_argument,
                        .val = FIRST_OPTION + (int)i};
  }
  Invocation invocation = {.subcommand = subcommand, .error = NEW(Error, {{0}})};
  opterr = 0;
  for (int found; (found = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
    if (found == 'h') {
      print_help(subcommand);
      exit(EXIT_FINE);
    }
    if (found == ':' || (found >= FIRST_OPTION && same_text(optarg, ""))) {
      fail(EXIT_TROUBLE, "--%s needs a value",
           subcommand->options[(found == ':' ? optopt : found) - FIRST_OPTION].name);
    }
    if (found < FIRST_OPTION) {
      fail(EXIT_TROUBLE, "%s does not take %s; see 'headroom %s --help'", subcommand->name,
           optopt > 0 && optopt < FIRST_OPTION ? format("-%c", optopt) : argv[optind - 1],
           subcommand->name);
    }
    add_value(&invocation.values[found - FIRST_OPTION], &subcommand->options[found - FIRST_OPTION],
              optarg != NULL ? optarg : "");
  }
  invocation.operands = words_of((const char *const *)argv + optind, (size_t)(argc - optind));
  const Words expected = split_blanks(subcommand->operands);
  take_operands_as_problems(&invocation);
  use_library_checker(option_text(&invocation, "library-checker", NULL));
  if (subcommand->takes_test_alone) {
    name_problem_of_test(&invocation,
                         ends_with(subcommand->operands, "...") ? SIZE_MAX : expected.count);
  }
  require_operands(&invocation, COUNT(operand, expected, *operand != '['));
  if (invocation.operands.count > expected.count && !ends_with(subcommand->operands, "...")) {
    fail(EXIT_TROUBLE, "unexpected argument '%s'\n%s", invocation.operands.items[expected.count],
         usage(subcommand));
  }
  return invocation;
}

Words option_values(const Invocation *invocation, const char *name) {
  const Options options = options_of(invocation->subcommand);
  const Option *const option = find_named(NAMED(options), name);
  return option != NULL ? invocation->values[option - options.items] : (Words){0};
}

bool option_given(const Invocation *invocation, const char *name) {
  return option_values(invocation, name).count > 0;
}

const char *option_text(const Invocation *invocation, const char *name, const char *otherwise) {
  const Words values = option_values(invocation, name);
  return values.count > 0 ? values.items[0] : otherwise;
}

uint64_t parse_count(const char *name, const char *text, uint64_t min, uint64_t max) {
  uint64_t value;
  if (!parse_unsigned(text, &value) || value < min || value > max) {
    fail(EXIT_TROUBLE, "--%s is '%s', expected a whole number from %" PRIu64 " to %" PRIu64, name,
         text, min, max);
  }
  return value;
}

uint64_t option_count(const Invocation *invocation, const char *name, uint64_t otherwise,
                      uint64_t min, uint64_t max) {
  const char *const text = option_text(invocation, name, NULL);
  return text != NULL ? parse_count(name, text, min, max) : otherwise;
}

double option_positive(const Invocation *invocation, const char *name, double otherwise) {
  const char *const text = option_text(invocation, name, NULL);
  double value = otherwise;
  if (text != NULL && (!parse_decimal(text, &value) || value < 1e-6 || value > 1e4)) {
    fail(EXIT_TROUBLE, "--%s is '%s', expected a number from 0.000001 to 10000%s", name, text,
         strchr(text, ',') != NULL ? ", with a point for decimals" : "");
  }
  return value;
}

Limits option_limits(const Invocation *invocation) {
  Limits limits = {0};
  const char *const time = option_text(invocation, "time-limit", NULL);
  const char *const memory = option_text(invocation, "memory-limit", NULL);
  if (time != NULL && !parse_ms(time, &limits.cpu_ms)) {
    fail(EXIT_TROUBLE, "--time-limit is '%s', expected a number from 0.000001 to 10000%s", time,
         strchr(time, ',') != NULL ? ", with a point for decimals" : ", in seconds");
  }
  if (memory != NULL && !parse_kib(memory, 1, &limits.memory_kib)) {
    fail(EXIT_TROUBLE,
         "--memory-limit is '%s', expected a whole number from 1 to %" PRIu32
         " in KiB, or a size such as 64M",
         memory, UINT32_MAX);
  }
  return limits;
}

Toolchain *option_toolchain(const Invocation *invocation) {
  Toolchain *const toolchain = new_toolchain(NULL);
  const char *const flags = option_text(invocation, "flags", NULL);
  Words words = {0};
  if (flags != NULL && !shell_split(flags, &words)) {
    fail(EXIT_TROUBLE, "--flags has a quote that is never closed: %s", flags);
  }
  toolchain->flags = flags != NULL ? NEW(Words, anchor_flags(words, ".")) : NULL;
  toolchain->defines = option_values(invocation, "define");
  toolchain->compiler = option_text(invocation, "compiler", NULL);
  return toolchain;
}

Shard option_shard(const Invocation *invocation) {
  const char *const text = option_text(invocation, "shard", NULL);
  if (text == NULL) {
    return (Shard){0};
  }
  const char *const slash = strchr(text, '/');
  Shard shard = {0};
  if (slash == NULL || !parse_unsigned(copy_text(text, (size_t)(slash - text)), &shard.number) ||
      !parse_unsigned(slash + 1, &shard.count) || shard.number == 0 || shard.number > shard.count ||
      shard.count > UINT32_MAX) {
    fail(EXIT_TROUBLE, "--shard is '%s', expected K/N with K from 1 to N, such as 2/4", text);
  }
  return shard;
}

void apply_run_options(const Invocation *invocation) {
  pool_set_size(option_count(invocation, "jobs", 0, 1, MOST_JOBS));
  if (option_given(invocation, "fresh")) {
    store_ignore_earlier();
  }
}

void refuse_options(const Invocation *invocation, const char *names, const char *why) {
  FOR_EVERY(name, split_blanks(names)) {
    if (option_given(invocation, name)) {
      fail(EXIT_TROUBLE, "--%s %s", name, why);
    }
  }
}
