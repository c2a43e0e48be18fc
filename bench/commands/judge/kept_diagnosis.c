// A diagnosis in the store. It is kept whole, because its times were taken in turn, and mean little
// beside those of another call.
#include <string.h>

#include "commands/judge/parts.h"
#include "process/cache.h"

#define CACHE_SECTION "failures"
#define INPUT_FILE "input"
#define ANSWER_FILE "answer"

// One function for each part both writes and reads it, so that the two cannot differ.
typedef struct Tape {
  const Judgement *judgement;
  FILE *stream;
  bool reads;
  bool is_unusable; // it refers to something that is missing, or has changed
} Tape;

static void pass_bytes(Tape *tape, void *bytes, size_t size) {
  if (size > 0) {
    const size_t passed =
        tape->reads ? fread(bytes, 1, size, tape->stream) : fwrite(bytes, 1, size, tape->stream);
    tape->is_unusable |= passed != size;
  }
}

#define PASS(tape, value) pass_bytes(tape, &(value), sizeof(value))

// Gives the number that is on the tape.
static size_t pass_size(Tape *tape, size_t size) {
  PASS(tape, size);
  return size;
}

static void pass_text(Tape *tape, const char **text) {
  const size_t size = pass_size(tape, *text != NULL ? strlen(*text) + 1 : 0);
  if (size > 0) {
    char *const copy = *text != NULL ? copy_of(*text, size) : allocate(size, 1);
    pass_bytes(tape, copy, size);
    *text = copy;
  }
}

static void pass_words(Tape *tape, Words *words) {
  const size_t count = pass_size(tape, words->count);
  for (size_t i = 0; i < count; i++) {
    if (tape->reads) {
      APPEND(*words, NULL);
    }
    pass_text(tape, &words->items[i]);
  }
}

static void pass_samples(Tape *tape, Samples *samples) {
  const size_t count = pass_size(tape, samples->count);
  while (samples->count < count) {
    APPEND(*samples, 0);
  }
  pass_bytes(tape, samples->items, count * sizeof *samples->items);
}

// The key covers the order of the programs and of the tests, so a place names one.
static const Program *pass_program(Tape *tape, const Program *program) {
  const JudgeRequest *const request = &tape->judgement->request;
  const Programs own = request->task->programs;
  size_t place = 0;
  while (place < own.count && own.items[place] != program) {
    place++;
  }
  place = pass_size(tape, place);
  return place < own.count ? own.items[place] : request->program;
}

// NULL for one that is none of the request's.
static const Case *pass_test(Tape *tape, const Case *test) {
  const Cases tests = tape->judgement->request.tests;
  size_t place = 0;
  while (place < tests.count && tests.items[place] != test) {
    place++;
  }
  place = pass_size(tape, place);
  return place < tests.count ? tests.items[place] : NULL;
}

static uint64_t keep_files(const Case *test) {
  const uint64_t key = digest_file(digest_file(0, test->path), test->answer);
  if (cache_find(CACHE_SECTION, key) == NULL) {
    const char *const folder = scratch_path("failure");
    make_folders(folder);
    copy_file(test->path, path_join(folder, INPUT_FILE));
    copy_file(test->answer, path_join(folder, ANSWER_FILE));
    cache_keep(CACHE_SECTION, key, folder);
  }
  return key;
}

// What shrinking made of the culprit's test. Its files may be large, and lie in the cache.
static const Case *pass_shrunk_test(Tape *tape, const Case *given) {
  Case *const test = NEW(Case, tape->reads ? *tape->judgement->culprit->test : *given);
  uint64_t key = tape->reads ? 0 : keep_files(given);
  PASS(tape, key);
  PASS(tape, test->group);
  PASS(tape, test->length);
  PASS(tape, test->own_answer);
  const char *const folder = cache_find(CACHE_SECTION, key);
  if (folder == NULL) {
    tape->is_unusable = true;
    return test;
  }
  test->path = path_join(folder, INPUT_FILE);
  test->answer = path_join(folder, ANSWER_FILE);
  return test;
}

static void pass_trial(Tape *tape, Trial *trial) {
  const Trial given = *trial;
  PASS(tape, *trial);
  trial->complaint = given.complaint; // an address means nothing on the tape
  trial->printed = given.printed;
  trial->answer_file = given.answer_file;
  trial->other_files = given.other_files;
  pass_text(tape, &trial->complaint);
  pass_text(tape, &trial->printed);
  pass_text(tape, &trial->answer_file);
  pass_text(tape, &trial->other_files);
}

