//! One pass over the elements and text of a page, whichever parser brings them.

use foldhash::HashSet;
use url::Url;

use super::attributes::{Attributes, Known};
use super::blocks::{Blocks, Place, Setting};
use super::controls;
use super::frame::Frame;
use super::head::Head;
use super::hidden::{Facts, Hidden};
use super::hints::{self, Hint};
use super::links::Links;
use super::marks::Marks;
use super::notes::OpenNote;
use super::open_link::OpenLink;
use super::purpose::{self, Purpose};
use super::tabs::Tabs;
use super::tag::{BLOCK, Class, Tag};
use super::zone::Selected;
use crate::Reason;
use crate::content::Scope;

/// The longest `aria-label` that is taken for the title of a box.
const TITLE_BYTES: usize = 200;

/// Gathers the parts of a page. Every `open` must have its `close`.
#[derive(Debug)]
pub struct Extractor {
    pub blocks: Blocks,
    pub head: Head,
    pub links: Links,
    pub marks: Marks,
    /// The text that is passed over, if anyone wants to know.
    pub dropped: Option<Vec<(Reason, Vec<u8>)>>,
    pub hidden: Hidden,
    current: Frame,
    outer: Vec<Frame>,
    link: Option<OpenLink>,
    note: Option<OpenNote>,
    /// The depth and `aria-label` of an open aside. Its title shows, but is hidden from screen
    /// readers so that they do not say it twice.
    aside: Option<(usize, Vec<u8>)>,
    tabs: Tabs,
    page_name: String,
    /// The depth and text of an open button in the content, which is read if it is a question.
    button: Option<(usize, Vec<u8>)>,
    /// Whether no block has ended since a table row began.
    at_row_start: bool,
    /// Where the last `<br>` left the text of the block.
    line_start: Option<usize>,
}

impl Extractor {
    pub fn new(url: &Url, explain: bool, facts: Facts) -> Self {
        Self {
            blocks: Blocks::default(),
            head: Head::default(),
            links: Links::on(url),
            marks: Marks::default(),
            dropped: explain.then(Vec::new),
            hidden: Hidden::knowing(facts),
            current: Frame::page(),
            outer: Vec::new(),
            link: None,
            note: None,
            aside: None,
            tabs: Tabs::default(),
            page_name: purpose::page_name(url.path()).to_owned(),
            button: None,
            at_row_start: false,
            line_start: None,
        }
    }

    pub fn open(&mut self, tag: Tag, attributes: &Attributes, selected: Option<Selected>) {
        let mut parent = self.current;
        let mut frame = parent;
        frame.class = tag.class;
        let in_heading = parent.setting.is_heading();
        frame.zone.enter(
            tag,
            attributes,
            selected,
            in_heading && !self.blocks.has_words(),
        );
        match tag.class {
            Class::Heading(level) => frame.setting = Setting::Heading(level),
            Class::Term => frame.setting = Setting::Term,
            Class::Preformatted if !in_heading => frame.setting = Setting::Preformatted,
            Class::Description | Class::Cell => frame.setting = Setting::Flow,
            Class::Code => frame.in_code = true,
            _ => {}
        }
        let depth = self.outer.len() + 1;
        let is_heading = frame.setting.is_heading();
        self.hidden
            .open(tag, attributes, &mut frame.zone, depth, is_heading);
        if tag.class == Class::Button && parent.zone.is_read() {
            self.space();
            self.button.get_or_insert((depth, Vec::new()));
        }
        // The blocks inside a heading are one heading, and the lines of a listing one listing.
        let is_line = parent.setting == Setting::Preformatted && tag.class == Class::Division;
        frame.separates = (tag.is(BLOCK) && !in_heading && !is_line)
            || frame.setting != parent.setting
            || frame.zone.scope != parent.zone.scope
            || (frame.zone.weight != parent.zone.weight && !in_heading);
        if frame.separates {
            self.end_block();
            if frame.zone.scope >= Scope::Marked && !frame.zone.inert {
                self.blocks.named_scope = self.blocks.named_scope.max(Some(frame.zone.scope));
            }
            frame.first_block = self.blocks.len();
            frame.section = self.blocks.section;
            frame.part_start = frame.first_block;
            if tag.class == Class::Rule {
                parent.part_start = frame.first_block;
            }
            // A page may leave its `<body>` implied.
            if frame.zone.scope == Scope::Body && tag.class != Class::Body {
                frame.position = parent.position_of(tag, attributes);
            }
        }
        if tag.is(BLOCK) {
            self.space();
        }
        frame.hint = Hint::None;
        if frame.zone.is_read() && !frame.in_code && frame.setting != Setting::Preformatted {
            frame.hint = Hint::of(tag, attributes, parent.hint);
            OpenNote::open(&mut self.note, tag, attributes, depth, &self.blocks);
        }
        let is_root = matches!(tag.class, Class::Html | Class::Body | Class::Main);
        if self.blocks.section.is_none() && frame.zone.is_read() && !is_root {
            frame.is_about_page |= tag.class == Class::Button || hints::names_version(attributes);
        }
        if tag.class == Class::Button && self.tabs.is_filter(attributes, &mut self.blocks) {
            frame.unread = Some(Reason::Control);
        }
        match frame.hint {
            Hint::Label | Hint::Icon => self.blocks.set_apart(),
            // Like an image's `alt`, it may be all that a heading or a link says.
            Hint::Spoken if self.blocks.has_words() || !(in_heading || self.names_link()) => {
                frame.unread = Some(Reason::Hidden);
            }
            _ => {}
        }
        self.outer.push(parent);
        self.current = frame;
        if !frame.zone.inert {
            self.read_attributes(tag, attributes);
        }
    }

