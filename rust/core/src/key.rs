//! Keys: interned names that compare and hash as pointers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use once_cell::sync::Lazy;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::make_room;

/// What a value is provided under and asked for by: a class's name, or any other name.
#[derive(Clone)]
pub struct Key(Arc<Box<str>>);

static NAMES: Lazy<Mutex<FxHashMap<Box<str>, Key>>> = Lazy::new(Mutex::default);

impl Key {
    pub fn new(name: &str) -> Self {
        let mut names = NAMES.lock();
        if let Some(key) = names.get(name) {
            return key.clone();
        }
        make_room(&mut names, |_, key| Arc::strong_count(&key.0) > 1);
        let key = Key(Arc::new(name.into()));
        names.insert(name.into(), key.clone());
        key
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// Whether this is one of the classes that nearly everything extends, and so identifies nothing.
    pub fn is_vague(&self) -> bool {
        matches!(self.name(), "Object" | "RefCounted" | "Resource" | "Node")
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Key::new(name)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_names_are_one_key() {
        assert_eq!(Key::new("café"), Key::new("café"));
        assert_ne!(Key::new("Score"), Key::new("score"));
    }

    #[test]
    fn unused_names_are_forgotten_and_used_ones_kept() {
        let kept = Key::new("kept");
        for number in 0..400_000 {
            Key::new(&format!("passing {number}"));
        }
        assert!(NAMES.lock().len() < 200_000);
        assert_eq!(kept, Key::new("kept"));
    }
}
