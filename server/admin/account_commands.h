// Handlers of the gloamctl commands invite, passwd and delete. Each takes ownership of `request`.
#pragma once

#include "admin/admin_request.h"

void account_commands_invite(AdminRequest *request);
void account_commands_set_password(AdminRequest *request);
void account_commands_delete(AdminRequest *request);
