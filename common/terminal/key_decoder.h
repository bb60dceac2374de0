// Decodes terminal input into keys. The input may be split anywhere. A zero-initialized KeyDecoder
// is valid.
#pragma once

#include <stdint.h>

#include "base/tagged_record.h"

// A Unicode code point, a control character or one of the values below.
typedef int32_t Key;

enum {
    KEY_NONE,
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_BACKSPACE = 0x7f,
    KEY_UP = 0x110000,
    KEY_RIGHT,
    KEY_DOWN,
    KEY_LEFT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_END,
    KEY_HOME,
    KEY_CENTRE,   // the keypad's 5
    KEY_SHIFT_UP, // KEY_UP to KEY_HOME with Shift, in the same order
    KEY_SHIFT_RIGHT,
    KEY_SHIFT_DOWN,
    KEY_SHIFT_LEFT,
    KEY_SHIFT_PAGE_UP,
    KEY_SHIFT_PAGE_DOWN,
    KEY_SHIFT_END,
    KEY_SHIFT_HOME,
    KEY_BACK_TAB,
    KEY_F1,
    KEY_UNKNOWN, // any other sequence, or malformed UTF-8
};

#define KEY_CONTROL(letter) ((letter) & 0x1f)

typedef struct {
    uint8_t state;
    uint8_t remaining_bytes, total_bytes; // bytes of a UTF-8 character
    bool is_after_cr;
    bool is_pasting;         // inside a bracketed paste
    uint8_t parameter_index; // of the sequence parameter that the next digit belongs to
    int32_t value;           // the partial code point, or a sequence's first parameter
    int32_t modifiers;       // a sequence's second parameter: 1 + a bit for each modifier key
} KeyDecoder;

static constexpr int MAX_KEYS_PER_BYTE = 2;

// Stores the keys that `byte` completes in `keys`, and returns their count.
[[nodiscard]] int key_decoder_feed_byte(KeyDecoder *decoder, uint8_t byte,
                                        Key keys[MAX_KEYS_PER_BYTE]);
// Returns the idle time after which to call key_decoder_flush(), or 0 if no timeout is needed.
int key_decoder_get_timeout_ms(const KeyDecoder *decoder);
// Abandons a partial sequence or paste. Returns KEY_ESCAPE or KEY_NONE.
Key key_decoder_flush(KeyDecoder *decoder);
// Writes the state of a partial character, sequence or paste, or reads it into a zeroed `decoder`.
void key_decoder_serialize(TaggedRecord *record, KeyDecoder *decoder);
