// The faults of item and affix records, and of references to variants.
#include "base/count_of.h"
#include "content/world_fixture.h"

static const char item_records[] =
    "[item.sword]\nname = sword\nglyph = )\nslot = weapon\ndamage = 1\n"
    "[item.wand]\nname = wand\nglyph = /\nheal = 1\ncharges = 3\n"
    "[affix.keen]\nname = keen\nslots = weapon\n";

#define KIT(id) "[class.a]\nname = a\nhealth = 1\nkit = " id "\n"
#define ITEM(keys) "[item.a]\nname = a\nglyph = a\n" keys "\n"

static void expect_fault(const char *records, const char *level_text, const char *expected) {
    Buffer errors = {};
    World *world = world_loader_load_embedded(
        (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                         TEXT_FILE("items.ini", item_records),
                         TEXT_FILE("m.ini", records),
                         TEXT_FILE("levels/one.txt", level_text),
                         {}},
        &errors);
    world_fixture_expect_fault(world, &errors, expected);
}

static void test_invalid_record_has_one_fault_with_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {KIT("sword+"), "m.ini:4: \"sword+\" is not ITEM[+N][:AFFIX][:LEFT]"},
        {KIT("sword+10"), "m.ini:4: \"sword+10\" is not ITEM"},
        {KIT("wand:1:2"), "m.ini:4: \"wand:1:2\" is not ITEM"},
        {KIT(":keen"), "m.ini:4: \":keen\" is not ITEM"},
        {KIT("spear+1"), "m.ini:4: unknown item \"spear\""},
        {KIT("sword:dull"), "m.ini:4: unknown affix \"dull\"; known: keen"},
        {KIT("sword+6"), "m.ini:4: [item.sword] cannot be \"sword+6\": its max_enchantment is 5"},
        {KIT("gold+1"), "m.ini:4: [item.gold] cannot be \"gold+1\": its max_enchantment is 0"},
        {KIT("wand:keen"), "m.ini:4: [item.wand] cannot be \"wand:keen\": the slots and items"},
        {KIT("sword:2"), "m.ini:4: [item.sword] cannot be \"sword:2\": it has neither"},
        {KIT("wand:0"),
         "m.ini:4: [item.wand] cannot be \"wand:0\": its charges must be from 1 to 3"},
        {KIT("wand:4"),
         "m.ini:4: [item.wand] cannot be \"wand:4\": its charges must be from 1 to 3"},
        {ITEM("charges = 2"), "m.ini:4: [item.a]: an item with charges needs a power and no slot"},
        {ITEM("keeps_empty = yes"), "m.ini:4: [item.a]: an item with keeps_empty needs charges"},
        {ITEM("fuel = 2"), "m.ini:4: [item.a]: an item with fuel needs slot = light"},
        {ITEM("on_hit = heal 1"), "m.ini:4: [item.a]: an item with on_hit needs a slot"},
        {ITEM("enchant.melee = 1"), "m.ini:1: [item.a]: an item with enchant.STAT needs a slot"},
        {ITEM("enchant_chance = 5%\nslot = ring"),
         "m.ini:4: [item.a]: an item with enchant_chance"},
        {"[affix.a]\nname = a\n", "m.ini:1: [affix.a] needs slots, or items"},
        {"[affix.a]\nname = a\nitems = wand\n", "m.ini:3: [affix.a]: items must name items that"},
        {"[affix.1]\nname = a\nslots = ring\n",
         "m.ini:2: [affix.1]: the id of an affix must start"},
        {"[tile.a]\ncode = +\nname = a\nkey = wand:1\nopens_to = floor\n",
         "m.ini:4: [tile.a]: an item in any state counts here"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_fault(cases[i][0], "@", cases[i][1]);
}

static void test_invalid_variant_in_level_file_is_a_fault(void **) {
    expect_fault("", "level|1|Test\n@1\nlegend|1|item|wand+1\nend\n",
                 "levels/one.txt:3: [item.wand] cannot be \"wand+1\"");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_invalid_record_has_one_fault_with_line_and_cause),
        cmocka_unit_test(test_invalid_variant_in_level_file_is_a_fault),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, nullptr, nullptr);
}
