//! The errors that a test has said it expects.

use parking_lot::Mutex;

static TEXTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn add(text: String) {
    TEXTS.lock().push(text);
}

/// Whether this error was expected. It then no longer is.
pub fn take(message: &str) -> bool {
    let mut texts = TEXTS.lock();
    texts.iter().position(|text| message.contains(text)).map(|place| texts.remove(place)).is_some()
}

/// Those that never came.
pub fn take_all() -> Vec<String> {
    std::mem::take(&mut TEXTS.lock())
}
