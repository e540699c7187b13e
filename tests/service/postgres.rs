//! What only Postgres has: row locks, backends, roles, and URLs with TLS.

use std::io::Write;
use std::net::TcpStream;
use std::process::Command;

use crate::harness::*;

/// Runs `body`, which is PL/pgSQL, before each row's `event`.
fn trigger(database: &Database, event: &str, table: &str, body: &str) {
    let name = format!("before_{event}_{table}");
    database.sql(&format!(
        "CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql \
         AS $$ BEGIN {body}; RETURN NEW; END $$; \
         CREATE OR REPLACE TRIGGER {name} BEFORE {event} ON {table} \
         FOR EACH ROW EXECUTE FUNCTION {name}()"
    ));
}

fn backends(database: &Database, condition: &str) -> i64 {
    let count = format!(
        "SELECT count(*) FROM pg_stat_activity \
         WHERE datname = current_database() AND application_name = 'solvery' AND {condition}"
    );
    database.sql(&count).unwrap()
}

fn await_readiness(api: &Api, status: u16) {
    eventually("readiness changes", || api.send("GET", "/readyz", "").status == status);
}

#[test]
fn a_group_locks_its_rows_in_one_order_however_its_writes_arrive() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("--workers 4");
        database.sql(
            r#"CREATE TABLE locks (step serial, xact bigint, rank int, key text[] COLLATE "C")"#,
        );
        let tables = [
            ("insert", "idempotency_keys", "true", "NEW.owner, NEW.name"),
            ("update", "jobs", "NEW.result IS NOT NULL", "NEW.id"),
            ("insert", "instances", "true", "NEW.id"),
            ("insert", "records", "true", "NEW.instance, NEW.scope"),
            ("insert", "timings", "true", "NEW.size, NEW.method, lpad(NEW.bucket::text, 9)"),
        ];
        for (rank, (event, table, condition, key)) in tables.into_iter().enumerate() {
            let note = format!(
                "INSERT INTO locks (xact, rank, key) \
                 SELECT txid_current(), {rank}, ARRAY[{key}] WHERE {condition}"
            );
            trigger(&database, event, table, &note);
        }

        let pairs = "SELECT count(*) FROM locks AS first JOIN locks AS next USING (xact) \
                     WHERE first.step < next.step AND";
        eventually("many groups have had several rows of each table", || {
            std::thread::scope(|scope| {
                for _ in 0..16 {
                    let keyed = api.with("idempotency-key", &fastrand::u64(..).to_string());
                    let request = puzzle(fastrand::usize(3..20));
                    scope.spawn(move || keyed.post(SOLVE, &request).expect(200));
                }
            });
            (0..tables.len()).all(|rank| {
                let both = format!("{pairs} first.rank = {rank} AND next.rank = {rank}");
                database.sql(&both) >= Some(100)
            })
        });
        let out_of_order = format!("{pairs} (first.rank, first.key) > (next.rank, next.key)");
        assert_eq!(database.sql(&out_of_order), Some(0));
    }
}

#[test]
fn a_cancel_locks_a_batchs_jobs_by_id_wherever_their_rows_lie() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("--workers 0");
        let batch = api.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 3])).expect(202);
        let [first, last] = [0, 2].map(|index| text(&batch["jobs"][index]["id"]));
        // An update moves the first job's row to the end of the table.
        database.sql(&format!("UPDATE jobs SET turn = 9 WHERE id = '{first}'"));

        let lock = database.hold(&format!("SELECT 1 FROM jobs WHERE id = '{first}' FOR UPDATE"));
        std::thread::scope(|scope| {
            let cancel = scope.spawn(|| api.cancel(&format!("/v1/batches/{}", text(&batch["id"]))));
            eventually("it waits", || backends(&database, "wait_event_type = 'Lock'") == 1);
            database.sql(&format!("SELECT 1 FROM jobs WHERE id = '{last}' FOR UPDATE NOWAIT"));
            drop(lock);
            assert_eq!(cancel.join().unwrap()["counts"]["cancelled"], 3);
        });
    }
}

