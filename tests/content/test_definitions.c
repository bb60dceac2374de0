#include "base/count_of.h"
#include "world_fixture.h"

#define RAT "[monster.rat]\nname = rat\nglyph = r\nhealth = 6\n"
#define ROPE "[item.rope]\nname = rope\nglyph = (\n"
#define QUEST "[quest.q]\ntitle = Q\noffer = Go.\n"

static IntRange get_damage(const Ability *ability) {
    return effect_find(ability->effects, EFFECT_DAMAGE)->amount;
}

static void test_every_field_type_is_parsed(void **) {
    World *world = world_fixture_load_records(
        RAT "colour = Crimson\ntraits = pack,boss,\ndrops = 25% rope, 5 %gold\ngold = 2 - 9\n"
            "melee.damage = 3\nmelee.status = bleed\nmelee.turns = 4\n"
            "shot.damage = 1-2\nshot.range = 5\n" ROPE
            "price = 3\ncures = poison, slow\nbonus.mana = -2\nmana = 7\n"
            "[class.imp]\nname = imp\nhealth = 5\ngrowth.health = 4.5\nkit = rope, 3 gold\n"
            "[skill.imp.b]\nname = b\nafter = a\n[skill.imp.a]\nname = a\nbranch = Fire\n"
            "[tile.up]\ncode = <\nname = up\nwalkable = TRUE\nstairs = up\nbloodies_to = floor\n");
    const MonsterDefinition *rat = world_find_monster(world, "rat");
    const ItemDefinition *rope = world_find_item(world, "rope");
    assert_int_equal(rat->appearance.colour, COLOUR_CRIMSON);
    assert_int_equal(rat->traits, TRAIT_PACK | TRAIT_BOSS);
    assert_true(rat->speed == 100 && rat->sight_radius == 6 && rat->stats[STAT_HEALTH] == 6);
    assert_true(rat->gold.low == 2 && rat->gold.high == 9);
    assert_true(rat->drops.items[0].item == rope && rat->drops.items[0].chance_percent == 25);
    assert_true(rat->drops.items[1].item->index == ITEM_GOLD &&
                rat->drops.items[1].chance_percent == 5);
    const Ability *melee = &rat->melee.ability;
    assert_true(melee->targeting == TARGETING_TOUCH && get_damage(melee).low == 3);
    const Effect *bleed = effect_find(melee->effects, EFFECT_APPLY);
    assert_string_equal(bleed->operand.status->id, "bleed");
    assert_true(bleed->amount.low == 4 && bleed->chance_percent == 100);
    assert_true(rat->shot.ability.targeting == TARGETING_BOLT && rat->shot.ability.range == 5);
    assert_int_equal(rope->ability.targeting, TARGETING_SELF);
    const Effect *cures = effect_find(rope->ability.effects, EFFECT_CURE);
    assert_string_equal(cures[0].operand.status->id, "poison");
    assert_string_equal(cures[1].operand.status->id, "slow");
    assert_true(rope->stat_bonuses[STAT_MANA] == -2 &&
                ability_get_amount(&rope->ability, EFFECT_MANA) == 7);

    const HeroClass *imp = world_find_class(world, "imp");
    assert_int_equal(imp->stat_growth_tenths[STAT_HEALTH], 45);
    assert_true(imp->starting_items.items[0].item == rope &&
                imp->starting_items.items[0].count == 1 && imp->starting_items.items[1].count == 3);
    assert_ptr_equal(imp->skills[0].prerequisite, &imp->skills[1]);
    assert_string_equal(world_fixture_get_text(world, "en", imp->skills[0].branch), "Fire");
    assert_int_equal(imp->skills[0].ability.targeting, TARGETING_NONE);

    const TileDefinition *up = &world->definitions.tiles['<'];
    assert_true(up->depth_delta == -1 && up->move_cost == 1 && up->appearance.glyph == '<' &&
                up->bloodied_code == '.');
    assert_int_equal(world->definitions.items.items[ITEM_UNKNOWN].appearance.name,
                     NOTE_STRANGE_OBJECT);
    assert_int_equal(world_find_item(world, "gold")->appearance.glyph, '$');
    world_loader_free_world(world);
}

static void check_description(const char *records, const char *expected) {
    World *world = world_fixture_load_records(records);
    const ItemDefinition *rope = world_find_item(world, "rope");
    assert_string_equal(world_fixture_get_text(world, "en", rope->description), expected);
    assert_int_equal(rope->price, 4);
    world_loader_free_world(world);
}

