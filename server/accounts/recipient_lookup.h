// Looks up the offline hero that a tell or an ignore command names.
#pragma once

#include "accounts/account_request.h"

// The first step of REQUEST_FIND_RECIPIENT.
void recipient_lookup_start(void *context);
