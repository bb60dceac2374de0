// Draws a MenuModel as a framed box over the rest of the screen.
#pragma once

#include "terminal/screen_buffer.h"
#include "ui/menu_model.h"

typedef struct {
    int selected_index;     // among the menu's choices, or -1 for none
    int scroll_offset;      // lines above the first visible one
    int visible_line_count; // in the last frame
} MenuCursor;

// Draws inside `preferred_area` if the whole menu fits there, and otherwise inside `maximum_area`.
// Clamps `cursor` to the menu and scrolls its selection into view. `default_footer` is used if the
// menu has no footer.
void menu_renderer_draw_menu(ScreenBuffer *screen, ScreenRect preferred_area,
                             ScreenRect maximum_area, const MenuModel *menu,
                             const char *default_footer, MenuCursor *cursor);
