// Checks that a terminal that has received every diff matches a new one after a full redraw. This
// detects a wrong diff, and also a state change of which the session was not notified.
#include "oracle.h"
#include "session/core/session_context.h"

static constexpr int ROW_SIZE = 200;
// A frame that is scheduled later than this only advances a countdown or expires a ping.
static constexpr Time MAX_FRAME_DELAY_MS = 100;

static bool is_up_to_date(const Session *session) {
    const Session *subject = session->spectated ? session->spectated : session;
    return session->hero && subject->hero && !session_is_closed(session) &&
           session_is_full_screen(session) &&
           session->output.frame_deadline_ms > session->manager->now_ms + MAX_FRAME_DELAY_MS &&
           !session_awaits_commit(session) && !session_awaits_commit(subject);
}

static bool are_cells_equivalent(VTermScreenCell one, VTermScreenCell other) {
    bool is_visible = one.chars[0] != ' ' || one.attrs.reverse;
    return one.chars[0] == other.chars[0] && one.attrs.reverse == other.attrs.reverse &&
           (!is_visible ||
            (one.attrs.bold == other.attrs.bold && vterm_color_is_equal(&one.fg, &other.fg)));
}

static void compare_screens(SimClient *client, VTerm *old_emulator) {
    for (Point position = {0, 0}; position.y < client->terminal.rows; position.y++) {
        for (position.x = 0; position.x < client->terminal.columns; position.x++) {
            if (are_cells_equivalent(emulator_get_cell(old_emulator, position),
                                     emulator_get_cell(client->emulator, position)))
                continue;
            char shown[ROW_SIZE] = "", redrawn[ROW_SIZE] = "";
            VTermRect row = {position.y, position.y + 1, 0, client->terminal.columns};
            vterm_screen_get_text(vterm_obtain_screen(old_emulator), shown, ROW_SIZE - 1, row);
            vterm_screen_get_text(vterm_obtain_screen(client->emulator), redrawn, ROW_SIZE - 1,
                                  row);
            sim_report_violation(client->sim, INVARIANT_SCREEN_MATCHES_REDRAW,
                                 "%s has a stale cell at %d,%d:\n%s\n%s",
                                 sim_client_get_session(client)->account.name, position.x,
                                 position.y, shown, redrawn);
            return;
        }
    }
}

void oracle_check_screen(SimClient *client) {
    Sim *sim = client->sim;
    Session *session = sim_client_get_session(client);
    if (!session || !client->emulator || client->is_congested || !is_up_to_date(session))
        return;
    // By design, a change to the contents of these two menus does not schedule a frame.
    MenuType menu = session->ui.menu;
    if (menu == MENU_ONLINE || menu == MENU_LEADERBOARD)
        return;
    VTerm *old_emulator = client->emulator;
    client->emulator = emulator_new(client->terminal.columns, client->terminal.rows);
    session->output.screen_diff.is_on_alternate_screen = false;
    sim->net_handler.on_terminal(client->connection.owner, &client->terminal);
    session_manager_flush(sim->server.clients.session_manager, sim->now_ms);
    compare_screens(client, old_emulator);
    vterm_free(old_emulator);
    sim->result.counts[COUNT_SCREENS_CHECKED]++;
}
