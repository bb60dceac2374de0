// Handlers of the chat commands, and of the others that name any hero.
#pragma once

#include "session/core/session_state.h"

// `command_type` selects the channel. With no `text`, the say command opens PROMPT_SAY.
void chat_commands_speak(Session *session, int command_type, const char *text);
// For a `command_type` whose argument is a hero's name.
void chat_commands_address_hero(Session *session, int command_type, const char *argument);
void chat_commands_tell(Session *session, int, const char *argument);
void chat_commands_reply(Session *session, int, const char *text);

// Says a line that was entered at PROMPT_SAY.
void chat_commands_submit_line(Session *session, const char *text);
// Completes the command that sent REQUEST_FIND_RECIPIENT.
void chat_commands_handle_response(Session *session, SessionResponse response);
// Call for each message from the game. A tell, or a spectator's remark, can be replied to.
void chat_commands_record_sender(Session *session, const Message *message);
