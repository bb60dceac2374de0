// Records heroes that play at random, and replays the journal on a copy of the initial database.
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/api/account_deletion.h"
#include "game/api/event_handler.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_transfer.h"
#include "persistence/hero_loader.h"
#include "persistence/journal.h"
#include "state_dump.h"

static constexpr uint64_t SEED = 1;
static constexpr int STEP_COUNT = 4000;
static constexpr int PLAYER_COUNT = 6;
// The heroes before this index are stored on generated levels. The others have never played.
static constexpr int STORED_HERO_COUNT = 4;
static constexpr int INITIAL_DEPTH = 4;
static const char *const hero_names[PLAYER_COUNT] = {"ann", "bob", "cat", "dan", "eve", "fay"};

// The listener context of one hero.
typedef struct {
    int64_t hero_id;
    Hero *hero;  // null while disconnected, and during a replay
    Buffer *log; // of the listener calls of all players
} TestPlayer;

// The observable outcome of a recording or of a replay.
typedef struct {
    TestPlayer players[PLAYER_COUNT];
    Buffer listener_log, state_dump;
} RunOutput;

typedef struct {
    DatabaseFixture original, copy;
    Rng rng;
    View view;
    RunOutput output;
    Buffer journal;
    uint64_t evicted_key_mask, reloaded_key_mask;
    bool has_seen_party, has_seen_wounded_monster, has_seen_new_level;
} JournalFixture;

static void log_call(const TestPlayer *player, const char *callback, int argument) {
    buffer_format(player->log, "%" PRId64 " %s %d\n", player->hero_id, callback, argument);
}

static const char *text_or_empty(const char *text) {
    return text ? text : "";
}

static void on_message(void *context, const Message *message) {
    TestPlayer *player = context;
    log_call(player, "message", (int)message->id);
    buffer_format(player->log, "  %s/%d %s/%d %d %d '%s' %d\n",
                  text_or_empty(message->who.hero_name), (int)message->who.id,
                  text_or_empty(message->what.hero_name), (int)message->what.id, message->n,
                  message->m, text_or_empty(message->text), message->is_private);
}

static void on_view_changed(void *context, ViewChange change) {
    log_call(context, "view_changed", (int)change);
}

static void on_interrupted(void *context) {
    log_call(context, "interrupted", 0);
}

static void on_death(void *context) {
    log_call(context, "death", 0);
}

static void on_detached(void *context, DetachReason reason) {
    TestPlayer *player = context;
    log_call(player, "detached", (int)reason);
    player->hero = nullptr;
}

static const GameListener logging_listener = {on_message, on_view_changed, on_interrupted, on_death,
                                              on_detached};

static void init_output(RunOutput *output) {
    *output = (RunOutput){};
    for (int i = 0; i < PLAYER_COUNT; i++)
        output->players[i] = (TestPlayer){.hero_id = i + 1, .log = &output->listener_log};
}

static void free_output(RunOutput *output) {
    buffer_free(&output->listener_log);
    buffer_free(&output->state_dump);
}

static void dump_transient_hero_state(const Hero *hero, Buffer *out) {
    const TurnState *turn = &hero->turn;
    buffer_format(out, "creature %" PRIu64 " online %d in play %d dirty %d\n", hero->creature.id,
                  hero->listener != nullptr, hero->creature.level != nullptr, hero->is_dirty);
    buffer_format(out, "queue %d auto %d pursuers %d rounds %d %d flags %d %d %d %d\n",
                  turn->action_queue.count, (int)turn->auto_action.type, turn->pursuers.count,
                  turn->busy_round_count, turn->suspended_pursuer_ids.count, turn->is_away,
                  turn->is_paused, turn->is_arriving, turn->is_quitting);
    buffer_format(out, "times %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " unread death %d\n",
                  turn->last_action_time_ms, turn->next_action_time_ms, turn->last_input_time_ms,
                  turn->removal_deadline_ms, hero->record.unread.death.is_pending);
    const SocialState *social = &hero->social;
    buffer_format(out,
                  "round %" PRId64 " leader %" PRId64 " ping %d,%d %" PRId64 " trade %" PRId64
                  " %d %d\n",
                  turn->round_deadline_ms, turn->follow.leader_id, social->ping_position.x,
                  social->ping_position.y, social->ping_expiry_time_ms, social->trade.partner_id,
                  social->trade.stacks.count, social->trade.is_confirmed);
    VEC_EACH (offer, social->offers)
        buffer_format(out, "offer %d %" PRId64 "\n", (int)offer->type, offer->sender_id);
    VEC_EACH (mail, hero->record.unread.mail)
        buffer_format(out, "mail shown %" PRId64 "\n", mail->sent_time_ms);
}

