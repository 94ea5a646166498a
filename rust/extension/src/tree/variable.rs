//! Reading and writing marked variables.

use std::borrow::Cow;
use std::rc::Rc;

use godot::prelude::*;
use heirloom_core::{Assignment, NodeId};

use super::GodotHost;
use crate::raw::{self, RawObject};
use crate::reflect::Need;
use crate::views;

/// An object that may be freed by any callback. The engine checks `object` at each use.
pub struct Handle {
    pub id: NodeId,
    pub object: Variant,
}

impl Handle {
    #[inline]
    pub fn open(id: NodeId) -> Option<Self> {
        RawObject::with(id, |object| Handle { id, object: object.to_variant() })
    }
}

/// A variable that is not a Godot property: one in C#, or one that Rust code keeps.
pub trait Accessor {
    /// `None` for null.
    fn read(&self, object: &Handle) -> Option<Variant>;
    /// Whether it took the value.
    fn write(&self, object: &Handle, need: &Need, value: Assignment<'_, GodotHost>) -> bool;
}

#[derive(Clone)]
pub enum Variable {
    Property(StringName),
    Custom(Rc<dyn Accessor>),
}

impl Variable {
    /// `None` for null.
    #[inline]
    pub fn read(&self, object: &Handle) -> Option<Variant> {
        match self {
            Variable::Property(name) => Some(raw::get_property(&object.object, name)).filter(|value| !value.is_nil()),
            Variable::Custom(accessor) => accessor.read(object),
        }
    }

    /// Writes the answer to `need`, whose variable this is. Whether it took the value.
    #[inline]
    pub fn write(&self, object: &Handle, need: &Need, value: Assignment<'_, GodotHost>) -> bool {
        let name = match self {
            Variable::Property(name) => name,
            Variable::Custom(accessor) => return accessor.write(object, need, value),
        };
        let is_array = matches!(value, Assignment::Components(_));
        let mut value = Self::value_for(need, value);
        if is_array {
            value = Cow::Owned(retyped(&value, &raw::get_property(&object.object, name)));
        }
        raw::set_property(&object.object, name, &value)
    }

    /// What an assignment puts in a variable: a view where the need asks for one. An array of components is untyped.
    #[inline]
    pub fn value_for<'a>(need: &Need, value: Assignment<'a, GodotHost>) -> Cow<'a, Variant> {
        let component = |node: NodeId| {
            let node = RawObject::with(node, |node| node.to_variant()).unwrap_or_default();
            if need.view { views::view_of(&node) } else { node }
        };
        match value {
            Assignment::Given(given) if need.view => Cow::Owned(views::view_of(given.value())),
            Assignment::Given(given) => Cow::Borrowed(given.value()),
            Assignment::Component(node) => Cow::Owned(component(node)),
            Assignment::Components(nodes) => {
                Cow::Owned(nodes.iter().copied().map(component).collect::<VarArray>().to_variant())
            }
            Assignment::Original(Some(original)) => Cow::Borrowed(original),
            Assignment::Original(None) => Cow::Owned(Variant::nil()),
        }
    }
}

/// A new array of `elements`, typed like `model`. A marker hides the element type from reflection, but the value keeps it.
fn retyped(elements: &Variant, model: &Variant) -> Variant {
    if model.get_type() != VariantType::ARRAY {
        return elements.clone();
    }
    let array = model.call("slice", vslice![0, 0]);
    array.call("assign", std::slice::from_ref(elements));
    array
}
