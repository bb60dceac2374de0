// The state that a restarting server passes to its successor across exec(). It consists of tagged
// records, so releases may add fields and still restart into one another. Call these functions only
// while no other thread reads the environment.
#pragma once

#include "base/buffer.h"

// Identifies the format in the description that `gloamd --check` receives. Change it only if a
// successor would misread an older handoff.
#define HANDOFF_FORMAT "handoff 1\n"

// A zeroed one is empty.
typedef struct {
    Buffer listeners;   // for NetSettings
    Buffer clients;     // for client_handoff_import_all(); may contain passwords
    int admin_socket;   // the gloamctl that waits for the result
    bool is_admin_json; // whether it passed --json
    Buffer exec_error;  // why the new program did not run; empty if it did
} Handoff;

// Writes `handoff` over the contents of `descriptor`. Returns false with errno set on failure.
[[nodiscard]] bool handoff_write(Handoff *handoff, int descriptor);
// Names `descriptor` in the environment, for the next exec().
void handoff_export(int descriptor);
// Reads and closes the inherited descriptor. Returns false if this is not a restart.
[[nodiscard]] bool handoff_import(Handoff *handoff);
// Tells the next exec() that it is the fallback for a program that did not run.
void handoff_export_exec_error(const char *message);
// Whether this program can import the handoff of a server with that `--check` description.
bool handoff_is_compatible(const char *server_description);
void handoff_free(Handoff *handoff);
