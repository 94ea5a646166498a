//! The dock, the debugger tab and the rest of what the editor shows.
