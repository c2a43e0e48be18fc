// What headroom sends to its launcher for one run. The answer is a Run.
#ifndef HEADROOM_LAUNCH_REQUEST_H
#define HEADROOM_LAUNCH_REQUEST_H

#include <signal.h>
#include <string.h>
#include <sys/socket.h>

#include "process/launch.h"

// After the program's standard streams comes a file of texts, each ended by a zero byte: the folder
// to start in (empty for ours), the command's words, and its whole environment.
// The last is where the launcher lists the files that the program uses, if it is asked to.
enum { TEXTS_FILE = STANDARD_STREAMS, LIST_FILE, REQUEST_FILES };

// Each entry of that list is one of these and an absolute path, between zero bytes.
typedef enum FileUse {
  USE_READ = 'r',
  USE_LOOK = 'l',    // it asked whether the file is there, or how large it is
  USE_UNKNOWN = '?', // the list is not complete
} FileUse;

// It stops the present run as its deadline would. Between runs it is ignored, as it is by default.
enum { CANCEL_SIGNAL = SIGURG };

typedef struct LaunchRequest {
  RunLimits limits;
  bool lists_files;
  size_t word_count;
  size_t variable_count;
  size_t text_bytes;
  int files[REQUEST_FILES];
} LaunchRequest;

// Sends or receives one, with its open files.
static inline bool transfer_request(int channel, LaunchRequest *request, bool sending) {
  union {
    char bytes[CMSG_SPACE(sizeof request->files)];
    struct cmsghdr header;
  } control = {{0}};
  control.header.cmsg_len = CMSG_LEN(sizeof request->files);
  control.header.cmsg_level = SOL_SOCKET;
  control.header.cmsg_type = SCM_RIGHTS;
  memcpy(control.bytes + CMSG_LEN(0), request->files, sizeof request->files);
  struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
  const ssize_t size = sending ? sendmsg(channel, &message, MSG_NOSIGNAL)
                               : recvmsg(channel, &message, MSG_CMSG_CLOEXEC);
  memcpy(request->files, control.bytes + CMSG_LEN(0), sizeof request->files);
  return size == sizeof *request && (message.msg_flags & MSG_CTRUNC) == 0;
}

#endif
