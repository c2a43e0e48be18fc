#include "model/identity.h"

#include <string.h>

#include "base/digest_map.h"
#include "model/finder.h"
#include "model/referee.h"
#include "process/store.h"

uint64_t digest_words(uint64_t digest, Words words) {
  FOR_EVERY(word, words) {
    digest = digest_bytes(digest, word, strlen(word) + 1);
  }
  return digest_number(digest, words.count);
}

static uint64_t digest_files(uint64_t digest, const char *folder, Words names) {
  FOR_EVERY(name, names) {
    digest = digest_number(digest_text(digest, name), digest_contents(path_join(folder, name)));
  }
  return digest;
}

uint64_t digest_code(uint64_t digest, const Program *program) {
  digest = digest_with_scratch(digest, program->words);
  digest =
      digest_text(digest, program->build.tool_version != NULL ? program->build.tool_version : "");
  FOR_EVERY(setting, program->environment) {
    if (strchr(setting, '=') != NULL) {
      digest = digest_with_scratch(digest, WORDS(setting));
    }
  }
  return digest_files(digest, program->source.home, program->source.data_files);
}

// It is asked for each case, and the environment is slow to go through.
uint64_t digest_program(uint64_t digest, const Program *program) {
  static DigestMap known;
  const uint64_t changes = digest_words(0, program->environment);
  uint64_t environment;
  if (!map_find(&known, changes, &environment)) {
    environment = digest_environment(0, program->environment);
    map_put(&known, changes, environment);
  }
  digest = digest_bytes(digest, (const char *)&program->tolerance, sizeof program->tolerance);
  return digest_code(digest_number(digest, environment), program);
}

static uint64_t digest_referee(uint64_t digest, const Referee *referee) {
  digest = digest_number(digest_number(digest, referee->most_passes), referee->interactive_passes);
  return referee->interactor != NULL ? digest_program(digest, referee->interactor) : digest;
}

uint64_t digest_input(uint64_t digest, const Task *task, const Case *test) {
  digest = digest_number(digest, test->stated_digest != 0 ? test->stated_digest
                                                          : digest_contents(test->path));
  digest = digest_words(digest_words(digest, task->input_names), task->output_names);
  if (test->companions != NULL) {
    digest = digest_files(digest, test->companions,
                          files_below(test->companions, (Words){0}, task->error));
  }
  if (test->referee != NULL) {
    digest = digest_referee(digest, test->referee);
  }
  return digest_words(digest, test->arguments);
}

static uint64_t digest_leniency(uint64_t digest, const Leniency *leniency) {
  const double facts[] = {leniency->any_case, leniency->exact_spacing, leniency->numeric,
                          leniency->absolute, leniency->relative};
  return digest_bytes(digest, (const char *)facts, sizeof facts);
}

uint64_t digest_check(uint64_t digest, const Task *task, const Case *test) {
  digest = digest_number(digest_words(digest, task->messages), task->output_kib);
  digest = digest_bytes(digest, (const char *)&test->points, sizeof test->points);
  if (test->answer != NULL && test->stated_digest == 0) {
    digest = digest_number(digest, digest_contents(test->answer));
  }
  digest = digest_number(digest, test->checker != NULL);
  if (test->criteria == NULL) {
    return digest;
  }
  return test->checker == check_tokens ? digest_leniency(digest, test->criteria)
                                       : task->loader->digest_checker(digest, test);
}

uint64_t digest_time_factors(uint64_t digest, const Task *task) {
  FOR_EVERY(each, task->outline.time_factors) {
    digest = digest_text(digest, format("%s %a", each.language, each.factor));
  }
  return digest;
}
