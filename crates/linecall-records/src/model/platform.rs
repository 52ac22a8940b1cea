//! What takes large tables: Unicode's two ways to write an accent, joined to its letter or after it;
//! and the float that is nearest to some digits.

pub(crate) use own::{joined, parted, real};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod own {
    use unicode_normalization::UnicodeNormalization;

    pub(crate) fn joined(text: &str) -> String {
        text.nfc().collect()
    }

    pub(crate) fn parted(text: &str) -> impl Iterator<Item = char> {
        text.nfd()
    }

    pub(crate) fn real(text: &str) -> Option<f64> {
        text.parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()))
    }
}

/// JavaScript has the tables already, and they would be a sixth of the module.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod own {
    use js_sys::{JsString, Number};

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

    pub(crate) fn real(text: &str) -> Option<f64> {
        // JavaScript would also take blanks, and other bases.
        let is_decimal = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
        let number = text.parse::<Number>().ok().filter(|_| is_decimal && !text.is_empty())?;
        Some(number.value_of()).filter(|number| !number.is_nan())
    }
}
