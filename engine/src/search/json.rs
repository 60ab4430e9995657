//! Writes JSON without the formatting machinery, which would add a third to the download.

use alloc::string::String;

use crate::format::bytes::push_number;

/// JSON under construction. Commas are placed for the caller.
#[derive(Default)]
pub struct Json(pub String);

impl Json {
    fn separate(&mut self) {
        if !matches!(self.0.as_bytes().last(), None | Some(b'{' | b'[' | b':')) {
            self.0.push(',');
        }
    }

    /// Starts an object or array, or writes a literal.
    pub fn open(&mut self, text: &str) -> &mut Self {
        self.separate();
        self.close(text)
    }

    /// Ends an object or array.
    pub fn close(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    pub fn key(&mut self, name: &str) -> &mut Self {
        self.string(name).close(":")
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.open("\"");
        for character in text.chars() {
            match character {
                '"' | '\\' => self.0.push('\\'),
                '\0'..' ' => {
                    self.0.push_str(if character < '\x10' {
                        "\\u000"
                    } else {
                        "\\u001"
                    });
                    self.0
                        .push(char::from(b"0123456789abcdef"[character as usize & 15]));
                    continue;
                }
                _ => {}
            }
            self.0.push(character);
        }
        self.close("\"")
    }

    pub fn number(&mut self, number: u32) -> &mut Self {
        self.separate();
        push_number(&mut self.0, number);
        self
    }

    /// To four decimal places.
    pub fn decimal(&mut self, value: f32) -> &mut Self {
        self.number((value * 10_000.0) as u32).close("e-4")
    }

    pub fn boolean(&mut self, value: bool) -> &mut Self {
        self.open(if value { "true" } else { "false" })
    }
}
