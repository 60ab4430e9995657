//! Recognises the lines above the title of an official paper.

/// The national motto, which ends the top of a Vietnamese paper. The issuer stands before it.
const MOTTOS: [&str; 4] = [
    "xã hội chủ nghĩa việt nam",
    "độc lập tự do hạnh phúc",
    "đảng cộng sản việt nam",
    "socialist republic of viet",
];
/// How the name of an issuer begins. Others are known by standing before the motto, or in many files.
const ISSUERS: &str = "bộ giáo dục|bộ y tế|bộ tài chính|ubnd|ủy ban nhân dân|uỷ ban nhân dân|\
    hội đồng nhân dân|trường đại học|trường cao đẳng|trường thpt|trường thcs|đại học quốc gia|\
    học viện|sở giáo dục|phòng giáo dục|phòng đào tạo|ministry of|department of|university of|\
    government of|republic of|office of|faculty of";
/// How a reference number, a form's number, or the stamp of a signature or a scanner begins.
const NOTES: &str = "số:|số :|mẫu số|ref:|ref.|our ref|no.|ký bởi|người ký|thời gian ký|\
    digitally signed|signature not verified|scanned with|scanned by|được quét bằng|camscanner";
/// These stand on a line of their own, above the subject.
const KINDS: &str = "báo cáo|biên bản|chỉ thị|chương trình|công điện|hướng dẫn|kế hoạch|nghị định|\
    nghị quyết|quy chế|quy định|quyết định|thông báo|thông tư|tờ trình";
/// A longer line is more than a name or a note.
const WORDS: usize = 14;

fn words(line: &str) -> String {
    let lower = line.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// How many of a file's first `lines` are its letterhead, whoever issued it.
pub fn length<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    let motto = lines.clone().position(is_motto);
    // Read by columns, the number ends the left one, and the subject may come before the motto.
    let mut left = lines.take(motto.unwrap_or(0));
    let number = left.position(|line| line.contains("Số:") || line.contains("Số :"));
    number.or(motto).map_or(0, |last| last + 1)
}

/// Whether `line` only says what kind of paper this is.
pub fn is_kind(line: &str) -> bool {
    let lower = line.to_lowercase();
    KINDS.split('|').any(|kind| kind == lower)
}

fn is_motto(line: &str) -> bool {
    let words = words(line);
    // "Hiến pháp nước Cộng hòa xã hội chủ nghĩa Việt Nam" only names the country.
    words.split(' ').count() <= 3 * WORDS
        && !words.contains("nước cộng")
        && MOTTOS.iter().any(|motto| words.contains(motto))
}

/// Whether `line` names an issuer, numbers or dates the paper, or is a stamp.
pub fn is_part(line: &str) -> bool {
    let lower = line.to_lowercase();
    let starts = |list: &str| list.split('|').any(|start| lower.starts_with(start));
    let is_dated = lower.split_once(", ngày").is_some_and(|(place, date)| {
        place.split(' ').count() <= 5 && date.contains("tháng") && date.contains("năm")
    });
    let is_short = line.split(' ').count() <= WORDS;
    let is_issuer = starts(ISSUERS) && !line.contains(|c: char| c.is_ascii_digit() || c == ':');
    is_motto(line) || starts(NOTES) || (is_short && (is_dated || is_issuer))
}
