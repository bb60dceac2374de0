// What --check-world proves about keys, levers and triggers, and what it finds unused.
#include "base/count_of.h"
#include "content/world_fixture.h"
#include "world_tools/reachability_check.h"
#include "world_tools/usage_check.h"

static const char common_records[] =
    "[tile.down]\ncode = >\nname = down\nwalkable = yes\nstairs = down\n"
    "[tile.up]\ncode = <\nname = up\nwalkable = yes\nstairs = up\n"
    "[tile.water]\ncode = ~\nname = water\n"
    "[tile.lock]\ncode = +\nname = lock\nopaque = yes\nopens_to = floor\nkey = key\n"
    "[item.key]\nname = key\nglyph = -\nprice = 1\n";

#define KEY "legend|k|item|key\n"
#define GATE "legend|G|tile|wall\nlegend|G|marker|gate\n"
#define LEVER "[tile.lever]\ncode = /\nname = lever\non_bump = "
#define PLATE "[tile.plate]\ncode = ^\nname = plate\nwalkable = yes\non_enter = "
#define MONSTER "[monster.m]\nname = m\nglyph = m\nhealth = 1\n"
#define PERSON "[person.p]\nname = P\ngreeting = Hi\n"
#define LEVEL_FLAG "[flag.f]\nscope = level\n"
#define HERO_FLAG "[flag.f]\nscope = hero\n"
#define REGION "[region.r]\nname = R\ndepths = 2-3\ngenerator = rooms\n"
#define NO_KEY "needs the key \"key\", which no hero can get first"
#define NO_WAY "no hero can walk to the tile \"down\""

typedef struct {
    const char *records, *levels;
    const char *expected_problems[3]; // a part of each line of the report
} CheckCase;

static World *load_world(const char *records, const char *levels) {
    return world_fixture_load_files(
        (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                         TEXT_FILE("common.ini", common_records),
                         TEXT_FILE("m.ini", records),
                         TEXT_FILE("levels/l", levels),
                         {}});
}

static void run_cases(const CheckCase *cases, int count) {
    for (const CheckCase *test_case = cases; test_case < cases + count; test_case++) {
        World *world = load_world(test_case->records, test_case->levels);
        Buffer report = {};
        int unmatched_count = reachability_check_world(world, &report);
        const char *rest = buffer_get_text(&report);
        for (const char *const *expected = test_case->expected_problems; *expected && rest;
             expected++, unmatched_count--)
            rest = strstr(rest, *expected);
        if (!rest || unmatched_count)
            fail_msg("%s\n%s\ngave:\n%s", test_case->records, test_case->levels,
                     buffer_get_text(&report));
        buffer_free(&report);
        world_loader_free_world(world);
    }
}

static void test_key_must_come_before_its_lock(void **) {
    static const CheckCase cases[] = {
        {"", KEY "@k+>", {}},
        {"", KEY "@+k>", {"levels/l:2: the lock \"lock\" in cell 2 " NO_KEY}},
        {"", KEY "level|1|A\n+@>\nlevel|2|B\n<k", {}},
        {"", KEY "level|1|A\n@+>\nlevel|2|B\n<k", {NO_KEY}},
        {"",
         KEY "level|1|A\n+@v\nlegend|v|tile|down\nlegend|v|stairs|side.2\nlevel|side.2|B\n<k",
         {}},
        {MONSTER "drops = 50% key", "m@+>", {}},
        {MONSTER "drops = 100% key", "m~.@+>", {NO_KEY}},
        {MONSTER "drops = 100% key\n" LEVER "summon m", "/@+>", {NO_KEY}},
        {MONSTER "on_death = drop key", "m@+>", {}},
        {PERSON "wares = key", "legend|p|person|p\np@+++>", {}},
        {PERSON "[topic.p.t]\nask = A\nreply = R\ndo = give key", "legend|p|person|p\np@++>", {}},
        {MONSTER "[quest.q]\ntitle = Q\noffer = O\nreward = key\n"
                 "[stage.q.s]\ntask = T\ngoal = kill\nmonster = m",
         "m@+>\nquest|q",
         {}},
        {MONSTER "[quest.q]\ntitle = Q\noffer = O\nreward = key\n"
                 "[stage.q.s]\ntask = T\ngoal = kill\nmonster = m",
         "@+.m>\nquest|q",
         {NO_KEY}},
        {"[class.thief]\nname = thief\nhealth = 1\nkit = key", "@+>", {"only some heroes can get"}},
    };
    run_cases(cases, COUNT_OF(cases));
}

