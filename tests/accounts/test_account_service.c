#include "account_fixture.h"
#include "accounts/account_store.h"
#include "base/count_of.h"
#include "base/int_math.h"
#include "persistence/game_loader.h"

#define KEY_PREFIX "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
#define KEY KEY_PREFIX "g"
#define OTHER_KEY KEY_PREFIX "h"

static void test_login_requires_correct_password(void **state) {
    AccountFixture *fixture = *state;
    TestClient *second = connect_client(fixture, INSECURE);
    assert_int_equal(run_request(second, make_ann_request(REQUEST_FIND_ACCOUNT, nullptr)),
                     RESPONSE_DENIED);
    assert_int_equal(run_request(second, make_ann_request(REQUEST_LOG_IN, nullptr)),
                     RESPONSE_DENIED);
    assert_int_equal(run_request(second, make_ann_request(REQUEST_SIGN_UP, nullptr)),
                     RESPONSE_DENIED);
    TestClient *first = sign_up(fixture, INSECURE);
    assert_int_equal(count_rows(fixture,
                                "SELECT 1 FROM accounts "
                                "WHERE password_hash GLOB '$argon2id$v=19$m=19456,t=2,p=1$*'"),
                     1);
    assert_int_equal(run_request(second, make_ann_request(REQUEST_FIND_ACCOUNT, nullptr)),
                     RESPONSE_OK);
    assert_int_equal(run_request(second, make_ann_request(REQUEST_LOG_IN, nullptr)),
                     RESPONSE_DENIED);
    assert_int_equal(run_request(second, make_ann_request(REQUEST_LOG_IN, "Secret")),
                     RESPONSE_DENIED);
    Hero *hero = first->hero;
    assert_int_equal(run_request(second, make_ann_request(REQUEST_LOG_IN, "secret")), RESPONSE_OK);
    assert_ptr_equal(second->hero, hero);
    assert_null(first->hero);
}

static void test_concurrent_sign_ups_create_one_account(void **state) {
    AccountFixture *fixture = *state;
    TestClient *one = connect_client(fixture, INSECURE), *two = connect_client(fixture, INSECURE);
    submit_request(one, make_ann_request(REQUEST_SIGN_UP, "one"));
    submit_request(two, make_ann_request(REQUEST_SIGN_UP, "two"));
    run_until_idle(fixture);
    assert_int_equal(min_int(one->status, two->status), RESPONSE_OK);
    assert_int_equal(max_int(one->status, two->status), RESPONSE_DENIED);
    assert_int_equal(count_rows(fixture, "SELECT 1 FROM accounts"), 1);
}

// Clients disconnect at random steps of a login, while others log in to the same hero.
static void test_concurrent_logins_share_one_up_to_date_hero(void **state) {
    AccountFixture *fixture = *state;
    TestClient *owner = connect_client(fixture, SECURE);
    assert_int_equal(authenticate_ssh(owner, (Credentials){"Ann", nullptr, KEY, true}),
                     AUTH_ACCEPTED);
    assert_int_equal(run_request(owner, make_ann_request(REQUEST_SIGN_UP, nullptr)), RESPONSE_OK);
    disconnect_client(owner);

    Rng rng = {5};
    TestClient *clients[] = {connect_client(fixture, SECURE), connect_client(fixture, SECURE),
                             connect_client(fixture, SECURE)};
    int gold = 0;
    for (int round = 0; round < 1000 || gold < 50; round++) {
        TestClient *client = clients[rng_roll_below(&rng, COUNT_OF(clients))];
        if (client->hero) {
            assert_int_equal(client->hero->record.gold, gold);
            client->hero->record.gold = ++gold;
            game_set_preferences(fixture->game, client->hero, (Preferences){}); // to be saved
        }
        if (client->hero || rng_roll_percent(&rng, 20)) {
            disconnect_client(client);
        } else if (client->account_client.requests.count == 0) {
            client->account_client.account_id = owner->account_client.account_id;
            submit_request(client, make_ann_request(REQUEST_LOG_IN, nullptr));
        }
        fixture->now_ms += rng_roll_below(&rng, 2) * COMMIT_DELAY_MS;
        run_iteration(fixture);
        assert_in_range(fixture->game->heroes.all.count, 0, 1);
    }
}

static void test_requests_over_limit_are_rejected(void **state) {
    AccountFixture *fixture = *state;
    TestClient *client = connect_client(fixture, INSECURE);
    for (int i = 0; i < ACCOUNT_SERVICE_MAX_HASHES + 3; i++)
        submit_request(client, make_ann_request(REQUEST_SIGN_UP, "secret"));
    account_service_start_requests(&fixture->service);
    assert_int_equal(client->busy_count, 3);
    for (int i = ACCOUNT_SERVICE_MAX_HASHES; i < ACCOUNT_SERVICE_MAX_REQUESTS + 2; i++)
        submit_request(client, make_ann_request(REQUEST_FIND_ACCOUNT, nullptr));
    account_service_start_requests(&fixture->service);
    assert_int_equal(client->busy_count, 5);
    account_service_disconnect(&client->account_client);
    assert_int_equal(fixture->service.hash_queue.count, 0);
}

