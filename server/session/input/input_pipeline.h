// Decodes bytes into keys, queues type-ahead, discards floods, and passes each key to the line
// editor or the key dispatcher.
#pragma once

#include "base/tagged_record.h"
#include "session/core/session_state.h"

// Wipes and frees the queued keys and the line. `input` stays usable.
void input_free(InputState *input);
void input_receive(Session *session, const char *bytes, size_t length);
// Runs the keys that were waiting for a timer, a response or the end of an auto-action.
void input_resume(Session *session);
// Abandons the open prompt and all queued keys, and opens PROMPT_INTERRUPTED so that the rest of a
// password or a private message cannot run as keys, chat or a name.
void input_interrupt(Session *session);
// Marks the queued keys as typed before an alarm. Of those, only text still takes effect.
void input_mark_stale(InputState *input);
// Writes or restores the prompt, its text and the queued keys.
void input_serialize(TaggedRecord *record, InputState *input);
// Quits if input has ended, and all of it has been run and its output sent.
void input_quit_if_finished(Session *session);
