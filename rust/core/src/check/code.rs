//! One script's text, as the check needs it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Call, dotted, gdscript_calls, instantiated, is_word, places};
use super::csharp::{csharp_calls, uncommented};
use crate::gdscript::declarations::{Binding, Kind, Script};
use crate::gdscript::lexer::{Token, comma_separated, enclosed, lines, split_once, string_content};

#[derive(Debug, Default)]
pub struct Code {
    pub calls: Vec<Call>,
    /// The script's own variables, by name.
    pub members: FxHashMap<String, Member>,
    /// What is assigned to each name, a variable's first value aside: a name, the path of a `load` or `preload`, or `None`.
    pub assignments: FxHashMap<String, Vec<Option<String>>>,
    words: FxHashSet<String>,
    /// The classes whose `new` is called.
    created: FxHashSet<String>,
}

#[derive(Debug, PartialEq)]
pub struct Member {
    /// Whether it can only ever hold its type.
    pub is_typed: bool,
    /// The types between the brackets of an `Array[…]` or `Dictionary[…]`.
    pub elements: Vec<String>,
    pub initial: Initial,
}

#[derive(Debug, PartialEq)]
pub enum Initial {
    /// None, or an array or dictionary that is written out.
    Plain,
    Instance(String),
    Other,
}

impl Code {
    pub fn of_gdscript(source: &str) -> Self {
        let lines = tokens(source);
        let variables = Script::parse("", source).members.into_iter().filter_map(|member| match member.kind {
            Kind::Variable(binding) => Some((member.name.to_owned(), Member::of(&binding))),
            _ => None,
        });
        Code { calls: gdscript_calls(&lines), members: variables.collect(), ..Self::of_lines(&lines) }
    }

    pub fn of_csharp(source: &str) -> Self {
        let source = uncommented(source);
        let lines = tokens(&source);
        Code { calls: csharp_calls(&lines), ..Self::of_lines(&lines) }
    }

    fn of_lines(lines: &[Vec<Token<'_>>]) -> Self {
        let mut code = Code::default();
        for (before, word, after) in lines.iter().flat_map(|line| places(line)) {
            let word = string_content(word).unwrap_or(word);
            if is_word(word) && !code.words.contains(word) {
                code.words.insert(word.into());
            }
            if after.starts_with(&[".", "new"]) {
                code.created.insert(word.into());
            }
            if let ["=", value @ ..] = after
                && value.first() != Some(&"=")
                && !before.ends_with(&["var"])
            {
                let value = match value {
                    ["load" | "preload", "(", path, ")"] => string_content(path).map(Into::into),
                    value => dotted(value),
                };
                code.assignments.entry(word.into()).or_default().push(value);
            }
        }
        code
    }

    /// Whether the word is in the code, or is a whole string there.
    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    pub fn creates(&self, class: &str) -> bool {
        self.created.contains(class)
    }
}

impl Member {
    fn of(binding: &Binding<'_>) -> Self {
        let (value, cast) = split_once(&binding.value, "as");
        let annotation = if binding.is_inferred { cast } else { &binding.annotation };
        let elements = annotation.get(1..).and_then(|rest| enclosed(rest, "[")).map(comma_separated);
        let is_plain = value.is_empty() || ["[", "{"].iter().any(|open| enclosed(value, open).is_some());
        Member {
            is_typed: binding.is_inferred || !annotation.is_empty(),
            elements: elements.into_iter().flatten().map(|element| element.concat()).collect(),
            initial: match instantiated(value) {
                Some(class) => Initial::Instance(class),
                None if is_plain => Initial::Plain,
                None => Initial::Other,
            },
        }
    }
}

fn tokens(source: &str) -> Vec<Vec<Token<'_>>> {
    lines(source).into_iter().map(|line| line.tokens).collect()
}