#[test]
fn expiry_passes_over_locked_rows_and_comes_back_for_them() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("");
        for width in 3..6 {
            api.post(SOLVE, &puzzle(width)).expect(200);
        }
        database.sql(
            "INSERT INTO idempotency_keys (owner, name, request_hash, target, expires_at) \
             SELECT '', n, '', n, 0 FROM generate_series(1, 3) AS n; \
             INSERT INTO challenges \
             (id, game, size, difficulty, submitter, created_at, expires_at, puzzle) \
             SELECT n, '', '', '', '', 0, 0, '' FROM generate_series(1, 3) AS n",
        );
        let tables = ["idempotency_keys", "jobs", "challenges"];
        let each_has = |rows| {
            let count = |table| database.sql(&format!("SELECT count(*) FROM {table}"));
            tables.map(count) == [Some(rows); 3]
        };
        let locks = tables.map(|table| format!("SELECT FROM {table} LIMIT 1 FOR UPDATE"));
        let held = database.hold(&locks.join(";"));
        let _cleaner = database.spawn("serve --listen 127.0.0.1:0 --retention 1s");
        eventually("only the locked rows are left", || each_has(1));
        drop(held);
        eventually("none is left", || each_has(0));
    }
}

#[test]
fn a_deadlock_or_a_serialization_failure_is_retried_a_few_times() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("--workers 0");
        database.sql("CREATE SEQUENCE tries");
        let fail_at_first = |table, code, times: u32| {
            database.sql("ALTER SEQUENCE tries RESTART");
            let body =
                format!("IF nextval('tries') <= {times} THEN RAISE SQLSTATE '{code}'; END IF");
            trigger(&database, "insert", table, &body);
        };
        for code in ["40P01", "40001"] {
            fail_at_first("jobs", code, 4);
            api.submit(SOLVE, &puzzle(3));
        }
        fail_at_first("jobs", "40P01", 1000);
        api.post(&format!("{SOLVE}?wait=0"), &puzzle(3)).expect(503);
        assert_eq!(database.sql("SELECT last_value FROM tries"), Some(5));
        assert_eq!(database.sql("SELECT count(*) FROM jobs"), Some(2));

        fail_at_first("api_keys", "40P01", 4);
        assert!(database.command("keys create alice").status.success());
    }
}

#[test]
fn a_small_write_goes_before_the_batches_that_are_waiting() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("--workers 0");
        // Each batch has one job of this size, and so takes long to store.
        trigger(&database, "insert", "jobs", "PERFORM pg_sleep(1) WHERE NEW.size = '1x4'");
        let batch = batch_of("solve", vec![puzzle(3); 2000].into_iter().chain([puzzle(4)]));
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| api.post("/v1/batches", &batch).expect(202));
            }
            eventually("one is stored", || database.sql("SELECT count(*) FROM jobs") > Some(0));
            api.submit(SOLVE, &puzzle(5));
        });
        let commits = "SELECT count(DISTINCT xmin::text) FROM jobs";
        assert_eq!(database.sql(commits), Some(7));
        let last = "SELECT count(batch) FROM jobs \
                    WHERE xmin::text::bigint = (SELECT max(xmin::text::bigint) FROM jobs)";
        assert_eq!(database.sql(last), Some(2001));
    }
}

