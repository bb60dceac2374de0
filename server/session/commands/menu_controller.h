// Opens menus and builds their contents.
#pragma once

#include <limits.h>

#include "session/core/session_state.h"

// Beyond the end of any menu, and small enough that adding two cannot overflow.
static constexpr int MENU_MAX_SCROLL = INT_MAX / 2;

// A command handler. In line mode the menu is printed, and nothing stays open.
void menu_controller_open(Session *session, int menu, const char *argument);
// Builds `menu` in the shared render context.
void menu_controller_build(Session *session, const View *view, MenuType menu);
// Builds the open menu, and keeps its selection on the same subject.
void menu_controller_refresh(Session *session, const View *view);
