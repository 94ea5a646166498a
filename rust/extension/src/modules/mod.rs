//! Modules and their host.
