// The game's public interface: commands and time go in, and listener callbacks come out. It is
// deterministic, with no I/O, clock or globals. One thread at a time may call into a Game.
// Each function that changes a game does so through game_handle_event(), in event_handler.h.
#pragma once

#include "definitions/world.h"
#include "game/types/command.h"
#include "game/types/handles.h"
#include "game/types/listener.h"
#include "game/types/settings.h"

// `world` must outlive the game.
[[nodiscard]] Game *game_create(const World *world, GameSettings settings);
void game_free(Game *game);
const World *game_get_world(const Game *game);

// Returns null unless the hero is in memory: in play, or removed from play but not yet saved.
Hero *game_find_hero(Game *game, int64_t id);
// Returns a new hero, which the game owns and which is not yet in play. No hero in memory may have
// `id`.
Hero *game_create_hero(Game *game, int64_t id, const char *name, const char *folded_name,
                       const HeroClass *class);

// Attaches `listener` in place of any previous one, and puts `hero` in play unless it already is.
void game_enter(Game *game, Hero *hero, const GameListener *listener, void *context, Time now_ms);
// Detaches the listener without notifying it. The caller must not use `hero` again.
void game_disconnect_player(Game *game, Hero *hero, Time now_ms);
// Resends the mail and the death that the player may have missed. Call it after a login.
void game_deliver_unread(Game *game, Hero *hero);
// Call when input arrives from a player to whom all earlier output has been sent.
void game_acknowledge_unread(Game *game, Hero *hero, Time now_ms);
void game_submit_command(Game *game, Hero *hero, const Command *command, Time now_ms);
// Runs every timer that is due at `now_ms`.
void game_advance_time(Game *game, Time now_ms);
// Returns the time at which the next timer is due, or TIME_NEVER.
Time game_get_next_deadline_ms(const Game *game);

// Writes only to `view`, whose pointers are valid until the game next changes.
void game_build_view(const Game *game, const Hero *hero, View *view);
// The same, without the position, state or vision of party members that allow no spectators.
void game_build_spectator_view(const Game *game, const Hero *hero, View *view);
Preferences game_get_preferences(const Hero *hero);
void game_set_preferences(Game *game, Hero *hero, Preferences preferences);

// The fields of a hero that admin commands and loaders need. `name` is borrowed from the hero.
typedef struct {
    int64_t id;
    const char *name;
    const HeroClass *class;
    int rank, depth;
    Time last_input_time_ms;
} HeroSummary;

HeroSummary game_get_hero_summary(const Hero *hero);

bool game_is_ignoring(const Hero *hero, const char *folded_name);

bool game_is_online(const Game *game, const char *folded_name);
// The heroes online, in order of login. `index` must be less than the count.
int game_get_online_count(const Game *game);
LeaderboardEntry game_get_online_entry(const Game *game, int index);
// The leaderboard, best first. `index` must be less than the count.
int game_get_leaderboard_count(const Game *game);
LeaderboardEntry game_get_leaderboard_entry(const Game *game, int index);
