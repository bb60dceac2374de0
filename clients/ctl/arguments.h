// Parses gloamctl's command line.
#pragma once

#include "admin_protocol/protocol.h"

typedef struct {
    AdminCommand command;    // borrows from the command line and from the buffers below
    const char *socket_path; // null to search for the socket
    Buffer subject, text;
} Arguments;

// Exits after --help, --version or a usage error. Prompts for a password or a confirmation if the
// command needs one.
void arguments_parse(Arguments *arguments, int count, char **words);
void arguments_free(Arguments *arguments);
