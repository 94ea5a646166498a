//! Finding wiring faults without running the game.
