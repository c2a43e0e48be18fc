// What to try: the usual remedy for a usual cause, where the line to blame shows that cause.
#include <string.h>

#include "commands/explain/explain.h"

#define PYTHON ".py .py3"
#define CPP ".cpp .cc .cxx .c++ .C .CPP .hpp .h"

static const double NOTABLE_SHARE = 0.25;

// In a pattern, ? stands for a space. Any one of a list will do, and a missing list asks nothing.
typedef struct Remedy {
  const char *extensions;
  const char *line;               // patterns for the line
  const char *file;               // the same for all of its file
  const char *cured;              // what the file holds if the remedy has been tried
  bool (*test)(const Site *site); // for what no pattern can say
  const char *advice;             // follows "Try"
  Activity activity;
  bool needs_calls; // much of the activity's time must be in system calls
} Remedy;

// As `if x in seen:` does, after `seen = []`.
static bool searches_a_list(const Site *site) {
  const Words words = split(site->text, " \t:()");
  const char *const source = replace_all(source_text(site->file), " = ", "=");
  for (size_t i = 0; i + 1 < words.count && !words_contain(words, "for"); i++) {
    if (same_text(words.items[i], "in") &&
        ANY(start, WORDS("[", "list(", "sorted("),
            strstr(source, format("%s=%s", words.items[i + 1], start)) != NULL)) {
      return true;
    }
  }
  return false;
}

// As `text += x;` does, after `String text`.
static bool extends_a_string(const Site *site) {
  const Words words = split(replace_all(site->text, "+=", " += "), " \t(){;");
  for (size_t i = 1; i < words.count; i++) {
    if (same_text(words.items[i], "+=") &&
        matches_any(format("*String?%s[![:alnum:]_]*", words.items[i - 1]), source_text(site->file),
                    0)) {
      return true;
    }
  }
  return false;
}

