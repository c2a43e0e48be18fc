// The careful reader: the one definition of what a number, a blank and the end of a file are.
#ifndef HEADROOM_CAREFUL_H
#define HEADROOM_CAREFUL_H

#include "read/input.h"

enum {
  TOKEN_CEILING = 64, // characters in one number
  TOKEN_DESCRIPTION_SIZE = 192,
};

typedef enum TokenKind { TOKEN_NUMBER, TOKEN_END, TOKEN_OTHER, TOKEN_AFTER_CTRL_Z } TokenKind;

typedef struct Token {
  TokenKind kind;
  uint64_t value; // stops growing once past 32 bits
  size_t length;
} Token;

// Moves the cursor to the next token and says what it is.
Token careful_peek(Input *input);

// Moves past the token at the cursor and the blank that ends it.
void careful_take(Input *input, Token token);

// The token at the cursor, in words that fit one line of ASCII.
void careful_describe(const Input *input, Token token, char description[TOKEN_DESCRIPTION_SIZE]);

#endif
