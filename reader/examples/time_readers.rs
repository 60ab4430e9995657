//! Times each reader on one thread, on the files in a folder, beside the cost of parsing alone.
//!
//! `cargo run --release --example time_readers FOLDER`
//!
//! It also checks that the streaming and the full HTML parser read every page alike.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, Tokenizer};
use timra_reader::{Kind, Options, Reader, SiteProfile};
use url::Url;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// By step: files, bytes and time.
#[derive(Default)]
struct Timings(BTreeMap<String, (usize, usize, Duration)>);

impl Timings {
    /// Counts the quickest of three runs, which a busy machine disturbs least.
    fn time<T>(&mut self, step: &str, bytes: &[u8], work: impl Fn() -> T) -> T {
        let [first, second, third] = [(); 3].map(|()| {
            let start = Instant::now();
            (black_box(work()), start.elapsed())
        });
        let total = self.0.entry(step.to_owned()).or_default();
        total.0 += 1;
        total.1 += bytes.len();
        total.2 += first.1.min(second.1).min(third.1);
        third.0
    }
}

/// Spares the tokenizer its search for parse errors, as the reader does.
struct Lenient<E>(E);

impl<E: Emitter> ForwardingEmitter for Lenient<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = E::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }
}

fn tokenize(html: &[u8]) {
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        black_box(event);
        None::<()>
    });
    Tokenizer::new_with_emitter(html, Lenient(emitter)).for_each(drop);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    timra_reader::worker::serve_if_asked();
    let folder = std::env::args().nth(1).ok_or("name a folder")?;
    let options = Options {
        types: Kind::ALL.to_vec(),
        ..Options::default()
    };
    let reader = Reader::new(options.clone())?;
    let with_selector = Reader::new(Options {
        exclude: vec!["no-such-element".to_owned()],
        ..options
    })?;
    let root = Url::parse("https://example.org/")?;
    let mut timings = Timings::default();
    for entry in walkdir::WalkDir::new(&folder) {
        let path = entry?.into_path();
        let Some(kind) = Kind::of_path(&path.to_string_lossy()).filter(|_| path.is_file()) else {
            continue;
        };
        let bytes = std::fs::read(&path)?;
        let url = root.join(&path.to_string_lossy())?;
        let read = |reader: &Reader| reader.read(&bytes, &url, None);
        let page = timings.time(&format!("{kind}: read"), &bytes, || read(&reader));
        if let (Kind::Html, Ok(page)) = (kind, page) {
            let text = String::from_utf8_lossy(&bytes);
            let profile = SiteProfile::default();
            timings.time("html: page to document", &bytes, || profile.document(&page));
            timings.time("html: html5gum alone", &bytes, || tokenize(&bytes));
            timings.time("html: scraper alone", &bytes, || {
                scraper::Html::parse_document(&text)
            });
            let full = timings.time("html: read with a selector", &bytes, || {
                read(&with_selector)
            });
            if full != Ok(page) {
                return Err(format!("the parsers disagree on {}", path.display()).into());
            }
        }
    }
    for (step, (files, bytes, time)) in timings.0 {
        let seconds = time.as_secs_f64();
        let rate = bytes as f64 / 1e6 / seconds;
        println!("{step:28} {files:6} files {seconds:8.3} s {rate:8.1} MB/s");
    }
    Ok(())
}
