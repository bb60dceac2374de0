// Fills a new database with the heroes Bot1 to BotN, distributed evenly over a world's authored
// levels. It uses the server's persistence code, but the minimum password hash cost, so that
// thousands of bots can log in quickly.
#include <sodium.h>
#include <stdio.h>

#include "accounts/account_store.h"
#include "base/int_math.h"
#include "content/world_loader.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "persistence/game_loader.h"

static constexpr int HEROES_PER_COMMIT = 1000;
static constexpr int MAX_PLACEMENT_ATTEMPTS = 1000;

typedef struct {
    Database *db;
    Game *game;
    SaveBatch save_batch;
    Rng rng;
    char password_hash[crypto_pwhash_STRBYTES];
    Buffer error;
} Populator;

static void exit_on_failure(bool is_successful, Buffer *error) {
    if (!is_successful) {
        fprintf(stderr, "populate_database: %s\n", buffer_get_text(error));
        exit(EXIT_FAILURE);
    }
}

static Point pick_walkable_cell(Rng *rng, const Level *level) {
    const LevelTemplate *level_template = level->level_template;
    for (int i = 0; i < MAX_PLACEMENT_ATTEMPTS; i++) {
        int index = rng_roll_below(rng, level_template->width * level_template->height);
        if (level->tile_definitions[level_template->tiles[index]].is_walkable)
            return (Point){index % level_template->width, index / level_template->width};
    }
    return level_template->start_position;
}

// Account ids in a new database start at 1.
static void add_hero(Populator *populator, int account_id) {
    Game *game = populator->game;
    const Definitions *definitions = &game->world->definitions;
    const HeroClass *class = &definitions->classes.items[account_id % definitions->classes.count];
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    snprintf(name, sizeof name, "Bot%d", account_id);
    snprintf(folded_name, sizeof folded_name, "bot%d", account_id);
    account_store_queue_create(&populator->save_batch.transaction, name, folded_name, class->id,
                               populator->password_hash, nullptr);

    const Level *level =
        game->level_cache.levels.items[account_id % game->level_cache.levels.count];
    Hero *hero = game_create_hero(game, account_id, name, folded_name, class);
    hero->record.depth = level->level_template->depth;
    hero->record.layout_hash = level->layout_hash;
    hero->creature.position = pick_walkable_cell(&populator->rng, level);
    // A typical rank for this depth.
    hero->record.experience = hero_get_rank_threshold(1 + 3 * min_int(hero->record.depth, 3));
    hero_compute_stats(hero);
    hero->creature.health = hero->creature.stats[STAT_HEALTH];
}

static void commit_save_batch(Populator *populator) {
    save_batch_encode_changes(populator->game, &populator->save_batch);
    exit_on_failure(db_run_transaction(populator->db, &populator->save_batch.transaction),
                    &populator->save_batch.transaction.error);
    save_batch_clear(&populator->save_batch);
}

int main(int argc, char **argv) {
    if (argc != 5 && argc != 6) {
        fputs("Usage: populate_database NEW_DATABASE WORLD|built-in COUNT PASSWORD "
              "[GENERATED_LEVELS]\n",
              stderr);
        return EXIT_FAILURE;
    }
    const char *password = argv[4];
    int hero_count = (int)strtol(argv[3], nullptr, 10);
    Populator populator = {};
    Buffer *error = &populator.error;
    if (sodium_init() < 0 ||
        crypto_pwhash_str(populator.password_hash, password, strlen(password),
                          crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN) != 0)
        return EXIT_FAILURE;

    World *world = world_loader_load_path(strcmp(argv[2], "built-in") ? argv[2] : nullptr, error);
    exit_on_failure(world != nullptr, error);
    populator.db = db_open(argv[1], db_migrations, error);
    GameSettings settings = {.seed = 1};
    exit_on_failure(
        populator.db && game_loader_load_seed(populator.db, &settings.seed, true, error), error);
    populator.game = game_create(world, settings);
    for (int account_id = 1; account_id <= hero_count; account_id++) {
        add_hero(&populator, account_id);
        if (account_id % HEROES_PER_COMMIT == 0 || account_id == hero_count)
            commit_save_batch(&populator);
    }
    int last_authored_depth = world->levels.items[world->levels.count - 1].depth;
    for (int i = argc == 6 ? (int)strtol(argv[5], nullptr, 10) : 0; i > 0; i--)
        level_cache_get_or_generate(populator.game, last_authored_depth + i);
    commit_save_batch(&populator);

    save_batch_free(&populator.save_batch);
    game_free(populator.game);
    db_close(populator.db);
    world_loader_free_world(world);
    return EXIT_SUCCESS;
}
