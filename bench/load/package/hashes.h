// The hashes that other tools' formats use, from Nettle 3 or 4.
#ifndef HEADROOM_HASHES_H
#define HEADROOM_HASHES_H

// All are in hexadecimal, in lower case.
const char *sha256_of_file(const char *path);
const char *sha512_of_text(const char *text);
const char *md5_of_text(const char *text);

#endif
