// Results as CSV: a line for each row, with its median and interval in place of its samples.
#include <inttypes.h>
#include <string.h>

#include "report/results/results.h"

static void write_text(FILE *stream, const char *text) {
  text = printable(text != NULL ? text : "");
  // A spreadsheet would run a cell that starts like a formula.
  const bool formula = *text != '\0' && strchr("=+-@", *text) != NULL;
  const char *const quote = strpbrk(text, "\",") != NULL ? "\"" : "";
  fprintf(stream, "%s%s", quote, formula ? "'" : "");
  for (; *text != '\0'; text++) {
    fprintf(stream, "%s%c", *text == '"' ? "\"" : "", *text);
  }
  fprintf(stream, "%s,", quote);
}

static void write_count(FILE *stream, uint64_t count) {
  fputc(',', stream);
  if (count != 0) {
    fprintf(stream, "%" PRIu64, count);
  }
}

const char *results_to_csv(const Results *results) {
  FILE *const stream = text_begin();
  fputs("kind,problem,impl,reader,shape,n,status,runs,median_ms,low_ms,high_ms,peak_kib,bytes",
        stream);
  for (size_t event = 0; event < EVENTS; event++) {
    fprintf(stream, ",%s", event_names[event]);
  }
  FOR_EVERY(row, results->rows) {
    fprintf(stream, "\n%s,", kind_names[row->key.kind]);
    write_text(stream, row->key.problem);
    write_text(stream, row->key.impl);
    write_text(stream, row->key.reader);
    write_text(stream, row->key.shape);
    fprintf(stream, "%.0" PRIu32 ",%s,%zu,", row->key.length, status_names[row->record.status],
            row->record.ms.count);
    if (record_is_timed(&row->record)) {
      const Estimate time = record_time(&row->record);
      fprintf(stream, "%.6g,%.6g,%.6g", time.value, time.low, time.high);
    } else {
      fputs(",,", stream);
    }
    write_count(stream, record_peak_kib(&row->record));
    write_count(stream, row->bytes);
    for (size_t event = 0; event < EVENTS; event++) {
      write_count(stream, row->events[event]);
    }
  }
  fputc('\n', stream);
  return text_end(stream);
}
