#include "script_fixture.h"

#include "game/rules/pause.h"
#include "game/rules/status_effects.h"

static const char shared_records[] =
    "[damage.fire]\nname = fire\n"
    "[damage.frost]\nname = frost\n"
    "[message.hello]\ntext = Hello.\n"
    "[flag.mark]\nscope = hero\n"
    "[flag.count]\nscope = level\n"
    "[item.key]\nname = key\nglyph = -\n"
    "[status.blind]\nname = blind\nflags = blind\n"
    "[status.invisible]\nname = invisible\nflags = invisible\n"
    // It has no attack, and first acts in the tenth round.
    "[monster.slug]\nname = slug\nglyph = z\nhealth = 100\nspeed = 10\n"
    "[field.smoke]\nname = smoke\nglyph = %\nturns = 3\nopaque = yes\n"
    "[field.fire]\nname = fire\nglyph = ^\nturns = 3\nburns = yes\nglows = yes\nhazard = yes\n"
    "each_turn = damage 5 fire\n"
    "[tile.gate]\ncode = =\nname = gate\n"
    "[tile.locked_door]\ncode = &\nname = lock\nopaque = yes\nopens_to = open_door\nkey = key\n"
    "[tile.straw]\ncode = /\nname = straw\nwalkable = yes\nburns_to = floor\n"
    "[tile.spikes]\ncode = {\nname = spikes\nwalkable = yes\nhazard = yes\non_enter = damage 7\n"
    "[tile.hidden_spikes]\ncode = }\nname = trap\nwalkable = yes\nseems = floor\n"
    "found_as = spikes\n";

TestPlayer *script_fixture_open(const char *grid, const char *record_text) {
    Buffer level = {}, records = {};
    buffer_format(&level, "legend|1|marker|one\nlegend|2|marker|two\nlevel|1|Test\n%s\nend\n",
                  grid);
    buffer_format(&records, "%s%s", shared_records, record_text);
    GameFixture *fixture =
        game_fixture_open_with_records(buffer_get_text(&level), buffer_get_text(&records));
    buffer_free(&level);
    buffer_free(&records);
    TestPlayer *player = game_fixture_add_player(fixture, "ann");
    player->hero->turn.is_arriving = false;
    return player;
}

TestPlayer *script_fixture_run_device(const char *grid, const char *record_text) {
    TestPlayer *player = script_fixture_open(grid, record_text);
    player_add_and_use_item(player, "device");
    assert_int_equal(player_count_messages(player, NOTE_NO_TARGET), 0);
    return player;
}

TestPlayer *script_fixture_add_stranger(const TestPlayer *player, const char *name, int x) {
    return game_fixture_add_player_at(player->fixture, name, x, 0);
}

TestPlayer *script_fixture_add_companion(TestPlayer *player, const char *name, int x) {
    TestPlayer *companion = script_fixture_add_stranger(player, name, x);
    player_form_party(player, companion);
    return companion;
}

int script_fixture_run_type_tests(const struct CMUnitTest *tests, int first_type, int end_type) {
    for (int type = first_type; type < end_type; type++) {
        if (!tests[type].test_func) {
            print_error("the effect or condition with the enum value %d has no test\n", type);
            return 1;
        }
    }
    return _cmocka_run_group_tests("types", tests + first_type, (size_t)(end_type - first_type),
                                   nullptr, game_fixture_close);
}

void player_use_device_at(TestPlayer *player, int x, int y) {
    player_add_item(player, "device", 1);
    player_run_command(player, (Command){COMMAND_USE_ITEM,
                                         .item = world_find_item(player->fixture->world, "device"),
                                         .cell = {x, y}, .is_aimed_at_cell = true});
}

void player_apply_status(TestPlayer *player, Creature *creature, const char *status_id, int turns) {
    Game *game = player->fixture->game;
    status_inflict(game, creature, catalog_find_status(&game->world->definitions, status_id), turns,
                   false);
    turn_finish_step(game);
}

void player_pause(TestPlayer *player) {
    pause_begin(player->fixture->game, player->hero);
    turn_finish_step(player->fixture->game);
}

static SpatialIterator query_level(const TestPlayer *player) {
    return spatial_query_radius(player->hero->creature.level, (Point){0, 0}, LEVEL_MAX_SIDE);
}

Monster *player_find_monster(const TestPlayer *player, char glyph) {
    for (SpatialIterator iterator = query_level(player); spatial_next_monster(&iterator);)
        if (iterator.monster->definition->appearance.glyph == glyph)
            return iterator.monster;
    return nullptr;
}

int player_get_monster_damage(const TestPlayer *player, char glyph) {
    const Monster *monster = player_find_monster(player, glyph);
    assert_non_null(monster);
    return monster->creature.stats[STAT_HEALTH] - monster->creature.health;
}

const char *player_get_tile_id(const TestPlayer *player, int x, int y) {
    return level_get_tile(player->hero->creature.level, (Point){x, y})->id;
}

const char *player_get_field_id(const TestPlayer *player, int x, int y) {
    const FieldCell *field = level_get_field(player->hero->creature.level, (Point){x, y});
    return field ? field->definition->id : "";
}

int player_count_ground_items(const TestPlayer *player, const char *item_id) {
    int count = 0;
    for (SpatialIterator iterator = query_level(player); spatial_next_sector(&iterator);)
        VEC_EACH (ground_item, iterator.sector->ground_items)
            if (strcmp(ground_item->stack.item->id, item_id) == 0)
                count += ground_item->stack.count;
    return count;
}

int player_get_hero_flag(const TestPlayer *player, const char *flag_id) {
    return flag_set_get(&player->hero->record.flags, flag_id);
}

int player_get_level_flag(const TestPlayer *player, const char *flag_id) {
    return flag_set_get(&player->hero->creature.level->flags, flag_id);
}

int player_count_texts(const TestPlayer *player, const char *text) {
    const MessageCatalog *catalog = &player->fixture->world->definitions.message_catalog;
    int count = 0;
    VEC_EACH (message, player->messages)
        count += strcmp(catalog->languages.items[0].texts[message->id], text) == 0;
    return count;
}

int get_status_turns(const Creature *creature, const char *status_id) {
    VEC_EACH (active, creature->statuses)
        if (strcmp(active->definition->id, status_id) == 0)
            return active->turns_left;
    return 0;
}
