-- A dump of a version 2 database, as gops.play wrote it.
PRAGMA application_id = 1735356531;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE accounts (
        account TEXT NOT NULL, match INTEGER NOT NULL, PRIMARY KEY (account, match)
    ) WITHOUT ROWID;
INSERT INTO "accounts" VALUES('',1);
INSERT INTO "accounts" VALUES('',2);
INSERT INTO "accounts" VALUES('',3);
INSERT INTO "accounts" VALUES('',4);
INSERT INTO "accounts" VALUES('guest',4);
INSERT INTO "accounts" VALUES('',5);
CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        status TEXT NOT NULL CHECK (status IN ('unfinished', 'finished', 'abandoned', 'imported')),
        started TEXT NOT NULL,
        seats TEXT NOT NULL,
        rules TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        scores TEXT NOT NULL,
        results TEXT,
        resigned INTEGER,
        hinted INTEGER NOT NULL,
        cost REAL,
        bids TEXT NOT NULL,
        laid TEXT NOT NULL,
        hand_orders TEXT NOT NULL,
        lots INTEGER NOT NULL,
        number INTEGER NOT NULL,
        wins TEXT NOT NULL,
        follows INTEGER,
        table_path TEXT,
        revision INTEGER NOT NULL,
        checksum INTEGER,
        record TEXT NOT NULL
    );
INSERT INTO "matches" VALUES(1,'finished','2026-12-25T08:34:51+00:00','[{"name":"You","account":""},{"bot":"crazy"}]','{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',4,'[4,5]','["loss","win"]',NULL,0,0.0,'[null,null]','[]','[[1,2,3,4],[1,2,3,4]]',0,0,'[0,0]',NULL,NULL,4,2051126585,'{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":3,"prizes":[4,3,2,1],"rounds":[{"prize":4,"bids":[4,2],"order":null,"winner":0},{"prize":3,"bids":[3,3],"order":null,"winner":null},{"prize":2,"bids":[2,4],"order":null,"winner":1},{"prize":1,"bids":[1,1],"order":null,"winner":null}],"scores":[4,5],"winner":1,"checksum":"8f6a2939dc1066f7"}');
INSERT INTO "matches" VALUES(2,'finished','2026-12-25T08:34:51+00:00','[{"name":"You","account":""},{"bot":"crazy"}]','{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',1,'[0,0]','["loss","win"]',0,1,NULL,'[null,null]','[]','[[1,2,3,4],[1,2,3,4]]',0,1,'[0,1]',1,NULL,2,1083160918,'{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":6089172094986552,"prizes":[2,4,1,3],"rounds":[{"prize":2,"bids":[1,1],"order":null,"winner":null}],"scores":[0,0],"winner":null,"checksum":"7c382e08db10cf88"}');
INSERT INTO "matches" VALUES(3,'unfinished','2026-12-25T08:34:52+00:00','[{"name":"You","account":""},{"bot":"crazy"}]','{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',1,'[0,4]',NULL,NULL,0,NULL,'[null,1]','[]','[[4,3,2,1],[1,2,3,4]]',0,2,'[0,2]',1,NULL,1,4147560317,'{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":7861455805046201,"prizes":[4,2,3,1],"rounds":[{"prize":4,"bids":[1,2],"order":null,"winner":1}],"scores":[0,4],"winner":null,"checksum":"45b89d37cb8e4405"}');
INSERT INTO "matches" VALUES(4,'unfinished','2026-12-25T08:34:52+00:00','[{"name":"North","account":""},{"name":"Jos\u00e9","account":"guest"},{"bot":"easy"}]','{"cards":4,"players":3,"ties":"first","first_to_target":false,"open_discards":true}',1,'[0,2,0]',NULL,NULL,0,NULL,'[null,2,2]','[2,1]','[[1,2,3,4],[1,2,3,4],[1,2,3,4]]',0,0,'[0,0,0]',NULL,NULL,3,1649058423,'{"format":"gops-record","version":1,"rules":{"cards":4,"players":3,"ties":"first","first_to_target":false,"open_discards":true},"seed":5,"prizes":[2,4,3,1],"rounds":[{"prize":2,"bids":[4,4,3],"order":[2,1,0],"winner":1}],"scores":[0,2,0],"winner":null,"checksum":"cf6cceffb8637199"}');
INSERT INTO "matches" VALUES(5,'imported','2026-12-25T08:34:52+00:00','[{"name":"You","account":""},{"name":"Rival","account":null}]','{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',1,'[0,4]',NULL,NULL,0,NULL,'[null,null]','[]','[[1,2,3,4],[1,2,3,4]]',0,0,'[0,0]',NULL,NULL,0,3069214767,'{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":9,"prizes":[4,3,2,1],"rounds":[{"prize":4,"bids":[1,2],"order":null,"winner":1}],"scores":[0,4],"winner":null,"checksum":"d459f43c8abe6051"}');
CREATE TABLE settings (
        account TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (account, name)
    ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('','sound','false');
INSERT INTO "settings" VALUES('guest','level','"hard"');
CREATE INDEX seated ON accounts (match);
CREATE INDEX unfinished ON matches (status) WHERE status = 'unfinished';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',5);
COMMIT;
