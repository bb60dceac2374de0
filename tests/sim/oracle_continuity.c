// Checks that a client that is in play before a reload or restart is in play after it, on the same
// hero. A client never types a login while it has an `expected_hero_id`.
#include <inttypes.h>

#include "oracle.h"
#include "session/core/session_context.h"

void oracle_record_heroes_in_play(Sim *sim) {
    // That commit may have closed idle instances. The next game has them, and closes them again.
    sim->resumed_item_totals = sim->server.game->dirty.closed_instances.count
                                   ? sim->committed_item_totals
                                   : sim->item_totals;
    VEC_EACH (hero, sim->server.game->heroes.all)
        if ((*hero)->creature.level)
            oracle_record_logout(sim, *hero);
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++) {
        const Session *session = sim_client_get_session(client);
        if (session && session->hero && session_is_active(session))
            client->expected_hero_id = session->hero->id;
    }
}

void oracle_check_entered_hero(Sim *sim, const Session *session, const Hero *hero) {
    SimClient *client = (SimClient *)((const Client *)session->client)->connection;
    if (!client->expected_hero_id)
        return;
    if (hero != game_find_hero(sim->server.game, client->expected_hero_id))
        sim_report_violation(sim, INVARIANT_PLAY_CONTINUES,
                             "client %d resumed with hero id %" PRId64
                             ", expected the current game's hero id %" PRId64,
                             client->index, hero->id, client->expected_hero_id);
    client->expected_hero_id = 0;
    sim->result.counts[COUNT_HEROES_RESUMED]++;
}

bool oracle_check_heroes_resumed(Sim *sim, bool is_due) {
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++) {
        if (!client->expected_hero_id)
            continue;
        if (is_due)
            sim_report_violation(sim, INVARIANT_PLAY_CONTINUES,
                                 "client %d did not resume with hero id %" PRId64, client->index,
                                 client->expected_hero_id);
        return false;
    }
    return true;
}
