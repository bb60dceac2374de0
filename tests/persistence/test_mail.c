// Mail to a hero that is not in memory is neither lost nor duplicated. Ann writes to Bob.
#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/api/memory_residency.h"
#include "persistence/hero_loader.h"

enum { ANN = 1, BOB }; // account ids

static int set_up(void **state) {
    DatabaseFixture *fixture = *state = NEW(DatabaseFixture);
    *fixture = db_fixture_create(nullptr);
    db_fixture_start_game(fixture, db_fixture_load_world("#####\n#@..#\n#####\n"));
    db_fixture_sign_up(fixture, "ann", "barbarian");
    db_fixture_log_out(fixture, db_fixture_sign_up(fixture, "bob", "barbarian"));
    return 0;
}

static int tear_down(void **state) {
    db_fixture_free(*state);
    free(*state);
    return 0;
}

#define MAIL_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static void send_tell(DatabaseFixture *fixture, const char *text) {
    db_fixture_run_command(fixture, game_find_hero(fixture->game, ANN),
                           (Command){COMMAND_TELL, .account_id = BOB, .account_name = "bob",
                                     .folded_name = "bob", .text = text});
}

// `expected` is the concatenation of the texts, oldest first.
static void assert_unread(const Hero *hero, const char *expected) {
    Buffer texts = {};
    VEC_EACH (mail, hero->record.unread.mail)
        buffer_append_text(&texts, mail->text);
    assert_string_equal(buffer_get_text(&texts), expected);
    buffer_free(&texts);
}

static void assert_unread_after_restart(DatabaseFixture *fixture, const char *expected) {
    db_fixture_start_game(fixture, nullptr);
    assert_unread(db_fixture_enter_hero(fixture, BOB), expected);
}

static int64_t count_mail_rows(DatabaseFixture *fixture) {
    return db_fixture_run_sql(fixture, "SELECT count(*) FROM mail");
}

static void read_mail(DatabaseFixture *fixture, Hero *hero) {
    game_deliver_unread(fixture->game, hero);
    game_acknowledge_unread(fixture->game, hero, fixture->now_ms += 2000);
}

static void test_mail_is_kept_in_order_until_it_is_read(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "b");
    send_tell(fixture, "a");
    send_tell(fixture, "a");
    db_fixture_commit(fixture);
    assert_unread_after_restart(fixture, "baa");
    assert_unread_after_restart(fixture, "baa"); // the first login was not committed
    db_fixture_commit(fixture);
    assert_int_equal(count_mail_rows(fixture), 0);
    assert_unread_after_restart(fixture, "baa");
    read_mail(fixture, game_find_hero(fixture->game, BOB));
    db_fixture_commit(fixture);
    assert_unread_after_restart(fixture, "");
}

static void test_login_collects_mail_that_is_not_yet_encoded(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "a");
    db_fixture_commit(fixture);
    send_tell(fixture, "b");
    assert_unread(db_fixture_enter_hero(fixture, BOB), "ab");
    db_fixture_commit(fixture);
    assert_unread_after_restart(fixture, "ab");
}

static void test_login_waits_for_mail_that_is_encoded_during_its_query(void **state) {
    DatabaseFixture *fixture = *state;
    Transaction query = {};
    Buffer error = {};
    HeroLoader loader = {.hero_id = BOB,
                         .game = &fixture->game,
                         .transaction = &query,
                         .open_batch = &fixture->open_batch};
    assert_int_equal(hero_loader_advance(&loader, &error), HERO_LOAD_NEEDS_QUERY);
    assert_true(db_run_transaction(fixture->db, &query));
    send_tell(fixture, "a");
    save_batch_encode_changes(fixture->game, &fixture->open_batch);
    assert_int_equal(hero_loader_advance(&loader, &error), HERO_LOAD_NEEDS_COMMIT);
    db_fixture_commit(fixture);
    assert_int_equal(hero_loader_advance(&loader, &error), HERO_LOAD_NEEDS_QUERY);
    assert_true(db_run_transaction(fixture->db, &query));
    assert_int_equal(hero_loader_advance(&loader, &error), HERO_LOAD_DONE);
    assert_unread(loader.hero, "a");
    transaction_free(&query);
}

static void test_hero_that_is_loaded_but_never_enters_keeps_its_mail(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "a");
    db_fixture_commit(fixture);
    game_discard_hero(fixture->game, db_fixture_load_hero(fixture, BOB));
    db_fixture_commit(fixture);
    db_fixture_load_hero(fixture, BOB);
    send_tell(fixture, "b");
    db_fixture_commit(fixture);
    assert_unread_after_restart(fixture, "ab");
}

