//! The header of a WARC record, or of the HTTP message in it.

use std::io::{self, BufRead, Read};

/// The most bytes in the header of a record, or of the message in it.
const HEADER_BYTES: u64 = 256 << 10;

/// A first line and named fields, up to a blank line. WARC and HTTP share this form.
#[derive(Debug, Default)]
pub struct Header {
    pub first_line: String,
    fields: Vec<(String, String)>,
}

impl Header {
    /// Reads one, after any blank lines. Returns `None` at the end of the input.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut input = input.take(HEADER_BYTES);
        let mut header = Self::default();
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            input.read_until(b'\n', &mut bytes)?;
            let line = String::from_utf8_lossy(&bytes);
            let at_start = header.first_line.is_empty();
            if input.limit() == 0 {
                return Err(invalid("its header is too long"));
            } else if !line.ends_with('\n') {
                let ends_well = at_start && line.trim().is_empty();
                return if ends_well {
                    Ok(None)
                } else {
                    Err(invalid("its header is cut short"))
                };
            } else if at_start {
                header.first_line = line.trim().to_owned();
            } else if line.trim_end_matches(['\r', '\n']).is_empty() {
                return Ok(Some(header));
            } else {
                header.add_line(&line);
            }
        }
    }

    /// Reads the header of an HTTP message. One that is malformed is empty, since the records after
    /// it can still be found.
    pub fn of_message(block: &mut impl BufRead) -> io::Result<Self> {
        match Self::read(block) {
            Err(error) if error.kind() != io::ErrorKind::InvalidData => Err(error),
            outcome => Ok(outcome.unwrap_or_default().unwrap_or_default()),
        }
    }

    fn add_line(&mut self, line: &str) {
        // A line that starts with white space continues the field before it.
        if let Some((_, value)) = self
            .fields
            .last_mut()
            .filter(|_| line.starts_with([' ', '\t']))
        {
            value.push(' ');
            value.push_str(line.trim());
        } else if let Some((name, value)) = line.split_once(':') {
            self.fields
                .push((name.trim().to_ascii_lowercase(), value.trim().to_owned()));
        }
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        let fields = self.fields.iter().filter(move |(field, _)| field == name);
        fields.map(|(_, value)| value.trim())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }
}

pub fn invalid(cause: &'static str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
