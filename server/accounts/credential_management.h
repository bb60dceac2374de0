// Lists and changes the credentials of a logged-in account. Each function is the first AsyncStep of
// an AccountRequest, which is its `context`. Private to this module.
#pragma once

#include "accounts/account_request.h"

void credential_management_list_ssh_keys(void *context);
// Authenticates again before the change, since a logged-in terminal may have been left unattended.
void credential_management_start_update(void *context);
