#include "world_tools/level_preview.h"

#include <ctype.h>
#include <inttypes.h>

#include "definitions/level_graph.h"
#include "game/mapgen/generator.h"
#include "ui/line_mode_printer.h"
#include "ui/map_renderer.h"
#include "ui/message_formatter.h"

// As line_printer_write_screen(), but ends lines with LF instead of CRLF.
static void append_screen(const ScreenBuffer *screen, Palette palette, Buffer *out) {
    Buffer lines = {};
    line_printer_write_screen(&(LinePrinter){.out = &lines, .palette = palette}, screen);
    for (size_t i = 0; i < lines.length; i++)
        if (lines.bytes[i] != '\r')
            buffer_append_byte(out, lines.bytes[i]);
    buffer_free(&lines);
}

static char get_tile_glyph(const TileDefinition *tile) {
    if (!tile->disguise_code)
        return tile->appearance.glyph;
    return ispunct(tile->code) ? (char)tile->code : '?';
}

static Cell make_tile_cell(const TileDefinition *tile) {
    return cell_make(get_tile_glyph(tile),
                     tile->disguise_code ? COLOUR_PINK : tile->appearance.colour);
}

static const TileDefinition *get_tile(const World *world, const LevelTemplate *level_template,
                                      Point cell) {
    return &world->definitions.tiles[*level_template_get_tile(level_template, cell)];
}

static Cell make_spawn_cell(const SpawnDefinition *spawn, const TileDefinition *tile) {
    if (spawn->type == SPAWN_MARKER)
        return cell_make(get_tile_glyph(tile), COLOUR_PINK | ATTR_REVERSE);
    if (spawn->item)
        return cell_make(spawn->item->appearance.glyph, spawn->item->appearance.colour);
    Appearance appearance = spawn->monster ? spawn->monster->appearance : spawn->npc->appearance;
    return cell_make(appearance.glyph, appearance.colour | ATTR_BOLD);
}

// Renders one row at a time, because a level may exceed the maximum height of a screen.
static void append_full_map(const World *world, const LevelTemplate *level_template,
                            Palette palette, Buffer *out) {
    ScreenBuffer row = {};
    Point start = level_template->start_position;
    int spawn_index = 0;
    for (int y = 0; y < level_template->height; y++) {
        screen_begin_frame(&row, level_template->width, 1, true);
        for (int x = 0; x < level_template->width; x++)
            row.cells[x] = make_tile_cell(get_tile(world, level_template, (Point){x, y}));
        if (start.y == y && !get_tile(world, level_template, start)->depth_delta)
            row.cells[start.x] = cell_make('@', COLOUR_WHITE | ATTR_BOLD);
        for (; spawn_index < level_template->spawns.count &&
               level_template->spawns.items[spawn_index].position.y == y;
             spawn_index++) {
            const SpawnDefinition *spawn = &level_template->spawns.items[spawn_index];
            row.cells[spawn->position.x] =
                make_spawn_cell(spawn, get_tile(world, level_template, spawn->position));
        }
        append_screen(&row, palette, out);
    }
    screen_free(&row);
}

static void ignore_message(void *, const Message *) {
}

static void ignore_view_change(void *, ViewChange) {
}

static void ignore_detach(void *, DetachReason) {
}

static void ignore_event(void *) {
}

static void append_view(const View *view, Palette palette, Buffer *out) {
    ScreenBuffer screen = {};
    screen_begin_frame(&screen, FOV_DIAMETER, FOV_DIAMETER, true);
    Point origin = {view->position.x - FOV_MAX_RADIUS, view->position.y - FOV_MAX_RADIUS};
    map_renderer_draw_map(&(MapViewport){.screen = &screen,
                                         .box = {0, 0, FOV_DIAMETER, FOV_DIAMETER},
                                         .origin = origin},
                          view);
    append_screen(&screen, palette, out);
    screen_free(&screen);
}

