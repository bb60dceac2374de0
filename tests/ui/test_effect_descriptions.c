// Loads effects from the text of a world file, and compares their generated descriptions.
#include <ctype.h>

#include "base/count_of.h"
#include "cmocka_include.h"
#include "content/world_loader.h"
#include "ui/effect_descriptions.h"

typedef struct {
    const char *source, *expected;
} Example;

// Every name starts with Q, which no label has.
static const char base_records[] =
    "[world]\nendless = no\n"
    "[tile.wall]\ncode = #\nname = Qwall\nopaque = yes\n"
    "[tile.floor]\ncode = .\nname = Qfloor\nwalkable = yes\n"
    "[class.monk]\nname = Qmonk\nhealth = 20\n"
    "[item.hat]\nname = Qhat\nglyph = [\nslot = head\n"
    "[monster.rat]\nname = Qrat\nglyph = r\nhealth = 1\nmelee.damage = 1\n"
    "[phase.rat.angry]\nif = seen\nspeed = 200\n"
    "[damage.fire]\nname = Qfire\n[status.hex]\nname = Qhex\n"
    "[field.gas]\nname = Qgas\nglyph = *\nturns = 5\n"
    "[flag.lever]\nscope = hero\n[message.boo]\ntext = Boo.\n[trigger.alarm]\ndo = noise 3\n"
    "[quest.hunt]\ntitle = Qhunt\noffer = Go.\n"
    "[stage.hunt.kill]\ngoal = kill\nmonster = rat\ntask = Kill.\n";

// As the effects of an item that is used on an adjacent foe.
static const Example effect_examples[] = {
    {"damage 2-4", "damage 2-4"},
    {"damage 3", "damage 3"},
    {"damage 2-4 fire", "Qfire damage 2-4"},
    {"damage 3 fire on self", "Qfire damage 3 (yourself)"},
    {"damage 3 25% on all within 2", "25%: damage 3 (all within 2)"},
    {"heal 5 on self", "heals 5"},
    {"heal 5-9", "heals 5 (up to 9) (the target)"},
    {"heal 5 on allies within 3", "heals 5 (allies within 3)"},
    {"mana 4 on self", "restores 4 mana"},
    {"apply hex 3 50%", "50% Qhex for 3 turns"},
    {"apply hex 3-6 on self", "Qhex for 3 turns (up to 6) (yourself)"},
    {"cure hex on self", "cures Qhex"},
    {"cure on self", "cures every ailment"},
    {"push 2 on foes within 3", "pushes back 2 (foes within 3)"},
    {"pull 2", "pulls in 2"},
    {"blink on self", "teleports you"},
    {"blink", "teleports (the target)"},
    {"teleport 5-9", "teleports"},
    {"teleport at gate", "teleports (at a fixed location)"},
    {"recall on self", "takes you home"},
    {"map on self", "maps the level"},
    {"taunt 4", "taunts for 4 turns"},
    {"steal", "steals an item"},
    {"steal 2 hat", "steals Qhat ×2"},
    {"give hat on self", "gives Qhat (yourself)"},
    {"take 3 hat on self", "takes away Qhat ×3 (yourself)"},
    {"experience 7 on self", "gives 7 experience (yourself)"},
    {"quest hunt on self, message boo on self, set lever, add lever, clear lever", ""},
    {"recharge 2 on self", "charges +2"},
    {"refuel 90 on self", "turns of fuel +90"},
    {"enchant on self", "enchantment +1"},
    {"run alarm", "sets something off"},
    {"summon 2-3 rat", "summons Qrat ×2 (up to 3)"},
    {"drop hat", "leaves Qhat"},
    {"tile wall", "creates Qwall"},
    {"tile floor from wall within 2", "turns Qwall into Qfloor within 2"},
    {"field gas 4-6 within 1", "spreads Qgas within 1"},
    {"light within 4", "lights up within 4"},
    {"darken", "puts out lights"},
    {"noise 8", "noise within 8"},
    {"reveal within 5", "reveals secrets within 5"},
    {"darken if flag lever", "puts out lights (if the time is right)"},
    {"darken if self has 2 hat", "puts out lights (if the user: carrying Qhat ×2)"},
    {"darken if wears hat", "puts out lights (if wearing Qhat)"},
    {"darken if not status hex", "puts out lights (unless affected by Qhex)"},
    {"darken if health_below 30%", "puts out lights (if under 30% health)"},
    {"darken if hero", "puts out lights (if a hero)"},
    {"darken if hero monk", "puts out lights (if Qmonk)"},
    {"darken if monster", "puts out lights (if a monster)"},
    {"darken if monster rat", "puts out lights (if Qrat)"},
    {"darken if quest_active hunt", "puts out lights (if during Qhunt)"},
    {"darken if quest_done hunt", "puts out lights (if after Qhunt)"},
    {"darken if phase rat.angry", "puts out lights (if in the right phase)"},
    {"darken if present 2 rat", "puts out lights (if near Qrat ×2)"},
    {"darken if tile floor", "puts out lights (if on Qfloor)"},
    {"darken if field gas", "puts out lights (if in Qgas)"},
    {"darken if hit", "puts out lights"},
    {"darken if not hit", "puts out lights (unless it hits)"},
    {"darken if rank 2 and depth 3 and lit and seen and near 4 and companions 5",
     "puts out lights (if level 2 or more) (if depth 3 or more) (if in light) (if seen) "
     "(if within 4) (if with 5 or more companions)"},
};

