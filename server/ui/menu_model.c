#include "ui/menu_model.h"

void menu_free(MenuModel *menu) {
    buffer_free(&menu->texts);
    VEC_FREE(menu->rows);
    VEC_FREE(menu->choice_ids);
}

static size_t store_text(MenuModel *menu, const char *text) {
    size_t offset = menu->texts.length;
    buffer_append_text(&menu->texts, text ? text : "");
    buffer_append_byte(&menu->texts, '\0');
    return offset;
}

void menu_reset(MenuModel *menu, const char *title, const char *footer) {
    menu->texts.length = 0;
    menu->rows.count = menu->choice_ids.count = menu->choice_count = 0;
    store_text(menu, title);
    menu->footer_offset = store_text(menu, footer);
}

void menu_add_row(MenuModel *menu, MenuRow row) {
    StoredMenuRow stored = {.text_offsets = {menu->texts.length},
                            .attributes = row.attributes,
                            .is_choice = row.is_choice};
    if (row.is_choice) {
        buffer_format(&menu->texts, "%d", ++menu->choice_count);
        VEC_PUSH(menu->choice_ids, row.choice_id);
    }
    const char *texts[MENU_ROW_TEXT_COUNT] = {row.label, row.text, row.detail, row.description};
    store_text(menu, texts[0]);
    for (int i = 1; i < MENU_ROW_TEXT_COUNT; i++)
        stored.text_offsets[i] = store_text(menu, texts[i]);
    VEC_PUSH(menu->rows, stored);
}

void menu_add_heading(MenuModel *menu, const char *text) {
    if (menu->rows.count)
        menu_add_row(menu, (MenuRow){});
    menu_add_row(menu, (MenuRow){.text = text, .attributes = COLOUR_SAND | ATTR_BOLD});
}

const char *menu_get_title(const MenuModel *menu) {
    return menu->texts.bytes;
}

const char *menu_get_footer(const MenuModel *menu) {
    return menu->texts.bytes + menu->footer_offset;
}

MenuRow menu_get_row(const MenuModel *menu, int index) {
    const StoredMenuRow *stored = &menu->rows.items[index];
    const char *texts = menu->texts.bytes;
    return (MenuRow){.label = texts + stored->text_offsets[0],
                     .text = texts + stored->text_offsets[1],
                     .detail = texts + stored->text_offsets[2],
                     .description = texts + stored->text_offsets[3],
                     .attributes = stored->attributes,
                     .is_choice = stored->is_choice};
}
