// Serves the web client's embedded files over HTTP.
#pragma once

#include <libwebsockets.h>

#include "base/embedded_file.h"

typedef struct {
    const EmbeddedFile *file;
    size_t sent_byte_count;
} FileTransfer;

// Each returns the result for its libwebsockets callback: 0 to continue, or -1 to close.
int static_files_handle_request(struct lws *client, FileTransfer *transfer, const char *path);
int static_files_send_chunk(struct lws *client, FileTransfer *transfer);
int static_files_send_error(struct lws *client, unsigned status);