static void dump_game(const Game *game, Buffer *out) {
    buffer_format(out,
                  "time %" PRId64 " deadline %" PRId64 " creatures %" PRIu64 " FOVs %" PRIu64 "\n",
                  game->now_ms, game_get_next_deadline_ms(game), game->last_creature_id,
                  game->fov_compute_count);
    buffer_format(out, "batches %" PRId64 " %" PRId64 " dirty %d %d %d outbox %d broadcasts %d\n",
                  game->dirty.batch_sequence, game->dirty.committed_sequence,
                  game->dirty.heroes.count, game->dirty.sectors.count, game->dirty.new_levels.count,
                  game->dirty.outbox.count, game->broadcasts.pending.count);
    VEC_EACH (depth, game->level_cache.unloaded_keys)
        buffer_format(out, "unloaded %d\n", *depth);
    VEC_EACH (depth, game->level_cache.requested_keys)
        buffer_format(out, "requested %d\n", *depth);
    VEC_EACH (entry, game->leaderboard)
        buffer_format(out, "leaderboard %s %s %d %d\n", entry->name, entry->class->id,
                      entry->experience, entry->max_depth);
    VEC_EACH (hero, game->heroes.all) {
        state_dump_append_hero(game, *hero, out);
        dump_transient_hero_state(*hero, out);
    }
    state_dump_append_parties(game, out);
    state_dump_append_levels(game, out);
}

static void start_game(DatabaseFixture *stored, World *world) {
    Buffer error = {};
    if (!db_fixture_try_start_game(stored, world, &error))
        fail_msg("%s", buffer_get_text(&error));
}

// The stored heroes stand at the stairs to a level that was never generated, and can survive there.
static void populate_database(DatabaseFixture *stored) {
    start_game(stored, db_fixture_load_world(nullptr));
    const Definitions *definitions = &stored->world->definitions;
    for (int i = 0; i < PLAYER_COUNT; i++) {
        int64_t id = db_fixture_create_account(
            stored, hero_names[i], definitions->classes.items[i % definitions->classes.count].id);
        assert_int_equal(id, i + 1);
        if (i >= STORED_HERO_COUNT)
            continue;
        Hero *hero = db_fixture_enter_hero(stored, id);
        Level *level = level_cache_get_or_generate(stored->game, INITIAL_DEPTH);
        level_transfer_enter(stored->game, hero, level, level->stairs_down);
        hero->record.experience = 5000;
        hero->rank = hero_get_rank(hero->record.experience);
        hero_compute_stats(hero);
        hero->creature.health = hero->creature.stats[STAT_HEALTH];
    }
    db_fixture_commit(stored);
}

static void copy_database(const DatabaseFixture *original, DatabaseFixture *copy) {
    Buffer error = {};
    *copy = db_fixture_create(nullptr);
    db_close(copy->db);
    unlink(copy->path);
    assert_true(db_write_backup(original->db, copy->path, &error));
    copy->db = db_open(copy->path, db_migrations, &error);
    assert_non_null(copy->db);
    // A separate World, so that no pointer to content is valid in both games.
    copy->world = db_fixture_load_world(nullptr);
}

