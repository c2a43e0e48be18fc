#include "load/package/hashes.h"

#include <nettle/base16.h>
#include <nettle/md5.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <string.h>

#include "base/base.h"

// Nettle 4 no longer takes the digest's length.
#if NETTLE_VERSION_MAJOR >= 4
#define FINISH(function, state, digest) function(state, digest)
#else
#define FINISH(function, state, digest) function(state, sizeof(digest), digest)
#endif

static const char *in_hexadecimal(const uint8_t *bytes, size_t size) {
  char *const text = allocate(BASE16_ENCODE_LENGTH(size) + 1, 1);
  base16_encode_update(text, size, bytes);
  return text;
}

const char *sha256_of_file(const char *path) {
  struct sha256_ctx state;
  uint8_t block[1 << 16];
  FILE *const stream = require_memory(fdopen(open_for_reading(path), "r"));
  sha256_init(&state);
  for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;) {
    sha256_update(&state, size, block);
  }
  fclose(stream);
  uint8_t digest[SHA256_DIGEST_SIZE];
  FINISH(sha256_digest, &state, digest);
  return in_hexadecimal(digest, sizeof digest);
}

const char *md5_of_text(const char *text) {
  struct md5_ctx state;
  md5_init(&state);
  md5_update(&state, strlen(text), (const uint8_t *)text);
  uint8_t digest[MD5_DIGEST_SIZE];
  FINISH(md5_digest, &state, digest);
  return in_hexadecimal(digest, sizeof digest);
}

const char *sha512_of_text(const char *text) {
  struct sha512_ctx state;
  sha512_init(&state);
  sha512_update(&state, strlen(text), (const uint8_t *)text);
  uint8_t digest[SHA512_DIGEST_SIZE];
  FINISH(sha512_digest, &state, digest);
  return in_hexadecimal(digest, sizeof digest);
}
