#include "commands/export/export.h"

#include <string.h>

#include "commands/export/code.h"
#include "commands/export/layout.h"
#include "commands/export/link.h"
#include "commands/export/plan.h"
#include "kit.h"
#include "load/builtin/rungs.h"

typedef LIST_OF(Pair) Pairs;

// A reader that takes a number at a time has a plain form of its own.
static const char *plain_reader_path(const Reader *reader) {
  const char *const path = format(ENTRY_ROOT "read_%s.c", reader->name);
  return asset_text(path) != NULL ? path : NULL;
}

static Words stand_ins(const ExportPlan *plan) {
  Words paths = WORDS(ENTRY_ROOT "scans.c", ENTRY_ROOT "refill.c");
  if (plan->delivery != DELIVER_SCANS) { // only for a reader that has a plain form
    paths = WORDS(plain_reader_path(plan->pairs[CPU_AVX512].reader),
                  plan->delivery == DELIVER_ARRAY ? ENTRY_ROOT "array.c" : ENTRY_ROOT "blocks.c");
  }
  paths = WORDS_AND(paths, ENTRY_ROOT "entry.h", ENTRY_ROOT "digits.c", ENTRY_ROOT "vectors.h",
                    ENTRY_ROOT "detect.c", ENTRY_ROOT "pages.c");
  const char *const folder = format("entry/%s", plan->problem->name);
  const char *const reader = plan->pairs[CPU_AVX512].reader->name;
  const char *const problems_own = rung_path(folder, reader);
  const Words optional =
      WORDS(rung_path(folder, plan->pairs[CPU_AVX2].impl->name),
            asset_text(problems_own) != NULL ? problems_own : rung_path("entry", reader));
  return words_joined(paths, FILTER(Words, path, optional, asset_text(path) != NULL));
}

static void require_linked(SourceFiles files, const char *function) {
  if (linked_definition(files, function) == NULL) {
    fail(EXIT_TROUBLE, "cannot export it: no file of impl/ defines %s", function);
  }
}

static SourceFiles link_plan(const ExportPlan *plan) {
  Words needs[CPU_AVX512 + 1];
  for (CpuLevel level = CPU_BASELINE; level <= CPU_AVX512; level++) {
    const char *const text = main_text(plan, level);
    needs[level] = used_names(replace_all(text + strlen("int main"), "\n", " "));
  }
  if (words_contain(needs[CPU_AVX512], "VECTOR_BITS")) { // first, since every guard uses it
    needs[CPU_BASELINE] = words_joined(WORDS("VECTOR_BITS"), needs[CPU_BASELINE]);
  }
  const SourceFiles files = link_sources(needs, stand_ins(plan));
  const Pair asked = plan->pairs[CPU_AVX512];
  require_linked(files, kernel_symbol(plan->problem->name, asked.impl->name));
  require_linked(files,
                 plan->delivery == DELIVER_SCANS ? scan_symbol(asked.reader->name) : "read_number");
  return files;
}

static bool asks_for_blocks(SourceFiles files) {
  return linked_definition(files, "Block") != NULL || wanted_code_has(files, "->next") ||
         wanted_code_has(files, ".next");
}

// A judge's form may send each line's end as two bytes.
static bool fits(const char *text) {
  return strlen(replace_all(text, "\n", "\r\n")) <= EXPORT_BYTES;
}

// NULL if it cannot be made to fit.
static const char *plan_text(ExportPlan plan) {
  SourceFiles files = link_plan(&plan);
  if (plan.delivery == DELIVER_ARRAY && asks_for_blocks(files)) {
    plan.delivery = DELIVER_BLOCKS;
    files = link_plan(&plan);
  }
  for (Trim trimmed = TRIM_NOTHING; trimmed <= TRIM_LINE_ENDS; trimmed++) {
    FILE *const stream = text_begin();
    fputs(heading_text(&plan, needs_posix(files)), stream);
    write_sources(stream, files, trimmed);
    fprintf(stream, "\n%s", main_text(&plan, CPU_AVX512));
    const char *const text = text_end(stream);
    if (fits(text)) {
      return text;
    }
  }
  return NULL;
}

static Pair portable_pair(const Problem *problem, Pair asked) {
  return (Pair){asked.impl->needs == CPU_BASELINE
                    ? asked.impl
                    : impl_default(problem, CPU_BASELINE, problem->length.accepted.max),
                asked.reader->needs == CPU_BASELINE ? asked.reader : reader_named("buffered")};
}

typedef LIST_OF(const Impl *) Impls;
typedef LIST_OF(const Reader *) Readers;

// In place of an AVX-512 part: each AVX2 rung below it, and then the portable one.
static Impls impls_below(const Problem *problem, const Impl *asked, const Impl *portable) {
  Impls impls = {0};
  if (asked->needs != CPU_AVX512) {
    APPEND(impls, asked);
    return impls;
  }
  for (size_t i = (size_t)(asked - problem->impls); i-- > 0;) {
    if (problem->impls[i].needs == CPU_AVX2) {
      APPEND(impls, &problem->impls[i]);
    }
  }
  APPEND(impls, portable);
  return impls;
}

static Readers readers_below(const Reader *asked, const Reader *portable) {
  Readers below = {0};
  if (asked->needs != CPU_AVX512) {
    APPEND(below, asked);
    return below;
  }
  for (size_t i = (size_t)(asked - readers); i-- > 0;) {
    if (readers[i].needs == CPU_AVX2) {
      APPEND(below, &readers[i]);
    }
  }
  APPEND(below, portable);
  return below;
}

// What might run on a CPU with only AVX2, from the best to the smallest.
static Pairs steps_down(const Problem *problem, Pair asked) {
  const Pair portable = portable_pair(problem, asked);
  Pairs pairs = {0};
  FOR_EVERY(impl, impls_below(problem, asked.impl, portable.impl)) {
    FOR_EVERY(reader, readers_below(asked.reader, portable.reader)) {
      APPEND(pairs, (Pair){.impl = impl, .reader = reader});
    }
  }
  return pairs;
}

// NULL if it does not fit even with no step down.
static const char *pair_text(const Problem *problem, Pair asked, bool standard_streams) {
  const Delivery delivery = plain_reader_path(asked.reader) != NULL ? DELIVER_ARRAY : DELIVER_SCANS;
  const Pairs steps = steps_down(problem, asked);
  const char *text = NULL;
  for (size_t i = 0; text == NULL && i < steps.count; i++) {
    text = plan_text((ExportPlan){.problem = problem,
                                  .pairs = {portable_pair(problem, asked), steps.items[i], asked},
                                  .delivery = delivery,
                                  .standard_streams = standard_streams});
  }
  return text;
}

const char *export_program(const Task *task, const Program *program, bool standard_streams) {
  const Problem *const problem = kit_named(task->outline.name)->problem;
  Pair pair = {impl_named(problem, program->impl.name), reader_named(program->reader.name)};
  const char *text = pair_text(problem, pair, standard_streams);
  // A vector reader may hold all of the one before it, which reads the same numbers.
  if (text == NULL && pair.reader->needs != CPU_BASELINE &&
      pair.reader[-1].needs == pair.reader->needs) {
    pair.reader--;
    fprintf(stderr, "headroom: %s would pass %d bytes, so its reader is %s\n", program->name,
            EXPORT_BYTES, pair.reader->name);
    text = pair_text(problem, pair, standard_streams);
  }
  if (text == NULL) {
    fail(EXIT_TROUBLE, "cannot export %s in %d bytes; choose a plainer reader", program->name,
         EXPORT_BYTES);
  }
  return text;
}
