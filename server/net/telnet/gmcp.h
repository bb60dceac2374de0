// GMCP's Core package: the messages that a client sends, and the modules that it has enabled.
#pragma once

#include "base/tagged_record.h"
#include "terminal/capabilities.h"

// When zero-initialized, every module is enabled.
typedef struct {
    struct json_t *modules; // maps a lowercase module name to whether it is enabled; may be null
    bool has_list; // Core.Supports.Set or Add has arrived, so unlisted modules are disabled
} Gmcp;

// Handles one message, "Package.Name [JSON]", and appends any response to `out`. Unknown and
// malformed messages are ignored. Core.Hello updates `terminal`, unless that is null.
void gmcp_handle_message(Gmcp *gmcp, const char *message, TerminalCapabilities *terminal,
                         Buffer *out);
// The most specific module that the client has listed takes precedence: Comm.Channel over Comm.
[[nodiscard]] bool gmcp_is_enabled(const Gmcp *gmcp, const char *package);
// Appends a telnet subnegotiation. `json` may be null.
void gmcp_write_message(Buffer *out, const char *package, const char *json);
// Writes the enabled modules, or reads them into a zeroed `gmcp`.
void gmcp_serialize(TaggedRecord *record, Gmcp *gmcp);
void gmcp_free(Gmcp *gmcp);
