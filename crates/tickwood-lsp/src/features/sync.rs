//! What the editor opens, types and closes.

use lsp_types::{
    DidChangeWorkspaceFoldersParams, DidOpenTextDocumentParams, VersionedTextDocumentIdentifier,
    WorkspaceFolder,
};
use serde::Deserialize;

use super::{Failure, FileParams, Session};
use crate::buffer::Typed;
use crate::uri;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ChangeParams {
    text_document: VersionedTextDocumentIdentifier,
    content_changes: Vec<Typed>,
}

impl Session<'_> {
    pub(super) fn open(&mut self, params: DidOpenTextDocumentParams) {
        let document = params.text_document;
        self.workspace.open(document.uri, document.version, document.text);
    }

    pub(super) fn change(&mut self, params: ChangeParams) -> Result<(), Failure> {
        let uri = &params.text_document.text_document_identifier.uri;
        if !self.workspace.edit(uri, params.text_document.version, params.content_changes) {
            return Err(Failure::refusal(format!("{uri} is not open")));
        }
        Ok(())
    }

    pub(super) fn close(&mut self, params: &FileParams) {
        self.workspace.close(&params.text_document.uri);
    }

    pub(super) fn change_folders(&mut self, params: &DidChangeWorkspaceFoldersParams) {
        let paths = |folders: &[WorkspaceFolder]| -> Vec<_> {
            folders.iter().filter_map(|folder| uri::to_path(&folder.uri)).collect()
        };
        let removed = paths(&params.event.removed);
        let mut folders = self.workspace.store.folders.clone();
        folders.retain(|folder| !removed.contains(folder));
        folders.extend(paths(&params.event.added));
        self.workspace.set_folders(folders);
    }
}
