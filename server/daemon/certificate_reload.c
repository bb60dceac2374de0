#include "daemon/certificate_reload.h"

#include "runtime/background_task.h"

typedef struct {
    Server *server;
    struct Certificate *certificate;
    Buffer error;
    CertificateReloadCallback *on_finished;
    void *context;
} CertificateReload;

// Runs in a background task.
static void read_certificate(void *context) {
    CertificateReload *reload = context;
    net_load_certificate(&reload->server->settings->net, &reload->certificate, &reload->error);
}

static void on_certificate_read(void *context) {
    CertificateReload *reload = context;
    Server *server = reload->server;
    const char *error_message = reload->error.length ? buffer_get_text(&reload->error) : nullptr;
    if (!error_message)
        net_set_certificate(server->net, reload->certificate);
    if (reload->on_finished)
        reload->on_finished(reload->context, error_message);
    else if (error_message)
        log_line(server->log, LOG_ERROR, "keeping the old certificate: %s", error_message);
    else
        log_line(server->log, LOG_NOTICE,
                 "SIGHUP: reloaded --tls-cert and --tls-key, if they are set");
    buffer_free(&reload->error);
    free(reload);
}

void certificate_reload_start(Server *server, CertificateReloadCallback *on_finished,
                              void *context) {
    CertificateReload *reload = NEW(CertificateReload);
    *reload = (CertificateReload){.server = server, .on_finished = on_finished, .context = context};
    background_task_start(server->loop, read_certificate, on_certificate_read, reload);
}
