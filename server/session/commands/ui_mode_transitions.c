#include "session/commands/ui_mode_transitions.h"

#include "session/commands/menu_selection.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

void ui_mode_close(Session *session) {
    UiState *ui = &session->ui;
    ui->menu = MENU_NONE;
    ui->focus = FOCUS_HERO;
    ui->is_alarmed = false;
    if (session_is_full_screen(session))
        menu_selection_reset(&session->selection);
}

void ui_mode_interrupt(Session *session) {
    if (ui_state_is_modal(&session->ui))
        ui_state_ignore_keys_briefly(&session->ui);
    ui_mode_close(session);
}

// The menus that combat needs stay open, or a hero under constant attack could never use one.
void ui_mode_handle_alarm(Session *session) {
    UiState *ui = &session->ui;
    if (ui->menu >= MENU_HELP || ui->focus == FOCUS_LEVEL)
        ui_mode_interrupt(session);
    ui->is_alarmed = ui->menu != MENU_NONE;
}

void ui_mode_apply_style(Session *session) {
    OutputState *output = &session->output;
    ui_mode_close(session);
    if (!session_is_full_screen(session))
        screen_diff_restore_terminal(&output->screen_diff, &output->pending_text);
    output->last_report = (LineHistory){};
    output_mark_view_changed(session, true);
}