// The first that fits is given.
static const Remedy remedies[] = {
    {.extensions = PYTHON,
     .activity = ACTIVITY_READING,
     .line = "*input()*",
     .cured = "*input=* *input?=* *def?input*",
     .advice = "`sys.stdin.readline` in place of `input`, or read everything at once with "
               "`sys.stdin.buffer.read().split()`"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_READING,
     .cured = "*.read()*",
     .advice = "reading everything at once, with `sys.stdin.buffer.read().split()`"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_WRITING,
     .line = "*flush*",
     .needs_calls = true,
     .advice = "leaving out the flush, which costs a system call each time"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_WRITING,
     .line = "*print(*",
     .cured = "*print(*.join(*",
     .advice = "collecting the output in a list, and printing it once with `join`"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_COMPUTING,
     .line = "*.pop(0)* *.insert(0,*",
     .advice = "a `collections.deque`, since a list moves all its items when its front changes"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_COMPUTING,
     .line = "*.index(* *.count(*",
     .advice =
         "a `dict` that is filled once, since `index` and `count` search from the start each time"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_COMPUTING,
     .test = searches_a_list,
     .advice = "a `set` in place of the list, which `in` searches from its start each time"},
    {.extensions = PYTHON,
     .activity = ACTIVITY_ALLOCATION,
     .line = "*append(* *add(* *push(* *[[]*for?* *=[[(]* *=?[[(]*",
     .advice = "a few flat lists of numbers in place of many small lists, tuples or objects"},
    {.extensions = ".java",
     .activity = ACTIVITY_READING,
     .line = "*.next* *.hasNext*",
     .file = "*new?Scanner(*",
     .cured = "*class?Scanner*",
     .advice = "a `BufferedReader` with a `StreamTokenizer` in place of `Scanner`"},
    {.extensions = ".java",
     .activity = ACTIVITY_WRITING,
     .line = "*.flush()*",
     .needs_calls = true,
     .advice = "flushing only once, at the end"},
    {.extensions = ".java",
     .activity = ACTIVITY_WRITING,
     .line = "*System.out.*",
     .needs_calls = true,
     .advice = "collecting the output in a `StringBuilder` and printing it once, since "
               "`System.out` flushes each time"},
    {.extensions = ".java",
     .activity = ACTIVITY_WRITING,
     .line = "*.printf(* *.format(*",
     .advice = "`print` or a `StringBuilder` in place of `printf`"},
    {.extensions = ".java",
     .activity = ACTIVITY_COMPUTING,
     .test = extends_a_string,
     .advice = "a `StringBuilder`, since `+=` copies the whole string each time"},
    {.extensions = ".java",
     .activity = ACTIVITY_ALLOCATION,
     .file = "*<Integer* *<Long* *Integer>* *Long>*",
     .line = "*.add(* *.put(* *.offer(* *.push(*",
     .advice = "arrays of `int` or `long` in place of collections of objects"},
    {.extensions = CPP,
     .activity = ACTIVITY_READING,
     .line = "*cin*",
     .cured = "*sync_with_stdio([f0]*",
     .advice =
         "`std::ios::sync_with_stdio(false)` and `std::cin.tie(nullptr)` at the start of `main`"},
    {.extensions = CPP,
     .activity = ACTIVITY_WRITING,
     .line = "*endl*",
     .cured = "*define?endl*",
     .needs_calls = true,
     .advice = "`'\\n'` in place of `endl`, which flushes each time"},
    {.extensions = CPP,
     .activity = ACTIVITY_WRITING,
     .line = "*cin*",
     .cured = "*.tie(* *>tie(*",
     .needs_calls = true,
     .advice = "`std::cin.tie(nullptr)`, since `cin` flushes the output before each read"},
    {.extensions = CPP " .c",
     .activity = ACTIVITY_WRITING,
     .line = "*flush*",
     .needs_calls = true,
     .advice = "flushing only once, at the end"},
    {.extensions = CPP " .c",
     .activity = ACTIVITY_READING,
     .line = "*scanf*",
     .advice = "reading large blocks with `fread`, and converting the digits yourself"},
    {.extensions = CPP " .c",
     .activity = ACTIVITY_ALLOCATION,
     .advice = "allocating once, outside the loop, and using that memory again"},
    {.extensions = ".rs",
     .activity = ACTIVITY_WRITING,
     .line = "*println!*",
     .needs_calls = true,
     .advice = "`writeln!` to a `BufWriter`, since `println!` flushes each line"},
};

static bool fits(const Remedy *remedy, const Site *site) {
  const char *const source = source_text(site->file);
  return has_extension(site->file, remedy->extensions) &&
         (remedy->line == NULL || matches_any(remedy->line, site->text, 0)) &&
         (remedy->file == NULL || matches_any(remedy->file, source, 0)) &&
         (remedy->test == NULL || remedy->test(site)) && !matches_any(remedy->cured, source, 0);
}

const char *remedy_for(const Evidence *side, HotLines lines, Activity activity) {
  const HotLine *const line = line_with_most(lines, activity);
  const bool moves_data = activity == ACTIVITY_READING || activity == ACTIVITY_WRITING;
  // A dialogue needs its flushes, and cannot be read at once.
  if (line == NULL ||
      (moves_data ? side->timed->test->referee != NULL : line->share < NOTABLE_SHARE)) {
    return NULL;
  }
  const double in_calls_ms = SUM(double, slice, side->profile.slices,
                                 slice.activity == activity && slice.in_system_call ? slice.ms : 0);
  const bool is_in_calls = in_calls_ms >= NOTABLE_SHARE * activity_ms(&side->profile, activity);
  for (size_t i = 0; i < COUNT_OF(remedies); i++) {
    const Remedy *const remedy = &remedies[i];
    if (remedy->activity == activity && (is_in_calls || !remedy->needs_calls) &&
        fits(remedy, line->site)) {
      return remedy->advice;
    }
  }
  return NULL;
}
