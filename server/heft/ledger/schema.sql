CREATE TABLE worlds (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    system TEXT NOT NULL,
    settings TEXT NOT NULL,
    state TEXT NOT NULL
) STRICT;

-- Each creature as its table last described it.
CREATE TABLE creatures (
    world TEXT NOT NULL REFERENCES worlds ON DELETE CASCADE,
    uuid TEXT NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (world, uuid)
) STRICT;

-- What the GM entered in the roster, for an actor or for a single token.
CREATE TABLE entries (
    world TEXT NOT NULL REFERENCES worlds ON DELETE CASCADE,
    subject TEXT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (world, subject)
) STRICT;

-- One row a chat message. The long columns come last, so that a search does not read them.
CREATE TABLE attacks (
    seq INTEGER PRIMARY KEY,
    world TEXT NOT NULL REFERENCES worlds ON DELETE CASCADE,
    key TEXT NOT NULL,
    attacker TEXT NOT NULL,
    attention TEXT,
    names TEXT NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (world, key)
) STRICT;
CREATE INDEX attacks_in_order ON attacks (world, seq);
CREATE INDEX attacks_by_attacker ON attacks (world, attacker, seq);
CREATE INDEX attacks_for_the_gm ON attacks (world, attention, seq) WHERE attention IS NOT NULL;

-- Each held or queued attack, once for each of its targets.
CREATE TABLE waiting (
    world TEXT NOT NULL,
    creature TEXT NOT NULL,
    attack INTEGER NOT NULL REFERENCES attacks ON DELETE CASCADE,
    PRIMARY KEY (world, creature, attack)
) STRICT, WITHOUT ROWID;
CREATE INDEX waiting_by_attack ON waiting (attack);

CREATE TABLE revisions (
    attack INTEGER NOT NULL REFERENCES attacks ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    change TEXT NOT NULL,
    reason TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (attack, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE effects (
    number INTEGER PRIMARY KEY,
    world TEXT NOT NULL,
    attack INTEGER NOT NULL REFERENCES attacks ON DELETE CASCADE,
    id TEXT NOT NULL,
    slot TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'done', 'failed', 'dismissed', 'obsolete')),
    planned_at REAL NOT NULL,
    sent_to TEXT,
    counter INTEGER,
    reverses TEXT,
    receipt TEXT,
    payload TEXT NOT NULL
) STRICT;
CREATE INDEX effects_by_attack ON effects (attack);
CREATE INDEX effects_pending ON effects (world) WHERE state = 'pending';
CREATE INDEX effects_by_receipt ON effects (world, counter) WHERE counter IS NOT NULL;

-- From a creature's first attack until its next turn starts. The id is that attack's seq.
CREATE TABLE periods (
    id INTEGER PRIMARY KEY,
    world TEXT NOT NULL REFERENCES worlds ON DELETE CASCADE,
    creature TEXT NOT NULL,
    expiry TEXT NOT NULL,
    open INTEGER NOT NULL,
    penalty INTEGER NOT NULL
) STRICT;

-- A practice table's creatures and turn.
CREATE TABLE practice (
    world TEXT PRIMARY KEY REFERENCES worlds ON DELETE CASCADE,
    encounter TEXT NOT NULL
) STRICT;

CREATE TABLE pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash TEXT NOT NULL UNIQUE,
    origin TEXT NOT NULL,
    label TEXT NOT NULL,
    paired_at REAL NOT NULL
) STRICT;
