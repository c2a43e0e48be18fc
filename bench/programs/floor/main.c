// headroom-floor: what no solver can beat. Alone it starts and exits; given a file it also reads
// it, through the readers' own window, and looks at none of it.
#include <fcntl.h>
#include <string.h>

#include "read/input.h"

int main(int argc, char **argv) {
  if (argc < 2) {
    return 0;
  }
  if (strcmp(argv[1], "--version") == 0) {
    puts("headroom-floor (headroom) " HEADROOM_VERSION);
    return 0;
  }
  const int fd = open(argv[1], O_RDONLY);
  if (fd < 0) {
    perror(argv[1]);
    return 2;
  }
  static Input input;
  input_open(&input, fd);
  input_skip_all(&input);
  return input.error == 0 ? 0 : 2;
}