static void test_text_values_are_preserved(void **) {
    check_description(ROPE "about = a ; b # c: d = [e]\nprice: 4", "a ; b # c: d = [e]");
    check_description(ROPE "about = one\n  two: 2\n\n; remark\n\tthree\n  price = 4",
                      "one two: 2 three");
    check_description(ROPE "about = one  # remark\n  two   ; remark\nprice =  4  ;", "one two");
    check_description(ROPE "about = \"one\n  two\"  # remark\nprice = \"4\"", "one two");
    check_description(ROPE "about = \"Ay\" or \"no\"\nprice = 4", "\"Ay\" or \"no\"");
    check_description(ROPE "about =   #\nprice = 4", "#");
    check_description(ROPE "about =\n  below\nprice = 4", "below");
    check_description("\xef\xbb\xbf  [ Item.Rope ] ; remark\r\n  name=rope\r\n  GLYPH = ;\r\n"
                      "  about\t=\tKo\xcc\x88nig\r\n    lebt \r\n  price = 4\r\n",
                      "König lebt");

    char text[2001] = {};
    memset(text, 'a', sizeof text - 1);
    Buffer records = {};
    buffer_format(&records, ROPE "about = %s\nprice = 4", text);
    check_description(buffer_get_text(&records), text);
    buffer_free(&records);
}

static void test_common_spellings_are_accepted(void **) {
    World *world = world_fixture_load_records(
        RAT "Color = Grey\narmor = 2\ngold = 1d4\nmelee.damage = 2D6 + 1\n"
            "shot.damage = d8-1\nshot.range = 3\ndepths = 2–5\n"
            "drops = 5% Rope\nmelee.chance = 50%\n" ROPE
            "quest = on\nbonus.armor = 3\nweapon-percent = 150 %\nreach = touch");
    const MonsterDefinition *rat = world_find_monster(world, "rat");
    const ItemDefinition *rope = world_find_item(world, "rope");
    assert_int_equal(rat->appearance.colour, COLOUR_STONE);
    assert_true(rat->stats[STAT_ARMOUR] == 2 && rope->stat_bonuses[STAT_ARMOUR] == 3);
    assert_true(rat->gold.low == 1 && rat->gold.high == 4);
    assert_true(get_damage(&rat->melee.ability).low == 3 &&
                get_damage(&rat->melee.ability).high == 13);
    assert_true(get_damage(&rat->shot.ability).low == 0 &&
                get_damage(&rat->shot.ability).high == 7);
    assert_true(rat->depth_range.low == 2 && rat->depth_range.high == 5);
    assert_ptr_equal(rat->drops.items[0].item, rope);
    assert_true(rope->is_quest_item && rat->melee.ability.short_form.status_chance_percent == 50 &&
                rope->ability.weapon_percent == 150);
    world_loader_free_world(world);
}

static void test_stage_takes_the_marker_spelling_of_its_level(void **) {
    World *world = world_fixture_load_files((EmbeddedFile[]){
        TEXT_FILE("minimal.ini", world_fixture_minimal_records),
        TEXT_FILE("q.ini", QUEST "[stage.q.a]\ngoal = enter\ntask = T\nmarker = WELL"),
        TEXT_FILE("levels/one.txt", "@1\nlegend|1|marker|Well"),
        {}});
    assert_string_equal(world_find_quest(world, "q")->stages.items[0].marker, "Well");
    world_loader_free_world(world);
}

static World *try_load_records(const char *records, Buffer *errors) {
    EmbeddedFile files[] = {TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                            TEXT_FILE("m.ini", records),
                            TEXT_FILE("levels/one.txt", "@"),
                            {}};
    return world_loader_load_embedded(files, errors);
}

