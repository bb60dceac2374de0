#include "base/count_of.h"
#include "world_fixture.h"

#define MONSTER "[monster.m]\nname = m\nglyph = m\nhealth = 6\n"
#define ITEM "[item.i]\nname = i\nglyph = (\n"
#define GOLD "[item.gold]\nname = gold\n"
#define SKILL "[skill.fighter.s]\nname = s\n"
#define TILE "[tile.t]\nname = t\ncode = =\n"
#define SECRET TILE "opaque = yes\nseems = wall\nfound_as = floor\n"
#define STAGE "[quest.q]\ntitle = Q\noffer = O\n[stage.q.s]\ntask = T\n"
#define DESCEND STAGE "goal = descend\ndepth = 1\n"

// In each case, the key on the last line is the only one without an effect.
static void test_unused_key_is_reported_with_its_line(void **) {
    static const char *const cases[] = {
        MONSTER "shot.reach = self\nshot.feat = blink",
        MONSTER "melee.mana = 5",
        MONSTER "melee.weapon_percent = 50",
        MONSTER "melee.cures = stun",
        MONSTER "traits = cold\nmelee.cures = poison",
        MONSTER "melee.damage = 1\nmelee.range = 3",
        MONSTER "melee.damage = 1\nmelee.reach = bolt\nmelee.range = 3",
        MONSTER "shot.reach = self\nshot.heal = 1\nmelee.damage = 1",
        MONSTER "reload = 2",
        MONSTER "accuracy = 5",
        MONSTER "depths = 1-2",
        ITEM "bonus.health = 1",
        ITEM "slot = ring\nheal = 1",
        ITEM "reach = self",
        ITEM "reach = self\ndamage = 1",
        ITEM "heal = 1\nrange = 3",
        ITEM "heal = 1\nradius = 3",
        ITEM "heal = 1\nchance = 50",
        ITEM "status = ward\nturns = 2\nchance = 50",
        ITEM "feat = blink\nrange = 1",
        ITEM "damage = 1\nrange = 0\nreach = bolt",
        ITEM "damage = 1\nreach = around\nradius = 0",
        ITEM "slot = weapon\ndamage = 1\nweapon_percent = 50",
        GOLD "slot = ring",
        GOLD "heal = 1",
        SKILL "bonus.mana = 1\ncost = 2",
        SKILL "reach = self\nweapon_percent = 50",
        SKILL "rank = 2\n[skill.fighter.t]\nname = t\nafter = s",
        TILE "cost = 2",
        TILE "blood = yes",
        TILE "bloodies_to = floor",
        TILE "opens_to = t",
        SECRET "colour = red",
        SECRET "notable = yes",
        TILE "burns_to = t",
        TILE "on_enter = damage 1",
        TILE "walkable = yes\non_bump = damage 1",
        TILE "keeps_key = yes",
        SECRET "on_bump = damage 1",
        MONSTER "[ability.m.a]\nreach = touch\ndamage = 1\nwarning = W",
        MONSTER "[ability.m.a]\nreach = self\nheal = 1\nmana = 1",
        "[field.f]\nname = f\nturns = 2\nspread_chance = 50%",
        "[flag.f]\nscope = hero\npersists = yes",
        "[trigger.t]\ndo = heal 1\nelse = heal 2",
        MONSTER "[trigger.t]\non = arrive\ndo = heal 1\nmonster = m",
        DESCEND "until = lit",
        DESCEND "count = 2",
        DESCEND "item = gold",
        MONSTER DESCEND "monster = m",
        "[person.p]\nname = P\ngreeting = G\n" DESCEND "person = p",
        STAGE "goal = fetch\nitem = gold\ndepth = 1",
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int line_number = 1;
        for (const char *next = cases[i]; *next; next++)
            line_number += *next == '\n';
        const char *key = strrchr(cases[i], '\n') + 1;
        Buffer location = {};
        Buffer expected_message = {};
        buffer_format(&location, "more.ini:%d: [", line_number);
        buffer_format(&expected_message, "]: %.*s has no effect: ", (int)strcspn(key, " "), key);

        World *world = world_fixture_load_records(cases[i]);
        Buffer report = {};
        if (world_loader_list_problems(world, &report) != 1 ||
            !strstr(buffer_get_text(&report), buffer_get_text(&location)) ||
            !strstr(buffer_get_text(&report), buffer_get_text(&expected_message)))
            fail_msg("records \"%s\" gave \"%s\"", cases[i], buffer_get_text(&report));
        world_loader_free_world(world);
        buffer_free(&report);
        buffer_free(&location);
        buffer_free(&expected_message);
    }
}

static int count_problems(const char *records) {
    World *world = world_fixture_load_records(records);
    Buffer report = {};
    int count = world_loader_list_problems(world, &report);
    buffer_free(&report);
    world_loader_free_world(world);
    return count;
}

static void test_rooted_monster_cannot_have_movement_traits(void **) {
    assert_int_equal(count_problems(MONSTER "traits = rooted, coward"), 1);
    assert_int_equal(count_problems(MONSTER "traits = rooted, sleeper"), 0);
}

static void test_effective_keys_are_not_reported(void **) {
    static const char *const cases[] = {
        MONSTER "depths = 1\nfrequency = 0",
        MONSTER "melee.damage = 1\nshot.reach = self\nshot.heal = 1\nreload = 3",
        MONSTER "melee.damage = 1\nmelee.reach = beam\nmelee.range = 3",
        MONSTER "traits = boss\n" DESCEND "monster = m",
        MONSTER "melee.turns = 5\nmelee.status = stun",
        ITEM "turns = 2\nstatus = slow",
        ITEM "cures = poison, slow",
        ITEM "feat = blink\nrange = 4",
        ITEM "reach = blast\nrange = 3\nradius = 1\nstatus = heat\nturns = 2",
        ITEM "slot = weapon\ndamage = 1\nmana = 1\nstatus = stun\nturns = 1\nchance = 20",
        SKILL "reach = touch\nweapon_percent = 150\ncost = 2",
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        if (count_problems(cases[i]))
            fail_msg("records \"%s\" have a problem", cases[i]);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_unused_key_is_reported_with_its_line),
        cmocka_unit_test(test_rooted_monster_cannot_have_movement_traits),
        cmocka_unit_test(test_effective_keys_are_not_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
