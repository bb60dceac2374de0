#include "net/tls/certificate.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

#include "base/alloc.h"
#include "net/net_internal.h"

// OpenSSL loads a chain file only into an SSL_CTX. This one is never used for a connection.
struct Certificate {
    SSL_CTX *context;
};

static Certificate *report_load_error(Certificate *certificate, const char *file_kind,
                                      const char *path, Buffer *error) {
    unsigned long code = ERR_peek_error();
    const char *error_message = "it is not in PEM format, is too weak, or requires a passphrase";
    if (ERR_SYSTEM_ERROR(code))
        error_message = strerror(ERR_GET_REASON(code));
    else if (ERR_GET_LIB(code) == ERR_LIB_X509 ||
             ERR_GET_REASON(code) == SSL_R_NO_CERTIFICATE_ASSIGNED)
        error_message = "it does not match the certificate";
    buffer_format(error, "cannot use the TLS %s %s: %s", file_kind, path, error_message);
    ERR_clear_error();
    certificate_free(certificate);
    return nullptr;
}

Certificate *certificate_load(const char *chain_path, const char *key_path, Buffer *error) {
    if (!chain_path || !key_path) {
        buffer_append_text(error, "TLS requires both --tls-cert and --tls-key");
        return nullptr;
    }
    Certificate *certificate = NEW(Certificate);
    SSL_CTX *storage = certificate->context = SSL_CTX_new(TLS_server_method());
    // Without this, OpenSSL would block the server to prompt for a passphrase.
    SSL_CTX_set_default_passwd_cb_userdata(storage, "");
    ERR_clear_error();
    if (SSL_CTX_use_certificate_chain_file(storage, chain_path) != 1)
        return report_load_error(certificate, "certificate", chain_path, error);
    if (SSL_CTX_use_PrivateKey_file(storage, key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(storage) != 1)
        return report_load_error(certificate, "key", key_path, error);
    return certificate;
}

void certificate_free(Certificate *certificate) {
    if (certificate)
        SSL_CTX_free(certificate->context);
    free(certificate);
}

static int on_certificate_request(SSL *ssl, void *net) {
    SSL_CTX *storage = ((Net *)net)->certificate->context;
    STACK_OF(X509) *chain = nullptr;
    SSL_CTX_get0_chain_certs(storage, &chain);
    return SSL_use_cert_and_key(ssl, SSL_CTX_get0_certificate(storage),
                                SSL_CTX_get0_privatekey(storage), chain, 1);
}

void certificate_configure_context(Net *net, SSL_CTX *context) {
    SSL_CTX_set_cert_cb(context, on_certificate_request, net);
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    // Resumed sessions would outlive a certificate reload, and gain little on long connections.
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
}
