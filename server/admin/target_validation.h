// Verifies that a moderation command names exactly one target, before it acts.
#pragma once

#include "admin/admin_request.h"

// Continues with `on_verified`. Fails `request` instead if its reason starts with a second hero or
// address, or if `requires_account` is true and no account has the name.
void target_validation_start(AdminRequest *request, bool requires_account, AsyncStep *on_verified);
