#include <stdio.h>

#include "base/count_of.h"
#include "cmocka_include.h"
#include "emulator.h"
#include "grid/rng.h"
#include "terminal/screen_diff.h"

static constexpr int COLUMNS = 71;
static constexpr int ROWS = 9;

static void update_terminal(ScreenDiff *diff, const ScreenBuffer *screen, Palette palette,
                            VTerm *terminal) {
    Buffer bytes = {};
    screen_diff_update(diff, screen, palette, &bytes);
    emulator_feed(terminal, &bytes);
    bytes.length = 0;
    screen_diff_update(diff, screen, palette, &bytes);
    assert_int_equal(bytes.length, 0);
    buffer_free(&bytes);
}

static void draw_random_text(ScreenBuffer *screen, Rng *rng) {
    static const char *const texts[] = {"a",
                                        "word ",
                                        "界",
                                        "世界x",
                                        "e\u0302",
                                        "яz",
                                        "        ",
                                        "x\u0301y",
                                        "界\u0301\u0302",
                                        "─│",
                                        "──────────",
                                        "λ",
                                        "μ…",
                                        "quite a few plain words"};
    const char *text = texts[rng_roll_below(rng, COUNT_OF(texts))];
    TextAttributes attributes = (TextAttributes)rng_roll_below(rng, COLOUR_COUNT);
    attributes |= rng_roll_percent(rng, 20) ? ATTR_BOLD : 0;
    attributes |= rng_roll_percent(rng, 20) ? ATTR_REVERSE : 0;
    int x = rng_roll_below(rng, COLUMNS);
    screen_draw_bytes(screen, x, rng_roll_below(rng, ROWS), text, strlen(text), attributes);
    screen->cursor_x = rng_roll_below(rng, COLUMNS);
    screen->cursor_y = rng_roll_below(rng, ROWS);
}

// The vacated rows at the bottom keep their previous contents.
static void scroll_region_up(ScreenBuffer *screen, int distance) {
    for (int i = screen->scroll_top * COLUMNS; i < (ROWS - distance) * COLUMNS; i++) {
        screen->cells[i] = screen->cells[i + distance * COLUMNS];
        screen->extended_glyphs[i] = screen->extended_glyphs[i + distance * COLUMNS];
    }
}

static void assert_terminal_shows(const ScreenBuffer *screen, VTerm *terminal) {
    Buffer expected = {};
    Buffer actual = {};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        screen_append_cell_text(screen, &screen->cells[i], 1, &expected);
        buffer_append_text(&expected, i % COLUMNS == COLUMNS - 1 ? "\n" : "");
    }
    assert_string_equal(emulator_get_text(terminal, &actual), buffer_get_text(&expected));
    buffer_free(&expected);
    buffer_free(&actual);
}

static void draw_random_frame(ScreenBuffer *screen, Rng *rng, int frame) {
    if (frame % 8 == 0)
        screen_begin_frame(screen, COLUMNS, ROWS, false);
    for (int i = rng_roll_below(rng, frame % 5 ? 8 : 200); i > 0; i--)
        draw_random_text(screen, rng);
    screen->scroll_top = rng_roll_below(rng, ROWS + 1);
    if (frame % 3 == 0)
        scroll_region_up(screen, rng_roll_range(rng, 1, 3));
}

static void test_incremental_updates_match_full_redraw(void **) {
    Rng rng = {1};
    ScreenBuffer screen = {};
    ScreenDiff diff = {};
    VTerm *terminal = emulator_new(COLUMNS, ROWS);
    for (int frame = 0; frame < 600; frame++) {
        draw_random_frame(&screen, &rng, frame);
        Palette palette = (Palette)(frame / 200);
        update_terminal(&diff, &screen, palette, terminal);
        assert_terminal_shows(&screen, terminal);

        ScreenDiff initial_diff = {};
        VTerm *redrawn = emulator_new(COLUMNS, ROWS);
        update_terminal(&initial_diff, &screen, palette, redrawn);
        emulator_assert_equal(terminal, redrawn);
        screen_diff_invalidate(&initial_diff);
        vterm_free(redrawn);
    }
    screen_diff_invalidate(&diff);
    screen_free(&screen);
    vterm_free(terminal);
}

// libvterm has no setting for this, so each narrow character beyond ASCII is replaced by a wide
// one.
static void feed_widened(VTerm *terminal, Buffer *bytes) {
    Buffer widened = {};
    for (const char *next = buffer_get_text(bytes); *next;) {
        int32_t character = utf8_decode_next(&next);
        bool is_widened = character >= 0x80 && utf8_get_char_width(character) == 1;
        utf8_append_char(&widened, is_widened ? (int32_t)U'広' : character);
    }
    emulator_feed(terminal, &widened);
    buffer_free(&widened);
}

