// Generates the input of clients in play. It reads the game state only to make more input valid.
#include "base/count_of.h"
#include "game/state/hero_registry.h"
#include "game/state/spatial_query.h"
#include "session/core/session_state.h"
#include "sim_internal.h"

// Exceeds the capacity of the action queue.
static constexpr int BURST_KEY_COUNT = 40;

// In `line`, # becomes a small number, $ a unique number, @ the name of an online hero, & that of a
// companion, and % that of any client. A full-screen client sends `keys` instead, unless that is
// null.
typedef struct {
    int weight;
    const char *line, *keys;
    bool is_free; // it must not cost a turn
} WeightedInput;

static const WeightedInput common_inputs[] = {
    {8, .line = "north", .keys = "k"},
    {8, .line = "south", .keys = "j"},
    {8, .line = "east", .keys = "\033[C"},
    {8, .line = "west", .keys = "h"},
    {3, .line = "ne", .keys = "u"},
    {3, .line = "sw", .keys = "b"},
    {2, .line = "run east", .keys = "L"},
    {24, .line = "attack", .keys = "\t"},
    {5, .line = "fire", .keys = "f\r"},
    {5, .line = "cast #", .keys = "za"},
    {3, .line = "cast #"},
    {2, .line = "learn #"},
    {6, .line = "explore", .keys = "o"},
    {3, .line = "down", .keys = ">"},
    {2, .line = "up", .keys = "<"},
    {3, .line = "wait", .keys = "."},
    {1, .line = "rest", .keys = "r"},
    {2, .line = "heal", .keys = "p"},
    {4, .line = "get", .keys = "g"},
    {3, .line = "close", .keys = "c"},
    {3, .line = "light", .keys = "v"},
    {7, .line = "use #"},
    {1, .line = "remove #"},
    {3, .line = "drop #"},
    {4, .line = "give # to @"},
    {2, .line = "give # gold to @"},
    {1, .line = "drop # gold"},
    {3, .line = "talk"},
    {3, .line = "invite @"},
    {6, .line = "accept"},
    {1, .line = "copymap"},
    {1, .line = "say hello", .is_free = true},
    {1, .line = "tell @ hi", .is_free = true},
    {1, .line = "look", .keys = "x", .is_free = true},
    {1, .line = "map", .keys = "m", .is_free = true},
    {1, .line = "inventory", .keys = "i", .is_free = true},
    {1, .line = "journal", .keys = "q", .is_free = true},
    {1, .line = "join @"},
    {6, .line = "stop", .keys = "\033"},
};

static const WeightedInput party_inputs[] = {
    {4, .line = "invite @"},
    {2, .line = "pace fast"},
    {2, .line = "pace normal"},
    {1, .line = "pace slow"},
    {6, .line = "follow &", .keys = "F"},
    {3, .line = "travel &"},
    {2, .line = "ping", .keys = "!"},
    {1, .line = "travel ping"},
    {4, .line = "join &"},
    {3, .line = "trade # gold with @"},
    {2, .line = "trade 1 # with @"},
    {1, .line = "dismiss &"},
    {1, .line = "dismiss %"},
    {1, .line = "ignore %"},
    {6, .line = "unignore %"},
    {1, .line = "party", .is_free = true},
    {1, .line = "me waves", .is_free = true},
    {4, .line = "tell % note $", .is_free = true},
    {2, .line = "reply answer $", .is_free = true},
    {1, .line = "watchable"},
    {2, .line = "watch &"},
};

static const char *const rare_lines[] = {
    "quit", "leave", "share", "decline", "watchable", "watch @", "ignore @", "who", "top", "hero",
};

// Prefers a hero near `hero`.
static const char *pick_hero_name(Sim *sim, const Hero *hero) {
    SpatialIterator nearby = spatial_query_radius(hero->creature.level, hero->creature.position, 4);
    while (spatial_next_hero(&nearby))
        if (nearby.hero != hero && !sim_roll_one_in(sim, 3))
            return nearby.hero->folded_name;
    return sim_pick_hero(sim)->folded_name;
}

static const char *pick_companion_name(Sim *sim, const Hero *hero) {
    if (!hero->social.party)
        return pick_hero_name(sim, hero);
    const HeroList *members = &hero->social.party->members;
    return members->items[rng_roll_below(&sim->rng, members->count)]->folded_name;
}