static uint64_t get_unloaded_key_mask(const Game *game) {
    uint64_t mask = 0;
    for (int depth = 0; depth < 64; depth++)
        mask |= (uint64_t)game_is_level_unloaded(game, depth) << depth;
    return mask;
}

static void commit_changes(JournalFixture *fixture) {
    DatabaseFixture *stored = &fixture->original;
    uint64_t old_mask = get_unloaded_key_mask(stored->game);
    db_fixture_commit(stored);
    game_on_batch_committed(stored->game, stored->open_batch.sequence);
    fixture->evicted_key_mask |= get_unloaded_key_mask(stored->game) & ~old_mask;
}

// Takes over the hero if the player is already connected.
static void log_in(JournalFixture *fixture, TestPlayer *player) {
    DatabaseFixture *stored = &fixture->original;
    if (save_batch_has_departed_hero(&stored->open_batch, player->hero_id))
        commit_changes(fixture);
    Buffer error = {};
    Hero *hero = hero_loader_load_blocking(stored->db, stored->game, player->hero_id,
                                           &stored->open_batch, &error);
    assert_non_null(hero);
    game_enter(stored->game, hero, &logging_listener, player, stored->now_ms);
    player->hero = hero;
    game_deliver_unread(stored->game, hero);
}

static void disconnect_player(DatabaseFixture *stored, TestPlayer *player) {
    if (player->hero)
        game_disconnect_player(stored->game, player->hero, stored->now_ms);
    player->hero = nullptr;
}

static void evict_hero(DatabaseFixture *stored, TestPlayer *player) {
    disconnect_player(stored, player);
    Hero *hero = game_find_hero(stored->game, player->hero_id);
    if (hero)
        game_evict_hero(stored->game, hero, stored->now_ms);
}

static void reload_leaderboard(DatabaseFixture *stored) {
    Transaction transaction = {};
    transaction_add_statement(&transaction, "SELECT 1 WHERE 0", nullptr, 0);
    int statement_index = game_loader_queue_leaderboard_query(&transaction);
    assert_true(db_run_transaction(stored->db, &transaction));
    game_clear_leaderboard(stored->game);
    game_loader_decode_leaderboard(&transaction, statement_index, stored->game);
    game_rank_loaded_heroes(stored->game);
    transaction_free(&transaction);
}

static void change_preferences(JournalFixture *fixture, Hero *hero) {
    Preferences preferences = {.language = "ru"};
    preferences.style = (DisplayStyle)rng_roll_range(&fixture->rng, STYLE_AUTO, STYLE_SPOKEN);
    preferences.keyboard_layout =
        (KeyboardLayout)rng_roll_range(&fixture->rng, KEYBOARD_AUTO, KEYBOARD_BDS);
    preferences.is_ascii = rng_roll_percent(&fixture->rng, 50);
    preferences.is_monochrome = rng_roll_percent(&fixture->rng, 50);
    preferences.allows_spectators = rng_roll_percent(&fixture->rng, 50);
    game_set_preferences(fixture->original.game, hero, preferences);
}

