// Effect, condition and resistance lists, and the records of statuses, fields, triggers and
// abilities, as a writer types them.
#include "base/count_of.h"
#include "world_fixture.h"

static const char named_records[] =
    "[damage.fire]\nname = fire\n[flag.open]\nscope = level\n[message.click]\ntext = Click.\n"
    "[item.key]\nname = key\nglyph = -\n[monster.rat]\nname = rat\nglyph = r\nhealth = 6\n";

#define TRIGGER "[trigger.t]\ndo = "
#define FIELD "[field.f]\nname = f\nturns = 2\n"
#define STATUS "[status.s]\nname = s\n"
#define SECRET "[tile.t]\nname = t\nseems = floor\nfound_as = floor\n"
#define SECRET_FAULT "m.ini:3: [tile.t]: a secret and the tile named by seems must "

static World *try_load_records(const char *records, Buffer *errors) {
    return world_loader_load_embedded(
        (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                         TEXT_FILE("named.ini", named_records),
                         TEXT_FILE("m.ini", records),
                         TEXT_FILE("levels/one.txt", "@"),
                         {}},
        errors);
}

static World *load_records(const char *records) {
    Buffer errors = {};
    World *world = try_load_records(records, &errors);
    if (!world)
        fail_msg("%s\ngave %s", records, buffer_get_text(&errors));
    return world;
}

static void test_every_clause_is_parsed(void **) {
    World *world =
        load_records(TRIGGER "tile floor from wall at nearest gate within 2 25% "
                             "if not self flag open 3 and has 2 key, push on foes within 4");
    EffectList effects = world->triggers.items->effects;
    assert_int_equal(effects.count, 2);
    const Effect *tile = &effects.items[0], *push = &effects.items[1];
    assert_true(tile->operand.tile->code == '.' && tile->replaced_tile->code == '#');
    assert_string_equal(tile->marker, "gate");
    assert_true(tile->is_nearest_marker && tile->radius == 2 && tile->chance_percent == 25);
    assert_int_equal(tile->conditions.count, 2);
    const Condition *flag = &tile->conditions.items[0], *has = &tile->conditions.items[1];
    assert_true(flag->is_negated && flag->is_about_source && flag->amount == 3);
    assert_true(!has->is_negated && has->amount == 2 &&
                has->operand.item == world_find_item(world, "key"));
    assert_true(push->subject == EFFECT_ON_FOES && push->radius == 4 && push->amount.low == 1);
    world_loader_free_world(world);
}

static void test_common_spellings_give_the_same_effects(void **) {
    static const char *const spellings[] = {
        TRIGGER "damage 2-4 fire, apply poison 5 50%",
        TRIGGER "Damage 2-4 FIRE, Apply Poison 5 50%",
        TRIGGER "  damage   2-4  fire ,apply\tpoison 5   50% ,",
        TRIGGER "damage 2-4 fire,\n  apply poison 5 50%  ; a comment",
        TRIGGER "\n  damage 2-4\n  fire,\n  apply poison 5 50%",
        TRIGGER "damage 2–4 fire, apply poison 5 50%",
        TRIGGER "damage fire 1d3+1, apply 50% 5 poison",
        TRIGGER "damage 2 - 4 fire, apply poison 5 50 %",
        TRIGGER "damage 2-4 fire, apply poison for 5 turns 50%",
    };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        World *world = load_records(spellings[i]);
        EffectList effects = world->triggers.items->effects;
        assert_int_equal(effects.count, 2);
        const Effect *damage = &effects.items[0], *apply = &effects.items[1];
        assert_true(damage->amount.low == 2 && damage->amount.high == 4 &&
                    damage->operand.damage_type);
        assert_string_equal(apply->operand.status->id, "poison");
        assert_true(apply->amount.high == 5 && apply->chance_percent == 50);
        world_loader_free_world(world);
    }
}

