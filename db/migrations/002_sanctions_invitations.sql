-- Times are Unix seconds.

CREATE TABLE sanctions (
    subject TEXT NOT NULL, -- a folded name, an IPv4 address or an IPv6 /64
    kind    TEXT NOT NULL CHECK (kind IN ('ban', 'mute')),
    reason  TEXT NOT NULL,
    until   INTEGER NOT NULL,
    PRIMARY KEY (subject, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE invitations (
    digest TEXT PRIMARY KEY,
    until  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Of two who race to spend one invitation, the index lets the first through.
ALTER TABLE accounts ADD COLUMN invitation TEXT;
CREATE UNIQUE INDEX accounts_by_invitation ON accounts (invitation) WHERE invitation NOT NULL;
