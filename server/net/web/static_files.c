#include "net/web/static_files.h"

#include <string.h>

#include "base/count_of.h"

extern const EmbeddedFile web_client_files[];

static constexpr size_t MAX_RESPONSE_HEADER_BYTES = 1024;
static constexpr size_t CHUNK_SIZE = 16 * 1024;
static constexpr int WRITE_TIMEOUT_SECONDS = 30;

static const char *const response_headers[][2] = {
    // The terminal emulator creates style sheets at run time, so inline styles are allowed.
    {"content-security-policy:",
     "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"x-content-type-options:", "nosniff"},
    {"referrer-policy:", "same-origin"},
    {"cache-control:", "no-cache"},
};

static const char *get_content_type(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (int i = 0; i < COUNT_OF(types); i++)
        if (strstr(path, types[i][0]))
            return types[i][1];
    return "text/plain; charset=utf-8";
}

static const EmbeddedFile *find_file(const char *path) {
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (*path == '/');
    for (const EmbeddedFile *file = web_client_files; file->path; file++)
        if (strcmp(file->path, name) == 0)
            return file;
    return nullptr;
}

int static_files_send_error(struct lws *client, unsigned status) {
    lws_return_http_status(client, status, nullptr);
    return -1;
}

static bool send_headers(struct lws *client, const EmbeddedFile *file) {
    unsigned char buffer[LWS_PRE + MAX_RESPONSE_HEADER_BYTES];
    unsigned char *start = buffer + LWS_PRE;
    unsigned char *next = start;
    unsigned char *end = buffer + sizeof buffer;
    int has_failed = lws_add_http_common_headers(
        client, HTTP_STATUS_OK, get_content_type(file->path), file->length, &next, end);
    for (int i = 0; i < COUNT_OF(response_headers); i++)
        has_failed |=
            lws_add_http_header_by_name(client, (const unsigned char *)response_headers[i][0],
                                        (const unsigned char *)response_headers[i][1],
                                        (int)strlen(response_headers[i][1]), &next, end);
    return !has_failed && !lws_finalize_write_http_header(client, start, &next, end);
}

int static_files_handle_request(struct lws *client, FileTransfer *transfer, const char *path) {
    bool is_head = lws_hdr_total_length(client, WSI_TOKEN_HEAD_URI) > 0;
    if (!is_head && lws_hdr_total_length(client, WSI_TOKEN_GET_URI) == 0)
        return static_files_send_error(client, HTTP_STATUS_METHOD_NOT_ALLOWED);
    const EmbeddedFile *file = find_file(path);
    if (!file)
        return static_files_send_error(client, HTTP_STATUS_NOT_FOUND);
    if (!send_headers(client, file))
        return -1;
    if (is_head)
        return lws_http_transaction_completed(client) ? -1 : 0;
    *transfer = (FileTransfer){.file = file};
    lws_callback_on_writable(client);
    return 0;
}

int static_files_send_chunk(struct lws *client, FileTransfer *transfer) {
    if (!transfer || !transfer->file)
        return 0;
    size_t remaining = transfer->file->length - transfer->sent_byte_count;
    size_t length = remaining < CHUNK_SIZE ? remaining : CHUNK_SIZE;
    unsigned char buffer[LWS_PRE + CHUNK_SIZE];
    memcpy(buffer + LWS_PRE, transfer->file->bytes + transfer->sent_byte_count, length);
    transfer->sent_byte_count += length;
    if (lws_write(client, buffer + LWS_PRE, length,
                  length == remaining ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) < 0)
        return -1;
    if (length == remaining) {
        transfer->file = nullptr;
        return lws_http_transaction_completed(client) ? -1 : 0;
    }
    lws_set_timeout(client, PENDING_TIMEOUT_HTTP_CONTENT, WRITE_TIMEOUT_SECONDS);
    lws_callback_on_writable(client);
    return 0;
}
