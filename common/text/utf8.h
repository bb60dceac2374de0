// UTF-8 decoding, terminal column widths and Unicode normalization. Strings are NUL-terminated, and
// a malformed byte decodes as U+FFFD. Functions append to `out`, which must not contain `text`.
#pragma once

#include <stdint.h>

#include "base/buffer.h"

static constexpr int UTF8_MAX_COMBINING_MARKS = 2;
static constexpr int UTF8_MAX_CHAR_BYTES = 4;

// The slow paths of the two inline functions below.
int32_t utf8_decode_non_ascii(const char **text);
int utf8_get_non_ascii_width(int32_t character);

// Returns the code point at `*text`, and advances `*text` past it.
static inline int32_t utf8_decode_next(const char **text) {
    return (unsigned char)**text < 0x80 ? *(*text)++ : utf8_decode_non_ascii(text);
}

// Returns the width in columns: 0 for a combining mark, 2 for a wide character.
static inline int utf8_get_char_width(int32_t character) {
    return character < 0x80 ? 1 : utf8_get_non_ascii_width(character);
}

// Returns the number of bytes written. Does not write a NUL.
size_t utf8_encode_char(int32_t character, char bytes[UTF8_MAX_CHAR_BYTES]);
void utf8_append_char(Buffer *out, int32_t character);
int utf8_get_width(const char *text);
// Returns the byte length of the longest prefix of `text` that fits in `max_columns`.
size_t utf8_fit_prefix(const char *text, int max_columns);
// Returns the byte length of the first line, which ends at a space if possible and is empty only if
// `text` is. Sets `*rest` to the start of the next line.
size_t utf8_wrap_line(const char *text, int max_columns, const char **rest);

// Whether `character` is safe to send to another user's terminal: it is assigned, and is not a
// control, an invisible format character or a bidirectional override.
bool utf8_is_printable(int32_t character);
// Whether `text` is valid UTF-8 and all printable, apart from the joiners, variation selectors and
// tags that follow a character in an emoji sequence.
bool utf8_is_printable_string(const char *text);
// Appends the printable characters of `text` in NFC, with at most UTF8_MAX_COMBINING_MARKS marks
// per character, and without leading or trailing spaces.
void utf8_sanitize(Buffer *out, const char *text);
// Appends the NFKC case folding, which is equal for strings that differ only in case or form.
void utf8_fold_case(Buffer *out, const char *text);
// As utf8_fold_case(), and removes accents, for lenient matching of player input.
void utf8_fold_case_and_accents(Buffer *out, const char *text);
int32_t utf8_to_upper(int32_t character);
int32_t utf8_to_lower(int32_t character);
bool utf8_is_letter(int32_t character);
bool utf8_is_digit(int32_t character);
bool utf8_is_mark(int32_t character);
// Returns the most similar printable ASCII character, or '?'.
char utf8_to_ascii(int32_t character);
