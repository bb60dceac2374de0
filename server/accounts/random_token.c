#include "accounts/random_token.h"

#include <ctype.h>
#include <sodium.h>

Token token_generate(void) {
    static const char alphabet[] = "23456789abcdefghijkmnpqrstuvwxyz";
    Token token = {"xxxxx-xxxxx-xxxxx-xxxxx"};
    for (char *c = token.text; *c; c++)
        if (*c == 'x')
            *c = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    return token;
}

TokenDigest token_compute_digest(const char *text) {
    unsigned char bytes[sizeof(TokenDigest) / 2];
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, sizeof bytes);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (isalnum(*c))
            crypto_generichash_update(&state, &(unsigned char){(unsigned char)tolower(*c)}, 1);
    crypto_generichash_final(&state, bytes, sizeof bytes);
    TokenDigest digest;
    sodium_bin2hex(digest.text, sizeof digest.text, bytes, sizeof bytes);
    return digest;
}
