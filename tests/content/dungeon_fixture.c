#include "dungeon_fixture.h"

#include "definitions/level_graph.h"
#include "game/mapgen/generator.h"

const char dungeon_fixture_records[] =
    "[tile.up]\ncode = <\nname = up\nwalkable = yes\nstairs = up\n"
    "[tile.down]\ncode = >\nname = down\nwalkable = yes\nstairs = down\n"
    "[tile.door]\ncode = +\nname = door\nopaque = yes\nopens_to = floor\n"
    "[tile.secret]\ncode = ?\nname = secret\nopaque = yes\nseems = wall\nfound_as = door\n"
    "[tile.ice]\ncode = $\nname = ice\nopaque = yes\n"
    "[tile.crack]\ncode = !\nname = crack\nopaque = yes\nseems = ice\nfound_as = door\n"
    "[tile.snow]\ncode = ,\nname = snow\nwalkable = yes\n"
    "[tile.deep]\ncode = ~\nname = deep\n"
    "[tile.lava]\ncode = }\nname = lava\nwalkable = yes\n"
    "[tile.ford]\ncode = -\nname = ford\nwalkable = yes\ncost = 2\n"
    "[tile.planks]\ncode = _\nname = planks\nwalkable = yes\n"
    "[tile.fire]\ncode = *\nname = fire\nlight = 3\n"
    "[tile.trap]\ncode = ^\nname = trap\nwalkable = yes\n"
    "[tile.statue]\ncode = &\nname = statue\n"
    "[tile.gate]\ncode = =\nname = gate\n"
    "[tile.carpet]\ncode = %\nname = carpet\nwalkable = yes\n"
    "[item.rope]\nname = rope\nglyph = (\ndepths = 1-3\nfrequency = 1\n"
    "[item.gem]\nname = gem\nglyph = *\n"
    "[monster.rat]\nname = rat\nglyph = r\nhealth = 1\ndepths = 1-3\nfrequency = 1\n"
    "[monster.orc]\nname = orc\nglyph = o\nhealth = 1\n"
    "[monster.king]\nname = king\nglyph = k\nhealth = 1\n"
    "[person.ann]\nname = Ann\ngreeting = Hi.\n";

World *dungeon_fixture_try_load(const char *records, const char *levels, Buffer *errors) {
    return world_loader_load_embedded(
        (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                         TEXT_FILE("dungeon.ini", dungeon_fixture_records),
                         TEXT_FILE("m.ini", records),
                         TEXT_FILE("levels/l.txt", levels),
                         {}},
        errors);
}

World *dungeon_fixture_load(const char *records, const char *levels) {
    Buffer errors = {};
    World *world = dungeon_fixture_try_load(records, levels, &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&errors);
    return world;
}

void dungeon_fixture_expect_fault(const char *records, const char *levels, const char *expected) {
    Buffer errors = {};
    world_fixture_expect_fault(dungeon_fixture_try_load(records, levels, &errors), &errors,
                               expected);
}

LevelTemplate dungeon_fixture_generate(const World *world, uint64_t seed, const char *level_id) {
    return generator_create_level(world, seed, level_graph_find_level(world, level_id));
}

int dungeon_fixture_count_tiles(const LevelTemplate *template, TileCode code) {
    int count = 0;
    for (int i = 0; i < template->width * template->height; i++)
        count += template->tiles[i] == code;
    return count;
}

Point dungeon_fixture_find_marker(const LevelTemplate *template, const char *name) {
    MarkerSpan markers = level_template_find_markers(template, name);
    assert_int_equal(markers.count, 1);
    return markers.items[0].position;
}

typedef struct {
    const LevelTemplate *template;
    bool is_passable[TILE_CODE_COUNT];
} Passability;

static int get_step_cost(const void *context, Point cell) {
    const Passability *passability = context;
    return passability->is_passable[*level_template_get_tile(passability->template, cell)];
}

static void check_spawns(const World *world, const LevelTemplate *template) {
    int previous_index = -1;
    VEC_EACH (spawn, template->spawns) {
        int index = spawn->position.y * template->width + spawn->position.x;
        assert_true(index > previous_index);
        previous_index = index;
        assert_true(spawn->monster || spawn->item || spawn->npc || spawn->marker);
        assert_true(spawn->type == SPAWN_MARKER ||
                    world->definitions.tiles[template->tiles[index]].is_walkable);
    }
}

void dungeon_fixture_check_level(const World *world, const LevelTemplate *template,
                                 const char *vault_codes) {
    const TileDefinition *tiles = world->definitions.tiles;
    const Region *region = level_graph_find_region(world, template->key);
    Passability passability = {.template = template};
    for (int code = 1; code < TILE_CODE_COUNT; code++)
        passability.is_passable[code] =
            (tiles[code].is_walkable || tiles[code].opened_code) && !strchr(vault_codes, code);
    VEC_EACH (code, region->palette.water)
        passability.is_passable[*code] = false;
    PathSearch *paths = path_search_new();
    path_search_run(paths,
                    &(PathQuery){template->width, template->height, template->start_position,
                                 .get_cost = get_step_cost, .context = &passability},
                    nullptr);
    for (int i = 0; i < template->width * template->height; i++) {
        Point cell = {i % template->width, i / template->width};
        TileCode code = template->tiles[i];
        bool is_on_edge =
            cell.x % (template->width - 1) == 0 || cell.y % (template->height - 1) == 0;
        if (!tiles[code].code || (is_on_edge && code != region->palette.wall) ||
            (passability.is_passable[code] && path_search_get_cost(paths, cell) < 0))
            fail_msg("level %d has an invalid or unreachable tile %c at %d,%d", template->key, code,
                     cell.x, cell.y);
    }
    path_search_free(paths);
    for (int depth_delta = -1; depth_delta <= 1; depth_delta += 2)
        assert_int_equal(level_template_has_plain_stairs(template, tiles, depth_delta),
                         level_graph_follow_plain_stairs(world, template->key, depth_delta).key !=
                             LEVEL_KEY_NONE);
    check_spawns(world, template);
}
