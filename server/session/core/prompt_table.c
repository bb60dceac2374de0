#include "session/core/prompt_table.h"

static const struct {
    MessageId label;
    bool is_secret;
} prompts[PROMPT_COUNT] = {
    [PROMPT_LINE] = {LABEL_PROMPT_LINE, false},
    [PROMPT_COMMAND] = {LABEL_PROMPT_COMMAND, false},
    [PROMPT_SAY] = {LABEL_PROMPT_SAY, false},
    [PROMPT_INTERRUPTED] = {LABEL_PROMPT_INTERRUPTED, true},
    [PROMPT_NAME] = {LABEL_PROMPT_NAME, false},
    [PROMPT_LOGIN_PASSWORD] = {LABEL_PROMPT_PASSWORD, true},
    [PROMPT_CREATE_ACCOUNT] = {LABEL_PROMPT_CREATE, false},
    [PROMPT_INVITATION] = {LABEL_PROMPT_INVITATION, false},
    [PROMPT_SIGN_UP_PASSWORD] = {LABEL_PROMPT_NEW_PASSWORD, true},
    [PROMPT_SIGN_UP_REPEAT] = {LABEL_PROMPT_REPEAT_PASSWORD, true},
    [PROMPT_CLASS] = {LABEL_PROMPT_CLASS, false},
    [PROMPT_CURRENT_PASSWORD] = {LABEL_PROMPT_OLD_PASSWORD, true},
    [PROMPT_NEW_PASSWORD] = {LABEL_PROMPT_NEW_PASSWORD, true},
    [PROMPT_REPEAT_PASSWORD] = {LABEL_PROMPT_REPEAT_PASSWORD, true},
    [PROMPT_SSH_KEY] = {LABEL_PROMPT_KEY, false},
};

MessageId prompt_get_label(Prompt prompt) {
    return prompts[prompt].label;
}

bool prompt_is_secret(Prompt prompt) {
    return prompts[prompt].is_secret;
}