static void test_ssh_sign_up_requires_verified_key(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = connect_client(fixture, SECURE), *other = connect_client(fixture, SECURE);
    assert_int_equal(authenticate_ssh(other, (Credentials){.name = "Ann"}), AUTH_ACCEPTED);
    assert_null(account_service_get_login_context(&other->account_client).name);
    assert_int_equal(authenticate_ssh(ann, (Credentials){"Ann", nullptr, KEY, false}),
                     AUTH_ACCEPTED);
    assert_int_equal(run_request(ann, make_ann_request(REQUEST_SIGN_UP, nullptr)), RESPONSE_DENIED);
    assert_int_equal(authenticate_ssh(ann, (Credentials){"Ann", nullptr, KEY, true}),
                     AUTH_ACCEPTED);
    assert_string_equal(account_service_get_login_context(&ann->account_client).name, "Ann");
    assert_true(account_service_get_login_context(&ann->account_client).is_new_account);
    assert_int_equal(run_request(ann, make_ann_request(REQUEST_SIGN_UP, nullptr)), RESPONSE_OK);

    assert_int_equal(run_request(connect_client(fixture, INSECURE),
                                 make_ann_request(REQUEST_FIND_ACCOUNT, nullptr)),
                     RESPONSE_INSECURE_TRANSPORT);
    assert_int_equal(authenticate_ssh(other, (Credentials){"ANN", nullptr, OTHER_KEY, true}),
                     AUTH_REJECTED);
    assert_int_equal(authenticate_ssh(other, (Credentials){.name = "ANN"}), AUTH_REJECTED);
    assert_int_equal(authenticate_ssh(other, (Credentials){.name = "ANN", .password = ""}),
                     AUTH_REJECTED);
    assert_int_equal(authenticate_ssh(other, (Credentials){"ANN", nullptr, KEY, false}),
                     AUTH_ACCEPTED);
    assert_int_equal(run_request(other, make_ann_request(REQUEST_LOG_IN, nullptr)),
                     RESPONSE_DENIED);
    assert_int_equal(authenticate_ssh(other, (Credentials){"ANN", nullptr, KEY, true}),
                     AUTH_ACCEPTED);
    assert_false(account_service_get_login_context(&other->account_client).is_new_account);
    assert_int_equal(run_request(other, make_ann_request(REQUEST_LOG_IN, nullptr)), RESPONSE_OK);
}

static void test_ssh_password_authenticates_only_its_account(void **state) {
    AccountFixture *fixture = *state;
    sign_up(fixture, INSECURE);
    TestClient *client = connect_client(fixture, SECURE);
    const char *unknown_names[] = {"Bob", "not a name!"};
    for (int i = 0; i < COUNT_OF(unknown_names); i++) {
        assert_int_equal(
            authenticate_ssh(client, (Credentials){.name = unknown_names[i], .password = "x"}),
            AUTH_ACCEPTED);
        assert_null(account_service_get_login_context(&client->account_client).name);
        assert_int_equal(run_request(client, make_ann_request(REQUEST_LOG_IN, nullptr)),
                         RESPONSE_DENIED);
    }
    assert_int_equal(authenticate_ssh(client, (Credentials){.name = "Ann", .password = "x"}),
                     AUTH_REJECTED);
    assert_int_equal(authenticate_ssh(client, (Credentials){.name = "Ann", .password = "secret"}),
                     AUTH_ACCEPTED);
    assert_int_equal(run_request(client, make_ann_request(REQUEST_LOG_IN, nullptr)), RESPONSE_OK);
}

static void test_ssh_key_changes_never_remove_last_credential(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = connect_client(fixture, SECURE), *later = connect_client(fixture, SECURE);
    authenticate_ssh(ann, (Credentials){"Ann", nullptr, KEY, true});
    run_request(ann, make_ann_request(REQUEST_SIGN_UP, nullptr));
    assert_int_equal(
        run_request(ann, (SessionRequest){.type = REQUEST_ADD_KEY, .text = KEY_PREFIX}),
        RESPONSE_MALFORMED_KEY);
    char key[] = KEY " a comment";
    for (int i = 0; i <= ACCOUNT_MAX_SSH_KEYS; i++, key[sizeof KEY_PREFIX - 1]++)
        assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_ADD_KEY, .text = key}),
                         i < ACCOUNT_MAX_SSH_KEYS ? RESPONSE_OK : RESPONSE_TOO_MANY_KEYS);

    assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_REMOVE_KEYS}),
                     RESPONSE_PASSWORD_REQUIRED);
    assert_int_equal(authenticate_ssh(later, (Credentials){"Ann", nullptr, OTHER_KEY, true}),
                     AUTH_ACCEPTED);
    assert_int_equal(
        run_request(ann, (SessionRequest){.type = REQUEST_SET_PASSWORD, .text = "new"}),
        RESPONSE_OK);
    assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_REMOVE_KEYS}),
                     RESPONSE_DENIED);
    assert_int_equal(run_request(ann, (SessionRequest){REQUEST_REMOVE_KEYS, .password = "new"}),
                     RESPONSE_OK);
    assert_int_equal(authenticate_ssh(later, (Credentials){"Ann", nullptr, KEY, true}),
                     AUTH_REJECTED);
}

