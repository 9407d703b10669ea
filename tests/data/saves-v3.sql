-- A dump of a version 3 database, with the same matches and tables as saves-v2-tables.sql, and a room.
PRAGMA application_id = 1735356531;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE accounts (
        account TEXT NOT NULL, match INTEGER NOT NULL, PRIMARY KEY (account, match)
    ) WITHOUT ROWID;
INSERT INTO "accounts" VALUES('',1);
INSERT INTO "accounts" VALUES('66d34fba71f8f450f7e45598853e53bf',1);
INSERT INTO "accounts" VALUES('66d34fba71f8f450f7e45598853e53bf',2);
INSERT INTO "accounts" VALUES('f01b57226261ae3756b93936e1c4e6b8',2);
INSERT INTO "accounts" VALUES('',3);
INSERT INTO "accounts" VALUES('',4);
INSERT INTO "accounts" VALUES('f01b57226261ae3756b93936e1c4e6b8',5);
INSERT INTO "accounts" VALUES('',6);
INSERT INTO "accounts" VALUES('f01b57226261ae3756b93936e1c4e6b8',6);
CREATE TABLE guests (account TEXT PRIMARY KEY, seen REAL NOT NULL) WITHOUT ROWID;
INSERT INTO "guests" VALUES('66d34fba71f8f450f7e45598853e53bf',1798678122.0);
INSERT INTO "guests" VALUES('f01b57226261ae3756b93936e1c4e6b8',1798678122.0);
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
        record TEXT NOT NULL,
        absences TEXT,
        finished_by INTEGER
    );
