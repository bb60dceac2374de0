#include "account_fixture.h"

static void test_failed_commit_is_retried(void **state) {
    AccountFixture *fixture = *state;
    const SessionRequest commit = {.type = REQUEST_COMMIT};
    TestClient *ann = sign_up(fixture, INSECURE), *again = connect_client(fixture, INSECURE);
    assert_int_equal(run_request(ann, commit), RESPONSE_OK);

    sqlite3 *other = open_second_connection(fixture, "BEGIN IMMEDIATE");
    step_east(ann);
    disconnect_client(ann);
    assert_int_equal(run_request(again, commit), RESPONSE_FAILED);
    assert_null(game_find_hero(fixture->game, ann->account_client.account_id));
    assert_int_equal(run_request(again, make_ann_request(REQUEST_LOG_IN, "secret")),
                     RESPONSE_FAILED);
    assert_int_equal(fixture->failure_count, 1);
    assert_int_equal(fixture->recovery_count, 0);

    sqlite3_close(other);
    run_until_idle(fixture);
    assert_int_equal(run_request(again, make_ann_request(REQUEST_LOG_IN, "secret")), RESPONSE_OK);
    assert_int_equal(again->hero->creature.position.x, 2);
    assert_int_equal(fixture->recovery_count, 1);
}

static void test_no_rows_are_queued_while_commits_fail(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = sign_up(fixture, INSECURE);
    sqlite3 *other = open_second_connection(fixture, "BEGIN IMMEDIATE");
    step_east(ann);
    assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_COMMIT}), RESPONSE_FAILED);

    int submitted_row_count =
        fixture->commit_scheduler.submitted_batch.transaction.statements.count;
    for (int i = 0; i < 1000; i++) {
        fixture->now_ms += 50;
        Command step = {.type = COMMAND_MOVE, .direction = i % 2 ? EAST : WEST};
        game_submit_command(fixture->game, ann->hero, &step, fixture->now_ms);
        commit_scheduler_run(&fixture->commit_scheduler, fixture->now_ms);
    }
    sqlite3_close(other);
    assert_true(save_batch_has_pending_changes(fixture->game));
    assert_int_equal(fixture->commit_scheduler.submitted_batch.transaction.statements.count,
                     submitted_row_count);
    assert_int_equal(fixture->commit_scheduler.open_batch.transaction.statements.count, 0);
}

static void test_change_is_committed_once_after_delay(void **state) {
    AccountFixture *fixture = *state;
    TestClient *ann = sign_up(fixture, INSECURE);
    assert_int_equal(run_request(ann, (SessionRequest){.type = REQUEST_COMMIT}), RESPONSE_OK);
    assert_int_equal(commit_scheduler_get_deadline(&fixture->commit_scheduler), TIME_NEVER);

    step_east(ann);
    commit_scheduler_run(&fixture->commit_scheduler, fixture->now_ms);
    assert_false(fixture->commit_scheduler.is_in_flight);
    fixture->now_ms += COMMIT_DELAY_MS;
    assert_int_equal(commit_scheduler_get_deadline(&fixture->commit_scheduler), fixture->now_ms);
    commit_scheduler_run(&fixture->commit_scheduler, fixture->now_ms);
    assert_true(fixture->commit_scheduler.is_in_flight);
    run_until_idle(fixture);
    assert_int_equal(commit_scheduler_get_deadline(&fixture->commit_scheduler), TIME_NEVER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_failed_commit_is_retried),
        FIXTURE_TEST(test_no_rows_are_queued_while_commits_fail),
        FIXTURE_TEST(test_change_is_committed_once_after_delay),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