static void test_resistances_are_parsed(void **) {
    World *world = load_records(STATUS "resists = 50% Fire,  -100%  all, 100 % poison");
    ResistanceList list = catalog_find_status(&world->definitions, "s")->resistances;
    assert_int_equal(list.count, 3);
    assert_true(list.items[0].percent == 50 && list.items[0].damage_type && !list.items[0].status);
    assert_true(list.items[1].percent == -100 && !list.items[1].damage_type);
    assert_string_equal(list.items[2].status->id, "poison");
    world_loader_free_world(world);
}

static void test_world_overrides_a_standard_record(void **) {
    World *world = load_records("[status.poison]\nname = venom\neach_turn = damage 3");
    assert_int_equal(
        catalog_find_status(&world->definitions, "poison")->turn_effects.items->amount.low, 3);
    assert_non_null(catalog_find_status(&world->definitions, "bleed"));
    world_loader_free_world(world);
}

static void test_each_fault_reports_its_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {TRIGGER "explode 3", "m.ini:2: \"explode 3\": unknown effect; known: damage, heal,"},
        {TRIGGER "damage",
         "m.ini:2: \"damage\": the number is missing; the form is damage AMOUNT [TYPE]"},
        {TRIGGER "apply 5", "m.ini:2: \"apply 5\": the status is missing"},
        {TRIGGER "damage 3 ice", "m.ini:2: unknown damage \"ice\"; known: fire"},
        {TRIGGER "summon 2 rats", "m.ini:2: unknown monster \"rats\"; known: rat"},
        {TRIGGER "set shut", "m.ini:2: unknown flag \"shut\"; known: open"},
        {TRIGGER "summon 13 rat",
         "m.ini:2: each end of the number after summon (low-high) must be an integer from 1 to 12"},
        {TRIGGER "heal 5 0%", "m.ini:2: a chance must be an integer from 1 to 100"},
        {TRIGGER "heal 5 on friends", "m.ini:2: \"heal 5 on friends\": after \"on\" comes target,"},
        {TRIGGER "heal 5 on allies", "m.ini:2: \"heal 5 on allies\": \"on foes\", \"on allies\" "
                                     "and \"on all\" need \"within RADIUS\""},
        {TRIGGER "heal 5 within 2", "m.ini:2: \"heal 5 within 2\": with \"within\" or \"at\", add"},
        {TRIGGER "tile floor at", "m.ini:2: \"tile floor at\": no marker follows \"at\""},
        {TRIGGER "heal 5 if", "m.ini:2: \"heal 5 if\": unknown condition; known: flag, has,"},
        {TRIGGER "heal 5 if rank 2-3",
         "m.ini:2: \"heal 5 if rank 2-3\": a condition takes one number"},
        {TRIGGER "heal 5 if lit or seen",
         "m.ini:2: \"heal 5 if lit or seen\": conditions have no \"or\""},
        {TRIGGER "heal 5 apply ward 3",
         "m.ini:2: \"heal 5 apply ward 3\": a comma is missing before \"apply\""},
        {TRIGGER "damage 5\n  apply poison 3",
         "m.ini:2: \"damage 5 apply poison 3\": a comma is missing before \"apply\""},
        {TRIGGER "heal 5 and apply ward 3",
         "m.ini:2: \"heal 5 and apply ward 3\": effects are separated by commas"},
        {TRIGGER "message Hello", "m.ini:2: unknown message \"hello\"; known: click"},
        {TRIGGER "message hello if lit", "m.ini:2: unknown message \"hello\"; known: click"},
        {TRIGGER "message Hello there",
         "m.ini:2: \"message Hello there\": the text belongs in a [message.ID] record"},
        {TRIGGER "message \"Hello.\"",
         "m.ini:2: \"message \"Hello.\"\": the text belongs in a [message.ID] record"},
        {TRIGGER "heal 1 if phase angry\n[phase.rat.angry]\nif = lit",
         "m.ini:2: unknown phase \"angry\"; known: rat.angry"},
        {"[ability.rat.bite]\nreach = touch\ndamage = 5-7 fire",
         "m.ini:3: damage takes only a roll; for a damage type, write effects = damage 5-7 fire"},
        {"[monster.m]\nname = m\nglyph = m\nhealth = 1\nmelee.damage = 2d6 fire",
         "m.ini:5: melee.damage takes only a roll; for a damage type, write melee.effects = damage "
         "2d6 fire"},
        {SECRET, SECRET_FAULT "have the same value of walkable"},
        {SECRET "walkable = yes\nopaque = yes", SECRET_FAULT "have the same value of opaque"},
        {SECRET "walkable = yes\nlight = 2", SECRET_FAULT "have the same value of light"},
        {SECRET "walkable = yes\ncost = 2", SECRET_FAULT "have the same value of cost"},
        {SECRET "walkable = yes\nstairs = down", SECRET_FAULT "have the same value of stairs"},
        {SECRET "walkable = yes\nburns_to = floor", SECRET_FAULT "both have burns_to, or neither"},
        {TRIGGER "run t", "m.ini:2: [trigger.t]: the trigger runs itself"},
        {TRIGGER "heal 1\nif = lit seen", "m.ini:3: \"lit seen\": "},
        {TRIGGER "heal 1\non = enter", "m.ini:1: [trigger.t] needs marker"},
        {TRIGGER "heal 1\non = kill", "m.ini:1: [trigger.t] needs monster"},
        {TRIGGER "heal 1\non = bump\nmarker = x", "m.ini:4: no level has the marker \"x\""},
        {TRIGGER "heal 1\nonce = yes",
         "m.ini:3: unknown value of once \"yes\"; known: hero, level"},
        {"[flag.f]", "m.ini:1: [flag.f] needs a value for scope"},
        {FIELD "leaves = f", "m.ini:4: [field.f]: the field would never end"},
        {FIELD "burns = yes\nflammable = yes", "m.ini:1: [field.f]: the field would never end"},
        {STATUS "begins = @note.poison_starts",
         "m.ini:3: no built-in text is named \"@note.poison_starts\""},
        {STATUS "flags = deaf", "m.ini:3: unknown value of flags \"deaf\"; known: stunned,"},
        {STATUS "resists = fire", "m.ini:3: \"fire\": a resistance is a percentage and a name"},
        {STATUS "resists = 50% ice", "m.ini:3: \"50% ice\": the name must be all, or the id of"},
        {STATUS "resists = 101% all", "m.ini:3: a resistance must be an integer from -1000 to 100"},
        {"[ability.rat.bite]\neffects = damage 1", "m.ini:1: [ability.rat.bite] needs reach"},
        {"[ability.rat.melee]\nreach = touch\ndamage = 1",
         "m.ini:2: [ability.rat.melee]: the ids melee and shot belong"},
        {"[ability.bat.bite]\nreach = touch", "m.ini:1: unknown monster \"bat\"; known: rat"},
        {"[phase.rat.angry]\nspeed = 150", "m.ini:1: [phase.rat.angry] needs a value for if"},
        {"[tile.t]\nname = t\ncode = +\nkey = key",
         "m.ini:4: [tile.t]: a tile with a key needs opens_to"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer errors = {};
        world_fixture_expect_fault(try_load_records(cases[i][0], &errors), &errors, cases[i][1]);
    }
}

static void test_list_over_the_limit_is_rejected(void **) {
    Buffer records = {}, errors = {};
    buffer_append_text(&records, TRIGGER);
    for (int i = 0; i < 32; i++)
        buffer_append_text(&records, "heal 1, ");
    world_loader_free_world(load_records(buffer_get_text(&records)));
    buffer_append_text(&records, "heal 1");
    world_fixture_expect_fault(try_load_records(buffer_get_text(&records), &errors), &errors,
                               "m.ini:2: a list has at most 32 entries");
    buffer_free(&records);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_clause_is_parsed),
        cmocka_unit_test(test_common_spellings_give_the_same_effects),
        cmocka_unit_test(test_resistances_are_parsed),
        cmocka_unit_test(test_world_overrides_a_standard_record),
        cmocka_unit_test(test_each_fault_reports_its_line_and_cause),
        cmocka_unit_test(test_list_over_the_limit_is_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