// Creates a game with only this level, so that lighting, mist and secret tiles render as in play.
static void append_visible_map(const World *world, const LevelTemplate *level_template,
                               const LevelPreviewOptions *options, Buffer *out) {
    static const GameListener null_listener = {ignore_message, ignore_view_change, ignore_event,
                                               ignore_event, ignore_detach};
    LevelTemplate preview_template = *level_template;
    preview_template.start_position = options->viewpoint;
    memset(&preview_template.spawns, 0, sizeof preview_template.spawns);
    VEC_EACH (spawn, level_template->spawns)
        if (!point_equal(spawn->position, options->viewpoint))
            VEC_PUSH(preview_template.spawns, *spawn);
    World preview_world = *world;
    preview_world.levels.items = &preview_template;
    preview_world.levels.count = 1;
    HeroClass *observer_class = NEW(HeroClass);
    observer_class->base_stats[STAT_LIGHT] = options->light_radius;

    Game *game = game_create(&preview_world, options->game_settings);
    Hero *hero = game_create_hero(game, 1, "Observer", "observer", observer_class);
    game_enter(game, hero, &null_listener, nullptr, 0);
    View view = {};
    game_build_view(game, hero, &view);
    append_view(&view, options->palette, out);

    view_free(&view);
    game_free(game);
    free(observer_class);
    VEC_FREE(preview_template.spawns);
}

// Returns false, and appends an error to `out`, unless `cell` is a walkable cell of the level.
static bool validate_viewpoint(const World *world, const LevelTemplate *level_template, Point cell,
                               Buffer *out) {
    bool is_inside = point_is_inside(cell, level_template->width, level_template->height);
    if (is_inside && get_tile(world, level_template, cell)->is_walkable)
        return true;
    buffer_format(out, "invalid --from position %d,%d: ", cell.x + 1, cell.y + 1);
    if (is_inside)
        buffer_format(out, "tile '%c' is not walkable\n",
                      get_tile_glyph(get_tile(world, level_template, cell)));
    else
        buffer_format(out, "the level spans 1,1 to %d,%d\n", level_template->width,
                      level_template->height);
    return false;
}

static void append_linked_stairs(const World *world, const LevelTemplate *level_template,
                                 Buffer *out) {
    VEC_EACH (stairs, level_template->linked_stairs) {
        buffer_format(out, "the stairs at %d,%d lead to level ", stairs->position.x + 1,
                      stairs->position.y + 1);
        level_graph_append_id(world, stairs->destination, out);
        buffer_append_byte(out, '\n');
    }
}

static bool append_level(const World *world, const LevelTemplate *level_template, bool is_generated,
                         const LevelPreviewOptions *options, Buffer *out) {
    if (options->has_viewpoint &&
        !validate_viewpoint(world, level_template, options->viewpoint, out))
        return false;
    MessageFormatter formatter = {.language = world->definitions.message_catalog.languages.items};
    buffer_format(out, "%s, depth %d, %d by %d",
                  formatter_format_title(&formatter, level_template->name), level_template->depth,
                  level_template->width, level_template->height);
    formatter_free(&formatter);
    if (is_generated)
        buffer_format(out, ", from seed %" PRIu64, options->game_settings.seed);
    buffer_append_byte(out, '\n');
    if (options->has_viewpoint) {
        append_visible_map(world, level_template, options, out);
    } else {
        append_full_map(world, level_template, options->palette, out);
        append_linked_stairs(world, level_template, out);
    }
    return true;
}

static void append_unknown_level_error(const World *world, const char *level_id, Buffer *out) {
    if (level_id[strspn(level_id, "0123456789")]) {
        buffer_format(out,
                      "there is no level \"%s\"; expected DEPTH, BRANCH.DEPTH or a level's id\n",
                      level_id);
        return;
    }
    int max_depth = 0;
    VEC_EACH (level_template, world->levels)
        if (level_key_get_branch(level_template->key) == 0)
            max_depth = level_template->depth;
    buffer_format(out, "there is no level at depth %s; authored levels span depths %d to %d\n",
                  level_id, world->levels.items[0].depth, max_depth);
}

bool level_preview_render(const World *world, const LevelPreviewOptions *options, Buffer *out) {
    LevelKey key = level_graph_find_level(world, options->level_id);
    if (key == LEVEL_KEY_NONE) {
        append_unknown_level_error(world, options->level_id, out);
        return false;
    }
    const LevelTemplate *authored = level_graph_find_authored(world, key);
    if (authored)
        return append_level(world, authored, false, options, out);
    LevelTemplate generated = generator_create_level(world, options->game_settings.seed, key);
    bool is_rendered = append_level(world, &generated, true, options, out);
    level_template_free(&generated);
    return is_rendered;
}
