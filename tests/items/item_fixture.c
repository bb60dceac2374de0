#include "item_fixture.h"

#include <stdio.h>

#include "content/world_fixture.h"

extern const EmbeddedFile item_world_files[];

World *item_fixture_load_world(const char *level_text, const char *omitted_path) {
    VEC(EmbeddedFile) files = {};
    for (const EmbeddedFile *file = item_world_files; file->path; file++)
        if (!omitted_path || strcmp(file->path, omitted_path) != 0)
            VEC_PUSH(files, *file);
    for (const EmbeddedFile *file = builtin_world_files; file->path; file++)
        if (strstr(file->path, "/language.ini"))
            VEC_PUSH(files, *file);
    VEC_PUSH(files, (EmbeddedFile)TEXT_FILE("levels/test.txt", level_text));
    VEC_PUSH(files, (EmbeddedFile){});
    World *world = world_fixture_load_files(files.items);
    VEC_FREE(files);
    return world;
}

TestPlayer *item_fixture_open_with_seed(const char *level_text, uint64_t seed) {
    GameFixture *fixture =
        game_fixture_open_world(item_fixture_load_world(level_text, nullptr), seed);
    return game_fixture_add_player(fixture, "ann");
}

TestPlayer *item_fixture_open(const char *level_text) {
    return item_fixture_open_with_seed(level_text, 1);
}

void item_fixture_add(Game *game, Hero *hero, const char *id, int count) {
    const ItemDefinition *item = item_registry_restore(game, id);
    assert_int_not_equal(item->index, ITEM_UNKNOWN);
    inventory_add_stack(game, hero, (ItemStack){item, count});
    turn_finish_step(game);
}

const char *item_fixture_list_inventory(const Hero *hero) {
    static char text[INVENTORY_MAX_STACKS * 100];
    char *end = stpcpy(text, "");
    for (int i = 0; i < hero->record.inventory_count; i++)
        end += snprintf(end, (size_t)(text + sizeof text - end), "%s%s x%d", i ? ", " : "",
                        hero->record.inventory[i].item->id, hero->record.inventory[i].count);
    return text;
}

void player_add_variant(TestPlayer *player, const char *id, int count) {
    item_fixture_add(player->fixture->game, player->hero, id, count);
}

Command player_make_item_command(TestPlayer *player, CommandType type, const char *id) {
    return (Command){type, .item = item_registry_restore(player->fixture->game, id), .count = 1};
}

void player_run_item_command(TestPlayer *player, CommandType type, const char *id) {
    player_run_command(player, player_make_item_command(player, type, id));
}

void player_use_variant(TestPlayer *player, const char *id) {
    player_add_variant(player, id, 1);
    player_run_item_command(player, COMMAND_USE_ITEM, id);
}
