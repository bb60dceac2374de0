#include "session/core/line_buffer.h"

#include <string.h>

#include "base/alloc.h"
#include "text/utf8.h"

const char *line_buffer_get_text(const LineBuffer *line) {
    return line->text ? line->text : "";
}

bool line_buffer_append(LineBuffer *line, int32_t character) {
    if (line->length + UTF8_MAX_CHAR_BYTES >= LINE_BUFFER_CAPACITY) {
        line->has_overflowed = true;
        return false;
    }
    if (!line->text)
        line->text = NEW_ARRAY(char, LINE_BUFFER_CAPACITY);
    line->length += (int)utf8_encode_char(character, line->text + line->length);
    return true;
}

int line_buffer_remove_last(LineBuffer *line) {
    int cell_count = 0;
    while (line->length > 0 && cell_count == 0) {
        int end = line->length--;
        while ((line->text[line->length] & 0xc0) == 0x80)
            line->length--;
        cell_count = utf8_get_width(line->text + line->length);
        explicit_bzero(line->text + line->length, (size_t)(end - line->length));
    }
    line->has_overflowed = false;
    return cell_count;
}

void line_buffer_clear(LineBuffer *line) {
    line_buffer_free_secret(&line->text);
    *line = (LineBuffer){};
}

void line_buffer_free_secret(char **secret) {
    if (*secret)
        explicit_bzero(*secret, strlen(*secret));
    free(*secret);
    *secret = nullptr;
}
