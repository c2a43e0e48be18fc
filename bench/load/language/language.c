#include "load/language/language.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "process/process.h"

#define C_TOOL "{tool} {standard} {flags} {defines} {includes}"
#define C_FAMILY                                                                            \
  .version = "{tool} --version", .build = C_TOOL " -o {program} {sources} -lm",             \
  .list_inputs = C_TOOL " -M {sources}", .run = "{program}", .define = "-D{define}",        \
  .debug = "-gdwarf-4", .empty_source = "int main(void) { return 0; }\n", .in_place = true, \
  .countable = true

#define RUST_TOOL "{tool} -C opt-level=3 --edition 2021 --crate-name solution {defines}"

// An interpreter is asked where it lies, since a version manager's wrapper takes longer to start
// than many a solution to run.
#define PYTHON_FAMILY                                                                         \
  .version = "{tool} -c 'import sys; print(sys.executable); print(sys.version)'",             \
  .build = "{tool} -c 'import sys; sys.tracebacklimit = 0; "                                  \
           "[compile(open(f, \"rb\").read(), f, \"exec\") for f in sys.argv[1:]]' {sources}", \
  .run = "{tool} -B {main}", .self_contained = true, .in_place = true, .interpreted = true

// The old generation gets most of the heap, so that one large array fits as it does at a judge.
// OnOutOfMemoryError runs no command here. It makes the JVM say so, even if the error is caught.
#define JVM                                                                    \
  "java -XX:+UseSerialGC -XX:-UsePerfData -XX:NewRatio=9 -Xss64m -Xmx{heap}m " \
  "-XX:+DisplayVMOutputToStderr -XX:OnOutOfMemoryError=; {defines}"
#define JVM_FAMILY \
  .version = "java -version", .define = "-D{define}", .bare_value = "=true", .self_contained = true

static const Language usual_languages[] = {
    {"cpp", "C++", ".cpp .cc .cxx .c++ .C .CPP", "g++", "c++", C_FAMILY,
     .newest = "-std=gnu++26 -std=gnu++23 -std=gnu++20", .older = "'' -std=gnu++11"},
    {"c", "C", ".c", "gcc libc6-dev", "cc", C_FAMILY, .newest = "-std=gnu17", .older = "''"},
    {"pypy", "PyPy", ".py .py3", "pypy3", "pypy3", PYTHON_FAMILY},
    {"python3", "Python", ".py .py3", "python3", "python3", PYTHON_FAMILY},
    {"python2", "Python 2", ".py2", NULL, "python2", PYTHON_FAMILY},
    {"java", "Java", ".java", "default-jdk-headless", "javac", JVM_FAMILY,
     .build = "{tool} -encoding UTF-8 -d {folder} {sources}", .run = JVM " -cp {folder} {class}",
     .names_classes = true},
    {"kotlin", "Kotlin", ".kt", "kotlin", "kotlinc", JVM_FAMILY,
     .build = "{tool} -include-runtime -d {program}.jar {sources}",
     .run = JVM " -jar {program}.jar"},
    {"rust", "Rust", ".rs", "rustc", "rustc", "{tool} --version", RUST_TOOL " -o {program} {main}",
     "{program}", "--cfg {define}", .list_inputs = RUST_TOOL " --emit=dep-info=/dev/stdout {main}",
     .debug = "-g", .in_place = true, .countable = true},
    {"go", "Go", ".go", "golang-go", "go", "{tool} version", "{tool} build -o {program} {sources}",
     .run = "{program}"},
    {"pascal", "Pascal", ".pas .pp .dpr", "fp-compiler", "fpc", "{tool} -iV",
     "{tool} -O2 -XS -Xt -B {defines} {includes} -FU{folder} -o{program} {main}", "{program}",
     "-d{define}", "-Fi{folder} -Fu{folder}", .debug = "-gw2 -Xs-", .countable = true},
};

Toolchain *new_toolchain(const Toolchain *options) {
  Toolchain *const toolchain =
      copy_of(options != NULL ? options : &(Toolchain){0}, sizeof *toolchain);
  const Languages usual = {.items = (Language *)usual_languages,
                           .count = COUNT_OF(usual_languages)};
  toolchain->languages = MAP(Languages, language, usual, language);
  return toolchain;
}

Toolchain *toolchain_at(const Toolchain *toolchain, Snapshot *snapshot) {
  Toolchain *const moved = NEW(Toolchain, *toolchain);
  const char *const compiler = toolchain->compiler;
  moved->snapshot = snapshot;
  moved->defines = snapshot_redirect_all(snapshot, toolchain->defines);
  moved->includes = snapshot_redirect_all(snapshot, toolchain->includes);
  if (toolchain->flags != NULL) {
    moved->flags = NEW(Words, snapshot_redirect_all(snapshot, *toolchain->flags));
  }
  if (compiler != NULL && find_program(compiler) != NULL &&
      snapshot_is_named_in(snapshot, find_program(compiler))) {
    moved->compiler = snapshot_redirect_known(snapshot, find_program(compiler));
  }
  return moved;
}

