// A random player's behavior: when it connects, logs in, sends input, stalls and disconnects.
#include <stdio.h>

#include "session/core/session_state.h"
#include "sim_internal.h"

Session *sim_client_get_session(const SimClient *client) {
    return client->connection.owner ? client->connection.owner->session : nullptr;
}

void sim_client_disconnect(SimClient *client) {
    fake_net_disconnect(client);
    if (client->emulator)
        vterm_free(client->emulator);
    *client = (SimClient){.sim = client->sim,
                          .index = client->index,
                          .next_action_time_ms = client->next_action_time_ms};
}

static void connect_with_random_terminal(SimClient *client) {
    Sim *sim = client->sim;
    sim_client_disconnect(client); // discards what remains of a connection that the server closed
    TerminalCapabilities *terminal = &client->terminal;
    terminal->is_character_mode = terminal->supports_full_screen = !sim_roll_one_in(sim, 3);
    terminal->columns = rng_roll_range(&sim->rng, 40, 110);
    terminal->rows = rng_roll_range(&sim->rng, 12, 36);
    terminal->supports_utf8 = !sim_roll_one_in(sim, 4);
    terminal->has_screen_reader = !terminal->is_character_mode && sim_roll_one_in(sim, 3);
    terminal->palette = (Palette)rng_roll_below(&sim->rng, PALETTE_256 + 1);
    if (terminal->is_character_mode && sim_roll_one_in(sim, 2))
        client->emulator = emulator_new(terminal->columns, terminal->rows);
    client->connection.transport = sim_roll_one_in(sim, 3) ? TRANSPORT_WEB : TRANSPORT_TELNET;
    fake_net_connect(client);
}

// Sometimes logs in to another client's account, which takes over its hero if that is in play.
static void append_login_input(SimClient *client, Prompt prompt, Buffer *input) {
    Sim *sim = client->sim;
    int random_index = rng_roll_below(&sim->rng, sim->settings.client_count);
    if (prompt == PROMPT_NAME)
        buffer_format(input, "p%d\r", sim_roll_one_in(sim, 8) ? random_index : client->index);
    else if (prompt == PROMPT_INTERRUPTED)
        buffer_append_text(input, "\r");
    else if (prompt == PROMPT_CLASS)
        buffer_format(input, "%d\r",
                      1 + random_index % sim->server.world->definitions.classes.count);
    else
        buffer_append_text(input, "open sesame\r");
}

// Whether the next key starts a new command.
static bool is_input_idle(const Session *session) {
    const InputState *input = &session->input;
    return !input->prompt && !input->line.length && !input->queued_keys &&
           input->decoder_deadline_ms == TIME_NEVER && !session->ui.menu &&
           session->ui.focus == FOCUS_HERO && !session->hero->turn.dialogue.npc;
}

// While play is paused, a login prompt does not advance, so it is not answered.
static void send_input(SimClient *client, const Session *session) {
    Sim *sim = client->sim;
    Buffer input = {};
    buffer_append_text(&input, client->unsent_input);
    if (!input.length && session->hero) {
        sim->is_input_free =
            input_generator_append_action(client, session, &input) && is_input_idle(session);
        sim->result.counts[COUNT_FREE_INPUTS] += sim->is_input_free;
        sim->result.counts[COUNT_ACTIONS]++;
    } else if (!input.length && !session_is_logged_in(session) && session->input.prompt &&
               !sim->server.clients.is_paused) {
        append_login_input(client, session->input.prompt, &input);
    }
    int sent_length = (int)input.length;
    if (sent_length > 1 && sim_roll_one_in(sim, 20))
        sent_length = rng_roll_range(&sim->rng, 1, sent_length - 1);
    snprintf(client->unsent_input, sizeof client->unsent_input, "%s",
             buffer_get_text(&input) + sent_length);
    if (sent_length)
        sim->net_handler.on_input(client->connection.owner, input.bytes, (size_t)sent_length);
    sim->is_input_free = false;
    buffer_free(&input);
}

// Disconnections are more frequent where the hero then stays in play.
static bool roll_disconnection(Sim *sim, const Hero *hero) {
    bool would_linger = hero && (hero_is_down(hero) || encounter_is_shared(hero));
    return sim_roll_one_in(sim, would_linger && sim->settings.favors_parties ? 40 : 400);
}

static void act_while_connected(SimClient *client) {
    Sim *sim = client->sim;
    Session *session = sim_client_get_session(client);
    if (roll_disconnection(sim, session->hero)) {
        sim_client_disconnect(client);
    } else if (sim_roll_one_in(sim, client->is_congested ? 4 : 100)) {
        client->is_congested = !client->is_congested;
        if (!client->is_congested)
            sim->net_handler.on_drain(client->connection.owner);
    } else if (session->hero && !sim->server.clients.is_paused &&
               sim_roll_one_in(sim, sim->settings.favors_parties ? 20 : 40)) {
        state_mutator_mutate_hero(sim, session->hero);
    } else if (session->hero && !sim->server.clients.is_paused &&
               sim->settings.uses_mechanics_world && sim_roll_one_in(sim, 15)) {
        state_mutator_run_scenario(sim, session->hero);
    } else {
        send_input(client, session);
    }
}

// In a shared encounter, a player sometimes thinks slowly, or is idle for longer than any pace.
static int roll_input_delay_ms(const SimClient *client) {
    Sim *sim = client->sim;
    const Hero *hero = session_get_hero(sim_client_get_session(client));
    if (sim->settings.favors_parties && hero && encounter_is_shared(hero)) {
        if (!hero->turn.busy_round_count && sim_roll_one_in(sim, 15))
            return rng_roll_range(&sim->rng, 10'000, 80'000);
        if (sim_roll_one_in(sim, client->index % 3 ? 20 : 3))
            return rng_roll_range(&sim->rng, 1000, 5000);
    }
    if (sim_roll_one_in(sim, 600))
        return rng_roll_below(&sim->rng, 40'000);
    return rng_roll_below(&sim->rng, sim_roll_one_in(sim, 30) ? 5000 : 200);
}

// A player that has acted in a shared round mostly waits, and so stays until the pace expires.
static bool is_waiting_for_round(const SimClient *client) {
    const Hero *hero = session_get_hero(sim_client_get_session(client));
    return client->sim->settings.favors_parties && hero && hero->turn.busy_round_count &&
           !sim_roll_one_in(client->sim, 300);
}

void sim_client_step(SimClient *client) {
    Sim *sim = client->sim;
    if (sim->now_ms < client->next_action_time_ms || is_waiting_for_round(client))
        return;
    client->next_action_time_ms = sim->now_ms + roll_input_delay_ms(client);

    // A client that waits for its hero must get it without logging in or connecting anew.
    if (client->expected_hero_id && !session_get_hero(sim_client_get_session(client)))
        return;
    if (client->connection.state == FAKE_CONNECTION_CLOSED)
        connect_with_random_terminal(client);
    else if (client->connection.state == FAKE_CONNECTION_OPEN)
        act_while_connected(client);
}
