use godot::prelude::*;

/// Whom a node provides for. Scenes store these numbers.
#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[godot(via = i32)]
pub enum Scope {
    /// The node's own descendants.
    #[default]
    Descendants = 0,
    /// Its parent's descendants.
    Parent = 1,
}

impl Scope {
    /// The node that counts as the provider.
    pub fn provider(self, node: &Gd<Node>) -> Option<Gd<Node>> {
        match self {
            Scope::Descendants => Some(node.clone()),
            Scope::Parent => node.get_parent(),
        }
    }
}
