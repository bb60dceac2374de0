#include "session/commands/menu_keys.h"

#include "base/int_math.h"
#include "session/commands/action_commands.h"
#include "session/commands/command_table.h"
#include "session/commands/menu_controller.h"
#include "session/commands/menu_selection.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/keyboard_layout.h"
#include "session/core/session_context.h"
#include "ui/menu_builders.h"

static void choose_item(Session *session, const View *view, Key key) {
    UiState *ui = &session->ui;
    InventoryChoice inventory_entry =
        menu_get_inventory_choice(view, ui->menu_cursor.selected_index);
    const ItemDefinition *item = inventory_entry.stack.item;
    if (!item)
        return;
    Command command = {.item = item, .count = key == 'D' || key == 'G' ? 0 : 1};
    if (key == 'g' || key == 'G') {
        menu_controller_open(session, MENU_RECIPIENT, "");
        command.type = COMMAND_GIVE;
        ui->pending_command = command;
        return;
    }
    ui_mode_close(session);
    if (key != KEY_ENTER)
        command.type = COMMAND_DROP;
    else
        command.type = inventory_entry.is_equipped ? COMMAND_UNEQUIP : COMMAND_USE_ITEM;
    if (command.type == COMMAND_USE_ITEM && item->slot == SLOT_NONE)
        action_commands_aim(session, command, &item->ability, "");
    else
        session_send_command(session, command);
}

static void choose_skill(Session *session, const View *view) {
    Command command = {.type = COMMAND_LEARN_SKILL,
                       .index = menu_get_skill_index(view, session->ui.menu_cursor.selected_index)};
    const SkillState *state = &view->skills[command.index];
    if (!state->is_known) {
        session_send_command(session, command);
    } else if (state->skill->ability.targeting != TARGETING_NONE) {
        ui_mode_close(session);
        command.type = COMMAND_USE_SKILL;
        action_commands_aim(session, command, &state->skill->ability, "");
    }
}

static void choose_recipient(Session *session, const View *view) {
    const VisibleCreature *recipient =
        menu_get_recipient(view, session->ui.menu_cursor.selected_index);
    Command command = session->ui.pending_command;
    ui_mode_close(session);
    command.target = recipient->id;
    session_send_command(session, command);
}

// The selection stays on an item for sale, so that Enter buys another.
static void choose_dialogue_reply(Session *session, const View *view) {
    MenuCursor *menu_cursor = &session->ui.menu_cursor;
    int number = menu_cursor->selected_index;
    if (!view->dialogue.choices.items[number].item) {
        *menu_cursor = (MenuCursor){};
        menu_selection_reset(&session->selection);
    }
    session_send_command(session, (Command){.type = COMMAND_CHOOSE, .index = number});
}

static void choose_selected_row(Session *session, const View *view) {
    MenuType menu = session->ui.menu;
    if (session->ui.menu_cursor.selected_index < 0)
        return;
    if (menu == MENU_DIALOGUE)
        choose_dialogue_reply(session, view);
    else if (menu == MENU_INVENTORY)
        choose_item(session, view, KEY_ENTER);
    else if (menu == MENU_SKILLS)
        choose_skill(session, view);
    else
        choose_recipient(session, view);
}

// Digits are also movement keys, so a digit only selects a row that costs gold or a skill point.
static bool needs_confirmation(const View *view, MenuType menu, int choice) {
    if (menu == MENU_SKILLS)
        return !view->skills[menu_get_skill_index(view, choice)].is_known;
    if (menu != MENU_DIALOGUE)
        return false;
    return view->dialogue.choices.items[choice].item || view->dialogue.choices.items[choice].text.n;
}

// Returns by how many rows a key scrolls or moves the selection, or 0.
static int get_scroll_step(Key typed_key, Key latin_key, const MenuCursor *menu_cursor,
                           bool has_choices) {
    int page_height = max_int(menu_cursor->visible_line_count - 1, 1);
    if (typed_key == KEY_HOME || typed_key == KEY_END)
        return typed_key == KEY_HOME ? -MENU_MAX_SCROLL : MENU_MAX_SCROLL;
    if (typed_key == KEY_PAGE_UP || typed_key == KEY_PAGE_DOWN ||
        (latin_key == ' ' && !has_choices))
        return typed_key == KEY_PAGE_UP ? -page_height : page_height;
    Direction direction = NORTH;
    bool is_run = false;
    if ((has_choices && typed_key >= '0' && typed_key <= '9') ||
        !command_table_get_direction(latin_key, &direction, &is_run))
        return 0;
    return ((direction == SOUTH) - (direction == NORTH)) * (is_run ? page_height : 1);
}

static void close_menu(Session *session) {
    if (session->ui.menu == MENU_DIALOGUE)
        action_commands_end_dialogue(session, 0, "");
    ui_mode_close(session);
}

static bool is_close_key(Key key, MenuType menu) {
    return key == KEY_ESCAPE || key == 'q' || key == KEY_BACKSPACE || key == KEY_CONTROL('C') ||
           command_table_is_menu_key(key, menu);
}

void menu_keys_handle_key(Session *session, Key key) {
    UiState *ui = &session->ui;
    MenuCursor *menu_cursor = &ui->menu_cursor;
    MenuType menu = ui->menu;
    const View *view = session_build_view(session);
    int choice_count = 0;
    if (menu < MENU_HELP) {
        menu_controller_refresh(session, view);
        choice_count = session->manager->render_context.menu.choice_count;
    }
    Key latin_key = keyboard_layout_to_latin(session, key);
    int step = get_scroll_step(key, latin_key, menu_cursor, choice_count > 0);
    if (step && choice_count) {
        menu_cursor->selected_index = menu_selection_move(
            &session->selection, &session->manager->render_context.menu.choice_ids,
            menu_cursor->selected_index, step);
    } else if (step) {
        menu_cursor->scroll_offset =
            clamp_int(menu_cursor->scroll_offset + step, 0, MENU_MAX_SCROLL);
    } else if (is_close_key(latin_key, menu) || (key == KEY_ENTER && !choice_count)) {
        close_menu(session);
    } else if (key == KEY_ENTER) {
        choose_selected_row(session, view);
    } else if (key >= '1' && key <= '9' && choice_count) {
        if (key - '1' >= choice_count)
            return;
        menu_cursor->selected_index = key - '1';
        if (!session->selection.is_renumbered &&
            !needs_confirmation(view, menu, menu_cursor->selected_index))
            choose_selected_row(session, view);
    } else if (menu == MENU_INVENTORY && latin_key < 0x80 && strchr("dDgG", latin_key) &&
               key < KEY_UP) {
        choose_item(session, view, latin_key);
    } else if (menu != MENU_INVENTORY || latin_key == 'Q' || latin_key == '?' ||
               command_table_is_prompt_key(latin_key)) {
        close_menu(session);
        command_table_run_key(session, latin_key);
    }
}
