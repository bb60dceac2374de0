#include "text_file/line_reader.h"

#include <errno.h>
#include <stdio.h>
#include <utf8proc.h>

static constexpr utf8proc_int32_t BYTE_ORDER_MARK = 0xfeff;
static constexpr utf8proc_int32_t ZERO_WIDTH_SPACE = 0x200b;

char *text_file_trim(char *text) {
    text += strspn(text, TEXT_FILE_BLANKS);
    for (char *end = text + strlen(text); end > text && strchr(TEXT_FILE_BLANKS, end[-1]); end--)
        end[-1] = '\0';
    return text;
}

// Terminal controls, and the bidirectional controls that reorder the surrounding text.
static bool is_control(utf8proc_int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    utf8proc_propval_t bidi = property->bidi_class;
    return property->category == UTF8PROC_CATEGORY_CC ||
           property->category == UTF8PROC_CATEGORY_ZL ||
           property->category == UTF8PROC_CATEGORY_ZP || bidi == UTF8PROC_BIDI_CLASS_LRE ||
           bidi == UTF8PROC_BIDI_CLASS_LRO || bidi == UTF8PROC_BIDI_CLASS_RLE ||
           bidi == UTF8PROC_BIDI_CLASS_RLO || bidi == UTF8PROC_BIDI_CLASS_PDF ||
           bidi >= UTF8PROC_BIDI_CLASS_LRI;
}

static void add_line(TextFile *file, int number, char *text) {
    TextLine line = {.number = number, .indent = (int)strspn(text, TEXT_FILE_BLANKS)};
    if (!text[line.indent])
        return;
    for (char *tab = strchr(text, '\t'); tab && tab < text + line.indent;
         tab = strchr(tab + 1, '\t'))
        line.indent_tab_count++;
    line.text = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text_file_trim(text));
    if (!line.text)
        abort(); // `text` is valid UTF-8, so this is out of memory
    VEC_PUSH(file->lines, line);
}

[[nodiscard]] static bool decode_line(TextFile *file, int number, const char *bytes,
                                      size_t length) {
    char text[TEXT_FILE_MAX_LINE_BYTES + 1];
    char *end = text;
    for (size_t offset = 0, column = 1; offset < length; column++) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)bytes + offset,
                                                 (utf8proc_ssize_t)(length - offset), &character);
        if (size < 0 || character == '\0') {
            diagnostics_add(file->errors, file->path, number,
                            "column %zu is not UTF-8 text; save the file as UTF-8", column);
            return false;
        }
        if (character != '\t' && is_control(character)) {
            diagnostics_add(file->errors, file->path, number,
                            "column %zu holds the control character U+%04X", column,
                            (unsigned)character);
            return false;
        }
        offset += (size_t)size;
        if (offset > TEXT_FILE_MAX_LINE_BYTES) {
            diagnostics_add(file->errors, file->path, number, "the line is longer than %zu bytes",
                            TEXT_FILE_MAX_LINE_BYTES);
            return false;
        }
        if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
            *end++ = ' ';
        else if (character != BYTE_ORDER_MARK && character != ZERO_WIDTH_SPACE)
            end += utf8proc_encode_char(character, (utf8proc_uint8_t *)end);
    }
    *end = '\0';
    add_line(file, number, text);
    return true;
}

void text_file_decode(TextFile *file, const char *bytes, size_t length) {
    int number = 0;
    for (size_t start = 0; start < length;) {
        size_t end = start;
        while (end < length && bytes[end] != '\n' && bytes[end] != '\r')
            end++;
        if (!decode_line(file, ++number, bytes + start, end - start)) {
            text_file_free(file);
            return;
        }
        bool is_crlf = end + 1 < length && bytes[end] == '\r' && bytes[end + 1] == '\n';
        start = end + 1 + is_crlf;
    }
}

void text_file_read(TextFile *file) {
    Buffer contents = {};
    FILE *stream = fopen(file->path, "rb");
    while (stream && !feof(stream) && !ferror(stream) && contents.length <= TEXT_FILE_MAX_BYTES)
        contents.length += fread(buffer_reserve(&contents, BUFSIZ), 1, BUFSIZ, stream);
    if (!stream || ferror(stream))
        diagnostics_add(file->errors, file->path, 0, "cannot be read: %s", strerror(errno));
    else if (contents.length > TEXT_FILE_MAX_BYTES)
        diagnostics_add(file->errors, file->path, 0, "is larger than %zu MB",
                        TEXT_FILE_MAX_BYTES >> 20);
    else
        text_file_decode(file, contents.bytes, contents.length);
    if (stream)
        fclose(stream);
    buffer_free(&contents);
}

void text_file_free(TextFile *file) {
    VEC_EACH (line, file->lines)
        free(line->text);
    VEC_FREE(file->lines);
}