static void test_consumed_keys_are_counted(void **) {
    static const CheckCase cases[] = {
        {"", KEY "@k+k+>", {}},
        {"", "legend|k|item|key|2\n@k++>", {}},
        {"",
         KEY "@k++k>",
         {"in cell 4 needs the key \"key\", but a hero can first spend every such key (1)"}},
        // The hero may open the closet on the left first.
        {"", KEY ".+@k+k>", {"in cell 5 needs the key \"key\", but"}},
        {"", KEY "k+@k+k>", {}},
        {"[tile.gate]\ncode = =\nname = gate\nopens_to = floor\nkey = key\nkeeps_key = yes",
         KEY "@k===>",
         {}},
        {LEVER "give key", "/@++>", {}},
        {LEVER "give key, tile wall", "/@++>", {"spend every such key (1)"}},
    };
    run_cases(cases, COUNT_OF(cases));
}

static void test_generated_levels_prove_keys_only_in_required_vaults(void **) {
    static const CheckCase cases[] = {
        {REGION "required_vaults = v", KEY "level|1|A\n+@>\nvault|v\n.k.", {}},
        {REGION "vaults = v", KEY "level|1|A\n+@>\nvault|v\n.k.", {"left to a region's tables"}},
        {REGION "vaults = v\nitems = key", "level|1|A\n@>\nvault|v\n###\n+.#\n###", {}},
        {REGION "vaults = v", KEY "level|1|A\n@>\nvault|v\n###\n+k#\n###", {NO_KEY}},
        {REGION "required_vaults = v",
         KEY "level|1|A\n@>\nlevel|side.4|B\n<k\nvault|v\n###\n+>#\n###\nlegend|>|stairs|side.4",
         {NO_KEY}},
    };
    run_cases(cases, COUNT_OF(cases));
}

static void test_effects_open_the_way(void **) {
    static const CheckCase cases[] = {
        {LEVER "tile floor at gate", GATE "/@G>", {}},
        {LEVER "tile floor at gate", GATE "@G.>/", {NO_WAY}},
        {LEVER "tile floor from water at gate", GATE "/@G>", {NO_WAY}},
        {LEVER "tile floor at nearest gate", GATE "/@G.G.>", {NO_WAY}},
        {PLATE "tile floor from water within 2", "@^~~.>", {}},
        {PLATE "tile floor from water within 1", "@^~~.>", {NO_WAY}},
        {PLATE "teleport at far", "legend|f|marker|far\n@^#f>", {}},
        {PLATE "teleport to below at far",
         "legend|f|marker|far\nlevel|1|A\n@^\nlevel|2|B\n.#f>",
         {}},
        {MONSTER "on_death = tile floor at gate", GATE "m~~@G>", {}},
        {"[item.pick]\nname = pick\nglyph = (\neffects = tile floor from wall within 1",
         "legend|p|item|pick\n@p###>",
         {}},
        {"[field.fire]\nname = fire\nturns = 2\nburns = yes\n" LEVER "field fire\n"
         "[tile.hedge]\ncode = %\nname = hedge\nopaque = yes\nburns_to = floor",
         "/@%%>",
         {}},
        {LEVEL_FLAG LEVER "set f\n" PLATE "tile floor at gate if flag f", GATE "/@^G>", {}},
        {LEVEL_FLAG LEVER "set f\n" PLATE "tile floor at gate if flag f 2", GATE "/@^G>", {NO_WAY}},
        {HERO_FLAG LEVER "set f\n" PLATE "tile floor at gate if flag f",
         GATE "level|1|A\n/@>\nlevel|2|B\n<^G>",
         {}},
        {LEVEL_FLAG LEVER "set f\n" PLATE "tile floor at gate if flag f",
         GATE "level|1|A\n/@>\nlevel|2|B\n<^G>",
         {NO_WAY}},
        {"[trigger.t]\non = bump\nmarker = gate\nif = has key\ndo = run u\n[trigger.u]\ndo = tile "
         "floor",
         KEY GATE "k@G>",
         {}},
    };
    run_cases(cases, COUNT_OF(cases));
}

