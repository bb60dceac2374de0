// The part of a session that chat commands keep between lines.
#pragma once

#include "game/types/command.h"
#include "text/account_name.h"

typedef struct {
    char last_sender[ACCOUNT_NAME_SIZE]; // of a tell; empty if there has been none
    // `last_sender` when the current line was begun, so that a tell which arrives while the player
    // types a reply does not redirect it.
    char reply_recipient[ACCOUNT_NAME_SIZE];

    // A command that waits for REQUEST_FIND_RECIPIENT.
    CommandType pending_type;
    char pending_folded_name[ACCOUNT_NAME_SIZE];
    char *pending_text; // owned; null if there is no such command
} ChatState;
