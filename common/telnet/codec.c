#include "telnet/codec.h"

#include <string.h>

enum {
    IN_DATA,
    AFTER_IAC,
    AFTER_NEGOTIATION_COMMAND,
    AFTER_SB,
    IN_SUBNEGOTIATION,
    IN_SUBNEGOTIATION_AFTER_IAC
};

// RFC 1143's states. Its queue bit is set when `is_desired` differs from the pending request.
enum { NO, YES, WANT_NO, WANT_YES };

static constexpr int NAWS_LENGTH = 4;

static const uint8_t option_numbers[TELNET_OPTION_COUNT] = {
    [TELNET_OPTION_BINARY] = 0,  [TELNET_OPTION_ECHO] = 1,     [TELNET_OPTION_SGA] = 3,
    [TELNET_OPTION_LOGOUT] = 18, [TELNET_OPTION_TTYPE] = 24,   [TELNET_OPTION_EOR] = 25,
    [TELNET_OPTION_NAWS] = 31,   [TELNET_OPTION_CHARSET] = 42, [TELNET_OPTION_MSSP] = 70,
    [TELNET_OPTION_MCCP2] = 86,  [TELNET_OPTION_GMCP] = 201,   [TELNET_OPTION_RESUME_TOKEN] = 172,
};

static const TelnetEvent no_event = {.type = TELNET_EVENT_NONE};

// Returns TELNET_OPTION_COUNT if `number` is unknown.
static TelnetOption find_option(uint8_t number) {
    const uint8_t *found = memchr(option_numbers, number, TELNET_OPTION_COUNT);
    return found ? (TelnetOption)(found - option_numbers) : TELNET_OPTION_COUNT;
}

static void append_negotiation(Buffer *out, TelnetSide side, uint8_t number, bool is_enabled) {
    static const uint8_t commands[2][2] = {
        [TELNET_LOCAL] = {TELNET_WONT, TELNET_WILL},
        [TELNET_REMOTE] = {TELNET_DONT, TELNET_DO},
    };
    telnet_append_command(out, commands[side][is_enabled]);
    buffer_append_byte(out, number);
}

static TelnetEvent decode_negotiation(TelnetCodec *telnet, uint8_t number, Buffer *out) {
    TelnetSide side = telnet->pending_command >= TELNET_DO ? TELNET_LOCAL : TELNET_REMOTE;
    bool is_enabled =
        telnet->pending_command == TELNET_WILL || telnet->pending_command == TELNET_DO;
    TelnetOption option = find_option(number);
    if (option == TELNET_OPTION_COUNT) {
        if (is_enabled)
            append_negotiation(out, side, number, false);
        return no_event;
    }

    struct TelnetOptionState *entry = &telnet->options[side][option];
    uint8_t previous_state = entry->state;
    if (entry->is_forced || (is_enabled && previous_state == YES))
        return no_event;
    if (!is_enabled && previous_state == NO)
        return (TelnetEvent){.type = TELNET_EVENT_DECLINED, .side = side, .option = option};
    entry->state = is_enabled && entry->is_desired ? YES : NO;
    if (previous_state == NO || previous_state == YES) {
        append_negotiation(out, side, number, entry->state == YES);
        if (entry->state == previous_state)
            return no_event;
    } else if (is_enabled == (previous_state == WANT_YES) && is_enabled != entry->is_desired) {
        // The peer agrees, but the opposite state has been requested since.
        entry->state = entry->is_desired ? WANT_YES : WANT_NO;
        append_negotiation(out, side, number, entry->is_desired);
        return no_event;
    }
    return (TelnetEvent){entry->state == YES ? TELNET_EVENT_ENABLED : TELNET_EVENT_DISABLED, 0,
                         side, option};
}

static TelnetEvent decode_command(TelnetCodec *telnet, uint8_t byte) {
    if (byte == TELNET_IAC)
        return (TelnetEvent){.type = TELNET_EVENT_DATA, .byte = byte};
    if (byte < TELNET_SB)
        return (TelnetEvent){.type = TELNET_EVENT_COMMAND, .byte = byte};
    telnet->pending_command = byte;
    telnet->decoder_state = byte == TELNET_SB ? AFTER_SB : AFTER_NEGOTIATION_COMMAND;
    return no_event;
}