// Checks the ASCII text at the start of the row and after each change of attributes. Blanks are
// checked too, to detect cells left from an earlier frame.
static void assert_spans_start_in_their_columns(const ScreenBuffer *screen, VTerm *terminal,
                                                int y) {
    const Cell *row = screen_get_row(screen, y);
    TextAttributes attributes = COLOUR_PLAIN;
    bool is_aligned = true;
    for (int x = 0; x < COLUMNS; x++) {
        if (row[x] && row[x] != SYMBOL_RIGHT_HALF && cell_get_attributes(row[x]) != attributes) {
            attributes = cell_get_attributes(row[x]);
            is_aligned = true;
        }
        is_aligned &= cell_get_symbol(row[x]) < 0x80;
        if (is_aligned)
            assert_int_equal(emulator_get_cell(terminal, (Point){x, y}).chars[0],
                             row[x] ? cell_get_symbol(row[x]) : ' ');
    }
}

static void test_wide_ambiguous_characters_displace_only_their_own_span(void **) {
    Rng rng = {2};
    ScreenBuffer screen = {};
    ScreenDiff diff = {};
    Buffer bytes = {};
    VTerm *terminal = emulator_new(COLUMNS, ROWS);
    for (int frame = 0; frame < 600; frame++) {
        draw_random_frame(&screen, &rng, frame);
        bytes.length = 0;
        screen_diff_update(&diff, &screen, PALETTE_256, &bytes);
        feed_widened(terminal, &bytes);
        for (int y = 0; y < ROWS; y++)
            assert_spans_start_in_their_columns(&screen, terminal, y);
        assert_true(
            point_equal(emulator_get_cursor(terminal), (Point){screen.cursor_x, screen.cursor_y}));
    }
    buffer_free(&bytes);
    screen_diff_invalidate(&diff);
    screen_free(&screen);
    vterm_free(terminal);
}

static void test_restore_recovers_original_terminal_state(void **) {
    VTerm *terminal = emulator_new(COLUMNS, ROWS);
    VTerm *reference = emulator_new(COLUMNS, ROWS);
    Buffer bytes = {};
    buffer_append_text(&bytes, "$ telnet\r\n");
    emulator_feed(reference, &bytes);

    ScreenBuffer screen = {};
    ScreenDiff diff = {};
    screen_begin_frame(&screen, COLUMNS, ROWS, false);
    screen_draw_text(&screen, 3, 3, COLUMNS, "game", COLOUR_RED | ATTR_REVERSE);
    screen_diff_update(&diff, &screen, PALETTE_256, &bytes);
    screen_diff_restore_terminal(&diff, &bytes);
    emulator_feed(terminal, &bytes);

    bytes.length = 0;
    buffer_append_text(&bytes, "a line that is long enough to wrap at the margin");
    emulator_feed(terminal, &bytes);
    emulator_feed(reference, &bytes);
    emulator_assert_equal(terminal, reference);
    buffer_free(&bytes);
    screen_free(&screen);
    vterm_free(terminal);
    vterm_free(reference);
}

static void draw_list(ScreenBuffer *screen, int first) {
    static const char *const lines[] = {"One long line of the list", "Δύο, which follows it",
                                        "Three is here as well", "4"};
    screen_begin_frame(screen, COLUMNS, ROWS, false);
    screen->scroll_top = ROWS - 3;
    screen_draw_text(screen, 0, screen->scroll_top - 1, COLUMNS, "This stays", COLOUR_PLAIN);
    for (int i = 0; i < 3; i++)
        screen_draw_text(screen, 0, screen->scroll_top + i, COLUMNS, lines[first + i],
                         COLOUR_PLAIN);
}

static void test_scroll_region_is_scrolled_instead_of_redrawn(void **) {
    ScreenBuffer screen = {};
    ScreenDiff diff = {};
    Buffer bytes = {};
    for (int first = 0; first < 2; first++) {
        bytes.length = 0;
        draw_list(&screen, first);
        screen_diff_update(&diff, &screen, PALETTE_256, &bytes);
    }
    char expected[2 * COLUMNS];
    snprintf(expected, sizeof expected, "\033[7H\033[M\033[9H \b\033[70@%-70s\033[1H", "4");
    assert_string_equal(buffer_get_text(&bytes), expected);
    assert_non_null(diff.extended_glyphs);
    screen_begin_frame(&screen, COLUMNS, ROWS, false);
    screen_diff_update(&diff, &screen, PALETTE_256, &bytes);
    assert_null(diff.extended_glyphs);
    buffer_free(&bytes);
    screen_diff_invalidate(&diff);
    screen_free(&screen);
}

static void test_symbols_round_trip_and_are_narrow(void **) {
    for (int32_t character = ' '; character < 0x3100; character++) {
        int symbol = cell_encode_symbol(character);
        if (symbol == SYMBOL_EXTENDED)
            continue;
        assert_int_equal(cell_decode_symbol(symbol), character);
        assert_in_range(utf8_get_char_width(character), 0, 1);
    }
    for (const char *common_characters = "─│┴▬∙·╭╯…„“ñßяЁ›←"; *common_characters;)
        assert_int_not_equal(cell_encode_symbol(utf8_decode_next(&common_characters)),
                             SYMBOL_EXTENDED);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_incremental_updates_match_full_redraw),
        cmocka_unit_test(test_wide_ambiguous_characters_displace_only_their_own_span),
        cmocka_unit_test(test_restore_recovers_original_terminal_state),
        cmocka_unit_test(test_scroll_region_is_scrolled_instead_of_redrawn),
        cmocka_unit_test(test_symbols_round_trip_and_are_narrow),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
