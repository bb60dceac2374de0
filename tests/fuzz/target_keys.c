// Fuzzes the key decoder, and the sanitizing of the text that it produces.
#include <utf8proc.h>

#include "base/count_of.h"
#include "target.h"
#include "terminal/key_decoder.h"
#include "text/utf8.h"

static void set_up(SeedList *seeds) {
    static const char *const inputs[] = {
        "hjkl\r\n\r\n\b\x7f\t",
        "\033[A\033OB\033[5~\033[1;2C\033[c\033[7$\033[[A\033Ot\033[Z\033\033",
        "\033[200~pasted\r\n\033[201~\033]0;title\a\033P1$r\033\\",
        " Здравей, 世界 e\u0301\u0302\u0303 \u202e\u202c\u200b 🗡 \u1100\u1161 ",
    };
    for (int i = 0; i < COUNT_OF(inputs); i++)
        target_add_seed(seeds, i, inputs[i], strlen(inputs[i]));
}

// Appends the decoded character keys to `text`. Simulates an input timeout every `timeout_interval`
// bytes, or never if that is 0.
static void decode_keys(KeyDecoder *decoder, const char *bytes, size_t length,
                        size_t timeout_interval, Buffer *text) {
    for (size_t i = 0; i < length; i++) {
        Key keys[MAX_KEYS_PER_BYTE];
        int count = key_decoder_feed_byte(decoder, (uint8_t)bytes[i], keys);
        assert_in_range(count, 0, MAX_KEYS_PER_BYTE);
        for (const Key *key = keys; key < keys + count; key++) {
            assert_in_range(*key, 1, KEY_UNKNOWN);
            assert_false(*key >= 0x80 && *key < 0xa0);
            assert_true(*key >= KEY_UP || utf8proc_codepoint_valid(*key));
            if (*key < KEY_UP)
                utf8_append_char(text, *key);
        }
        if (timeout_interval && i % timeout_interval == 0 && key_decoder_get_timeout_ms(decoder))
            key_decoder_flush(decoder);
    }
}

// From any state, at most two timeouts must return the decoder to its initial state.
static void assert_decoder_recovers(KeyDecoder *decoder) {
    for (int i = 0; i < 2 && key_decoder_get_timeout_ms(decoder); i++)
        key_decoder_flush(decoder);
    assert_int_equal(key_decoder_get_timeout_ms(decoder), 0);
    Buffer text = {};
    decode_keys(decoder, "[A", 2, 0, &text);
    assert_string_equal(buffer_get_text(&text), "[A");
    buffer_free(&text);
}

static void assert_sanitized_text_round_trips(const char *text) {
    Buffer sanitized = {}, decoded = {};
    utf8_sanitize(&sanitized, text);
    target_assert_valid_text(sanitized.bytes, sanitized.length, "");
    for (const char *cursor = buffer_get_text(&sanitized); *cursor;)
        assert_true(utf8_is_printable(utf8_decode_next(&cursor)));
    decode_keys(&(KeyDecoder){}, sanitized.bytes, sanitized.length, 0, &decoded);
    target_assert_buffers_equal(&sanitized, &decoded);
    buffer_free(&sanitized);
    buffer_free(&decoded);
}

static void run_input(uint8_t selector, const char *bytes, size_t length) {
    KeyDecoder decoder = {};
    Buffer text = {};
    decode_keys(&decoder, bytes, length, selector, &text);
    assert_decoder_recovers(&decoder);
    assert_sanitized_text_round_trips(buffer_get_text(&text));

    text.length = 0;
    buffer_append(&text, bytes, length);
    assert_sanitized_text_round_trips(buffer_get_text(&text));
    buffer_free(&text);
}

const FuzzTarget target_keys = {"keys", set_up, run_input, nullptr};