// A commit may be reported as failed although it took effect.
static void test_batch_that_runs_twice_stores_mail_once(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "a");
    save_batch_encode_changes(fixture->game, &fixture->open_batch);
    assert_true(db_run_transaction(fixture->db, &fixture->open_batch.transaction));
    db_fixture_commit(fixture);
    assert_int_equal(count_mail_rows(fixture), 1);

    // One batch deletes the loaded row and inserts a new one.
    game_disconnect_player(fixture->game, db_fixture_enter_hero(fixture, BOB), fixture->now_ms);
    save_batch_encode_changes(fixture->game, &fixture->open_batch);
    send_tell(fixture, "b");
    save_batch_encode_changes(fixture->game, &fixture->open_batch);
    assert_true(db_run_transaction(fixture->db, &fixture->open_batch.transaction));
    db_fixture_commit(fixture);
    assert_unread_after_restart(fixture, "ab");
}

static void test_tell_from_ignored_sender_is_dropped(void **state) {
    DatabaseFixture *fixture = *state;
    Hero *bob = db_fixture_enter_hero(fixture, BOB);
    db_fixture_run_command(fixture, bob, (Command){COMMAND_IGNORE, .folded_name = "ann"});
    db_fixture_log_out(fixture, bob);
    send_tell(fixture, "a");
    db_fixture_commit(fixture);
    send_tell(fixture, "b");
    assert_unread(db_fixture_enter_hero(fixture, BOB), "");
    db_fixture_commit(fixture);
    assert_int_equal(count_mail_rows(fixture), 0);
}

static void test_mail_of_deleted_sender_is_deleted(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "a");
    db_fixture_log_out(fixture, game_find_hero(fixture->game, ANN));
    assert_int_equal(count_mail_rows(fixture), 1);
    db_fixture_run_sql(fixture, "DELETE FROM accounts WHERE name = 'ann'");
    assert_int_equal(count_mail_rows(fixture), 0);
    assert_unread_after_restart(fixture, "");
}

static void test_mail_to_deleted_recipient_does_not_fail_the_commit(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "a");
    db_fixture_commit(fixture);
    send_tell(fixture, "b");
    db_fixture_run_sql(fixture, "DELETE FROM accounts WHERE name = 'bob'");
    db_fixture_commit(fixture);
    assert_int_equal(count_mail_rows(fixture), 0);
}

static void test_mail_beyond_the_record_limit_waits_for_a_later_login(void **state) {
    DatabaseFixture *fixture = *state;
    for (int i = 0; i < MAX_UNREAD_MAIL; i++)
        send_tell(fixture, "a");
    send_tell(fixture, "b");
    db_fixture_commit(fixture);
    send_tell(fixture, "c");
    Hero *bob = db_fixture_enter_hero(fixture, BOB);
    assert_int_equal(bob->record.unread.mail.count, MAX_UNREAD_MAIL);
    read_mail(fixture, bob);
    db_fixture_commit(fixture);
    assert_unread_after_restart(fixture, "bc");
}

static void count_tell(void *context, const Message *message) {
    *(int *)context += message->id == NOTE_TELL_FROM;
}

// A session that resumes after a restart does not call game_deliver_unread().
static void test_mail_is_shown_before_input_acknowledges_it(void **state) {
    DatabaseFixture *fixture = *state;
    send_tell(fixture, "a");
    db_fixture_commit(fixture);
    send_tell(fixture, "b");
    GameListener listener = db_fixture_null_listener;
    listener.on_message = count_tell;
    int tell_count = 0;
    Hero *bob = db_fixture_load_hero(fixture, BOB);
    game_enter(fixture->game, bob, &listener, &tell_count, fixture->now_ms);
    for (int i = 0; i < 2; i++)
        game_acknowledge_unread(fixture->game, bob, fixture->now_ms += 2000);
    assert_int_equal(tell_count, 2);
    assert_unread(bob, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAIL_TEST(test_mail_is_kept_in_order_until_it_is_read),
        MAIL_TEST(test_login_collects_mail_that_is_not_yet_encoded),
        MAIL_TEST(test_login_waits_for_mail_that_is_encoded_during_its_query),
        MAIL_TEST(test_hero_that_is_loaded_but_never_enters_keeps_its_mail),
        MAIL_TEST(test_batch_that_runs_twice_stores_mail_once),
        MAIL_TEST(test_tell_from_ignored_sender_is_dropped),
        MAIL_TEST(test_mail_of_deleted_sender_is_deleted),
        MAIL_TEST(test_mail_to_deleted_recipient_does_not_fail_the_commit),
        MAIL_TEST(test_mail_beyond_the_record_limit_waits_for_a_later_login),
        MAIL_TEST(test_mail_is_shown_before_input_acknowledges_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
