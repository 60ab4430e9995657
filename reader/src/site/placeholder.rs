//! Recognises the notices that servers send with status 200 in place of a page.
//!
//! A notice is short, and a title or heading of it says one of a few things and nothing else. A
//! page about such errors is longer, or says more in its title.

use timra_engine::document::Document;

use crate::content::Content;

/// The most words in a notice, apart from its links and its site's template.
const NOTICE_WORDS: usize = 80;
/// In a page with no more words than this, a sentence is evidence too.
const BARE_WORDS: usize = 25;
/// No heading of a notice is longer.
const HEADING_BYTES: usize = 120;

/// These speak of a web page, so they count inside a sentence too. Phrases end at `|`.
const PAGE_NOT_FOUND: &str = "page not found|page cannot be found|page can t be found|\
    page could not be found|page was not found|page does not exist|page doesn t exist|no such page|\
    requested could not be found|requested was not found|requested does not exist|\
    looking for does not exist|looking for doesn t exist|looking for could not be found|\
    looking for cannot be found|looking for was not found|not found on this server|\
    topic does not exist|không tìm thấy trang|trang không tồn tại|trang này không tồn tại|\
    bài viết không tồn tại|không tìm thấy bài viết|không tìm thấy nội dung|yêu cầu không tồn tại|\
    seite nicht gefunden|seite wurde nicht gefunden|page introuvable|page non trouvée|\
    página no encontrada|página não encontrada|pagina non trovata|pagina niet gevonden|\
    страница не найдена|nie znaleziono strony|sayfa bulunamadı|halaman tidak ditemukan|\
    ページが見つかりません|ページが見つかりませんでした|页面不存在|页面未找到|找不到页面|找不到網頁|\
    페이지를 찾을 수 없습니다";
const NOT_FOUND: &str = "not found|nothing found|nothing here|does not exist|error 404|404 error|\
    lỗi 404|không tìm thấy|không tồn tại|nicht gefunden|introuvable|no encontrado|не найдено";
const BARRIER: &str = "sign in|log in|login|log on|sign on|access denied|forbidden|unauthorized|\
    authentication required|just a moment|attention required|checking your browser|are you a robot|\
    are you human|verify you are human|human verification|bot verification|security check|captcha|\
    one moment please|please wait|too many requests|request rejected|request blocked|\
    under maintenance|down for maintenance|maintenance mode|scheduled maintenance|be right back|\
    back soon|service unavailable|temporarily unavailable|database error|đăng nhập|đang bảo trì|\
    truy cập bị từ chối|không có quyền truy cập|vui lòng chờ|anmelden|connexion|iniciar sesión";
/// What may stand beside a phrase in a heading.
const FILLER: &str = "401 403 404 429 503 error http oops whoops sorry please required we ll is are \
    was the that this you your yet page site website article post content document resource url \
    lỗi xin rất tiếc trang web hệ thống bạn này được fehler erreur";

/// A notice that stands in place of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    /// It says that there is no such page.
    NotFound,
    /// A sign-in form, a check for bots, or a maintenance notice. A site may have one as a page.
    Barrier,
}

/// `document` is the page without its site's template, which may have taken the notice itself.
pub fn recognise(content: &Content, document: &Document) -> Option<Placeholder> {
    let paragraphs = document.sections.iter().flat_map(|it| &it.paragraphs);
    let prose = paragraphs.filter(|it| it.weight.is_none_or(|weight| weight >= 1.0));
    let words = prose.flat_map(|it| it.text.split(' '));
    let length = words.take(NOTICE_WORDS + 1).count();
    if length > NOTICE_WORDS {
        return None;
    }
    let is_in_title = |phrases| title_parts(&content.title).any(|part| says_only(part, phrases));
    let mut headings = content.blocks.iter().filter(|it| it.role.is_some());
    let heading = headings.next().map_or("", |it| content.slice(&it.text));
    let is_said = |phrases| is_in_title(phrases) || says_only(heading, phrases);
    // With more headings than these it is a list of errors.
    let is_bare = length <= BARE_WORDS && headings.count() < 3;
    let mut sentences = content.blocks.iter().filter(|it| is_bare && !it.is_link);
    if is_said(PAGE_NOT_FOUND)
        || is_said(NOT_FOUND)
        || [content.title.as_str(), heading].contains(&"404")
        || sentences.any(|it| rest_after(content.slice(&it.text), PAGE_NOT_FOUND).is_some())
    {
        Some(Placeholder::NotFound)
    } else {
        is_in_title(BARRIER).then_some(Placeholder::Barrier)
    }
}

/// A title's own part and the site's name, in either order.
fn title_parts(title: &str) -> impl Iterator<Item = &str> {
    let parts = title.split(['|', '–', '—', '·', '•', '»', '«', '‹', '›']);
    parts.flat_map(|part| part.split(" - "))
}

fn says_only(heading: &str, phrases: &str) -> bool {
    let is_filler = |word: &str| FILLER.split(' ').any(|it| it == word);
    heading.len() <= HEADING_BYTES
        && rest_after(heading, phrases).is_some_and(|rest| rest.split_whitespace().all(is_filler))
}

/// The words of `text` that are left without the first of `phrases` that it has.
fn rest_after(text: &str, phrases: &str) -> Option<String> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let spaced = format!(" {} ", words.join(" "));
    phrases.split('|').find_map(|phrase| {
        let (before, after) = spaced.split_once(phrase)?;
        (before.ends_with(' ') && after.starts_with(' ')).then(|| format!("{before}{after}"))
    })
}
