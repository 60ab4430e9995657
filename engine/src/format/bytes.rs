//! Varints, strings and front-coded keys.

use alloc::string::String;
use alloc::vec::Vec;

/// Appends a number in decimal.
pub fn push_number(text: &mut String, number: u32) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// Reads from a slice. Past the end it yields zeros and empty strings.
#[derive(Clone, Copy, Default)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// Whether every byte has been read.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next byte.
    #[inline(always)]
    pub fn byte(&mut self) -> u8 {
        let (&first, rest) = self.0.split_first().unwrap_or((&0, &[]));
        self.0 = rest;
        first
    }

    /// An unsigned LEB128 number of at most five bytes.
    pub fn varint(&mut self) -> u32 {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte = self.byte();
            value |= u32::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 || shift > 28 {
                return value;
            }
        }
    }

    /// Bytes that follow their length.
    pub fn bytes(&mut self) -> &'a [u8] {
        let length = self.varint() as usize;
        let (taken, rest) = self.0.split_at_checked(length).unwrap_or((&[], &[]));
        self.0 = rest;
        taken
    }

    /// [`Self::bytes`] as UTF-8, or an empty string if they are not.
    pub fn text(&mut self) -> &'a str {
        core::str::from_utf8(self.bytes()).unwrap_or("")
    }

    /// Turns `key` into the next key, which is stored as its difference from this one.
    pub fn next_key(&mut self, key: &mut Vec<u8>) {
        key.truncate(usize::from(self.byte()));
        key.extend_from_slice(self.bytes());
    }
}

/// Writes what [`Reader`] reads.
#[cfg(feature = "native")]
pub trait Writer {
    /// Writes what [`Reader::varint`] reads.
    fn put_varint(&mut self, value: u32);
    /// Writes what [`Reader::bytes`] reads.
    fn put_bytes(&mut self, bytes: &[u8]);
    /// Writes `key` as its difference from `previous`, which then becomes `key`.
    fn put_key(&mut self, previous: &mut Vec<u8>, key: &[u8]);
}

#[cfg(feature = "native")]
impl Writer for Vec<u8> {
    #[inline]
    fn put_varint(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.push(value as u8);
    }

    fn put_bytes(&mut self, bytes: &[u8]) {
        self.put_varint(bytes.len() as u32);
        self.extend_from_slice(bytes);
    }

    fn put_key(&mut self, previous: &mut Vec<u8>, key: &[u8]) {
        let shared = shared_length(previous, key).min(usize::from(u8::MAX));
        self.push(shared as u8);
        self.put_bytes(&key[shared..]);
        key.clone_into(previous);
    }
}

/// The length of the prefix that two keys share.
#[cfg(feature = "native")]
pub fn shared_length(first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}
