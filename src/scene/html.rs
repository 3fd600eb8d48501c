//! A page that needs no network.

/// Text that stays text, in an element or in an attribute.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

pub(crate) fn base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes)
}

/// A whole document, with the player's style and script before the ones given.
pub(crate) fn document(title: &str, style: &str, body: &str, script: &str) -> String {
    let policy = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    let player = [
        include_str!("../../web/panel.js"),
        include_str!("../../web/curves.js"),
        include_str!("../../web/player.js"),
    ]
    .concat();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n<style>\n{}{style}</style>\n</head>\n\
         <body>\n{body}\n<script>\n\"use strict\";\n{player}{script}</script>\n</body>\n</html>\n",
        escaped(title),
        include_str!("../../web/player.css"),
    )
}
