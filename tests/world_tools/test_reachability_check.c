#include "base/count_of.h"
#include "content/dungeon_fixture.h"
#include "world_tools/reachability_check.h"

// Frees `world`.
static void assert_problems(World *world, const char *expected) {
    Buffer problems = {};
    int problem_count = reachability_check_world(world, &problems);
    assert_string_equal(buffer_get_text(&problems), expected);
    assert_int_equal(problem_count > 0, *expected != '\0');
    buffer_free(&problems);
    world_loader_free_world(world);
}

static void test_builtin_world_has_no_problems(void **) {
    assert_problems(world_fixture_load_builtin(), "");
}

static void test_unreachable_objects_are_reported_with_line(void **) {
    static const char *const cases[][2] = {
        {"@+?.>", ""},
        {"@#\n#>", ""},
        {"@#r1\nlegend|1|item|torch", ""},
        {"@.##\n\n; a comment\n..#>",
         "my.txt:4: no hero can walk to the tile \"stairs down\" in cell 4\n"},
        {"@1>\nlegend|1|person|tam",
         "my.txt:1: no hero can walk to the tile \"stairs down\" in cell 3\n"},
        {"@~123\nlegend|1|person|tam\nlegend|2|marker|well\nlegend|3|item|canary",
         "my.txt:1: no hero can walk to the person \"tam\" in cell 3\n"
         "my.txt:1: no hero can walk to the marker \"well\" in cell 4\n"
         "my.txt:1: no hero can walk to the quest item \"canary\" in cell 5\n"},
        {"level|2|B\n<\nlevel|1|A\n@",
         "my.txt:3: the level has no stairs down, so deeper levels are unreachable\n"},
        {"@#>\nlevel|2|B\n<", "my.txt:1: no hero can walk to the tile \"stairs down\" in cell 3\n"},
        // Heroes enter a deeper level at its stairs up, regardless of the position of its @.
        {"level|1|A\n@>\nlevel|2|B\n<#@>",
         "my.txt:4: no hero can walk to the tile \"stairs down\" in cell 4\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_problems(world_fixture_load_levels(cases[i][0]), cases[i][1]);
}

#define CRYPT_REGION "[region.r]\nname = R\nbranch = crypt\ndepths = 2-4\ngenerator = maze\n"
#define ENDLESS "[world]\nendless = yes\nrooms_name = R\ncaves_name = C\n"
#define STAIRS_TO(level) "legend|x|tile|down\nlegend|x|stairs|" level "\n"

static void test_reachability_follows_stairs_across_branches(void **) {
    static const char *const cases[][3] = {
        {"", "@x\n" STAIRS_TO("crypt.2") "level|crypt.2|B\n<", ""},
        {"", "@\nlevel|crypt.2|B\n<",
         "levels/l.txt:2: no stairs that a hero can reach lead to level crypt.2\n"},
        {CRYPT_REGION, "@", "m.ini:2: no stairs that a hero can reach lead to level crypt.2\n"},
        {CRYPT_REGION, "@#x\n" STAIRS_TO("crypt.2"),
         "levels/l.txt:1: no hero can walk to the tile \"down\" in cell 3\n"
         "m.ini:2: no stairs that a hero can reach lead to level crypt.2\n"},
        {CRYPT_REGION, "@x\n" STAIRS_TO("crypt.2") "level|crypt.3|B\n<",
         "levels/l.txt:4: the level has no stairs down, so deeper levels are unreachable\n"},
        {ENDLESS, "@",
         "levels/l.txt:1: the level has no stairs down, so deeper levels are unreachable; they "
         "exist only because [world] has endless = yes\n"},
        {ENDLESS, "level|1|A\n@\nlevel|2|B\n<>",
         "levels/l.txt:1: the level has no stairs down, so deeper levels are unreachable\n"},
        // The marker is reached by way of the crypt.
        {CRYPT_REGION,
         "@x#.y.1\n" STAIRS_TO("crypt.2") "legend|y|tile|down\nlegend|y|stairs|crypt.4\n"
                                          "legend|1|marker|m",
         ""},
        // No effect opens the marked tile.
        {"", "@#.1\nlegend|#|marker|gate\nlegend|1|person|ann",
         "levels/l.txt:1: no hero can walk to the person \"ann\" in cell 4\n"},
        {CRYPT_REGION "vaults = v",
         "@x\n" STAIRS_TO("crypt.2") "vault|v\n######\n+.##1#\n######\nlegend|1|person|ann",
         "levels/l.txt:6: no hero can walk to the person \"ann\" in cell 5\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_problems(dungeon_fixture_load(cases[i][0], cases[i][1]), cases[i][2]);
}

static void test_regions_and_vaults_provide_quest_targets(void **) {
#define QUEST                                                                                      \
    "[quest.q]\ntitle = Q\noffer = Go.\ngiver = ann\n[stage.q.a]\ntask = Do.\ngoal = kill\n"       \
    "monster = king\n[stage.q.b]\ntask = Do.\ngoal = descend\ndepth = 4\n"                         \
    "[group.g]\nmembers = king\n" CRYPT_REGION
    static const char levels[] = "@x\n" STAIRS_TO("crypt.2") "vault|v\n.1\nlegend|1|person|ann";
    assert_problems(dungeon_fixture_load(QUEST "vaults = v\ngroups = g", levels), "");
    assert_problems(dungeon_fixture_load(QUEST "vaults = v", levels),
                    "m.ini:6: no level has the monster \"king\"\n");
    assert_problems(dungeon_fixture_load(QUEST "groups = g", levels),
                    "m.ini:2: the quest \"q\" can never begin: no level has its giver\n");
}

static World *load_world_with_quest(const char *level_text, const char *stage_text) {
    Buffer quest_text = {};
    buffer_format(&quest_text, "[quest.q]\ntitle = Q\noffer = Go.\n[stage.q.s]\ntask = Do.\n%s",
                  stage_text);
    World *world = world_fixture_load_files((EmbeddedFile[]){
        TEXT_FILE("minimal.ini", world_fixture_minimal_records),
        TEXT_FILE("definitions.ini",
                  "[person.ann]\nname = Ann\ngreeting = Hi.\n"
                  "[item.egg]\nname = egg\nglyph = 0\n"
                  "[monster.hen]\nname = hen\nglyph = h\nhealth = 1\ndrops = 50% egg"),
        TEXT_FILE("quest.ini", buffer_get_text(&quest_text)),
        TEXT_FILE("levels/one.txt", level_text),
        {}});
    buffer_free(&quest_text);
    return world;
}

static void test_quest_that_cannot_begin_or_finish_is_reported(void **) {
    static const char *const cases[][3] = {
        {"@h", "goal = kill\nmonster = hen",
         "quest.ini:2: the quest \"q\" can never begin: no level starts it, and it has no giver\n"},
        {"@h\nquest|q", "goal = kill\nmonster = hen", ""},
        {"@\nquest|q", "goal = kill\nmonster = hen",
         "quest.ini:5: no level has the monster \"hen\"\n"},
        {"@h\nquest|q", "goal = fetch\nitem = egg", ""},
        {"@\nquest|q", "goal = deliver\nitem = egg\nperson = ann",
         "quest.ini:5: no level has the person \"ann\"\n"
         "quest.ini:5: no level, monster, shop, quest or class provides the item \"egg\"\n"},
        {"@\nquest|q", "goal = descend\ndepth = 2", "quest.ini:5: there is no level at depth 2\n"},
        {"@\nquest|q", "goal = blood\ndepth = 1",
         "quest.ini:5: no walkable tile has blood = yes\n"},
        {"@h\nquest|q\nquest|r",
         "goal = kill\nmonster = hen\n[quest.r]\ntitle = R\noffer = Go.\nafter = q\n"
         "[stage.r.s]\ntask = Do.\ngoal = kill\nmonster = hen",
         "levels/one.txt:3: a level starts one quest, so this line replaces quest|q\n"
         "quest.ini:2: the quest \"q\" can never begin: no level starts it, and it has no giver\n"
         "quest.ini:9: the quest \"r\" can never begin: the quest in its \"after\" key can never "
         "begin\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_problems(load_world_with_quest(cases[i][0], cases[i][1]), cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_builtin_world_has_no_problems),
        cmocka_unit_test(test_unreachable_objects_are_reported_with_line),
        cmocka_unit_test(test_reachability_follows_stairs_across_branches),
        cmocka_unit_test(test_regions_and_vaults_provide_quest_targets),
        cmocka_unit_test(test_quest_that_cannot_begin_or_finish_is_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
