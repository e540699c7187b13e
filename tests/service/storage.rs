//! Writes that the database refuses, migrations that must wait, and a disk that fills.

use crate::harness::*;

/// Makes the database refuse each `event` on `jobs` whose `NEW` row meets the condition.
fn refuse(database: &Database, event: &str, condition: &str) {
    let action = match database.kind() {
        "SQLite" => "BEGIN SELECT RAISE(ABORT, 'refused'); END",
        _ => {
            database.sql(
                "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql \
                 AS $$ BEGIN RAISE check_violation; END $$",
            );
            "EXECUTE FUNCTION refuse()"
        }
    };
    database.sql(&format!(
        "CREATE TRIGGER refuse BEFORE {event} ON jobs FOR EACH ROW WHEN ({condition}) {action}"
    ));
}

#[test]
fn a_job_that_the_database_refuses_fails_no_other_of_its_group() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        refuse(&database, "INSERT", "NEW.size = '1x4'");
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..20).for_each(|_| _ = api.submit(SOLVE, &puzzle(3))));
            }
            for _ in 0..20 {
                api.post(&format!("{SOLVE}?wait=0"), &puzzle(4)).expect(500);
            }
        });
        assert_eq!(database.sql("SELECT count(*) FROM jobs"), Some(160));
        assert_eq!(database.sql("SELECT runs FROM instances"), Some(160));
        api.get("/readyz");
    }
}

#[test]
fn a_result_that_can_never_be_stored_fails_its_job_and_no_other() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        refuse(&database, "UPDATE", "NEW.size = '1x4' AND NEW.result IS NOT NULL");
        let requests = (0..100).map(|n| puzzle(if n % 10 == 0 { 4 } else { 3 }));
        let batch = api.post("/v1/batches", &batch_of("solve", requests)).expect(202);
        let counts = &api.finish(&format!("/v1/batches/{}", text(&batch["id"])))["counts"];
        assert_eq!([&counts["succeeded"], &counts["failed"]], [90, 10]);
        assert_eq!(database.sql("SELECT count(*) FROM runs"), Some(90));

        let failed = api.finish(&api.submit(SOLVE, &puzzle(4)));
        assert_eq!(failed["status"], "failed");
        assert_eq!(failed["error"]["type"], "urn:solvery:result-not-stored");
    }
}

#[test]
fn so_does_a_result_that_is_stored_together_with_its_job() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    refuse(&database, "INSERT", "NEW.result IS NOT NULL");
    // On a slow machine, a job may be stored as running first.
    eventually("one ends before it is stored", || {
        let job = api.post(SOLVE, &puzzle(3)).expect(200);
        assert_eq!(api.get(&format!("/v1/jobs/{}", text(&job["id"]))), job);
        job["error"]["type"] == "urn:solvery:result-not-stored"
    });
}

#[test]
fn sigterm_ends_a_start_up_that_waits_for_a_lock() {
    for database in Database::each() {
        let _lock = database.hold("CREATE TABLE jobs (id TEXT)");
        for command in ["serve --listen 127.0.0.1:0", "worker"] {
            let mut process = database.spawn(command);
            process.await_log("waiting for a lock");
            assert!(process.terminate().success());
        }
    }
}

#[test]
fn a_migration_says_that_it_waits_for_a_lock_and_then_goes_on() {
    for database in Database::each() {
        let lock = database.hold("CREATE TABLE jobs (id TEXT)");
        let mut server = database.spawn("serve --listen 127.0.0.1:0");
        server.await_log("waiting for a lock");
        drop(lock);
        let api = Api::new(&server.await_log("listening on http://"));
        api.post(SOLVE, &puzzle(3)).expect(200);
    }
}

#[cfg(target_os = "linux")]
mod small_disk {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// A server on SQLite, in a shell that has first run some set-up. Killed when dropped.
    struct Confined {
        child: Child,
        api: Api,
    }

    impl Confined {
        fn serve(database: &Database, mut shell: Command, set_up: &str) -> Self {
            let mut child = shell
                .args(["-c", &format!(r#"{set_up} && exec "$0" serve --listen 127.0.0.1:0"#)])
                .arg(env!("CARGO_BIN_EXE_solvery"))
                .env("DATABASE_URL", &database.url)
                .env_remove("RUST_LOG")
                // A limit on files would hold for a log file too.
                .stderr(Stdio::piped())
                .spawn()
                .unwrap();
            let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            let address = log.find_map(|line| Some(line.split_once("http://")?.1.to_owned()));
            std::thread::spawn(move || log.for_each(|line| println!("{line}")));
            Self { child, api: Api::new(&address.expect("it starts")) }
        }

        /// Solves until the disk is full of jobs, and gives their number. `free` must make room.
        fn fill_and_recover(&self, free: impl FnOnce()) -> usize {
            let api = &self.api;
            let replies = (0..20_000).map(|n| api.post(SOLVE, &puzzle(3 + n % 20)));
            let solved: Vec<_> = replies.take_while(|reply| reply.status < 300).collect();
            assert!(solved.len() < 20_000, "the disk never filled");
            api.send("GET", "/readyz", "").expect(503);

            free();
            eventually("it is ready", || api.send("GET", "/readyz", "").status == 200);
            api.post(SOLVE, &puzzle(3)).expect(200);
            for reply in &solved {
                let job = format!("/v1/jobs/{}", text(&reply.expect(reply.status)["id"]));
                assert_eq!(api.finish(&job)["status"], "succeeded");
            }
            solved.len()
        }
    }

    impl Drop for Confined {
        fn drop(&mut self) {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }

    /// A mebibyte holds the log of about 25 solves, or the rows of about a thousand.
    const FEWEST_SOLVES_IN_A_MEBIBYTE: usize = 400;

    #[test]
    fn a_log_that_meets_a_limit_on_files_starts_over() {
        let database = Database::sqlite();
        let set_up = "trap '' XFSZ && prlimit --pid $$ --fsize=1048576:";
        let server = Confined::serve(&database, Command::new("sh"), set_up);
        let solves = server.fill_and_recover(|| {
            let pid = server.child.id().to_string();
            let lift = Command::new("prlimit").args(["--pid", &pid, "--fsize=unlimited:"]).status();
            assert!(lift.unwrap().success());
        });
        assert!(solves >= FEWEST_SOLVES_IN_A_MEBIBYTE, "{solves}");
    }

    /// Unlike a limit on files, a full disk also keeps the checkpoint from growing the database.
    #[test]
    fn a_log_that_fills_the_disk_starts_over() {
        let database = Database::sqlite();
        let folder = database.folder.path().display();
        let shell = || {
            let mut shell = Command::new("unshare");
            shell.args(["--map-root-user", "--mount", "sh"]);
            shell
        };
        let mount = format!("mount -t tmpfs -o size=3m tmpfs {folder}");
        if !shell().args(["-c", &mount]).status().is_ok_and(|status| status.success()) {
            return println!("skipped: this system lets no user mount a disk of their own");
        }
        let set_up = format!("{mount} && head -c 1M /dev/zero > {folder}/clutter");
        let server = Confined::serve(&database, shell(), &set_up);
        let clutter = format!("/proc/{}/root{folder}/clutter", server.child.id());
        let solves = server.fill_and_recover(|| std::fs::remove_file(clutter).unwrap());
        assert!(solves >= 2 * FEWEST_SOLVES_IN_A_MEBIBYTE, "{solves}");
    }
}
