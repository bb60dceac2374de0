#include "daemon/listener_log.h"

#include "base/count_of.h"

static const char *get_port(const char *address) {
    return strrchr(address, ':') + 1;
}

// Appends the command or URL that connects to `address`, "HOST:PORT", from this machine.
static void format_connect_command(Buffer *output, TransportType transport, const char *address,
                                   bool has_certificate) {
    const char *port = get_port(address);
    bool is_wildcard = strncmp(address, "0.0.0.0:", 8) == 0 || strncmp(address, "[::]:", 5) == 0;
    const char *host = is_wildcard ? "localhost" : address;
    int length = is_wildcard ? (int)strlen(host) : (int)(port - 1 - address);
    if (*host == '[' && transport != TRANSPORT_WEB) {
        host++;
        length -= 2;
    }
    if (transport == TRANSPORT_SSH)
        buffer_format(output, "ssh -p %s Name@%.*s", port, length, host);
    else if (transport == TRANSPORT_WEB)
        buffer_format(output, "%s://%.*s:%s/", has_certificate ? "https" : "http", length, host,
                      port);
    else
        buffer_format(output, "%s %.*s %s", transport == TRANSPORT_TLS ? "gloam --tls" : "telnet",
                      length, host, port);
}

// Scripts wait for the line "listening on", so it comes last and no other line has those words.
void listener_log_print_listeners(Server *server) {
    bool has_certificate = server->settings->net.tls_certificate_path != nullptr;
    const struct {
        TransportType transport;
        const char *name; // null for telnet
        bool is_encrypted;
    } transports[] = {{TRANSPORT_SSH, "SSH", true},
                      {TRANSPORT_TLS, "TLS", true},
                      {TRANSPORT_WEB, has_certificate ? "HTTPS" : "HTTP", has_certificate},
                      {TRANSPORT_TELNET, nullptr, false}};
    for (int i = 0; i < COUNT_OF(transports); i++) {
        const char *address = net_get_endpoint(server->net, transports[i].transport);
        if (!address)
            continue;
        Buffer command = {};
        format_connect_command(&command, transports[i].transport, address, has_certificate);
        if (transports[i].name)
            log_line(server->log, LOG_INFO, "%s is open at %s", transports[i].name, address);
        log_line(server->log, LOG_INFO, "to play: %s", buffer_get_text(&command));
        buffer_free(&command);
        if (transports[i].is_encrypted)
            buffer_format(&server->secure_transports, "%s%s %s",
                          server->secure_transports.length ? ", " : "", transports[i].name,
                          get_port(address));
    }
    const char *telnet = net_get_endpoint(server->net, TRANSPORT_TELNET);
    if (telnet)
        log_line(server->log, LOG_INFO, "listening on %s", telnet);
    else
        log_line(server->log, LOG_INFO, "ready, with telnet off");
}
