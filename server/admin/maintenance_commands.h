// Handlers of the gloamctl commands status, backup, reload, restart and shutdown. Each takes
// ownership of `request`.
#pragma once

#include "admin/admin_request.h"

void maintenance_report_status(AdminRequest *request);
void maintenance_back_up(AdminRequest *request);
void maintenance_reload(AdminRequest *request);
void maintenance_restart(AdminRequest *request);
void maintenance_shut_down(AdminRequest *request);
void maintenance_cancel_shutdown(AdminRequest *request);
