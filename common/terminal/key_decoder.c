#include "terminal/key_decoder.h"

#include <string.h>
#include <utf8proc.h>

enum {
    GROUND,
    IN_CHARACTER,
    AFTER_ESCAPE,
    AFTER_LONE_ESCAPE, // already reported, but the rest of a delayed sequence may still arrive
    IN_CSI,
    IN_SS3,
    IN_STRING, // OSC, DCS, SOS, PM or APC, terminated by BEL or ST
    IN_STRING_END,
};

static constexpr int ESCAPE_TIMEOUT_MS = 100;
static constexpr int SEQUENCE_TIMEOUT_MS = 1000;
static constexpr int PASTE_START = 200;
static constexpr int PASTE_END = 201;
static constexpr int PARAMETER_LIMIT = 1000;

static Key decode_letter_key(uint8_t letter) {
    static const Key keys['Z' + 1] = {
        ['A'] = KEY_UP,     ['B'] = KEY_DOWN,     ['C'] = KEY_RIGHT,  ['D'] = KEY_LEFT,
        ['E'] = KEY_CENTRE, ['F'] = KEY_END,      ['G'] = KEY_CENTRE, ['H'] = KEY_HOME,
        ['P'] = KEY_F1,     ['Z'] = KEY_BACK_TAB,
    };
    return letter <= 'Z' && keys[letter] ? keys[letter] : KEY_UNKNOWN;
}

static Key decode_numbered_key(int number) {
    static constexpr int MAX_NUMBER = 11;
    static const Key keys[MAX_NUMBER + 1] = {
        [1] = KEY_HOME, [4] = KEY_END, [5] = KEY_PAGE_UP, [6] = KEY_PAGE_DOWN,
        [7] = KEY_HOME, [8] = KEY_END, [11] = KEY_F1,
    };
    return number <= MAX_NUMBER && keys[number] ? keys[number] : KEY_UNKNOWN;
}

// In application mode, the keypad sends each character's code plus 64.
static Key decode_keypad_key(uint8_t letter) {
    return letter == 'M' || (letter >= 'j' && letter <= 'y') ? letter - 64
                                                             : decode_letter_key(letter);
}

// Returns `key` itself if it has no shifted form.
static Key add_shift(Key key) {
    return key >= KEY_UP && key <= KEY_HOME ? key - KEY_UP + KEY_SHIFT_UP : key;
}

static Key apply_modifiers(Key key, int modifiers) {
    constexpr int SHIFT_BIT = 1;
    return modifiers > 0 && (modifiers - 1) & SHIFT_BIT ? add_shift(key) : key;
}

// Numbers after the second, or after any separator but ';', are ignored.
static void read_parameter_byte(KeyDecoder *decoder, uint8_t byte) {
    constexpr uint8_t IGNORED_INDEX = 2;
    int32_t *number = decoder->parameter_index == 0 ? &decoder->value : &decoder->modifiers;
    if (byte < '0' || byte > '9')
        decoder->parameter_index = byte == ';' && decoder->parameter_index == 0 ? 1 : IGNORED_INDEX;
    else if (decoder->parameter_index != IGNORED_INDEX && *number < PARAMETER_LIMIT)
        *number = *number * 10 + byte - '0';
}

static Key continue_sequence(KeyDecoder *decoder, uint8_t byte) {
    // rxvt ends a shifted key with '$', which ECMA-48 does not allow as a final byte.
    bool in_first_parameter = decoder->parameter_index == 0;
    if (byte < '@' && !(byte == '$' && in_first_parameter)) {
        read_parameter_byte(decoder, byte);
        return KEY_NONE;
    }
    if (byte == '[') { // the Linux console's function keys, which end in one more letter
        decoder->value = PARAMETER_LIMIT;
        return KEY_NONE;
    }
    bool is_keypad = decoder->state == IN_SS3;
    decoder->state = GROUND;
    if (decoder->value >= PARAMETER_LIMIT)
        return KEY_UNKNOWN;
    if (is_keypad) // the modifiers may be the only parameter
        return apply_modifiers(decode_keypad_key(byte),
                               in_first_parameter ? decoder->value : decoder->modifiers);
    if (byte == '$')
        return add_shift(decode_numbered_key(decoder->value));
    if (byte >= 'a' && byte <= 'd' && in_first_parameter && decoder->value == 0) // rxvt's arrows
        return add_shift(decode_letter_key((uint8_t)(byte - 'a' + 'A')));
    if (byte != '~')
        return apply_modifiers(decode_letter_key(byte), decoder->modifiers);
    if (decoder->value != PASTE_START && decoder->value != PASTE_END)
        return apply_modifiers(decode_numbered_key(decoder->value), decoder->modifiers);
    decoder->is_pasting = decoder->value == PASTE_START;
    return KEY_NONE;
}

