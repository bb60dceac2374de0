// Binds a menu's selection, and the row numbers that a player types, to the subjects that the rows
// had when the player saw them. `current` is the subjects of the menu as it has just been built.
#pragma once

#include "session/core/ui_state.h"

// Frees the recorded subjects, so that the next menu counts as new.
void menu_selection_reset(MenuSelection *selection);

// Full screen: returns the current index of the row that was selected at `index`, or -1 if its
// subject no longer exists. Records `current` as shown.
[[nodiscard]] int menu_selection_update(MenuSelection *selection, const MenuChoiceIdList *current,
                                        MenuType menu, int index);
// Returns the index `step` rows from `index`. If `index` is -1, returns the last selected index.
[[nodiscard]] int menu_selection_move(const MenuSelection *selection,
                                      const MenuChoiceIdList *current, int index, int step);

// Line mode: records the numbering of a list that is being printed.
void menu_selection_record_list(MenuSelection *selection, const MenuChoiceIdList *current,
                                MenuType menu);
// Returns the current index of the row that had `index` when last shown, or -1 if it is gone.
int menu_selection_resolve_index(const MenuSelection *selection, const MenuChoiceIdList *current,
                                 MenuType menu, int index);