static void store_subnegotiation_byte(TelnetCodec *telnet, uint8_t byte) {
    bool is_gmcp = telnet->subnegotiation_option == TELNET_OPTION_GMCP &&
                   telnet_is_enabled(telnet, TELNET_LOCAL, TELNET_OPTION_GMCP);
    if (is_gmcp && telnet->gmcp_message.length < TELNET_MAX_GMCP_BYTES)
        buffer_append_byte(&telnet->gmcp_message, byte);
    else if (!is_gmcp && telnet->subnegotiation_length < TELNET_MAX_SUBNEGOTIATION_BYTES)
        telnet->subnegotiation[telnet->subnegotiation_length++] = byte;
    else
        telnet->is_subnegotiation_invalid = true;
}

static TelnetEvent end_subnegotiation(TelnetCodec *telnet) {
    telnet->decoder_state = IN_DATA;
    TelnetOption option = telnet->subnegotiation_option;
    if (telnet->is_subnegotiation_invalid || option == TELNET_OPTION_COUNT ||
        !(telnet_is_enabled(telnet, TELNET_LOCAL, option) ||
          telnet_is_enabled(telnet, TELNET_REMOTE, option)))
        return no_event;
    return (TelnetEvent){.type = TELNET_EVENT_SUBNEGOTIATION, .option = option};
}

// BusyBox does not escape a 255 in NAWS data. As the last byte, it pairs with the closing IAC.
static bool ends_unescaped_naws(const TelnetCodec *telnet, uint8_t byte) {
    return byte == TELNET_SE && telnet->subnegotiation_option == TELNET_OPTION_NAWS &&
           telnet->subnegotiation_length == NAWS_LENGTH &&
           telnet->subnegotiation[NAWS_LENGTH - 1] == TELNET_IAC;
}

static TelnetEvent decode_subnegotiation_command(TelnetCodec *telnet, uint8_t byte) {
    if (byte == TELNET_SE)
        return end_subnegotiation(telnet);
    telnet->decoder_state = IN_SUBNEGOTIATION;
    store_subnegotiation_byte(telnet, TELNET_IAC);
    if (byte != TELNET_IAC) {
        store_subnegotiation_byte(telnet, byte);
        telnet->is_subnegotiation_invalid |= telnet->subnegotiation_option != TELNET_OPTION_NAWS;
    }
    return no_event;
}

TelnetEvent telnet_decode_byte(TelnetCodec *telnet, uint8_t byte, Buffer *out) {
    switch (telnet->decoder_state) {
    case IN_DATA:
        if (byte != TELNET_IAC)
            return (TelnetEvent){.type = TELNET_EVENT_DATA, .byte = byte};
        telnet->decoder_state = AFTER_IAC;
        return no_event;
    case AFTER_IAC:
        telnet->decoder_state = IN_DATA;
        return decode_command(telnet, byte);
    case AFTER_NEGOTIATION_COMMAND:
        telnet->decoder_state = IN_DATA;
        return decode_negotiation(telnet, byte, out);
    case AFTER_SB:
        telnet->decoder_state = IN_SUBNEGOTIATION;
        telnet->subnegotiation_option = (uint8_t)find_option(byte);
        telnet->subnegotiation_length = 0;
        telnet->gmcp_message.length = 0;
        telnet->is_subnegotiation_invalid = false;
        return no_event;
    case IN_SUBNEGOTIATION:
        if (ends_unescaped_naws(telnet, byte))
            return end_subnegotiation(telnet);
        if (byte == TELNET_IAC)
            telnet->decoder_state = IN_SUBNEGOTIATION_AFTER_IAC;
        else
            store_subnegotiation_byte(telnet, byte);
        return no_event;
    default:
        return decode_subnegotiation_command(telnet, byte);
    }
}

void telnet_allow_option(TelnetCodec *telnet, TelnetSide side, TelnetOption option) {
    telnet->options[side][option].is_desired = true;
}

void telnet_request_option(TelnetCodec *telnet, TelnetSide side, TelnetOption option,
                           bool is_enabled, Buffer *out) {
    struct TelnetOptionState *entry = &telnet->options[side][option];
    entry->is_desired = is_enabled;
    if (entry->state == (is_enabled ? NO : YES)) {
        entry->state = is_enabled ? WANT_YES : WANT_NO;
        append_negotiation(out, side, option_numbers[option], is_enabled);
    }
}

