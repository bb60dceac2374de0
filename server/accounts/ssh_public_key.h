// Parses and describes public keys in the OpenSSH text format.
#pragma once

#include "base/buffer.h"

// Parses `line` from a .pub file, and appends "type base64" to `key`: the form in which an SSH
// client presents it. Returns false if the line is malformed or truncated.
[[nodiscard]] bool ssh_public_key_parse(const char *line, Buffer *key);
// Appends the type and SHA-256 fingerprint of a parsed key, as `ssh-keygen -l` shows the latter.
void ssh_public_key_describe(const char *key, Buffer *description);
