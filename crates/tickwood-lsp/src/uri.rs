//! `file:` URIs and the paths that they stand for. A path has `/` between its parts on every system.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` for a buffer that is no file, such as an untitled one.
pub fn to_path(uri: &Uri) -> Option<String> {
    let (_, rest) = uri.0.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let local = rest.strip_prefix("//localhost").or(rest.strip_prefix("//"));
    let path = local.filter(|path| path.is_empty() || path.starts_with('/')).unwrap_or(&rest);
    let path = path.strip_prefix('/')?;
    if has_drive(path) {
        // Editors disagree on its case.
        return Some(path[..1].to_ascii_uppercase() + &path[1..]);
    }
    Some(format!("/{path}"))
}

pub fn from_path(path: &str) -> Uri {
    let before = match path {
        _ if has_drive(path) => "///",
        // It begins with the name of a host.
        _ if path.starts_with("//") => "",
        _ => "//",
    };
    Uri(format!("file:{before}{}", utf8_percent_encode(path, ESCAPED)))
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || has_drive(path)
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_uris_lead_to_each_other() {
        for (uri, path) in [
            ("file:///ai/bat.tw", "/ai/bat.tw"),
            ("file:///my%20game/f%C3%A9e%23%3F%25.tw", "/my game/fée#?%.tw"),
            ("file:///C:/My%20Game/bat.tw", "C:/My Game/bat.tw"),
            ("file://server/share/bat.tw", "//server/share/bat.tw"),
        ] {
            assert_eq!(to_path(&uri.into()).unwrap(), path);
            assert_eq!(from_path(path).0, uri);
        }
    }

    #[test]
    fn editors_spell_one_path_in_several_ways() {
        for (uri, path) in [
            ("file:///c%3A/bat.tw", Some("C:/bat.tw")),
            ("FILE:/ai/fée.tw", Some("/ai/fée.tw")),
            ("file://localhost/ai/bat.tw", Some("/ai/bat.tw")),
            ("file://localhost2/ai/bat.tw", Some("//localhost2/ai/bat.tw")),
            ("untitled:Untitled-1", None),
            ("file://", None),
        ] {
            assert_eq!(to_path(&uri.into()).as_deref(), path);
        }
    }
}
