BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO "_sqlx_migrations" VALUES(1,'initial','2026-12-25 13:54:26',1,X'BAE63D18D9D180F0A89239232BD37AF65F311B331E298DBFF30ED1113F91C894526622E5DE4870C5CBD6FE51B810003E',2600698);
CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT;
INSERT INTO "api_keys" VALUES('066375a97f4e269cb185e74e3708994e13b2c1','owner','621661fbd0806b15775acb351b3821dfb7609a18e3d0814f795bbdfced1122f5',1798206866299000,NULL);
CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    owner TEXT,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    submitter TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    elapsed_micros INTEGER,
    puzzle TEXT NOT NULL
) STRICT;
INSERT INTO "challenges" VALUES('066375a981f8396570603587eb466487cce9f6','066375a97f4e269cb185e74e3708994e13b2c1','tile-loop','2x2','','owner',1798206866454000,4102444800000000,11000,'{"grid":[[3,2],[4,1]]}');
INSERT INTO "challenges" VALUES('066375a9822d1a249c18e08f37718ff93a6d3b','066375a97f4e269cb185e74e3708994e13b2c1','tile-loop','2x2','','owner',1798206866468000,4102444800000000,NULL,'{"grid":[[4,1],[3,2]]}');
CREATE TABLE idempotency_keys (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    -- A job or a batch.
    target TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (owner, name)
) STRICT;
INSERT INTO "idempotency_keys" VALUES('066375a97f4e269cb185e74e3708994e13b2c1','once','03e2005f49bfd71f258310aa6fe0d3f29b81e3e2fc45b38d4dbf12a1576d3891','066375a980e9e415ac20a56b776e9ce9de1b1e',4102444800000000);
CREATE TABLE instances (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    runs INTEGER NOT NULL,
    last_run_at INTEGER NOT NULL,
    puzzle TEXT NOT NULL
) STRICT;
INSERT INTO "instances" VALUES('18499f00b8d96c1f363300039fccabe3','bimaru','1x3',6,1798206866609107,'{"rows":[2],"columns":[1,1,0],"fleet":[2],"hints":[]}');
INSERT INTO "instances" VALUES('57956d42479b3c23034a7877a6e47741','bimaru','16x16',3,1798206866489897,'{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"fleet":[4,3,3,2,2,2,1,1,1,1],"hints":[]}');
INSERT INTO "instances" VALUES('23c5191e4c1b3d6af21a5dd515dc8353','tile-loop','2x2',1,1798206866367822,'{"grid":[[2,1],[3,4]]}');
INSERT INTO "instances" VALUES('5433b1e2a47d8aa9f94ff4c1bb06b55e','yote','5x6',1,1798206866369970,'{"rules":{"height":5,"width":6,"stones":12,"bonus":"required","bonus_from_reserve":false,"multi_jump":false,"draw_at":3,"quiet_limit":100,"quiet_result":"draw","blocked":"most_stones"},"position":{"board":["......","......","......","......","......"],"to_move":"O","reserve":{"O":12,"X":12},"quiet":0}}');
INSERT INTO "instances" VALUES('ee2ceba52916011dcd296c5493d249b2','battleship','3x3',1,1798206866371467,'{"rules":{"height":3,"width":3,"fleet":[2],"touching":true,"announce_sunk":true},"shots":[]}');
INSERT INTO "instances" VALUES('fa6f9f838b616d72e61809ceb155bfd1','penguins','3x3',1,1798206866372831,'{"board":3,"penguins":2,"variant":"original","points_to_win":3,"tie_limit":5}');
INSERT INTO "instances" VALUES('85da91646ee4177a7f3180d68f0c5855','tile-loop','2x2',1,1798206866456508,'{"grid":[[3,2],[4,1]]}');
INSERT INTO "instances" VALUES('d00e50e4a19a9dad980920cd6b2f1fe8','tile-loop','2x2',1,1798206866469764,'{"grid":[[4,1],[3,2]]}');
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    operation TEXT NOT NULL,
    status TEXT NOT NULL,
    size TEXT NOT NULL,
    instance TEXT,
    batch TEXT,
    owner TEXT,
    submitter TEXT,
    label TEXT,
    public INTEGER NOT NULL,
    time_limit_ms INTEGER NOT NULL,
    -- Clients take turns, each in a lane of its own. Only a queued job has a turn.
    lane TEXT NOT NULL,
    turn INTEGER,
    -- Every claim raises the attempt, and every write by a worker checks it.
    attempt INTEGER NOT NULL,
    lease_until INTEGER,
    lost_leases INTEGER NOT NULL DEFAULT 0,
    cancelling INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    finished_at INTEGER,
    queue_micros INTEGER,
    solve_micros INTEGER,
    request TEXT NOT NULL,
    result TEXT,
    progress TEXT,
    error TEXT
) STRICT;
INSERT INTO "jobs" VALUES('066375a9807072cb8e20828dd2e268b3134d50','bimaru','solve','succeeded','1x3','18499f00b8d96c1f363300039fccabe3',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner','Zoë''s; --',1,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866354308,1798206866356215,241,86,'{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]},"public":true,"label":"Zoë''s; --"}','{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"auto","nodes":3}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a98086cfe299452ea9a103dcc8ece2ab','bimaru','solve','succeeded','1x3','18499f00b8d96c1f363300039fccabe3',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,1,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866360023,1798206866360240,31,43,'{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]},"public":true,"method":"dfs"}','{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"dfs","nodes":2}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a9809007292fd589591deba768d1610b','bimaru','count','timed_out','16x16','57956d42479b3c23034a7877a6e47741',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,1,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866362384,1798206866365556,17,3106,'{"puzzle":{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]},"time_limit_ms":1}','{"count":"2000","exact":false}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a980a5479aaf68550929f48c07c760e2','tile-loop','solve','succeeded','2x2','23c5191e4c1b3d6af21a5dd515dc8353',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,1,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866367822,1798206866367940,12,67,'{"puzzle":{"grid":[[2,1],[3,4]]},"public":true}','{"outcome":"solved","moves":["0r"],"optimal":true,"lower_bound":1,"method":"search","reason":null}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a980adab3c48e8d6b47c4aae4c6b6c62','yote','move','succeeded','5x6','5433b1e2a47d8aa9f94ff4c1bb06b55e',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,500,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866369970,1798206866370347,36,113,'{"depth":1,"seed":1}','{"move":"d1","position":{"board":["......","......","......","......","...O.."],"to_move":"X","reserve":{"O":11,"X":12},"quiet":0},"outcome":null,"score":0.03,"win_in":null,"loss_in":null,"line":["d1"],"depth":1,"nodes":61,"candidates":[{"move":"d1","score":0.03}],"seed":1,"rules":{"height":5,"width":6,"stones":12,"bonus":"required","bonus_from_reserve":false,"multi_jump":false,"draw_at":3,"quiet_limit":100,"quiet_result":"draw","blocked":"most_stones"}}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a980b38459e351634d72e43666a62b04','battleship','move','succeeded','3x3','ee2ceba52916011dcd296c5493d249b2',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,500,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866371467,1798206866371861,38,207,'{"rules":{"height":3,"width":3,"fleet":[2]},"seed":1}','{"shot":{"row":1,"column":1},"probability":0.3333333333333333,"exact":true,"optimal":true,"expected_shots":4.5,"reason":null,"seed":1}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a980b8d8cd8634a9a4c8152c0f145d54','penguins','explore','succeeded','3x3','fa6f9f838b616d72e61809ceb155bfd1',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866372831,1798206866374196,14,1314,'{"rules":{"penguins":2},"max_turns":1}','{"states":"52","by_turn":["52"],"complete":false}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a980e9e415ac20a56b776e9ce9de1b1e','bimaru','solve','succeeded','1x3','18499f00b8d96c1f363300039fccabe3',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866385391,1798206866399281,13767,19,'{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}','{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"auto","nodes":3}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a981426726ed6349fb6038518247d9f0','bimaru','solve','succeeded','1x3','18499f00b8d96c1f363300039fccabe3','066375a98142b61be28b3f9b29286cd100c14d','066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'batch 066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866408049,1798206866411326,2990,22,'{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}','{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"auto","nodes":3}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a981ffb5f0cab3419a6561720f3c19c1','tile-loop','solve','succeeded','2x2','85da91646ee4177a7f3180d68f0c5855',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866456508,1798206866456615,24,20,'{"puzzle":{"grid":[[3,2],[4,1]]}}','{"outcome":"solved","moves":["1r","0d"],"optimal":true,"lower_bound":2,"method":"search","reason":null}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a982337c598b59afaf41c095f10a2a22','tile-loop','solve','succeeded','2x2','d00e50e4a19a9dad980920cd6b2f1fe8',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,0,0,1798206866469764,1798206866469957,102,20,'{"puzzle":{"grid":[[4,1],[3,2]]}}','{"outcome":"solved","moves":["0r","1d"],"optimal":true,"lower_bound":2,"method":"search","reason":null}',NULL,NULL);
INSERT INTO "jobs" VALUES('066375a9823d5971b45959fa0b675f8990d26b','bimaru','count','failed','16x16','57956d42479b3c23034a7877a6e47741',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,NULL,5,0,1798206866472294,1798206866576000,17740,NULL,'{"puzzle":{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]}}',NULL,NULL,'{"type":"urn:solvery:lease-lost","title":"The job failed","status":500,"detail":"the job lost its worker 5 times, and is not tried again"}');
INSERT INTO "jobs" VALUES('066375a98282200aff66f3145048b8b60eb452','bimaru','count','running','16x16','57956d42479b3c23034a7877a6e47741',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,500,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,1,4102444800000000,0,0,1798206866489897,NULL,137,NULL,'{"puzzle":{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]},"time_limit_ms":500}',NULL,NULL,NULL);
INSERT INTO "jobs" VALUES('066375a9843d1a7a4dc0f837221eb415774e99','bimaru','solve','cancelled','1x3','18499f00b8d96c1f363300039fccabe3',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',NULL,0,NULL,0,1,1798206866603306,1798206866606000,NULL,NULL,'{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}',NULL,NULL,NULL);
INSERT INTO "jobs" VALUES('066375a98453cca5e175e6e35410c3ce8e159b','bimaru','solve','queued','1x3','18499f00b8d96c1f363300039fccabe3',NULL,'066375a97f4e269cb185e74e3708994e13b2c1','owner',NULL,0,10000,'066375a97f4e269cb185e74e3708994e13b2c1 owner',1,0,NULL,0,0,1798206866609107,NULL,NULL,NULL,'{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}',NULL,NULL,NULL);
CREATE TABLE players (
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    submitter TEXT NOT NULL,
    elapsed_micros INTEGER NOT NULL,
    PRIMARY KEY (game, size, difficulty, submitter)
) STRICT;
INSERT INTO "players" VALUES('tile-loop','2x2','','owner',11000);
CREATE TABLE readiness (checks INTEGER NOT NULL) STRICT;
INSERT INTO "readiness" VALUES(0);
CREATE TABLE records (
    instance TEXT NOT NULL,
    scope TEXT NOT NULL,
    solve_micros INTEGER NOT NULL,
    job TEXT NOT NULL,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    method TEXT NOT NULL,
    submitter TEXT,
    result TEXT,
    PRIMARY KEY (instance, scope)
) STRICT;
INSERT INTO "records" VALUES('18499f00b8d96c1f363300039fccabe3','',43,'066375a98086cfe299452ea9a103dcc8ece2ab','bimaru','1x3','dfs','owner','{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"dfs","nodes":2}');
INSERT INTO "records" VALUES('18499f00b8d96c1f363300039fccabe3','auto',86,'066375a9807072cb8e20828dd2e268b3134d50','bimaru','1x3','auto','owner',NULL);
INSERT INTO "records" VALUES('18499f00b8d96c1f363300039fccabe3','dfs',43,'066375a98086cfe299452ea9a103dcc8ece2ab','bimaru','1x3','dfs','owner',NULL);
INSERT INTO "records" VALUES('23c5191e4c1b3d6af21a5dd515dc8353','',67,'066375a980a5479aaf68550929f48c07c760e2','tile-loop','2x2','search','owner','{"outcome":"solved","moves":["0r"],"optimal":true,"lower_bound":1,"method":"search","reason":null}');
INSERT INTO "records" VALUES('23c5191e4c1b3d6af21a5dd515dc8353','search',67,'066375a980a5479aaf68550929f48c07c760e2','tile-loop','2x2','search','owner',NULL);
CREATE TABLE runs (
    instance TEXT NOT NULL,
    solve_micros INTEGER NOT NULL,
    job TEXT NOT NULL,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    method TEXT NOT NULL,
    submitter TEXT,
    PRIMARY KEY (instance, solve_micros, job)
) STRICT, WITHOUT ROWID;
INSERT INTO "runs" VALUES('18499f00b8d96c1f363300039fccabe3',43,'066375a98086cfe299452ea9a103dcc8ece2ab','bimaru','1x3','dfs','owner');
INSERT INTO "runs" VALUES('18499f00b8d96c1f363300039fccabe3',86,'066375a9807072cb8e20828dd2e268b3134d50','bimaru','1x3','auto','owner');
INSERT INTO "runs" VALUES('23c5191e4c1b3d6af21a5dd515dc8353',67,'066375a980a5479aaf68550929f48c07c760e2','tile-loop','2x2','search','owner');
CREATE TABLE timings (
    game TEXT NOT NULL,
    operation TEXT NOT NULL,
    size TEXT NOT NULL,
    method TEXT NOT NULL,
    bucket INTEGER NOT NULL,
    jobs INTEGER NOT NULL,
    total_micros INTEGER NOT NULL,
    PRIMARY KEY (game, operation, size, method, bucket)
) STRICT, WITHOUT ROWID;
INSERT INTO "timings" VALUES('battleship','move','3x3','',269,1,207);
INSERT INTO "timings" VALUES('bimaru','solve','1x3','auto',148,1,19);
INSERT INTO "timings" VALUES('bimaru','solve','1x3','auto',156,1,22);
INSERT INTO "timings" VALUES('bimaru','solve','1x3','auto',224,1,86);
INSERT INTO "timings" VALUES('bimaru','solve','1x3','dfs',189,1,43);
INSERT INTO "timings" VALUES('penguins','explore','3x3','decision_diagram',362,1,1314);
INSERT INTO "timings" VALUES('tile-loop','solve','2x2','search',151,2,40);
INSERT INTO "timings" VALUES('tile-loop','solve','2x2','search',212,1,67);
INSERT INTO "timings" VALUES('yote','move','5x6','minimax',238,1,113);
CREATE UNIQUE INDEX api_keys_by_name ON api_keys (name) WHERE revoked_at IS NULL;
CREATE INDEX jobs_by_turn ON jobs (turn, id) WHERE turn IS NOT NULL;
CREATE INDEX jobs_by_lane ON jobs (lane, turn) WHERE turn IS NOT NULL;
CREATE INDEX jobs_by_status ON jobs (status, id);
CREATE INDEX jobs_by_game ON jobs (game, id);
CREATE INDEX jobs_by_instance ON jobs (instance, id) WHERE instance IS NOT NULL;
CREATE INDEX jobs_by_batch ON jobs (batch, id) WHERE batch IS NOT NULL;
CREATE INDEX jobs_by_owner ON jobs (owner, id) WHERE owner IS NOT NULL;
CREATE INDEX idempotency_keys_by_target ON idempotency_keys (target);
CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);
CREATE INDEX records_by_game ON records (scope, game, solve_micros, job);
CREATE INDEX records_by_size ON records (scope, game, size, solve_micros, job);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);
CREATE INDEX players_by_time ON players (game, size, difficulty, elapsed_micros);
COMMIT;
