// What a program is doing, by the names of the functions on its stack. They are those of glibc,
// libstdc++ and libc++, and of Rust's, Go's, Java's and Free Pascal's libraries.
#include <fnmatch.h>
#include <string.h>
#include <sys/syscall.h>

#include "measure/profile/symbols.h"

const char *const activity_names[ACTIVITIES] = {"start-up",   "reading",     "computing",
                                                "allocation", "page faults", "writing"};

// A name loses its leading underscores first. ? stands for a space.
static const char *const library_functions[ACTIVITIES] = {
    [ACTIVITY_READING] =
        "*scanf* getc getc_* getchar* fgetc* fgets* gets fread* read read_nocancel libc_read "
        "getline getdelim "
        "uflow underflow IO_get* IO_fread IO_fgets IO_*underflow* IO_*uflow IO_*getn* IO_*read "
        "IO_sputbackc "
        "*strto[ldu]* strtoq atoi atol atoll std::istream::* std::basic_istream<* std::num_get<* "
        "std::istreambuf_iterator<* *std::operator>>* *std::getline<* *buf<*>::uflow* "
        "*buf<*>::underflow* "
        "*std::io::stdio::Stdin* *std::io::BufRead* std::io::read_* std::io::*read_to_* "
        "*core::str::*::parse* "
        "*core::str::iter::Split*Whitespace* fmt.*can* bufio.*Reader* bufio.*Scanner* strconv.Atoi "
        "fpc_read* SYSTEM*READ* java.util.Scanner.* java.io.*Reader.* java.io.*InputStream.* "
        "java.*Tokenizer.* java.lang.*.parse[ILD]* java.lang.String.split",
    [ACTIVITY_WRITING] =
        "*printf* putc putc_* putchar* fputc* fputs* puts fwrite* fflush* write write_nocancel "
        "libc_write "
        "overflow itoa_word IO_put* IO_fwrite IO_fputs IO_fflush IO_*overflow IO_*putn IO_*write "
        "IO_*sync "
        "IO_cleanup std::ostream::* std::basic_ostream<* std::num_put<* std::ostreambuf_iterator<* "
        "*std::__ostream_insert<* *std::endl<* *std::__int_to_char<* *buf<*>::overflow* "
        "*buf<*>::xsputn* "
        "*std::io::stdio::Stdout* std::io::stdio::_print* *std::io::Write* *core::fmt::* "
        "fmt.*rint* "
        "bufio.*Writer* fpc_write* SYSTEM*WRITE* SYSTEM*FLUSH* java.io.Print* "
        "java.io.*Writer.* java.io.*OutputStream.*",
    [ACTIVITY_ALLOCATION] =
        "malloc* calloc realloc free cfree libc_malloc libc_calloc libc_realloc libc_free "
        "int_malloc int_free* "
        "int_realloc sysmalloc* unlink_chunk* tcache_* posix_memalign aligned_alloc operator?new* "
        "operator?delete* *rust_alloc* *rust_dealloc *rust_realloc *rdl_* runtime.mallocgc* "
        "runtime.gc* "
        "runtime.bgsweep fpc_getmem fpc_freemem SYSTEM*GETMEM* SYSTEM*FREEMEM*",
};

// Of the user's own.
static const char *const own_functions[ACTIVITIES] = {
    [ACTIVITY_READING] =
        ("read read[!y]* *[_:.]read* scan scan_* *scanner* *reader.* parse* *[!s]parse* "
         "get*int* gc next*int* *.nextint *.nextlong *input*"),
    [ACTIVITY_WRITING] =
        "write* *[_:.]write* *writer.* print* *[_:.]print* put*int* putch* flush *output*",
};

// A line that moves single characters spends its own time on them too.
static const char *const own_lines[ACTIVITIES] = {
    [ACTIVITY_READING] = "*getc[h_(]*", [ACTIVITY_WRITING] = "*putc[h_(]*"};

bool matches_any(const char *patterns, const char *name, int flags) {
  Arena temporary;
  arena_begin(&temporary);
  const bool matches =
      patterns != NULL && ANY(pattern, split_blanks(patterns), fnmatch(pattern, name, flags) == 0);
  arena_end(&temporary);
  return matches;
}

static Activity first_match(const char *const patterns[ACTIVITIES], const char *name, int flags) {
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    if (matches_any(patterns[activity], name, flags)) {
      return activity;
    }
  }
  return ACTIVITY_COMPUTING;
}

Activity activity_of_function(const char *name) {
  name += strspn(name, "_");
  name += starts_with(name, "GI_") ? strlen("GI") + strspn(name + strlen("GI"), "_") : 0;
  return first_match(library_functions, copy_text(name, strcspn(name, "@")), 0);
}

bool is_copying_function(const char *name) {
  return matches_any("memcpy memmove memset __mem[cm][po][yv]* __memset* __mempcpy*", name, 0);
}

static bool holds_function(Frames frames, const char *patterns) {
  return ANY(frame, frames, matches_any(patterns, frame.function, 0));
}

