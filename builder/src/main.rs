//! The `timra` command.

fn main() {}
