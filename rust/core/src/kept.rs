//! Dropping a user's value can run its destructor, which can call back into the resolver. So the resolver holds each
//! value as a [`Kept`], whose drop only moves it to a [`Bin`], and empties the bin when it has borrowed nothing.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

pub struct Bin<V>(Rc<RefCell<Vec<V>>>);

pub struct Kept<V> {
    value: Option<V>,
    bin: Bin<V>,
}

impl<V> Bin<V> {
    pub fn new() -> Self {
        Bin(Rc::default())
    }

    pub fn keep(&self, value: V) -> Kept<V> {
        Kept { value: Some(value), bin: Bin(Rc::clone(&self.0)) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    #[inline]
    pub fn empty(&self) {
        while !self.is_empty() {
            drop(self.0.take());
        }
    }
}

impl<V> Deref for Kept<V> {
    type Target = V;

    fn deref(&self) -> &V {
        self.value.as_ref().expect("only `drop` takes the value")
    }
}

impl<V> Drop for Kept<V> {
    fn drop(&mut self) {
        self.bin.0.borrow_mut().extend(self.value.take());
    }
}
