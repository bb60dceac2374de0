// Steps that hash or verify the password of an AccountRequest. A bounded FIFO limits how many
// hashes run at once, and verification is delayed after failed attempts. Private to this module.
#pragma once

#include "accounts/account_request.h"

// `next_step` finds the result in `hash_task.hash`. `password` must stay valid until then.
void password_queue_hash(AccountRequest *request, const char *password, AsyncStep *next_step);
// Denies the request unless its password matches `hash`. Either may be null, which never matches.
void password_queue_verify(AccountRequest *request, const char *hash, AsyncStep *next_step);