// Half of the commands are of any type. The others make progress through the dungeon.
static Command make_random_command(Rng *rng, const View *view) {
    static constexpr CommandType frequent_types[] = {
        COMMAND_MOVE,     COMMAND_EXPLORE, COMMAND_DESCEND, COMMAND_APPROACH,
        COMMAND_APPROACH, COMMAND_FIRE,    COMMAND_INVITE,  COMMAND_ACCEPT};
    Command command = {.text = "hello"};
    command.type = rng_roll_percent(rng, 50)
                       ? (CommandType)rng_roll_range(rng, COMMAND_MOVE, COMMAND_QUIT)
                       : frequent_types[rng_roll_below(rng, COUNT_OF(frequent_types))];
    command.direction = (Direction)rng_roll_below(rng, DIRECTION_COUNT);
    command.index = rng_roll_range(rng, -1, 3);
    command.count = rng_roll_range(rng, -1, 3);
    command.cell.x = view->position.x + rng_roll_range(rng, -5, 5);
    command.cell.y = view->position.y + rng_roll_range(rng, -5, 5);
    command.is_aimed_at_cell = rng_roll_percent(rng, 30);
    command.is_text_entry = rng_roll_percent(rng, 10);
    int name_index = rng_roll_below(rng, PLAYER_COUNT);
    if (rng_roll_percent(rng, 90))
        command.folded_name = hero_names[name_index];
    if (command.folded_name && rng_roll_percent(rng, 50)) {
        command.account_id = name_index + 1;
        command.account_name = hero_names[name_index];
    }
    if (view->inventory_count)
        command.item = view->inventory[rng_roll_below(rng, view->inventory_count)].item;
    if (view->creatures.count && rng_roll_percent(rng, 80))
        command.target = view->creatures.items[rng_roll_below(rng, view->creatures.count)].id;
    return command;
}

// Only the recorded game builds views, so the replay also shows that they change nothing.
static void submit_random_command(JournalFixture *fixture, const TestPlayer *player) {
    DatabaseFixture *stored = &fixture->original;
    game_build_view(stored->game, player->hero, &fixture->view);
    VEC_EACH (creature, fixture->view.creatures)
        fixture->has_seen_wounded_monster |=
            creature->type == VISIBLE_MONSTER && creature->health_percent < 100;
    fixture->has_seen_party |= player->hero->social.party != nullptr;
    fixture->has_seen_new_level |= fixture->view.depth > INITIAL_DEPTH;
    Command command = make_random_command(&fixture->rng, &fixture->view);
    game_acknowledge_unread(stored->game, player->hero, stored->now_ms);
    game_submit_command(stored->game, player->hero, &command, stored->now_ms);
}

static void advance_clock(DatabaseFixture *stored, Time duration_ms) {
    stored->now_ms += duration_ms;
    game_advance_time(stored->game, stored->now_ms);
}

static void run_random_step(JournalFixture *fixture) {
    DatabaseFixture *stored = &fixture->original;
    advance_clock(stored, rng_roll_below(&fixture->rng, 300));
    TestPlayer *player = &fixture->output.players[rng_roll_below(&fixture->rng, PLAYER_COUNT)];
    int roll = rng_roll_below(&fixture->rng, 200);
    int depth = 0;
    if (!player->hero || roll == 0)
        log_in(fixture, player);
    else if (roll == 1)
        disconnect_player(stored, player);
    else if (roll == 2)
        evict_hero(stored, player);
    else if (roll == 3)
        reload_leaderboard(stored);
    else if (roll == 4)
        change_preferences(fixture, player->hero);
    else if (roll < 9)
        save_batch_encode_changes(stored->game, &stored->open_batch);
    else if (roll < 13)
        commit_changes(fixture);
    else if (roll < 50 && game_pop_level_request(stored->game, &depth))
        assert_true(db_fixture_load_level(stored, depth));
    else
        submit_random_command(fixture, player);
    fixture->reloaded_key_mask |= fixture->evicted_key_mask & ~get_unloaded_key_mask(stored->game);
}

