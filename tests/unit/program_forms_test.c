// Each accepted and refused form through the real programs: the solvers, `validate` and `verify`.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "cpu_cap.h"
#include "process/process.h"
#include "support/feed.h"
#include "support/forms.h"
#include "support/suite.h"

static const char *program(const char *name) { return path_join(getenv("BIN"), name); }

static bool is_sanitized(void) { return same_text(getenv("SANITIZED"), "1"); }

static const char *new_folder(void) {
  const char *const folder = scratch_path("folder");
  make_folders(folder);
  return folder;
}

static const char *save(const char *folder, const char *name, const Bytes *bytes) {
  const char *const path = path_join(folder, name);
  FILE *const stream = create_file(path);
  fwrite(bytes->data, 1, bytes->size, stream);
  finish_file(stream, path);
  return path;
}

static Completion run_expecting(int status, Command command) {
  const Completion completion = process_run(&command);
  if (completion.start_error != 0 || completion.signal != 0 || completion.status != status) {
    fail_msg("%s %s\n%s", shell_command(command.words), describe_ending(&completion),
             completion.out);
  }
  return completion;
}

static void assert_names_fault(const char *message, const char *path, const Form *form) {
  assert_contains(message, format("%s: line %" PRIu64 ": %s", path, form->line, form->complaint));
  assert_string_equal(strchr(message, '\n'), "\n");
}

static bool is_refused(const Form *form) { return form->complaint[0] != '\0'; }

static void solve_from_pipe(const Form *form, const Reader *reader) {
  Feed feed;
  feed_open(&feed, &form->bytes, AS_PIPE);
  const Completion run = run_expecting(
      is_refused(form) ? 2 : 0,
      (Command){.words = WORDS(program(form->kit->problem->name), "--reader", reader->name, "-"),
                .input = format("/dev/fd/%d", feed.fd)});
  feed_close(&feed);
  assert_string_equal(run.out, is_refused(form) ? "" : format("%" PRId64 "\n", form->answer));
  if (is_refused(form)) {
    assert_names_fault(run.err, "standard input", form);
  } else {
    assert_string_equal(run.err, "");
  }
}

static void solve_as_contest_entry(const Form *form, const Reader *reader) {
  const Problem *const problem = form->kit->problem;
  const char *const folder = new_folder();
  const char *const input = format("%s.in", problem->file_stems[0]);
  const char *const output = path_join(folder, format("%s.out", problem->file_stems[0]));
  const char *const earlier = "an earlier answer, longer than any new one\n";
  save(folder, input, &form->bytes);
  write_file(output, earlier);
  const Completion run =
      run_expecting(is_refused(form) ? 2 : 0,
                    (Command){.words = WORDS(program(problem->name), "--reader", reader->name),
                              .folder = folder});
  assert_string_equal(run.out, "");
  assert_string_equal(read_file(output),
                      is_refused(form) ? earlier : format("%" PRId64 "\n", form->answer));
  assert_int_equal(list_folder(folder).count, 2);
  if (is_refused(form)) {
    assert_names_fault(run.err, input, form);
  } else {
    assert_string_equal(run.err, "");
  }
}

// Under sanitizers the readers take turns. solver_forms_test gives each of them every form.
static void solve_with_each_reader(const Form *form, const void *context) {
  (void)context;
  static size_t turn;
  const bool in_turns = is_sanitized();
  turn++;
  FOR_ROWS(reader, readers, reader_count) {
    if (reader->needs <= cpu_level() && (!in_turns || reader == &readers[turn % reader_count])) {
      trying("%s, reader %s", form->name, reader->name);
      solve_from_pipe(form, reader);
      solve_as_contest_entry(form, reader);
    }
  }
}

static void each_form(const Kit *kit, FormVisitor *visit) {
  each_accepted_form(kit, visit, NULL);
  each_refused_form(kit, false, visit, NULL);
}

static void solvers_answer_or_refuse(Variant variant) {
  each_form(variant.kit, solve_with_each_reader);
}

static void validate_form(const Form *form, const void *context) {
  (void)context;
  const char *const path = save(new_folder(), "form.in", &form->bytes);
  const Completion run = run_expecting(
      is_refused(form) ? 1 : 0,
      (Command){.words = WORDS(program("headroom"), "validate", form->kit->problem->name, path)});
  if (is_refused(form)) {
    assert_true(starts_with(run.out, "FAIL: "));
    assert_names_fault(run.out, path, form);
  } else if (form->layout->departure == NULL) {
    assert_string_equal(run.out, format("ok: %s\n", path));
  } else {
    assert_true(starts_with(run.out, format("note: %s: line ", path)));
    assert_contains(run.out, form->layout->departure);
    assert_true(ends_with(run.out, format("\nok: %s\n", path)));
  }
}

static void validate_notes_or_fails(Variant variant) { each_form(variant.kit, validate_form); }

// The answer is saved in the same way as the input.
static void add_to_folder(const Form *form, const void *folder) {
  static const char *const extensions[] = {"out", "ok", "ans"};
  const char *const extension = extensions[(size_t)(form->layout - layouts) % COUNT_OF(extensions)];
  Bytes clean = {0};
  bytes_add_text(&clean, format("%" PRId64 "\n", form->answer));
  Bytes answer = lay_out(&clean, form->answer >= 0 ? form->layout : layouts);
  save(folder, format("%s.in", form->name), &form->bytes);
  save(folder, format("%s.%s", form->name, extension), &answer);
  bytes_free(&answer);
  bytes_free(&clean);
}

// The portable pairs are enough to show that a folder was read.
static Command verify_command(const Kit *kit, const char *folder) {
  return (Command){.words =
                       WORDS(program("headroom"), "verify", kit->problem->name, "--tests", folder),
                   .environment = WORDS("HEADROOM_CPU=baseline")};
}

static void verify_refused_form(const Form *form, const void *context) {
  (void)context;
  const char *const folder = new_folder();
  const char *const path = save(folder, "bad.in", &form->bytes);
  write_file(path_join(folder, "bad.out"), "0\n");
  assert_names_fault(run_expecting(2, verify_command(form->kit, folder)).err, path, form);
}

static void test_folders_take_the_same_forms(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  each_refused_form(variant.kit, false, verify_refused_form, NULL);
  const char *const folder = new_folder();
  each_accepted_form(variant.kit, add_to_folder, folder);
  size_t pairs = 0;
  FOR_ROWS(impl, problem->impls, problem->impl_count) {
    FOR_ROWS(reader, readers, reader_count) {
      pairs += impl->needs == CPU_BASELINE && reader->needs == CPU_BASELINE;
    }
  }
  trying("a folder of every accepted form");
  assert_contains(run_expecting(0, verify_command(variant.kit, folder)).out,
                  format("\n%zu passed, 0 failed", pairs * layout_count));
}

int main(int argc, char **argv) {
  (void)argc;
  static const Check checks[] = {
      CHECK(solvers_answer_or_refuse),
      CHECK(validate_notes_or_fails),
      CHECK(test_folders_take_the_same_forms),
  };
  if (getenv("BIN") == NULL) {
    fputs("BIN must name the folder of the programs\n", stderr);
    return 2;
  }
  // A sanitized program is slow to start, and every problem shares the code that these checks
  // reach.
  char *first_problem[] = {argv[0], format("%s", kits[0]->problem->name), NULL};
  return run_checks(EACH_PROBLEM, checks, COUNT_OF(checks), is_sanitized() ? first_problem : argv);
}
