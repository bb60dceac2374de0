#include "net/telnet/mssp.h"

#include <string.h>

#include "net/net_internal.h"
#include "telnet/codec.h"

enum { MSSP_VAR = 1, MSSP_VAL = 2 };

static void write_text_variable(Buffer *out, const char *variable, const char *value) {
    buffer_format(out, "%c%s%c%s", MSSP_VAR, variable, MSSP_VAL, value);
}

static void write_number_variable(Buffer *out, const char *variable, long long value) {
    buffer_format(out, "%c%s%c%lld", MSSP_VAR, variable, MSSP_VAL, value);
}

static void write_port_variable(Buffer *out, const char *variable, const char *endpoint) {
    if (endpoint)
        write_text_variable(out, variable, strrchr(endpoint, ':') + 1);
}

void mssp_write_status(const Net *net, Buffer *out) {
    telnet_begin_subnegotiation(out, TELNET_OPTION_MSSP);
    write_text_variable(out, "NAME",
                        net->settings.server_name ? net->settings.server_name : "gloam");
    if (net->settings.server_description)
        write_text_variable(out, "DESCRIPTION", net->settings.server_description);
    write_number_variable(out, "PLAYERS", net->handler.count_players(net->handler.context));
    write_number_variable(out, "UPTIME", net->start_time);
    write_text_variable(out, "CODEBASE", "gloam");
    write_text_variable(out, "FAMILY", "Custom");
    write_text_variable(out, "GENRE", "Fantasy");
    write_port_variable(out, "PORT", net_get_endpoint(net, TRANSPORT_TELNET));
    write_port_variable(out, "SSL", net_get_endpoint(net, TRANSPORT_TLS));
    write_number_variable(out, "ANSI", 1);
    write_number_variable(out, "VT100", 1);
    write_number_variable(out, "UTF-8", 1);
    write_number_variable(out, "XTERM 256 COLORS", 1);
    telnet_append_command(out, TELNET_SE);
}