#[test]
fn abandoned_requests_add_no_backends_while_jobs_is_locked() {
    for database in Database::postgres() {
        let (server, api) = database.serve("--rate-limit 0");
        let _lock = database.hold("LOCK jobs");
        let waiting = || backends(&database, "wait_event_type = 'Lock'");
        for _ in 0..30 {
            let requests = ["GET /v1/jobs", "GET /readyz", "POST /v1/jobs/0/cancel"].map(|line| {
                let mut stream = TcpStream::connect(&api.address).unwrap();
                write!(stream, "{line} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
                stream
            });
            assert!(waiting() <= 6);
            drop(requests);
        }

        let newest = "SELECT max(extract(epoch FROM backend_start) * 1e6)::bigint \
                      FROM pg_stat_activity WHERE application_name = 'solvery' \
                      AND datname = current_database() AND wait_event_type = 'Lock'";
        let newest = database.sql(newest).unwrap();
        let as_old = format!(
            "wait_event_type = 'Lock' AND extract(epoch FROM backend_start) * 1e6 <= {newest}"
        );
        eventually("Postgres ends their statements", || {
            assert!(waiting() <= 6);
            backends(&database, &as_old) == 0
        });
        drop(server);
        eventually("a killed process leaves no backend", || backends(&database, "true") == 0);
    }
}

#[test]
fn statements_have_limits_but_migrations_have_none() {
    for database in Database::postgres() {
        let expect = |timeout: &str, interval: &str| {
            format!(
                "ASSERT current_setting('statement_timeout') = '{timeout}'; \
                 ASSERT current_setting('client_connection_check_interval') = '{interval}'"
            )
        };
        database.sql(&format!(
            "CREATE FUNCTION unlimited() RETURNS event_trigger LANGUAGE plpgsql \
             AS $$ BEGIN {}; END $$; \
             CREATE EVENT TRIGGER unlimited ON ddl_command_start EXECUTE FUNCTION unlimited()",
            expect("0", "0")
        ));
        assert!(database.command("keys list").status.success());

        trigger(&database, "insert", "api_keys", &expect("8s", "1s"));
        assert!(database.command("keys create alice").status.success());

        trigger(&database, "insert", "api_keys", &expect("3s", "1s"));
        let url = format!("{}&options=-c%20statement_timeout%3D3s", database.url);
        assert!(database.command(&format!("keys create bob --database {url}")).status.success());
    }
}

#[test]
fn a_role_that_may_not_create_runs_on_a_migrated_database() {
    for database in Database::postgres() {
        let (role, url) = database.create_role();
        database.sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
        let refusal = start(&database, &url, "").unwrap_err();
        assert!(refusal.contains("the database needs migrating"), "{refusal}");

        assert!(database.command("keys list").status.success());
        database.sql(&format!(
            "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role}"
        ));
        let (_server, api) = database.serve(&format!("--database {url}"));
        assert_eq!(api.finish(&api.submit(SOLVE, &puzzle(3)))["status"], "succeeded");
        api.get("/readyz");

        database.sql("DELETE FROM _sqlx_migrations WHERE version = 1");
        let refusal = start(&database, &url, "").unwrap_err();
        assert!(refusal.contains("the database needs migrating"), "{refusal}");
    }
}

#[test]
fn readiness_follows_the_tables_of_jobs_and_a_passing_refusal_loses_no_result() {
    for database in Database::postgres() {
        let (role, url) = database.create_role();
        assert!(database.command("keys list").status.success());
        database.sql(&format!("GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}"));
        let (_server, api) = database.serve(&format!("--database {url}"));

        let lock = database.hold("LOCK jobs IN SHARE MODE");
        await_readiness(&api, 503);
        drop(lock);
        await_readiness(&api, 200);

        for privilege in ["INSERT ON jobs", "UPDATE ON jobs", "INSERT ON timings"] {
            database.sql(&format!("REVOKE {privilege} FROM {role}"));
            await_readiness(&api, 503);
            database.sql(&format!("GRANT {privilege} TO {role}"));
            await_readiness(&api, 200);
        }
        assert_eq!(database.sql("SELECT count(*) FROM jobs"), Some(0));

        database.sql(&format!("CREATE SEQUENCE tries; GRANT ALL ON tries TO {role}"));
        let refuse_in_turn = "IF NEW.result IS NOT NULL THEN CASE nextval('tries') \
             WHEN 1 THEN RAISE disk_full; WHEN 2 THEN RAISE insufficient_privilege; \
             WHEN 3 THEN RAISE query_canceled; WHEN 4 THEN RAISE undefined_table; \
             ELSE NULL; END CASE; END IF";
        trigger(&database, "update", "jobs", refuse_in_turn);
        assert_eq!(api.finish(&api.submit(SOLVE, &puzzle(3)))["status"], "succeeded");
        assert_eq!(database.sql("SELECT attempt FROM jobs"), Some(1));
    }
}

/// Opens the database with `variables`, as in `PGPORT=1 PGUSER=me`, and gives any refusal.
fn start(database: &Database, url: &str, variables: &str) -> Result<(), String> {
    let output = Command::new(env!("CARGO_BIN_EXE_solvery"))
        .args(["keys", "list", "--database", url])
        .current_dir(database.folder.path())
        .env("HOME", database.folder.path())
        .envs(variables.split_whitespace().map(|pair| pair.split_once('=').unwrap()))
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

/// A URL, variables, and words of the refusal, which are empty if it should connect.
type Case<'a> = (String, &'a str, &'a str);

/// Together, since start-up tries for some seconds before it gives up on a server.
fn check_all<'a>(database: &Database, cases: impl IntoIterator<Item = Case<'a>>) {
    std::thread::scope(|scope| {
        for (url, variables, words) in cases {
            scope.spawn(move || match start(database, &url, variables) {
                Ok(()) => assert!(words.is_empty(), "{variables} {url} connects"),
                Err(refusal) => {
                    let is_expected = !words.is_empty() && refusal.contains(words);
                    assert!(is_expected, "{variables} {url}: {refusal}");
                    assert!(!refusal.contains("secret"), "{refusal}");
                }
            });
        }
    });
}

#[test]
fn what_would_not_be_honoured_is_refused_and_no_password_is_shown() {
    let with_query = [
        ("sslmod=require", "", "unknown parameter, \"sslmod\""),
        ("sslmode=requir", "", "sslmode is supported only as"),
        ("channel_binding=require", "", "channel_binding is supported only as"),
        ("gssencmode=require", "", "gssencmode is supported only as"),
        ("target_session_attrs=standby", "", "target_session_attrs is supported only as"),
        ("ssl_min_protocol_version=TLSv1.3", "", "ssl_min_protocol_version"),
        ("require_auth=scram-sha-256", "", "require_auth is not supported"),
        ("sslcrl=revoked.pem", "", "sslcrl is not supported"),
        ("sslpassword=secret", "", "sslpassword is not supported"),
        ("sslmode=require&sslrootcert=missing.crt", "", "cannot read the file of sslrootcert"),
        ("sslmode=require&sslrootcert=system", "", "needs sslmode=verify-full"),
        ("sslmode=verify-ca", "", "needs sslrootcert"),
        ("connect_timeout=soon", "", "connect_timeout"),
        ("host=localhost,localhost", "", "only one host"),
        ("password=top&secret", "", "not percent-encoded"),
        ("password=top#secret", "", "%23"),
        ("", "PGCHANNELBINDING=require", "PGCHANNELBINDING is supported only as"),
        ("sslmode=", "PGSSLMODE=requir", "PGSSLMODE is supported only as"),
        ("", "PGREQUIRESSL=1", "PGREQUIRESSL"),
        ("", "PGSERVICE=production", "PGSERVICE is not supported"),
        ("", "PGHOSTADDR=localhost", "PGHOSTADDR"),
    ];
    // A port that this test holds, so that a case that is let through reaches nobody else.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let cases = with_query.map(|(query, variables, words)| {
        (format!("postgres://me:secret@{address}/db?{query}"), variables, words)
    });
    let malformed = [
        (format!("postgres://me:top?secret@{address}/db"), "", "not percent-encoded"),
        (format!("postgres://me:top/secret@{address}/db"), "", "invalid port"),
        ("postgres:///db?host=/nowhere".into(), "PGPORT=none", "PGPORT"),
    ];
    check_all(&Database::sqlite(), cases.into_iter().chain(malformed));
}

