//! What the editor says of itself, and what the server tells it in return.

use lsp_types::Uri;
use serde_json::{Value, json};

use crate::features::colors;
use crate::lines::Encoding;
use crate::uri;

/// What the editor can do. It is picked out of the JSON, so that no oddity elsewhere in that
/// long message keeps the server from starting.
pub struct Client {
    pub encoding: Encoding,
    /// Whether it refuses an edit that was made for another version of a buffer.
    pub checks_versions: bool,
    pub nests_symbols: bool,
    pub takes_parameter_offsets: bool,
    pub takes_snippets: bool,
    pub markdown_in_hover: bool,
    pub markdown_in_completion: bool,
    pub markdown_in_signature: bool,
}

impl Client {
    pub fn new(params: &Value) -> Self {
        let all = &params["capabilities"];
        let text = &all["textDocument"];
        let signature = &text["signatureHelp"]["signatureInformation"];
        let completion = &text["completion"]["completionItem"];
        let counts_bytes = lists(&all["general"]["positionEncodings"], "utf-8");
        Self {
            encoding: if counts_bytes { Encoding::Utf8 } else { Encoding::Utf16 },
            checks_versions: all["workspace"]["workspaceEdit"]["documentChanges"] == true,
            nests_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_parameter_offsets: signature["parameterInformation"]["labelOffsetSupport"]
                == true,
            takes_snippets: completion["snippetSupport"] == true,
            markdown_in_hover: lists(&text["hover"]["contentFormat"], "markdown"),
            markdown_in_completion: lists(&completion["documentationFormat"], "markdown"),
            markdown_in_signature: lists(&signature["documentationFormat"], "markdown"),
        }
    }

    /// The answer to `initialize`.
    pub fn welcome(&self) -> Value {
        let encoding = if self.encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" };
        let movable = json!([
            { "scheme": "file", "pattern": { "glob": "**/*.tw", "matches": "file" } },
            { "scheme": "file", "pattern": { "glob": "**", "matches": "folder" } },
        ]);
        let legend = json!({ "tokenTypes": colors::TYPES, "tokenModifiers": colors::MODIFIERS });
        let capabilities = json!({
            "positionEncoding": encoding,
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "completionProvider": { "triggerCharacters": [".", "\""] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","], "retriggerCharacters": ["=", ")"] },
            "hoverProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": { "legend": legend, "full": true, "range": true },
            "workspace": {
                "workspaceFolders": { "supported": true, "changeNotifications": true },
                "fileOperations": { "willRename": { "filters": movable } },
            },
        });
        let server = json!({ "name": "tickwood", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities, "serverInfo": server })
    }
}

/// The folders that the editor has open.
pub fn folders(params: &Value) -> Vec<String> {
    let uris = match params["workspaceFolders"].as_array() {
        Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
        _ => vec![&params["rootUri"]],
    };
    uris.into_iter().filter_map(|it| uri::to_path(&Uri::from(it.as_str()?))).collect()
}

fn lists(list: &Value, word: &str) -> bool {
    list.as_array().is_some_and(|list| list.iter().any(|it| it == word))
}
