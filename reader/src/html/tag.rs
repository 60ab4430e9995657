//! What Timra needs to know about each HTML element.

/// Separates words and paragraphs.
pub const BLOCK: u8 = 1;
/// Has no content and no end tag.
pub const VOID: u8 = 1 << 1;
/// In the standard's "special" category: a stray inline end tag does not close it.
pub const SPECIAL: u8 = 1 << 2;
/// Its start tag ends an open paragraph.
pub const ENDS_PARAGRAPH: u8 = 1 << 3;
/// In the standard's "formatting" category: a parser reopens it when it was closed too early.
pub const FORMATTING: u8 = 1 << 4;
/// End tags inside it do not reach the elements outside.
pub const BOUNDARY: u8 = 1 << 5;
/// Its text is never content.
pub const UNSEEN: u8 = 1 << 6;
/// A custom element that is named as an icon.
pub const ICON: u8 = 1 << 7;

const FLOW: u8 = BLOCK | SPECIAL | ENDS_PARAGRAPH;

/// Elements that are parsed and read alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Anchor,
    Annotation,
    Area,
    Article,
    Aside,
    Base,
    Body,
    Break,
    Button,
    Caption,
    Cell,
    Code,
    Column,
    ColumnGroup,
    Description,
    DescriptionList,
    Dialog,
    Division,
    /// `<embed>` or `<object>`.
    Embed,
    Footer,
    /// The root of SVG or MathML.
    Foreign,
    Form,
    Frame,
    Head,
    Header,
    Heading(u8),
    Html,
    Image,
    InlineFrame,
    Input,
    Label,
    Link,
    List,
    ListItem,
    Main,
    Meta,
    Navigation,
    /// Has parsing rules of its own, and is seldom met.
    Oddity,
    Option,
    OptionGroup,
    Other,
    Paragraph,
    Preformatted,
    RawText,
    Row,
    RowGroup,
    Rule,
    Script,
    Section,
    Select,
    Superscript,
    Table,
    Template,
    Term,
    TextArea,
    Time,
    Title,
}

/// The name of an element, and what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    /// A hash of the name.
    pub name: u64,
    pub class: Class,
    flags: u8,
}

impl Tag {
    /// The HTML element with this lower-case name.
    pub fn html(name: &[u8]) -> Self {
        let (class, flags) = classify(name);
        Self::new(name, class, flags)
    }

    /// The element with this name inside SVG or MathML.
    pub fn foreign(name: &[u8]) -> Self {
        match name {
            b"svg" | b"math" => Self::html(name),
            b"annotation" | b"annotation-xml" => Self::new(name, Class::Other, UNSEEN),
            _ => Self::new(name, Class::Other, 0),
        }
    }

    fn new(name: &[u8], class: Class, flags: u8) -> Self {
        let name = name.iter().fold(0u64, |hash, byte| {
            hash.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte.to_ascii_lowercase())
        });
        Self { name, class, flags }
    }

    /// Whether it has any of `flags`.
    pub fn is(self, flags: u8) -> bool {
        self.flags & flags != 0
    }
}

