//! Clients that are slow, dead or babbling.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;
use tickwood_link::{Client, Event};
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::rig::{Host, Pack, Raw, Tool, WOLF, until};

/// Each tick of this is about 30 kB of JSON, so that a socket's buffers soon fill.
fn chatty() -> String {
    format!("var note: text\ntree Wolf {{ set(note = \"{}\") }}", "a".repeat(30_000))
}

#[test]
fn a_client_that_stops_reading_loses_ticks_and_then_catches_up() {
    // Far more than the game's queue and the system's buffers hold.
    const TICKS: u64 = 3000;
    let mut pack = Pack::with(1, &chatty(), Pack::options());
    let mut tool = Tool::connect(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    let before = pack.ticks;
    (0..TICKS).for_each(|_| pack.frame());
    assert_eq!(pack.ticks, before + TICKS, "the game never waits");

    tool.done(&mut pack, Client::pause);
    tool.step(&mut pack, 1);
    let history = tool.client.history("wolves/0").unwrap();
    assert_eq!(history.last().unwrap().number(), pack.ticks - 1);
    let kept = history.moments().filter(|it| (before..before + TICKS).contains(&it.number()));
    assert!((kept.count() as u64) < TICKS / 2);
}

#[test]
fn a_client_that_never_reads_is_told_what_it_missed_and_holds_up_no_other() {
    let mut pack = Pack::with(2, &chatty(), Pack::options());
    let mut deaf = Raw::greeted(&mut pack);
    deaf.say(r#"{"id":1,"type":"watch","agent":"wolves/0"}"#);
    deaf.hear(&mut pack, "reply");
    (0..3000).for_each(|_| pack.frame());

    let mut tool = Tool::paused(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/1"));
    tool.step(&mut pack, 3);
    assert_eq!(tool.client.history("wolves/1").unwrap().moments().len(), 3);
    let skipped = deaf.hear(&mut pack, "skipped").to_string();
    tool.client.receive(&skipped).unwrap();
    assert!(std::iter::from_fn(|| tool.client.event()).any(|it| it == Event::Skipped));
}

#[test]
fn a_game_paused_by_a_client_that_fell_silent_runs_on() {
    let mut pack = Pack::with(1, WOLF, Pack::options().with_timeout(Duration::from_secs(2)));
    // On a busy machine the timeout may strike before the pause arrives, so it tries again.
    let _silent = until("a pause", || {
        let mut raw = Raw::open(&pack.link, None).ok()?;
        raw.say(r#"{"type":"hello","version":1}"#);
        raw.say(r#"{"id":1,"type":"pause"}"#);
        let paused = (0..1000).any(|_| {
            pack.frame();
            std::thread::sleep(Duration::from_millis(1));
            pack.link.is_paused()
        });
        paused.then_some(raw)
    });
    let paused_at = pack.ticks;
    pack.until("it to run on", |pack| pack.ticks > paused_at && pack.link.clients() == 0);
}

#[test]
fn a_connection_that_never_finishes_its_handshake_is_closed() {
    let pack = Pack::with(1, WOLF, Pack::options().with_timeout(Duration::from_millis(50)));
    let mut stream = TcpStream::connect(pack.link.address()).unwrap();
    _ = stream.write_all(b"GET / HT");
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    let end = stream.read(&mut [0]).map_err(|it| it.kind());
    assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
}

#[test]
fn rubbish_ends_that_connection_with_a_reason_and_nothing_else() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::connect(&mut pack);
    let deep = format!(r#"{{"type":"pause","x":{}}}"#, "[".repeat(100_000));
    let not_utf8 = Frame::message(vec![b'"', 0xff, b'"'], OpCode::Data(Data::Text), true);
    for (rubbish, code, close_code) in [
        (Message::text("hello?"), "bad-message", 1007),
        (Message::text(r#"{"type":"pause"}"#), "bad-message", 1007),
        (Message::text(deep), "bad-message", 1007),
        (Message::Frame(not_utf8), "bad-message", 1007),
        (Message::binary(vec![0, 159, 146]), "bad-message", 1003),
        (Message::text(" ".repeat((4 << 20) + 1)), "too-large", 1009),
    ] {
        let mut raw = Raw::greeted(&mut pack);
        raw.say(rubbish);
        assert_eq!(raw.hear(&mut pack, "goodbye")["code"], code);
        assert_eq!(raw.close_code(), close_code);
    }
    let mut rude = Raw::open(&pack.link, None).unwrap();
    rude.say(r#"{"id":1,"type":"pause"}"#);
    assert_eq!(rude.hear(&mut pack, "goodbye")["message"], "the first message must be `hello`");

    let mut broken = Raw::greeted(&mut pack);
    broken.0.get_mut().write_all(&[0xff; 64]).unwrap();
    assert_eq!(broken.close_code(), 1002);
    TcpStream::connect(pack.link.address()).unwrap().write_all(b"\0\xff\r\n\r\n").unwrap();
    pack.until("them all to go", |pack| pack.link.clients() == 1);
    assert!(!pack.link.is_paused());
    tool.done(&mut pack, Client::pause);
}

#[test]
fn a_request_with_an_id_is_refused_by_itself() {
    let mut pack = Pack::new(1);
    let mut raw = Raw::greeted(&mut pack);
    let long = "é".repeat(100_000);
    for (request, code) in [
        (json!({"id": 7, "type": "dance", "steps": 3}), "unknown-request"),
        (json!({"id": 7, "type": long}), "unknown-request"),
        (json!({"id": 7, "type": "step", "ticks": -1}), "bad-request"),
        (json!({"id": 7, "type": "watch"}), "bad-request"),
        (json!({"id": 7, "type": "watch", "agent": format!("{long}/0")}), "unknown-group"),
        (
            json!({"id": 7, "type": "list", "group": "wolves", "filter": long, "limit": 1}),
            "bad-filter",
        ),
        (
            json!({"id": 7, "type": "set", "agent": "wolves/0", "variable": "health", "value": "(".repeat(100_000)}),
            "bad-value",
        ),
    ] {
        raw.say(request.to_string());
        let answer = raw.hear(&mut pack, "refusal");
        assert_eq!((&answer["id"], &answer["refusal"]["code"]), (&json!(7), &json!(code)));
        assert!(answer.to_string().len() < 2000);
    }
}

#[test]
fn a_flood_of_requests_is_spread_over_frames_and_answered_in_order() {
    const REQUESTS: usize = 400;
    let mut pack = Pack::new(1);
    let mut raw = Raw::greeted(&mut pack);
    for id in 0..REQUESTS {
        raw.say(json!({"id": id, "type": "get", "agent": "wolves/0"}).to_string());
    }
    let before = pack.ticks;
    for id in 0..REQUESTS {
        let reply = until("a reply", || {
            _ = raw.0.flush();
            let reply = std::iter::from_fn(|| raw.next()).find(|it| it["type"] == "reply");
            reply.or_else(|| {
                pack.frame();
                None
            })
        });
        assert_eq!(reply["id"], id);
    }
    assert!(pack.ticks - before >= REQUESTS as u64 / 16);
}