// The variables that say where an interpreter and its modules lie are left as they are.
static Words neutral_environment(void) {
  const Words patterns = split_blanks(
      "LANG LANGUAGE LC_* LOCPATH PYTHON* PYPY* *JAVA_OPTIONS JAVA_TOOL_OPTIONS JDK_JAVAC_OPTIONS "
      "JAVA_OPTS KOTLIN_OPTS GOGC GOMAXPROCS GOMEMLIMIT GODEBUG GOFLAGS RUST_MIN_STACK "
      "RUST_BACKTRACE MALLOC_* GLIBC_TUNABLES OMP_* POSIXLY_CORRECT BASH_ENV SHELLOPTS BASHOPTS "
      "PERL5OPT PERL_UNICODE RUBYOPT NODE_OPTIONS");
  const Words kept = WORDS("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE");
  Words changes = {0};
  for (char **setting = environ; *setting != NULL; setting++) {
    const char *const name = copy_text(*setting, strcspn(*setting, "="));
    if (ANY(pattern, patterns, fnmatch(pattern, name, 0) == 0) && !words_contain(kept, name)) {
      APPEND(changes, name);
    }
  }
  return WORDS_AND(changes, "LANG=C.UTF-8", "TZ=UTC0");
}

Words toolchain_environment(const Toolchain *toolchain) {
  const Snapshot *const snapshot = toolchain->snapshot;
  Words settings =
      words_joined(snapshot != NULL ? snapshot->environment : (Words){0}, neutral_environment());
  const char *const variables = "CPATH PYTHONPATH CLASSPATH RUBYLIB PERL5LIB NODE_PATH";
  FOR_EVERY(name, split_blanks(toolchain->includes.count > 0 ? variables : "")) {
    const char *const given = snapshot_redirect(snapshot, setting_of(name));
    settings = WORDS_AND(settings, format("%s=%s%s%s", name, join(toolchain->includes, ":"),
                                          *given != '\0' ? ":" : "", given));
  }
  return settings;
}

bool toolchain_changes_solvers(const Toolchain *toolchain) {
  return toolchain->keeps_lines ||
         (!toolchain->for_files_only && (toolchain->compiler != NULL || toolchain->flags != NULL ||
                                         toolchain->defines.count > 0));
}

bool language_takes(const Language *language, const char *path) {
  return words_contain(split_blanks(language->extensions), extension_of(path));
}

Words fill_command(const char *command, Placeholders placeholders) {
  Words pieces;
  shell_split(command, &pieces);
  Words words = {0};
  FOR_EVERY(piece, pieces) {
    const Placeholder *const whole = find_named(NAMED(placeholders), piece);
    // In one sweep, since what is put in may hold braces too.
    const char *word = "";
    for (const char *rest = piece; whole == NULL && *rest != '\0';) {
      const size_t length = *rest == '{' && strchr(rest, '}') != NULL ? strcspn(rest, "}") + 1
                                                                      : 1 + strcspn(rest + 1, "{");
      const Placeholder *const part = find_named(NAMED(placeholders), copy_text(rest, length));
      word = format("%s%s", word, part != NULL ? join(part->words, " ") : copy_text(rest, length));
      rest += length;
    }
    words = words_joined(words, whole != NULL ? whole->words : WORDS(word));
  }
  return words;
}

static Tool look_for(const Language *language, const char *name) {
  Tool tool = {name, find_program(name), ""};
  if (tool.path == NULL || language->version == NULL) {
    return tool;
  }
  const Placeholders own = {.items = &(Placeholder){"{tool}", WORDS(tool.path)}, .count = 1};
  const Completion said = process_run(&(Command){
      fill_command(language->version, own), .environment = neutral_environment(), .seconds = 60});
  const Words lines = split(format("%s\n%s", said.out, said.err), "\n");
  const bool located = lines.count > 1 && *lines.items[0] == '/';
  tool.path = !succeeded(&said) ? NULL : located ? lines.items[0] : tool.path;
  tool.version = lines.count > 0 ? plain_name(lines.items[located]) : "";
  return tool;
}

Tool language_tool(const Language *language, const Toolchain *toolchain) {
  static LIST_OF(Tool) known;
  const bool replaced = language->empty_source != NULL && toolchain->compiler != NULL;
  const char *const name = replaced ? toolchain->compiler : language->tool;
  if (find_named(NAMED(known), name) == NULL) {
    const Tool tool = look_for(language, name);
    APPEND(known, tool);
  }
  Tool tool = *(const Tool *)find_named(NAMED(known), name);
  // One that the user named is tried whatever it says, and its failure is then explained.
  tool.path = replaced && tool.path == NULL ? name : tool.path;
  return tool;
}
