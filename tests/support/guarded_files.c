// Puts a guard page after each file that a reader maps, where the kernel would put any other
// mapping. The linker's --wrap sends the calls here.
#include <sys/mman.h>
#include <unistd.h>

typedef void *Map(void *address, size_t size, int access, int flags, int fd, off_t offset);
typedef int Unmap(void *address, size_t size);

Map real_mmap __asm__("__real_mmap");
Map guarded_mmap __asm__("__wrap_mmap");
Unmap real_munmap __asm__("__real_munmap");
Unmap guarded_munmap __asm__("__wrap_munmap");

static void *mapped_file;

void *guarded_mmap(void *address, size_t size, int access, int flags, int fd, off_t offset) {
  if (fd < 0 || address != NULL) {
    return real_mmap(address, size, access, flags, fd, offset);
  }
  mapped_file =
      real_mmap(NULL, size + (size_t)getpagesize(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return real_mmap(mapped_file, size, access, flags | MAP_FIXED, fd, offset);
}

int guarded_munmap(void *address, size_t size) {
  const size_t guard = address == mapped_file ? (size_t)getpagesize() : 0;
  return real_munmap(address, size + guard);
}
