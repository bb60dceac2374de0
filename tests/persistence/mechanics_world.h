// World records that use every stored part of the effect system, and helpers to play them.
#pragma once

#include "database_fixture.h"

#define MONK_RECORDS                                                                               \
    "[class.monk]\nname = monk\nhealth = 500\n"                                                    \
    "[item.gem]\nname = gem\nglyph = *\n"
#define STATUS_RECORD "[status.blessed]\nname = blessing\nbonus.armour = 3\nflags = no_recovery\n"
#define FIELD_RECORDS                                                                              \
    "[field.fire]\nname = fire\nglyph = ^\nturns = 30-40\nglows = yes\nspread = 3\n"               \
    "[field.smoke]\nname = smoke\nglyph = *\nturns = 30-40\nopaque = yes\n"
#define FLAG_RECORDS                                                                               \
    "[flag.visits]\nscope = hero\n[flag.pulls]\nscope = level\n"                                   \
    "[flag.solved]\nscope = level\npersists = yes\n"
// Stepping on `_` runs `effects`.
#define PLATE_RECORD(effects)                                                                      \
    "[tile.plate]\ncode = _\nname = plate\nwalkable = yes\non_enter = " effects "\n"
#define LAMP_RECORD "[tile.lamp]\nname = lamp\nglyph = *\nlight = 3\n"
#define MOSS_RECORD "[tile.moss]\nname = moss\nglyph = %\nwalkable = yes\n"
#define BOSS_RECORD                                                                                \
    "[monster.boss]\nname = boss\nglyph = B\nhealth = 90\nsight = 9\ntraits = rooted, darksight\n" \
    "melee.damage = 1\n"
#define BOSS_BEHAVIOUR_RECORDS                                                                     \
    "[ability.boss.call]\nreach = self\ncooldown = 20\neffects = summon rat\n"                     \
    "[phase.boss.angry]\nif = seen\nbonus.armour = 4\ntraits = deaf\ndo = apply blessed 30\n"

#define ALL_MECHANICS                                                                              \
    MONK_RECORDS STATUS_RECORD FIELD_RECORDS FLAG_RECORDS LAMP_RECORD MOSS_RECORD BOSS_RECORD      \
        BOSS_BEHAVIOUR_RECORDS PLATE_RECORD(                                                       \
            "apply blessed 40, add visits 2, add pulls 3, set solved, "                            \
            "field fire at a, field smoke at b, tile lamp at c, tile moss at d")
#define MECHANICS_MARKERS                                                                          \
    "legend|1|marker|a\nlegend|2|marker|b\nlegend|3|marker|c\nlegend|4|marker|d\n"
// The fire spreads across the border between two sectors.
#define MECHANICS_LEVEL                                                                            \
    "level|1|Hall\n"                                                                               \
    "########################################\n"                                                   \
    "#.3.......B.............................\n"                                                   \
    "#.4.2....@_....1.......................>\n"                                                   \
    "########################################\n" MECHANICS_MARKERS "end\n"

static inline void step_east(DatabaseFixture *fixture, Hero *hero) {
    db_fixture_run_command(fixture, hero, (Command){COMMAND_MOVE, .direction = EAST});
}

static inline void wait_turns(DatabaseFixture *fixture, Hero *hero, int turn_count) {
    for (int i = 0; i < turn_count; i++)
        db_fixture_run_command(fixture, hero, (Command){.type = COMMAND_WAIT});
}

// Starts a game of ALL_MECHANICS, and returns its hero after the plate has run.
static inline Hero *play_all_mechanics(DatabaseFixture *fixture) {
    db_fixture_reload_world(fixture, ALL_MECHANICS, MECHANICS_LEVEL);
    Hero *hero = db_fixture_sign_up(fixture, "ann", "monk");
    step_east(fixture, hero);
    wait_turns(fixture, hero, 2);
    return hero;
}
