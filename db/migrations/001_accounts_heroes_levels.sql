-- A released migration never changes: add the next one instead.
-- The format of records and plans is in server/save/blob.h.

CREATE TABLE world (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    seed INTEGER NOT NULL
) STRICT;

CREATE TABLE accounts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    key           TEXT NOT NULL UNIQUE, -- the name, folded for comparison
    name          TEXT NOT NULL,
    password_hash TEXT,                 -- NULL if only SSH keys open it
    private_only  INTEGER NOT NULL DEFAULT 0,
    created_at    INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE TABLE ssh_keys (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    key     TEXT NOT NULL,
    PRIMARY KEY (account, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE heroes (
    id         INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    class      TEXT NOT NULL,
    rank       INTEGER NOT NULL DEFAULT 1,
    experience INTEGER NOT NULL DEFAULT 0,
    deepest    INTEGER NOT NULL DEFAULT 0,
    record     BLOB -- NULL until the hero first enters the game
) STRICT;

-- Progress in quests that the world lacked when the hero was loaded. The hero's record overrides it.
CREATE TABLE shelved_quests (
    hero  INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    quest TEXT NOT NULL,
    stage INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (hero, quest)
) STRICT, WITHOUT ROWID;

CREATE TABLE memories (
    hero   INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    layout INTEGER NOT NULL,
    sector INTEGER NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (hero, layout, sector)
) STRICT, WITHOUT ROWID;

-- Every layout that each depth has had.
CREATE TABLE levels (
    id     INTEGER PRIMARY KEY,
    depth  INTEGER NOT NULL,
    layout INTEGER NOT NULL,
    plan   BLOB, -- NULL unless the level was generated
    UNIQUE (depth, layout)
) STRICT;

-- A sector with no row is bare: the plan's tiles, and nothing on them.
CREATE TABLE sectors (
    depth       INTEGER NOT NULL,
    layout      INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    holds_drops INTEGER NOT NULL, -- 0 once what heroes dropped here has moved to another layout
    record      BLOB NOT NULL,
    PRIMARY KEY (depth, layout, number)
) STRICT, WITHOUT ROWID;
