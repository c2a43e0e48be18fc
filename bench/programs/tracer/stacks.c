// Part of headroom-trace: the stack of a thread that is stopped, by libdw.
#include <elfutils/libdwfl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/ptrace.h>

#include "measure/profile/tracer.h"

enum { MOST_FRAMES = 64 };

static struct {
  pid_t process;
  const char *executable;
  Dwfl *modules;
} image;

// Separate files of debugging information are not needed, and could be sought on the network.
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum,
                              char **found) {
  (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum,
      (void)found;
  return -1;
}

static void report_modules(void) {
  dwfl_report_begin(image.modules);
  dwfl_linux_proc_report(image.modules, image.process);
  dwfl_report_end(image.modules, NULL, NULL);
}

void stacks_begin(pid_t process, const char *executable) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = find_no_debug_file};
  stacks_end();
  image.process = process;
  image.executable = executable;
  image.modules = dwfl_begin(&callbacks);
  report_modules();
  dwfl_linux_proc_attach(image.modules, process, true);
}

void stacks_end(void) { dwfl_end(image.modules); }

typedef struct Backtrace {
  Dwarf_Addr frames[MOST_FRAMES];
  size_t count;
} Backtrace;

static int note_frame(Dwfl_Frame *frame, void *context) {
  Backtrace *const backtrace = context;
  Dwarf_Addr address;
  bool innermost;
  if (!dwfl_frame_pc(frame, &address, &innermost)) {
    return DWARF_CB_ABORT;
  }
  backtrace->frames[backtrace->count++] = address - !innermost; // the call, and not what follows it
  return backtrace->count < MOST_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

// Empty if it meets a library that has been loaded since the modules were reported.
static Backtrace unwind(pid_t thread) {
  Backtrace backtrace = {0};
  dwfl_getthread_frames(image.modules, thread, note_frame, &backtrace);
  if (backtrace.count > 0 && dwfl_addrmodule(image.modules, backtrace.frames[0]) == NULL) {
    backtrace.count = 0;
  }
  return backtrace;
}

// The function that a call instruction names, by where it lies; or zeroed.
typedef struct Callee {
  Dwarf_Addr call; // the last byte of that instruction
  Dwarf_Addr start;
  Dwarf_Addr end;
} Callee;

static Callee look_up_callee(pid_t thread, Dwarf_Addr call) {
  Callee callee = {.call = call};
#ifdef __x86_64__
  enum { CALL_OPCODE = 0xE8 };
  const uint64_t bytes = (uint64_t)ptrace(PTRACE_PEEKTEXT, thread, call - 4, NULL);
  const Dwarf_Addr target = call + 1 + (Dwarf_Addr)(int64_t)(int32_t)(bytes >> 8);
  Dwfl_Module *const module =
      (bytes & 0xFF) == CALL_OPCODE ? dwfl_addrmodule(image.modules, target) : NULL;
  GElf_Off offset;
  GElf_Sym symbol;
  if (module != NULL &&
      dwfl_module_addrinfo(module, target, &offset, &symbol, NULL, NULL, NULL) != NULL &&
      offset == 0) {
    callee = (Callee){.call = call, .start = target, .end = target + symbol.st_size};
  }
#else
  (void)thread;
#endif
  return callee;
}

// A function that ends by jumping to another has left the stack, but its caller's instruction still
// names it. Gives an address in its last statement, or 0 if `inner` is in that function itself.
static Dwarf_Addr tail_caller(pid_t thread, Dwarf_Addr call, Dwarf_Addr inner) {
  enum { ROOM = 1021 };
  static Callee known[ROOM];
  Callee *const callee = &known[call % ROOM];
  if (callee->call != call) {
    *callee = look_up_callee(thread, call);
  }
  const bool has_left =
      callee->end > callee->start && (inner < callee->start || inner >= callee->end);
  return has_left ? callee->end - 1 : 0;
}

static void write_frame(FILE *out, Dwarf_Addr address) {
  Dwfl_Module *const module = dwfl_addrmodule(image.modules, address);
  const char *const file =
      module != NULL ? dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL) : "";
  Dwarf_Addr bias = 0;
  if (strcmp(file, image.executable) == 0 && dwfl_module_getelf(module, &bias) != NULL) {
    fprintf(out, " %" PRIx64, address - bias);
  } else {
    const char *const name = module != NULL ? dwfl_module_addrname(module, address) : NULL;
    fprintf(out, " @%s", name != NULL ? name : "");
  }
}

void stacks_write(FILE *out, pid_t thread, bool had_page_fault) {
  Backtrace backtrace = unwind(thread);
  if (backtrace.count == 0) {
    report_modules();
    backtrace = unwind(thread);
  }
  // An interrupt comes after the instruction that was slow, but a page fault before it. An aligned
  // one most likely starts a function or a loop, and did not follow the bytes before it.
  if (!had_page_fault && backtrace.frames[0] % 16 != 0) {
    backtrace.frames[0]--;
  }
  for (size_t i = 0; i < backtrace.count; i++) {
    const Dwarf_Addr vanished =
        i > 0 ? tail_caller(thread, backtrace.frames[i], backtrace.frames[i - 1]) : 0;
    if (vanished != 0) {
      write_frame(out, vanished);
    }
    write_frame(out, backtrace.frames[i]);
  }
}
