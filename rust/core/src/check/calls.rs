//! The calls by which a script may supply a key or a component.

use rustc_hash::FxHashMap;

use crate::gdscript::lexer::{Token, bracketed, comma_separated, enclosed, find, split_once, string_content};

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The function, as the script spells it.
    pub name: String,
    pub act: Act,
    pub target: Target,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// `provide` or `reserve`: for those below the target.
    Provide,
    /// For the target and those below it.
    Fake,
    /// A default of `depend`: for the target alone.
    Default,
    AddChild,
    /// `provided`.
    Publish,
}

/// The node that a call acts on, seen from the script's own.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Own,
    Parent,
    /// Its owner, or another ancestor.
    Above,
    /// The root, or the current scene.
    Top,
    /// A descendant, with the names on its path.
    Below(Vec<String>),
    Unknown,
}

/// What a call supplies. A name may be dotted.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A key in quotes.
    Literal(String),
    /// A key given as a class, a constant or a variable.
    Name(String),
    /// A value of exactly this class, with no key.
    Instance(String),
    /// A value of this class or a subclass, with no key.
    Typed(String),
    /// The script's own node, with no key.
    Own,
    /// A C# type, by its last name.
    CSharpType(String),
    /// Some value with no key.
    AnyClass,
    Anything,
}

pub fn gdscript_calls(lines: &[Vec<Token<'_>>]) -> Vec<Call> {
    let types = types_of_names(lines);
    let mut calls = Vec::new();
    for (before, name, after) in lines.iter().flat_map(|line| places(line)) {
        let arguments = || bracketed(after, "(").map(|(inside, _)| comma_separated(inside));
        let mut add = |act, target, subject| calls.push(Call { name: name.into(), act, target, subject });
        if before.ends_with(&["Heirloom", "."]) {
            // Without arguments it is a Callable, which may be given any.
            let arguments = arguments();
            let argument = |place: usize| arguments.as_ref().and_then(|all| all.get(place).copied());
            let target = argument(0).map_or(Target::Unknown, target_of);
            let provided = || match (argument(1), argument(2)) {
                (Some(value), None | Some(["null"])) => value_of(value, &types),
                (_, key) => key.map_or(Subject::Anything, key_of),
            };
            match name {
                "provide" => add(Act::Provide, target, provided()),
                "fake" => add(Act::Fake, target, provided()),
                "reserve" => add(Act::Provide, target, argument(1).map_or(Subject::Anything, key_of)),
                "depend" if arguments.is_none() => add(Act::Default, target, Subject::Anything),
                "depend" => {
                    argument(1).into_iter().flat_map(defaults).for_each(|key| add(Act::Default, target.clone(), key));
                }
                "ensure_component" => add(Act::AddChild, target, Subject::Anything),
                "provided" => add(Act::Publish, target, Subject::Anything),
                _ => {}
            }
        } else if let Some((added_to, receiver)) = adding_call(before, name) {
            add(Act::AddChild, added_to.unwrap_or_else(|| target_of(receiver)), Subject::Anything);
        }
    }
    calls
}

/// Each token, with those before and after it.
pub fn places<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = (&'t [Token<'a>], Token<'a>, &'t [Token<'a>])> + use<'t, 'a> {
    (0..tokens.len()).map(|place| (&tokens[..place], tokens[place], &tokens[place + 1..]))
}

/// For `add_child` or `add_sibling`, called or deferred by name: where a sibling goes, and the receiver.
pub fn adding_call<'t, 'a>(before: &'t [Token<'a>], name: &str) -> Option<(Option<Target>, &'t [Token<'a>])> {
    let (name, before) = match (string_content(name), before) {
        (Some(name), [before @ .., "call" | "call_deferred" | "CallDeferred", "("]) => (name, before),
        (_, [before @ .., "CallDeferred", "(", "MethodName", "."]) => (name, before),
        _ => (name, before),
    };
    let is_sibling = match name {
        "add_child" | "AddChild" => false,
        "add_sibling" | "AddSibling" => true,
        _ => return None,
    };
    let receiver = receiver(before);
    let beside = || if target_of(receiver) == Target::Own { Target::Parent } else { Target::Unknown };
    Some((is_sibling.then(beside), receiver))
}

/// The expression whose member is named next, or nothing for a bare name.
pub fn receiver<'t, 'a>(before: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let Some(chain) = before.strip_suffix(&["."]) else { return &[] };
    let (mut start, mut depth) = (chain.len(), 0_usize);
    while let Some(&token) = chain[..start].last() {
        // Lines inside brackets run together, so a name may directly follow the end of another statement.
        let follows_a_name = chain.get(start).is_some_and(|next| is_word(next) || ["$", "%"].contains(next));
        match token {
            _ if depth == 0 && follows_a_name && ![".", "$", "%", "/"].contains(&token) => break,
            ")" | "]" => depth += 1,
            "(" | "[" if depth > 0 => depth -= 1,
            "." | "$" | "%" | "/" => {}
            _ if depth > 0 || is_word(token) || string_content(token).is_some() => {}
            _ => break,
        }
        start -= 1;
    }
    &chain[start..]
}

