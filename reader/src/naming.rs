//! Tells words that name a document from those that only offer it, such as "Download (PDF, 2 MB)".

use std::sync::LazyLock;

use foldhash::HashSet;

use crate::Kind;

/// Words that offer a file, or tell its format or size. One that is not here is still known by
/// standing for many files.
const OFFERS: &str = "a and as at attached attachment attachments available be can click copy \
    detail details document download downloads file files for format full get here in it link more \
    now open or please preview print read save see text the this to version view you \
    b byte bytes kb kib mb mib gb pdf doc docx word xls xlsx excel ppt pptx powerpoint icon \
    bản bấm chi click đây đính dung đọc file hoặc kèm lòng máy mở ngay nhấn nhấp nội ở tại tải tập \
    tệp theo thêm tiết tin toàn trước văn vào về vui xem xuống \
    herunterladen hier télécharger ici descargar aquí baixar aqui scarica qui скачать здесь \
    下载 下載 附件 点击下载 ダウンロード こちら 다운로드";

/// How many words of `text` say something of a document.
pub fn telling_words(text: &str) -> usize {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| OFFERS.split(' ').collect());
    let lower = text.to_lowercase();
    let tokens = lower.split(' ').filter(|token| !is_file_name(token));
    let words = tokens.flat_map(|token| token.split(|c: char| !c.is_alphanumeric()));
    let words = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    words
        .filter(|word| !word.is_empty() && !WORDS.contains(word))
        // Scripts without spaces have about two characters to a word.
        .map(|word| match word.starts_with(|c| c >= '\u{2e80}') {
            true => word.chars().count().div_ceil(2),
            false => 1,
        })
        .sum()
}

fn is_file_name(token: &str) -> bool {
    let token = token.trim_matches(|c: char| !c.is_alphanumeric());
    token.contains("://") || Kind::of_path(token).is_some()
}

/// `text` without the offers at its ends, if it names a document.
pub fn name_in(text: &str) -> Option<&str> {
    let is_offer = |part: &str| telling_words(part) == 0 && part.contains(char::is_alphabetic);
    let mut name = trim_signs(text);
    while let Some(at) = name.rfind(['(', '[', '|', ':', '–', '—']) {
        if !is_offer(&name[at..]) {
            break;
        }
        name = trim_signs(&name[..at]);
    }
    if let Some((_, rest)) = (name.split_once([':', ']', ')'])).filter(|it| is_offer(it.0)) {
        name = trim_signs(rest);
    }
    let is_slug = name.is_ascii() && !name.contains(' ') && name.contains(['_', '-', '/']);
    (!is_slug && telling_words(name) > 0).then_some(name)
}

/// Takes off bullets, arrows and the punctuation that joined a text to its link.
fn trim_signs(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"([\"“«".contains(c));
    text.trim_end_matches(|c: char| !c.is_alphanumeric() && !")]\"”»?!+#%".contains(c))
}
