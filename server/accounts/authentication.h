// Name lookup, login, sign-up and SSH authentication. Each function is the first AsyncStep of an
// AccountRequest, which is its `context`. Private to this module.
#pragma once

#include "accounts/account_request.h"

void authentication_look_up_name(void *context);
void authentication_check_invitation(void *context);
void authentication_log_in(void *context);
void authentication_sign_up(void *context);
// Accepting the client also sets what account_service_get_login_context() returns for it.
void authentication_check_ssh_client(void *context);
