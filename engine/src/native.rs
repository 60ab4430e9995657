//! What a native program has in place of a browser: its [`Host`], and blocks from a folder.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::analysis::stemming::Stemmer;
use crate::format::envelope;
use crate::search::{Index, Want};
use crate::{CharKind, Error, Host};

impl Host {
    /// Unicode data and stemmers from crates.
    pub const NATIVE: Self = Self {
        kind,
        decompose: |character| character.nfkd().flat_map(char::to_lowercase).collect(),
        compose: |text| text.nfc().collect(),
        link: |_| (),
        stem: |language, _, word| match Stemmer::for_language(language) {
            Some(stemmer) => stemmer.stem_written(word),
            None => word.to_owned(),
        },
    };
}

impl Want {
    /// Reads the block, as it is stored, from its build's folder.
    pub fn read(&self, folder: &Path) -> io::Result<Vec<u8>> {
        let mut file = File::open(folder.join(&self.file))?;
        file.seek(SeekFrom::Start(self.start.into()))?;
        let length = match self.length {
            0 => u64::MAX,
            length => length.into(),
        };
        let mut sealed = Vec::new();
        file.take(length).read_to_end(&mut sealed)?;
        Ok(sealed)
    }
}

impl Index {
    /// Verifies, inflates and accepts the stored bytes of a wanted block.
    pub fn load(&mut self, want: &Want, sealed: &[u8]) -> Result<(), Error> {
        self.verify(want.id, sealed)?;
        let content = envelope::inflate(sealed, self.compression_dictionary(want.id))?;
        self.accept(want.id, content);
        Ok(())
    }
}

fn kind(character: char) -> CharKind {
    if is_combining_mark(character) {
        CharKind::Mark
    } else if character.is_numeric() {
        CharKind::Number
    } else if character.is_uppercase() {
        CharKind::Upper
    } else if character.is_alphabetic() {
        CharKind::Letter
    } else {
        CharKind::Other
    }
}
