// Sends GMCP (out-of-band JSON) messages to clients that have enabled it.
#pragma once

#include "session/core/session_state.h"

// Sends Char.Vitals if they have changed.
void gmcp_send_vitals(Session *session, const View *view);
// Sends Comm.Channel.Text if `message` is chat, unless the connection is congested.
void gmcp_send_chat(Session *session, const Message *message);
