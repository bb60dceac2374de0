// Reads the restart handoff of gloamd 0.1.0, which is a sequence of raw structs, so that
// `gloamctl restart` can upgrade from that release.
#pragma once

#include "daemon/restart_handoff.h"

#define LEGACY_HANDOFF_VARIABLE "GLOAM_PARCEL"
// The second number is a sum of struct sizes, and so identifies the 64-bit layout.
#define LEGACY_HANDOFF_FORMAT "parcel 2.496\n"

// Keeps the listening sockets. That release does not record which prompt a player was typing at,
// so each player's connection is closed with a notice: the rest of a password must not run as keys.
void legacy_handoff_convert(const Buffer *encoded, Handoff *handoff);
