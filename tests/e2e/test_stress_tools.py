"""Short runs of the stress tests, and proof that their checks detect injected faults."""

import random
import sqlite3
from contextlib import closing

import pytest

import crash_recovery
import soak
from crash_recovery import BotHistory
from database_reader import StoredHero, read_snapshot


def test_short_crash_test_finds_no_violation(tmp_path):
    losses_seconds, event_counts = crash_recovery.run_crash_test(
        tmp_path, 3, max_run_seconds=1, min_action_count=3)
    assert len(losses_seconds) == 3
    assert event_counts["sign-ups"] > crash_recovery.BOT_COUNT and event_counts["pickups"]
    assert event_counts["open instances"] >= 3


@pytest.fixture(scope="module")
def killed_run(tmp_path_factory):
    """A CrashRun whose server was killed after its bots had played."""
    server = crash_recovery.create_server(tmp_path_factory.mktemp("killed_run"))
    histories = {"Ann": BotHistory(), "Bob": BotHistory()}
    run = crash_recovery.CrashRun(server, histories, random.Random(1))
    run.run_until_killed(duration_seconds=1, min_action_count=1)
    return run


def audit_modified_database(run, sql, kill_delay_seconds):
    """Returns the violations in a copy of the database after `sql` has modified it."""
    copy_path = crash_recovery.copy_database(run.server)
    with closing(sqlite3.connect(copy_path)) as database:
        database.executescript(sql)
    violations, _ = crash_recovery.audit_database(read_snapshot(copy_path), run.histories,
                                                  run.kill_time + kill_delay_seconds)
    return violations


@pytest.mark.parametrize("sql, expected", [
    ("", "[]"),
    ("DELETE FROM sectors", "ruby was lost"),
    ("INSERT INTO sectors SELECT 2, layout, instance, number, 0, record FROM sectors",
     "gold was duplicated"),
    ("INSERT INTO sectors VALUES (1, 1, 9, 0, 0, x'00')", "gold was lost"),  # an empty instance
    ("DELETE FROM accounts WHERE name = 'Ann'", "Ann: a sign-up was rolled back"),
    ("UPDATE heroes SET record = NULL", "s of play was lost"),
    ("PRAGMA writable_schema = 1; DELETE FROM sqlite_schema WHERE name = 'memories'",
     "integrity_check failed"),
])
def test_database_audit_detects_injected_corruption(killed_run, sql, expected):
    assert expected in str(audit_modified_database(killed_run, sql, 0.5 if sql else 0))


def test_hero_audit_detects_rollback_of_acknowledged_commit():
    hero_next_to_monster = StoredHero({"chalk": crash_recovery.INITIAL_CHALK_COUNT - 5},
                                      crash_recovery.MIDDLE_X + 3)
    for history, expected in [
        (BotHistory(sent_sequence=6, durable_sequence=5), []),
        (BotHistory(sent_sequence=6, durable_sequence=6),
         ["a quit, a death or an earlier save was rolled back"]),
        (BotHistory(sent_sequence=6, durable_sequence=5, death_sequence=5),
         ["a death was rolled back"]),
        (BotHistory(sent_sequence=4), ["chalk was lost"]),
    ]:
        assert crash_recovery.audit_hero(history, hero_next_to_monster) == expected


def test_short_soak_leaks_nothing(tmp_path):
    """LeakSanitizer checks the memory when the server exits."""
    before, after = soak.run_soak(tmp_path, round_count=1, round_seconds=1)
    assert after.connection_count >= soak.WORKER_COUNT
    assert after.descriptor_count == before.descriptor_count


def test_leak_check_distinguishes_leak_from_warm_up():
    def find_leaks(memory, descriptors=lambda _: 20, database=lambda _: 100):
        """Each argument maps the connection count to a field of IdleSample."""
        return soak.find_leaks([soak.IdleSample(n, descriptors(n), memory(n), database(n))
                                for n in range(0, 30001, 2000)])

    assert find_leaks(lambda n: 14000 + min(n, 9000)) == []
    assert find_leaks(lambda n: 14000 + n * 24 // 1024) == ["memory"]
    assert find_leaks(lambda n: 14000 + n // 20, database=lambda n: n // 20) == []
    assert find_leaks(lambda n: 14000 + n // 10, database=lambda n: n // 20) == ["memory"]
    assert find_leaks(lambda n: 26000 + n // 20, database=lambda n: 12000 + n // 20) == ["memory"]
    assert find_leaks(lambda n: 14000, lambda n: 20 + n // 30000) == ["descriptors"]