// Gives a copy, which is marked as remembered.
static Cell *pass_cell(Tape *tape, const Cell *given) {
  Cell *const cell = NEW(Cell, tape->reads ? (Cell){0} : *given);
  const Case *const test = pass_test(tape, cell->test);
  cell->test = test != NULL ? test : pass_shrunk_test(tape, cell->test);
  cell->task = tape->judgement->request.task;
  cell->program = pass_program(tape, cell->program);
  cell->is_remembered = true;
  PASS(tape, cell->rules);
  pass_trial(tape, &cell->last);
  PASS(tape, cell->first_ms);
  PASS(tape, cell->sharers);
  Record *const record = &cell->record;
  PASS(tape, record->status);
  PASS(tape, record->out_of_memory);
  PASS(tape, record->failed_ms);
  PASS(tape, record->within_memory_ms);
  pass_samples(tape, &record->ms);
  pass_samples(tape, &record->peak_kib);
  return cell;
}

static const Cell *pass_cell_if_any(Tape *tape, const Cell *cell) {
  return pass_size(tape, cell != NULL) > 0 ? pass_cell(tape, cell) : NULL;
}

static Cells pass_cells(Tape *tape, Cells cells) {
  const size_t count = pass_size(tape, cells.count);
  Cells copies = {0};
  for (size_t i = 0; i < count; i++) {
    APPEND(copies, pass_cell(tape, i < cells.count ? cells.items[i] : NULL));
  }
  return copies;
}

// An edit to a header may move the line that is blamed, and leave the program as it was.
static void pass_blamed_file(Tape *tape, const char *file) {
  if (file != NULL && (!is_readable_file(file) || lies_inside(file, scratch_folder()))) {
    file = NULL;
  }
  pass_text(tape, &file);
  if (file != NULL) {
    const uint64_t now = is_readable_file(file) ? digest_contents(file) : 0;
    uint64_t kept = now;
    PASS(tape, kept);
    tape->is_unusable |= kept != now;
  }
}

static void pass_overrun(Tape *tape, Overrun *overrun) {
  Growth *const growth = &overrun->growth;
  overrun->model = pass_cell_if_any(tape, overrun->model);
  PASS(tape, growth->resource);
  pass_samples(tape, &growth->lengths);
  pass_samples(tape, &growth->costs);
  PASS(tape, growth->fixed_cost);
  PASS(tape, growth->exponent);
  PASS(tape, overrun->largest_length);
  PASS(tape, overrun->capacity);
  pass_text(tape, &overrun->blame.cause);
  pass_text(tape, &overrun->blame.evidence);
  pass_blamed_file(tape, overrun->blame.file);
  overrun->remedy = pass_cells(tape, overrun->remedy);
}

static void pass_diagnosis(Tape *tape, Diagnosis *diagnosis) {
  pass_text(tape, &diagnosis->reads);
  pass_text(tape, &diagnosis->writes);
  diagnosis->ladder = pass_cells(tape, diagnosis->ladder);
  pass_overrun(tape, &diagnosis->overrun);
  diagnosis->failure = pass_cell_if_any(tape, diagnosis->failure);
  PASS(tape, diagnosis->minimal);
  pass_words(tape, &diagnosis->hints);
}

// The runs of a commit's program list no files, and a close call is always made anew.
static bool may_be_remembered(const Judgement *judgement) {
  return judgement->culprit->rules.screening == SCREEN_OR_RECALL &&
         judgement->verdict != VERDICT_BORDERLINE && !has_error(judgement->request.task->error);
}

bool recall_diagnosis(Judgement *judgement) {
  if (!may_be_remembered(judgement)) {
    return false;
  }
  const Stored stored = store_recall(diagnosis_key(judgement));
  if (stored.bytes == NULL) {
    return false;
  }
  Tape tape = {.judgement = judgement,
               .stream =
                   require_memory(fmemopen(copy_of(stored.bytes, stored.size), stored.size, "r")),
               .reads = true};
  Diagnosis diagnosis = {.is_remembered = true};
  pass_diagnosis(&tape, &diagnosis);
  fclose(tape.stream);
  if (!tape.is_unusable) {
    judgement->diagnosis = diagnosis;
  }
  return !tape.is_unusable;
}

void keep_diagnosis(const Judgement *judgement) {
  if (!may_be_remembered(judgement)) {
    return;
  }
  char *bytes = NULL;
  size_t size = 0;
  Tape tape = {.judgement = judgement, .stream = require_memory(open_memstream(&bytes, &size))};
  Diagnosis diagnosis = judgement->diagnosis;
  pass_diagnosis(&tape, &diagnosis);
  if (fclose(tape.stream) == 0 && !tape.is_unusable) {
    store_keep(diagnosis_key(judgement),
               (Stored){.bytes = bytes, .size = size, .dependencies = dependencies_so_far()});
  }
  free(bytes);
}
