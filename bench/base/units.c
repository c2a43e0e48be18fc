#include "base/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/words.h"

const char *show_count(uint64_t count) {
  const char *groups = "";
  for (; count >= 1000; count /= 1000) {
    groups = format(",%03" PRIu64 "%s", count % 1000, groups);
  }
  return format("%" PRIu64 "%s", count, groups);
}

const char *show_span(uint64_t low, uint64_t high) {
  return low == high ? show_count(low) : format("%s to %s", show_count(low), show_count(high));
}

static double to_three_digits(double value) { return strtod(format("%.2e", value), NULL); }

const char *show_number(double value) {
  if (value == 0 || !isfinite(value)) {
    return value == 0 ? "0" : "n/a";
  }
  const double size = to_three_digits(fabs(value));
  const char *const sign = value < 0 ? "-" : "";
  if (size >= 100 && size < 1e18) {
    return format("%s%s", sign, show_count((uint64_t)size));
  }
  return format("%s%.*f", sign, (int)fmax(2 - floor(log10(size) + 1e-9), 0), size);
}

const char *show_duration(double ms) {
  const double size = to_three_digits(fabs(ms));
  if (size >= 1000) {
    return format("%s s", show_number(ms / 1000));
  }
  if (size >= 0.1 || size == 0) {
    return format("%s ms", show_number(ms));
  }
  return size >= 0.001 ? format("%s µs", show_number(ms * 1e3))
                       : format("%s ns", show_number(ms * 1e6));
}

const char *show_kib(uint64_t kib) { return format("%s KiB", show_count(kib)); }

const char *show_limit(uint64_t kib) {
  return kib > 8192 && kib % 1024 == 0 ? format("%s MiB", show_count(kib / 1024)) : show_kib(kib);
}

const char *in_short(const char *time) { return replace_all(time, "more than ", ">"); }

const char *show_change(double ratio) {
  const double percent = 100 * (ratio - 1);
  return fabs(percent) < 0.05 ? "0.0%" : format("%+.1f%%", percent);
}
