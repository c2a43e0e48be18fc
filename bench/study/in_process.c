// Kernels and readers alone: drives headroom-micro, one call for each group that is compared.
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"
#include "micro/catalogue.h"
#include "process/process.h"
#include "study/study.h"

enum { FEW_REPETITIONS = 3, REPETITIONS = 7, QUOTED_REPETITIONS = 15 };

static Key micro_key(const Micro *micro) {
  Key key = {micro->kind, .length = micro->length};
  if (micro->impl != NULL) {
    key.impl = micro->impl->name;
  } else {
    key.reader = micro->reader != NULL ? micro->reader->name : FLOOR_READER;
  }
  key.problem = micro->kit != NULL ? micro->kit->problem->name : NULL;
  key.shape = micro->kit != NULL ? micro->kit->timing_shape : strrchr(micro_name(micro), '/') + 1;
  return key;
}

static const char *regex_for(Micros group) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  FOR_EACH(micro, group) {
    fputs(micro == group.items ? "^" : "|^", stream);
    for (const char *byte = micro_name(micro); *byte != '\0'; byte++) {
      fprintf(stream, "%s%c", strchr("\\^$.|?*+()[]{}", *byte) != NULL ? "\\" : "", *byte);
    }
    fputc('$', stream);
  }
  return writer_close(&writer);
}

// The library takes flags from the environment too. Its scratch files go inside ours.
static Words micro_environment(void) {
  Words settings = WORDS(format("TMPDIR=%s", scratch_folder()));
  for (char **setting = environ; *setting != NULL; setting++) {
    if (starts_with(*setting, "BENCHMARK_")) {
      APPEND(settings, copy_text(*setting, strcspn(*setting, "=")));
    }
  }
  return settings;
}

static size_t repetitions_for(const Study *study, const Micro *micro) {
  if (study->results.quick) {
    return FEW_REPETITIONS;
  }
  if (micro->kit == NULL) {
    return micro->digits == MOST_DIGITS ? QUOTED_REPETITIONS : REPETITIONS;
  }
  const uint32_t statement = micro->kit->problem->length.statement.max;
  if (micro->length == statement) {
    return QUOTED_REPETITIONS;
  }
  return micro->length > statement ? FEW_REPETITIONS : REPETITIONS;
}

static void take_times(Row *row, const char *name, const json_t *runs, size_t repetitions) {
  for (size_t i = 0; i < json_array_size(runs); i++) {
    const json_t *const run = json_array_get(runs, i);
    const double ms = json_number_value(json_object_get(run, "cpu_time"));
    if (same_text(json_string_value(json_object_get(run, "run_name")), name) &&
        same_text(json_string_value(json_object_get(run, "run_type")), "iteration") &&
        !json_is_true(json_object_get(run, "error_occurred")) && ms > 0) {
      APPEND(row->ms, ms);
      const double bytes = json_number_value(json_object_get(run, "bytes"));
      row->bytes = bytes > 0 ? (uint64_t)bytes : 0;
    }
  }
  if (row->ms.count != repetitions) {
    *row = (Row){row->key, STATUS_CRASHED,
                 .detail = "Google Benchmark did not report every repetition"};
  }
}

static Completion run_micro(Micros group, size_t repetitions, const char *path) {
  return process_run(&(Command){
      WORDS(sibling_program("headroom-micro"), format("--benchmark_filter=%s", regex_for(group)),
            format("--benchmark_repetitions=%zu", repetitions), "--benchmark_min_time=0.003",
            "--benchmark_enable_random_interleaving=true", "--benchmark_time_unit=ms",
            format("--benchmark_out=%s", path)),
      .environment = micro_environment()});
}

// False if one of several failed, which spoils the whole call.
static bool try_group(Study *study, Micros group) {
  const size_t repetitions = repetitions_for(study, &group.items[0]);
  const char *const path = scratch_path("micro.json");
  const Completion micro = run_micro(group, repetitions, path);
  if (micro.start_error != 0 || micro.status > EXIT_CHECK_FAILED) {
    fail(EXIT_TROUBLE, "headroom-micro %s", describe_ending(&micro));
  }
  if (!succeeded(&micro)) {
    if (group.count == 1) {
      Row *const row = results_row(&study->results, micro_key(&group.items[0]));
      row->status = micro.status == EXIT_CHECK_FAILED ? STATUS_WRONG : STATUS_CRASHED;
      row->detail =
          row->status == STATUS_WRONG ? "gave a wrong answer in process" : "crashed in process";
    }
    return group.count == 1;
  }
  json_t *const root = json_from_tool(path);
  if (root == NULL) {
    fail(EXIT_TROUBLE, "headroom-micro left no whole %s; is the disk full?", path);
  }
  FOR_EACH(each, group) {
    take_times(results_row(&study->results, micro_key(each)), micro_name(each),
               json_object_get(root, "benchmarks"), repetitions);
  }
  json_decref(root);
  return true;
}

static void measure_group(Study *study, Micros group) {
  if (group.count > 0 && !try_group(study, group)) {
    FOR_EACH(micro, group) {
      try_group(study, (Micros){micro, 1});
    }
  }
}

static bool is_wanted(const Study *study, const Micro *micro) {
  if (study->results.quick && (micro->kind == KIND_REPEATED ||
                               micro->length != micro->kit->problem->length.statement.max)) {
    return false;
  }
  return study_wants(study, micro_key(micro));
}

void study_in_process(Study *study, const Kit *kit) {
  Micros micros = {0};
  const Micros catalogue = micro_catalogue();
  FOR_EACH(micro, catalogue) {
    if (micro->kit == kit && is_wanted(study, micro)) {
      APPEND(micros, *micro);
    }
  }
  Micros group = {0};
  FOR_EACH(micro, micros) {
    if (group.count > 0 && !micros_share_inputs(&group.items[0], micro)) {
      measure_group(study, group);
      group = (Micros){0};
      progress_step((size_t)(micro - micros.items), micros.count);
    }
    if (micro_available(micro)) {
      APPEND(group, *micro);
    } else {
      results_row(&study->results, micro_key(micro))->status = STATUS_SKIPPED;
    }
  }
  measure_group(study, group);
}
