// All that a diagnosis is made from, but for the files that its runs open for themselves.
#include "commands/judge/parts.h"
#include "model/identity.h"

static uint64_t digest_options(uint64_t digest, const JudgeRequest *request) {
  const Rules rules = request->rules;
  const double facts[] = {rules.limits.cpu_ms, (double)rules.limits.memory_kib, rules.slowdown,
                          request->shrink_seconds, request->answers_only};
  return digest_bytes(digest_time_factors(digest, request->task), (const char *)facts,
                      sizeof facts);
}

static uint64_t digest_test(uint64_t digest, const Task *task, const Case *test) {
  const double facts[] = {test->limits.cpu_ms, (double)test->limits.memory_kib, test->group,
                          test->length, test->own_answer};
  digest = digest_bytes(digest_text(digest, test->name), (const char *)facts, sizeof facts);
  return digest_check(digest_input(digest, task, test), task, test);
}

// A hint may run the task's first test, though it was not asked for.
static uint64_t digest_tests(uint64_t digest, const Judgement *judgement) {
  const Task *const task = judgement->request.task;
  FOR_EVERY(test, judgement->request.tests) {
    digest = digest_number(digest_test(digest, task, test), test == judgement->culprit->test);
  }
  return task->tests.count > 0 ? digest_test(digest, task, task->tests.items[0]) : digest;
}

// Any of them may be on the ladder, or be the remedy.
static uint64_t digest_own_programs(uint64_t digest, const JudgeRequest *request) {
  FOR_EVERY(own, request->task->programs) {
    digest = digest_text(digest, own->name);
    if (program_available(own) && !is_meant_to_fail(own->impl.expected)) {
      digest = digest_number(digest_program(digest, own), same_program(own, request->program));
    }
  }
  return digest;
}

StoreKey diagnosis_key(const Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  const Task *const task = request->task;
  const Loader *const loader = task->loader;
  const SourceCode *const source = &request->program->source;
  uint64_t entry = digest_bytes(judgement->verdict, source->bytes, source->size);
  entry = digest_own_programs(digest_tests(digest_options(entry, request), judgement), request);
  if (judgement->verdict >= VERDICT_TLE && loader->digest_generators != NULL) {
    entry = loader->digest_generators(entry, task);
  }
  if (judgement->verdict >= VERDICT_WA && loader->digest_validators != NULL) {
    entry = loader->digest_validators(entry, task);
  }
  const uint64_t table = digest_program(digest_text(0, "diagnosis"), request->program);
  return (StoreKey){.table = digest_text(table, task->outline.name), .entry = entry};
}
