// A menu or list as rows of text, which menu_renderer.h draws and line_printer.h prints. A
// zero-initialized MenuModel is empty, and a MenuModel may be refilled without being freed.
#pragma once

#include <stdint.h>

#include "base/vec.h"
#include "terminal/text_attributes.h"

// Identifies what a choice refers to, even after rows move. Only compared for equality; never 0.
typedef uint64_t MenuChoiceId;
typedef VEC(MenuChoiceId) MenuChoiceIdList;

// menu_add_row() accepts null for any text, and menu_get_row() returns "" for it.
typedef struct {
    const char *label;       // a narrow first column
    const char *text;        // wrapped
    const char *detail;      // right of `text` if it fits, or else below it
    const char *description; // shown while the row is selected
    TextAttributes attributes;
    bool is_choice; // selectable; its label is its number among the choices
    MenuChoiceId choice_id;
} MenuRow;

static constexpr int MENU_ROW_TEXT_COUNT = 4;

typedef struct {
    size_t text_offsets[MENU_ROW_TEXT_COUNT];
    TextAttributes attributes;
    bool is_choice;
} StoredMenuRow;

typedef struct {
    Buffer texts; // NUL-terminated: the title, the footer, then the rows' texts
    size_t footer_offset;
    VEC(StoredMenuRow) rows;
    int choice_count;
    MenuChoiceIdList choice_ids; // by choice index
} MenuModel;

void menu_free(MenuModel *menu);
// These copy every text.
void menu_reset(MenuModel *menu, const char *title, const char *footer);
void menu_add_row(MenuModel *menu, MenuRow row);
// Adds a heading, after a blank row unless it is the first row.
void menu_add_heading(MenuModel *menu, const char *text);

// The returned texts are valid until `menu` next changes.
const char *menu_get_title(const MenuModel *menu);
const char *menu_get_footer(const MenuModel *menu);
MenuRow menu_get_row(const MenuModel *menu, int index);
