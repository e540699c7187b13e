//! Receivers that refuse, hang, redirect, reply without end, or speak TLS.

use std::net::TcpListener;

use serde_json::json;

use super::*;

#[test]
fn a_refusal_is_tried_again_but_a_410_is_not() {
    for database in Database::each() {
        let recovering =
            Stub::start(|heard: &Heard, connection: &mut dyn Connection| match heard.number {
                0 => Ok(()),
                1 => reply(connection, 503, ""),
                _ => reply(connection, 200, ""),
            });
        let gone = Stub::answering(410);
        let (_server, api) = database.serve(&allowing(&[&recovering, &gone]));
        let unwanted = submit_for(&api, &gone.url("/"));
        let wanted = submit_for(&api, &recovering.url("/"));

        assert_eq!(await_delivery(&api, &wanted, is_delivered)["attempts"], 3);
        assert_eq!(
            api.get(&unwanted)["delivery"],
            json!({ "status": "failed", "attempts": 1, "last_error": "the receiver answered 410" })
        );
        assert_eq!(gone.heard().len(), 1);
    }
}

#[test]
fn a_closed_port_is_tried_again() {
    let database = Database::sqlite();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (_server, api) = database.serve(&format!("--webhook-hosts {address}"));
    let job = submit_for(&api, &format!("http://{address}/"));
    let delivery = await_delivery(&api, &job, |delivery| delivery["attempts"].as_i64() > Some(1));
    assert_eq!(delivery["status"], "pending");
    assert!(text(&delivery["last_error"]).starts_with("cannot connect"), "{delivery}");
}

#[test]
fn a_redirect_is_not_followed_even_to_a_listed_host() {
    let database = Database::sqlite();
    let target = Stub::answering(200);
    let location = target.url("/");
    let redirecting = Stub::start(move |_: &Heard, connection: &mut dyn Connection| {
        write!(connection, "HTTP/1.1 307 -\r\nlocation: {location}\r\ncontent-length: 0\r\n\r\n")
    });
    let (_server, api) = database.serve(&allowing(&[&redirecting, &target]));
    let delivery = await_delivery(&api, &submit_for(&api, &redirecting.url("/")), has_error);
    assert!(text(&delivery["last_error"]).contains("redirects are not followed"));
    assert!(target.heard().is_empty());
}

#[test]
fn a_reply_without_end_is_cut_off() {
    let database = Database::sqlite();
    let endless = Stub::start(|heard: &Heard, connection: &mut dyn Connection| {
        let end_of_head = if heard.path == "/body" { "\r\n" } else { "" };
        write!(connection, "HTTP/1.1 200 -\r\n{end_of_head}")?;
        loop {
            write!(connection, "more: {}\r\n", "x".repeat(4000))?;
        }
    });
    let (_server, api) = database.serve(&allowing(&[&endless]));
    await_delivery(&api, &submit_for(&api, &endless.url("/body")), is_delivered);
    let delivery = await_delivery(&api, &submit_for(&api, &endless.url("/head")), has_error);
    assert!(text(&delivery["last_error"]).starts_with("no valid reply"), "{delivery}");
}

#[test]
fn a_receiver_that_hangs_holds_up_no_other_and_is_tried_again() {
    for database in Database::each() {
        let receiver = Stub::start(|heard: &Heard, connection: &mut dyn Connection| {
            if heard.path == "/quick" { reply(connection, 200, "") } else { hang(connection) }
        });
        let (_server, api) = database.serve(&allowing(&[&receiver]));
        let first = submit_for(&api, &receiver.url("/slow"));
        receiver.await_requests(1);
        // One URL, and then a URL for each job.
        let path = |number| if number < 150 { "/slow".into() } else { format!("/orders/{number}") };
        let hooked = |number| with(puzzle(3), "webhook", receiver.url(&path(number)));
        let flood = batch_of("solve", (0..500).map(hooked));
        let flood = api.post("/v1/batches", &flood).expect(202);
        api.finish(&format!("/v1/batches/{}", text(&flood["id"])));

        await_delivery(&api, &submit_for(&api, &receiver.url("/quick")), is_delivered);
        // Behind the flood, it would have come only after the flood's last try had begun.
        assert!(receiver.heard().len() < 150);
        let delivery = await_delivery(&api, &first, has_error);
        assert!(
            delivery["status"] == "pending" && delivery["last_error"] == "no reply within 15 s"
        );
    }
}

#[test]
fn tls_needs_a_certificate_that_the_system_trusts() {
    let database = Database::sqlite();
    let (trusted, certificate) = Stub::with_tls();
    let (stranger, _) = Stub::with_tls();
    let file = database.folder.path().join("authorities.pem");
    std::fs::write(&file, certificate).unwrap();
    let variables = [("SSL_CERT_FILE", file.to_str().unwrap())];
    let (_server, api) = database.serve_with(&allowing(&[&trusted, &stranger]), &variables);

    let send = |receiver: &Stub| submit_for(&api, &format!("https://{}/", receiver.address));
    await_delivery(&api, &send(&trusted), is_delivered);
    let delivery = await_delivery(&api, &send(&stranger), has_error);
    assert!(text(&delivery["last_error"]).contains("certificate"), "{delivery}");
    assert!(stranger.heard().is_empty());
}
