PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE world (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    seed INTEGER NOT NULL
) STRICT;
INSERT INTO world VALUES(1,7);
CREATE TABLE accounts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    key           TEXT NOT NULL UNIQUE, -- the name, folded for comparison
    name          TEXT NOT NULL,
    password_hash TEXT,                 -- NULL if only SSH keys open it
    private_only  INTEGER NOT NULL DEFAULT 0,
    created_at    INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
INSERT INTO accounts VALUES(1,'ann','ann','no hash',0,1798896769);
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
INSERT INTO heroes VALUES(1,'barbarian',3,95,2,X'070512093e0d97cf93c7a6a4fa9e5a4102450451065508590a00098e200d0211f6e1c1adfbbddd94ee0115be0119041da413210425222a04726167652a09776869726c77696e642f060e7468726f77696e675f6b6e6966650906002f0608616e7469646f746509040033060868616e645f6178650e066a65726b696e1a05746f7263680035023b060463756c6c09020d06003d04419a01450249184f0606d0b1d0bed0b100530602626709060d02110215020000');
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
INSERT INTO memories VALUES(1,8580688763738929275,0,X'0619238c0080232e81272e870080232e81232e870080238c00ffc00b05220a0b706f74696f6e5f6865616c0000');
CREATE TABLE levels (
    id     INTEGER PRIMARY KEY,
    depth  INTEGER NOT NULL,
    layout INTEGER NOT NULL,
    plan   BLOB, -- NULL unless the level was generated
    UNIQUE (depth, layout)
) STRICT;
INSERT INTO levels VALUES(1,1,8580688763738929275,NULL);
INSERT INTO levels VALUES(2,2,8494763984037643125,X'050c09060e0723853c2e812385130586100e06676f626c696e001305881009020e04676f6c64110a15120015821019021d022102252800');
CREATE TABLE sectors (
    depth       INTEGER NOT NULL,
    layout      INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    holds_drops INTEGER NOT NULL, -- 0 once what heroes dropped here has moved to another layout
    record      BLOB NOT NULL,
    PRIMARY KEY (depth, layout, number)
) STRICT, WITHOUT ROWID;
INSERT INTO sectors VALUES(1,8580688763738929275,0,1,X'060600922700ffe90f060b706f74696f6e5f6865616c09040d821011020013058e2009909b9afff9620000');
INSERT INTO sectors VALUES(1,8580688763738929275,1,0,X'0b060372617409aa100f05020dd2a9ceb0aecad68bca010011aa100000');
INSERT INTO sectors VALUES(2,8494763984037643125,0,0,X'0b0606676f626c696e0986100f05040dcfaac9caacf1a3c44749044d0c0011861015841019061d5021022502000f0604676f6c64090a0d88100000');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('accounts',1);
COMMIT;
PRAGMA application_id = 1198288749;
PRAGMA user_version = 1;
/* It holds:
level 1 7714baf7dad8387b caves 0 start 1,1 misty 0 daylit 0 danger 0
######################## ########################
#...+..............#...# #...'..............#...#
#...#..............#...# #...#..............#...#
######################## ########################
fixture 0 21,1 rat  1-1
fixture 2 7,2  antidote 2-2
loot 1,1 2 potion_heal dropped 1
spawn 7,2 returns 1700000909000
rat home 21,1 goal 0,0 urge 0 energy 0 reload 0 asleep 0 at 21,1 health 1.0 dice 650bad297309ca69 statuses 0 0 0 0 0 0 0
spawn 21,1 returns 0
level 2 75e376d617588375 caves 1 start 1,1 misty 1 daylit 1 danger 20
###### ######
#<...# #<...#
###### ######
fixture 0 3,1 goblin  0-0
fixture 2 4,1  gold 5-9
goblin home 3,1 goal 2,1 urge 3 energy 40 reload 1 asleep 1 at 3,1 health 2.0 dice dc3bb83a9b56d558 statuses 0 0 2 6 0 0 0
loot 4,1 5 gold dropped 0
spawn 3,1 returns 0
spawn 4,1 returns 0
hero 1 ann ann barbarian at 7,2 health 9.31 dice d2e10b6ecb8d8c34 statuses 1 2 0 0 3 4 5
depth 1 layout 7714baf7dad8387b experience 95 deepest 2 gold 1234
mana 2.17 dark 1 hints 2 party 4d 1 12
likes 'bg' 3 1 1 1
knows rage
knows whirlwind
carries 3 throwing_knife
carries 2 antidote
wears 1 hand_axe
wears 3 jerkin
wears 6 torch
quest cull 1 3
ignores боб
remembers 1:0,0 #
remembers 1:1,0 #
remembers 1:2,0 #
remembers 1:3,0 #
remembers 1:4,0 #
remembers 1:5,0 #
remembers 1:6,0 #
remembers 1:7,0 #
remembers 1:8,0 #
remembers 1:9,0 #
remembers 1:10,0 #
remembers 1:11,0 #
remembers 1:12,0 #
remembers 1:13,0 #
remembers 1:0,1 #
remembers 1:1,1 .potion_heal
remembers 1:2,1 .
remembers 1:3,1 .
remembers 1:4,1 '
remembers 1:5,1 .
remembers 1:6,1 .
remembers 1:7,1 .
remembers 1:8,1 .
remembers 1:9,1 .
remembers 1:10,1 .
remembers 1:11,1 .
remembers 1:12,1 .
remembers 1:13,1 .
remembers 1:0,2 #
remembers 1:1,2 .
remembers 1:2,2 .
remembers 1:3,2 .
remembers 1:4,2 #
remembers 1:5,2 .
remembers 1:6,2 .
remembers 1:7,2 .
remembers 1:8,2 .
remembers 1:9,2 .
remembers 1:10,2 .
remembers 1:11,2 .
remembers 1:12,2 .
remembers 1:13,2 .
remembers 1:0,3 #
remembers 1:1,3 #
remembers 1:2,3 #
remembers 1:3,3 #
remembers 1:4,3 #
remembers 1:5,3 #
remembers 1:6,3 #
remembers 1:7,3 #
remembers 1:8,3 #
remembers 1:9,3 #
remembers 1:10,3 #
remembers 1:11,3 #
remembers 1:12,3 #
remembers 1:13,3 #
*/
