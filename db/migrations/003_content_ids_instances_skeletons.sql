-- Plans, sectors, memories and layout hashes store a tile as its `number`, which stays with the
-- tile's id when its code changes. A tile's first number is its code if that is free, so records
-- written before this table existed are valid once the server has filled it.
CREATE TABLE tiles (
    number INTEGER PRIMARY KEY CHECK (number BETWEEN 1 AND 127),
    id     TEXT NOT NULL,
    code   INTEGER NOT NULL, -- in the world that was last loaded, or 0 if that lacked the tile
    role   INTEGER NOT NULL  -- a TileRole, which selects the substitute for a removed tile
) STRICT;

-- Formats 1 and 2 stored a quest's stage as an ordinal. This is the order of each quest's stages
-- when the server first loaded that quest, and it never changes.
CREATE TABLE stage_ordinals (
    quest   TEXT NOT NULL,
    ordinal INTEGER NOT NULL, -- from 1
    stage   TEXT NOT NULL,
    PRIMARY KEY (quest, ordinal)
) STRICT, WITHOUT ROWID;

-- The progress as it was in the hero's record. If NULL, `stage` is an ordinal and `count` applies.
ALTER TABLE shelved_quests ADD COLUMN record BLOB;

-- A sector with no row is bare. An instance exists while it has a row.
CREATE TABLE new_sectors (
    depth       INTEGER NOT NULL,
    layout      INTEGER NOT NULL,
    instance    INTEGER NOT NULL DEFAULT 0, -- 0 for the original level
    number      INTEGER NOT NULL,
    holds_drops INTEGER NOT NULL, -- 0 once what heroes dropped here has moved to another layout
    record      BLOB NOT NULL,
    PRIMARY KEY (depth, layout, instance, number)
) STRICT, WITHOUT ROWID;
INSERT INTO new_sectors SELECT depth, layout, 0, number, holds_drops, record FROM sectors;
DROP TABLE sectors;
ALTER TABLE new_sectors RENAME TO sectors;

-- A generated level keeps the layout of its first row. Format 2 added a row, with the same terrain,
-- whenever a monster's record was removed; their maps merge, and the fuller map of a sector wins.
CREATE TEMP TABLE duplicate_layouts AS
    SELECT later.id, later.layout, first.layout AS first_layout
    FROM levels AS later
    JOIN (SELECT min(id) AS id, depth, layout FROM levels WHERE plan NOT NULL GROUP BY depth) AS first
        ON later.depth = first.depth AND later.id > first.id
    WHERE later.plan NOT NULL;
INSERT INTO memories (hero, layout, sector, record)
    SELECT hero, first_layout, sector, record FROM memories JOIN duplicate_layouts USING (layout)
    WHERE true
    ON CONFLICT DO UPDATE SET record = excluded.record
    WHERE length(excluded.record) > length(record);
DELETE FROM memories WHERE layout IN (SELECT layout FROM duplicate_layouts);
DELETE FROM levels WHERE id IN (SELECT id FROM duplicate_layouts);
DROP TABLE duplicate_layouts;

-- The confusable skeletons (UTS #39) of each account's name. The server fills both tables.

CREATE TABLE name_skeletons (
    skeleton TEXT NOT NULL,
    account  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (skeleton, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX name_skeletons_by_account ON name_skeletons (account);

-- Skeletons differ between ICU releases, so they are recomputed when this changes.
CREATE TABLE name_skeleton_version (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    icu_version TEXT NOT NULL
) STRICT;