static void test_each_fault_reports_its_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {"a = 1\nb = 2", "m.ini:1: a [heading] must come first"},
        {"[item.rope\nname = x", "m.ini:1: a heading is [kind.id] alone"},
        {"[beast.rat]", "m.ini:1: unknown heading [beast.rat]; known: [world] [tile.ID]"},
        {"[item.long rope]", "m.ini:1: \"long rope\" is not an id"},
        {RAT "\n" RAT, "m.ini:6: [monster.rat] is already defined at m.ini:1"},
        {RAT "health = 7", "m.ini:5: health is already set on line 4"},
        {RAT "fast", "m.ini:5: expected key = value"},
        {RAT "sped = 5", "m.ini:5: unknown key \"sped\"; known: name, glyph, colour"},
        {RAT "sight = 21", "m.ini:5: sight must be an integer from 0 to 20, not \"21\""},
        {RAT "gold = 5-2", "m.ini:5: each end of gold (low-high) must be an integer from 5"},
        {RAT "gold = 1d4-2", "m.ini:5: gold must be within 0 to 10000, but \"1d4-2\" is -1 to 2"},
        {RAT "gold = 2d", "m.ini:5: each number of gold (as in 2d6+1) must be"},
        {RAT "colour = #f00", "m.ini:5: unknown value of colour \"#f00\"; known: plain, white"},
        {RAT "colour = red\ncolor = red", "m.ini:6: colour is already set on line 5"},
        {RAT "traits = pack, lazy", "m.ini:5: unknown value of traits \"lazy\""},
        {RAT "drops = gold", "m.ini:5: a drop is a chance and an item, as in 25% gold"},
        {RAT "drops = 5% rope", "m.ini:5: unknown item \"rope\""},
        {RAT "frequency = 5", "m.ini:1: [monster.rat] needs depths"},
        {RAT "shot.damage = 5", "m.ini:1: [monster.rat] needs shot.range"},
        {RAT "about = a\xe2\x80\xae"
             "b\xe2\x80\xac",
         "m.ini:5: column 10 holds the control character U+202E"},
        {RAT "about = caf\xe9", "m.ini:5: column 12 is not UTF-8"},
        {RAT "about = Hi {who}", "m.ini:5: invalid placeholder; this text may use: none"},
        {"[monster.rat]\nname = rat\nglyph = r", "m.ini:1: [monster.rat] needs a value for health"},
        {"[item.x]\nname = x\nglyph = ?", "m.ini:3: [item.x]: the glyph cannot be"},
        {"[item.x]\nname = x\nglyph = é", "m.ini:3: glyph must be one ASCII character"},
        {ROPE "damage = 3", "m.ini:1: [item.rope] needs reach"},
        {ROPE "status = ward", "m.ini:1: [item.rope] needs turns"},
        {ROPE "[person.p]\nname = P\ngreeting = Hi\nwares = rope",
         "m.ini:7: [item.rope] needs a price"},
        {"[tile.x]\nname = x\ncode = #",
         "m.ini:3: the code # already belongs to [tile.wall] at minimal.ini:1"},
        {"[tile.x]\nname = x\ncode = x", "m.ini:3: a tile's code is one ASCII punctuation mark"},
        {"[tile.x]\nname = x\ncode = ?\nseems = wall\nfound_as = floor",
         "m.ini:4: [tile.x]: a secret and the tile named by seems"},
        {"[class.c]\nname = c\nhealth = 1\ngrowth.mana = 1,5",
         "m.ini:4: growth.mana must be a number such as"},
        {"[skill.thief.a]\nname = a", "m.ini:1: unknown class \"thief\"; known: fighter"},
        {"[skill.fighter.a]\nname = a\nafter = a",
         "m.ini:3: [skill.fighter.a]: after forms a dependency cycle"},
        {QUEST, "m.ini:1: [quest.q] needs at least one [stage.q.ID]"},
        {QUEST "after = q\n[stage.q.a]\ngoal = descend\ndepth = 2\ntask = T",
         "m.ini:4: [quest.q]: after forms a dependency cycle"},
        {QUEST "[stage.q.a]\ngoal = kill\ntask = T", "m.ini:4: [stage.q.a] needs monster"},
        {QUEST "[stage.q.a]\ngoal = enter\ntask = T\nmarker = den",
         "m.ini:7: no level has the marker \"den\""},
        {"[world]\nendless = yes\nrooms_name = R\ncaves_name = C",
         "m.ini:2: [world]: endless levels need tiles for stairs"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer errors = {};
        world_fixture_expect_fault(try_load_records(cases[i][0], &errors), &errors, cases[i][1]);
    }
}

static void test_all_faults_are_reported_in_one_load(void **) {
    Buffer errors = {};
    assert_null(try_load_records(RAT "oops\nagain\nspeed = x\n" ROPE "price = -1", &errors));
    static const char *const locations[] = {"m.ini:5: ", "m.ini:6: ", "m.ini:7: ", "m.ini:11: "};
    for (int i = 0; i < COUNT_OF(locations); i++)
        assert_non_null(strstr(buffer_get_text(&errors), locations[i]));
    buffer_free(&errors);
}

static void test_input_over_a_limit_is_rejected(void **) {
    Buffer records = {};
    Buffer errors = {};
    buffer_format(&records, ROPE "about = %02001d", 0);
    world_fixture_expect_fault(try_load_records(buffer_get_text(&records), &errors), &errors,
                               "m.ini:4: the text is longer than 2000 bytes");
    buffer_format(&records, "%02001d", 0);
    world_fixture_expect_fault(try_load_records(buffer_get_text(&records), &errors), &errors,
                               "m.ini:4: the line is longer than 4000 bytes");
    buffer_free(&records);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_field_type_is_parsed),
        cmocka_unit_test(test_text_values_are_preserved),
        cmocka_unit_test(test_common_spellings_are_accepted),
        cmocka_unit_test(test_stage_takes_the_marker_spelling_of_its_level),
        cmocka_unit_test(test_each_fault_reports_its_line_and_cause),
        cmocka_unit_test(test_all_faults_are_reported_in_one_load),
        cmocka_unit_test(test_input_over_a_limit_is_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
