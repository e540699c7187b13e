use std::future::{pending, ready};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::pool::Slots;
use super::*;
use crate::games;
use crate::input::{Notes, Size};
use crate::operation::{Answer, Fields, Format, Instance, Printout, Task};
use crate::search::{Budget, Resources};
use crate::store::{Among, NewJob, Owner, Sender, Status, Store, Visibility};

struct Broken;

impl Task for Broken {
    fn instance(&self) -> Option<Instance> {
        None
    }

    fn notes(&self) -> Notes {
        Notes::default()
    }

    fn size(&self) -> Size {
        Size { height: 1, width: 1 }
    }

    fn wanted_threads(&self) -> usize {
        1
    }

    fn run(&self, _: &Budget) -> Answer {
        panic!("a bug in a solver")
    }

    fn reply_bytes(&self) -> usize {
        0
    }

    fn run_to_text(&self, budget: &Budget) -> String {
        self.run(budget).result.to_string()
    }

    fn run_to_printout(&self, _: Format, _: &Budget) -> Printout {
        unreachable!("only a command prints")
    }

    fn adopt(&self, _: &str, _: bool, _: Format, _: &Budget) -> serde_json::Result<Printout> {
        unreachable!("only a command prints")
    }

    fn write_text(&self, result: &str) -> serde_json::Result<String> {
        Ok(result.into())
    }
}

const WAIT: Duration = Duration::from_secs(60);

async fn open() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}/jobs.db", folder.path().display());
    (folder, Store::open(&url).await.unwrap())
}

fn settings() -> Settings {
    Settings {
        house_workers: 1,
        workers: 1,
        move_workers: 1,
        memory_mb: 64,
        tables: None,
        serves_requests: true,
        max_queue: 10,
        max_time_limit_ms: 60_000,
        lease: WAIT,
        retention: None,
        webhook_hosts: Default::default(),
    }
}

async fn start() -> (tempfile::TempDir, Arc<Jobs>) {
    let (folder, store) = open().await;
    (folder, Jobs::start(store, settings()))
}

fn sound() -> Submission {
    let endpoint = games::find("bimaru", "solve").unwrap();
    let fields: Fields = serde_json::from_str(endpoint.operation.example).unwrap();
    let client =
        Client { owner: Owner::Anonymous, name: None, identity: "test".into(), is_organiser: true };
    Submission::new(endpoint, fields.into(), &client, &settings()).unwrap()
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
async fn a_thread_runs_the_line_past_a_panic_but_overtakes_nobody() {
    let slots = Slots::new(1, Resources::with_megabytes(64));
    let slot = slots.take().await;
    let [broken, next] = [Arc::new(Broken), sound().task].map(|task| slots.line_up(task, WAIT));
    let mut bare_slot = std::pin::pin!(slots.take());
    assert!(futures_util::poll!(&mut bare_slot).is_pending());
    let behind = slots.line_up(sound().task, WAIT);

    assert!(slots.run(slot, sound().task, WAIT).outcome().await.is_ok());
    assert!(broken.start(pending::<()>()).await.unwrap().outcome().await.is_err());
    assert!(next.start(pending::<()>()).await.unwrap().outcome().await.is_ok());
    let held = bare_slot.await;
    assert!(behind.start(ready(())).await.is_none());
    drop(held);
    assert_eq!(slots.busy(), 0);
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

/// Queues jobs that are labelled with their lane.
async fn queue(store: &Store, lane: &str, count: usize) {
    let job = |_| {
        let mut job = NewJob { sender: Sender(lane.into()), ..sound().job };
        job.spec.label = Some(lane.into());
        job
    };
    store.insert((0..count).map(job).collect(), None).await.unwrap();
}

/// Empties the queue, and gives the number of jobs before the lane's first.
async fn jobs_ahead_of(store: &Store, lane: &str) -> usize {
    let claims = store.claim(Among::All, 1000, WAIT).await.unwrap();
    claims.iter().position(|claim| claim.attempt.spec.label.as_deref() == Some(lane)).unwrap()
}

#[tokio::test]
async fn a_client_who_joins_while_jobs_are_claimed_is_not_overtaken_by_their_return() {
    let (_folder, store) = open().await;
    queue(&store, "greedy", 100).await;
    let held = store.claim(Among::All, 60, WAIT).await.unwrap();
    queue(&store, "modest", 1).await;
    store.return_unstarted(&held).await.unwrap();
    assert_eq!(jobs_ahead_of(&store, "modest").await, 1);
}

#[tokio::test]
async fn a_job_that_returns_to_a_queue_that_had_emptied_is_not_put_behind_it() {
    let (_folder, store) = open().await;
    queue(&store, "early", 50).await;
    let held = store.claim(Among::All, 50, WAIT).await.unwrap();
    queue(&store, "late", 100).await;
    store.return_unstarted(&held[49..]).await.unwrap();
    assert_eq!(jobs_ahead_of(&store, "early").await, 1);
}
