#include "terminal/screen_buffer.h"

#include <assert.h>

#include "base/hash.h"
#include "base/int_math.h"

void screen_begin_frame(ScreenBuffer *screen, int columns, int rows, bool is_ascii_only) {
    int count = columns * rows;
    if (count > screen->capacity) {
        screen->cells =
            alloc_resize(screen->cells, (size_t)count + CELL_VECTOR_LENGTH, sizeof(Cell));
        screen->extended_glyphs =
            alloc_resize(screen->extended_glyphs, (size_t)count, sizeof(ExtendedGlyph));
        screen->capacity = count;
    }
    memset(screen->cells, 0, ((size_t)count + CELL_VECTOR_LENGTH) * sizeof(Cell));
    screen->columns = columns;
    screen->rows = screen->scroll_top = rows;
    screen->has_extended_glyphs = false;
    screen->cursor_x = screen->cursor_y = 0;
    screen->is_ascii_only = is_ascii_only;
    screen->clusters.count = 0;
    assert(rows <= TERMINAL_MAX_ROWS);
    for (int y = 0; y < rows; y++)
        screen->drawn_columns[y] = (DrawnColumns){.second_end = (int16_t)columns};
}

void screen_retain_rows(ScreenBuffer *screen, int x, int y, int rows) {
    for (int i = 0; i < rows; i++)
        screen->drawn_columns[y + i].second_end = (int16_t)x;
}

void screen_retain_except(ScreenBuffer *screen, ScreenRect area, ScreenRect exception) {
    for (int y = area.y; y < area.y + area.height; y++)
        screen->drawn_columns[y].second_start = (int16_t)area.width;
    for (int y = exception.y; y < exception.y + exception.height; y++) {
        screen->drawn_columns[y].first_start = (int16_t)exception.x;
        screen->drawn_columns[y].first_end = (int16_t)(exception.x + exception.width);
    }
}

void screen_free(ScreenBuffer *screen) {
    free(screen->cells);
    free(screen->extended_glyphs);
    VEC_FREE(screen->clusters);
    *screen = (ScreenBuffer){};
}

// Blanks a wide character that straddles the left edge of column `x`.
static void clear_split_character(const ScreenBuffer *screen, Cell *row, int x) {
    if (x < screen->columns && row[x] == SYMBOL_RIGHT_HALF)
        row[x - 1] = row[x] = 0;
}

void screen_fill_rect(ScreenBuffer *screen, ScreenRect rect, int32_t character,
                      TextAttributes attributes) {
    int symbol = screen->is_ascii_only ? utf8_to_ascii(character) : cell_encode_symbol(character);
    assert(symbol != SYMBOL_EXTENDED);
    Cell cell = cell_make(symbol, attributes);
    int left = max_int(rect.x, 0);
    int right = min_int(rect.x + rect.width, screen->columns);
    int bottom = min_int(rect.y + rect.height, screen->rows);
    for (int y = max_int(rect.y, 0); y < bottom && left < right; y++) {
        Cell *row = screen_get_row(screen, y);
        clear_split_character(screen, row, left);
        clear_split_character(screen, row, right);
        int x = left;
        for (CellVector cells = cell + (CellVector){}; x + CELL_VECTOR_LENGTH <= right;
             x += CELL_VECTOR_LENGTH)
            memcpy(row + x, &cells, sizeof cells);
        for (; x < right; x++)
            row[x] = cell;
    }
}

void screen_draw_char(ScreenBuffer *screen, int x, int y, int32_t character,
                      TextAttributes attributes) {
    screen_fill_rect(screen, (ScreenRect){x, y, 1, 1}, character, attributes);
}

static const GraphemeCluster *find_cluster(const ScreenBuffer *screen, ExtendedGlyph id) {
    VEC_EACH (cluster, screen->clusters)
        if (cluster->id == id)
            return cluster;
    return nullptr;
}

static ExtendedGlyph get_glyph(const ScreenBuffer *screen, const Cell *cell) {
    int symbol = cell_get_symbol(*cell);
    return symbol == SYMBOL_EXTENDED ? screen->extended_glyphs[cell - screen->cells]
                                     : (ExtendedGlyph)cell_decode_symbol(symbol);
}

static void set_extended_glyph(ScreenBuffer *screen, Cell *cell, ExtendedGlyph glyph,
                               TextAttributes attributes) {
    *cell = cell_make(SYMBOL_EXTENDED, attributes);
    screen->extended_glyphs[cell - screen->cells] = glyph;
    screen->has_extended_glyphs = true;
}

// A cluster's id is a hash of its text, so frames can be compared without storing the text.
static void add_combining_mark(ScreenBuffer *screen, Cell *cell, int32_t mark) {
    GraphemeCluster cluster = {};
    ExtendedGlyph base_glyph = get_glyph(screen, cell);
    const GraphemeCluster *base_cluster = find_cluster(screen, base_glyph);
    if (base_cluster)
        cluster = *base_cluster;
    else
        utf8_encode_char((int32_t)base_glyph, cluster.text);
    utf8_encode_char(mark, cluster.text + strlen(cluster.text));
    cluster.id = GLYPH_CLUSTER_FLAG | (hash_string(cluster.text) & (GLYPH_CLUSTER_FLAG - 1));
    if (!find_cluster(screen, cluster.id))
        VEC_PUSH(screen->clusters, cluster);
    set_extended_glyph(screen, cell, cluster.id, cell_get_attributes(*cell));
}

