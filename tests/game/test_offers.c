// Pending offers, joining a party from the first level, membership and pings.
#include "social_fixture.h"

static const char room_level[] = "#@...........#\n";

static const char village_level[] = "level|1|Village\n"
                                    "#@...>#..d#\n"
                                    "end\n"
                                    "level|2|Mine\n"
                                    "#<.......>#\n"
                                    "end\n"
                                    "level|3|Depths\n"
                                    "#<..#\n"
                                    "end\n";

static bool are_companions(const TestPlayer *one, const TestPlayer *other) {
    return party_are_companions(one->hero, other->hero);
}

static void test_bare_accept_asks_when_several_offers_are_pending(void **) {
    TestGroup group = OPEN_STRANGERS(room_level, {1, 0}, {2, 0}, {3, 0});
    player_send_named_command(group.bob, COMMAND_INVITE, "ann");
    player_send_named_command(group.cat, COMMAND_INVITE, "ann");
    social_fixture_send_command(group.ann, COMMAND_ACCEPT);
    assert_int_equal(player_count_messages(group.ann, NOTE_WHICH_OFFER), 1);
    assert_null(group.ann->hero->social.party);

    player_send_named_command(group.ann, COMMAND_ACCEPT, "bob");
    assert_true(are_companions(group.ann, group.bob));
    player_send_named_command(group.ann, COMMAND_DECLINE, "cat");
    assert_int_equal(player_count_messages(group.cat, NOTE_THEY_DECLINE), 1);
    player_send_named_command(group.ann, COMMAND_ACCEPT, "cat");
    assert_int_equal(player_count_messages(group.ann, NOTE_NO_OFFER_FROM), 1);
}

static void test_repeated_invitation_is_one_offer(void **) {
    TestGroup group = OPEN_STRANGERS(room_level, {1, 0}, {2, 0});
    player_send_named_command(group.bob, COMMAND_INVITE, "ann");
    player_send_named_command(group.bob, COMMAND_INVITE, "ann");
    social_fixture_send_command(group.ann, COMMAND_ACCEPT);
    assert_true(are_companions(group.ann, group.bob));
}

static void test_leaving_party_for_another_requires_sender_name(void **) {
    TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0});
    TestPlayer *cat = game_fixture_add_player(group.fixture, "cat");
    player_send_named_command(cat, COMMAND_INVITE, "ann");
    social_fixture_send_command(group.ann, COMMAND_ACCEPT);
    assert_int_equal(player_count_messages(group.ann, NOTE_WOULD_LEAVE_PARTY), 1);
    assert_true(are_companions(group.ann, group.bob));
    player_send_named_command(group.ann, COMMAND_ACCEPT, "cat");
    assert_true(are_companions(group.ann, cat));
    assert_int_equal(player_count_messages(group.bob, NOTE_THEY_LEAVE), 1);
}

static void test_offer_is_removed_on_expiry_or_sender_disconnect(void **) {
    TestGroup group = OPEN_STRANGERS(room_level, {1, 0}, {2, 0}, {3, 0});
    player_send_named_command(group.bob, COMMAND_INVITE, "ann");
    game_fixture_advance_time(group.fixture, 5 * 60'000);
    player_send_named_command(group.cat, COMMAND_INVITE, "ann");
    player_disconnect(group.cat);
    social_fixture_send_command(group.ann, COMMAND_ACCEPT);
    assert_int_equal(player_count_messages(group.ann, NOTE_NO_OFFER), 1);
}

static void test_offline_member_is_announced_and_listed(void **) {
    TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0});
    social_fixture_send_command(group.bob, COMMAND_QUIT);
    assert_int_equal(player_count_messages(group.ann, NOTE_THEY_QUIT), 1);
    const View *view = player_build_view(group.ann);
    assert_int_equal(view->offline_member_names.count, 1);
    assert_string_equal(view->offline_member_names.items[0], "bob");

    game_fixture_add_player(group.fixture, "bob");
    assert_int_equal(player_count_messages(group.ann, NOTE_THEY_RETURN), 1);
    assert_int_equal(player_build_view(group.ann)->offline_member_names.count, 0);
}

