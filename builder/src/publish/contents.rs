//! Asks what a file holds. One that cannot be read holds nothing.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

pub fn holds(path: &Path, content: &[u8]) -> bool {
    fs::read(path).is_ok_and(|present| present == content)
}

pub fn starts_with(path: &Path, start: &[u8]) -> bool {
    let mut present = vec![0; start.len()];
    // Opening a pipe would wait for ever.
    let read = || File::open(path).and_then(|mut file| file.read_exact(&mut present));
    path.is_file().then(read).is_some_and(|read| read.is_ok()) && present == start
}
