#include "game/state/leaderboard.h"

#include "base/int_math.h"

LeaderboardEntry leaderboard_make_entry(const Hero *hero) {
    LeaderboardEntry entry = {.id = hero->id,
                              .class = hero->record.class,
                              .rank = hero->rank,
                              .experience = hero->record.experience,
                              .max_depth = hero->record.max_depth};
    memcpy(entry.name, hero->name, sizeof entry.name);
    return entry;
}

static int compare_best_first(const void *left, const void *right) {
    const LeaderboardEntry *a = left;
    const LeaderboardEntry *b = right;
    if (a->experience != b->experience)
        return sign_int(b->experience - a->experience);
    return (a->id > b->id) - (a->id < b->id);
}

void leaderboard_update(Game *game, LeaderboardEntry entry) {
    for (int i = 0; i < game->leaderboard.count; i++)
        if (game->leaderboard.items[i].id == entry.id)
            VEC_REMOVE(game->leaderboard, i);
    if (game->leaderboard.count == LEADERBOARD_MAX_ENTRIES) {
        if (compare_best_first(&entry, &game->leaderboard.items[LEADERBOARD_MAX_ENTRIES - 1]) > 0)
            return;
        game->leaderboard.count--;
    }
    VEC_PUSH(game->leaderboard, entry);
    VEC_SORT(game->leaderboard, compare_best_first);
}
