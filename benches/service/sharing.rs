//! What one client gets while another keeps the server busy.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::*;
use crate::sorted_ms;

fn report(work: &str, times: &[f64]) {
    let median = times[times.len() / 2];
    println!("{work}: median {median:.1} ms, the slowest {:.1} ms", times[times.len() - 1]);
}

/// The target is a second.
pub fn quick(database: &Database) {
    let (_server, api) = database.serve("--workers 0");
    let _worker = database.spawn("worker");
    let long = with(endless(600_000), "submitter", "hog");
    api.post("/v1/batches", &batch_of("count", vec![long.clone(); 100])).expect(202);
    for _ in 0..6 {
        api.submit(COUNT, &long);
    }
    report(
        "a solve that is waited for",
        &sorted_ms(50, &|| api.post(SOLVE, &puzzle(3)).expect(200)),
    );
    report("one that is fetched", &sorted_ms(50, &|| api.finish(&api.submit(SOLVE, &puzzle(3)))));
    report("a job of 100 ms", &sorted_ms(20, &|| api.post(COUNT, &endless(100)).expect(200)));
}

/// The target is that they do not wait for the formulas, and that the peak is under 384 MB.
pub fn cheap(database: &Database) {
    let (server, api) = database.serve("--memory-mb 128");
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for _ in 0..40 {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    api.post(CNF, &large_formula());
                }
            });
        }
        std::thread::sleep(Duration::from_secs(2));
        let position = || api.post("/v1/yote/position", &json!({})).expect(200);
        report("yote/position beside forty large formulas", &sorted_ms(2000, &position));
        is_over.store(true, Relaxed);
    });
    println!("the peak: {} MB", server.peak_megabytes());
}

/// The target is 5% of a core. It needs `ulimit -n` above 2,000.
pub fn waiters(database: &Database) {
    let (server, api) = database.serve("--workers 0");
    let batch = api.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 2000])).expect(202);
    let wait_for =
        |id| api.send_and_leave_unread("GET", &format!("/v1/jobs/{}?wait=600", text(id)), "");
    let ids = column(&batch["jobs"], "id");
    let _waiting: Vec<_> = ids.iter().map(wait_for).collect();
    std::thread::sleep(Duration::from_secs(2));

    let began = Instant::now();
    let before = processor_seconds(&server.read_proc("stat"));
    std::thread::sleep(Duration::from_secs(10));
    let share =
        (processor_seconds(&server.read_proc("stat")) - before) / began.elapsed().as_secs_f64();
    println!("2,000 idle waiters: {:.1}% of a core", 100.0 * share);
}

/// From the text of Linux's `stat` file.
fn processor_seconds(stat: &str) -> f64 {
    const TICKS_PER_SECOND: f64 = 100.0;
    // The 14th and 15th fields are the ticks in user and in kernel mode.
    let ticks = stat.split(' ').skip(13).take(2);
    ticks.map(|ticks| ticks.parse::<f64>().expect("a number")).sum::<f64>() / TICKS_PER_SECOND
}