static void test_only_senior_member_can_dismiss_online_member(void **) {
    TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0}, {3, 0});
    player_send_named_command(group.bob, COMMAND_DISMISS, "ann");
    player_send_named_command(group.bob, COMMAND_DISMISS, "bob");
    player_send_named_command(group.bob, COMMAND_DISMISS, "nobody");
    assert_int_equal(player_count_messages(group.bob, NOTE_CANNOT_DISMISS), 1);
    assert_int_equal(player_count_messages(group.bob, NOTE_NOT_YOURSELF), 1);
    assert_int_equal(player_count_messages(group.bob, NOTE_NOT_A_COMPANION), 1);
    assert_int_equal(player_build_view(group.bob)->party_count, 2);

    player_send_named_command(group.bob, COMMAND_DISMISS, "cat");
    assert_null(group.cat->hero->social.party);
    assert_int_equal(player_count_messages(group.cat, NOTE_DISMISSED), 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_THEY_DISMISS), 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_THEY_LEAVE), 0);
}

static void test_dismissed_offline_member_is_told_at_login(void **) {
    TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0});
    player_disconnect(group.ann);
    player_send_named_command(group.bob, COMMAND_DISMISS, "ann");
    assert_int_equal(player_build_view(group.bob)->offline_member_names.count, 0);
    TestPlayer *ann = game_fixture_add_player(group.fixture, "ann");
    game_deliver_unread(group.fixture->game, ann->hero);
    assert_null(ann->hero->social.party);
    assert_int_equal(player_count_messages(ann, NOTE_DISMISSED), 1);
}

// Ann is on depth 2 at (6, 0), and Bob is on the first level at `bob_position`.
static TestGroup open_with_ann_in_mine(Point bob_position) {
    TestGroup group = OPEN_STRANGERS(village_level, {5, 0}, bob_position);
    player_press_keys(group.ann, ">ddddd");
    return group;
}

static void test_latecomer_arrives_beside_member_only_with_consent(void **) {
    TestGroup group = open_with_ann_in_mine((Point){1, 0});
    player_send_named_command(group.bob, COMMAND_JOIN, "ann");
    social_fixture_send_command(group.ann, COMMAND_DECLINE);
    player_send_named_command(group.bob, COMMAND_JOIN, "ann");
    assert_int_equal(group.bob->hero->record.depth, 1);

    social_fixture_send_command(group.ann, COMMAND_ACCEPT);
    assert_true(are_companions(group.ann, group.bob));
    assert_ptr_equal(group.bob->hero->creature.level, group.ann->hero->creature.level);
    assert_int_equal(point_count_steps(group.bob->hero->creature.position, (Point){6, 0}), 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_THEY_ARRIVE), 1);
}

static void test_invitation_from_other_level_suggests_join(void **) {
    TestGroup group = open_with_ann_in_mine((Point){1, 0});
    player_form_party(group.ann, group.bob);
    assert_int_equal(player_count_messages(group.bob, NOTE_JOIN_HINT), 1);
    assert_int_equal(group.bob->hero->record.depth, 1);
}

static void test_join_is_rejected_below_first_level(void **) {
    TestGroup group = open_with_ann_in_mine((Point){4, 0});
    player_press_keys(group.ann, "ddd>");
    player_press_keys(group.bob, "d>");
    player_send_named_command(group.bob, COMMAND_JOIN, "ann");
    assert_int_equal(player_count_messages(group.bob, NOTE_NOBODY_TO_JOIN), 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_ASKED_TO_JOIN), 0);
}

static void test_join_is_no_escape_from_active_or_paused_fight(void **) {
    for (int idle_ms = 0; idle_ms <= AWAY_TIMEOUT_MS; idle_ms += AWAY_TIMEOUT_MS) {
        TestGroup group = open_with_ann_in_mine((Point){8, 0});
        player_send_named_command(group.bob, COMMAND_JOIN, "ann");
        player_press_keys(group.bob, "d");
        game_fixture_advance_time(group.fixture, idle_ms);
        social_fixture_send_command(group.ann, COMMAND_ACCEPT);
        assert_int_equal(player_count_messages(group.ann, NOTE_CANNOT_ARRIVE), 1);
        assert_int_equal(group.bob->hero->record.depth, 1);
    }
}

