"""Decodes the items and gold in a database, sharing no code with the server.

common/base/tagged_record.h specifies the record format.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Record = defaultdict[int, list[Any]]  # the values of each tag
TYPE_NUMBER, TYPE_BYTES = 1, 2
TAG_HERO_POSITION, TAG_HERO_GOLD, TAG_HERO_INVENTORY = 2, 7, 11
TAG_SECTOR_LOOT = 3
TAG_STACK_ITEM_ID, TAG_STACK_COUNT = 1, 2
POSITION_STRIDE = 1024  # a position is stored as y * POSITION_STRIDE + x


def read_varint(stream: Iterator[int]) -> int:
    byte = next(stream)
    return byte if byte < 0x80 else byte & 0x7f | read_varint(stream) << 7


def read_record(stream: Iterator[int]) -> Record:
    record: Record = defaultdict(list)
    while header := read_varint(stream):
        if header & 3 == TYPE_NUMBER:
            zigzag = read_varint(stream)
            value = zigzag >> 1 ^ -(zigzag & 1)
        elif header & 3 == TYPE_BYTES:
            value = bytes(next(stream) for _ in range(read_varint(stream)))
        else:
            value = read_record(stream)
        record[header >> 2].append(value)
    return record


def count_items(stacks: list[Record]) -> Counter[str]:
    return sum((Counter({stack[TAG_STACK_ITEM_ID][0].decode(): stack[TAG_STACK_COUNT][0]})
                for stack in stacks), Counter())


@dataclass
class StoredHero:
    item_counts: Counter[str]  # including gold
    x: int


@dataclass
class DatabaseSnapshot:
    integrity_result: str  # of PRAGMA integrity_check
    # None for an account whose hero has no record yet.
    heroes: dict[str, StoredHero | None] = field(default_factory=dict)
    ground_item_counts: Counter[str] = field(default_factory=Counter)  # of all levels and instances
    instance_count: int = 0  # of the level at depth 1


def decode_hero(blob: bytes) -> StoredHero:
    record = read_record(iter(blob))
    item_counts = count_items(record[TAG_HERO_INVENTORY]) + Counter(gold=sum(record[TAG_HERO_GOLD]))
    return StoredHero(item_counts, sum(record[TAG_HERO_POSITION]) % POSITION_STRIDE)


def read_snapshot(path: Path) -> DatabaseSnapshot:
    with closing(sqlite3.connect(path)) as database:
        try:
            snapshot = DatabaseSnapshot(database.execute("PRAGMA integrity_check").fetchone()[0])
        except sqlite3.DatabaseError as error:
            snapshot = DatabaseSnapshot(str(error))
        if snapshot.integrity_result != "ok":
            return snapshot
        hero_query = "SELECT name, record FROM accounts JOIN heroes USING (id)"
        for name, blob in database.execute(hero_query):
            snapshot.heroes[name] = blob and decode_hero(blob)
        for blob, in database.execute("SELECT record FROM sectors"):
            snapshot.ground_item_counts += count_items(read_record(iter(blob))[TAG_SECTOR_LOOT])
        snapshot.instance_count, = database.execute(
            "SELECT count(DISTINCT instance) FROM sectors WHERE depth = 1 AND instance").fetchone()
    return snapshot
