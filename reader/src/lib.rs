//! Turns the bytes of a page or file into a document to index.
