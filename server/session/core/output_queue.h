// Queues messages and text for a player. The render layer sends them with the next frame.
#pragma once

#include "session/core/session_state.h"

void output_free(OutputState *output);

// Adds `message` to the message log, prints it in line mode, and schedules a frame.
void output_add_message(Session *session, MessageCategory category, const Message *message);
// The variable arguments are a message id, then designated initializers for its format arguments.
#define OUTPUT_INFO(session, ...)                                                                  \
    output_add_message((session), CATEGORY_PLAIN, &(Message){.id = __VA_ARGS__})
#define OUTPUT_ERROR(session, ...)                                                                 \
    output_add_message((session), CATEGORY_BAD, &(Message){.id = __VA_ARGS__})
// Schedules a frame. Line mode reports the whole view if `is_own_turn`, and otherwise the changes.
void output_mark_view_changed(Session *session, bool is_own_turn);
// Returns the terminal's capabilities, less those that the player has turned off.
TerminalCapabilities output_get_terminal(const Session *session);

// The rest are for the login and line mode.

// Whether the pending text has reached its limit.
bool output_is_full(const OutputState *output);
// Returns a printer that appends to `destination`, in the player's style and width.
LinePrinter output_create_printer(const Session *session, Buffer *destination);
// Starts a new line of pending text, and returns a printer for it. What is printed is discarded in
// full screen, or if the queue is full.
LinePrinter output_begin_text(Session *session);
// The same, for reporting `view`.
LineRenderer output_begin_report(Session *session, const View *view);
// Does nothing unless the prompt is showing and the server echoes for the client.
void output_echo(Session *session, const char *bytes);
// Ends the prompt's line, if it is showing. After Enter this gives a blank line to a client that
// echoes locally, but a client fed from a pipe would otherwise get a map that starts mid-line.
void output_end_prompt_line(OutputState *output);
