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
, invitation TEXT) STRICT;
INSERT INTO accounts VALUES(1,'ann','ann','no hash',0,1798896769,NULL);
INSERT INTO accounts VALUES(2,'bob','Bob','no hash',0,1799418383,NULL);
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
INSERT INTO heroes VALUES(1,'barbarian',3,95,2,X'07093e0d97cf93c7a6a4fa9e5a4102450451065508590a00098e200d0211f6e1c1adfbbddd94ee0115be0119041da413210425222a04726167652a09776869726c77696e642f060e7468726f77696e675f6b6e6966650906002f0608616e7469646f746509040033060868616e645f6178650e066a65726b696e1a05746f7263680035023b060463756c6c0d06160573636f75741a046b696c6c003d04450249184f0606d0b1d0bed0b100530602626709060d02110215020055045a077761725f6372795d9a01610ea301070603426f620a0d696e20746865207265636f726400070603426f620d02113e000000');
INSERT INTO heroes VALUES(2,'archer',1,0,0,NULL);
CREATE TABLE shelved_quests (
    hero  INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    quest TEXT NOT NULL,
    stage INTEGER NOT NULL,
    count INTEGER NOT NULL, record BLOB,
    PRIMARY KEY (hero, quest)
) STRICT, WITHOUT ROWID;
CREATE TABLE memories (
    hero   INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    layout INTEGER NOT NULL,
    sector INTEGER NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (hero, layout, sector)
) STRICT, WITHOUT ROWID;
INSERT INTO memories VALUES(1,8580688763738929275,0,X'061a238c0080232e81272e870080232e012e232e870080238c00ffc00b05220a0b706f74696f6e5f6865616c0000');
CREATE TABLE levels (
    id     INTEGER PRIMARY KEY,
    depth  INTEGER NOT NULL,
    layout INTEGER NOT NULL,
    plan   BLOB, -- NULL unless the level was generated
    UNIQUE (depth, layout)
) STRICT;
INSERT INTO levels VALUES(1,1,8580688763738929275,NULL);
INSERT INTO levels VALUES(2,2,8494763984037643125,X'050c09060e0723853c2e812385130586100e06676f626c696e001305881009020e04676f6c64110a15120015821019021d022102252800');
CREATE TABLE sanctions (
    subject TEXT NOT NULL, -- a folded name, an IPv4 address or an IPv6 /64
    kind    TEXT NOT NULL CHECK (kind IN ('ban', 'mute')),
    reason  TEXT NOT NULL,
    until   INTEGER NOT NULL,
    PRIMARY KEY (subject, kind)
) STRICT, WITHOUT ROWID;
INSERT INTO sanctions VALUES('192.0.2.1','ban','spam',9223372036854775807);
CREATE TABLE invitations (
    digest TEXT PRIMARY KEY,
    until  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO invitations VALUES('00',1);
CREATE TABLE tiles (
    number INTEGER PRIMARY KEY CHECK (number BETWEEN 1 AND 127),
    id     TEXT NOT NULL,
    code   INTEGER NOT NULL, -- in the world that was last loaded, or 0 if that lacked the tile
    role   INTEGER NOT NULL  -- a TileRole, which selects the substitute for a removed tile
) STRICT;
INSERT INTO tiles VALUES(1,'blood',44,0);
INSERT INTO tiles VALUES(34,'swamp',34,0);
INSERT INTO tiles VALUES(35,'wall',35,1);
INSERT INTO tiles VALUES(37,'glowcaps',37,0);
INSERT INTO tiles VALUES(39,'open_door',39,0);
INSERT INTO tiles VALUES(42,'brazier',42,1);
INSERT INTO tiles VALUES(43,'door',43,0);
INSERT INTO tiles VALUES(45,'shallows',45,0);
INSERT INTO tiles VALUES(46,'floor',46,0);
INSERT INTO tiles VALUES(60,'stairs_up',60,2);
INSERT INTO tiles VALUES(62,'stairs_down',62,3);
INSERT INTO tiles VALUES(63,'secret_door',63,0);
INSERT INTO tiles VALUES(94,'tree',94,1);
INSERT INTO tiles VALUES(95,'planks',95,0);
INSERT INTO tiles VALUES(96,'grass',96,0);
INSERT INTO tiles VALUES(126,'deep_water',126,1);
CREATE TABLE stage_ordinals (
    quest   TEXT NOT NULL,
    ordinal INTEGER NOT NULL, -- from 1
    stage   TEXT NOT NULL,
    PRIMARY KEY (quest, ordinal)
) STRICT, WITHOUT ROWID;
INSERT INTO stage_ordinals VALUES('cull',1,'kill');
CREATE TABLE IF NOT EXISTS "sectors" (
    depth       INTEGER NOT NULL,
    layout      INTEGER NOT NULL,
    instance    INTEGER NOT NULL DEFAULT 0, -- 0 for the original level
    number      INTEGER NOT NULL,
    holds_drops INTEGER NOT NULL, -- 0 once what heroes dropped here has moved to another layout
    record      BLOB NOT NULL,
    PRIMARY KEY (depth, layout, instance, number)
) STRICT, WITHOUT ROWID;
INSERT INTO sectors VALUES(1,8580688763738929275,0,0,1,X'060600922700ffe90f060b706f74696f6e5f6865616c09040d82101102000f0604676f6c6409260d8420110215041a03426f620013058e2009909b9afff9620000');
INSERT INTO sectors VALUES(1,8580688763738929275,0,1,0,X'0b060372617409aa100f05020dd2a9ceb0aecad68bca010011aa100000');
INSERT INTO sectors VALUES(1,8580688763738929275,2,0,1,X'060600a00100ffdb0f0608616e7469646f746509040d8e20000f0604676f6c6409100d862011020000');
INSERT INTO sectors VALUES(1,8580688763738929275,2,1,0,X'0b060372617409aa100f050c0dd2a9ceb0aecad68bca010011aa1029020000');
INSERT INTO sectors VALUES(2,8494763984037643125,0,0,0,X'0b0606676f626c696e0986100f05040dcfaac9caacf1a3c44749044d0c0011861015841019061d5021022502000f0604676f6c64090a0d88100000');
CREATE TABLE name_skeletons (
    skeleton TEXT NOT NULL,
    account  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (skeleton, account)
) STRICT, WITHOUT ROWID;
INSERT INTO name_skeletons VALUES('BOB',2);
INSERT INTO name_skeletons VALUES('Bob',2);
INSERT INTO name_skeletons VALUES('bob',2);
CREATE TABLE name_skeleton_version (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    icu_version TEXT NOT NULL
) STRICT;
CREATE TABLE parties (
    id   INTEGER PRIMARY KEY,
    pace INTEGER NOT NULL -- a PartyPace
) STRICT;
INSERT INTO parties VALUES(77,2);
CREATE TABLE party_members (
    hero      INTEGER PRIMARY KEY REFERENCES heroes ON DELETE CASCADE,
    party     INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    seniority INTEGER NOT NULL -- 0 for the member that joined first
) STRICT;
INSERT INTO party_members VALUES(1,77,1);
INSERT INTO party_members VALUES(2,77,0);
CREATE TABLE mail (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    recipient    INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    sender       INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    sent_time_ms INTEGER NOT NULL,
    type         INTEGER NOT NULL, -- a MailType
    text         TEXT NOT NULL,
    amount       INTEGER NOT NULL,
    UNIQUE (recipient, sender, sent_time_ms, type, text, amount) -- makes a retried commit idempotent
) STRICT;
INSERT INTO mail VALUES(1,1,2,1700000001000,0,'в таблицата',0);
INSERT INTO mail VALUES(2,1,2,1700000002000,1,'',12);
INSERT INTO mail VALUES(3,1,2,1700000003000,2,'',0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('accounts',2);
INSERT INTO sqlite_sequence VALUES('mail',3);
CREATE INDEX name_skeletons_by_account ON name_skeletons (account);
CREATE UNIQUE INDEX accounts_by_invitation ON accounts (invitation) WHERE invitation NOT NULL;
CREATE INDEX party_members_by_party ON party_members (party, seniority);
CREATE INDEX mail_by_sender ON mail (sender);
COMMIT;
PRAGMA application_id = 1198288749;
PRAGMA user_version = 4;

/* It holds:
level 1 7714baf7dad8387b caves 0 start 1,1 misty 0 daylit 0 danger 0
######################## ########################
#...+..............#...# #...'..............#...#
#...#..............#...# #...#..............#...#
######################## ########################
fixture 0 21,1 rat  1-1
fixture 2 7,2  antidote 2-2
loot 1,1 2 potion_heal dropped 1
loot 2,2 19 gold dropped 1
owned by 2 Bob
spawn 7,2 returns 1700000909000
rat home 21,1 goal 0,0 urge 0 energy 0 reload 0 asleep 0 at 21,1 health 1.0 dice 650bad297309ca69 statuses 0 0 0 0 0 0 0
spawn 21,1 returns 0
instance 2
#########################...+..............#...##.,.#..............#...#########################
loot 7,2 2 antidote dropped 0
loot 3,2 8 gold dropped 1
spawn 7,2 returns 0
rat home 21,1 goal 0,0 urge 0 energy 0 reload 0 asleep 0 summoned at 21,1 health 6.0 dice 650bad297309ca69 statuses 0 0 0 0 0 0 0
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
party 4d pace 2
member 2 Bob
member 1 ann
hero 1 ann ann barbarian at 7,2 health 0.31 dice d2e10b6ecb8d8c34 statuses 1 2 0 0 3 4 5
depth 1 layout 7714baf7dad8387b experience 95 deepest 2 gold 1234
mana 2.17 dark 1 hints 2 party 4d 1 12
likes 'bg' 3 1 1 1
in instance 2
down for 7 rounds
mail 0 from Bob 'in the record' amount 0
mail 1 from Bob '' amount 31
mail 0 from Bob 'в таблицата' amount 0
mail 1 from Bob '' amount 12
mail 2 from Bob '' amount 0
knows rage
knows whirlwind
dormant war_cry
carries 3 throwing_knife
carries 2 antidote
wears 1 hand_axe
wears 3 jerkin
wears 6 torch
quest cull 1 3 after scout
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
remembers 1:2,2 ,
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
