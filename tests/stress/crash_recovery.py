"""crash_recovery.py OUTPUT_DIRECTORY KILL_COUNT: kills a busy server, and audits its database.

The level, and each instance of it, holds known totals of gold and rubies that nothing consumes.
Idle heroes fill the level, so that about half of the bots enter an instance. After each action a
bot uses one chalk, so its stored chalk count gives the sequence number of its last saved action.
"""

import random
import shutil
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from database_reader import DatabaseSnapshot, StoredHero, read_snapshot
from harness import TIMEOUT_SECONDS, Server
from raw_client import LINE_MODE, RawClient
from scenario import CROWD_OPTIONS, connect_crowd, create_crowd_accounts, write_world

BOT_COUNT = 6
KILLS_PER_WORLD = 10  # the world is replaced before any item can respawn
MAX_LOSS_SECONDS = 1.0
INITIAL_CHALK_COUNT = 999

# Heroes spawn and respawn west of MIDDLE_X, which is also a sector boundary.
GRID = """\
######################
############121212####
############@12121..3#
############121212####
######################
"""
LEVEL = f"""\
level|1|The Counting House
{GRID}
option|daylit
legend|1|gold|100|0
legend|2|item|ruby|5
legend|3|monster|maw
end
"""
# The idle heroes are distributed over 12 levels, so they take 5 of the first level's 8 slots.
CROWD_LEVELS = "".join(f"level|{depth}|Hall\n<......>\nend\n" for depth in range(2, 13))
MIDDLE_X = 16
ITEM_TOTALS = Counter(gold=100 * GRID.count("1"), ruby=5 * GRID.count("2"))
RECORDS = f"""\
[item.ruby]
name = ruby
glyph = *
[item.chalk]
name = chalk
glyph = !
mana = 1
[monster.maw]
name = maw
glyph = M
health = 9999
sight = 1
accuracy = 100
melee.damage = 99
traits = rooted, darksight
[class.clerk]
name = clerk
health = 10
kit = {INITIAL_CHALK_COUNT} chalk
"""
EVENT_PATTERN = (
    b"(?P<chalk>You use the chalk)|(?P<deaths>You are slain)|(?P<quits>hero is saved)|"
    b"(?P<gifts>You give)|(?P<drops>You drop)|(?P<pickups>You pick up)")


@dataclass
class BotHistory:
    """What the server has acknowledged to one bot. A sequence number is a count of chalk used."""

    has_signed_up: bool = False
    acknowledged_sequence: int = 0
    sent_sequence: int = 0  # includes actions that were never acknowledged
    durable_sequence: int = 0  # at the last quit, death or restart
    death_sequence: int | None = None
    send_times: dict[int, float] = field(default_factory=dict)  # by acknowledged sequence number


def get_saved_sequence(hero: StoredHero | None) -> int:
    return INITIAL_CHALK_COUNT - hero.item_counts["chalk"] if hero else 0


def audit_hero(history: BotHistory, hero: StoredHero | None) -> list[str]:
    """Returns the violations."""
    sequence = get_saved_sequence(hero)
    checks = {
        "a quit, a death or an earlier save was rolled back": sequence < history.durable_sequence,
        "a death was rolled back":
            hero and sequence == history.death_sequence and hero.x >= MIDDLE_X,
        "chalk was lost": sequence > history.sent_sequence,
    }
    return [violation for violation, has_occurred in checks.items() if has_occurred]


def audit_database(snapshot: DatabaseSnapshot, histories: dict[str, BotHistory],
                   kill_time: float) -> tuple[list[str], float]:
    """Returns the violations, and the age in seconds at `kill_time` of the oldest lost action."""
    if snapshot.integrity_result != "ok":
        return [f"integrity_check failed: {snapshot.integrity_result}"], 0
    violations, loss_seconds = [], 0.0
    item_counts = sum((hero.item_counts for hero in snapshot.heroes.values() if hero),
                      snapshot.ground_item_counts)
    for item, count_per_level in ITEM_TOTALS.items():
        expected_count = count_per_level * (1 + snapshot.instance_count)
        if surplus := item_counts[item] - expected_count:
            violations.append(f"{item} was {'duplicated' if surplus > 0 else 'lost'}: "
                              f"expected {expected_count}, found {item_counts[item]}")
    for name, history in histories.items():
        hero = snapshot.heroes.get(name)
        if history.has_signed_up and name not in snapshot.heroes:
            violations.append(f"{name}: a sign-up was rolled back")
        violations += [f"{name}: {violation}" for violation in audit_hero(history, hero)]
        first_lost_time = history.send_times.get(get_saved_sequence(hero) + 1, kill_time)
        loss_seconds = max(loss_seconds, kill_time - first_lost_time)
    if loss_seconds > MAX_LOSS_SECONDS:
        violations.append(f"{loss_seconds:.2f} s of play was lost; "
                          f"the limit is {MAX_LOSS_SECONDS:g} s")
    return violations, loss_seconds