// Leaves the game empty for long enough that its generated levels are evicted.
static void disconnect_all_players(JournalFixture *fixture) {
    for (int i = 0; i < PLAYER_COUNT; i++)
        disconnect_player(&fixture->original, &fixture->output.players[i]);
    for (int i = 0; i < 2; i++) {
        advance_clock(&fixture->original, 60'000);
        commit_changes(fixture);
    }
}

// Only the game is told, since the replay reads no account.
static void delete_party_member(DatabaseFixture *stored) {
    const Party *party = stored->game->parties;
    while (party && !party->roster.count)
        party = party->id_handle.next;
    assert_non_null(party);
    game_on_account_deleted(stored->game, party->roster.items[0].hero_id);
}

static int record_random_play(void **state) {
    JournalFixture *fixture = *state = NEW(JournalFixture);
    DatabaseFixture *stored = &fixture->original;
    fixture->rng = (Rng){SEED};
    init_output(&fixture->output);
    *stored = db_fixture_create(nullptr);
    populate_database(stored);
    copy_database(stored, &fixture->copy);
    start_game(stored, nullptr);

    JournalRecorder *recorder = journal_start_recording(stored->game, &fixture->journal, SIZE_MAX);
    const Definitions *definitions = &stored->world->definitions;
    int last_index = PLAYER_COUNT - 1;
    game_create_hero(stored->game, last_index + 1, "Fay", hero_names[last_index],
                     &definitions->classes.items[last_index % definitions->classes.count]);
    for (int step = 1; step <= STEP_COUNT; step++) {
        if (step % 1000 == 500)
            disconnect_all_players(fixture);
        run_random_step(fixture);
    }
    delete_party_member(stored);
    assert_true(journal_stop_recording(recorder));
    dump_game(stored->game, &fixture->output.state_dump);
    return 0;
}

static int free_fixture(void **state) {
    JournalFixture *fixture = *state;
    db_fixture_free(&fixture->original);
    db_fixture_free(&fixture->copy);
    view_free(&fixture->view);
    free_output(&fixture->output);
    buffer_free(&fixture->journal);
    free(fixture);
    return 0;
}

static ByteSpan get_span(const Buffer *buffer) {
    return (ByteSpan){(const uint8_t *)buffer->bytes, buffer->length};
}

static void *get_player(void *context, int64_t hero_id) {
    RunOutput *output = context;
    return &output->players[hero_id - 1];
}

typedef struct {
    RunOutput output;
    Buffer error;
    bool is_complete;
    int event_count;
    int type_counts[GAME_EVENT_TYPE_COUNT];
    int command_counts[COMMAND_QUIT + 1];
    int first_indexes[GAME_EVENT_TYPE_COUNT]; // of each type of event
    int last_say_index;
} ReplayResult;

static void count_event(void *context, const GameEvent *event) {
    ReplayResult *result = context;
    if (!result->type_counts[event->type]++)
        result->first_indexes[event->type] = result->event_count;
    if (event->type == GAME_EVENT_COMMAND && event->command->type == COMMAND_SAY)
        result->last_say_index = result->event_count;
    if (event->type == GAME_EVENT_COMMAND)
        result->command_counts[event->command->type]++;
    result->event_count++;
}

static void replay_on_copy(JournalFixture *fixture, ByteSpan journal, ReplayResult *result) {
    *result = (ReplayResult){};
    init_output(&result->output);
    start_game(&fixture->copy, nullptr);
    Game *game = fixture->copy.game;
    game_set_event_observer(game, (GameEventObserver){count_event, result});
    JournalPlayers players = {&logging_listener, get_player, &result->output};
    result->is_complete = journal_replay(game, journal, &players, &result->error);
    dump_game(game, &result->output.state_dump);
}

static void free_result(ReplayResult *result) {
    free_output(&result->output);
    buffer_free(&result->error);
}

static bool is_same_text(Buffer *expected, Buffer *actual) {
    return strcmp(buffer_get_text(expected), buffer_get_text(actual)) == 0;
}

static bool is_same_output(RunOutput *expected, RunOutput *actual) {
    return is_same_text(&expected->listener_log, &actual->listener_log) &&
           is_same_text(&expected->state_dump, &actual->state_dump);
}

static void replay_without_event(JournalFixture *fixture, int dropped_index, ReplayResult *result) {
    Buffer journal = {};
    TaggedRecord reader = record_open_reader(get_span(&fixture->journal));
    TaggedRecord writer = record_open_writer(&journal);
    for (int index = 0;; index++) {
        ByteSpan event = record_serialize_bytes(&reader, JOURNAL_EVENT_TAG, (ByteSpan){});
        if (!event.length)
            break;
        if (index != dropped_index)
            record_serialize_bytes(&writer, JOURNAL_EVENT_TAG, event);
    }
    assert_true(record_finish(&reader));
    record_finish(&writer);
    replay_on_copy(fixture, get_span(&journal), result);
    buffer_free(&journal);
}

static void test_random_play_covers_fights_parties_and_level_eviction(void **state) {
    const JournalFixture *fixture = *state;
    assert_true(fixture->has_seen_wounded_monster);
    assert_true(fixture->has_seen_party);
    assert_true(fixture->has_seen_new_level);
    assert_true(fixture->reloaded_key_mask >> (INITIAL_DEPTH + 1));
}

static void test_replay_of_every_event_type_gives_identical_output(void **state) {
    JournalFixture *fixture = *state;
    ReplayResult result;
    replay_on_copy(fixture, get_span(&fixture->journal), &result);
    assert_string_equal(buffer_get_text(&result.error), "");
    assert_true(result.is_complete);
    for (int type = 0; type < GAME_EVENT_TYPE_COUNT; type++)
        if (!result.type_counts[type])
            fail_msg("no event of type %d occurred", type);
    for (int type = 0; type < COUNT_OF(result.command_counts); type++)
        if (!result.command_counts[type])
            fail_msg("no command of type %d occurred", type);
    assert_true(is_same_output(&fixture->output, &result.output));
    free_result(&result);
}

static void test_replay_without_one_event_gives_different_output(void **state) {
    JournalFixture *fixture = *state;
    ReplayResult complete, result;
    replay_on_copy(fixture, get_span(&fixture->journal), &complete);

    replay_without_event(fixture, complete.last_say_index, &result);
    assert_int_not_equal(result.event_count, complete.event_count);
    assert_false(is_same_output(&fixture->output, &result.output));
    free_result(&result);

    replay_without_event(fixture, complete.first_indexes[GAME_EVENT_LOGIN], &result);
    assert_false(result.is_complete);
    assert_non_null(strstr(buffer_get_text(&result.error), "is invalid in the game's state"));
    assert_false(is_same_output(&fixture->output, &result.output));
    free_result(&result);
    free_result(&complete);
}

static void test_replay_of_truncated_journal_fails(void **state) {
    JournalFixture *fixture = *state;
    ReplayResult result;
    replay_on_copy(fixture, (ByteSpan){get_span(&fixture->journal).bytes, 100}, &result);
    assert_false(result.is_complete);
    assert_non_null(strstr(buffer_get_text(&result.error), "truncated"));
    free_result(&result);
}

static void test_recording_stops_at_max_bytes_with_valid_prefix(void **state) {
    JournalFixture *fixture = *state;
    Buffer journal = {};
    start_game(&fixture->copy, nullptr);
    JournalRecorder *recorder = journal_start_recording(fixture->copy.game, &journal, 1);
    advance_clock(&fixture->copy, 1);
    advance_clock(&fixture->copy, 1);
    assert_false(journal_stop_recording(recorder));

    ReplayResult result;
    replay_on_copy(fixture, get_span(&journal), &result);
    assert_true(result.is_complete);
    assert_int_equal(result.event_count, 1);
    free_result(&result);
    buffer_free(&journal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_play_covers_fights_parties_and_level_eviction),
        cmocka_unit_test(test_replay_of_every_event_type_gives_identical_output),
        cmocka_unit_test(test_replay_without_one_event_gives_different_output),
        cmocka_unit_test(test_replay_of_truncated_journal_fails),
        cmocka_unit_test(test_recording_stops_at_max_bytes_with_valid_prefix),
    };
    return cmocka_run_group_tests(tests, record_random_play, free_fixture);
}
