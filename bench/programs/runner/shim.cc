// Uses only what Google Benchmark 1.6 and 1.9 have in common.
#include "programs/runner/shim.h"

#include <benchmark/benchmark.h>

namespace {

struct Stopwatch : benchmark::BenchmarkReporter {
  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &runs) override {
    *ms = runs.front().GetAdjustedCPUTime();
  }
  explicit Stopwatch(double *result) : ms(result) {}

private:
  double *ms;
};

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers.
auto *add(MicroBenchmark micro) {
  return benchmark::RegisterBenchmark(micro.name, [micro](benchmark::State &state) {
    const uint64_t bytes = micro.prepare(micro.context);
    if (bytes > 0) {
      state.counters["bytes"] = static_cast<double>(bytes);
    }
    while (state.KeepRunningBatch(state.max_iterations)) {
      micro.run(micro.context, static_cast<uint64_t>(state.max_iterations));
    }
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(micro.items));
  });
}

} // namespace

void micro_register(MicroBenchmark micro) { add(micro); }

double micro_time(MicroBenchmark micro, double seconds) {
  double ms = 0;
  Stopwatch stopwatch(&ms);
  add(micro)->MinTime(seconds)->Unit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks(&stopwatch);
  benchmark::ClearRegisteredBenchmarks();
  return ms;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

int micro_main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  const size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return matched > 0 ? 0 : 2;
}
