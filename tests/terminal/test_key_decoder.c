#include <string.h>

#include "cmocka_include.h"
#include "terminal/key_decoder.h"

static constexpr int MAX_EXPECTED_KEYS = 16;

static void assert_decodes(KeyDecoder *decoder, const char *bytes, size_t length,
                           const Key *expected) {
    for (size_t i = 0; i < length; i++) {
        Key keys[MAX_KEYS_PER_BYTE];
        int count = key_decoder_feed_byte(decoder, (uint8_t)bytes[i], keys);
        for (int k = 0; k < count; k++)
            assert_int_equal(keys[k], *expected++);
    }
    assert_int_equal(*expected, KEY_NONE);
}

#define ASSERT_FEED_YIELDS(decoder, bytes, ...)                                                    \
    assert_decodes((decoder), (bytes), sizeof(bytes) - 1, (Key[MAX_EXPECTED_KEYS]){__VA_ARGS__})
#define ASSERT_DECODES(bytes, ...) ASSERT_FEED_YIELDS(&(KeyDecoder){}, bytes, __VA_ARGS__)

static void test_each_line_ending_decodes_to_one_enter(void **) {
    ASSERT_DECODES("\ra\r\0b\r\nc\nd", KEY_ENTER, 'a', KEY_ENTER, 'b', KEY_ENTER, 'c', KEY_ENTER,
                   'd');
    ASSERT_DECODES("\r\r\n\n\r\0\n", KEY_ENTER, KEY_ENTER, KEY_ENTER, KEY_ENTER);
}

static void test_escape_sequences_decode_to_keys(void **) {
    ASSERT_DECODES("\033[B\033OA\033[1;5C\033[D", KEY_DOWN, KEY_UP, KEY_RIGHT, KEY_LEFT);
    ASSERT_DECODES("\033[1~\033[4~\033[5~\033[6~\033[H", KEY_HOME, KEY_END, KEY_PAGE_UP,
                   KEY_PAGE_DOWN, KEY_HOME);
    ASSERT_DECODES("\033OP\033[11~\033[G\033[Z\b", KEY_F1, KEY_F1, KEY_CENTRE, KEY_BACK_TAB,
                   KEY_BACKSPACE);
    ASSERT_DECODES("\033Oq\033Oy\033OM", '1', '9', KEY_ENTER);
}

static void test_shift_is_decoded_in_xterm_and_rxvt_forms(void **) {
    ASSERT_DECODES("\033[1;2A\033[1;2B\033[1;2C\033[1;2D\033[C", KEY_SHIFT_UP, KEY_SHIFT_DOWN,
                   KEY_SHIFT_RIGHT, KEY_SHIFT_LEFT, KEY_RIGHT);
    ASSERT_DECODES("\033[1;2H\033[1;2F\033[5;2~\033[6;2~", KEY_SHIFT_HOME, KEY_SHIFT_END,
                   KEY_SHIFT_PAGE_UP, KEY_SHIFT_PAGE_DOWN);
    ASSERT_DECODES("\033O2C\033O1;2C\033[1;6C", KEY_SHIFT_RIGHT, KEY_SHIFT_RIGHT, KEY_SHIFT_RIGHT);
    ASSERT_DECODES("\033[a\033[b\033[c\033[d", KEY_SHIFT_UP, KEY_SHIFT_DOWN, KEY_SHIFT_RIGHT,
                   KEY_SHIFT_LEFT);
    ASSERT_DECODES("\033[7$\033[8$\033[5$\033[6$\033[3$x", KEY_SHIFT_HOME, KEY_SHIFT_END,
                   KEY_SHIFT_PAGE_UP, KEY_SHIFT_PAGE_DOWN, KEY_UNKNOWN, 'x');
}

static void test_terminal_reports_are_not_decoded_as_shifted_keys(void **) {
    ASSERT_DECODES("\033[?1;2c\033[0;2c\033[6c\033[?7;2$y\033[4;2$yx", KEY_UNKNOWN, KEY_UNKNOWN,
                   KEY_UNKNOWN, KEY_UNKNOWN, KEY_UNKNOWN, 'x');
}

static void test_unknown_sequences_are_fully_consumed(void **) {
    ASSERT_DECODES("\033[99999999999999999999~\033[[A\033[24;80Rx", KEY_UNKNOWN, KEY_UNKNOWN,
                   KEY_UNKNOWN, 'x');
    ASSERT_DECODES("\033]0;title\aa\033Pdata\033\\b", 'a', 'b');
    ASSERT_DECODES("\033[\r", KEY_ENTER);
}

static void test_lone_escape_is_reported_on_timeout_or_next_key(void **) {
    ASSERT_DECODES("\033j\033\033[A", KEY_ESCAPE, 'j', KEY_ESCAPE, KEY_UP);
    KeyDecoder decoder = {};
    assert_int_equal(key_decoder_get_timeout_ms(&decoder), 0);
    ASSERT_FEED_YIELDS(&decoder, "\033", KEY_NONE);
    assert_in_range(key_decoder_get_timeout_ms(&decoder), 1, 100);
    assert_int_equal(key_decoder_flush(&decoder), KEY_ESCAPE);
    ASSERT_FEED_YIELDS(&decoder, "[B", KEY_DOWN);
}

static void test_malformed_utf8_decodes_to_unknown_key(void **) {
    ASSERT_DECODES("я界😀", 0x44f, 0x754c, 0x1f600);
    ASSERT_DECODES("\xd1z\x80\xff", KEY_UNKNOWN, 'z', KEY_UNKNOWN, KEY_UNKNOWN);
    ASSERT_DECODES("\xc0\x9b\xc2\x9b\xed\xa0\x80\xf4\x90\x80\x80", KEY_UNKNOWN, KEY_UNKNOWN,
                   KEY_UNKNOWN, KEY_UNKNOWN);
}

static void test_paste_ends_on_end_marker_or_timeout(void **) {
    KeyDecoder decoder = {};
    ASSERT_FEED_YIELDS(&decoder, "\033[200~a", 'a');
    assert_true(decoder.is_pasting);
    ASSERT_FEED_YIELDS(&decoder, "\033[201~", KEY_NONE);
    assert_false(decoder.is_pasting);
    ASSERT_FEED_YIELDS(&decoder, "\033[200~", KEY_NONE);
    assert_true(key_decoder_get_timeout_ms(&decoder) > 0);
    key_decoder_flush(&decoder);
    assert_false(decoder.is_pasting);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_line_ending_decodes_to_one_enter),
        cmocka_unit_test(test_escape_sequences_decode_to_keys),
        cmocka_unit_test(test_shift_is_decoded_in_xterm_and_rxvt_forms),
        cmocka_unit_test(test_terminal_reports_are_not_decoded_as_shifted_keys),
        cmocka_unit_test(test_unknown_sequences_are_fully_consumed),
        cmocka_unit_test(test_lone_escape_is_reported_on_timeout_or_next_key),
        cmocka_unit_test(test_malformed_utf8_decodes_to_unknown_key),
        cmocka_unit_test(test_paste_ends_on_end_marker_or_timeout),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