static const Example status_examples[] = {
    {"flags = stunned, slowed, rooted", "cannot act, half speed, cannot walk"},
    {"flags = blind, invisible, confused", "sees only one step, invisible, stumbles"},
    {"flags = silenced, no_recovery, bleeding",
     "cannot use skills, does not recover, leaves a blood trail"},
    {"each_turn = damage 2\non_end = heal 3", "damage 2 each turn, at the end: heals 3"},
    {"melee_bonus = -20%\ndamage_taken = 150%", "deals 80% melee damage, takes 150% damage"},
    {"bonus.armour = -2", "armour -2"},
    {"resists = 50% fire, -25% hex, 10% all",
     "resists Qfire 50%, weak to Qhex 25%, resists all damage 10%"},
};

#define ABILITY(reach, effects) "[ability.imp.spell]\nreach = " reach "\neffects = " effects
static const Example monster_examples[] = {
    {ABILITY("self", "blink, apply hex 2"), "teleports (on itself), Qhex for 2 turns (on itself)"},
    {ABILITY("touch", "apply hex 2, heal 3 on self"), "Qhex for 2 turns, heals 3 (on itself)"},
    {"resists = 100% fire\non_death = field gas within 2",
     "resists Qfire 100%, on death: spreads Qgas within 2"},
};

// Reduces `text` to a value that depends on its digits and names, but not on their order.
static int sum_operands(const char *text) {
    int sum = 0;
    for (; *text; text++)
        if (isdigit((unsigned char)*text))
            sum += *text * *text;
        else if (*text == 'Q')
            sum += text[1] * text[2];
    return sum;
}

typedef const char *Describer(MessageFormatter *formatter, const World *world);

static World *load_world(const char *heading, const char *source) {
    static const char level[] = "level|1|Cell\n#@1#\nlegend|1|marker|gate\nend\n";
    Buffer text = {}, errors = {};
    buffer_format(&text, "%s%s%s\n", base_records, heading, source);
    const EmbeddedFile files[] = {{"levels/cell.txt", level, strlen(level)},
                                  {"lang/bg/language.ini", "", 0},
                                  {"lang/de/language.ini", "", 0},
                                  {"lang/es/language.ini", "", 0},
                                  {"records.ini", buffer_get_text(&text), text.length},
                                  {}};
    World *world = world_loader_load_embedded(files, &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&text);
    buffer_free(&errors);
    return world;
}

// A translation must have the numbers and names of the English text.
static void check_description(const World *world, Describer *describe, const char *expected) {
    const MessageCatalog *catalog = &world->definitions.message_catalog;
    assert_int_equal(catalog->languages.count, 4);
    VEC_EACH (language, catalog->languages) {
        MessageFormatter formatter = {.language = language};
        const char *actual = describe(&formatter, world);
        if (language == catalog->languages.items)
            assert_string_equal(actual, expected);
        else if (sum_operands(actual) != sum_operands(expected) || strchr(actual, '{') ||
                 (*expected && strcmp(actual, expected) == 0))
            fail_msg("%s has \"%s\" for \"%s\"", language->code, actual, expected);
        formatter_free(&formatter);
    }
}

static const char *describe_wand(MessageFormatter *formatter, const World *world) {
    const ItemDefinition *wand = world_find_item(world, "wand");
    return describe_effects(formatter, &wand->ability, wand->stat_bonuses, wand->resistances);
}

static const char *describe_curse(MessageFormatter *formatter, const World *world) {
    return describe_status_definition(formatter, catalog_find_status(&world->definitions, "curse"));
}

static const char *describe_imp(MessageFormatter *formatter, const World *world) {
    return describe_monster_abilities(formatter, world_find_monster(world, "imp"));
}

static void test_every_effect_and_condition_is_described(void **) {
    uint64_t effect_mask = 0, condition_mask = 0;
    for (int i = 0; i < COUNT_OF(effect_examples); i++) {
        World *world = load_world("[item.wand]\nname = wand\nglyph = /\nreach = touch\neffects = ",
                                  effect_examples[i].source);
        check_description(world, describe_wand, effect_examples[i].expected);
        EffectList effects = world_find_item(world, "wand")->ability.effects;
        for (const Effect *effect = effects.items; effect < effects.items + effects.count;
             effect++) {
            effect_mask |= UINT64_C(1) << effect->type;
            for (int k = 0; k < effect->conditions.count; k++)
                condition_mask |= UINT64_C(1) << effect->conditions.items[k].type;
        }
        world_loader_free_world(world);
    }
    assert_int_equal(effect_mask, (UINT64_C(1) << EFFECT_TYPE_COUNT) - 1);
    assert_int_equal(condition_mask, (UINT64_C(1) << CONDITION_TYPE_COUNT) - 1);
}

static void test_every_status_flag_and_resistance_is_described(void **) {
    unsigned flags = 0;
    for (int i = 0; i < COUNT_OF(status_examples); i++) {
        World *world = load_world("[status.curse]\nname = curse\n", status_examples[i].source);
        check_description(world, describe_curse, status_examples[i].expected);
        flags |= catalog_find_status(&world->definitions, "curse")->flags;
        world_loader_free_world(world);
    }
    assert_int_equal(flags, (1U << STATUS_FLAG_COUNT) - 1);
}

static void test_monster_abilities_say_whom_they_affect(void **) {
    for (int i = 0; i < COUNT_OF(monster_examples); i++) {
        World *world =
            load_world("[monster.imp]\nname = imp\nglyph = i\nhealth = 1\nmelee.damage = 1\n",
                       monster_examples[i].source);
        check_description(world, describe_imp, monster_examples[i].expected);
        world_loader_free_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_effect_and_condition_is_described),
        cmocka_unit_test(test_every_status_flag_and_resistance_is_described),
        cmocka_unit_test(test_monster_abilities_say_whom_they_affect),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
