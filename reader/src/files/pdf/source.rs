//! Looks up the objects and streams of a PDF, and notes those that are missing or cut short.

use std::cell::Cell;
use std::io;

use flate2::read::DeflateDecoder;
use foldhash::HashSet;
use pdf_oxide::decoders::decode_stream;
use pdf_oxide::encryption::EncryptionHandler;
use pdf_oxide::object::{Object, ObjectRef};
use pdf_oxide::{Error, PdfDocument};

use super::losses;

/// Ends the data of a writer that flushed its compressor and never closed it.
const SYNC_FLUSH: [u8; 4] = [0, 0, 0xff, 0xff];

pub struct Source<'a> {
    pub document: &'a PdfDocument,
    /// The library decrypts strings for its callers, but not streams.
    decryptor: Option<EncryptionHandler>,
    has_lost: Cell<bool>,
}

impl<'a> Source<'a> {
    pub fn new(document: &'a PdfDocument) -> Result<Self, Error> {
        let mut source = Self {
            document,
            decryptor: None,
            has_lost: Cell::new(false),
        };
        if let Some(encryption) = entry(document.trailer(), "Encrypt") {
            let ids = source.list(document.trailer(), "ID");
            let id = ids.first().and_then(Object::as_string).unwrap_or_default();
            let encryption = document.resolve_references(encryption, 3)?;
            let mut decryptor = EncryptionHandler::new(&encryption, id.to_vec())?;
            decryptor.authenticate(b"")?;
            source.decryptor = Some(decryptor);
        }
        Ok(source)
    }

    /// The object itself, or the one that it refers to. A missing object is null.
    pub fn resolve(&self, object: &Object) -> Object {
        match object.as_reference() {
            Some(id) => self.document.load_object(id).unwrap_or(Object::Null),
            None => object.clone(),
        }
    }

    /// [`Self::resolve`], for an object without which text is lost.
    pub fn require(&self, object: &Object) -> Object {
        let resolved = self.resolve(object);
        if resolved.is_null() && !object.is_null() {
            self.note_loss();
        }
        resolved
    }

    pub fn get(&self, dictionary: &Object, key: &str) -> Object {
        entry(dictionary, key).map_or(Object::Null, |value| self.resolve(value))
    }

    /// The items of an entry that is an array or a lone item. They may be references.
    pub fn list(&self, dictionary: &Object, key: &str) -> Vec<Object> {
        match self.get(dictionary, key) {
            Object::Array(items) => items,
            _ => Vec::from_iter(entry(dictionary, key).cloned()),
        }
    }

    pub fn numbers(&self, dictionary: &Object, key: &str) -> Vec<f32> {
        let items = self.list(dictionary, key);
        let numbers = items.iter().filter_map(|item| match self.resolve(item) {
            Object::Integer(value) => Some(value as f32),
            Object::Real(value) => Some(value as f32),
            _ => None,
        });
        numbers.collect()
    }

    pub fn number(&self, dictionary: &Object, key: &str) -> Option<f32> {
        self.numbers(dictionary, key).pop()
    }

    /// The object with this ID. A stream is decrypted, and still compressed.
    pub fn decrypted(&self, id: ObjectRef) -> Object {
        let mut object = self.require(&Object::Reference(id));
        if let (Object::Stream { data, .. }, Some(decryptor)) = (&mut object, &self.decryptor) {
            match decryptor.decrypt_stream(data, id.id, id.r#gen.into()) {
                Ok(plain) => *data = plain.into(),
                Err(_) => self.note_loss(),
            }
        }
        object
    }

    /// As much of a stream's data as can be decoded.
    pub fn data(&self, reference: &Object) -> Vec<u8> {
        let stream = reference.as_reference().map(|id| self.decrypted(id));
        let Some(stream @ Object::Stream { .. }) = stream else {
            return Vec::new();
        };
        let (decoded, lacks_end) = losses::noting_open_end(|| stream.decode_stream_data());
        if decoded.is_err() || (lacks_end && self.is_cut_short(&stream)) {
            self.note_loss();
        }
        decoded.unwrap_or_default()
    }

    /// Tells compressed data that stops midway from data that lacks only its checksum.
    fn is_cut_short(&self, stream: &Object) -> bool {
        let Object::Stream { data, .. } = stream else {
            return false;
        };
        let filters = self.list(stream, "Filter");
        let names = filters.iter().filter_map(Object::as_name);
        let outer = names.take_while(|name| !name.starts_with("Fl"));
        let zlib = decode_stream(data, &outer.map(str::to_owned).collect::<Vec<_>>());
        let zlib = zlib.unwrap_or_default();
        let mut deflate = DeflateDecoder::new(zlib.get(2..).unwrap_or_default());
        io::copy(&mut deflate, &mut io::sink()).is_err()
            && !zlib.trim_ascii_end().ends_with(&SYNC_FLUSH)
    }

    /// The indexes of the pages that the page tree lists and the file lacks.
    pub fn missing_pages(&self) -> Vec<usize> {
        let catalog = self.document.catalog().unwrap_or(Object::Null);
        let mut stack = self.list(&catalog, "Pages");
        let (mut seen, mut missing, mut index) = (HashSet::default(), Vec::new(), 0);
        while let Some(reference) = stack.pop() {
            let node = self.resolve(&reference);
            if entry(&node, "Kids").is_none() {
                missing.extend(node.is_null().then_some(index));
                index += 1;
            } else if seen.insert(reference.as_reference()) {
                stack.extend(self.list(&node, "Kids").into_iter().rev());
            }
        }
        missing
    }

    pub fn note_loss(&self) {
        self.has_lost.set(true);
    }

    /// Whether anything was lost since the last call.
    pub fn take_loss(&self) -> bool {
        self.has_lost.take()
    }
}

/// An entry of a dictionary or stream, which may be a reference.
pub fn entry<'a>(dictionary: &'a Object, key: &str) -> Option<&'a Object> {
    dictionary.as_dict()?.get(key)
}
