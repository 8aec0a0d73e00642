//! `tickwood lsp`. Its features are tested in its own crate.

use serde_json::{Value, json};

use crate::{Folder, finish};

fn framed(messages: &[Value]) -> String {
    let bodies = messages.iter().map(Value::to_string);
    bodies.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect()
}

fn initialize() -> Value {
    json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } })
}

#[test]
fn it_finds_what_check_does() {
    for text in [
        "action Aim\naction Fire\ntree T { reactive_sequence { Aim; Fire; b3.wait } }",
        "action Aim\naction Fire\ntree T { reactive_sequence { Aim; Fier; b3.wiat } }",
        "tree T { sequence { wait(1s; hold",
    ] {
        let folder = Folder::with(&[("a.tw", text)]);
        let checked = folder.run("check --json a.tw").out;
        let checked = checked.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let checked: Vec<_> =
            checked.map(|it| json!([it["code"], it["line"], it["column"]])).collect();

        let document = json!({ "uri": "untitled:1", "languageId": "", "version": 0, "text": text });
        let open =
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
        let served = finish(folder.command("lsp"), &framed(&[initialize(), open])).out;
        let last: Value = serde_json::from_str(served.rsplit('\n').next().unwrap()).unwrap();
        let served = last["params"]["diagnostics"].as_array().unwrap().iter().map(|it| {
            let from_one = |key| it["range"]["start"][key].as_u64().unwrap() + 1;
            json!([it["code"], from_one("line"), from_one("character")])
        });
        assert!(!checked.is_empty());
        assert_eq!(served.collect::<Vec<_>>(), checked);
    }
}

#[test]
fn it_exits_with_0_only_after_a_shutdown() {
    let folder = Folder::with(&[]);
    let shutdown = json!({ "id": 2, "method": "shutdown" });
    let exit = json!({ "method": "exit" });
    finish(folder.command("lsp --stdio"), &framed(&[initialize(), shutdown, exit.clone()])).fine();
    finish(folder.command("lsp"), &framed(&[initialize(), exit])).fails(1, "without a `shutdown`");
}
