// The prompts that read a line of text.
#pragma once

#include "definitions/message_catalog.h"

// A restart passes these numbers to the next release, so add new ones at the end.
typedef enum {
    PROMPT_NONE,
    PROMPT_LINE,    // the default in line mode
    PROMPT_COMMAND, // after a slash in full screen
    PROMPT_SAY,
    PROMPT_INTERRUPTED, // discards text that was meant for a prompt that has closed
    PROMPT_NAME,
    PROMPT_LOGIN_PASSWORD,
    PROMPT_CREATE_ACCOUNT,
    PROMPT_INVITATION,
    PROMPT_SIGN_UP_PASSWORD,
    PROMPT_SIGN_UP_REPEAT,
    PROMPT_CLASS,
    PROMPT_CURRENT_PASSWORD,
    PROMPT_NEW_PASSWORD,
    PROMPT_REPEAT_PASSWORD,
    PROMPT_SSH_KEY,
    PROMPT_COUNT,
} Prompt;

MessageId prompt_get_label(Prompt prompt);
// Whether its text is never echoed.
bool prompt_is_secret(Prompt prompt);
