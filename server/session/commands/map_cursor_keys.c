#include "session/commands/map_cursor_keys.h"

#include "session/commands/command_table.h"
#include "session/commands/map_cursor.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/session_context.h"

static constexpr int CURSOR_RUN_CELLS = 8; // how far a run key moves the cursor

// Steps through enemies when aiming, and otherwise through all creatures and landmarks.
static void cycle_targets(Session *session, const View *view, int step) {
    UiState *ui = &session->ui;
    LandmarkList *targets = &session->manager->render_context.landmarks;
    targets->count = 0;
    if (ui->focus == FOCUS_LOOK)
        view_query_list_visible_landmarks(view, targets);
    else if (ui->focus == FOCUS_LEVEL)
        view_query_list_explored_landmarks(view, targets);
    VEC_EACH (creature, view->creatures)
        if (ui->focus != FOCUS_AIM || view_query_is_enemy(creature))
            VEC_PUSH(*targets, (Landmark){.position = creature->position});

    // Two targets may share a cell, so a forward step starts from the last of them, and a backward
    // step from the first.
    int current = step > 0 ? -1 : 0;
    for (int i = 0; i < targets->count; i++) {
        int index = step > 0 ? i : targets->count - 1 - i;
        current = point_equal(targets->items[index].position, ui->cursor) ? index : current;
    }
    if (targets->count)
        map_cursor_move_to(
            ui, view, targets->items[(current + step + targets->count) % targets->count].position);
}

static void confirm_cursor(Session *session, const View *view) {
    UiState *ui = &session->ui;
    bool is_aiming = ui->focus == FOCUS_AIM;
    bool is_other_cell = !point_equal(ui->cursor, view->position);
    Command command = is_aiming ? ui->pending_command : (Command){.type = COMMAND_TRAVEL};
    command.cell = ui->cursor;
    command.is_aimed_at_cell = is_other_cell && !command.target;
    ui->last_target = command.target ? command.target : ui->last_target;
    ui_mode_close(session);
    if (is_aiming || is_other_cell)
        session_send_command(session, command);
}

static bool is_confirm_key(Key key, bool is_aiming) {
    return key == KEY_ENTER || key == '.' || key == '5' ||
           (is_aiming && (key == 'f' || key == 'z'));
}

void map_cursor_keys_handle_key(Session *session, Key key) {
    UiState *ui = &session->ui;
    const View *view = session_build_view(session);
    bool is_aiming = ui->focus == FOCUS_AIM;
    Point cell = ui->cursor;
    Direction direction = NORTH;
    bool is_run = false;
    if (command_table_get_direction(key, &direction, &is_run)) {
        for (int i = is_run ? CURSOR_RUN_CELLS : 1; i > 0; i--)
            cell = point_step(cell, direction);
        map_cursor_move_to(ui, view, cell);
    } else if (key == KEY_TAB || key == KEY_BACK_TAB || key == ' ') {
        cycle_targets(session, view, key == KEY_BACK_TAB ? -1 : 1);
    } else if (key == '<' || key == '>') {
        if (view_query_find_stairs(view, key == '>' ? 1 : -1, &cell))
            map_cursor_move_to(ui, view, cell);
    } else if (key == '!' && !is_aiming) {
        ui_mode_close(session);
        session_send_command(session, (Command){COMMAND_PING, .cell = cell});
    } else if (is_confirm_key(key, is_aiming)) {
        confirm_cursor(session, view);
    } else {
        ui_mode_close(session);
        if (key == 'Q' || key == '?' || command_table_is_prompt_key(key))
            command_table_run_key(session, key);
    }
}
