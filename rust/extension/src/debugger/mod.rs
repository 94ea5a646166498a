//! The running game's side of the debugger tab.

pub fn install() {}

pub fn on_frame() {}

pub fn shut_down() {}
