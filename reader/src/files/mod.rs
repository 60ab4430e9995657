//! Reads every type but HTML. This code runs in a [child process](crate::worker).

pub mod markdown;
mod office;
mod pdf;
pub mod title;

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use crate::{Content, Kind, Page, Refusal, decode, language};

/// All that is known about a file apart from its bytes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub kind: Kind,
    pub url: String,
    /// The name of the encoding, should it be text without a byte order mark.
    pub encoding: String,
    /// The language, should it declare none.
    pub language: Option<String>,
}

pub fn read(job: &Job, bytes: Vec<u8>) -> Result<Page, Refusal> {
    let mut page = match job.kind {
        Kind::Pdf => pdf::read(bytes)?,
        Kind::Word | Kind::PowerPoint | Kind::Excel => page_of(office::read(bytes, job.kind)?),
        Kind::Markdown | Kind::Text | Kind::Html => read_lines(job, &bytes)?,
    };
    page.content.check_sections()?;
    // The language in an office file's properties is that of the author's computer.
    language::settle(&mut page.content, job.language.as_deref());
    if page.content.language == "vi" {
        translate_labels(&mut page.content);
    }
    Ok(page)
}

fn page_of(content: Content) -> Page {
    Page {
        content,
        ..Page::default()
    }
}

fn read_lines(job: &Job, bytes: &[u8]) -> Result<Page, Refusal> {
    let encoding = Encoding::for_label(job.encoding.as_bytes()).unwrap_or(UTF_8);
    let decoded = decode::decode(bytes, encoding)?;
    let lines = decoded.replace("\r\n", "\n").replace('\r', "\n");
    let mut page = match job.kind {
        Kind::Markdown => markdown::read(&lines, &job.url)?,
        _ => page_of(read_text(&lines)),
    };
    page.warnings.extend(decoded.warning);
    Ok(page)
}

fn read_text(text: &str) -> Content {
    let mut content = Content::default();
    content.push_plain_text(text);
    let first_line = text
        .lines()
        .find(|line| line.contains(char::is_alphanumeric));
    content.title = first_line.and_then(title::sensible).unwrap_or_default();
    content
}

/// Names the pages of a Vietnamese file in Vietnamese.
fn translate_labels(content: &mut Content) {
    for index in 0..content.blocks.len() {
        let block = &content.blocks[index];
        let is_label = block.role == Some(timra_engine::document::Role::Label);
        if let Some(number) = content
            .slice(&block.text)
            .strip_prefix("Page ")
            .filter(|_| is_label)
        {
            content.blocks[index].text = content.store_verbatim(&format!("Trang {number}"));
        }
    }
}