#[test]
fn common_parameters_are_honoured() {
    for database in Database::postgres() {
        let read_only = "PGOPTIONS=--default_transaction_read_only=on";
        let cases = [
            ("connect_timeout=10&channel_binding=prefer&target_session_attrs=any", "", ""),
            ("connect_timeout=0&gssencmode=disable&keepalives=1&client_encoding=utf8", "", ""),
            ("options[search_path]=public&statement-cache-capacity=10", "PGDATA=unrelated", ""),
            ("channel_binding=disable", "PGCHANNELBINDING=require", ""),
            ("target_session_attrs=primary", "", ""),
            ("target_session_attrs=read-write", "", ""),
            ("target_session_attrs=read-write", read_only, "target_session_attrs rules out"),
        ];
        let url = |query| format!("{}&{query}", database.url);
        check_all(&database, cases.map(|(query, variables, words)| (url(query), variables, words)));

        let _server = database.serve(&format!("--database {}", url("application_name=mine")));
        let named = "SELECT count(*) FROM pg_stat_activity \
                     WHERE datname = current_database() AND application_name = 'mine'";
        assert!(database.sql(named) > Some(0));
    }
}

#[test]
fn the_servers_certificate_is_checked_as_the_url_asks() {
    for database in Database::postgres() {
        let is_ours = "SELECT count(*) WHERE current_setting('cluster_name') = 'throwaway'";
        if database.sql(is_ours) == Some(0) {
            return println!("skipped: it needs the certificates that .ci/postgres.sh makes");
        }
        database.fetch_file("authority.crt");
        database.fetch_file("other-authority.crt");
        let folder = database.folder.path();
        std::fs::write(folder.join("empty.crt"), "").unwrap();
        std::fs::create_dir_all(folder.join("home/.postgresql")).unwrap();
        std::fs::copy(folder.join("other-authority.crt"), folder.join("home/.postgresql/root.crt"))
            .unwrap();

        let right_name = "host=localhost&hostaddr=127.0.0.1";
        let wrong_name = "host=127.0.0.1";
        let untrusted = "UnknownIssuer";
        let cases = [
            (right_name, "sslmode=verify-full&sslrootcert=authority.crt", "", ""),
            (right_name, "sslmode=verify-full&sslrootcert=other-authority.crt", "", untrusted),
            (wrong_name, "sslmode=verify-full&sslrootcert=authority.crt", "", "not valid for name"),
            (right_name, "sslmode=verify-full&sslrootcert=empty.crt", "", "no certificate"),
            (right_name, "sslmode=verify-full", "", untrusted),
            (right_name, "sslrootcert=system", "", untrusted),
            (right_name, "", "PGSSLMODE=verify-full PGSSLROOTCERT=authority.crt", ""),
            (wrong_name, "sslmode=verify-ca&sslrootcert=authority.crt", "", ""),
            (wrong_name, "sslmode=verify-ca&sslrootcert=other-authority.crt", "", untrusted),
            (wrong_name, "sslmode=require", "", ""),
            (wrong_name, "sslmode=require&sslrootcert=authority.crt", "", ""),
            (wrong_name, "sslmode=require&sslrootcert=other-authority.crt", "", untrusted),
            (wrong_name, "sslmode=require", "PGSSLROOTCERT=other-authority.crt", untrusted),
            (wrong_name, "sslmode=require", "HOME=home", untrusted),
            (wrong_name, "sslrootcert=other-authority.crt", "", untrusted),
            (wrong_name, "sslmode=disable", "PGSSLROOTCERT=other-authority.crt", ""),
        ];
        let cases = cases.map(|(host, query, variables, words)| {
            (format!("{}&{host}&{query}", database.url), variables, words)
        });
        check_all(&database, cases);
    }
}
