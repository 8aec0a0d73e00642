//! No message ends the server.

use serde_json::{Value, json};

use crate::connection::Connection;
use crate::editor::{Editor, text};

const NAP: &str = "tree Nap { wait(1s) }";

#[track_caller]
fn assert_answers(editor: &mut Editor) {
    let hover = editor.ask_at("hover", "a.tw", "¦wait");
    assert!(text(&hover["contents"]["value"]).contains("wait(duration"));
}

#[test]
fn the_message_after_a_garbled_one_is_answered() {
    let mut editor = Editor::on(NAP);
    let deep = format!("Content-Length: 5000\r\n\r\n{}", "[".repeat(5000));
    let garbled: [&[u8]; 13] = [
        b"nonsense\r\n\r\n",
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: -1\r\n\r\n{}",
        b"Content-Length: 99999999999999999999999\r\n\r\n{}",
        b"Content-Length: 18446744073709551615\r\n\r\n{}",
        b"Content-Length: 1000000\r\n\r\n{}",
        b"Content-Length: 9\r\n\r\n{}",
        b"Content-Length: 3\r\n\r\n{\"id\": 1, \"method\": \"shutdown\"}",
        b"Content-Length: 0\r\n\r\n",
        b"Content-Length: 4\r\n\r\n\xff\xfe{]",
        b"Content-Length: 2\r\n\r\n[]",
        b"Content-Length: 26\r\n\r\n{\"id\":[],\"method\":\"exit\" }",
        deep.as_bytes(),
    ];
    for bytes in garbled {
        editor.told.clear();
        editor.connection.write(bytes);
        assert_answers(&mut editor);
        assert_eq!(editor.told.len(), 1, "{}", bytes.escape_ascii());
    }
}

#[test]
fn other_headers_and_bare_line_ends_are_fine() {
    let mut editor = Editor::on(NAP);
    let body = "{\"id\": \"mine\",\n\"method\": \"tickwood/tests\"}";
    editor
        .connection
        .write(format!("content-length:{}\nContent-Type: text/json\n\n{body}", body.len()));
    while editor.receive()["id"] != "mine" {}
    assert_eq!(editor.told, [""; 0]);
}

#[test]
fn wrong_parameters_are_an_error_of_that_message() {
    let mut editor = Editor::on(NAP);
    assert_eq!(editor.response("textDocument/hover", json!(7))["error"]["code"], -32602);
    assert_eq!(editor.response("textDocument/dance", Value::Null)["error"]["code"], -32601);
    let nowhere = json!({ "line": -1, "character": 0 });
    editor.change("a.tw", json!([{ "range": { "start": nowhere, "end": nowhere }, "text": "x" }]));
    editor.change("closed.tw", json!([{ "text": "x" }]));
    editor.connection.notify("$/cancelRequest", json!({ "id": 1 }));
    assert_answers(&mut editor);
    assert_eq!(editor.told.len(), 2);
    assert!(editor.ask("textDocument/documentSymbol", editor.file("closed.tw")).is_null());
}

#[test]
fn a_position_past_the_end_is_the_end() {
    let mut editor = Editor::on("tree Nap { wait(1s)\n");
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    let right = json!({ "line": 0, "character": 500 });
    let at_far = json!({ "range": { "start": far, "end": far }, "text": "}" });
    let at_right = json!({ "range": { "start": right, "end": right }, "text": " // Rests." });
    editor.change("a.tw", json!([at_far, at_right]));
    editor.sees("a.tw", &[]);
    let mut params = editor.file("a.tw");
    params["position"] = far;
    assert!(editor.ask("textDocument/hover", params).is_null());
}

#[test]
fn a_buffer_that_is_not_unicode_is_still_followed() {
    let mut editor = Editor::with(&[]);
    let start =
        br#"{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1",
        "languageId": "", "version": 0, "text": "tree A { hold \"\ud83d \ud83d\ude00 \\\\ud83d "#;
    editor.connection.send([&start[..], b"\xe9", br#"\"; Nap }"}}}"#].concat());
    let symbols = editor.ask("textDocument/documentSymbol", editor.file("untitled:1"));
    assert_eq!(symbols[0]["children"][0]["name"], "\u{fffd} 😀 \\ud83d \u{fffd}");
}

#[test]
fn every_request_copes_with_every_beginning_of_a_file() {
    let whole = "enum Mood { Calm }\nevent hit(by: entity)\nvar `é h`: Mood\ntree A(n: int) {\n  machine {\n    \
        state B { to B on hit when min(n, 1) > 0; set(`é h` = Mood.Calm) }\n  }\n}\ntest \"t\" { tick(2) }";
    let mut editor = Editor::on("");
    for (byte, _) in whole.char_indices() {
        editor.change("a.tw", json!([{ "text": whole[..byte] }]));
        let mut params = editor.file("a.tw");
        params["position"] = json!({ "line": 99, "character": 0 });
        for request in [
            "completion",
            "signatureHelp",
            "hover",
            "documentSymbol",
            "semanticTokens/full",
            "foldingRange",
        ] {
            editor.ask(&format!("textDocument/{request}"), params.clone());
        }
        editor.ask("tickwood/picture", params.clone());
        editor.ask("tickwood/runTests", params);
    }
    assert_eq!(editor.told, [""; 0]);
}

#[test]
fn it_starts_and_ends_in_order() {
    let mut connection = Connection::start();
    for (method, code) in [
        ("tickwood/tests", json!(-32002)),
        ("initialize", Value::Null),
        ("initialize", json!(-32600)),
        ("shutdown", Value::Null),
        ("tickwood/tests", json!(-32600)),
    ] {
        connection.request(method, Value::Null);
        assert_eq!(connection.receive()["error"]["code"], code, "{method}");
    }
    connection.notify("exit", Value::Null);
    connection.end().unwrap();
    assert!(Editor::on(NAP).connection.end().is_err());
}
