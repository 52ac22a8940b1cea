//! Unicode's two ways to write an accent: joined to its letter, or after it.

pub(crate) use platform::{joined, parted};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod platform {
    use unicode_normalization::UnicodeNormalization;

    pub(crate) fn joined(text: &str) -> String {
        text.nfc().collect()
    }

    pub(crate) fn parted(text: &str) -> impl Iterator<Item = char> {
        text.nfd()
    }
}

/// JavaScript has the tables already, and they would be a tenth of the module.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod platform {
    use js_sys::JsString;

    pub(crate) fn joined(text: &str) -> String {
        JsString::from(text).normalize("NFC").into()
    }

    pub(crate) fn parted(text: &str) -> impl Iterator<Item = char> {
        let parted = if text.is_ascii() {
            text.into()
        } else {
            String::from(JsString::from(text).normalize("NFD"))
        };
        Vec::from_iter(parted.chars()).into_iter()
    }
}
