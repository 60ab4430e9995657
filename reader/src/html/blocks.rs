//! Cuts running text into paragraphs and headings, and gives each heading its anchor.

use std::ops::Range;

use foldhash::HashSet;
use percent_encoding::percent_decode;
use timra_engine::document::Role;
use xxhash_rust::xxh3::xxh3_64;

use super::line_numbers::{Count, LineNumbers};
use super::purpose::{self, Purpose};
use super::trace::Trace;
use super::zone::Zone;
use crate::content::{Block, Content, Position, Scope};

/// Anything longer is a paragraph in a heading's clothes, or follows a missing end tag.
const HEADING_BYTES: usize = 400;
const NAME_BYTES: usize = 100;
const SIGNATURE_BYTES: usize = 1000;
const ANCHOR_BYTES: usize = 1000;
/// The longest anchor or heading that later sections take over, each as a copy.
const INHERITED_BYTES: usize = 200;

/// What the elements around a block make of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Setting {
    /// A paragraph, or a definition if it is an anchored signature.
    #[default]
    Flow,
    /// The start of a table row, which defines the name in code that it may open with.
    RowStart,
    Preformatted,
    Heading(u8),
    Term,
}

impl Setting {
    pub fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_) | Self::Term)
    }
}

/// Where an anchor stands, from the least to the most telling for a heading that follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    #[default]
    Inline,
    /// On a block element, such as the section that the heading opens.
    Container,
    InHeading,
    OnHeading,
}

/// The block that is being gathered.
#[derive(Debug, Default)]
struct Draft {
    has_words: bool,
    opens_with_code: bool,
    link_letters: usize,
    code_letters: usize,
    /// The anchor on it, just before it, or else the first one inside it.
    anchor: Option<Range<u32>>,
    anchor_place: Place,
    /// The purpose of the link that it opens with, and a hash of the name of its target.
    opening_link: (Purpose, u32),
    /// Whether a word that comes next is a word of its own.
    is_apart: bool,
    is_about_page: bool,
}

/// Writes the blocks of one page.
#[derive(Debug, Default)]
pub struct Blocks {
    pub content: Content,
    /// One for each block.
    pub traces: Vec<Trace>,
    /// The text of the block that is being gathered, as it was written.
    pub raw: Vec<u8>,
    /// The block that heads the current section.
    pub section: Option<u32>,
    /// The surest scope that the owner has named, whether or not it holds text.
    pub named_scope: Option<Scope>,
    draft: Draft,
    line_numbers: LineNumbers,
    anchors_seen: HashSet<u64>,
    last_anchor: Range<u32>,
    /// Whether the current section is a definition or a box within another section.
    section_is_inset: bool,
    /// Whether an inset has ended, so that the next paragraph is back under `section`.
    resumes: bool,
}

impl Blocks {
    pub fn len(&self) -> u32 {
        self.content.blocks.len() as u32
    }

    pub fn has_words(&self) -> bool {
        self.draft.has_words
    }

    pub fn text(&mut self, raw: &[u8], in_link: bool, in_code: bool) {
        if !self.draft.has_words {
            if raw.trim_ascii_start().is_empty() {
                return;
            }
            self.draft.has_words = true;
            self.draft.opens_with_code = in_code;
        }
        if std::mem::take(&mut self.draft.is_apart) && touch(&self.raw, raw) {
            self.raw.push(b' ');
        }
        self.raw.extend_from_slice(raw);
        if in_link || (in_code && self.draft.opens_with_code) {
            let letters = count_letters(raw);
            self.draft.link_letters += if in_link { letters } else { 0 };
            self.draft.code_letters += if in_code { letters } else { 0 };
        }
    }

    /// Notes text that is about to be added to a listing.
    pub fn listing_text(&mut self, raw: &[u8]) {
        self.line_numbers.text(&self.raw, raw);
    }

    /// Keeps the next word from running on from the last.
    pub fn set_apart(&mut self) {
        self.draft.is_apart = true;
    }

