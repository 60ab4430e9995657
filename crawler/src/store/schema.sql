-- Format 1. Times are Unix seconds. Blobs are packed: see pack.rs.

-- `run` counts crawls; `opened_at` is when the unfinished one began, if there is one; `break N`
-- is the last document that it had stored when run N resumed it.
CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The frontier: one row for each URL.
CREATE TABLE links (
    id            INTEGER PRIMARY KEY,
    url           TEXT NOT NULL UNIQUE,
    source        TEXT NOT NULL,
    state         TEXT NOT NULL,
    status        INTEGER,
    reason        TEXT,
    detail        TEXT NOT NULL,
    depth         INTEGER NOT NULL,
    in_links      INTEGER NOT NULL,
    referrer      INTEGER,          -- the link by which it was found
    referrers     TEXT NOT NULL,    -- a JSON array of the first links that lead to it
    failing_since INTEGER,
    in_index      INTEGER NOT NULL, -- whether the last accepted crawl gave it to the index
    run           INTEGER NOT NULL  -- the last crawl that met it
) STRICT;

-- A link's last good answer. Those of the unfinished crawl are pending, and replace the others
-- only when that crawl is accepted.
CREATE TABLE responses (
    link          INTEGER NOT NULL,
    pending       INTEGER NOT NULL,
    status        INTEGER NOT NULL,
    location      TEXT,
    content_type  TEXT,
    robots_tag    TEXT,
    etag          TEXT,
    last_modified TEXT,
    private       INTEGER NOT NULL,
    document      INTEGER,
    first_at      INTEGER NOT NULL,
    checked_at    INTEGER NOT NULL,
    changed_at    INTEGER NOT NULL,
    changes       INTEGER NOT NULL,
    PRIMARY KEY (link, pending)
) STRICT, WITHOUT ROWID;

-- Bodies. `digest` and `form` are a cache that holds only for the reader named by `reader`, so
-- their encoding is no part of the format.
CREATE TABLE documents (
    id     INTEGER PRIMARY KEY,
    hash   INTEGER NOT NULL,
    size   INTEGER NOT NULL,
    reader INTEGER,
    digest BLOB NOT NULL,
    form   BLOB NOT NULL,
    body   BLOB
) STRICT;

-- The sitemaps that each origin's robots.txt named in the last accepted crawl, one a line.
CREATE TABLE robots (
    origin   TEXT PRIMARY KEY,
    sitemaps TEXT NOT NULL
) STRICT, WITHOUT ROWID;
