-- A dump of a version 1 database: three matches of a visit against Crazy, and a fourth unfinished.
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
INSERT INTO "matches" VALUES(1,'loss','2026-12-25T06:38:24+00:00','crazy',NULL,'{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":11,"prizes":[2,6,3,5,4,1],"rounds":[{"prize":2,"bids":[2,1],"order":null,"winner":0},{"prize":6,"bids":[6,3],"order":null,"winner":0},{"prize":3,"bids":[3,6],"order":null,"winner":1},{"prize":5,"bids":[5,5],"order":null,"winner":null},{"prize":4,"bids":[4,4],"order":null,"winner":null},{"prize":1,"bids":[1,2],"order":null,"winner":1}],"scores":[8,13],"winner":1,"checksum":"33fe7f014cadd857"}','[]','[]',0,'[1,2,3,4,5,6]',0);
INSERT INTO "matches" VALUES(2,'loss','2026-12-25T06:38:24+00:00','crazy',NULL,'{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":8369822175014403,"prizes":[5,4,1,6,3,2],"rounds":[{"prize":5,"bids":[5,5],"order":null,"winner":null},{"prize":4,"bids":[4,6],"order":null,"winner":1},{"prize":1,"bids":[1,1],"order":null,"winner":null},{"prize":6,"bids":[6,4],"order":null,"winner":0},{"prize":3,"bids":[3,2],"order":null,"winner":0},{"prize":2,"bids":[2,3],"order":null,"winner":1}],"scores":[10,11],"winner":1,"checksum":"59cd35a3c33ff7aa"}','[]','[1]',1,'[1,2,3,4,5,6]',0);
INSERT INTO "matches" VALUES(3,'loss','2026-12-25T06:38:24+00:00','crazy',NULL,'{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":3440670638427769,"prizes":[5,2,6,4,1,3],"rounds":[{"prize":5,"bids":[5,1],"order":null,"winner":0},{"prize":2,"bids":[2,3],"order":null,"winner":1},{"prize":6,"bids":[6,6],"order":null,"winner":null},{"prize":4,"bids":[4,4],"order":null,"winner":null},{"prize":1,"bids":[1,5],"order":null,"winner":1},{"prize":3,"bids":[3,2],"order":null,"winner":0}],"scores":[8,13],"winner":1,"checksum":"d8a8c0275e5f2c25"}','[]','[1,2]',2,'[1,2,3,4,5,6]',0);
INSERT INTO "matches" VALUES(4,'unfinished','2026-12-25T06:38:24+00:00','crazy',NULL,'{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}','{"format":"gops-record","version":1,"rules":{"cards":6,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":1189122707562572,"prizes":[6,4,2,3,1,5],"rounds":[{"prize":6,"bids":[6,6],"order":null,"winner":null}],"scores":[0,0],"winner":null,"checksum":"d597aa2606161f79"}','[5]','[1,2,3]',3,'[5,4,3,2,1,6]',1);
CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
CREATE UNIQUE INDEX one_unfinished ON matches (status) WHERE status = 'unfinished';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',4);
COMMIT;