    /// Notes text that is about to be added from a button, or from an element about a version.
    pub fn about_page(&mut self) {
        self.draft.is_about_page |= !self.draft.has_words;
    }

    /// Notes a link that is about to begin.
    pub fn link(&mut self, purpose: Purpose, href: &[u8]) {
        if !self.draft.has_words {
            // The last name is the same from whichever folder a relative link starts.
            let name = purpose::page_name(str::from_utf8(href).unwrap_or_default());
            let target = (purpose != Purpose::Jump).then(|| xxh3_64(name.as_bytes()) as u32);
            self.draft.opening_link = (purpose, target.unwrap_or(0));
        }
    }

    /// Takes back the text from `start` on.
    pub fn retract(&mut self, start: usize) {
        let letters = count_letters(&self.raw[start..]);
        self.draft.link_letters = self.draft.link_letters.saturating_sub(letters);
        self.raw.truncate(start);
        self.draft.has_words = !self.raw.is_empty();
    }

    /// Forgets the block that is being gathered, and returns true, if it only counts up, as the
    /// gutter of a listing does.
    pub fn drop_line_numbers(&mut self) -> bool {
        let counts_up = Count::of(&self.raw).is_some_and(|it| it.len > 1 || it.first == 1);
        if counts_up {
            self.line_numbers = LineNumbers::default();
            self.retract(0);
        }
        counts_up
    }

    /// Notes an `id` or `name`.
    pub fn anchor(&mut self, name: &[u8], place: Place) {
        // A browser goes to the first element of a name.
        let usable = (1..=ANCHOR_BYTES).contains(&name.len());
        if !usable || !self.anchors_seen.insert(xxh3_64(name)) {
            return;
        }
        let anchor = self.content.store_verbatim(&String::from_utf8_lossy(name));
        let draft = &mut self.draft;
        if draft.anchor.is_none() || (!draft.has_words && place >= draft.anchor_place) {
            draft.anchor = Some(anchor.clone());
            draft.anchor_place = place;
        }
        self.last_anchor = anchor;
    }

    /// Whether `fragment` names the block that is being gathered.
    pub fn is_anchored_at(&self, fragment: &[u8]) -> bool {
        let is_named = |anchor| {
            self.content
                .slice(anchor)
                .bytes()
                .eq(percent_decode(fragment))
        };
        let anchor = self.draft.anchor.as_ref();
        anchor.is_some_and(|anchor| is_named(anchor) || is_named(&self.last_anchor))
    }

    /// Ends the block that is being gathered, and returns whether there was one.
    pub fn end(&mut self, setting: Setting, zone: &Zone, position: Position) -> bool {
        if !self.draft.has_words {
            return false;
        }
        let mut draft = std::mem::take(&mut self.draft);
        let mut trace = Trace::of(zone);
        if setting == Setting::Preformatted {
            let digits = std::mem::take(&mut self.line_numbers).remove(&mut self.raw);
            draft.link_letters = draft.link_letters.saturating_sub(digits);
            trace.lines = memchr::memchr_iter(b'\n', self.raw.trim_ascii()).count() as u32 + 1;
        }
        let counted = draft.link_letters > 0 || draft.opens_with_code;
        let letters = if counted { count_letters(&self.raw) } else { 0 };
        let text = self.content.store(&mut self.raw);
        if text.is_empty() {
            self.draft.anchor = draft.anchor;
            return false;
        }
        let is_link = draft.link_letters > 0 && draft.link_letters * 5 >= letters * 4;
        let role = role(setting, &draft, self.content.slice(&text), letters, is_link);
        trace.is_about_page = draft.is_about_page;
        trace.has_link = draft.link_letters > 0;
        if trace.has_link && draft.link_letters >= letters && role.is_none() {
            trace.link = draft.opening_link.0;
        }
        let block = Block {
            text,
            anchor: draft.anchor.clone().unwrap_or(inherit(&self.last_anchor)),
            role,
            is_linked_heading: is_link && matches!(setting, Setting::Heading(_)),
            weight: zone.weight,
            is_link,
            target: draft.opening_link.1,
            may_be_notice: false,
            position,
        };
        if std::mem::take(&mut self.resumes) && role.is_none() {
            self.resume(&block, zone);
        }
        if role.is_some() {
            self.section = Some(self.len());
            self.section_is_inset = role == Some(Role::Definition) || draft.anchor.is_none();
        }
        self.push(block, trace);
        true
    }

