// The telnet codec (RFC 854 and 855), for either end of a connection. It decodes one byte at a
// time, so input may be split anywhere, and tracks option states as in RFC 1143, so negotiation
// cannot loop. It does no I/O: bytes to send are appended to `out`.
#pragma once

#include <stdint.h>

#include "base/tagged_record.h"

// A subnegotiation that exceeds its limit is discarded.
static constexpr int TELNET_MAX_SUBNEGOTIATION_BYTES = 128;
static constexpr int TELNET_MAX_GMCP_BYTES = 4096;

enum {
    TELNET_EOR = 239,
    TELNET_SE = 240,
    TELNET_GA = 249,
    TELNET_SB = 250,
    TELNET_WILL = 251,
    TELNET_WONT = 252,
    TELNET_DO = 253,
    TELNET_DONT = 254,
    TELNET_IAC = 255,
};

// The supported options; all others are refused. These values are not the wire numbers.
typedef enum {
    TELNET_OPTION_BINARY,
    TELNET_OPTION_ECHO,
    TELNET_OPTION_SGA,
    TELNET_OPTION_LOGOUT,
    TELNET_OPTION_TTYPE,
    TELNET_OPTION_EOR,
    TELNET_OPTION_NAWS,
    TELNET_OPTION_CHARSET,
    TELNET_OPTION_MSSP,
    TELNET_OPTION_MCCP2,
    TELNET_OPTION_GMCP,
    // Specific to gloam: a client that sends WILL stores the token and resends it on reconnecting.
    TELNET_OPTION_RESUME_TOKEN,
    TELNET_OPTION_COUNT,
} TelnetOption;

// The first byte of a TTYPE subnegotiation (RFC 1091).
enum { TTYPE_IS = 0, TTYPE_SEND = 1 };

// The end that performs an option, which is the one that sends WILL.
typedef enum { TELNET_LOCAL, TELNET_REMOTE } TelnetSide;

// A zero-initialized codec is valid, and refuses every option. It owns memory only in
// `gmcp_message`, which stays empty unless the caller enables GMCP. That caller frees it.
typedef struct {
    struct TelnetOptionState {
        uint8_t state;
        bool is_desired;
        bool is_forced; // set by telnet_force_option()
    } options[2][TELNET_OPTION_COUNT];
    uint8_t decoder_state, pending_command, subnegotiation_option, subnegotiation_length;
    bool is_subnegotiation_invalid;
    uint8_t subnegotiation[TELNET_MAX_SUBNEGOTIATION_BYTES];
    Buffer gmcp_message; // replaces `subnegotiation` for GMCP
} TelnetCodec;

typedef struct {
    enum {
        TELNET_EVENT_NONE,
        TELNET_EVENT_DATA,           // byte
        TELNET_EVENT_COMMAND,        // byte: GA, EOR or another two-byte command
        TELNET_EVENT_ENABLED,        // side, option
        TELNET_EVENT_DISABLED,       // side, option: turned off, or a local request was refused
        TELNET_EVENT_DECLINED,       // side, option: refused while off, before any request
        TELNET_EVENT_SUBNEGOTIATION, // option (enabled); data valid until the next byte
    } type;
    uint8_t byte;
    TelnetSide side;
    TelnetOption option;
} TelnetEvent;

TelnetEvent telnet_decode_byte(TelnetCodec *telnet, uint8_t byte, Buffer *out);

// Accepts `option` if the peer requests it.
void telnet_allow_option(TelnetCodec *telnet, TelnetSide side, TelnetOption option);
// Requests that `option` be enabled or disabled, unless it already is, and from then on refuses the
// opposite.
void telnet_request_option(TelnetCodec *telnet, TelnetSide side, TelnetOption option,
                           bool is_enabled, Buffer *out);
// Sets a local option immediately, for a peer that complies but may never reply. From then on the
// peer's DO and DONT for it are ignored, so a late reply cannot undo a change.
void telnet_force_option(TelnetCodec *telnet, TelnetOption option, bool is_enabled, Buffer *out);
// Sends WONT and then WILL for a local option, without waiting for a reply in between. A peer that
// replies to both produces TELNET_EVENT_DISABLED and then TELNET_EVENT_ENABLED.
void telnet_reoffer_option(TelnetCodec *telnet, TelnetOption option, Buffer *out);
bool telnet_is_enabled(const TelnetCodec *telnet, TelnetSide side, TelnetOption option);
// Whether a request for `option` still awaits the peer's reply.
bool telnet_is_pending(const TelnetCodec *telnet, TelnetSide side, TelnetOption option);

void telnet_append_data(Buffer *out, const void *bytes, size_t length);
void telnet_append_command(Buffer *out, uint8_t command);
// Follow this with telnet_append_data() for the contents, and then the command TELNET_SE.
void telnet_begin_subnegotiation(Buffer *out, TelnetOption option);
void telnet_append_subnegotiation(Buffer *out, TelnetOption option, const void *bytes,
                                  size_t length);

// Writes the decoder and option states, or reads them into a zeroed `telnet`.
void telnet_serialize(TaggedRecord *record, TelnetCodec *telnet);
