use serde_json::json;

use crate::harness::*;

#[test]
fn a_running_server_takes_up_tables_that_are_built_later() {
    let database = Database::sqlite();
    let folder = database.folder.path().join("tables").display().to_string();
    let (mut server, api) = database.serve(&format!("--tables {folder}"));
    server.await_log("`solvery tables build` makes them");
    let request = json!({ "position": "O5/3O2/1O1O2/2X3/6 O 0 0 0", "depth": 2 });
    let win_in = || api.post("/move", &request).expect(200)["result"]["win_in"].take();
    assert!(win_in().is_null());

    assert!(database.command(&format!("tables build yote-4v1 --tables {folder}")).status.success());
    eventually("the table is used", || win_in() == 17);
    assert_eq!(api.finish(&api.submit("/move", &request))["result"]["win_in"], 17);
}

#[test]
fn a_damaged_table_is_logged_at_start_up() {
    let database = Database::sqlite();
    let folder = database.folder.path();
    std::fs::write(folder.join("yote-4v2.v1.table"), "half a download").unwrap();
    let (mut server, _) = database.serve(&format!("--tables {}", folder.display()));
    server.await_log("which is damaged");
}
