//! Each request and notification, and who deals with it.

pub mod colors;
mod completion;
mod editing;
mod navigation;
mod picture;
mod structure;
mod sync;
mod testing;

use lsp_server::ErrorCode;
use lsp_types::{TextDocumentIdentifier, TextDocumentPositionParams};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickwood::Library;
use tickwood::plumbing::visible;
use tickwood_inspect::script::Script;

use crate::client::Client;
use crate::lines::Lines;
use crate::workspace::Workspace;

pub struct Session<'a> {
    pub library: &'a Library<Script>,
    pub client: Client,
    pub workspace: Workspace,
    /// What the user is to be told along with the answer.
    pub warnings: Vec<String>,
}

/// Why a message has no result.
pub struct Failure {
    pub code: ErrorCode,
    pub reason: String,
}

impl Failure {
    pub fn new(code: ErrorCode, reason: impl ToString) -> Self {
        Self { code, reason: visible(&reason.to_string()).into() }
    }

    /// The request makes sense, and cannot be done.
    fn refusal(reason: impl ToString) -> Self {
        Self::new(ErrorCode::RequestFailed, reason)
    }
}

/// The parameters of a request about a whole file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileParams {
    text_document: TextDocumentIdentifier,
}

/// A byte of a file.
struct Cursor {
    lines: Lines,
    offset: u32,
}

impl Cursor {
    fn name(&self) -> &str {
        self.lines.source.name()
    }
}

impl Session<'_> {
    pub fn answer(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        self.workspace.settle();
        match method {
            "textDocument/completion" => reply(self.completion(&read(params)?)),
            "textDocument/signatureHelp" => reply(self.signature_help(&read(params)?)),
            "textDocument/hover" => reply(self.hover(&read(params)?)),
            "textDocument/definition" => reply(self.definition(&read(params)?)),
            "textDocument/references" => reply(self.references(&read(params)?)),
            "textDocument/documentHighlight" => reply(self.highlights(&read(params)?)),
            "textDocument/codeAction" => reply(self.code_actions(&read(params)?)),
            "textDocument/prepareRename" => reply(self.prepare_rename(&read(params)?)?),
            "textDocument/rename" => reply(self.rename(&read(params)?)?),
            "textDocument/formatting" => reply(self.format(&read(params)?)?),
            "textDocument/documentSymbol" => reply(self.document_symbols(&read(params)?)),
            "textDocument/foldingRange" => reply(self.folds(&read(params)?)),
            "textDocument/semanticTokens/full" | "textDocument/semanticTokens/range" => {
                reply(self.colors(&read(params)?))
            }
            "workspace/symbol" => reply(self.workspace_symbols(&read(params)?)),
            "workspace/willRenameFiles" => reply(self.move_files(&read(params)?)),
            "tickwood/picture" => reply(self.picture(&read(params)?)),
            "tickwood/tests" => reply(self.tests(read(params)?)),
            "tickwood/runTests" => reply(self.run_tests(&read(params)?)),
            _ => Err(Failure::new(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
        }
    }

    pub fn hear(&mut self, method: &str, params: Value) -> Result<(), Failure> {
        if method != "textDocument/didChange" {
            self.workspace.settle();
        }
        match method {
            "textDocument/didOpen" => self.open(read(params)?),
            "textDocument/didChange" => self.change(read(params)?)?,
            "textDocument/didClose" => self.close(&read(params)?),
            "textDocument/didSave" => self.workspace.look_at_disk(),
            "workspace/didChangeWatchedFiles" => self.workspace.catch_up(),
            "workspace/didChangeWorkspaceFolders" => self.change_folders(&read(params)?),
            _ => {}
        }
        Ok(())
    }

    /// `None` for a file that is not in the project.
    fn lines(&mut self, document: &TextDocumentIdentifier) -> Option<Lines> {
        let name = self.workspace.store.name(&document.uri);
        if self.workspace.project.source(&name).is_none()
            && self.workspace.store.buffer(&name).is_none()
        {
            self.workspace.catch_up();
        }
        Some(self.workspace.lines(self.workspace.project.source(&name)?))
    }

    fn cursor(&mut self, params: &TextDocumentPositionParams) -> Option<Cursor> {
        let lines = self.lines(&params.text_document)?;
        Some(Cursor { offset: lines.offset(params.position), lines })
    }
}

fn read<P: DeserializeOwned>(params: Value) -> Result<P, Failure> {
    serde_json::from_value(params).map_err(|error| {
        Failure::new(ErrorCode::InvalidParams, format!("the parameters are wrong: {error}"))
    })
}

fn reply(result: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(result).map_err(|error| Failure::new(ErrorCode::InternalError, error))
}