    pub fn text(&mut self, raw: &[u8]) {
        let Frame {
            zone,
            class,
            setting,
            ..
        } = self.current;
        if zone.unseen {
            if !zone.inert {
                self.head.text(class, raw);
            }
            if class == Class::Title {
                self.marks.text(raw, false);
            }
            return;
        }
        let is_shown = zone.visibility.is_read();
        self.marks.text(raw, !is_shown);
        self.hidden.text(raw, &zone, setting == Setting::Heading(1));
        let reason = zone.reason();
        let reason = reason.filter(|&it| it != Reason::Hidden || !self.is_title_of_aside(raw));
        match (reason, &mut self.button) {
            (Some(Reason::Control), Some((_, text))) if is_shown => text.extend_from_slice(raw),
            (None, _) if self.current.hint == Hint::Icon && hints::is_icon_name(raw) => {
                self.write(raw, Some(Reason::Icon));
            }
            (reason, _) => self.write(raw, reason.or(self.current.unread)),
        }
    }

    fn is_title_of_aside(&self, raw: &[u8]) -> bool {
        let visibility = self.current.zone.visibility;
        let has = |label| memchr::memmem::find(label, raw.trim_ascii()).is_some();
        !(visibility.is_removed || visibility.is_invisible)
            && self.aside.as_ref().is_some_and(|(_, label)| has(label))
    }

    /// Whether text here would be the first of a link to another page.
    fn names_link(&self) -> bool {
        self.link.is_some() && self.note.is_none()
    }

    /// Adds text to the block, or else to what is dropped for `reason`.
    fn write(&mut self, raw: &[u8], reason: Option<Reason>) {
        match (reason, &mut self.dropped) {
            (None, _) => {
                if self.current.is_about_page && !raw.trim_ascii_start().is_empty() {
                    self.blocks.about_page();
                }
                if self.current.setting == Setting::Preformatted {
                    self.blocks.listing_text(raw);
                }
                self.blocks
                    .text(raw, self.current.in_link, self.current.in_code);
            }
            (Some(reason), Some(dropped)) => match dropped.last_mut() {
                Some((last, text)) if *last == reason => text.extend([b" ", raw].concat()),
                _ => dropped.push((reason, raw.to_vec())),
            },
            (Some(_), None) => {}
        }
    }

    pub fn close(&mut self) {
        let frame = self.current;
        let depth = self.outer.len();
        if let Some(link) = self.link.take_if(|link| link.depth == depth) {
            link.end(&frame, &mut self.blocks, &mut self.links);
        }
        if let Some(note) = self.note.take_if(|note| note.depth == depth) {
            note.end(&mut self.blocks);
        }
        if matches!(frame.hint, Hint::Label | Hint::Icon) {
            self.blocks.set_apart();
        }
        self.aside.take_if(|(at, _)| *at == depth);
        self.marks.close(depth);
        self.hidden.close(frame.class, depth);
        if frame.separates {
            self.end_block();
            self.marks.text(b" ", false);
            if self.blocks.len() >= frame.first_block + 2 {
                self.blocks
                    .content
                    .groups
                    .push(frame.first_block..self.blocks.len());
            }
            if !matches!(frame.class, Class::Header | Class::Body) {
                let holds_definitions =
                    matches!(frame.class, Class::DescriptionList | Class::Table);
                self.blocks.leave(frame.section, holds_definitions);
            }
        } else if matches!(frame.class, Class::Paragraph | Class::Division) {
            self.space();
        }
        if frame.class == Class::Row {
            self.links.end_row(frame.first_block..self.blocks.len());
        }
        if matches!(frame.class, Class::Cell | Class::Row) {
            self.at_row_start = false;
        }
        self.current = self.outer.pop().unwrap_or(frame);
        if let Some((_, text)) = self.button.take_if(|(at, _)| *at == depth) {
            let is_question = controls::ends_in_question(&text) == Some(true);
            self.write(&text, (!is_question).then_some(Reason::Control));
            self.space();
        }
    }