static void append_line(SimClient *client, const Hero *hero, const char *line, Buffer *input) {
    Sim *sim = client->sim;
    if (client->terminal.supports_full_screen)
        buffer_append_byte(input, '/');
    for (; *line; line++) {
        if (*line == '#')
            buffer_format(input, "%d",
                          1 + rng_roll_below(&sim->rng, hero->record.inventory_count + 4));
        else if (*line == '@')
            buffer_append_text(input, pick_hero_name(sim, hero));
        else if (*line == '&')
            buffer_append_text(input, pick_companion_name(sim, hero));
        else if (*line == '%')
            buffer_format(input, "p%d", rng_roll_below(&sim->rng, sim->settings.client_count));
        else if (*line == '$')
            buffer_format(input, "%ld", sim->result.counts[COUNT_ACTIONS]);
        else
            buffer_append_byte(input, *line);
    }
    buffer_append_byte(input, '\r');
}

static WeightedInput pick_input(Sim *sim, const WeightedInput *inputs, int input_count) {
    int total_weight = 0;
    for (int i = 0; i < input_count; i++)
        total_weight += inputs[i].weight;
    for (int roll = rng_roll_below(&sim->rng, total_weight); roll >= inputs->weight; inputs++)
        roll -= inputs->weight;
    return *inputs;
}

static bool has_down_companion(const Hero *hero) {
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members)
            if (*member != hero && hero_is_down(*member))
                return true;
    return false;
}

static WeightedInput choose_input(Sim *sim, const Hero *hero) {
    bool favors_parties = sim->settings.favors_parties;
    if (hero->social.party && !hero->record.is_sharing_vision && sim_roll_one_in(sim, 10))
        return (WeightedInput){.line = "share"};
    if (sim_roll_one_in(sim, 60))
        return (WeightedInput){.line = rare_lines[rng_roll_below(&sim->rng, COUNT_OF(rare_lines))]};
    if (has_down_companion(hero) && sim_roll_one_in(sim, 2))
        return (WeightedInput){.line = "revive", .keys = "R"};
    if (sim->settings.uses_mechanics_world && sim_roll_one_in(sim, 4))
        return (WeightedInput){.line = sim_roll_one_in(sim, 3) ? "use #" : "cast #"};
    if (favors_parties && hero->turn.pursuers.count && sim_roll_one_in(sim, 3))
        return (WeightedInput){.line = "attack", .keys = "\t"};
    if (favors_parties && !hero->social.party && sim_roll_one_in(sim, 8))
        return (WeightedInput){.line = "invite @"};
    if (sim_roll_one_in(sim, favors_parties ? 4 : 12))
        return pick_input(sim, party_inputs, COUNT_OF(party_inputs));
    return pick_input(sim, common_inputs, COUNT_OF(common_inputs));
}

// Returns false if the sender of the newest offer has left.
static bool append_acceptance(SimClient *client, const Hero *hero, Buffer *input) {
    const Offer *offer = &hero->social.offers.items[hero->social.offers.count - 1];
    const Hero *sender = hero_registry_find(client->sim->server.game, offer->sender_id);
    if (!sender)
        return false;
    Buffer line = {};
    buffer_format(&line, "accept %s", sender->folded_name);
    append_line(client, hero, buffer_get_text(&line), input);
    buffer_free(&line);
    return true;
}

static void append_key_burst(Sim *sim, Buffer *input) {
    char key = "hjkl."[rng_roll_below(&sim->rng, 5)];
    for (int i = 0; i < BURST_KEY_COUNT; i++)
        buffer_append_byte(input, key);
}

bool input_generator_append_action(SimClient *client, const Session *session, Buffer *input) {
    Sim *sim = client->sim;
    const Hero *hero = session->hero;
    bool is_full_screen = client->terminal.supports_full_screen;
    if (session->spectated && is_full_screen && !sim_roll_one_in(sim, 3)) {
        buffer_append_text(input, "look behind you\r");
        sim->result.counts[COUNT_SPECTATOR_INPUTS]++;
        return true;
    }
    if (hero->turn.dialogue.npc && !sim_roll_one_in(sim, 6)) {
        buffer_format(input, is_full_screen ? "%d" : "%d\r", rng_roll_range(&sim->rng, 1, 3));
        return false;
    }
    if (is_full_screen && sim_roll_one_in(sim, 100)) {
        append_key_burst(sim, input);
        return false;
    }
    if (sim->settings.favors_parties && hero->social.offers.count && sim_roll_one_in(sim, 3) &&
        append_acceptance(client, hero, input))
        return false;
    WeightedInput chosen = choose_input(sim, hero);
    if (is_full_screen && chosen.keys)
        buffer_append_text(input, chosen.keys);
    else
        append_line(client, hero, chosen.line, input);
    sim->result.counts[COUNT_REPLIES] +=
        strncmp(chosen.line, "reply", strlen("reply")) == 0 && *session->chat.last_sender;
    return chosen.is_free;
}
