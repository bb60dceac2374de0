// The storage of parties, of a hero that is down, and of fallen gold.
#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/api/account_deletion.h"
#include "game/rules/knockout.h"
#include "game/turns/turn_scheduler.h"
#include "state_dump.h"

enum { ANN = 1, BOB, CAT }; // account ids

static Hero *get_hero(const DatabaseFixture *fixture, int64_t hero_id) {
    return game_find_hero(fixture->game, hero_id);
}

// The three heroes are online, and in no party.
static int set_up(void **state) {
    DatabaseFixture *fixture = *state = NEW(DatabaseFixture);
    *fixture = db_fixture_create(nullptr);
    db_fixture_start_game(fixture, db_fixture_load_world("######\n#@...#\n#....#\n######\n"));
    db_fixture_sign_up(fixture, "ann", "barbarian");
    db_fixture_sign_up(fixture, "bob", "barbarian");
    db_fixture_sign_up(fixture, "cat", "barbarian");
    return 0;
}

static int tear_down(void **state) {
    db_fixture_free(*state);
    free(*state);
    return 0;
}

#define PARTY_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

// The order of joining differs from that of the ids: cat, ann, bob.
static void form_party(DatabaseFixture *fixture) {
    db_fixture_add_to_party(fixture, get_hero(fixture, CAT), get_hero(fixture, ANN));
    db_fixture_add_to_party(fixture, get_hero(fixture, ANN), get_hero(fixture, BOB));
    db_fixture_commit(fixture);
}

static void restart_game(DatabaseFixture *fixture) {
    db_fixture_commit(fixture);
    db_fixture_start_game(fixture, nullptr);
}

// `expected` has the members' names in order of joining, each followed by a space.
static void assert_roster(const Hero *hero, const char *expected) {
    Buffer names = {};
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->roster)
            buffer_format(&names, "%s ", member->name);
    assert_string_equal(buffer_get_text(&names), expected);
    buffer_free(&names);
}

static void test_roster_order_and_pace_survive_a_restart(void **state) {
    DatabaseFixture *fixture = *state;
    form_party(fixture);
    db_fixture_run_command(fixture, get_hero(fixture, BOB),
                           (Command){COMMAND_SET_PACE, .index = PACE_SLOW});
    restart_game(fixture);
    Hero *bob = db_fixture_enter_hero(fixture, BOB);
    assert_roster(bob, "cat ann bob ");
    View view = {};
    game_build_view(fixture->game, bob, &view);
    assert_int_equal(view.pace, PACE_SLOW);
    assert_int_equal(view.party_count, 0);
    assert_int_equal(view.offline_member_names.count, 2);
    view_free(&view);
}

static void test_member_dismissed_while_offline_returns_alone_and_is_told(void **state) {
    DatabaseFixture *fixture = *state;
    form_party(fixture);
    db_fixture_run_command(fixture, get_hero(fixture, CAT),
                           (Command){.type = COMMAND_SHARE_VISION});
    db_fixture_log_out(fixture, get_hero(fixture, CAT));
    db_fixture_run_command(fixture, get_hero(fixture, BOB),
                           (Command){COMMAND_DISMISS, .folded_name = "cat"});
    restart_game(fixture);
    Hero *cat = db_fixture_enter_hero(fixture, CAT);
    assert_null(cat->social.party);
    assert_false(cat->record.is_sharing_vision);
    assert_int_equal(cat->record.unread.mail.count, 1);
    assert_int_equal(cat->record.unread.mail.items[0].type, MAIL_DISMISSED);
    assert_roster(db_fixture_enter_hero(fixture, ANN), "ann bob ");
}

static void test_member_that_changes_party_is_stored_in_one(void **state) {
    DatabaseFixture *fixture = *state;
    form_party(fixture);
    Hero *dan = db_fixture_sign_up(fixture, "dan", "barbarian");
    db_fixture_add_to_party(fixture, dan, get_hero(fixture, ANN));
    restart_game(fixture);
    assert_roster(db_fixture_enter_hero(fixture, ANN), "dan ann ");
    assert_roster(db_fixture_enter_hero(fixture, BOB), "cat bob ");
}

static void test_empty_party_is_deleted(void **state) {
    DatabaseFixture *fixture = *state;
    form_party(fixture);
    for (int64_t id = ANN; id <= CAT; id++)
        db_fixture_run_command(fixture, get_hero(fixture, id),
                               (Command){.type = COMMAND_LEAVE_PARTY});
    db_fixture_commit(fixture);
    assert_null(fixture->game->parties);
    assert_int_equal(db_fixture_run_sql(fixture, "SELECT count(*) FROM parties"), 0);
    assert_int_equal(db_fixture_run_sql(fixture, "SELECT count(*) FROM party_members"), 0);
}

