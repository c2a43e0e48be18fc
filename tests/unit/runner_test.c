// The runner's promises. The program that it measures is this one, started with an argument.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// cmocka needs those four first.
#include <cmocka.h>
#undef fail

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "load/builtin/builtin.h"
#include "measure/trial.h"

enum { LARGE_KIB = 100 * 1024, SMALL_KIB = LARGE_KIB / 10 };

static void *touch_memory(void) {
  const size_t size = (size_t)LARGE_KIB * 1024;
  void *const memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memset(memory, 1, size);
}

static void release_memory(void *memory) { munmap(memory, (size_t)LARGE_KIB * 1024); }

static int play(const char *role) {
  static char chunk[65536];
  if (same_text(role, "large")) {
    release_memory(touch_memory());
  } else if (same_text(role, "stream")) {
    while (read(STDIN_FILENO, chunk, sizeof chunk) > 0) {
    }
  } else if (same_text(role, "sleep")) {
    pause();
  } else if (same_text(role, "flood")) {
    while (write(STDOUT_FILENO, chunk, sizeof chunk) > 0) {
    }
  } else if (same_text(role, "core-limit")) {
    struct rlimit limit;
    getrlimit(RLIMIT_CORE, &limit);
    return (int)SMALLER(limit.rlim_cur, 100);
  } else if (same_text(role, "cpus")) {
    const cpu_set_t allowed = stay_on_this_cpu();
    return SMALLER(CPU_COUNT(&allowed), 100);
  } else if (same_text(role, "spin-in-child")) {
    for (volatile bool spinning = fork() == 0; spinning;) {
    }
    wait(NULL);
  }
  return 0;
}

static Run run_role(const char *role, const char *input, RunLimits limits) {
  const Command command = {.words = WORDS(absolute_path("/proc/self/exe"), role), .input = input};
  return run_measured(&command, limits);
}

// A sanitizer's own memory would drown the program's.
static void assert_small(const Run *run) {
  assert_true(succeeded(&run->completion));
#ifndef HEADROOM_SANITIZE
  assert_true(run->peak_kib >= 1 && run->peak_kib <= SMALL_KIB);
#endif
}

static void a_runner_that_holds_memory_reports_the_programs_own_peak(void **state) {
  (void)state;
  void *const held = touch_memory();
  const Run run = run_role("small", NULL, (RunLimits){0});
  release_memory(held);
  assert_small(&run);
}

static void a_small_program_after_a_large_one_has_its_own_peak(void **state) {
  (void)state;
  const Run large = run_role("large", NULL, (RunLimits){0});
  const Run small = run_role("small", NULL, (RunLimits){0});
  assert_true(large.peak_kib >= LARGE_KIB); // though it was unmapped before the exit
  assert_small(&small);
  assert_true(large.usage.page_faults > small.usage.page_faults);
  assert_true(large.usage.system_ms > 0);
}

static void page_cache_is_not_counted(void **state) {
  (void)state;
  const char *const path = scratch_path("large.in");
  write_file(path, "");
  assert_int_equal(truncate(path, (off_t)LARGE_KIB * 1024), 0);
  const Run run = run_role("stream", path, (RunLimits){0});
  assert_small(&run);
}

static void an_unknown_peak_is_too_close_to_call(void **state) {
  (void)state;
  assert_int_equal(memory_verdict(0, BUILTIN_LIMITS), VERDICT_BORDERLINE);
}

static void a_childs_cpu_time_counts_and_the_stop_never_comes_early(void **state) {
  (void)state;
  const Run run = run_role("spin-in-child", NULL, (RunLimits){.cpu_ms = 100, .wall_ms = 20000});
  assert_int_equal(run.stop, STOP_CPU);
  assert_true(run.usage.user_ms + run.usage.system_ms >= 100);
  assert_true(run.usage.user_ms > run.usage.system_ms);
}

static void a_sleeper_meets_the_wall_deadline(void **state) {
  (void)state;
  const Run run = run_role("sleep", NULL, (RunLimits){.cpu_ms = 5000, .wall_ms = 100});
  assert_int_equal(run.stop, STOP_WALL);
  assert_true(run.completion.timed_out);
  assert_true(run.wall_ms >= 100);
}

static void output_is_cut_at_its_limit(void **state) {
  (void)state;
  const Command command = {.words = WORDS(absolute_path("/proc/self/exe"), "flood"),
                           .output = scratch_path("flood")};
  const Run run = run_measured(&command, (RunLimits){.output_kib = 256});
  assert_int_equal(run.stop, STOP_OUTPUT);
  assert_int_equal(file_size(command.output), 256 * 1024);
}

