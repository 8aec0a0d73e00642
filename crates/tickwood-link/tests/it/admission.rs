//! Who gets in. Nothing here listens beyond loopback.

use tickwood_link::{Client, Link, LinkError};

use crate::rig::{Host, Pack, Raw, Tool, WOLF, until};

fn refusal(pack: &mut Pack, client: Client) -> String {
    match Tool::try_connect(pack, client) {
        Err(LinkError::Refused(it)) => format!("{}: {}", it.code, it.message),
        other => panic!("not refused: {:?}", other.err()),
    }
}

#[test]
fn an_open_address_without_a_token_is_refused_before_it_is_bound() {
    // A documentation address, which no machine could bind even if the rule failed.
    let error = Link::listen("192.0.2.1:7878").unwrap_err();
    assert_eq!(error, LinkError::TokenNeeded("192.0.2.1:7878".into()));
}

#[test]
fn a_token_must_match() {
    let mut pack = Pack::with(1, WOLF, Pack::options().with_token("acorn"));
    assert_eq!(refusal(&mut pack, Client::new()), "bad-token: it needs a token");
    for token in ["", "acor", "acorns", "Acorn"] {
        let mut client = Client::new().with_token(token);
        client.pause();
        assert_eq!(refusal(&mut pack, client), "bad-token: the token is wrong");
    }
    let tool = Tool::try_connect(&mut pack, Client::new().with_token("acorn")).unwrap();
    assert_eq!((tool.state().paused, pack.link.clients()), (false, 1));
}

#[test]
fn web_pages_come_only_from_loopback_and_listed_origins() {
    let pack = Pack::with(1, WOLF, Pack::options().allow_origin("https://tools.example:443"));
    for origin in [
        "http://localhost:8000",
        "http://app.localhost",
        "http://127.0.0.1",
        "https://tools.example",
    ] {
        assert!(Raw::open(&pack.link, Some(origin)).is_ok(), "{origin}");
    }
    for origin in ["https://other.example", "http://localhost.example", "null"] {
        let error = Raw::open(&pack.link, Some(origin)).err().unwrap();
        assert!(error.contains("403"), "{origin}: {error}");
    }
}

#[test]
fn a_newer_client_is_welcomed_with_the_games_version_and_an_older_refused() {
    let mut pack = Pack::new(1);
    let mut raw = Raw::open(&pack.link, None).unwrap();
    raw.say(r#"{"type":"hello","version":2,"wishes":["peace"]}"#);
    assert_eq!(raw.hear(&mut pack, "welcome")["version"], 1);
    let mut raw = Raw::open(&pack.link, None).unwrap();
    raw.say(r#"{"type":"hello","version":0}"#);
    let goodbye = raw.hear(&mut pack, "goodbye");
    assert_eq!(goodbye["code"], "bad-version");
    assert_eq!(raw.close_code(), 1008);
    assert_eq!(goodbye["message"], "it speaks version 1 of the protocol, not 0");
}

#[test]
fn clients_past_the_limit_are_refused_until_one_goes() {
    let mut pack = Pack::with(1, WOLF, Pack::options().with_max_clients(2));
    let first = Tool::connect(&mut pack);
    let _second = Tool::connect(&mut pack);
    assert_eq!(refusal(&mut pack, Client::new()), "too-many-clients: it takes 2 at a time");
    drop(first);
    pack.until("one to go", |pack| pack.link.clients() == 1);
    assert!(Tool::try_connect(&mut pack, Client::new()).is_ok());
}

#[test]
fn a_taken_or_malformed_address_is_named() {
    let link = Link::listen("127.0.0.1:0").unwrap();
    for address in [&link.address().to_string(), "7878"] {
        let error = Link::listen(address).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot listen on {address}: ")), "{error}");
    }
}

#[test]
fn a_client_gets_the_last_tick_and_then_hears_that_the_game_has_gone() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::connect(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    tool.step(&mut pack, 1);
    tool.client.step(1);
    let last = pack.ticks + 1;
    until("the last tick", || {
        tool.socket.exchange(&mut tool.client).unwrap();
        pack.frame();
        (pack.ticks == last).then_some(())
    });
    drop(pack);
    assert_eq!(
        until("the end", || tool.socket.exchange(&mut tool.client).err()),
        LinkError::Closed
    );
    assert_eq!(tool.client.history("wolves/0").unwrap().last().unwrap().number(), last - 1);
}
