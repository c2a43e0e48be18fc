#include "gate/feed.h"

#include <inttypes.h>

#include "base/cleanup.h"
#include "gate/probing.h"

static Feeds generated;

static Feed *feed_of(const Match *match, Feed wanted) {
  FOR_EACH(known, generated) {
    if (same_text((*known)->problem, wanted.problem) && same_text((*known)->shape, wanted.shape) &&
        (*known)->length == wanted.length && (*known)->seed == wanted.seed) {
      return *known;
    }
  }
  const char *const stem = scratch_path("feed");
  const Completion completion = process_run(&(Command){
      .words = WORDS(build_probe(&match->builds[TREE]), "gen", wanted.problem, wanted.shape,
                     format("%" PRIu32, wanted.length), format("%" PRIu32, wanted.seed), stem)});
  if (!succeeded(&completion)) {
    fail(EXIT_TROUBLE, "cannot generate %s %s: the probe %s", wanted.problem, feed_name(&wanted),
         describe_ending(&completion));
  }
  Feed *const feed = allocate(1, sizeof *feed);
  *feed = wanted;
  feed->paths[KIND_KERNEL] = format("%s.raw", stem);
  feed->paths[KIND_READER] = format("%s.in", stem);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a list of pointers, so that each feed stays put.
  APPEND(generated, feed);
  return feed;
}

Feeds feeds_of(const Match *match, const char *problem, const char *shape, uint32_t length,
               uint32_t count) {
  const Feeds feeds = {allocate(count, sizeof(Feed *)), count};
  for (uint32_t i = 0; i < count; i++) {
    feeds.items[i] = feed_of(match, (Feed){problem, shape, length, .seed = i + 1});
  }
  return feeds;
}

// The working tree must answer for itself on a problem, or a length, that the base does not know.
static const Build *authority_on(const Match *match, const Feed *feed) {
  const ListedProblem *const known = listed_problem(&match->builds[BASE].listing, feed->problem);
  return &match->builds[known != NULL && feed->length <= known->max_length ? BASE : TREE];
}

const char *feed_answer(const Match *match, Feed *feed, Kind kind) {
  if (feed->answers[kind] == NULL) {
    const Build *const build = authority_on(match, feed);
    const Subject reference = {.kind = kind, .problem = feed->problem, .name = "-"};
    const Completion completion =
        process_run(&(Command){.words = probe_words(build, &reference, (Feeds){&feed, 1}, 1)});
    const Words answers = probe_values(&completion, "answer");
    if (!succeeded(&completion) || answers.count != 1) {
      fail(EXIT_TROUBLE, "%s cannot answer %s %s: its reference %s\n%s", build->title,
           feed->problem, feed_name(feed), describe_ending(&completion), build->remedy);
    }
    feed->answers[kind] = answers.items[0];
  }
  return feed->answers[kind];
}

const char *feed_name(const Feed *feed) {
  return format("%s --n %" PRIu32 " --seed %" PRIu32, feed->shape, feed->length, feed->seed);
}
