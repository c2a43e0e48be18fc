// Attributes that only the preprocessor can settle. It is too slow to ask about every test.
#include "base/digest_map.h"
#include "load/verifier/library.h"
#include "process/pool.h"

enum { PREPROCESSOR_KIB = 1 << 18 };

// Each environment may see other macros. One that sees IGNORE leaves the test out.
static Attributes preprocessed(const Library *library, const TestProgram *test) {
  bool some_succeeded = false;
  Attributes found = {0};
  Words ignoring = {0};
  Environments all = library->settings.environments;
  APPEND_ALL(all, library->settings.spares);
  FOR_EACH(environment, all) {
    const Words words = words_joined(WORDS(environment->compiler), environment->flags);
    const Completion said = process_run(
        &(Command){.words = WORDS_AND(words, "-I.", "-dM", "-E", as_operand(test->path)),
                   .folder = library->root,
                   .seconds = 60});
    const Attributes own = succeeded(&said) ? attributes_in_macros(said.out) : (Attributes){0};
    some_succeeded |= succeeded(&said);
    if (attribute_of(&own, "IGNORE") != NULL) {
      APPEND(ignoring, ignoring_attribute(environment));
    }
    if (found.all.count == 0) {
      APPEND_ALL(found.all, own.all);
    }
  }
  // If it does not even preprocess, its build will say why.
  Attributes settled = {0};
  FOR_EVERY(each, found.all.count > 0 ? found.all : test->attributes.all) {
    if (!same_text(each.name, "IGNORE")) {
      APPEND(settled.all, each);
    }
  }
  if (!some_succeeded && !names_cases(&settled)) {
    APPEND(settled.all, (Attribute){.name = "STANDALONE", .value = ""});
  }
  FOR_EVERY(name, ignoring) {
    APPEND(settled.all, (Attribute){.name = name, .value = ""});
  }
  return settled;
}

// Whether a header that it includes in quotes, at any depth, has one of the macros.
// NOLINTNEXTLINE(misc-no-recursion): each file is entered once.
static bool includes_macros(const Library *library, const char *path) {
  static DigestMap known;
  bool found = false;
  FOR_EVERY(name, quoted_inclusions(read_text(path))) {
    const char *const beside = path_join(parent_folder(path), name);
    const char *const header = is_readable_file(beside) ? beside : path_join(library->root, name);
    const uint64_t key = is_readable_file(header) ? digest_text(0, absolute_path(header)) : 0;
    uint64_t has_some = false;
    if (key != 0 && !map_find(&known, key, &has_some)) {
      map_put(&known, key, false);
      has_some =
          attributes_in_macros(read_text(header)).all.count > 0 || includes_macros(library, header);
      map_put(&known, key, has_some);
    }
    found = found || has_some;
  }
  return found;
}

static void settle_test(void *context, size_t index) {
  const Library *const library = context;
  TestProgram *const test = &library->tests.items[index];
  if (test->attributes.in_comments || !library->settings.reads_macros ||
      !has_extension(test->path, CPP_EXTENSIONS)) {
    return;
  }
  const char *const path = path_join(library->root, test->path);
  if (test->attributes.needs_preprocessor || !names_cases(&test->attributes) ||
      includes_macros(library, path)) {
    test->attributes = preprocessed(library, test);
  }
}

void settle_macros(Library *library) {
  pool_run((Jobs){.job = settle_test,
                  .context = library,
                  .count = library->tests.count,
                  .memory_kib = PREPROCESSOR_KIB});
}
