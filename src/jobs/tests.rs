use std::sync::Arc;
use std::time::{Duration, Instant};

use super::*;
use crate::games;
use crate::input::Size;
use crate::operation::{Answer, Instance, Task};
use crate::search::Budget;
use crate::store::{Owner, Status, Store, Visibility};

struct Broken;

impl Task for Broken {
    fn instance(&self) -> Option<Instance> {
        None
    }

    fn size(&self) -> Size {
        Size { height: 1, width: 1 }
    }

    fn run(&self, _: &Budget) -> Answer {
        panic!("a bug in a solver")
    }

    fn run_offline(&self, budget: &Budget) -> Answer {
        self.run(budget)
    }

    fn write_text(&self, result: &str) -> serde_json::Result<String> {
        Ok(result.into())
    }
}

const WAIT: Duration = Duration::from_secs(60);

async fn start() -> (tempfile::TempDir, Arc<Jobs>) {
    let folder = tempfile::tempdir().unwrap();
    let store =
        Store::open(&format!("sqlite://{}/jobs.db", folder.path().display())).await.unwrap();
    let settings = Settings {
        workers: 1,
        move_workers: 1,
        memory_mb: 64,
        max_queue: 10,
        max_time_limit_ms: 60_000,
        lease: WAIT,
        retention: None,
    };
    (folder, Jobs::start(store, settings))
}

fn sound() -> Submission {
    let endpoint = games::find("bimaru", "solve").unwrap();
    let fields = serde_json::from_str(endpoint.operation.example).unwrap();
    let client = Client { owner: Owner::Anonymous, name: None, identity: "test".into() };
    Submission::new(endpoint, fields, &client, 60_000).unwrap()
}

#[tokio::test]
async fn a_panic_fails_its_job_alone_and_frees_the_slot() {
    let (_folder, jobs) = start().await;
    let broken = Submission { task: Arc::new(Broken), ..sound() };
    let id = jobs.submit(broken, None, Instant::now(), WAIT).await.unwrap().spec.id;
    let failed = jobs.store.job(&id, &Visibility::Everything).await.unwrap().unwrap();
    assert_eq!(failed.status, Status::Failed);
    assert_eq!(failed.failure.unwrap().kind, "urn:solvery:internal");

    let next = jobs.submit(sound(), None, Instant::now(), WAIT).await.unwrap();
    assert_eq!(next.status, Status::Succeeded);
}

#[tokio::test]
async fn a_commit_whose_confirmation_was_lost_is_not_made_twice() {
    let (_folder, jobs) = start().await;
    let submission = sound();
    let committed = submission.job.clone();
    jobs.submit(submission, None, Instant::now(), WAIT).await.unwrap();
    assert!(jobs.store_move_again(&committed, None).await.is_ok());
}

#[tokio::test]
async fn a_store_error_keeps_the_databases_own() {
    let (_folder, jobs) = start().await;
    let twice = [sound().job];
    jobs.store.insert(twice.clone().into(), None).await.unwrap();
    let error = jobs.store.insert(twice.into(), None).await.unwrap_err();
    let crate::store::Error::Sql(cause) = &error else { panic!("{error}") };
    assert!(cause.as_database_error().unwrap().is_unique_violation());
}
