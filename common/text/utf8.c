#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/int_math.h"

static constexpr int32_t REPLACEMENT_CHARACTER = 0xfffd;
static constexpr int32_t ZERO_WIDTH_NON_JOINER = 0x200c;

int32_t utf8_decode_non_ascii(const char **text) {
    int32_t character = 0;
    utf8proc_ssize_t available = (utf8proc_ssize_t)strnlen(*text, UTF8_MAX_CHAR_BYTES);
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, available, &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

int utf8_get_non_ascii_width(int32_t character) {
    // Terminals give a spacing mark one column, although utf8proc reports zero.
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_MC)
        return 1;
    return utf8proc_charwidth(character);
}

size_t utf8_encode_char(int32_t character, char bytes[UTF8_MAX_CHAR_BYTES]) {
    return (size_t)utf8proc_encode_char(character, (uint8_t *)bytes);
}

void utf8_append_char(Buffer *out, int32_t character) {
    out->length += utf8_encode_char(character, buffer_reserve(out, UTF8_MAX_CHAR_BYTES));
}

int utf8_get_width(const char *text) {
    int width = 0;
    while (*text)
        width += utf8_get_char_width(utf8_decode_next(&text));
    return width;
}

size_t utf8_fit_prefix(const char *text, int max_columns) {
    // No character has more columns than bytes.
    size_t length = strnlen(text, (size_t)max_int(max_columns, 0));
    if (!text[length])
        return length;
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        max_columns -= utf8_get_char_width(utf8_decode_next(&next));
        if (max_columns < 0)
            break;
    }
    return (size_t)(end - text);
}

size_t utf8_wrap_line(const char *text, int max_columns, const char **rest) {
    const char *end = text + utf8_fit_prefix(text, max_columns);
    if (*end) {
        const char *space = end;
        while (space > text && *space != ' ')
            space--;
        if (space > text)
            end = space;
        else if (end == text)
            utf8_decode_next(&end);
    }
    *rest = end;
    while (**rest == ' ')
        ++*rest;
    return (size_t)(end - text);
}

static bool is_in_category_range(int32_t character, utf8proc_category_t first,
                                 utf8proc_category_t last) {
    utf8proc_category_t category = utf8proc_category(character);
    return category >= first && category <= last;
}

bool utf8_is_printable(int32_t character) {
    if (character == ZERO_WIDTH_NON_JOINER) // required by Persian orthography
        return true;
    return utf8proc_codepoint_valid(character) && !utf8proc_get_property(character)->ignorable &&
           is_in_category_range(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_ZS);
}

// The invisible characters of emoji sequences (Unicode TS #51).
static bool is_emoji_component(int32_t character) {
    static constexpr int32_t JOINER = 0x200d;
    static constexpr int32_t TEXT_STYLE = 0xfe0e;
    static constexpr int32_t EMOJI_STYLE = 0xfe0f;
    static constexpr int32_t FIRST_TAG = 0xe0020;
    static constexpr int32_t LAST_TAG = 0xe007f;
    return character == JOINER || character == TEXT_STYLE || character == EMOJI_STYLE ||
           (character >= FIRST_TAG && character <= LAST_TAG);
}

bool utf8_is_printable_string(const char *text) {
    for (int32_t previous = 0; *text;) {
        int32_t character = utf8_decode_next(&text);
        // The only ASCII characters that start an emoji sequence are those of keycaps.
        bool follows_base = previous >= 0x80 || (previous && strchr("#*0123456789", previous));
        if (character == REPLACEMENT_CHARACTER ||
            !(utf8_is_printable(character) || (follows_base && is_emoji_component(character))))
            return false;
        previous = character;
    }
    return true;
}

// Removes unprintable characters and applies `options`. The caller frees the result.
static char *normalize_text(const char *text, utf8proc_option_t options) {
    Buffer printable = {};
    while (*text) {
        int32_t character = utf8_decode_next(&text);
        if (character == '\t' || utf8_is_printable(character))
            utf8_append_char(&printable, character == '\t' ? ' ' : character);
    }
    uint8_t *mapped = nullptr;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    if (utf8proc_map((const uint8_t *)buffer_get_text(&printable), 0, &mapped, options) < 0)
        abort(); // the input is valid UTF-8, so this is out of memory
    explicit_bzero(printable.bytes, printable.length);
    buffer_free(&printable);
    return (char *)mapped;
}

void utf8_sanitize(Buffer *out, const char *text) {
    char *composed = normalize_text(text, 0);
    size_t start = out->length;
    int mark_count =
        UTF8_MAX_COMBINING_MARKS; // drops leading marks, which would combine with preceding text
    for (const char *next = composed; *next;) {
        int32_t character = utf8_decode_next(&next);
        if (character == ' ' && out->length == start)
            continue;
        mark_count = utf8_get_char_width(character) ? 0 : mark_count + 1;
        if (mark_count <= UTF8_MAX_COMBINING_MARKS)
            utf8_append_char(out, character);
    }
    while (out->length > start && out->bytes[out->length - 1] == ' ')
        out->length--;
    free(composed);
}

static void fold_text(Buffer *out, const char *text, utf8proc_option_t options) {
    char *folded =
        normalize_text(text, options | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    // Compatibility decomposition can produce capitals, so a second pass folds those.
    char *refolded = normalize_text(folded, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    buffer_append_text(out, refolded);
    free(refolded);
    free(folded);
}

void utf8_fold_case(Buffer *out, const char *text) {
    fold_text(out, text, 0);
}

void utf8_fold_case_and_accents(Buffer *out, const char *text) {
    fold_text(out, text, UTF8PROC_STRIPMARK);
}

int32_t utf8_to_upper(int32_t character) {
    return utf8proc_toupper(character);
}

int32_t utf8_to_lower(int32_t character) {
    return utf8proc_tolower(character);
}

bool utf8_is_letter(int32_t character) {
    return is_in_category_range(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool utf8_is_digit(int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ND;
}

bool utf8_is_mark(int32_t character) {
    return is_in_category_range(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MC);
}

static char transliterate_char(int32_t character) {
    static const char originals[] = "абвгдежзиклмнопрстуфхцчшщъыьэюяієßøæł"
                                    "─│╭╮╰╯┴━█░■·•›‹…×–—‘’“”„«»¡¿↑↓→←";
    static const char replacements[] = "abvgdezziklmnoprstufhccssay'euaiesoal"
                                       "-|+++++=#.#-*><.x--''\"\"\"\"\"!?^v><";
    const char *next = originals;
    for (int i = 0; *next; i++)
        if (utf8_decode_next(&next) == character)
            return replacements[i];
    return '?';
}

char utf8_to_ascii(int32_t character) {
    static constexpr int MAX_DECOMPOSITION_LENGTH = 20;
    int32_t decomposition[MAX_DECOMPOSITION_LENGTH] = {character};
    if (character >= 0x80)
        utf8proc_decompose_char(character, decomposition, MAX_DECOMPOSITION_LENGTH,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, nullptr);
    if (decomposition[0] >= ' ' && decomposition[0] <= '~')
        return (char)decomposition[0];
    int32_t lower = utf8_to_lower(decomposition[0]);
    char replacement = transliterate_char(lower);
    return (char)(lower == decomposition[0] ? replacement : utf8_to_upper(replacement));
}
