#include "session/commands/menu_selection.h"

#include "base/int_math.h"

void menu_selection_reset(MenuSelection *selection) {
    VEC_FREE(selection->shown_subjects);
    *selection = (MenuSelection){};
}

void menu_selection_record_list(MenuSelection *selection, const MenuChoiceIdList *current,
                                MenuType menu) {
    selection->shown_menu = menu;
    selection->shown_subjects.count = 0;
    VEC_EACH (row_subject, *current)
        VEC_PUSH(selection->shown_subjects, *row_subject);
}

int menu_selection_resolve_index(const MenuSelection *selection, const MenuChoiceIdList *current,
                                 MenuType menu, int index) {
    if (selection->shown_menu != menu)
        return index < current->count ? index : -1;
    if (index < 0 || index >= selection->shown_subjects.count)
        return -1;
    // Two rows may have the same subject, as when a shop lists an item twice.
    MenuChoiceId row_subject = selection->shown_subjects.items[index];
    if (index < current->count && current->items[index] == row_subject)
        return index;
    for (int i = 0; i < current->count; i++)
        if (current->items[i] == row_subject)
            return i;
    return -1;
}

int menu_selection_update(MenuSelection *selection, const MenuChoiceIdList *current, MenuType menu,
                          int index) {
    if (index >= 0)
        selection->last_index = index;
    int current_index = menu_selection_resolve_index(selection, current, menu, index);
    for (int i = 0; selection->shown_menu == menu && i < selection->shown_subjects.count; i++)
        selection->is_renumbered |= menu_selection_resolve_index(selection, current, menu, i) != i;
    menu_selection_record_list(selection, current, menu);
    return current_index;
}

int menu_selection_move(const MenuSelection *selection, const MenuChoiceIdList *current, int index,
                        int step) {
    int requested_index = index < 0 ? selection->last_index : index + step;
    return min_int(max_int(requested_index, 0), current->count - 1);
}
