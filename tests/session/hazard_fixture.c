#include "hazard_fixture.h"

#define PLATE(id, code, effects)                                                                   \
    "[tile." id "]\ncode = " code "\nname = plate\nwalkable = yes\non_enter = " effects "\n"

static constexpr int STATUS_COUNT = 20;

static const char records[] =
    "[world]\nendless = no\n"
    "[tile.wall]\ncode = #\nname = wall\nopaque = yes\n"
    "[tile.floor]\ncode = .\nname = floor\nwalkable = yes\n"
    "[tile.blood]\ncode = ,\nname = blood\nwalkable = yes\n"
    "[tile.pit]\ncode = %\nname = pit\nwalkable = yes\nhazard = yes\non_enter = damage 2-4\n"
    "[tile.hidden_pit]\ncode = ^\nname = hidden pit\nwalkable = yes\nseems = floor\n"
    "found_as = pit\nabout = A secret.\n" PLATE("gas_plate", "_", "field gas within 2")
        PLATE("smoke_plate", "=", "field smoke within 1") PLATE(
            "fire_plate", "(",
            "field fire") "[field.gas]\nname = gas\nglyph = *\ncolour = green\nabout = It "
                          "reeks.\nturns = 30\n"
                          "hazard = yes\neach_turn = damage 1\n"
                          "[field.smoke]\nname = smoke\nglyph = &\nturns = 3-6\nspread = 3\nopaque "
                          "= yes\n"
                          "[field.fire]\nname = fire\nglyph = ^\ncolour = red\nturns = 3-6\nspread "
                          "= 4\nglows = yes\n"
                          "hazard = yes\nleaves = smoke\n"
                          "[damage.fire]\nname = fire\n"
                          "[item.torch]\nname = torch\nglyph = /\nabout = It smokes.\nslot = "
                          "light\nbonus.light = 6\n"
                          "[class.monk]\nname = monk\nhealth = 500\nkit = torch\n"
                          "[monster.ogre]\nname = ogre\nglyph = O\nhealth = 500\ntraits = rooted\n"
                          "[ability.ogre.boulder]\nreach = blast\nrange = 6\nradius = 1\neffects = "
                          "damage 50\n"
                          "windup = 2\ncooldown = 3\n"
                          "[monster.grendel]\nname = old Grendel\nproper = yes\nglyph = G\nhealth "
                          "= 500\n"
                          "melee.damage = 1\n"
                          "[monster.hydra]\nname = hydra\nglyph = H\nabout = Flavour.\nhealth = "
                          "500\ntraits = rooted\n"
                          "[phase.hydra.scaled]\nif = seen\nresists = 75% fire\n"
                          "[ability.hydra.heads]\nreach = touch\neffects = ";

static void append_status_effects(Buffer *out) {
    for (int i = 1; i <= STATUS_COUNT; i++)
        buffer_format(out, "apply hex%d 9%s", i, i < STATUS_COUNT ? ", " : "\n");
}

SessionFixture *hazard_fixture_set_up(void **state, const char *level_text) {
    Buffer text = {}, errors = {};
    buffer_append_text(&text, records);
    append_status_effects(&text);
    buffer_append_text(&text,
                       "[tile.hex_plate]\ncode = )\nname = plate\nwalkable = yes\non_enter = ");
    append_status_effects(&text);
    for (int i = 1; i <= STATUS_COUNT; i++)
        buffer_format(&text, "[status.hex%d]\nname = hex%d\nbonus.armour = %d\n", i, i, i);
    const EmbeddedFile files[] = {{"levels/level.txt", level_text, strlen(level_text)},
                                  {"records.ini", buffer_get_text(&text), text.length},
                                  {}};
    World *world = world_loader_load_embedded(files, &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&text);
    buffer_free(&errors);
    *state = session_fixture_new_with_world(world);
    return *state;
}

MockClient *hazard_fixture_sign_up(void **state, const char *level_text) {
    const TerminalCapabilities *terminal = *state;
    return session_fixture_sign_up(hazard_fixture_set_up(state, level_text), *terminal, "Ann", "");
}
