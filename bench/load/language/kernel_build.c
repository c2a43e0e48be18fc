#include "load/language/kernel_build.h"

#include "model/probe.h"
#include "model/runner_settings.h"
#include "process/cache.h"

#define RUNNER_SECTION "runners"
#define HEADER_ASSET "bench/programs/runner/own/headroom.h"
#define LIBRARY_FILE "runner.a"
#define SHIM_FILE "shim.so"

// Aligned, since where a loop lies can change its time by 40%. And not static: Google Benchmark is
// a shared library.
Words kernel_flags(Words flags) {
  const Words kept = FILTER(
      Words, flag, flags, !words_contain(WORDS("-static", "--static", "-static-pie", "-s"), flag));
  return words_joined(WORDS("-falign-functions=64", "-falign-loops=64"), kept);
}

uint64_t digest_runner(uint64_t digest) {
  digest = digest_bytes(digest, (const char *)runner_library.bytes, runner_library.size);
  digest = digest_bytes(digest, (const char *)runner_shim.bytes, runner_shim.size);
  return digest_text(digest, asset_text(HEADER_ASSET));
}

static void write_embedded(const char *path, EmbeddedFile file) {
  FILE *const stream = create_file(path);
  fwrite(file.bytes, 1, file.size, stream);
  finish_file(stream, path);
}

// In the scratch folder, where programs are known to run.
static const char *runner_file(const char *name) {
  const char *const folder = path_join(scratch_folder(), "runner");
  if (!is_folder(folder)) {
    make_folders(path_join(folder, "include"));
    write_file(path_join(folder, "include/headroom.h"), asset_text(HEADER_ASSET));
    write_embedded(path_join(folder, LIBRARY_FILE), runner_library);
    write_embedded(path_join(folder, SHIM_FILE), runner_shim);
  }
  return path_join(folder, name);
}

// In the cache if it can be: what a compiler reads is remembered only under paths that last.
const char *kernel_header_folder(void) {
  const uint64_t key = digest_text(0, asset_text(HEADER_ASSET));
  if (cache_find(RUNNER_SECTION, key) == NULL) {
    cache_keep(RUNNER_SECTION, key, runner_file("include"));
  }
  const char *const kept = cache_find(RUNNER_SECTION, key);
  return kept != NULL ? kept : runner_file("include");
}

// With every symbol bound at the start, no call pays for that.
Words kernel_link_options(void) {
  return WORDS(runner_file(LIBRARY_FILE), "-ldl", "-Wl,--wrap=main,-z,now");
}

Words kernel_environment(void) {
  return WORDS_AND(without_benchmark_flags(), format(SHIM_SETTING "=%s", runner_file(SHIM_FILE)),
                   PROFILED_SETTING);
}
