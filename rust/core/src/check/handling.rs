//! What a script does to objects other than its own.

use super::calls::Mention;
use super::syntax::{first_expression, is_word, receiver};
use super::terms::Term;
use crate::gdscript::lexer::{Token, string_content};

/// The methods that may change what a node asks for, or where it asks.
const CHANGING: [&str; 12] = [
    "reparent",
    "Reparent",
    "set_script",
    "SetScript",
    "add_child",
    "AddChild",
    "replace_by",
    "ReplaceBy",
    "free",
    "Free",
    "queue_free",
    "QueueFree",
];

/// The functions that leave the wiring of their arguments alone, and ours, which are judged by their keys.
const HARMLESS: [&str; 15] = [
    "append",
    "push_back",
    "Add",
    "bind",
    "print",
    "is_instance_valid",
    "move_child",
    "tween_property",
    "provide",
    "reserve",
    "give",
    "inherit",
    "fake",
    "depend",
    "until_loaded",
];

/// An assignment to a property of another object, or an `inject`.
#[derive(Debug)]
pub struct Setting {
    /// [`Setting::ALL`] for an `inject`.
    pub property: String,
    pub targets: Vec<Term>,
}

impl Setting {
    pub const ALL: &str = "*";

    pub(super) fn at(mention: &Mention<'_, '_, '_>) -> Option<Self> {
        let Mention { before, name, after, .. } = *mention;
        if let ([.., "Heirloom", "."], "inject", ["(", arguments @ ..]) | ([.., "."], "Inject", ["(", arguments @ ..]) =
            (before, name, after)
        {
            return Some(Setting { targets: mention.read(first_expression(arguments)), property: Self::ALL.into() });
        }
        let owner = Some(receiver(before)).filter(|owner| !matches!(owner, [] | ["self" | "this"]));
        let property = match after {
            ["=", next, ..] if !["=", ">"].contains(next) && is_word(name) => name,
            ["(", ..] => property_set_by(name, after).or(name.strip_prefix("set_"))?,
            _ => return None,
        };
        Some(Setting { targets: mention.read(owner?), property: property.into() })
    }
}

/// `score` for `set("score", …)`.
pub(super) fn property_set_by<'a>(method: &str, after: &[Token<'a>]) -> Option<&'a str> {
    match (method, after) {
        ("set" | "set_deferred" | "Set" | "SetDeferred", ["(", property, ",", ..]) => string_content(property),
        _ => None,
    }
}

/// Whether this use of a variable changes its node's wiring, or hands the node to code that may.
pub(super) fn hands_on(before: &[Token<'_>], after: &[Token<'_>]) -> bool {
    match (before, after) {
        (_, [".", "script", "=", ..]) => true,
        (_, [".", method, "(", ..] | [".", method, ".", "call_deferred", ..]) => CHANGING.contains(method),
        (_, [".", ..]) => false,
        ([.., "(" | ","], [")" | ",", ..]) => !callee(before).is_some_and(|callee| HARMLESS.contains(&callee)),
        ([.., "=" | "!" | "<" | ">", "="], _) => false,
        ([.., "return" | "="], [] | ["as", ..]) => true,
        _ => false,
    }
}

/// The word before the bracket that is open at the end.
fn callee<'a>(before: &[Token<'a>]) -> Option<Token<'a>> {
    let mut depth = 0;
    let open = before.iter().rposition(|token| {
        depth += i32::from([")", "]", "}"].contains(token)) - i32::from(["(", "[", "{"].contains(token));
        depth < 0
    })?;
    before[..open].last().copied()
}
