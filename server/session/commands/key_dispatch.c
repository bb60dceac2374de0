#include "session/commands/key_dispatch.h"

#include "session/commands/command_table.h"
#include "session/commands/map_cursor.h"
#include "session/commands/map_cursor_keys.h"
#include "session/commands/menu_controller.h"
#include "session/commands/menu_keys.h"
#include "session/commands/spectator.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/keyboard_layout.h"
#include "session/core/line_buffer.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "text/utf8.h"

static constexpr Time KEY_REPEAT_TIMEOUT_MS =
    700; // longer than a keyboard's delay before auto-repeat
// How long keys are still dropped after the frame that shows an interruption.
static constexpr Time IGNORE_KEYS_MS = 400;

static bool is_movement_key(const Session *session, Key key) {
    Direction direction = NORTH;
    bool is_run = false;
    return command_table_get_direction(keyboard_layout_to_latin(session, key), &direction, &is_run);
}

void key_dispatch_update_mode(Session *session, const View *view) {
    UiState *ui = &session->ui;
    Time now_ms = session->manager->now_ms;
    session->is_ui_outdated = false;
    if (ui->ignore_keys_deadline_ms == TIME_NEVER)
        ui->ignore_keys_deadline_ms = now_ms + IGNORE_KEYS_MS;
    if (view->dialogue.speaker && ui->menu != MENU_DIALOGUE) {
        menu_controller_open(session, MENU_DIALOGUE, "");
        ui->repeating_key = is_movement_key(session, ui->last_key) ? ui->last_key : 0;
        ui->repeat_deadline_ms = now_ms + KEY_REPEAT_TIMEOUT_MS;
    } else if (!view->dialogue.speaker && ui->menu == MENU_DIALOGUE) {
        ui_mode_close(session);
    }
    map_cursor_track_target(ui, view);
}

// Returns true if `key` is an auto-repeat of the movement key that opened the dialogue, and then
// extends the timeout. Any other key ends the filtering.
static bool filter_auto_repeat(UiState *ui, Key key, Time now_ms) {
    if (ui->menu != MENU_DIALOGUE || key != ui->repeating_key || now_ms >= ui->repeat_deadline_ms) {
        ui->repeating_key = KEY_NONE;
        return false;
    }
    ui->repeat_deadline_ms = now_ms + KEY_REPEAT_TIMEOUT_MS;
    return true;
}

// A spectator that just starts typing is chatting. A key that is not text ends spectating,
// except Backspace, which a spectator who is erasing a line may press once too often.
static void handle_spectator_key(Session *session, Key key) {
    if (command_table_is_prompt_key(key)) {
        command_table_run_key(session, key);
    } else if (key < KEY_UP && utf8_is_printable(key)) {
        session->input.prompt = PROMPT_SAY;
        line_buffer_append(&session->input.line, key);
    } else if (key != KEY_BACKSPACE) {
        spectator_stop(session);
    }
}

// A key that opens a prompt is never dropped, or the text that follows it would run as keys.
void key_dispatch_handle_key(Session *session, Key key, bool is_stale) {
    UiState *ui = &session->ui;
    Time now_ms = session->manager->now_ms;
    Key latin_key = keyboard_layout_to_latin(session, key);
    if (session->spectated) {
        handle_spectator_key(session, key);
        return;
    }
    if (session->is_ui_outdated || ui->menu || ui->focus != FOCUS_HERO)
        key_dispatch_update_mode(session, session_build_view(session));
    // Enter also selects in a menu, so it was meant for the one that has just closed.
    bool is_ignoring_keys = now_ms < ui->ignore_keys_deadline_ms;
    bool opens_prompt =
        command_table_is_prompt_key(latin_key) && !(is_ignoring_keys && key == KEY_ENTER);
    if (((is_ignoring_keys || is_stale) && !opens_prompt) || filter_auto_repeat(ui, key, now_ms))
        return;

    ui->last_key = key;
    session->navigation.is_following_trail = false;
    if (ui->menu)
        menu_keys_handle_key(session, key);
    else if (ui->focus != FOCUS_HERO)
        map_cursor_keys_handle_key(session, latin_key);
    else if (key == KEY_ESCAPE)
        session_send_command(session, (Command){.type = COMMAND_CANCEL});
    else if (!command_table_run_key(session, latin_key) && key == KEY_CONTROL('C'))
        OUTPUT_INFO(session, LABEL_HOW_TO_QUIT);
}
