#include "programs/launcher/file_uses.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "process/launch_request.h"

#if defined(__x86_64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define OWN_ARCHITECTURE 0 // no program has it, so no list is ever complete
#endif

enum { MOST_LIST_BYTES = 1 << 20 };

typedef struct FileCall {
  uint32_t number;
  FileUse use;
  bool starts_with_folder; // a descriptor, from which a relative path starts
  bool has_flags;          // those of open, after the path
} FileCall;

static const FileCall calls[] = {
    {.number = SYS_openat, .use = USE_READ, .starts_with_folder = true, .has_flags = true},
    {.number = SYS_openat2, .use = USE_READ, .starts_with_folder = true},
    {.number = SYS_execve, .use = USE_READ},
    {.number = SYS_execveat, .use = USE_READ, .starts_with_folder = true},
    {.number = SYS_statx, .use = USE_LOOK, .starts_with_folder = true},
    {.number = SYS_faccessat, .use = USE_LOOK, .starts_with_folder = true},
    {.number = SYS_faccessat2, .use = USE_LOOK, .starts_with_folder = true},
#ifdef SYS_newfstatat
    {.number = SYS_newfstatat, .use = USE_LOOK, .starts_with_folder = true},
#endif
#ifdef SYS_open
    {.number = SYS_open, .use = USE_READ, .has_flags = true},
    {.number = SYS_stat, .use = USE_LOOK},
    {.number = SYS_lstat, .use = USE_LOOK},
    {.number = SYS_access, .use = USE_LOOK},
#endif
};

// Without SPEC_ALLOW, some kernels slow down every process that has a filter.
bool stop_at_file_calls(void) {
  enum { CALLS = COUNT_OF(calls), FIRST_TEST = 3 };
  struct sock_filter code[FIRST_TEST + CALLS + 2] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 0, CALLS + 1),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      [FIRST_TEST + CALLS] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE)};
  for (size_t i = 0; i < CALLS; i++) {
    code[FIRST_TEST + i] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, calls[i].number,
                                                        (uint8_t)(CALLS - i), 0);
  }
  const struct sock_fprog filter = {.len = COUNT_OF(code), .filter = code};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) ==
             0;
}

static void add_entry(int list, FileUse use, const char *folder, const char *path) {
  if (lseek(list, 0, SEEK_END) > MOST_LIST_BYTES) {
    use = USE_UNKNOWN;
    lseek(list, MOST_LIST_BYTES, SEEK_SET);
  }
  dprintf(list, "%c%c%s%s%s%c", '\0', (char)use, folder, *folder != '\0' ? "/" : "", path, '\0');
}

void list_as_incomplete(int list) { add_entry(list, USE_UNKNOWN, "", ""); }

static bool read_link(pid_t thread, const char *name, char target[PATH_MAX]) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", (int)thread, name);
  const ssize_t length = readlink(path, target, PATH_MAX - 1);
  target[LARGER(length, 0)] = '\0';
  return length > 0;
}

// It is read in two parts, since the page after its end may not be there.
static bool read_path(pid_t thread, uint64_t address, char path[PATH_MAX]) {
  enum { PAGE_BYTES = 4096 };
  const size_t first = PAGE_BYTES - address % PAGE_BYTES;
  // NOLINTBEGIN(performance-no-int-to-ptr): they are addresses of the other process.
  const struct iovec theirs[] = {{(void *)(uintptr_t)address, first},
                                 {(void *)(uintptr_t)(address + first), PATH_MAX - first}};
  // NOLINTEND(performance-no-int-to-ptr)
  const struct iovec ours = {path, PATH_MAX};
  const ssize_t size = process_vm_readv(thread, &ours, 1, theirs, COUNT_OF(theirs), 0);
  return size > 0 && memchr(path, '\0', (size_t)size) != NULL;
}

static void list_path(int list, pid_t thread, const FileCall *call, const uint64_t *arguments) {
  const int folder_fd = call->starts_with_folder ? (int)*arguments++ : AT_FDCWD;
  const bool only_writes =
      call->has_flags && ((arguments[1] & O_ACCMODE) == O_WRONLY || (arguments[1] & O_TRUNC) != 0);
  if (arguments[0] == 0 || only_writes) {
    return;
  }
  char path[PATH_MAX];
  if (!read_path(thread, arguments[0], path)) {
    list_as_incomplete(list);
    return;
  }
  if (*path == '\0') { // it asks about a descriptor
    return;
  }
  char folder[PATH_MAX] = "";
  char link[32] = "cwd";
  if (folder_fd != AT_FDCWD) {
    snprintf(link, sizeof link, "fd/%d", folder_fd);
  }
  const bool is_known = *path == '/' || read_link(thread, link, folder);
  add_entry(list, is_known ? call->use : USE_UNKNOWN, folder, path);
}

static bool read_call(pid_t thread, struct __ptrace_syscall_info *info) {
  return ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof *info, info) > 0 &&
         info->arch == OWN_ARCHITECTURE;
}

void list_file_call(int list, pid_t thread) {
  struct __ptrace_syscall_info info;
  if (!read_call(thread, &info)) {
    list_as_incomplete(list);
    return;
  }
  for (const FileCall *call = calls; call < calls + COUNT_OF(calls); call++) {
    if (call->number == info.seccomp.nr) {
      list_path(list, thread, call, info.seccomp.args);
    }
  }
}

// The kernel itself opens a script's interpreter. The filter passes over a 32-bit program.
void list_executable(int list, pid_t thread) {
  struct __ptrace_syscall_info info;
  char path[PATH_MAX] = "";
  const bool is_known = read_call(thread, &info) && read_link(thread, "exe", path);
  add_entry(list, is_known ? USE_READ : USE_UNKNOWN, "", path);
}