static void test_inert_records_are_reported(void **) {
    static const CheckCase cases[] = {
        {LEVEL_FLAG, "@", {"m.ini:1: [flag.f]: no effect sets it", "no condition tests it"}},
        {LEVEL_FLAG LEVER "clear f if flag f", "@/", {"no effect sets it"}},
        {"[message.m]\ntext = T", "@", {"[message.m]: no effect shows it"}},
        {"[status.s]\nname = s\n" LEVER "cure s", "@/", {"[status.s]: nothing applies it"}},
        {"[status.s]\nname = s\n" MONSTER "melee.status = s\nmelee.turns = 1", "@m", {}},
        {"[field.f]\nname = f\nturns = 1", "@", {"[field.f]: nothing creates it"}},
        {"[damage.d]\nname = d\n" MONSTER "resists = 50% d", "@", {"no effect deals this type"}},
        {"[trigger.t]\ndo = heal 1", "@", {"m.ini:1: [trigger.t]: nothing fires it: no effect"}},
        {"[trigger.t]\non = enter\nmarker = gate\ndo = heal 1",
         GATE "@G",
         {"no hero can step on its marker"}},
        {"[trigger.t]\non = bump\nmarker = x\ndo = heal 1",
         "legend|x|marker|x\n@x",
         {"on a tile that is not walkable"}},
        {MONSTER "[trigger.t]\non = kill\nmonster = m\ndo = heal 1",
         "@",
         {"no hero can meet its monster"}},
        {"[trigger.t]\non = arrive\nif = has key\ndo = heal 1",
         "@",
         {"its conditions can never hold"}},
        {"[quest.q]\ntitle = Q\noffer = O\n[stage.q.s]\ntask = T\ngoal = condition\nuntil = has "
         "key",
         "@\nquest|q",
         {"m.ini:7: [stage.q.s]: the conditions in until can never hold"}},
        {LEVER "tile floor at gat",
         GATE "@/",
         {"m.ini:4: [tile.lever]: \"tile\" in on_bump has no effect: no level or vault has the "
          "marker \"gat\""}},
        {LEVER "tile floor at gate",
         GATE "level|1|A\n/@>\nlevel|2|B\n<G",
         {"no level on which it acts has"}},
        {LEVER "summon m at pen\n" MONSTER, "legend|p|marker|pen\n/@#.p", {}},
    };
    run_cases(cases, COUNT_OF(cases));
}

static void test_effects_without_a_subject_are_reported(void **) {
    static const CheckCase cases[] = {
        {MONSTER "each_turn = mana 1",
         "@m",
         {"m.ini:5: [monster.m]: \"mana\" in each_turn has no effect: it needs a hero"}},
        {MONSTER "each_turn = mana 1 on foes within 2\non_death = give key", "@m", {}},
        {MONSTER "melee.effects = map on self", "@m", {"it needs a hero"}},
        {MONSTER "melee.effects = taunt 2", "@m", {"only a hero can taunt"}},
        {"[skill.fighter.s]\nname = s\nreach = touch\neffects = experience 5",
         "@",
         {"it needs a hero"}},
        {"[skill.fighter.s]\nname = s\nreach = touch\neffects = damage 1 if has key",
         "@",
         {"\"has\" in effects is never true"}},
        {"[skill.fighter.s]\nname = s\nreach = touch\neffects = damage 1 if self has key", "@", {}},
        {LEVER "steal", "@/", {"only a monster can steal"}},
        {LEVER "tile down", "@/", {"no effect creates stairs"}},
        {LEVER "heal 1 if hit", "@/", {"only a power hits"}},
        {LEVER "heal 1 if wears key", "@/", {"the item has no slot"}},
    };
    run_cases(cases, COUNT_OF(cases));
}

static void test_unplaced_records_get_a_note(void **) {
    World *world =
        load_world(MONSTER PERSON "[monster.rat]\nname = rat\nglyph = r\nhealth = 1\n", "@m<>~+");
    Buffer notes = {};
    usage_list_unplaced(world, &notes);
    assert_string_equal(buffer_get_text(&notes),
                        "note: m.ini:5: [person.p]: no level, vault, region or record uses it\n");
    buffer_free(&notes);
    world_loader_free_world(world);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_key_must_come_before_its_lock),
        cmocka_unit_test(test_consumed_keys_are_counted),
        cmocka_unit_test(test_generated_levels_prove_keys_only_in_required_vaults),
        cmocka_unit_test(test_effects_open_the_way),
        cmocka_unit_test(test_inert_records_are_reported),
        cmocka_unit_test(test_effects_without_a_subject_are_reported),
        cmocka_unit_test(test_unplaced_records_get_a_note),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