static Key continue_character(KeyDecoder *decoder, uint8_t byte) {
    static const int32_t min_code_points[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    decoder->value = decoder->value << 6 | (byte & 0x3f);
    if (--decoder->remaining_bytes)
        return KEY_NONE;
    decoder->state = GROUND;
    bool is_valid = decoder->value >= min_code_points[decoder->total_bytes] &&
                    utf8proc_codepoint_valid(decoder->value);
    return is_valid ? decoder->value : KEY_UNKNOWN;
}

static Key decode_first_byte(KeyDecoder *decoder, uint8_t byte, bool is_after_cr) {
    decoder->state = GROUND;
    switch (byte) {
    case KEY_ESCAPE:
        decoder->state = AFTER_ESCAPE;
        return KEY_NONE;
    case '\r':
        decoder->is_after_cr = true;
        return KEY_ENTER;
    case '\0':
        decoder->is_after_cr = is_after_cr;
        return KEY_NONE;
    case '\n':
        return is_after_cr ? KEY_NONE : KEY_ENTER;
    case '\b':
        return KEY_BACKSPACE;
    default:
        break;
    }
    int length = (uint8_t)utf8proc_utf8class[byte];
    if (length < 2)
        return length ? byte : KEY_UNKNOWN;
    decoder->state = IN_CHARACTER;
    decoder->total_bytes = (uint8_t)length;
    decoder->remaining_bytes = (uint8_t)(length - 1);
    decoder->value = byte & 0x7f >> length;
    return KEY_NONE;
}

static bool begin_sequence(KeyDecoder *decoder, uint8_t byte) {
    bool is_before_timeout = decoder->state == AFTER_ESCAPE;
    if (byte == '[')
        decoder->state = IN_CSI;
    else if (is_before_timeout && byte == 'O')
        decoder->state = IN_SS3;
    else if (is_before_timeout && byte && strchr("]PX^_", byte))
        decoder->state = IN_STRING;
    else
        return false;
    decoder->value = decoder->modifiers = 0;
    decoder->parameter_index = 0;
    return true;
}

// Returns whether `byte` continues the partial input, and stores any completed key in `key`. If it
// does not, `key` is the result of the interrupted input.
static bool decode_continuation(KeyDecoder *decoder, uint8_t byte, Key *key) {
    switch (decoder->state) {
    case IN_CHARACTER: {
        bool is_continuation = (byte & 0xc0) == 0x80;
        *key = is_continuation ? continue_character(decoder, byte) : KEY_UNKNOWN;
        return is_continuation;
    }
    case AFTER_ESCAPE:
    case AFTER_LONE_ESCAPE:
        if (begin_sequence(decoder, byte))
            return true;
        *key = decoder->state == AFTER_ESCAPE ? KEY_ESCAPE : KEY_NONE;
        return false;
    case IN_CSI:
    case IN_SS3:
        if (byte < ' ' || byte > '~')
            return false;
        *key = continue_sequence(decoder, byte);
        return true;
    case IN_STRING:
        if (byte == '\a' || byte == KEY_ESCAPE)
            decoder->state = byte == '\a' ? GROUND : IN_STRING_END;
        return byte != '\r' && byte != '\n';
    case IN_STRING_END:
        decoder->state = byte == '\\' ? GROUND : AFTER_ESCAPE;
        return byte == '\\' || begin_sequence(decoder, byte);
    default:
        return false;
    }
}

int key_decoder_feed_byte(KeyDecoder *decoder, uint8_t byte, Key keys[MAX_KEYS_PER_BYTE]) {
    bool is_after_cr = decoder->is_after_cr;
    decoder->is_after_cr = false;

    keys[0] = KEY_NONE;
    bool is_consumed = decode_continuation(decoder, byte, &keys[0]);
    int count = keys[0] != KEY_NONE;
    if (is_consumed)
        return count;
    keys[count] = decode_first_byte(decoder, byte, is_after_cr);
    return count + (keys[count] != KEY_NONE);
}

int key_decoder_get_timeout_ms(const KeyDecoder *decoder) {
    if (decoder->state == AFTER_ESCAPE && !decoder->is_pasting)
        return ESCAPE_TIMEOUT_MS;
    bool is_in_sequence = decoder->state != GROUND && decoder->state != IN_CHARACTER;
    return is_in_sequence || decoder->is_pasting ? SEQUENCE_TIMEOUT_MS : 0;
}

Key key_decoder_flush(KeyDecoder *decoder) {
    bool is_lone_escape = decoder->state == AFTER_ESCAPE && !decoder->is_pasting;
    decoder->state = is_lone_escape ? AFTER_LONE_ESCAPE : GROUND;
    decoder->is_pasting = false;
    return is_lone_escape ? KEY_ESCAPE : KEY_NONE;
}

void key_decoder_serialize(TaggedRecord *record, KeyDecoder *decoder) {
    RECORD_SERIALIZE_ENUM(record, 1, &decoder->state, IN_STRING_END);
    RECORD_SERIALIZE_ENUM(record, 2, &decoder->remaining_bytes, 3);
    RECORD_SERIALIZE_ENUM(record, 3, &decoder->total_bytes, 4);
    record_serialize_bool(record, 4, &decoder->is_after_cr);
    record_serialize_bool(record, 5, &decoder->is_pasting);
    RECORD_SERIALIZE_ENUM(record, 6, &decoder->parameter_index, UINT8_MAX);
    record_serialize_int(record, 7, &decoder->value, 0, KEY_UP);
    record_serialize_int(record, 8, &decoder->modifiers, 0, KEY_UP);
}
