-- Formats 1 to 3 stored only a party's id, in each member's record. Such a member is added here
-- when it next enters the game.
CREATE TABLE parties (
    id   INTEGER PRIMARY KEY,
    pace INTEGER NOT NULL -- a PartyPace
) STRICT;

CREATE TABLE party_members (
    hero      INTEGER PRIMARY KEY REFERENCES heroes ON DELETE CASCADE,
    party     INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    seniority INTEGER NOT NULL -- 0 for the member that joined first
) STRICT;
CREATE INDEX party_members_by_party ON party_members (party, seniority);

-- Messages for heroes that were not in memory. A login moves them into the hero's record.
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
CREATE INDEX mail_by_sender ON mail (sender);