    /// Ends an element that began under the heading `outer`. What follows a list of definitions,
    /// or a box such as a note, is under that heading again.
    pub fn leave(&mut self, outer: Option<u32>, holds_definitions: bool) {
        let Some(inner) = self.section.filter(|_| self.section != outer) else {
            return;
        };
        let ends_here = match self.content.blocks[inner as usize].role {
            Some(Role::Definition) => holds_definitions,
            _ => outer.is_some() && inner + 1 < self.len(),
        };
        if self.section_is_inset && ends_here {
            self.section = outer;
            self.section_is_inset = false;
            self.resumes = true;
        }
    }

    fn resume(&mut self, next: &Block, zone: &Zone) {
        let heading = self.section.map(|at| &self.content.blocks[at as usize]);
        let label = Block {
            text: heading.map_or(0..0, |heading| inherit(&heading.text)),
            anchor: next.anchor.clone(),
            role: Some(Role::Label),
            ..Block::default()
        };
        self.push(label, Trace::of(zone));
    }

    fn push(&mut self, mut block: Block, trace: Trace) {
        if block.role.is_none() {
            block.anchor = 0..0;
        }
        self.content.blocks.push(block);
        self.traces.push(trace);
    }
}

fn role(
    setting: Setting,
    draft: &Draft,
    text: &str,
    letters: usize,
    is_link: bool,
) -> Option<Role> {
    let is_anchored = draft.anchor.is_some();
    let is_signature = draft.opens_with_code && !is_link && text.len() <= HEADING_BYTES;
    let defines = match setting {
        Setting::Heading(level) => {
            // A lesser heading that leads to another page is an entry in a list of pages.
            let heads = text.len() <= HEADING_BYTES && (level == 1 || !is_link);
            return heads.then_some(Role::Heading(level));
        }
        Setting::Term if text.len() > SIGNATURE_BYTES => false,
        Setting::Term if draft.anchor_place == Place::OnHeading => true,
        // Neither an entry in a table of contents nor a field label such as "Returns:" defines.
        Setting::Term => !is_link && !text.ends_with(':'),
        Setting::RowStart if is_anchored => is_signature,
        Setting::RowStart => {
            is_signature && text.len() <= NAME_BYTES && draft.code_letters * 2 >= letters
        }
        Setting::Flow => is_signature && is_anchored && draft.code_letters * 5 >= letters * 4,
        Setting::Preformatted => false,
    };
    defines.then_some(Role::Definition)
}

fn inherit(text: &Range<u32>) -> Range<u32> {
    if text.len() <= INHERITED_BYTES {
        text.clone()
    } else {
        0..0
    }
}

/// Whether `next` would begin a word with no space, opening or joining sign at the end of `before`.
fn touch(before: &[u8], next: &[u8]) -> bool {
    let is_open = matches!(
        before,
        [] | [
            ..,
            ..=b' ' | b'(' | b'[' | b'"' | b'/' | b'#' | b'.' | b'-' | b'_'
        ] | [.., 0xe2, 0x80, 0x9c]
    );
    // 0xe2 begins general punctuation.
    let begins =
        |&byte: &u8| byte.is_ascii_alphanumeric() || byte == b'#' || (byte >= 0xc3 && byte != 0xe2);
    !is_open && next.first().is_some_and(begins)
}

/// About how many letters and digits there are, counted in bytes.
fn count_letters(raw: &[u8]) -> usize {
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte >= 0xc3;
    raw.iter().filter(is_letter).count()
}
