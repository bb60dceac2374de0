#include "session/types/password_policy.h"

#include <string.h>

#include "text/utf8.h"

Message password_policy_check(const char *password) {
    if (strlen(password) > PASSWORD_MAX_BYTES)
        return (Message){LABEL_PASSWORD_TOO_LONG, .n = PASSWORD_MAX_BYTES};
    int character_count = 0;
    for (; *password; character_count++)
        utf8_decode_next(&password);
    if (character_count < PASSWORD_MIN_CHARACTERS)
        return (Message){LABEL_PASSWORD_TOO_SHORT, .n = PASSWORD_MIN_CHARACTERS};
    return (Message){};
}
