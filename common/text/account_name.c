#include "text/account_name.h"

#include <string.h>

#include "base/count_of.h"
#include "text/utf8.h"

static constexpr int NAME_MIN_COLUMNS = 2;
static constexpr int NAME_MAX_COLUMNS = 16;

// Returns a script identifier: one value for each range listed below, and otherwise the start of
// the character's 128-code-point block.
static int get_script(int32_t character) {
    enum { LATIN, GREEK, CYRILLIC, ARABIC, EAST_ASIAN };
    static constexpr int BLOCK_SIZE = 0x80;
    static const struct {
        int32_t first, last;
        int script;
    } ranges[] = {
        {0x0000, 0x024f, LATIN},      {0x0259, 0x0259, LATIN},      {0x0370, 0x03ff, GREEK},
        {0x0400, 0x052f, CYRILLIC},   {0x0600, 0x06ff, ARABIC},     {0x0750, 0x077f, ARABIC},
        {0x1100, 0x11ff, EAST_ASIAN}, {0x1200, 0x137f, 0x1200},     {0x1400, 0x167f, 0x1400},
        {0x0530, 0x058f, 0x530},      {0x1e00, 0x1eff, LATIN},      {0x1f00, 0x1fff, GREEK},
        {0x3000, 0x9fff, EAST_ASIAN}, {0xac00, 0xd7ff, EAST_ASIAN}, {0x20000, 0x3ffff, EAST_ASIAN},
    };
    for (int i = 0; i < COUNT_OF(ranges); i++)
        if (character >= ranges[i].first && character <= ranges[i].last)
            return ranges[i].script;
    return character / BLOCK_SIZE * BLOCK_SIZE;
}

static bool is_separator(int32_t character) {
    return character == '-' || character == '_' || character == '\'' || character == '.';
}

// Combining accents are valid in any script. A mark of another script would be nearly invisible.
static bool is_mark_in_script(int script, int32_t character) {
    bool is_accent = character >= 0x300 && character <= 0x36f;
    return utf8_is_mark(character) && (is_accent || get_script(character) == script);
}

// A letter, then letters of the same script, marks, digits and non-consecutive separators.
static bool is_well_formed(const char *folded_name) {
    int32_t previous = utf8_decode_next(&folded_name);
    if (!utf8_is_letter(previous))
        return false;
    int script = get_script(previous);
    while (*folded_name) {
        int32_t character = utf8_decode_next(&folded_name);
        bool is_valid = character >= '0' && character <= '9';
        if (utf8_is_letter(character) || (utf8_is_digit(character) && !is_valid))
            is_valid = get_script(character) == script;
        else if (is_mark_in_script(script, character) || is_separator(character))
            is_valid = !is_separator(previous);
        if (!is_valid)
            return false;
        previous = character;
    }
    return !is_separator(previous);
}

// Symbols such as ™ fold to letters, so the display name is checked as well as the folded name.
static bool has_only_name_characters(const char *text) {
    while (*text) {
        int32_t character = utf8_decode_next(&text);
        if (!utf8_is_letter(character) && !utf8_is_digit(character) && !utf8_is_mark(character) &&
            !is_separator(character))
            return false;
    }
    return true;
}

static bool is_printable(const char *text) {
    while (*text)
        if (!utf8_is_printable(utf8_decode_next(&text)))
            return false;
    return true;
}

// Phones and macOS replace a typed apostrophe with one of these.
static bool is_typographic_apostrophe(int32_t character) {
    return character == U'\u2019' || character == U'\u2018' || character == U'\u02bc';
}

void account_name_normalize_apostrophes(Buffer *out, const char *text) {
    while (*text) {
        int32_t character = utf8_decode_next(&text);
        utf8_append_char(out, is_typographic_apostrophe(character) ? '\'' : character);
    }
}

bool account_name_validate(const char *input, char name[ACCOUNT_NAME_SIZE],
                           char folded_name[ACCOUNT_NAME_SIZE]) {
    Buffer display_name = {};
    Buffer folded = {};
    Buffer normalized = {};
    account_name_normalize_apostrophes(&normalized, input);
    utf8_sanitize(&display_name, buffer_get_text(&normalized));
    buffer_free(&normalized);
    utf8_fold_case(&folded, buffer_get_text(&display_name));
    int width = utf8_get_width(buffer_get_text(&display_name));
    bool is_valid = is_printable(input) && width >= NAME_MIN_COLUMNS && width <= NAME_MAX_COLUMNS &&
                    display_name.length < ACCOUNT_NAME_SIZE && folded.length < ACCOUNT_NAME_SIZE &&
                    has_only_name_characters(display_name.bytes) &&
                    is_well_formed(buffer_get_text(&folded));
    if (is_valid) {
        memcpy(name, display_name.bytes, display_name.length + 1);
        memcpy(folded_name, folded.bytes, folded.length + 1);
    }
    buffer_free(&display_name);
    buffer_free(&folded);
    return is_valid;
}
