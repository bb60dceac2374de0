#include "telnet/client.h"

#include <string.h>

TelnetClient telnet_client_new(const char *terminal_type, int columns, int rows) {
    TelnetClient client = {.terminal_type = terminal_type, .columns = columns, .rows = rows};
    telnet_allow_option(&client.telnet, TELNET_LOCAL, TELNET_OPTION_BINARY);
    telnet_allow_option(&client.telnet, TELNET_LOCAL, TELNET_OPTION_NAWS);
    telnet_allow_option(&client.telnet, TELNET_LOCAL, TELNET_OPTION_TTYPE);
    telnet_allow_option(&client.telnet, TELNET_REMOTE, TELNET_OPTION_BINARY);
    telnet_allow_option(&client.telnet, TELNET_REMOTE, TELNET_OPTION_ECHO);
    telnet_allow_option(&client.telnet, TELNET_REMOTE, TELNET_OPTION_SGA);
    telnet_allow_option(&client.telnet, TELNET_REMOTE, TELNET_OPTION_LOGOUT);
    return client;
}

void telnet_client_send_resume_token(TelnetClient *client, const char *resume_token, Buffer *out) {
    telnet_request_option(&client->telnet, TELNET_LOCAL, TELNET_OPTION_RESUME_TOKEN, true, out);
    if (*resume_token)
        telnet_append_subnegotiation(out, TELNET_OPTION_RESUME_TOKEN, resume_token,
                                     strlen(resume_token));
}

static void store_resume_token(TelnetClient *client) {
    memcpy(client->resume_token, client->telnet.subnegotiation,
           client->telnet.subnegotiation_length);
    client->resume_token[client->telnet.subnegotiation_length] = '\0';
}

static void append_window_size(const TelnetClient *client, Buffer *out) {
    uint8_t size[] = {(uint8_t)(client->columns >> 8), (uint8_t)client->columns,
                      (uint8_t)(client->rows >> 8), (uint8_t)client->rows};
    telnet_append_subnegotiation(out, TELNET_OPTION_NAWS, size, sizeof size);
}

static void append_terminal_type(const TelnetClient *client, Buffer *out) {
    telnet_begin_subnegotiation(out, TELNET_OPTION_TTYPE);
    buffer_append_byte(out, TTYPE_IS);
    telnet_append_data(out, client->terminal_type, strlen(client->terminal_type));
    telnet_append_command(out, TELNET_SE);
}

size_t telnet_client_receive(TelnetClient *client, char *bytes, size_t length, Buffer *out) {
    size_t data_length = 0;
    for (size_t i = 0; i < length; i++) {
        TelnetEvent event = telnet_decode_byte(&client->telnet, (uint8_t)bytes[i], out);
        if (event.type == TELNET_EVENT_DATA)
            bytes[data_length++] = (char)event.byte;
        else if (event.type == TELNET_EVENT_ENABLED && event.option == TELNET_OPTION_NAWS)
            append_window_size(client, out);
        else if (event.type == TELNET_EVENT_ENABLED && event.option == TELNET_OPTION_LOGOUT)
            client->is_logged_out = true;
        else if (event.type == TELNET_EVENT_SUBNEGOTIATION && event.option == TELNET_OPTION_TTYPE)
            append_terminal_type(client, out);
        else if (event.type == TELNET_EVENT_SUBNEGOTIATION &&
                 event.option == TELNET_OPTION_RESUME_TOKEN)
            store_resume_token(client);
    }
    return data_length;
}

void telnet_client_resize(TelnetClient *client, int columns, int rows, Buffer *out) {
    client->columns = columns;
    client->rows = rows;
    if (telnet_is_enabled(&client->telnet, TELNET_LOCAL, TELNET_OPTION_NAWS))
        append_window_size(client, out);
}