    /// Ends the block that is being gathered.
    pub fn end_block(&mut self) {
        let Frame { zone, position, .. } = self.current;
        let setting = match self.current.setting {
            Setting::Flow if self.at_row_start => Setting::RowStart,
            setting => setting,
        };
        let may_be_gutter = setting == Setting::Preformatted && self.at_row_start;
        if may_be_gutter && self.blocks.drop_line_numbers()
            || self.blocks.end(setting, &zone, position)
        {
            self.at_row_start = false;
        }
        self.line_start = None;
    }

    fn space(&mut self) {
        self.marks.text(b" ", false);
        if self.current.zone.is_read() {
            // The lines of a listing are counted.
            self.blocks.text(b"\n", false, false);
        } else if let Some((_, text)) = &mut self.button {
            text.push(b' ');
        }
    }

    fn read_attributes(&mut self, tag: Tag, attributes: &Attributes) {
        let zone = self.current.zone;
        if Marks::are_on(attributes) && !zone.muted && self.hidden.admits_values(&zone) {
            self.marks
                .open(attributes, self.outer.len(), !zone.visibility.is_read());
        }
        if zone.is_read()
            && !matches!(
                tag.class,
                Class::Html | Class::Head | Class::Body | Class::Link | Class::Meta
            )
        {
            let name = (tag.class == Class::Anchor).then(|| attributes.get("name"));
            if let Some(anchor) = attributes.known(Known::Id).or(name.flatten()) {
                let place = match tag.class {
                    Class::Heading(_) | Class::Term => Place::OnHeading,
                    _ if self.current.setting.is_heading() => Place::InHeading,
                    _ if tag.is(BLOCK) => Place::Container,
                    _ => Place::Inline,
                };
                self.blocks.anchor(anchor, place);
            }
        }
        match tag.class {
            Class::Anchor | Class::Area if attributes.known(Known::Href).is_some() => {
                let (blocks, links) = (&mut self.blocks, &mut self.links);
                if let Some(outer) = self.link.take() {
                    outer.end(&self.current, blocks, links);
                }
                let (depth, frame) = (self.outer.len(), &mut self.current);
                let href = attributes.known(Known::Href).unwrap_or_default();
                if zone.is_read() && !frame.in_code {
                    let purpose = Purpose::of(attributes, &self.page_name, links.stays(href));
                    if purpose == Purpose::Pager && purpose::is_label(&blocks.raw) {
                        blocks.retract(0);
                        frame.unread = Some(Reason::Landmark);
                    }
                    blocks.link(purpose, href);
                }
                self.link = Some(OpenLink::begin(attributes, depth, frame, blocks, links));
            }
            Class::Meta => self.head.meta(attributes, self.hidden.admits_values(&zone)),
            Class::Frame | Class::InlineFrame | Class::Embed => {
                // Their own content is never read, so it is their parent that tells.
                let is_read = self.outer.last().is_some_and(|it| it.zone.is_read());
                let is_shown = is_read && zone.visibility.is_read() && !zone.banner;
                self.links.embed(attributes, is_shown, zone.scope);
            }
            Class::Image => {
                if let Some(alternative) = attributes.get("alt").filter(|alt| !alt.is_empty()) {
                    self.space();
                    self.text(alternative);
                    self.space();
                }
            }
            Class::Aside if zone.is_read() => {
                let label = attributes.get("aria-label");
                let label = label.filter(|label| label.len() <= TITLE_BYTES);
                self.aside = label.map(|label| (self.outer.len(), label.to_vec()));
                self.head.open(tag.class, attributes);
            }
            Class::Break => self.break_line(),
            Class::Row => self.at_row_start = true,
            Class::Time if zone.is_read() && !zone.banner => self.head.time(attributes),
            class => self.head.open(class, attributes),
        }
        if let Some(names) = attributes.known(Known::IndexAttributes) {
            self.index_attributes(tag, names, attributes);
        }
    }

    /// Reads as text the attributes that the owner lists in `names`.
    fn index_attributes(&mut self, tag: Tag, names: &[u8], attributes: &Attributes) {
        let zone = self.current.zone;
        // A control's own text is no content, but the owner has asked for these.
        let is_wanted = matches!(zone.reason(), None | Some(Reason::Control));
        if !is_wanted || !zone.visibility.is_read() {
            return;
        }
        let names = names.to_ascii_lowercase();
        let names: HashSet<&[u8]> = names
            .split(|&it| it == b',')
            .map(<[u8]>::trim_ascii)
            .collect();
        for (name, value) in attributes.iter() {
            let is_read_already = tag.class == Class::Image && name == b"alt";
            if names.contains(name) && !is_read_already {
                self.write(&[b" ", value, b" "].concat(), None);
            }
        }
    }

    /// One `<br>` separates words, and two in a row separate paragraphs.
    fn break_line(&mut self) {
        let line = self.line_start.and_then(|at| self.blocks.raw.get(at..));
        let is_blank = line.is_some_and(|line| line.trim_ascii_start().is_empty());
        if is_blank && !self.current.setting.is_heading() {
            self.end_block();
        }
        self.space();
        self.line_start = Some(self.blocks.raw.len());
    }
}