bool is_reading_a_clock(Frames frames) {
  return holds_function(frames, "clock *clock_gettime* *gettimeofday* std::chrono::*::now*");
}

// Its stack is whole, and main is not on it.
static bool is_outside_main(Frames frames) {
  return holds_function(frames,
                        "_start __libc_start_main* _dl_* _GLOBAL__sub_I* runtime.rt0_go*") &&
         !holds_function(frames,
                         "main __wrap_main __libc_start_call_main PASCALMAIN _dl_runtime_resolve*");
}

// The innermost function that is known decides: cin may flush cout, for one.
Activity activity_of_stack(Frames frames, int64_t system_call) {
  if (is_outside_main(frames)) {
    return ACTIVITY_START_UP;
  }
  if (system_call == SYS_read || system_call == SYS_readv || system_call == SYS_pread64) {
    return ACTIVITY_READING;
  }
  if (system_call == SYS_write || system_call == SYS_writev || system_call == SYS_pwrite64) {
    return ACTIVITY_WRITING;
  }
  const bool makes_a_string_stream =
      holds_function(frames, "*>::basic_*stringstream(* *>::~basic_*stringstream(*");
  for (size_t i = 0; i < frames.count && frames.items[i].site == NULL && !makes_a_string_stream;
       i++) {
    if (activity_of_function(frames.items[i].function) != ACTIVITY_COMPUTING) {
      return activity_of_function(frames.items[i].function);
    }
  }
  return ACTIVITY_COMPUTING;
}

// Whether one of the lines around a site matches.
static bool is_near(const Site *site, const char *patterns) {
  enum { REACH = 6 };
  Arena temporary;
  arena_begin(&temporary);
  const Words lines = split_lines(source_text(site->file));
  bool found = false;
  for (size_t i = LARGER(site->line, REACH + 1) - REACH - 1;
       i < SMALLER(site->line + REACH, lines.count); i++) {
    found = found || matches_any(patterns, lines.items[i], FNM_CASEFOLD);
  }
  arena_end(&temporary);
  return found;
}

Activity with_own_streams(Frames frames, Activity activity) {
  const Sites sites = sites_of(frames);
  if (activity != ACTIVITY_COMPUTING || sites.count == 0) {
    return activity;
  }
  const Site *const own = sites.items[0];
  // In the built-in readers, so is a helper whose name does not say so.
  if (project_path(own->file) != NULL && starts_with(project_path(own->file), "impl/read/")) {
    return ACTIVITY_READING;
  }
  const Activity by_line = first_match(own_lines, own->text, 0);
  if (by_line != ACTIVITY_COMPUTING) {
    return by_line;
  }
  // Whatever its name, this is a reader's loop over the digits of a number.
  if (matches_any("*10*'0'* *10*48* *<<*3*48* *<<*3*'0'* *isdigit* *[<>]*'[09]'*", own->text, 0) &&
      is_near(own, "*getc[h_(]* *fread* *[!a-z]gc()*")) {
    return ACTIVITY_READING;
  }
  // A Fenwick tree may have a `read` too.
  if (matches_any("read *[:.]read", own->function, 0) &&
      !is_near(own, "*'0'* *48* *char* *buf* *byte* *scan* *cin* *stdin*")) {
    return ACTIVITY_COMPUTING;
  }
  return first_match(own_functions, own->function, FNM_CASEFOLD);
}

static bool moves_data(Activity activity) {
  return activity == ACTIVITY_READING || activity == ACTIVITY_WRITING;
}

// A Fenwick tree may have a `read` too, so a name counts only in a file that uses a stream.
static bool is_own_input_or_output(const Site *site) {
  if (matches_any("io io[_-]* *[_-]io *[_-]io[_-]* fastio* *inout* *input* *output* *scanner* "
                  "*printer* *reader* *writer* blazingio*",
                  stem_of(site->file), FNM_CASEFOLD)) {
    return true;
  }
  if (moves_data(first_match(own_lines, site->text, 0))) {
    return true;
  }
  if (!moves_data(first_match(own_functions, site->function, FNM_CASEFOLD))) {
    return false;
  }
  const char *const text = source_text(site->file);
  return ANY(sign, split_blanks("stdin stdout STDIN STDOUT getchar putchar read(0 write(1 mmap"),
             strstr(text, sign) != NULL);
}

bool is_input_or_output(Frames frames) {
  Arena temporary;
  arena_begin(&temporary);
  const Site *innermost = NULL;
  bool moves = false;
  FOR_EACH(frame, frames) {
    innermost = innermost != NULL ? innermost : frame->site;
    if (innermost == NULL) {
      moves = moves || moves_data(activity_of_function(frame->function)) ||
              moves_data(activity_of_function(plain_function(frame->function)));
    } else if (frame->site != NULL && same_text(frame->site->file, innermost->file)) {
      moves = moves || is_own_input_or_output(frame->site);
    }
  }
  arena_end(&temporary);
  return moves;
}