INSERT INTO "matches" VALUES(1,'unfinished','2026-12-31T00:48:41+00:00','[{"name":"North","account":""},{"name":"Jos\u00e9","account":"66d34fba71f8f450f7e45598853e53bf"}]','{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',1,'[4,0]',NULL,NULL,0,NULL,'[null,3]','[1]','[[1,2,3,4],[4,3,2,1]]',0,0,'[0,0]',NULL,NULL,3,1065795304,'{"format":"gops-record","version":1,"rules":{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":18446744073709551613,"prizes":[4,1,2,3],"rounds":[{"prize":4,"bids":[4,1],"order":null,"winner":0}],"scores":[4,0],"winner":null,"checksum":"41b1a6ba8d9f4f03"}',NULL,NULL);
INSERT INTO "matches" VALUES(2,'finished','2026-12-31T00:48:42+00:00','[{"name":"Jos\u00e9","account":"66d34fba71f8f450f7e45598853e53bf"},{"name":"West","account":"f01b57226261ae3756b93936e1c4e6b8"}]','{"cards":2,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',2,'[1,2]','["loss","win"]',NULL,0,NULL,'[null,null]','[]','[[1,2],[1,2]]',0,0,'[0,0]',NULL,NULL,4,491425072,'{"format":"gops-record","version":1,"rules":{"cards":2,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":18446744073709551615,"prizes":[1,2],"rounds":[{"prize":1,"bids":[2,1],"order":null,"winner":0},{"prize":2,"bids":[1,2],"order":null,"winner":1}],"scores":[1,2],"winner":1,"checksum":"d0025a300f1cba24"}',NULL,NULL);
INSERT INTO "matches" VALUES(3,'finished','2026-12-31T00:48:42+00:00','[{"name":"You","account":""},{"bot":"crazy"}]','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',3,'[0,0]','["draw","draw"]',NULL,0,NULL,'[null,null]','[]','[[1,2,3],[1,2,3]]',0,0,'[0,0]',NULL,NULL,3,294955061,'{"format":"gops-record","version":1,"rules":{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":0,"prizes":[3,1,2],"rounds":[{"prize":3,"bids":[3,3],"order":null,"winner":null},{"prize":1,"bids":[2,2],"order":null,"winner":null},{"prize":2,"bids":[1,1],"order":null,"winner":null}],"scores":[0,0],"winner":null,"checksum":"69947e594170468b"}',NULL,NULL);
INSERT INTO "matches" VALUES(4,'unfinished','2026-12-31T00:48:42+00:00','[{"name":"You","account":""},{"bot":"crazy"}]','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',1,'[1,0]',NULL,NULL,0,NULL,'[null,2]','[]','[[1,2,3],[1,2,3]]',0,1,'[0,0]',3,NULL,1,1957162791,'{"format":"gops-record","version":1,"rules":{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":3775842963495768,"prizes":[1,2,3],"rounds":[{"prize":1,"bids":[2,1],"order":null,"winner":0}],"scores":[1,0],"winner":null,"checksum":"1a2172c3320f8b26"}',NULL,NULL);
INSERT INTO "matches" VALUES(5,'unfinished','2026-12-31T00:48:42+00:00','[{"name":"West","account":"f01b57226261ae3756b93936e1c4e6b8"},{"name":"East","account":"f01b57226261ae3756b93936e1c4e6b8"}]','{"cards":3,"players":2,"ties":"first","first_to_target":false,"open_discards":true}',0,'[0,0]',NULL,NULL,0,NULL,'[3,null]','[0]','[[1,2,3],[1,2,3]]',1,0,'[0,0]',NULL,NULL,1,1933981413,'{"format":"gops-record","version":1,"rules":{"cards":3,"players":2,"ties":"first","first_to_target":false,"open_discards":true},"seed":1,"prizes":[3,1,2],"rounds":[],"scores":[0,0],"winner":null,"checksum":"06d99ddb7e948a71"}',NULL,NULL);
INSERT INTO "matches" VALUES(6,'abandoned','2026-12-31T00:48:42+00:00','[{"name":"North","account":""},{"name":"West","account":"f01b57226261ae3756b93936e1c4e6b8"}]','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',0,'[0,0]',NULL,NULL,0,NULL,'[null,null]','[]','[[1,2,3],[1,2,3]]',0,0,'[0,0]',NULL,NULL,0,1059841958,'{"format":"gops-record","version":1,"rules":{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true},"seed":2,"prizes":[2,1,3],"rounds":[],"scores":[0,0],"winner":null,"checksum":"524a24ad18694b8b"}',NULL,NULL);
CREATE TABLE server (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "server" VALUES('address','http://127.0.0.1:4646');
INSERT INTO "server" VALUES('key','kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk');
CREATE TABLE settings (
        account TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (account, name)
    ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('','level','"crazy"');
INSERT INTO "settings" VALUES('','name','"North"');
INSERT INTO "settings" VALUES('','remember','false');
INSERT INTO "settings" VALUES('','rules','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}');
INSERT INTO "settings" VALUES('','seats','["You","crazy"]');
INSERT INTO "settings" VALUES('66d34fba71f8f450f7e45598853e53bf','level','"normal"');
INSERT INTO "settings" VALUES('66d34fba71f8f450f7e45598853e53bf','lots','false');
INSERT INTO "settings" VALUES('66d34fba71f8f450f7e45598853e53bf','name','"Jos\u00e9"');
INSERT INTO "settings" VALUES('66d34fba71f8f450f7e45598853e53bf','rules','{"cards":2,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}');
INSERT INTO "settings" VALUES('66d34fba71f8f450f7e45598853e53bf','seats','["You","normal","normal"]');
INSERT INTO "settings" VALUES('f01b57226261ae3756b93936e1c4e6b8','name','"West"');
INSERT INTO "settings" VALUES('f01b57226261ae3756b93936e1c4e6b8','rules','{"cards":3,"players":2,"ties":"first","first_to_target":false,"open_discards":true}');
INSERT INTO "settings" VALUES('f01b57226261ae3756b93936e1c4e6b8','seats','["West","East"]');
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        host TEXT NOT NULL,
        seats TEXT NOT NULL,
        rules TEXT NOT NULL,
        lots INTEGER NOT NULL,
        remember INTEGER NOT NULL,
        seed TEXT,
        match_id INTEGER,
        rematch TEXT NOT NULL,
        used REAL NOT NULL,
        openings INTEGER NOT NULL,
        clock INTEGER,
        leavers TEXT NOT NULL DEFAULT '[]'
    ) WITHOUT ROWID;
INSERT INTO "tables" VALUES('8ATGnxhiizKZ','f01b57226261ae3756b93936e1c4e6b8','[{"name":"West","account":"f01b57226261ae3756b93936e1c4e6b8"},{"name":"East","account":"f01b57226261ae3756b93936e1c4e6b8"}]','{"cards":3,"players":2,"ties":"first","first_to_target":false,"open_discards":true}',1,0,'1',5,'[]',1.79867812259372782711e+09,1,NULL,'[]');
INSERT INTO "tables" VALUES('8mXz6Y5Onwj1','','[{"name":"North","account":""},{"name":"Jos\u00e9","account":"66d34fba71f8f450f7e45598853e53bf"}]','{"cards":4,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',0,0,'18446744073709551613',1,'[]',1.79867812249691510204e+09,1,NULL,'[]');
INSERT INTO "tables" VALUES('BKLOvdQp_1Du','','[{"name":"You","account":""},"crazy"]','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',0,1,'0',4,'[]',1.7986781225726287365e+09,1,NULL,'[]');
INSERT INTO "tables" VALUES('hjNUNPWHw7Av','66d34fba71f8f450f7e45598853e53bf','[{"name":"Jos\u00e9","account":"66d34fba71f8f450f7e45598853e53bf"},null,"hard"]','{"cards":5,"players":3,"ties":"first","first_to_target":true,"open_discards":true}',1,0,'18446744073709551614',NULL,'[]',1.79867812251427435874e+09,1,NULL,'[]');
INSERT INTO "tables" VALUES('i_YcIriuZjH3','','[{"name":"North","account":""},null]','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',0,0,'2',NULL,'[]',1.79867812259922385219e+09,1,NULL,'[]');
INSERT INTO "tables" VALUES('vp8xdQ1OI60p','66d34fba71f8f450f7e45598853e53bf','[{"name":"Jos\u00e9","account":"66d34fba71f8f450f7e45598853e53bf"},{"name":"West","account":"f01b57226261ae3756b93936e1c4e6b8"}]','{"cards":2,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',0,0,'18446744073709551615',2,'[1]',1.79867812252633380888e+09,1,NULL,'[]');
CREATE INDEX seated ON accounts (match);
CREATE INDEX unfinished ON matches (status) WHERE status = 'unfinished';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',6);
ALTER TABLE matches ADD COLUMN seeded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN last_bid REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN proxies TEXT NOT NULL DEFAULT '[]';
UPDATE matches SET seeded = 1 WHERE id IN (3, 4, 5, 6);
ALTER TABLE tables ADD COLUMN room TEXT;
CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        rules TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        clock INTEGER,
        ended INTEGER NOT NULL DEFAULT 0,
        used REAL NOT NULL
    ) WITHOUT ROWID;
