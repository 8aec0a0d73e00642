//! Loading and compiling documents.

use std::ffi::{CString, c_char, c_void};
use std::ptr;
use std::sync::Arc;

use tickwood::{Diagnostic, Document, Source, Span, limits};

use crate::agents::Compiled;
use crate::assemble::Built;
use crate::error::{Result, tw_result};
use crate::objects::Object;
use crate::pointers::{Str, array, required};
use crate::runtime::{Runtime, tw_handle};
use crate::value::{tw_bytes, tw_text};

/// Reads a file for Tickwood. It sets `*file` to bytes that last until it is called again or the
/// load ends, and returns true. Or it returns false, with `*file` empty or holding the cause as
/// text. `path` has `/` between its parts.
pub type tw_read_fn =
    Option<extern "C" fn(user: *mut c_void, path: *const c_char, file: *mut tw_bytes) -> bool>;

#[derive(Clone)]
pub(crate) struct Loaded {
    pub document: Document,
    /// Present if it was made from steps.
    pub built: Option<Built>,
}

impl From<Document> for Object {
    fn from(document: Document) -> Self {
        Self::Document(Arc::new(Loaded { document, built: None }))
    }
}

/// Reads and parses a `.tw` file and each file that it uses. Without `read`, they come from disk.
#[unsafe(no_mangle)]
pub extern "C" fn tw_document_load(
    runtime: Runtime,
    path: Str,
    read: tw_read_fn,
    user: *mut c_void,
    document: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(document, "document", |_| {
        let path = path.required("path")?;
        if read.is_none() {
            return Ok(Document::load(path)?.into());
        }
        let bytes = fetch(read, user, path).map_err(|cause| {
            Diagnostic::error("unreadable", format!("cannot read `{path}`: {cause}"))
                .at(&Source::new(path, ""), Span::default())
        })?;
        let source = Source::decode(path, &bytes)?;
        Ok(Document::load_with(&source, |path| fetch(read, user, path))?.into())
    })
}

/// The same for a file whose text is at hand. `name` is optional: it is the path that messages
/// show, and that `use` lines start from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_document_parse(
    runtime: Runtime,
    name: Str,
    text: *const c_char,
    length: usize,
    read: tw_read_fn,
    user: *mut c_void,
    document: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(document, "document", |_| {
        let name = name.optional("name")?.unwrap_or("<text>");
        // SAFETY: C's pointer, with its length.
        let source = Source::decode(name, unsafe { array(text.cast(), length, "text") }?)?;
        let document = match read {
            Some(_) => Document::load_with(&source, |path| fetch(read, user, path)),
            None => Document::load_at(&source, name),
        };
        Ok(document?.into())
    })
}

/// Adds the files of `other`, as a `use` line would: a mod, or trees that a built document calls.
/// A file whose name it has already is not added again.
#[unsafe(no_mangle)]
pub extern "C" fn tw_document_add_used(
    runtime: Runtime,
    document: tw_handle,
    other: tw_handle,
) -> tw_result {
    runtime.run(|runtime| {
        let other = runtime.objects.document(other)?.document.clone();
        runtime.objects.with(document, |object| {
            let Object::Document(loaded) = object else { return Err(object.is_not("a document")) };
            let Loaded { document, built } = Arc::make_mut(loaded);
            document.add_used(other);
            if let Some(built) = built {
                built.make_room(document);
            }
            Ok(())
        })
    })
}

/// Checks and compiles a document, to run the tree named `tree` or, with NULL, its first. The
/// behavior keeps what it needs of the library and the document.
#[unsafe(no_mangle)]
pub extern "C" fn tw_compile(
    runtime: Runtime,
    library: tw_handle,
    document: tw_handle,
    tree: Str,
    behavior: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(behavior, "behavior", |runtime| {
        let tree = tree.optional("tree")?;
        let library = runtime.objects.library(library)?;
        let Loaded { document, built } = &*runtime.objects.document(document)?;
        let compile = |document: &Document| match tree {
            Some(tree) => library.compile_tree(document, tree),
            None => library.compile(document),
        };
        let behavior = compile(document).map_err(|error| match built {
            Some(built) => built.locate(document, compile).unwrap_or(error),
            None => error,
        })?;
        Ok(Object::Behavior(Compiled { behavior, library }))
    })
}

/// A document's own file, formatted; or a library's manifest, which lets the tools check and run
/// behaviors without the game.
#[unsafe(no_mangle)]
pub extern "C" fn tw_to_text(
    runtime: Runtime,
    object: tw_handle,
    text: Option<&mut tw_text>,
) -> tw_result {
    runtime.run(|runtime| {
        let written = match runtime.objects.unchanging(object) {
            Ok(Some(Object::Library(library))) => library.manifest().to_string(),
            Ok(Some(Object::Document(loaded))) => loaded.document.to_string(),
            _ => {
                return runtime
                    .objects
                    .with(object, |it| Err(it.is_not("a library or a document")));
            }
        };
        *required(text, "text")? = runtime.give("to_text", |arena| tw_text::keep(arena, &written));
        Ok(())
    })
}

/// A file's bytes, or why there are none.
fn fetch(read: tw_read_fn, user: *mut c_void, path: &str) -> std::result::Result<Vec<u8>, String> {
    let path = CString::new(path).map_err(|_| "its path holds a NUL")?;
    let mut file = tw_bytes { data: ptr::null(), length: 0 };
    let found = read.is_some_and(|read| read(user, path.as_ptr(), &mut file));
    // One byte past the limit is enough to refuse the file.
    let length = file.length.min(limits::FILE_BYTES + 1);
    // SAFETY: the reader's pointer, with its length or less.
    let bytes: Result<&[u8]> = unsafe { array(file.data, length, "file->data") };
    match bytes.map_err(|error| error.message().to_owned())? {
        bytes if found => Ok(bytes.to_vec()),
        [] => Err("the game's reader does not have it".into()),
        cause => Err(String::from_utf8_lossy(cause).into()),
    }
}
