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
    {.name = "cpp",
     .title = "C++",
     .extensions = ".cpp .cc .cxx .c++ .C .CPP",
     .package = "g++",
     .tool = "c++",
     .newest = "-std=gnu++26 -std=gnu++23 -std=gnu++20",
     .older = "'' -std=gnu++11",
     C_FAMILY},
    {.name = "c",
     .title = "C",
     .extensions = ".c",
     .package = "gcc libc6-dev",
     .tool = "cc",
     .newest = "-std=gnu17",
     .older = "''",
     C_FAMILY},
    {.name = "pypy",
     .title = "PyPy",
     .extensions = ".py .py3",
     .package = "pypy3",
     .tool = "pypy3",
     PYTHON_FAMILY},
    {.name = "python3",
     .title = "Python",
     .extensions = ".py .py3",
     .package = "python3",
     .tool = "python3",
     PYTHON_FAMILY},
    {.name = "python2",
     .title = "Python 2",
     .extensions = ".py2",
     .tool = "python2",
     PYTHON_FAMILY},
    {.name = "java",
     .title = "Java",
     .extensions = ".java",
     .package = "default-jdk-headless",
     .tool = "javac",
     .build = "{tool} -encoding UTF-8 -d {folder} {sources}",
     .run = JVM " -cp {folder} {class}",
     .names_classes = true,
     JVM_FAMILY},
    {.name = "kotlin",
     .title = "Kotlin",
     .extensions = ".kt",
     .package = "kotlin",
     .tool = "kotlinc",
     .build = "{tool} -include-runtime -d {program}.jar {sources}",
     .run = JVM " -jar {program}.jar",
     JVM_FAMILY},
    {.name = "rust",
     .title = "Rust",
     .extensions = ".rs",
     .package = "rustc",
     .tool = "rustc",
     .version = "{tool} --version",
     .build = RUST_TOOL " -o {program} {main}",
     .run = "{program}",
     .define = "--cfg {define}",
     .list_inputs = RUST_TOOL " --emit=dep-info=/dev/stdout {main}",
     .debug = "-g",
     .in_place = true,
     .countable = true},
    {.name = "go",
     .title = "Go",
     .extensions = ".go",
     .package = "golang-go",
     .tool = "go",
     .version = "{tool} version",
     .build = "{tool} build -o {program} {sources}",
     .run = "{program}"},
    {.name = "pascal",
     .title = "Pascal",
     .extensions = ".pas .pp .dpr",
     .package = "fp-compiler",
     .tool = "fpc",
     .version = "{tool} -iV",
     .build = "{tool} -O2 -XS -Xt -B {defines} {includes} -FU{folder} -o{program} {main}",
     .run = "{program}",
     .define = "-d{define}",
     .search = "-Fi{folder} -Fu{folder}",
     .debug = "-gw2 -Xs-",
     .countable = true},
    {.name = "csharp",
     .title = "C#",
     .extensions = ".cs",
     .package = "mono-mcs",
     .tool = "mcs",
     .version = "mono --version",
     .build = "{tool} -optimize+ -r:System.Numerics {defines} -out:{program}.exe {sources}",
     .run = "mono {program}.exe",
     .define = "-define:{define}",
     .self_contained = true},
    {.name = "javascript",
     .title = "JavaScript",
     .extensions = ".js .mjs .cjs",
     .package = "nodejs",
     .tool = "node",
     .version = "{tool} -e 'console.log(process.execPath); console.log(process.version)'",
     .build = "{tool} --check {main}",
     .run = "{tool} --stack-size=65536 --max-old-space-size={heap} {main}",
     .self_contained = true,
     .in_place = true,
     .interpreted = true},
};

Toolchain *new_toolchain(const Toolchain *options) {
  Toolchain *const toolchain =
      copy_of(options != NULL ? options : &(Toolchain){0}, sizeof *toolchain);
  toolchain->languages = (Languages){0};
  for (size_t i = 0; i < COUNT_OF(usual_languages); i++) {
    APPEND(toolchain->languages, usual_languages[i]);
  }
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
      "PERL5OPT PERL_UNICODE RUBYOPT NODE_OPTIONS MONO_ENV_OPTIONS MONO_GC_* MONO_DEBUG");
  const Words kept = WORDS("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE");
  Words changes = {0};
  for (char **setting = environ; *setting != NULL; setting++) {
    const char *const name = copy_text(*setting, strcspn(*setting, "="));
    if (ANY(pattern, patterns, fnmatch(pattern, name, 0) == 0) && !words_contain(kept, name)) {
      APPEND(changes, name);
    }
  }
  // Mono would write a file in /dev/shm, and then none of its runs could be remembered.
  return WORDS_AND(changes, "LANG=C.UTF-8", "TZ=UTC0", "MONO_DISABLE_SHARED_AREA=1");
}

Words toolchain_environment(const Toolchain *toolchain) {
  const Snapshot *const snapshot = toolchain->snapshot;
  Words settings =
      words_joined(snapshot != NULL ? snapshot->environment : (Words){0}, neutral_environment());
  if (toolchain->includes.count == 0) {
    return settings;
  }
  FOR_EVERY(name, split_blanks("CPATH PYTHONPATH CLASSPATH RUBYLIB PERL5LIB NODE_PATH")) {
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
  Arena temporary; // it is asked of every file of a package
  arena_begin(&temporary);
  const bool takes = words_contain(split_blanks(language->extensions), extension_of(path));
  arena_end(&temporary);
  return takes;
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
  Tool tool = {.name = name, .path = find_program(name), .version = ""};
  if (tool.path == NULL || language->version == NULL) {
    return tool;
  }
  const Placeholders own = {.items = &(Placeholder){"{tool}", WORDS(tool.path)}, .count = 1};
  const Completion said = process_run(&(Command){.words = fill_command(language->version, own),
                                                 .environment = neutral_environment(),
                                                 .seconds = 60});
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
