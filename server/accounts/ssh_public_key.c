#include "accounts/ssh_public_key.h"

#include <sodium.h>
#include <string.h>

#include "base/count_of.h"

static constexpr size_t KEY_BLOB_MAX_BYTES = 2200; // enough for RSA at 16,384 bits

// A key blob is a sequence of strings, each after a 32-bit length. The first is the key type. See
// RFC 4253, 5656 and 8709, and OpenSSH's PROTOCOL.u2f.
static const struct {
    const char *type;
    int string_count;
} key_types[] = {
    {"ssh-ed25519", 2},
    {"ssh-rsa", 3},
    {"ecdsa-sha2-nistp256", 3},
    {"ecdsa-sha2-nistp384", 3},
    {"ecdsa-sha2-nistp521", 3},
    {"sk-ssh-ed25519@openssh.com", 3},
    {"sk-ecdsa-sha2-nistp256@openssh.com", 4},
};

typedef struct {
    const char *text;
    size_t length;
} KeyField;

static KeyField parse_field(const char **text) {
    static const char spaces[] = " \t\r\n";
    *text += strspn(*text, spaces);
    KeyField field = {*text, strcspn(*text, spaces)};
    *text += field.length;
    return field;
}

static bool is_field_equal(KeyField field, const char *text) {
    return field.length == strlen(text) && memcmp(field.text, text, field.length) == 0;
}

static bool is_blob_valid(const unsigned char *blob, size_t remaining_length, const char *type,
                          int string_count) {
    for (int i = 0; i < string_count; i++) {
        if (remaining_length < 4)
            return false;
        size_t length = (size_t)blob[0] << 24 | (size_t)(blob[1] << 16 | blob[2] << 8 | blob[3]);
        if (length > remaining_length - 4 ||
            (i == 0 && !is_field_equal((KeyField){(const char *)blob + 4, length}, type)))
            return false;
        blob += 4 + length;
        remaining_length -= 4 + length;
    }
    return remaining_length == 0;
}

// Returns the length of the blob, or 0 if `encoded` is not base64.
static size_t decode_blob(KeyField encoded, unsigned char blob[KEY_BLOB_MAX_BYTES]) {
    size_t length = 0;
    int status = sodium_base642bin(blob, KEY_BLOB_MAX_BYTES, encoded.text, encoded.length, nullptr,
                                   &length, nullptr, sodium_base64_VARIANT_ORIGINAL);
    return status == 0 ? length : 0;
}

void ssh_public_key_describe(const char *key, Buffer *description) {
    KeyField type = parse_field(&key);
    unsigned char blob[KEY_BLOB_MAX_BYTES], digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, blob, decode_blob(parse_field(&key), blob));
    char fingerprint[sodium_base64_ENCODED_LEN(sizeof digest, sodium_base64_VARIANT_ORIGINAL)];
    sodium_bin2base64(fingerprint, sizeof fingerprint, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    buffer_format(description, "%.*s SHA256:%s", (int)type.length, type.text, fingerprint);
}

bool ssh_public_key_parse(const char *line, Buffer *key) {
    KeyField type = parse_field(&line);
    KeyField encoded = parse_field(&line);
    unsigned char blob[KEY_BLOB_MAX_BYTES];
    size_t length = decode_blob(encoded, blob);
    for (int i = 0; i < COUNT_OF(key_types); i++) {
        if (is_field_equal(type, key_types[i].type) &&
            is_blob_valid(blob, length, key_types[i].type, key_types[i].string_count)) {
            buffer_format(key, "%s %.*s", key_types[i].type, (int)encoded.length, encoded.text);
            return true;
        }
    }
    return false;
}
