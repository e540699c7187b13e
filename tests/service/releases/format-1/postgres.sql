SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    hash text NOT NULL,
    created_at bigint NOT NULL,
    revoked_at bigint
);
CREATE TABLE public.challenges (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text,
    game text NOT NULL COLLATE pg_catalog."C",
    size text NOT NULL COLLATE pg_catalog."C",
    difficulty text NOT NULL COLLATE pg_catalog."C",
    submitter text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    elapsed_micros bigint,
    puzzle text NOT NULL
);
CREATE TABLE public.idempotency_keys (
    owner text NOT NULL,
    name text NOT NULL,
    request_hash text NOT NULL,
    target text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.instances (
    id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    size text NOT NULL COLLATE pg_catalog."C",
    runs bigint NOT NULL,
    last_run_at bigint NOT NULL,
    puzzle text NOT NULL
);
CREATE TABLE public.jobs (
    id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    operation text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    size text NOT NULL COLLATE pg_catalog."C",
    instance text COLLATE pg_catalog."C",
    batch text COLLATE pg_catalog."C",
    owner text,
    submitter text,
    label text,
    public bigint NOT NULL,
    time_limit_ms bigint NOT NULL,
    lane text NOT NULL,
    turn bigint,
    attempt bigint NOT NULL,
    lease_until bigint,
    lost_leases bigint DEFAULT 0 NOT NULL,
    cancelling bigint DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL,
    finished_at bigint,
    queue_micros bigint,
    solve_micros bigint,
    request text NOT NULL,
    result text,
    progress text,
    error text
);
CREATE TABLE public.players (
    game text NOT NULL COLLATE pg_catalog."C",
    size text NOT NULL COLLATE pg_catalog."C",
    difficulty text NOT NULL COLLATE pg_catalog."C",
    submitter text NOT NULL,
    elapsed_micros bigint NOT NULL
);
CREATE TABLE public.readiness (
    checks bigint NOT NULL
);
CREATE TABLE public.records (
    instance text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL,
    solve_micros bigint NOT NULL,
    job text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    size text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL COLLATE pg_catalog."C",
    submitter text,
    result text
);
CREATE TABLE public.runs (
    instance text NOT NULL COLLATE pg_catalog."C",
    solve_micros bigint NOT NULL,
    job text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    size text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL COLLATE pg_catalog."C",
    submitter text
);
CREATE TABLE public.timings (
    game text NOT NULL COLLATE pg_catalog."C",
    operation text NOT NULL COLLATE pg_catalog."C",
    size text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL COLLATE pg_catalog."C",
    bucket bigint NOT NULL,
    jobs bigint NOT NULL,
    total_micros bigint NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'initial', '2026-12-25 13:54:26.679205+00', true, '\x1257102ce0563cb29c8d9fab8576ebb5591c325b6387519fe34c886848645ad167181e6e98d1dcb6169b22dd1e31f063', 142329841);
INSERT INTO public.api_keys VALUES ('066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', '00ea978e0015a767b38b10e032af4f8275542da4f33bc37982b701a4b5ce0331', 1798206866841575, NULL);
INSERT INTO public.challenges VALUES ('066375a98b036c29963bece5f5da7d588f3819', '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'tile-loop', '2x2', '', 'owner', 1798206867047806, 4102444800000000, 11319, '{"grid":[[4,3],[1,2]]}');
INSERT INTO public.challenges VALUES ('066375a98b627e29c3c384df0adf8390cabd1f', '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'tile-loop', '2x2', '', 'owner', 1798206867072011, 4102444800000000, NULL, '{"grid":[[3,2],[4,1]]}');
INSERT INTO public.idempotency_keys VALUES ('066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'once', '03e2005f49bfd71f258310aa6fe0d3f29b81e3e2fc45b38d4dbf12a1576d3891', '066375a98993857d4b276713f397e44118be4f', 4102444800000000);
INSERT INTO public.instances VALUES ('23c5191e4c1b3d6af21a5dd515dc8353', 'tile-loop', '2x2', 1, 1798206866937097, '{"grid":[[2,1],[3,4]]}');
INSERT INTO public.instances VALUES ('5433b1e2a47d8aa9f94ff4c1bb06b55e', 'yote', '5x6', 1, 1798206866940838, '{"rules":{"height":5,"width":6,"stones":12,"bonus":"required","bonus_from_reserve":false,"multi_jump":false,"draw_at":3,"quiet_limit":100,"quiet_result":"draw","blocked":"most_stones"},"position":{"board":["......","......","......","......","......"],"to_move":"O","reserve":{"O":12,"X":12},"quiet":0}}');
INSERT INTO public.instances VALUES ('ee2ceba52916011dcd296c5493d249b2', 'battleship', '3x3', 1, 1798206866942541, '{"rules":{"height":3,"width":3,"fleet":[2],"touching":true,"announce_sunk":true},"shots":[]}');
INSERT INTO public.instances VALUES ('fa6f9f838b616d72e61809ceb155bfd1', 'penguins', '3x3', 1, 1798206866944484, '{"board":3,"penguins":2,"variant":"original","points_to_win":3,"tie_limit":5}');
INSERT INTO public.instances VALUES ('0e73b93a94893c14cc18b4182d1631f8', 'tile-loop', '2x2', 1, 1798206867053472, '{"grid":[[4,3],[1,2]]}');
INSERT INTO public.instances VALUES ('85da91646ee4177a7f3180d68f0c5855', 'tile-loop', '2x2', 1, 1798206867076382, '{"grid":[[3,2],[4,1]]}');
INSERT INTO public.instances VALUES ('57956d42479b3c23034a7877a6e47741', 'bimaru', '16x16', 3, 1798206867087008, '{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"fleet":[4,3,3,2,2,2,1,1,1,1],"hints":[]}');
INSERT INTO public.instances VALUES ('18499f00b8d96c1f363300039fccabe3', 'bimaru', '1x3', 6, 1798206867437810, '{"rows":[2],"columns":[1,1,0],"fleet":[2],"hints":[]}');
INSERT INTO public.jobs VALUES ('066375a988fc0cc777865374213ab1139f34e6', 'bimaru', 'solve', 'succeeded', '1x3', '18499f00b8d96c1f363300039fccabe3', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', 'Zoë''s; --', 1, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866914323, 1798206866915662, 1094, 45, '{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]},"public":true,"label":"Zoë''s; --"}', '{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"auto","nodes":3}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98926801da92a9c18966fa8de9bd056', 'bimaru', 'solve', 'succeeded', '1x3', '18499f00b8d96c1f363300039fccabe3', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 1, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866925190, 1798206866925298, 20, 30, '{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]},"public":true,"method":"dfs"}', '{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"dfs","nodes":2}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98934ee620e0dc618ff1698729a0fc1', 'bimaru', 'count', 'timed_out', '16x16', '57956d42479b3c23034a7877a6e47741', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 1, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866928884, 1798206866931998, 12, 3044, '{"puzzle":{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]},"time_limit_ms":1}', '{"count":"2000","exact":false}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98955024a1d2af77540844cbd6fb868', 'tile-loop', 'solve', 'succeeded', '2x2', '23c5191e4c1b3d6af21a5dd515dc8353', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 1, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866937097, 1798206866937192, 33, 18, '{"puzzle":{"grid":[[2,1],[3,4]]},"public":true}', '{"outcome":"solved","moves":["0r"],"optimal":true,"lower_bound":1,"method":"search","reason":null}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98963a00ad08fe068f9cd33a4978148', 'yote', 'move', 'succeeded', '5x6', '5433b1e2a47d8aa9f94ff4c1bb06b55e', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 500, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866940838, 1798206866941132, 44, 96, '{"depth":1,"seed":1}', '{"move":"d1","position":{"board":["......","......","......","......","...O.."],"to_move":"X","reserve":{"O":11,"X":12},"quiet":0},"outcome":null,"score":0.03,"win_in":null,"loss_in":null,"line":["d1"],"depth":1,"nodes":61,"candidates":[{"move":"d1","score":0.03}],"seed":1,"rules":{"height":5,"width":6,"stones":12,"bonus":"required","bonus_from_reserve":false,"multi_jump":false,"draw_at":3,"quiet_limit":100,"quiet_result":"draw","blocked":"most_stones"}}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a9896a47db8f483a2e84bcb54bc46765', 'battleship', 'move', 'succeeded', '3x3', 'ee2ceba52916011dcd296c5493d249b2', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 500, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866942541, 1798206866942971, 17, 180, '{"rules":{"height":3,"width":3,"fleet":[2]},"seed":1}', '{"shot":{"row":1,"column":1},"probability":0.3333333333333333,"exact":true,"optimal":true,"expected_shots":4.5,"reason":null,"seed":1}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98971dfbb1402f0d97547e2fea004f1', 'penguins', 'explore', 'succeeded', '3x3', 'fa6f9f838b616d72e61809ceb155bfd1', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866944484, 1798206866945770, 14, 1092, '{"rules":{"penguins":2},"max_turns":1}', '{"states":"52","by_turn":["52"],"complete":false}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98993857d4b276713f397e44118be4f', 'bimaru', 'solve', 'succeeded', '1x3', '18499f00b8d96c1f363300039fccabe3', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866953100, 1798206866964096, 6996, 42, '{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}', '{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"auto","nodes":3}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a989f8870c9f01e770b489543873196a', 'bimaru', 'solve', 'succeeded', '1x3', '18499f00b8d96c1f363300039fccabe3', '066375a989f8d31ba4f1a35837560e90305b91', '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, 'batch 066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206866978993, 1798206866999228, 19959, 25, '{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}', '{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"auto","nodes":3}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98b1b970086ec21bf18f9b74ab686ff', 'tile-loop', 'solve', 'succeeded', '2x2', '0e73b93a94893c14cc18b4182d1631f8', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206867053472, 1798206867053553, 22, 14, '{"puzzle":{"grid":[[4,3],[1,2]]}}', '{"outcome":"solved","moves":["0r","0d","1d"],"optimal":true,"lower_bound":3,"method":"search","reason":null}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98b7512862fe6dc12ce1a9f19afc4ff', 'tile-loop', 'solve', 'succeeded', '2x2', '85da91646ee4177a7f3180d68f0c5855', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 0, 0, 1798206867076382, 1798206867076515, 31, 23, '{"puzzle":{"grid":[[3,2],[4,1]]}}', '{"outcome":"solved","moves":["1r","0d"],"optimal":true,"lower_bound":2,"method":"search","reason":null}', NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98b9e944e5c6fc699d8ba710fc6d4f2', 'bimaru', 'count', 'running', '16x16', '57956d42479b3c23034a7877a6e47741', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 500, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, 4102444800000000, 0, 0, 1798206867087008, NULL, 2222, NULL, '{"puzzle":{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]},"time_limit_ms":500}', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a98b80cfc8a58f40ea605d9da7dd655f', 'bimaru', 'count', 'failed', '16x16', '57956d42479b3c23034a7877a6e47741', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 1, NULL, 5, 0, 1798206867079383, 1798206867393176, 9847, NULL, '{"puzzle":{"rows":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"columns":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]}}', NULL, NULL, '{"type":"urn:solvery:lease-lost","title":"The job failed","status":500,"detail":"the job lost its worker 5 times, and is not tried again"}');
INSERT INTO public.jobs VALUES ('066375a9906a969978298cc4ab89e4d5bde4b5', 'bimaru', 'solve', 'cancelled', '1x3', '18499f00b8d96c1f363300039fccabe3', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', NULL, 0, NULL, 0, 1, 1798206867401374, 1798206867427208, NULL, NULL, '{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('066375a990f8eadeeca87a8f163e3a864b65cb', 'bimaru', 'solve', 'queued', '1x3', '18499f00b8d96c1f363300039fccabe3', NULL, '066375a987ae598a76fb1d9b52dccb7bcb5bb2', 'owner', NULL, 0, 10000, '066375a987ae598a76fb1d9b52dccb7bcb5bb2 owner', 1, 0, NULL, 0, 0, 1798206867437810, NULL, NULL, NULL, '{"puzzle":{"rows":[2],"columns":[1,1,0],"fleet":[2]}}', NULL, NULL, NULL);
INSERT INTO public.players VALUES ('tile-loop', '2x2', '', 'owner', 11319);
INSERT INTO public.readiness VALUES (0);
INSERT INTO public.records VALUES ('18499f00b8d96c1f363300039fccabe3', 'auto', 45, '066375a988fc0cc777865374213ab1139f34e6', 'bimaru', '1x3', 'auto', 'owner', NULL);
INSERT INTO public.records VALUES ('18499f00b8d96c1f363300039fccabe3', '', 30, '066375a98926801da92a9c18966fa8de9bd056', 'bimaru', '1x3', 'dfs', 'owner', '{"outcome":"solved","unique":true,"solutions":[{"grid":["lr."],"ships":[{"row":0,"column":0,"length":2,"direction":"across"}]}],"reason":null,"method":"dfs","nodes":2}');
INSERT INTO public.records VALUES ('18499f00b8d96c1f363300039fccabe3', 'dfs', 30, '066375a98926801da92a9c18966fa8de9bd056', 'bimaru', '1x3', 'dfs', 'owner', NULL);
INSERT INTO public.records VALUES ('23c5191e4c1b3d6af21a5dd515dc8353', '', 18, '066375a98955024a1d2af77540844cbd6fb868', 'tile-loop', '2x2', 'search', 'owner', '{"outcome":"solved","moves":["0r"],"optimal":true,"lower_bound":1,"method":"search","reason":null}');
INSERT INTO public.records VALUES ('23c5191e4c1b3d6af21a5dd515dc8353', 'search', 18, '066375a98955024a1d2af77540844cbd6fb868', 'tile-loop', '2x2', 'search', 'owner', NULL);
INSERT INTO public.runs VALUES ('18499f00b8d96c1f363300039fccabe3', 45, '066375a988fc0cc777865374213ab1139f34e6', 'bimaru', '1x3', 'auto', 'owner');
INSERT INTO public.runs VALUES ('18499f00b8d96c1f363300039fccabe3', 30, '066375a98926801da92a9c18966fa8de9bd056', 'bimaru', '1x3', 'dfs', 'owner');
INSERT INTO public.runs VALUES ('23c5191e4c1b3d6af21a5dd515dc8353', 18, '066375a98955024a1d2af77540844cbd6fb868', 'tile-loop', '2x2', 'search', 'owner');
INSERT INTO public.timings VALUES ('bimaru', 'solve', '1x3', 'auto', 192, 1, 45);
INSERT INTO public.timings VALUES ('bimaru', 'solve', '1x3', 'dfs', 171, 1, 30);
INSERT INTO public.timings VALUES ('tile-loop', 'solve', '2x2', 'search', 145, 1, 18);
INSERT INTO public.timings VALUES ('yote', 'move', '5x6', 'minimax', 230, 1, 96);
INSERT INTO public.timings VALUES ('battleship', 'move', '3x3', '', 262, 1, 180);
INSERT INTO public.timings VALUES ('penguins', 'explore', '3x3', 'decision_diagram', 353, 1, 1092);
INSERT INTO public.timings VALUES ('bimaru', 'solve', '1x3', 'auto', 188, 1, 42);
INSERT INTO public.timings VALUES ('bimaru', 'solve', '1x3', 'auto', 162, 1, 25);
INSERT INTO public.timings VALUES ('tile-loop', 'solve', '2x2', 'search', 133, 1, 14);
INSERT INTO public.timings VALUES ('tile-loop', 'solve', '2x2', 'search', 158, 1, 23);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (game, size, difficulty, submitter);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (instance, scope);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (instance, solve_micros, job);
ALTER TABLE ONLY public.timings
    ADD CONSTRAINT timings_pkey PRIMARY KEY (game, operation, size, method, bucket);
CREATE UNIQUE INDEX api_keys_by_name ON public.api_keys USING btree (name) WHERE (revoked_at IS NULL);
CREATE INDEX challenges_by_expiry ON public.challenges USING btree (expires_at);
CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at);
CREATE INDEX idempotency_keys_by_target ON public.idempotency_keys USING btree (target);
CREATE INDEX jobs_by_batch ON public.jobs USING btree (batch, id) WHERE (batch IS NOT NULL);
CREATE INDEX jobs_by_game ON public.jobs USING btree (game, id);
CREATE INDEX jobs_by_instance ON public.jobs USING btree (instance, id) WHERE (instance IS NOT NULL);
CREATE INDEX jobs_by_lane ON public.jobs USING btree (lane, turn) WHERE (turn IS NOT NULL);
CREATE INDEX jobs_by_owner ON public.jobs USING btree (owner, id) WHERE (owner IS NOT NULL);
CREATE INDEX jobs_by_status ON public.jobs USING btree (status, id);
CREATE INDEX jobs_by_turn ON public.jobs USING btree (turn, id) WHERE (turn IS NOT NULL);
CREATE INDEX players_by_time ON public.players USING btree (game, size, difficulty, elapsed_micros);
CREATE INDEX records_by_game ON public.records USING btree (scope, game, solve_micros, job);
CREATE INDEX records_by_size ON public.records USING btree (scope, game, size, solve_micros, job);