class CrashRun:
    """One server process, from its start to SIGKILL, with a bot for each of `histories`."""

    def __init__(self, server: Server, histories: dict[str, BotHistory],
                 rng: random.Random) -> None:
        self.server = server
        self.histories = histories
        self.rng = rng
        # Quits and deaths force commits, so a run without them has the most uncommitted state.
        self.allows_forced_commits = rng.random() >= 0.3
        self.commit_acknowledged = threading.Event()
        self.kill_time = 0.0
        self.events: list[str] = []

    def choose_command(self, rng: random.Random, is_seeking_death: bool) -> str:
        items = rng.choice([f"{rng.randint(1, 40)} gold", "1 ruby", "2 ruby"])
        directions = ["n", "s", "w", *(["e", "ne", "se"] if self.allows_forced_commits else ["w"])]
        if self.allows_forced_commits and rng.random() < 0.03:
            return "quit"
        if is_seeking_death:
            return rng.choice(["e", "e", "e", "e", "ne", "se"])
        return rng.choice([rng.choice([*directions, "e"]), "get", f"drop {items}",
                           f"give {items} to {rng.choice([*self.histories])}"])

    def record_events(self, client: RawClient, history: BotHistory, send_time: float) -> None:
        """Reads output until the use of chalk is acknowledged, or until a timeout."""
        while (match := client.search_output(EVENT_PATTERN, 0.3)) and match.lastgroup != "chalk":
            self.events.append(match.lastgroup)
            if match.lastgroup == "deaths":
                history.death_sequence = history.acknowledged_sequence
            if match.lastgroup in ("deaths", "quits"):
                history.durable_sequence = history.acknowledged_sequence
                self.commit_acknowledged.set()
        if match:
            history.acknowledged_sequence += 1
            history.send_times[history.acknowledged_sequence] = send_time

    def run_session(self, name: str, rng: random.Random) -> None:
        history = self.histories[name]
        with RawClient(self.server, negotiation=LINE_MODE) as client:
            client.enter_game(name)
            if not history.has_signed_up:
                history.has_signed_up = True
                self.events.append("sign-ups")
                self.commit_acknowledged.set()
            action_count = 0
            while not client.is_at_eof:
                if action_count % 12 == 0:
                    is_seeking_death = self.allows_forced_commits and rng.random() < 0.5
                action_count += 1
                send_time = time.monotonic()
                history.sent_sequence += 1
                with suppress(ConnectionError):
                    client.send(f"{self.choose_command(rng, is_seeking_death)}\ruse chalk\r")
                self.record_events(client, history, send_time)

    def run_bot(self, name: str, seed: float) -> None:
        rng = random.Random(seed)
        while not self.kill_time:
            with suppress(ConnectionError):
                self.run_session(name, rng)

    def run_until_killed(self, duration_seconds: float, min_action_count: int = 0) -> None:
        """`duration_seconds` starts when every bot has `min_action_count` acknowledged actions."""
        self.server.start()
        with connect_crowd(self.server), ThreadPoolExecutor(len(self.histories)) as pool:
            bots = [pool.submit(self.run_bot, name, self.rng.random()) for name in self.histories]
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while time.monotonic() < deadline and any(len(history.send_times) < min_action_count
                                                      for history in self.histories.values()):
                time.sleep(0.01)
            time.sleep(duration_seconds)
            if self.allows_forced_commits and self.rng.random() < 0.5:
                # The worst case: immediately after the server has acknowledged a commit.
                self.commit_acknowledged.clear()
                self.commit_acknowledged.wait(1)
            self.kill_time = time.monotonic()
            self.server.kill()
            for bot in bots:
                bot.result(TIMEOUT_SECONDS)


def copy_database(server: Server) -> Path:
    """The audit reads a copy, so that the server itself performs WAL recovery on the original."""
    copy_path = server.directory / "copy.db"
    for suffix in "", "-wal":
        shutil.copy(f"{server.database}{suffix}", f"{copy_path}{suffix}")
    return copy_path


def restore_history(snapshot: DatabaseSnapshot, name: str) -> BotHistory:
    sequence = get_saved_sequence(snapshot.heroes.get(name))
    return BotHistory(name in snapshot.heroes, sequence, sequence, sequence)


def create_server(directory: Path) -> Server:
    world = write_world(directory, RECORDS, LEVEL + CROWD_LEVELS)
    create_crowd_accounts(directory, world)
    return Server(directory, "--world", world, "--turn-timeout", 0.05, *CROWD_OPTIONS, world=None)


def run_crash_test(directory: Path, kill_count: int, max_run_seconds: float = 4,
                   min_action_count: int = 0) -> tuple[list[float], Counter[str]]:
    """Returns the seconds of play lost at each kill, and the count of each kind of event.

    Raises AssertionError after the first kill that causes a violation.
    """
    rng = random.Random(1)
    losses_seconds, event_counts = [], Counter()
    for kill_index in range(kill_count):
        if kill_index % KILLS_PER_WORLD == 0:
            server, snapshot = create_server(directory / str(kill_index)), DatabaseSnapshot("ok")
        # One bot signs up in each run.
        names = [f"Clerk{number}" for number in [*range(1, BOT_COUNT), BOT_COUNT + kill_index]]
        histories = {name: restore_history(snapshot, name) for name in {*names, *snapshot.heroes}}
        run = CrashRun(server, {name: histories[name] for name in names}, rng)
        run.run_until_killed(rng.uniform(0, max_run_seconds), min_action_count)
        snapshot = read_snapshot(copy_database(server))
        violations, loss_seconds = audit_database(snapshot, histories, run.kill_time)
        assert not violations, f"after kill {kill_index + 1}: {violations}"
        losses_seconds.append(loss_seconds)
        event_counts.update(run.events + ["open instances"] * snapshot.instance_count)
    return losses_seconds, event_counts


def main(output_directory: str, kill_count: str) -> None:
    losses_seconds, event_counts = run_crash_test(Path(output_directory), int(kill_count))
    print("events   ", ", ".join(f"{count} {kind}" for kind, count in event_counts.most_common()))
    print(f"kills     {len(losses_seconds)}, of which {sum(map(bool, losses_seconds))} lost play")
    print(f"max loss  {max(losses_seconds):.2f} s")
    print("result    passed: no item duplicated or lost, and no acknowledged commit rolled back")


if __name__ == "__main__":
    main(*sys.argv[1:])
