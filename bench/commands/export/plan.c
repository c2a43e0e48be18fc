#include "commands/export/plan.h"

#include <inttypes.h>

#include "commands/export/layout.h"
#include "load/builtin/rungs.h"

static bool changes_at(const ExportPlan *plan, CpuLevel level) {
  const Pair *const pair = &plan->pairs[level];
  return pair->impl != pair[-1].impl || pair->reader != pair[-1].reader;
}

static void write_path(FILE *stream, Pair pair, const char *where) {
  fprintf(stream, "//   %s+%s %s\n", pair.impl->name, pair.reader->name, where);
}

const char *heading_text(const ExportPlan *plan, bool with_posix) {
  const Pair pair = plan->pairs[CPU_AVX512];
  FILE *const stream = text_begin();
  fprintf(stream,
          "// %s: %s.\n// Implementation %s: %s.\n// Reader %s: %s.\n"
          "// Exported by headroom " HEADROOM_VERSION ". Build with -O2, as C99, C11 or C++17.\n",
          plan->problem->name, plan->problem->summary, pair.impl->name, pair.impl->summary,
          pair.reader->name, pair.reader->summary);
  if (with_posix) {
    fputs("// This file needs POSIX, so it does not build with MinGW.\n", stream);
  }
  if (changes_at(plan, CPU_AVX512) || changes_at(plan, CPU_AVX2)) {
    fputs("// It runs the first of these that it can:\n", stream);
    if (changes_at(plan, CPU_AVX512)) {
      write_path(stream, pair,
                 "on a CPU with AVX-512 VBMI2, built for x86-64 Linux by gcc or clang 8 or later");
    }
    if (changes_at(plan, CPU_AVX2)) {
      write_path(stream, plan->pairs[CPU_AVX2],
                 "on a CPU with AVX2, built for x86-64 Linux by gcc 5 or later, or clang");
    }
    write_path(stream, plan->pairs[CPU_BASELINE], "anywhere else, as with -m32 or MinGW");
  }
  return text_end(stream);
}

static const char *bounds(Range range) {
  return format("%" PRIu32 ", %" PRIu32, range.min, range.max);
}

// Returns the expression for the output.
static const char *write_opening(FILE *stream, const ExportPlan *plan) {
  const char *const *const stems = plan->problem->file_stems;
  if (plan->standard_streams) {
    fputs("  FILE *const input = stdin;\n", stream);
    return "stdout";
  }
  if (stems[1] == NULL) {
    fprintf(stream, "  FILE *const input = fopen(\"%s.in\", \"rb\");\n", stems[0]);
  } else {
    fprintf(stream,
            "  FILE *const usual = fopen(\"%s.in\", \"rb\");\n"
            "  FILE *const input = usual != NULL ? usual : fopen(\"%s.in\", \"rb\");\n",
            stems[0], stems[1]);
  }
  fputs("  require(input != NULL, \"cannot open the input file\");\n", stream);
  return stems[1] == NULL
             ? format("fopen(\"%s.out\", \"w\")", stems[0])
             : format("fopen(usual != NULL ? \"%s.out\" : \"%s.out\", \"w\")", stems[0], stems[1]);
}

static void write_header(FILE *stream, const ExportPlan *plan) {
  const Problem *const problem = plan->problem;
  const Impl *const impl = plan->pairs[CPU_AVX512].impl;
  Range lengths = problem->length.accepted;
  lengths.max = impl_serves(impl, lengths.max) ? lengths.max : impl->max_length;
  const bool has_parameter = problem->parameter.name != NULL;
  fprintf(stream, "  %sHeader header = {read_number(input, %s), 0};\n",
          has_parameter ? "" : "const ", bounds(lengths));
  if (has_parameter) {
    fprintf(stream, "  header.parameter = read_number(input, %s);\n",
            bounds(problem->parameter.accepted));
  }
}

// Returns the expression for the source.
static const char *write_source(FILE *stream, const ExportPlan *plan) {
  const char *const values = bounds(plan->problem->value.accepted);
  if (plan->delivery == DELIVER_ARRAY) {
    fprintf(stream, "  Source source = {input, %s};\n", values);
    return "&source";
  }
  if (plan->delivery == DELIVER_BLOCKS) {
    fprintf(stream, "  Numbers numbers = {{next_numbers}, input, header.length, %s};\n", values);
  } else {
    fprintf(stream, "  Scans numbers = {{next_scanned}, %s, header.length, {%s}};\n",
            scan_symbol(plan->pairs[CPU_BASELINE].reader->name), values);
  }
  return "&numbers.source";
}

static const char *kernel_at(const ExportPlan *plan, CpuLevel level) {
  return kernel_symbol(plan->problem->name, plan->pairs[level].impl->name);
}

static void write_upgrade(FILE *stream, const ExportPlan *plan, CpuLevel level) {
  const Pair *const pair = &plan->pairs[level];
  fprintf(stream, "%s\n  if (cpu_detect() >= %s) {\n", level_guard(level),
          level == CPU_AVX512 ? "CPU_AVX512" : "CPU_AVX2");
  if (pair->impl != pair[-1].impl) {
    fprintf(stream, "    kernel = %s;\n", kernel_at(plan, level));
  }
  if (pair->reader != pair[-1].reader) {
    fprintf(stream, "    numbers.scan = %s;\n", scan_symbol(pair->reader->name));
  }
  fputs("  }\n#endif\n", stream);
}

const char *main_text(const ExportPlan *plan, CpuLevel top) {
  FILE *const stream = text_begin();
  fputs("int main(void) {\n", stream);
  const char *const output = write_opening(stream, plan);
  write_header(stream, plan);
  const char *const source = write_source(stream, plan);
  const char *kernel = kernel_at(plan, CPU_BASELINE);
  if (plan->pairs[CPU_AVX512].impl->needs != CPU_BASELINE) {
    fprintf(stream, "  Kernel *kernel = %s;\n", kernel);
    kernel = "kernel";
  }
  for (CpuLevel level = CPU_AVX2; level <= top; level++) {
    if (changes_at(plan, level)) {
      write_upgrade(stream, plan, level);
    }
  }
  fprintf(stream,
          "  const Outcome outcome = %s(header, %s);\n"
          "  require(outcome.solved, \"out of memory\");\n"
          "  FILE *const output = %s;\n"
          "  require(output != NULL, \"cannot write the answer\");\n"
          "  fprintf(output, \"%%\" PRId64 \"\\n\", outcome.answer);\n"
          "  require(fclose(output) == 0, \"cannot write the answer\");\n"
          "  return 0;\n}\n",
          kernel, source, output);
  return text_end(stream);
}
