#include "game/state/party_registry.h"

#include "base/hash_table.h"

Party *party_registry_find(const Game *game, uint64_t id) {
    Party *party;
    HASH_FIND(id_handle, game->parties, &id, sizeof id, party);
    return party;
}

Party *party_registry_find_or_create(Game *game, uint64_t id) {
    Party *party = party_registry_find(game, id);
    if (!party) {
        party = NEW(Party);
        party->id = id;
        HASH_ADD(id_handle, game->parties, id, sizeof party->id, party);
    }
    return party;
}

Party *party_registry_find_by_member(const Game *game, int64_t hero_id) {
    Party *party = game->parties;
    while (party && party_find_roster_index(party, hero_id) < 0)
        party = party->id_handle.next;
    return party;
}

void party_registry_mark_dirty(Game *game, Party *party) {
    if (!party->is_dirty)
        VEC_PUSH(game->dirty.parties, party);
    party->is_dirty = true;
}

static void free_party(Party *party) {
    VEC_FREE(party->roster);
    VEC_FREE(party->members);
    free(party);
}

void party_registry_on_batch_encoded(Game *game) {
    VEC_EACH (party, game->dirty.parties) {
        (*party)->is_dirty = false;
        if (game->parties && !(*party)->roster.count) {
            HASH_DELETE(id_handle, game->parties, *party);
            free_party(*party);
        }
    }
    game->dirty.parties.count = 0;
}

void party_registry_free(Game *game) {
    HASH_TABLE_FREE(id_handle, game->parties, free_party);
    VEC_FREE(game->dirty.parties);
}