static void a_missing_program_is_not_a_crash(void **state) {
  (void)state;
  const Command command = {.words = WORDS(scratch_path("missing"))};
  assert_int_equal(run_measured(&command, (RunLimits){0}).completion.start_error, ENOENT);
}

// One byte is the only limit at which Linux starts no handler for a dump.
static void a_crash_would_start_no_core_dump_handler(void **state) {
  (void)state;
#ifdef HEADROOM_SANITIZE
  skip(); // the sanitizer's runtime sets a limit of its own
#endif
  struct rlimit limit;
  if (getrlimit(RLIMIT_CORE, &limit) != 0 || limit.rlim_max == 0) {
    skip();
  }
  assert_int_equal(run_role("core-limit", NULL, (RunLimits){0}).completion.status, 1);
  const Command tool = {.words = WORDS(absolute_path("/proc/self/exe"), "core-limit")};
  assert_int_equal(process_run(&tool).status, 1);
}

static void nothing_of_one_run_reaches_the_next(void **state) {
  (void)state;
  const Words report =
      WORDS("/bin/sh", "-c", "echo \"$MARK\" \"$(pwd -P)\"; ls /proc/$$/fd/; ulimit -s");
  const Run first = run_measured(&(Command){.words = report}, (RunLimits){0});
  const Run other = run_measured(
      &(Command){
          .words = WORDS("/bin/sh", "-c", "echo \"$MARK\" \"$(pwd -P)\" >&2; while :; do :; done"),
          .folder = "/",
          .environment = WORDS("MARK=set")},
      (RunLimits){.cpu_ms = 200, .stack_kib = 512});
  const Run again = run_measured(&(Command){.words = report}, (RunLimits){0});
  assert_string_equal(other.completion.err, "set /\n");
  assert_int_equal(other.stop, STOP_CPU);
  assert_true(succeeded(&again.completion));
  assert_string_equal(again.completion.out, first.completion.out);
  assert_string_equal(again.completion.err, "");
  assert_true(again.usage.user_ms + again.usage.system_ms <
              other.usage.user_ms + other.usage.system_ms);
}

static void a_program_gets_only_the_cpus_that_we_may_use_now(void **state) {
  (void)state;
  const cpu_set_t allowed = stay_on_this_cpu();
  const Run pinned = run_role("cpus", NULL, (RunLimits){.any_cpu = true});
  sched_setaffinity(0, sizeof allowed, &allowed);
  assert_int_equal(pinned.completion.status, 1);
  assert_int_equal(run_role("cpus", NULL, (RunLimits){0}).completion.status, 1);
  assert_int_equal(run_role("cpus", NULL, (RunLimits){.any_cpu = true}).completion.status,
                   SMALLER(CPU_COUNT(&allowed), 100));
}

// As with `sudo -u` from another user's home. Root may search any folder.
static void the_current_folder_need_not_be_searchable(void **state) {
  (void)state;
  const char *const folder = scratch_path("closed");
  make_folders(folder);
  const Words self = WORDS(absolute_path("/proc/self/exe"), "run-in-closed-folder");
  const Words unprivileged = geteuid() == 0
                                 ? WORDS("setpriv", "--bounding-set=-dac_override,-dac_read_search")
                                 : (Words){0};
  const Completion completion =
      process_run(&(Command){.words = words_joined(unprivileged, self), .folder = folder});
  chmod(folder, 0700);
  assert_true(succeeded(&completion));
}

int main(int argc, char **argv) {
  if (same_text(argv[1], "run-in-closed-folder")) {
    return chmod(".", 0) != 0 ||
           run_role("small", NULL, (RunLimits){0}).completion.start_error != 0;
  }
  if (argc > 1) {
    return play(argv[1]);
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_runner_that_holds_memory_reports_the_programs_own_peak),
      cmocka_unit_test(a_small_program_after_a_large_one_has_its_own_peak),
      cmocka_unit_test(page_cache_is_not_counted),
      cmocka_unit_test(an_unknown_peak_is_too_close_to_call),
      cmocka_unit_test(a_childs_cpu_time_counts_and_the_stop_never_comes_early),
      cmocka_unit_test(a_sleeper_meets_the_wall_deadline),
      cmocka_unit_test(output_is_cut_at_its_limit),
      cmocka_unit_test(a_missing_program_is_not_a_crash),
      cmocka_unit_test(a_crash_would_start_no_core_dump_handler),
      cmocka_unit_test(nothing_of_one_run_reaches_the_next),
      cmocka_unit_test(a_program_gets_only_the_cpus_that_we_may_use_now),
      cmocka_unit_test(the_current_folder_need_not_be_searchable),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