static void test_ping_is_shown_to_companions_for_one_minute(void **) {
    TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0});
    TestPlayer *cat = game_fixture_add_player(group.fixture, "cat");
    player_send_command(group.ann, (Command){COMMAND_PING, .cell = {5, 0}});
    assert_int_equal(player_count_messages(group.bob, NOTE_PING), 1);
    assert_int_equal(player_build_view(cat)->ping_count + player_count_messages(cat, NOTE_PING), 0);
    game_fixture_advance_time(group.fixture, 1000);
    player_send_command(group.bob, (Command){COMMAND_PING, .cell = {7, 0}});
    const View *view = player_build_view(group.bob);
    assert_int_equal(view->ping_count, 2);
    assert_int_equal(view->pings[0].position.x, 7);
    assert_int_equal(view->lifetime_ms, 59'000);
    game_fixture_advance_time(group.fixture, 59'000);
    game_advance_time(group.fixture->game, group.fixture->now_ms);
    assert_int_equal(player_build_view(group.bob)->ping_count, 1);
}

static void test_ping_requires_party_and_cell_inside_level(void **) {
    TestGroup group = OPEN_STRANGERS(room_level, {1, 0}, {2, 0});
    player_send_command(group.ann, (Command){COMMAND_PING, .cell = {5, 0}});
    player_form_party(group.ann, group.bob);
    player_send_command(group.ann, (Command){COMMAND_PING, .cell = {-1, 0}});
    assert_int_equal(player_count_messages(group.ann, NOTE_NO_PARTY), 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_PING_OUTSIDE), 1);
    assert_int_equal(player_build_view(group.bob)->ping_count, 0);
}

static void test_ping_is_removed_when_sender_changes_level(void **) {
    TestGroup group = OPEN_PARTY(village_level, {5, 0}, {4, 0});
    player_send_command(group.ann, (Command){COMMAND_PING, .cell = {2, 0}});
    player_press_keys(group.ann, ">");
    player_press_keys(group.bob, "d>");
    assert_int_equal(player_build_view(group.bob)->ping_count, 0);
}

static void test_travel_to_ping_crosses_unexplored_cells(void **) {
    TestGroup group = OPEN_PARTY("#@............................#\n", {29, 0}, {1, 0});
    Command travel = {COMMAND_TRAVEL, .cell = {27, 0}};
    player_run_command(group.bob, travel);
    assert_int_equal(player_count_messages(group.bob, NOTE_NO_WAY), 1);
    player_send_command(group.ann, (Command){COMMAND_PING, .cell = {27, 0}});
    assert_int_equal(player_get_explored_tile(group.bob, 27, 0), ' ');
    player_run_command(group.bob, travel);
    ASSERT_POSITION(group.bob->hero, 27, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bare_accept_asks_when_several_offers_are_pending),
        cmocka_unit_test(test_repeated_invitation_is_one_offer),
        cmocka_unit_test(test_leaving_party_for_another_requires_sender_name),
        cmocka_unit_test(test_offer_is_removed_on_expiry_or_sender_disconnect),
        cmocka_unit_test(test_offline_member_is_announced_and_listed),
        cmocka_unit_test(test_only_senior_member_can_dismiss_online_member),
        cmocka_unit_test(test_dismissed_offline_member_is_told_at_login),
        cmocka_unit_test(test_latecomer_arrives_beside_member_only_with_consent),
        cmocka_unit_test(test_invitation_from_other_level_suggests_join),
        cmocka_unit_test(test_join_is_rejected_below_first_level),
        cmocka_unit_test(test_join_is_no_escape_from_active_or_paused_fight),
        cmocka_unit_test(test_ping_is_shown_to_companions_for_one_minute),
        cmocka_unit_test(test_ping_requires_party_and_cell_inside_level),
        cmocka_unit_test(test_ping_is_removed_when_sender_changes_level),
        cmocka_unit_test(test_travel_to_ping_crosses_unexplored_cells),
    };
    return RUN_GAME_TESTS(tests);
}
