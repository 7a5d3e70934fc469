//! The page's files, which are built in. No request reads a file.

pub struct Asset {
    pub text: &'static str,
    pub media_type: &'static str,
}

macro_rules! assets {
    ($path:expr, $($media_type:literal: $($name:literal)+,)+) => {
        match $path {
            $($($name => Some(Asset {
                text: include_str!(concat!("page/", $name)),
                media_type: concat!($media_type, "; charset=utf-8"),
            }),)+)+
            _ => None,
        }
    };
}

pub fn asset(name: &str) -> Option<Asset> {
    assets! {
        if name.is_empty() { "index.html" } else { name },
        "text/html": "index.html",
        "text/css": "style.css" "themes.css",
        "image/svg+xml": "glider.svg",
        "text/javascript": "actions.js" "answers.js" "board.js" "connection.js" "dialogs.js" "dom.js"
            "files.js" "gallery.js" "gestures.js" "icons.js" "keys.js" "main.js" "messages.js"
            "overlay.js" "picture.js" "plot.js" "status.js" "theme.js",
    }
}