fn classify(name: &[u8]) -> (Class, u8) {
    match name {
        b"a" => (Class::Anchor, FORMATTING),
        b"b" | b"big" | b"em" | b"font" | b"i" | b"s" | b"small" | b"strike" | b"strong" | b"u" => {
            (Class::Other, FORMATTING)
        }
        b"code" | b"tt" => (Class::Code, FORMATTING),
        b"time" => (Class::Time, 0),
        b"sup" => (Class::Superscript, 0),
        b"label" => (Class::Label, 0),
        b"br" => (Class::Break, VOID | SPECIAL),
        b"img" => (Class::Image, VOID | SPECIAL),
        b"area" => (Class::Area, VOID | SPECIAL),
        b"input" => (Class::Input, VOID | SPECIAL),
        b"embed" => (Class::Embed, VOID | SPECIAL),
        b"param" | b"source" | b"track" | b"wbr" => (Class::Other, VOID | SPECIAL),
        b"rp" | b"rt" => (Class::Annotation, UNSEEN),

        b"p" => (Class::Paragraph, FLOW),
        b"div" | b"address" => (Class::Division, FLOW),
        [b'h', level @ b'1'..=b'6'] => (Class::Heading(level - b'0'), FLOW),
        b"pre" | b"listing" => (Class::Preformatted, FLOW),
        b"hr" => (Class::Rule, FLOW | VOID),
        b"blockquote" | b"center" | b"details" | b"dir" | b"fieldset" | b"figcaption"
        | b"figure" | b"hgroup" | b"menu" | b"summary" => (Class::Other, FLOW),
        b"legend" => (Class::Other, BLOCK),
        b"ul" | b"ol" => (Class::List, FLOW),
        b"li" => (Class::ListItem, FLOW),
        b"dl" => (Class::DescriptionList, FLOW),
        b"dt" => (Class::Term, FLOW),
        b"dd" => (Class::Description, FLOW),

        b"main" => (Class::Main, FLOW),
        b"article" => (Class::Article, FLOW),
        b"section" => (Class::Section, FLOW),
        b"nav" | b"search" => (Class::Navigation, FLOW),
        b"aside" => (Class::Aside, FLOW),
        b"header" => (Class::Header, FLOW),
        b"footer" => (Class::Footer, FLOW),
        b"dialog" => (Class::Dialog, BLOCK | ENDS_PARAGRAPH),

        b"table" => (Class::Table, BLOCK | SPECIAL | BOUNDARY),
        b"caption" => (Class::Caption, BLOCK | SPECIAL | BOUNDARY),
        b"colgroup" => (Class::ColumnGroup, SPECIAL),
        b"col" => (Class::Column, VOID | SPECIAL),
        b"thead" | b"tbody" | b"tfoot" => (Class::RowGroup, BLOCK | SPECIAL),
        b"tr" => (Class::Row, BLOCK | SPECIAL),
        b"td" | b"th" => (Class::Cell, BLOCK | SPECIAL | BOUNDARY),

        b"form" => (Class::Form, FLOW),
        b"button" => (Class::Button, SPECIAL),
        b"select" => (Class::Select, SPECIAL | BOUNDARY | UNSEEN),
        b"optgroup" => (Class::OptionGroup, UNSEEN),
        b"option" => (Class::Option, UNSEEN),
        b"textarea" => (Class::TextArea, SPECIAL | UNSEEN),

        b"html" => (Class::Html, SPECIAL | BOUNDARY),
        b"head" => (Class::Head, SPECIAL),
        b"body" => (Class::Body, BLOCK | SPECIAL),
        b"title" => (Class::Title, SPECIAL | UNSEEN),
        b"base" => (Class::Base, VOID | SPECIAL),
        b"link" => (Class::Link, VOID | SPECIAL),
        b"meta" => (Class::Meta, VOID | SPECIAL),
        b"script" => (Class::Script, SPECIAL | UNSEEN),
        // As in a browser that runs scripts, `<noscript>` holds text and no elements.
        b"style" | b"noscript" | b"noembed" | b"noframes" => (Class::RawText, SPECIAL | UNSEEN),
        b"template" => (Class::Template, SPECIAL | BOUNDARY | UNSEEN),
        b"iframe" => (Class::InlineFrame, SPECIAL | UNSEEN),
        b"frame" => (Class::Frame, VOID | SPECIAL),
        b"svg" => (Class::Foreign, UNSEEN),
        b"math" => (Class::Foreign, 0),
        b"audio" | b"canvas" | b"video" => (Class::Other, UNSEEN),
        b"object" | b"applet" => (Class::Embed, SPECIAL | BOUNDARY | UNSEEN),
        b"marquee" | b"plaintext" | b"xmp" => (Class::Oddity, BLOCK),
        b"basefont" | b"bgsound" | b"frameset" | b"image" | b"isindex" | b"keygen" | b"nobr"
        | b"rb" | b"rtc" => (Class::Oddity, 0),
        [.., b'-', b'i', b'c', b'o', b'n'] => (Class::Other, ICON),
        _ => (Class::Other, 0),
    }
}
