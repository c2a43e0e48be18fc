#include "measure/profile/work.h"

#include <inttypes.h>

#include "base/digest_map.h"
#include "measure/profile/symbols.h"

static const char *word_of(uint64_t address) { return format("%" PRIx64, address); }

static Addresses resolve_counted(const CountJob *job) {
  Words words = {0};
  FOR_EACH(count, job->counts.addresses) {
    APPEND(words, word_of(count->address));
    if (count->callee_address != 0) {
      APPEND(words, word_of(count->callee_address));
    }
  }
  const Snapshot *const version = job->program->source.snapshot;
  return resolve_addresses(job->program->words.items[0], absolute_path(version->root), version,
                           words, job->task->error);
}

static bool was_compiled_here(Frames frames) {
  return frames.count > 0 && frames.items[0].has_line;
}

// These only set up or end a program.
static bool is_start_or_end(const char *callee) {
  return ANY(start, WORDS("_dl_", "std::ios_base::", "exit", "__cxa_atexit"),
             starts_with(callee, start));
}

static void add_to_line(Work *work, DigestMap *places, const Site *site, uint64_t instructions) {
  uint64_t place;
  if (work->lines.count > 0 && map_find(places, (uintptr_t)site, &place)) {
    work->lines.items[place].instructions += instructions;
  } else {
    map_put(places, (uintptr_t)site, work->lines.count);
    APPEND(work->lines, (LineWork){.site = site, .instructions = instructions});
  }
}

// Code that was compiled with the program is counted where it runs, and any other where it is
// called.
static Work add_up(const CountJob *job) {
  const Addresses addresses = resolve_counted(job);
  Work work = {0};
  DigestMap places = {0};
  FOR_EACH(count, job->counts.addresses) {
    const Frames frames = frames_at(addresses, word_of(count->address));
    const bool is_call = count->callee != NULL;
    if (!was_compiled_here(frames) || (is_call && is_start_or_end(count->callee))) {
      continue;
    }
    const Frames callee = count->callee_address != 0
                              ? frames_at(addresses, word_of(count->callee_address))
                              : (Frames){0};
    const bool is_counted_there = was_compiled_here(callee);
    if (is_input_or_output(frames) ||
        (is_call && sites_of(callee).count == 0 &&
         is_input_or_output((Frames){.items = &(Frame){.function = count->callee}, .count = 1}))) {
      work.input_and_output += is_counted_there ? 0 : count->instructions;
      continue;
    }
    const Sites sites = sites_of(frames);
    if (sites.count > 0 && sites_of(callee).count == 0) {
      add_to_line(&work, &places, sites.items[0], count->instructions);
    }
    if (!is_counted_there) {
      const bool is_in_main_file =
          sites.count > 0 && same_text(sites.items[0]->file, job->program->source.main_file);
      work.instructions += count->instructions;
      work.outside_main_file += is_in_main_file ? 0 : count->instructions;
    }
  }
  map_free(&places);
  return work;
}

// To resolve its addresses takes megabytes, and a library has hundreds of tests.
Work work_of(const CountJob *job) {
  Arena temporary;
  arena_begin(&temporary);
  Arena *const lasting = temporary.outer;
  Work work = add_up(job);
  LineWork *const lines = allocate_in(lasting, work.lines.count, sizeof *lines);
  Site *const sites = allocate_in(lasting, work.lines.count, sizeof *sites);
  for (size_t i = 0; i < work.lines.count; i++) {
    const Site *const site = work.lines.items[i].site;
    sites[i] = (Site){.file = text_kept_in(lasting, site->file),
                      .line = site->line,
                      .function = text_kept_in(lasting, site->function)};
    lines[i] = (LineWork){.site = &sites[i], .instructions = work.lines.items[i].instructions};
  }
  work.lines = (LineWorks){.items = lines, .count = work.lines.count};
  arena_end(&temporary);
  return work;
}
