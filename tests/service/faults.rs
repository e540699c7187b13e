use serde_json::Value;

use crate::harness::*;

/// Posts until the server is gone, and gives the jobs that it acknowledged.
fn flood(api: &Api, query: &str) -> Vec<Value> {
    let post = |n: usize| {
        api.try_send("POST", &format!("{SOLVE}{query}"), puzzle(3 + n % 20).to_string().as_bytes())
            .ok()
    };
    let replies =
        (0..200).map_while(post).inspect(|reply| assert!(reply.status < 300, "{}", reply.text));
    replies.map(|reply| serde_json::from_str(&reply.text).unwrap()).collect()
}

#[test]
fn every_acknowledged_job_survives_kills_and_has_one_result() {
    for database in Database::each() {
        let mut acknowledged = Vec::new();
        for round in 1..=4 {
            let (server, api) = database.serve("--lease 1s");
            std::thread::scope(|scope| {
                let floods =
                    ["", "?wait=0", "", "?wait=0"].map(|query| scope.spawn(|| flood(&api, query)));
                let target = acknowledged.len() as i64 + 20 * round;
                eventually("there is load", || {
                    database.sql("SELECT count(*) FROM jobs") >= Some(target)
                });
                drop(server);
                acknowledged.extend(floods.into_iter().flat_map(|flood| flood.join().unwrap()));
            });
        }
        let (_server, api) = database.serve("");
        for seen in acknowledged {
            let job = api.finish(&format!("/v1/jobs/{}", text(&seen["id"])));
            assert_eq!(job["status"], "succeeded");
            assert!(seen["status"] != "succeeded" || seen == job);
        }
        let unequal =
            "SELECT (SELECT count(*) FROM runs) - count(*) FROM jobs WHERE status = 'succeeded'";
        assert_eq!(database.sql(unequal), Some(0));
    }
}

#[test]
fn a_frozen_worker_is_taken_over_and_cannot_overwrite_the_result() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let job = api.submit(COUNT, &endless(2000));
        let mut frozen = database.spawn("worker --lease 1s");
        api.await_status(&job, "running");
        // Frozen in the middle of a write, it would keep SQLite's one lock.
        eventually("it is frozen between writes", || {
            frozen.signal("STOP");
            let is_ready = api.send("GET", "/readyz", "").status == 200;
            if !is_ready {
                frozen.signal("CONT");
            }
            is_ready
        });
        let _heir = database.spawn("worker");
        let finished = api.finish(&job);
        assert_eq!(finished["status"], "timed_out");
        frozen.signal("CONT");
        frozen.await_log("the lease was lost");
        assert_eq!(api.get(&job), finished);
    }
}

#[test]
fn a_job_that_loses_five_leases_fails() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0 --lease 400ms");
        let job = api.submit(COUNT, &endless(600_000));
        for status in ["queued", "queued", "queued", "queued", "failed"] {
            let worker = database.spawn("worker");
            api.await_status(&job, "running");
            drop(worker);
            database.sql("UPDATE jobs SET lease_until = 0");
            api.await_status(&job, status);
        }
        let error = &api.get(&job)["error"];
        assert_eq!(error["type"], "urn:solvery:lease-lost");
        // A process of the first release shows the column as it is.
        assert_eq!(
            database.sql(&format!("SELECT count(*) FROM jobs WHERE error = '{error}'")),
            Some(1)
        );
    }
}

#[test]
fn a_job_that_is_cancelled_while_its_worker_is_dead_ends_as_cancelled() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let job = api.submit(COUNT, &endless(600_000));
        let worker = database.spawn("worker --lease 2s");
        api.await_status(&job, "running");
        drop(worker);
        // Even on its last lease, a cancel is no failure.
        database.sql("UPDATE jobs SET lost_leases = 4");
        let cancelled = api.cancel(&job);
        assert_eq!(cancelled["status"], "cancelled");
        assert!(cancelled["error"].is_null() && cancelled["finished_at"].is_string());
    }
}

#[test]
fn sigterm_hands_jobs_back_for_free_and_answers_those_who_wait() {
    for database in Database::each() {
        let (server, api) = database.serve("");
        std::thread::scope(|scope| {
            let waiter = scope.spawn(|| api.post(COUNT, &endless(600_000)));
            eventually("it runs", || column(&api.get("/v1/jobs")["jobs"], "status") == ["running"]);
            assert!(server.terminate().success());
            waiter.join().unwrap().expect(202);
        });
        assert_eq!(database.sql("SELECT lost_leases FROM jobs WHERE status = 'queued'"), Some(0));
        let (_server, api) = database.serve("");
        eventually("it runs again", || {
            column(&api.get("/v1/jobs")["jobs"], "status") == ["running"]
        });
    }
}

#[test]
fn a_failing_database_gives_503_and_everything_resumes() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        for fault in database.faults() {
            let running = api.submit(COUNT, &endless(1000));
            eventually("it has begun", || api.get(&running)["status"] != "queued");
            fault(true);
            assert_eq!(
                api.post(SOLVE, &puzzle(3)).expect(503)["type"],
                "urn:solvery:database-unavailable"
            );
            eventually("it is not ready", || api.send("GET", "/readyz", "").status == 503);
            api.get("/healthz");
            fault(false);
            eventually("it is ready", || api.send("GET", "/readyz", "").status == 200);
            assert_eq!(api.finish(&running)["status"], "timed_out");
            assert_eq!(api.finish(&api.submit(SOLVE, &puzzle(3)))["status"], "succeeded");
        }
    }
}

#[test]
fn processes_that_start_at_once_migrate_safely_and_share_the_work() {
    for database in Database::each() {
        let mut workers = [(); 4].map(|()| database.spawn("worker --workers 1"));
        let (_server, api) = database.serve("--workers 0");
        workers.iter_mut().for_each(|worker| _ = worker.await_log("waiting for jobs"));
        let batch = api.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 100])).expect(202);
        assert_eq!(
            api.finish(&format!("/v1/batches/{}", text(&batch["id"])))["counts"]["succeeded"],
            100
        );
        assert_eq!(database.sql("SELECT count(*) FROM runs"), Some(100));
        assert_eq!(database.sql("SELECT max(lost_leases) FROM jobs"), Some(0));
    }
}

#[test]
fn a_worker_leaves_a_newer_releases_jobs_alone() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let [unknown, known] = [3, 4].map(|width| api.submit(SOLVE, &puzzle(width)));
        database.sql("UPDATE jobs SET game = 'chess' WHERE size = '1x3'");
        database.sql("INSERT INTO _sqlx_migrations SELECT 9999, 'newer', installed_on, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1");
        let _worker = database.spawn("worker");
        assert_eq!(api.finish(&known)["status"], "succeeded");
        assert_eq!(api.get(&unknown)["status"], "queued");
    }
}

#[test]
fn a_worker_can_have_a_port_for_its_health_and_metrics() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 0");
    let mut worker = database.spawn("worker --workers 1 --listen 127.0.0.1:0");
    let monitor = Api::new(&worker.await_log("listening on http://"));
    monitor.get("/healthz");
    monitor.get("/readyz");
    monitor.post(SOLVE, &puzzle(3)).expect(404);
    api.submit(COUNT, &endless(600_000));
    monitor.await_metric("busy_workers 1");
    assert!(worker.terminate().success());
}
