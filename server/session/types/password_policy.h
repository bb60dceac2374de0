// The length limits on passwords.
#pragma once

#include "definitions/message.h"

// Applies only to new passwords.
static constexpr int PASSWORD_MIN_CHARACTERS = 8;
static constexpr int PASSWORD_MAX_BYTES = 256;

// Returns the message that rejects `password` as a new password, with the violated limit as its
// number argument, or a zeroed message if `password` is acceptable.
[[nodiscard]] Message password_policy_check(const char *password);