void telnet_force_option(TelnetCodec *telnet, TelnetOption option, bool is_enabled, Buffer *out) {
    struct TelnetOptionState *entry = &telnet->options[TELNET_LOCAL][option];
    bool was_enabled = entry->state == YES || entry->state == WANT_YES;
    if (is_enabled != was_enabled)
        append_negotiation(out, TELNET_LOCAL, option_numbers[option], is_enabled);
    *entry = (struct TelnetOptionState){
        .state = is_enabled ? YES : NO, .is_desired = is_enabled, .is_forced = true};
}

void telnet_reoffer_option(TelnetCodec *telnet, TelnetOption option, Buffer *out) {
    append_negotiation(out, TELNET_LOCAL, option_numbers[option], false);
    telnet->options[TELNET_LOCAL][option].state = NO;
    telnet_request_option(telnet, TELNET_LOCAL, option, true, out);
}

bool telnet_is_enabled(const TelnetCodec *telnet, TelnetSide side, TelnetOption option) {
    return telnet->options[side][option].state == YES;
}

bool telnet_is_pending(const TelnetCodec *telnet, TelnetSide side, TelnetOption option) {
    return telnet->options[side][option].state >= WANT_NO;
}

void telnet_append_data(Buffer *out, const void *bytes, size_t length) {
    const char *rest = bytes;
    while (length > 0) {
        const char *iac = memchr(rest, TELNET_IAC, length);
        size_t run_length = iac ? (size_t)(iac - rest) + 1 : length;
        buffer_append(out, rest, run_length);
        if (iac)
            buffer_append_byte(out, TELNET_IAC);
        rest += run_length;
        length -= run_length;
    }
}

void telnet_append_command(Buffer *out, uint8_t command) {
    buffer_append_byte(out, TELNET_IAC);
    buffer_append_byte(out, command);
}

void telnet_begin_subnegotiation(Buffer *out, TelnetOption option) {
    telnet_append_command(out, TELNET_SB);
    buffer_append_byte(out, option_numbers[option]);
}

void telnet_append_subnegotiation(Buffer *out, TelnetOption option, const void *bytes,
                                  size_t length) {
    telnet_begin_subnegotiation(out, option);
    telnet_append_data(out, bytes, length);
    telnet_append_command(out, TELNET_SE);
}

// Options are identified by wire number, which is the same in every release.
static TelnetOption serialize_option(TaggedRecord *record, int tag, TelnetOption option) {
    static constexpr uint8_t UNKNOWN_OPTION_NUMBER = 255;
    uint8_t number = option < TELNET_OPTION_COUNT ? option_numbers[option] : UNKNOWN_OPTION_NUMBER;
    RECORD_SERIALIZE_ENUM(record, tag, &number, UINT8_MAX);
    return find_option(number);
}

static void serialize_option_states(TaggedRecord *record, int tag,
                                    struct TelnetOptionState options[TELNET_OPTION_COUNT]) {
    for (int i = 0; record_enter(record, tag, i < TELNET_OPTION_COUNT); i++) {
        TelnetOption option = serialize_option(record, 1, (TelnetOption)i);
        if (option < TELNET_OPTION_COUNT) {
            RECORD_SERIALIZE_ENUM(record, 2, &options[option].state, WANT_YES);
            record_serialize_bool(record, 3, &options[option].is_desired);
            record_serialize_bool(record, 4, &options[option].is_forced);
        }
        record_leave(record);
    }
}

void telnet_serialize(TaggedRecord *record, TelnetCodec *telnet) {
    serialize_option_states(record, 1, telnet->options[TELNET_LOCAL]);
    serialize_option_states(record, 2, telnet->options[TELNET_REMOTE]);
    RECORD_SERIALIZE_ENUM(record, 3, &telnet->decoder_state, IN_SUBNEGOTIATION_AFTER_IAC);
    RECORD_SERIALIZE_ENUM(record, 4, &telnet->pending_command, UINT8_MAX);
    telnet->subnegotiation_option =
        (uint8_t)serialize_option(record, 5, telnet->subnegotiation_option);
    record_serialize_bool(record, 6, &telnet->is_subnegotiation_invalid);
    ByteSpan span = record_serialize_bytes(
        record, 7, (ByteSpan){telnet->subnegotiation, telnet->subnegotiation_length});
    if (record_is_reading(record) && span.length > 0 &&
        record_check(record, span.length <= TELNET_MAX_SUBNEGOTIATION_BYTES)) {
        memcpy(telnet->subnegotiation, span.bytes, span.length);
        telnet->subnegotiation_length = (typeof(telnet->subnegotiation_length))span.length;
    }
    record_serialize_buffer(record, 8, &telnet->gmcp_message);
}
