// The lookup of an offline recipient, the limits on stored mail, and mail during failing commits.
#include "account_fixture.h"

static constexpr int MAX_MAIL_PER_SENDER = 10;
static constexpr int64_t BOB_ID = 2;

static SessionRequest make_bob_request(RequestType type) {
    return (SessionRequest){
        .type = type, .name = "Bob", .folded_name = "bob", .password = "secret"};
}

// Returns Ann, who is online. Bob has an account, and is not in memory.
static TestClient *set_up_accounts(AccountFixture *fixture) {
    TestClient *ann = sign_up(fixture, INSECURE), *bob = connect_client(fixture, INSECURE);
    assert_int_equal(run_request(bob, make_bob_request(REQUEST_SIGN_UP)), RESPONSE_OK);
    disconnect_client(bob);
    assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_COMMIT}), RESPONSE_OK);
    assert_null(game_find_hero(fixture->game, BOB_ID));
    return ann;
}

static int find_recipient(TestClient *client, const char *folded_name) {
    return run_request(client,
                       (SessionRequest){.type = REQUEST_FIND_RECIPIENT, .text = folded_name});
}

static void send_tell(TestClient *client) {
    AccountFixture *fixture = client->fixture;
    Command command = {COMMAND_TELL, .account_id = BOB_ID, .account_name = "Bob",
                       .folded_name = "bob", .text = "hello"};
    game_submit_command(fixture->game, client->hero, &command, fixture->now_ms += 1000);
}

static void test_only_existing_account_is_found(void **state) {
    TestClient *ann = set_up_accounts(*state);
    assert_int_equal(find_recipient(ann, "bob"), RESPONSE_OK);
    assert_int_equal(find_recipient(ann, "zed"), RESPONSE_DENIED);
}

static void test_limit_per_sender_counts_uncommitted_mail(void **state) {
    TestClient *ann = set_up_accounts(*state);
    for (int i = 0; i < MAX_MAIL_PER_SENDER - 1; i++)
        send_tell(ann);
    assert_int_equal(find_recipient(ann, "bob"), RESPONSE_OK);
    send_tell(ann);
    assert_int_equal(find_recipient(ann, "bob"), RESPONSE_MAILBOX_FULL);
}

static void test_limit_per_recipient_counts_every_sender(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = set_up_accounts(fixture);
    sqlite3_close(open_second_connection(
        fixture,
        "WITH RECURSIVE times (ms) AS (SELECT 1 UNION SELECT ms + 1 FROM times WHERE ms < 99) "
        "INSERT INTO mail (recipient, sender, sent_time_ms, type, text, amount) "
        "SELECT 2, 2, ms, 0, 'hello', 0 FROM times"));
    assert_int_equal(find_recipient(ann, "bob"), RESPONSE_OK);
    send_tell(ann);
    assert_int_equal(find_recipient(ann, "bob"), RESPONSE_MAILBOX_FULL);
}

static void test_mail_is_delivered_once_after_a_failed_commit(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = set_up_accounts(fixture), *bob = connect_client(fixture, INSECURE);
    sqlite3 *other = open_second_connection(fixture, "BEGIN IMMEDIATE");
    send_tell(ann);
    assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_COMMIT}), RESPONSE_FAILED);
    send_tell(ann);
    assert_int_equal(find_recipient(ann, "bob"), RESPONSE_FAILED);
    assert_int_equal(run_request(bob, make_bob_request(REQUEST_LOG_IN)), RESPONSE_FAILED);

    sqlite3_close(other);
    run_until_idle(fixture);
    assert_int_equal(run_request(bob, make_bob_request(REQUEST_LOG_IN)), RESPONSE_OK);
    assert_int_equal(bob->hero->record.unread.mail.count, 2);
    assert_int_equal(run_request(bob, (SessionRequest){.type = REQUEST_COMMIT}), RESPONSE_OK);
    assert_int_equal(count_rows(fixture, "SELECT 1 FROM mail"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_only_existing_account_is_found),
        FIXTURE_TEST(test_limit_per_sender_counts_uncommitted_mail),
        FIXTURE_TEST(test_limit_per_recipient_counts_every_sender),
        FIXTURE_TEST(test_mail_is_delivered_once_after_a_failed_commit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
