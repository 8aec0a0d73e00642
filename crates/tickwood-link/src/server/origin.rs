//! The origin of a web page: its scheme, host and port.

use std::net::IpAddr;

/// An origin as a browser sends it: in lower case, and without its scheme's default port.
pub(super) fn normalized(origin: &str) -> String {
    let origin = origin.trim_end_matches('/').to_ascii_lowercase();
    let without_port = match origin.split_once("://") {
        Some(("http", _)) => origin.strip_suffix(":80"),
        Some(("https", _)) => origin.strip_suffix(":443"),
        _ => None,
    };
    without_port.unwrap_or(&origin).into()
}

/// Whether a page with this origin was served by the machine that shows it.
pub(super) fn is_loopback(origin: &str) -> bool {
    let Some(("http" | "https", rest)) = origin.split_once("://") else { return false };
    let host = match rest.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => rest,
    };
    let ip = host.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(host);
    is_localhost(host) || ip.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// RFC 6761 keeps `localhost` and every name under it for loopback.
fn is_localhost(host: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let mut labels = host.strip_suffix('.').unwrap_or(host).rsplit('.');
    labels.next() == Some("localhost") && labels.all(is_label)
}