CREATE TABLE entrants (
        room TEXT NOT NULL,
        number INTEGER NOT NULL,
        name TEXT NOT NULL,
        account TEXT,
        bot TEXT,
        status TEXT NOT NULL,
        PRIMARY KEY (room, number)
    ) WITHOUT ROWID;
CREATE TABLE pairings (
        room TEXT NOT NULL,
        round INTEGER NOT NULL,
        number INTEGER NOT NULL,
        first INTEGER NOT NULL,
        second INTEGER NOT NULL,
        table_id TEXT NOT NULL UNIQUE,
        match_id INTEGER,
        scores TEXT,
        results TEXT,
        PRIMARY KEY (room, round, number)
    ) WITHOUT ROWID;
INSERT INTO "rooms" VALUES('5c1ab5c1ab5c1ab5c1','Club night','{"cards":3,"players":2,"ties":"carry","first_to_target":false,"open_discards":true}',2,NULL,0,1798678122.0);
INSERT INTO "entrants" VALUES('5c1ab5c1ab5c1ab5c1',1,'José','66d34fba71f8f450f7e45598853e53bf',NULL,'in');
INSERT INTO "entrants" VALUES('5c1ab5c1ab5c1ab5c1',2,'West','f01b57226261ae3756b93936e1c4e6b8',NULL,'left');
INSERT INTO "entrants" VALUES('5c1ab5c1ab5c1ab5c1',3,'Easy',NULL,'easy','in');
INSERT INTO "pairings" VALUES('5c1ab5c1ab5c1ab5c1',1,1,1,2,'0a0a0a0a0a0a0a0a0a',2,NULL,NULL);
INSERT INTO "pairings" VALUES('5c1ab5c1ab5c1ab5c1',1,2,3,0,'0b0b0b0b0b0b0b0b0b',NULL,'[1,5]','["loss","win"]');
COMMIT;