pub fn target_of(tokens: &[Token<'_>]) -> Target {
    let tokens = tokens.strip_prefix(&["self", "."]).or(tokens.strip_prefix(&["this", "."])).unwrap_or(tokens);
    let has = |words: &[&str]| tokens.iter().any(|token| words.contains(token));
    let names = || tokens.iter().flat_map(|token| string_content(token).unwrap_or(token).split(['/', '%']));
    match tokens {
        [] | ["self" | "this"] => Target::Own,
        ["get_parent" | "GetParent", "(", ")"] => Target::Parent,
        _ if has(&["get_tree", "GetTree"]) => Target::Top,
        _ if has(&["owner", "get_owner", "get_parent", "Owner", "GetParent"]) => Target::Above,
        _ if names().any(|name| name == "..") => Target::Above,
        _ if names().any(|name| name == "root") => Target::Unknown,
        ["$" | "%", ..] => {
            Target::Below(names().filter(|name| name.contains(char::is_alphanumeric)).map(Into::into).collect())
        }
        ["get_node" | "GetNode", "(", path, ")"] => target_of(&["$", path]),
        _ => Target::Unknown,
    }
}

fn key_of(tokens: &[Token<'_>]) -> Subject {
    match tokens {
        [token] if string_content(token).is_some() => {
            let text = string_content(token).filter(|text| !text.contains('\\'));
            text.map_or(Subject::Anything, |text| Subject::Literal(text.into()))
        }
        _ => dotted(tokens).map_or(Subject::Anything, Subject::Name),
    }
}

fn value_of(tokens: &[Token<'_>], types: &FxHashMap<&str, Option<String>>) -> Subject {
    let typed = match tokens {
        ["self"] => return Subject::Own,
        [name] | ["self", ".", name] => types.get(name).cloned().flatten(),
        _ => dotted(split_once(tokens, "as").1),
    };
    instantiated(tokens).map(Subject::Instance).or(typed.map(Subject::Typed)).unwrap_or(Subject::AnyClass)
}

/// The keys of a dictionary of defaults.
fn defaults(tokens: &[Token<'_>]) -> Vec<Subject> {
    let Some(entries) = enclosed(tokens, "{") else { return vec![Subject::Anything] };
    let key = |entry: &[Token<'_>]| match (entry, find(entry, ":")) {
        ([name, "=", ..], _) => Subject::Literal(string_content(name).unwrap_or(name).into()),
        (_, Some(colon)) => key_of(&entry[..colon]),
        // The rest of a lambda.
        _ => Subject::Anything,
    };
    comma_separated(entries).into_iter().map(key).collect()
}

/// The declared class of each variable and parameter, where all of that name agree.
fn types_of_names<'a>(lines: &[Vec<Token<'a>>]) -> FxHashMap<&'a str, Option<String>> {
    let mut types = FxHashMap::default();
    let mut declare = |binding: &[Token<'a>]| {
        let (name, class) = match binding {
            [name, ":", "=", value @ ..] => (*name, instantiated(value)),
            [name, ":", rest @ ..] => (*name, dotted(split_once(split_once(rest, "=").0, ":").0)),
            [name, ..] => (*name, None),
            [] => return,
        };
        types
            .entry(name)
            .and_modify(|known| {
                if *known != class {
                    *known = None
                }
            })
            .or_insert(class);
    };
    for (_, word, after) in lines.iter().flat_map(|line| places(line)) {
        match word {
            "var" => declare(after),
            "for" => declare(split_once(after, "in").0),
            "func" => {
                let list = bracketed(after, "(").or_else(|| bracketed(after.get(1..)?, "("));
                comma_separated(list.unwrap_or_default().0).into_iter().for_each(&mut declare);
            }
            _ => {}
        }
    }
    types
}

/// `Score` for `Score.new(…)`.
pub fn instantiated(tokens: &[Token<'_>]) -> Option<String> {
    let open = tokens.iter().position(|token| *token == "(")?;
    enclosed(&tokens[open..], "(")?;
    dotted(tokens[..open].strip_suffix(&[".", "new"])?)
}

/// The tokens as one name, if they are words joined by dots.
pub fn dotted(tokens: &[Token<'_>]) -> Option<String> {
    let fits = |(place, token): (usize, &Token<'_>)| if place % 2 == 0 { is_word(token) } else { *token == "." };
    (tokens.len() % 2 == 1 && tokens.iter().enumerate().all(fits)).then(|| tokens.concat())
}

pub fn is_word(token: &str) -> bool {
    token.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}