static void test_password_change_requires_current_password(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = sign_up(fixture, INSECURE), *later = connect_client(fixture, INSECURE);
    SessionRequest change = {.type = REQUEST_SET_PASSWORD, .password = "guess", .text = "new"};
    assert_int_equal(run_request(ann, change), RESPONSE_DENIED);
    change.password = "secret";
    assert_int_equal(run_request(ann, change), RESPONSE_OK);
    assert_int_equal(run_request(later, make_ann_request(REQUEST_LOG_IN, "secret")),
                     RESPONSE_DENIED);
    assert_int_equal(run_request(later, make_ann_request(REQUEST_LOG_IN, "new")), RESPONSE_OK);
}

static void test_secure_only_account_rejects_insecure_login(void **state) {
    AccountFixture *fixture = *state;
    const SessionRequest require_secure = {REQUEST_REQUIRE_SECURE_TRANSPORT, .password = "secret"};
    TestClient *plain = sign_up(fixture, INSECURE), *private = connect_client(fixture, SECURE);
    assert_int_equal(run_request(plain, require_secure), RESPONSE_INSECURE_TRANSPORT);
    assert_int_equal(run_request(private, make_ann_request(REQUEST_LOG_IN, "secret")), RESPONSE_OK);
    assert_int_equal(run_request(private, require_secure), RESPONSE_OK);
    assert_int_equal(run_request(plain, make_ann_request(REQUEST_FIND_ACCOUNT, nullptr)),
                     RESPONSE_INSECURE_TRANSPORT);
    assert_int_equal(run_request(plain, make_ann_request(REQUEST_LOG_IN, "secret")),
                     RESPONSE_INSECURE_TRANSPORT);
    assert_int_equal(
        run_request(connect_client(fixture, SECURE), make_ann_request(REQUEST_LOG_IN, "secret")),
        RESPONSE_OK);
}

static void
test_account_without_password_changes_credentials_only_after_recent_key_login(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = connect_client(fixture, SECURE);
    authenticate_ssh(ann, (Credentials){"Ann", nullptr, KEY, true});
    run_request(ann, make_ann_request(REQUEST_SIGN_UP, nullptr));
    ann->account_client.login_time_ms -= KEY_LOGIN_VALID_MINUTES * 60'000 + 1;
    for (RequestType change = REQUEST_SET_PASSWORD; change <= REQUEST_REQUIRE_SECURE_TRANSPORT;
         change++)
        assert_int_equal(
            run_request(ann, (SessionRequest){change, .password = "", .text = OTHER_KEY}),
            RESPONSE_KEY_LOGIN_EXPIRED);
    assert_int_equal(run_request(ann, make_ann_request(REQUEST_LOG_IN, nullptr)), RESPONSE_OK);
    assert_int_equal(run_request(ann, (SessionRequest){REQUEST_ADD_KEY, .text = OTHER_KEY}),
                     RESPONSE_OK);
}

static void test_confusable_names_that_race_make_one_account(void **state) {
    AccountFixture *fixture = *state;
    submit_request(connect_client(fixture, INSECURE),
                   (SessionRequest){REQUEST_SIGN_UP, "Bill", "bill", .password = "secret"});
    submit_request(connect_client(fixture, INSECURE),
                   (SessionRequest){REQUEST_SIGN_UP, "BiII", "biii", .password = "secret"});
    run_until_idle(fixture);
    assert_int_equal(count_rows(fixture, "SELECT 1 FROM accounts"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_login_requires_correct_password),
        FIXTURE_TEST(test_concurrent_sign_ups_create_one_account),
        FIXTURE_TEST(test_concurrent_logins_share_one_up_to_date_hero),
        FIXTURE_TEST(test_requests_over_limit_are_rejected),
        FIXTURE_TEST(test_ssh_sign_up_requires_verified_key),
        FIXTURE_TEST(test_ssh_password_authenticates_only_its_account),
        FIXTURE_TEST(test_ssh_key_changes_never_remove_last_credential),
        FIXTURE_TEST(test_password_change_requires_current_password),
        FIXTURE_TEST(test_secure_only_account_rejects_insecure_login),
        FIXTURE_TEST(test_account_without_password_changes_credentials_only_after_recent_key_login),
        FIXTURE_TEST(test_confusable_names_that_race_make_one_account),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
