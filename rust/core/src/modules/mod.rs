//! The module graph.