static void test_deleted_account_leaves_its_party(void **state) {
    DatabaseFixture *fixture = *state;
    form_party(fixture);
    db_fixture_log_out(fixture, get_hero(fixture, ANN));
    // This batch still lists the member when the account is deleted.
    db_fixture_run_command(fixture, get_hero(fixture, BOB),
                           (Command){COMMAND_SET_PACE, .index = PACE_FAST});
    save_batch_encode_changes(fixture->game, &fixture->open_batch);
    db_fixture_run_sql(fixture, "DELETE FROM accounts WHERE name = 'ann'");
    game_on_account_deleted(fixture->game, ANN);
    assert_roster(get_hero(fixture, BOB), "cat bob ");
    restart_game(fixture);
    assert_roster(db_fixture_enter_hero(fixture, BOB), "cat bob ");
}

// Formats 1 to 3 have no rosters, and store the party's id in each member's record.
static void test_members_of_a_party_without_a_roster_are_reunited(void **state) {
    DatabaseFixture *fixture = *state;
    get_hero(fixture, ANN)->record.legacy_party_id =
        get_hero(fixture, BOB)->record.legacy_party_id = UINT64_MAX;
    restart_game(fixture);
    assert_roster(db_fixture_enter_hero(fixture, BOB), "bob ");
    restart_game(fixture);
    assert_roster(db_fixture_enter_hero(fixture, ANN), "bob ann ");
    db_fixture_run_command(fixture, get_hero(fixture, ANN),
                           (Command){COMMAND_DISMISS, .folded_name = "bob"});
    restart_game(fixture);
    assert_null(db_fixture_enter_hero(fixture, BOB)->social.party);
}

static void knock_out(DatabaseFixture *fixture, Hero *hero) {
    hero->creature.health = 0;
    knockout_defeat_hero(fixture->game, hero, nullptr);
    turn_finish_step(fixture->game);
}

static void test_downed_hero_can_be_revived_after_a_restart(void **state) {
    DatabaseFixture *fixture = *state;
    form_party(fixture);
    db_fixture_log_out(fixture, get_hero(fixture, CAT));
    db_fixture_run_command(fixture, get_hero(fixture, ANN), (Command){.type = COMMAND_WAIT});
    knock_out(fixture, get_hero(fixture, ANN));
    db_fixture_commit(fixture);
    for (int i = 0; i < 3; i++)
        db_fixture_run_command(fixture, get_hero(fixture, BOB), (Command){.type = COMMAND_WAIT});
    int rounds_left = get_hero(fixture, ANN)->record.down_rounds_left;
    assert_in_range(rounds_left, 1, KNOCKOUT_ROUNDS - 1);
    restart_game(fixture);
    Hero *ann = db_fixture_enter_hero(fixture, ANN), *bob = db_fixture_enter_hero(fixture, BOB);
    assert_int_equal(ann->record.down_rounds_left, rounds_left);
    assert_int_equal(ann->creature.health, 0);
    db_fixture_run_command(fixture, bob, (Command){COMMAND_APPROACH, .target = ann->creature.id});
    restart_game(fixture);
    ann = db_fixture_enter_hero(fixture, ANN);
    assert_false(hero_is_down(ann));
    assert_int_equal(ann->creature.health, ann->creature.stats[STAT_HEALTH] / 4);
}

static void test_fallen_gold_keeps_its_owner_who_is_told_when_it_is_taken(void **state) {
    DatabaseFixture *fixture = *state;
    Hero *ann = get_hero(fixture, ANN);
    db_fixture_run_command(fixture, ann,
                           (Command){COMMAND_TRAVEL, .cell = {4, 1}, .is_aimed_at_cell = true});
    for (int i = 0; i < 5; i++)
        game_advance_time(fixture->game, fixture->now_ms += 100);
    ann->record.gold = 40;
    Point cell = ann->creature.position;
    assert_int_equal(cell.x, 4);
    knock_out(fixture, ann);
    restart_game(fixture);

    Hero *bob = db_fixture_enter_hero(fixture, BOB);
    int old_gold = bob->record.gold;
    db_fixture_run_command(fixture, bob,
                           (Command){COMMAND_TRAVEL, .cell = cell, .is_aimed_at_cell = true});
    for (int i = 0; i < 5; i++)
        game_advance_time(fixture->game, fixture->now_ms += 100);
    assert_int_equal(bob->record.gold, old_gold);
    db_fixture_run_command(fixture, bob, (Command){.type = COMMAND_PICK_UP});
    assert_int_equal(bob->record.gold, old_gold + 40);
    restart_game(fixture);
    Buffer dump = {};
    state_dump_append_hero(fixture->game, db_fixture_load_hero(fixture, ANN), &dump);
    assert_non_null(strstr(buffer_get_text(&dump), "mail 1 from bob '' amount 40\n"));
    buffer_free(&dump);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(test_roster_order_and_pace_survive_a_restart),
        PARTY_TEST(test_member_dismissed_while_offline_returns_alone_and_is_told),
        PARTY_TEST(test_member_that_changes_party_is_stored_in_one),
        PARTY_TEST(test_empty_party_is_deleted),
        PARTY_TEST(test_deleted_account_leaves_its_party),
        PARTY_TEST(test_members_of_a_party_without_a_roster_are_reunited),
        PARTY_TEST(test_downed_hero_can_be_revived_after_a_restart),
        PARTY_TEST(test_fallen_gold_keeps_its_owner_who_is_told_when_it_is_taken),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
