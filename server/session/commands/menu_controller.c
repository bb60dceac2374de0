#include "session/commands/menu_controller.h"

#include "base/int_math.h"
#include "session/commands/help.h"
#include "session/commands/menu_selection.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "ui/menu_builders.h"

static constexpr int MAX_ONLINE_ROWS = 200; // further players are only counted

static void build_online_list(MenuModel *model, MessageFormatter *formatter, const Game *game) {
    int count = game_get_online_count(game);
    menu_reset(model, FORMAT_MESSAGE(formatter, LABEL_ONLINE, .n = count), nullptr);
    for (int i = 0; i < min_int(count, MAX_ONLINE_ROWS); i++) {
        LeaderboardEntry entry = game_get_online_entry(game, i);
        menu_add_leaderboard_entry(model, formatter, &entry, 0);
    }
    if (count > MAX_ONLINE_ROWS)
        menu_add_row(model, (MenuRow){.text = FORMAT_MESSAGE(formatter, LABEL_MORE,
                                                             .n = count - MAX_ONLINE_ROWS)});
}

static void build_leaderboard(MenuModel *model, MessageFormatter *formatter, const Game *game) {
    menu_reset(model, FORMAT_MESSAGE(formatter, LABEL_LEADERS), nullptr);
    for (int i = 0; i < game_get_leaderboard_count(game); i++) {
        LeaderboardEntry entry = game_get_leaderboard_entry(game, i);
        menu_add_leaderboard_entry(model, formatter, &entry, i + 1);
    }
    if (!model->rows.count)
        menu_add_row(model, (MenuRow){.text = FORMAT_SENTENCE(formatter, LABEL_NO_LEADERS)});
}

void menu_controller_build(Session *session, const View *view, MenuType menu) {
    MenuModel *model = &session->manager->render_context.menu;
    MessageFormatter *formatter = session_get_formatter(session);
    bool is_line_mode = !session_is_full_screen(session);
    switch (menu) {
    case MENU_NONE:
    case MENU_DIALOGUE:
        menu_build_dialogue(model, formatter, view, is_line_mode);
        break;
    case MENU_INVENTORY:
        menu_build_inventory(model, formatter, view, is_line_mode);
        break;
    case MENU_RECIPIENT:
        menu_build_recipients(model, formatter, view, session->ui.pending_command.item);
        break;
    case MENU_SKILLS:
        menu_build_skills(model, formatter, view, is_line_mode);
        break;
    case MENU_HELP:
    case MENU_MORE_HELP:
        help_build_menu(session, model, menu == MENU_MORE_HELP);
        break;
    case MENU_JOURNAL:
        menu_build_journal(model, formatter, view);
        break;
    case MENU_PARTY:
        menu_build_party(model, formatter, view);
        break;
    case MENU_HERO:
        menu_build_hero_sheet(model, formatter, view);
        break;
    case MENU_MESSAGES:
        menu_build_message_log(model, formatter, &session->output.message_log);
        break;
    case MENU_ONLINE:
        build_online_list(model, formatter, *session->manager->game);
        break;
    case MENU_LEADERBOARD:
        build_leaderboard(model, formatter, *session->manager->game);
        break;
    }
}

void menu_controller_refresh(Session *session, const View *view) {
    UiState *ui = &session->ui;
    menu_controller_build(session, view, ui->menu);
    if (ui->menu < MENU_HELP)
        ui->menu_cursor.selected_index = menu_selection_update(
            &session->selection, &session->manager->render_context.menu.choice_ids, ui->menu,
            ui->menu_cursor.selected_index);
}

void menu_controller_open(Session *session, int menu, const char *argument) {
    if (session_is_full_screen(session)) {
        ui_mode_close(session);
        session->ui.menu = (MenuType)menu;
        session->ui.menu_cursor =
            (MenuCursor){.scroll_offset = menu == MENU_MESSAGES ? MENU_MAX_SCROLL : 0};
        return;
    }
    menu_controller_build(session, session_build_view(session),
                          menu == MENU_HELP && *argument ? MENU_MORE_HELP : (MenuType)menu);
    if (menu < MENU_HELP)
        menu_selection_record_list(
            &session->selection, &session->manager->render_context.menu.choice_ids, (MenuType)menu);
    LinePrinter printer = output_begin_text(session);
    line_printer_write_menu(&printer, &session->manager->render_context.menu);
}
