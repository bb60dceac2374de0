// Random tokens for invitations and session resumption, and the digests under which they are
// stored. libsodium must be initialized.
#pragma once

// 100 random bits, in an alphabet without look-alike characters.
typedef struct {
    char text[sizeof "xxxxx-xxxxx-xxxxx-xxxxx"];
} Token;

typedef struct {
    char text[64 + 1];
} TokenDigest;

Token token_generate(void);
// Ignores case and punctuation in `text`.
TokenDigest token_compute_digest(const char *text);
