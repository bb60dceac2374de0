#include "strategy.h"

#include <ctype.h>
#include <string.h>

// The screen has the map, then a separator row that shows notices, then the messages.
static constexpr int MAP_COLUMNS = 54;
static constexpr int MAP_ROWS = 18;
static constexpr int SEPARATOR_ROW = MAP_ROWS;

static constexpr int HEADING_CHANGE_PERCENT = 12;
static constexpr int MONSTER_RADIUS = 2;

// Ctrl-C. Unlike 'q', it opens nothing if the menu has already closed when it arrives.
static constexpr char CLOSE_KEY = 3;

// The contents of an adjacent cell, in ascending order of preference.
typedef enum {
    PRIORITY_NONE,
    PRIORITY_HERO,
    PRIORITY_SLOW_TERRAIN,
    PRIORITY_DOOR,
    PRIORITY_FLOOR,
    PRIORITY_MONSTER
} TargetPriority;

static TargetPriority get_priority(const TerminalEmulator *emulator, Point cell) {
    if (!point_is_inside(cell, MAP_COLUMNS, MAP_ROWS))
        return PRIORITY_NONE;
    char glyph = emulator_get_cell(emulator, cell);
    if (isalpha((unsigned char)glyph))
        return PRIORITY_MONSTER;
    if (strchr(".,'`_%<>$!()[]{}=/|\\", glyph))
        return PRIORITY_FLOOR;
    if (glyph == '-' || glyph == '"')
        return PRIORITY_SLOW_TERRAIN;
    if (glyph == '+')
        return PRIORITY_DOOR;
    return glyph == '@' ? PRIORITY_HERO : PRIORITY_NONE;
}

bool strategy_is_cursor_on_hero(const TerminalEmulator *emulator) {
    return emulator->state == EMULATOR_TEXT &&
           get_priority(emulator, emulator->cursor) == PRIORITY_HERO;
}

bool strategy_is_round_waiting(const TerminalEmulator *emulator) {
    return strstr(emulator->rows[SEPARATOR_ROW], "Waiting for") != nullptr;
}

static bool is_near_monster(const TerminalEmulator *emulator) {
    for (int dy = -MONSTER_RADIUS; dy <= MONSTER_RADIUS; dy++)
        for (int dx = -MONSTER_RADIUS; dx <= MONSTER_RADIUS; dx++)
            if (get_priority(emulator, (Point){emulator->cursor.x + dx, emulator->cursor.y + dy}) ==
                PRIORITY_MONSTER)
                return true;
    return false;
}

static uint64_t hash_walls(const TerminalEmulator *emulator) {
    uint64_t hash = 0;
    for (int y = 0; y < MAP_ROWS; y++) {
        uint64_t row = 0;
        for (int x = 0; x < MAP_COLUMNS; x++)
            row = row << 1 | (emulator->rows[y][x] == '#');
        hash = rng_mix(hash, row);
    }
    return hash;
}

// Usually keeps the heading, so that bots travel and their explored maps grow as players' do.
static Direction choose_direction(Strategy *strategy, const TerminalEmulator *emulator) {
    Direction best = strategy->heading;
    if (rng_roll_percent(&strategy->rng, HEADING_CHANGE_PERCENT))
        best = (Direction)rng_roll_below(&strategy->rng, DIRECTION_COUNT);
    int first = rng_roll_below(&strategy->rng, DIRECTION_COUNT);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        Direction other = (Direction)((first + i) % DIRECTION_COUNT);
        if (get_priority(emulator, point_step(emulator->cursor, other)) >
            get_priority(emulator, point_step(emulator->cursor, best)))
            best = other;
    }
    return best;
}

char strategy_choose_key(Strategy *strategy, TerminalEmulator *emulator) {
    strategy->heading = choose_direction(strategy, emulator);
    strategy->position = emulator->cursor;
    strategy->target = point_step(strategy->position, strategy->heading);
    strategy->target_glyph = emulator_get_cell(emulator, strategy->target);
    strategy->wall_hash = hash_walls(emulator);
    strategy->is_near_monster = is_near_monster(emulator);
    emulator->changed_rows = 0;
    if (!strategy_is_cursor_on_hero(emulator))
        return CLOSE_KEY;
    return "kljhunby"[strategy->heading];
}

// A step moves the cursor or scrolls the walls, and opening a door changes its cell. An attack only
// adds a message, and any step near a monster may become an attack. So a swap by another hero, or
// another hero's message during a fight, is mistaken for the response if it arrives first.
bool strategy_detect_response(const Strategy *strategy, const TerminalEmulator *emulator) {
    if (!strategy_is_cursor_on_hero(
            emulator)) // a partial frame, or a dialogue if the '@' was an NPC
        return strategy->target_glyph == '@' && !point_equal(emulator->cursor, strategy->position);
    return !point_equal(emulator->cursor, strategy->position) ||
           hash_walls(emulator) != strategy->wall_hash ||
           (strategy->target_glyph == '+' &&
            emulator_get_cell(emulator, strategy->target) != '+') ||
           (strategy->is_near_monster && emulator->changed_rows >> (SEPARATOR_ROW + 1));
}
