// Builds the help menu from the command table.
#pragma once

#include "session/core/session_state.h"

// In line mode the help has two parts, so that the first is short.
void help_build_menu(Session *session, MenuModel *model, bool is_second_part);