static void set_character(ScreenBuffer *screen, Cell *cell, int32_t character, int width,
                          TextAttributes attributes) {
    if (character < ' ' || character == 0x7f || (screen->is_ascii_only && character > '~'))
        character = (unsigned char)utf8_to_ascii(character);
    int symbol = cell_encode_symbol(character);
    if (symbol == SYMBOL_EXTENDED)
        set_extended_glyph(screen, cell, (ExtendedGlyph)character, attributes);
    else
        *cell = cell_make(symbol, attributes);
    if (width == 2)
        cell[1] = screen->is_ascii_only ? 0 : SYMBOL_RIGHT_HALF;
}

// The fast path. Writes the printable ASCII prefix of `text`, and returns its length.
static int draw_ascii(Cell *cells, const char *text, int count, TextAttributes attributes) {
    Cell attribute_bits = cell_make(0, attributes), space = cell_make(' ', attributes);
    int i = 0;
    for (; i + CELL_VECTOR_LENGTH <= count; i += CELL_VECTOR_LENGTH) {
        CellByteVector bytes;
        memcpy(&bytes, text + i, sizeof bytes);
        if ((uint64_t)((bytes < ' ') | (bytes > '~')))
            break;
        CellVector symbols = __builtin_convertvector(bytes, CellVector),
                   spaces = (CellVector)(symbols == ' ');
        symbols = ((symbols | attribute_bits) & ~spaces) | (spaces & space);
        memcpy(cells + i, &symbols, sizeof symbols);
    }
    for (; i < count && text[i] >= ' ' && text[i] <= '~'; i++)
        cells[i] = text[i] == ' ' ? space : (Cell)(attribute_bits | text[i]);
    return i;
}

int screen_draw_bytes(ScreenBuffer *screen, int x, int y, const char *text, size_t length,
                      TextAttributes attributes) {
    if (x < 0 || y < 0 || y >= screen->rows || x >= screen->columns)
        return x;
    Cell *row = screen_get_row(screen, y);
    int start = x;
    bool starts_on_right_half = row[start] == SYMBOL_RIGHT_HALF;
    Cell *base = nullptr;
    int mark_count = 0;
    for (const char *end = text + length; text < end;) {
        int ascii_length =
            draw_ascii(row + x, text, min_int((int)(end - text), screen->columns - x), attributes);
        if (ascii_length) {
            text += ascii_length;
            x += ascii_length;
            base = &row[x - 1];
            mark_count = 0;
        }
        if (text == end)
            break;
        int32_t character = utf8_decode_next(&text);
        int width = utf8_get_char_width(character);
        if (x + width > screen->columns)
            break;
        if (width) {
            base = &row[x];
            mark_count = 0;
            set_character(screen, base, character, width, attributes);
            x += width;
        } else if (base && *base && !screen->is_ascii_only && utf8_is_mark(character) &&
                   mark_count++ < UTF8_MAX_COMBINING_MARKS) {
            add_combining_mark(screen, base, character);
        }
    }
    if (x > start && starts_on_right_half)
        row[start - 1] = 0;
    if (x > start && x < screen->columns && row[x] == SYMBOL_RIGHT_HALF)
        row[x] = 0;
    return x;
}

int screen_draw_text(ScreenBuffer *screen, int x, int y, int end, const char *text,
                     TextAttributes attributes) {
    if (x >= end)
        return x;
    size_t length = utf8_fit_prefix(text, end - x);
    if (!text[length])
        return screen_draw_bytes(screen, x, y, text, length, attributes);
    x = screen_draw_bytes(screen, x, y, text, utf8_fit_prefix(text, end - x - 1), attributes);
    screen_draw_char(screen, x, y, U'…', attributes);
    return x + 1;
}

static char *encode_non_ascii_cell(const ScreenBuffer *screen, const Cell *cell, char *out) {
    if (*cell == SYMBOL_RIGHT_HALF)
        return out;
    ExtendedGlyph glyph = get_glyph(screen, cell);
    const GraphemeCluster *cluster = find_cluster(screen, glyph);
    return cluster ? stpcpy(out, cluster->text) : out + utf8_encode_char((int32_t)glyph, out);
}

void screen_append_cell_text(const ScreenBuffer *screen, const Cell *cells, int count,
                             Buffer *out) {
    char *next = buffer_reserve(out, (size_t)count * sizeof(GraphemeCluster));
    for (int i = 0; i < count; i++) {
        int symbol = cell_get_symbol(cells[i]);
        if (symbol < 0x80)
            *next++ = (char)max_int(symbol, ' ');
        else
            next = encode_non_ascii_cell(screen, &cells[i], next);
    }
    buffer_set_end(out, next);
}
