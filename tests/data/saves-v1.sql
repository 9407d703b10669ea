-- A dump of a version 1 database, as gops play wrote it.
PRAGMA application_id = 1735356531;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        status TEXT NOT NULL
            CHECK (status IN ('unfinished', 'abandoned', 'imported', 'win', 'loss', 'draw')),
        started TEXT NOT NULL,
        difficulty TEXT,
        table_path TEXT,
        rules TEXT NOT NULL,
        record TEXT NOT NULL,
        bot_bids TEXT NOT NULL,
        memory TEXT NOT NULL,
        number INTEGER NOT NULL,
        hand_order TEXT NOT NULL,
        hinted INTEGER NOT NULL
    );
INSERT INTO "matches" VALUES(1,'win','2026-12-25T01:18:43+00:00','easy',NULL,'{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":2,"prizes":[3,1,2,4],"rounds":[{"prize":3,"bids":[1,3],"order":null,"winner":1},{"prize":1,"bids":[2,4],"order":null,"winner":1},{"prize":2,"bids":[3,1],"order":null,"winner":0},{"prize":4,"bids":[4,2],"order":null,"winner":0}],"scores":[6,4],"winner":0,"checksum":"bef0fcfe0cfe21b4"}','[]','[]',0,'[1,2,3,4]',0);
INSERT INTO "matches" VALUES(2,'abandoned','2026-12-25T01:18:43+00:00','easy',NULL,'{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":4232652656185467,"prizes":[1,2,3,4],"rounds":[{"prize":1,"bids":[2,4],"order":null,"winner":1}],"scores":[0,1],"winner":null,"checksum":"b9dc51d7324425a0"}','[2]','[]',1,'[1,2,3,4]',0);
INSERT INTO "matches" VALUES(3,'unfinished','2026-12-25T01:18:43+00:00','normal',NULL,'{"cards":13,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":13,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":3,"prizes":[4,5,11,1,3,7,6,2,13,12,8,10,9],"rounds":[{"prize":4,"bids":[13,4],"order":null,"winner":0}],"scores":[4,0],"winner":null,"checksum":"fbbb2d98e8c45968"}','[5]','[]',0,'[1,2,3,4,5,6,7,8,9,10,11,12,13]',0);
CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
INSERT INTO "settings" VALUES('sound',0);
CREATE UNIQUE INDEX one_unfinished ON matches (status) WHERE status = 'unfinished';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',3);
COMMIT;
