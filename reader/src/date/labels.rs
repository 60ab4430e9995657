//! What the words around a printed date say that it is the date of.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::printed::lists;

/// The labels of the day of publication, by language. Commas part them.
#[rustfmt::skip]
const PUBLISHED: [(&str, &str); 14] = [
    ("", "posted,published,first published,originally published,date posted,date published,post date,\
        posted date,publish date,published date,publication date,date of publication,written,created,\
        issued,this entry was posted"),
    ("vi", "ngày đăng,ngày đăng tin,ngày đăng bài,đăng,được đăng,đã đăng,đăng tải,thời gian đăng,xuất bản,\
        ngày xuất bản,ngày tạo,ngày viết,ngày ban hành,ngày đưa tin,ngay dang"),
    ("de", "veröffentlicht,erstellt,geschrieben"),
    ("es", "publicado,publicada,fecha de publicación"),
    ("fr", "publié,publiée,posté,mis en ligne,date de publication"),
    ("id", "diterbitkan,diposting,dipublikasikan"),
    ("it", "pubblicato,data di pubblicazione"),
    ("nl", "gepubliceerd,geplaatst"),
    ("pl", "opublikowano,data publikacji"),
    ("pt", "postado,data de publicação"),
    ("ru", "опубликовано,дата публикации"),
    ("ja", "公開日,投稿日,掲載日"),
    ("ko", "작성일,등록일,게시일"),
    ("zh", "发布时间,发布日期,发布于,发表于,發布日期,發佈日期"),
];
const UPDATED: &str = "updated,last updated,last update,modified,last modified,last edited,cập nhật,\
    ngày cập nhật,cập nhật lần cuối,lần cập nhật cuối,aktualisiert,mis à jour,actualizado,atualizado,\
    aggiornato,bijgewerkt,обновлено,更新日,更新时间";
/// Labels that say no more than that it is a date.
const NEUTRAL: &str = "date,datum,fecha,data,дата,日期";
/// What the name of an author follows.
const AUTHOR: &str = "by,author,posted by,posted in,written by,published by,submitted by,bởi,đăng bởi,viết bởi,\
    được viết bởi,tác giả,người đăng,von,par,por";
/// What introduces an event, a clock or a generator's stamp.
const OTHER: &str = "when,where,venue,location,time,starts,ends,deadline,due,event date,today,generated,\
    built,last built,thời gian,địa điểm,hạn,thời hạn,ngày thi,bắt đầu,kết thúc,hôm nay";
/// The headings of what follows an article.
const APPENDICES: &str = "comment,replies,one reply,responses,thoughts on,related,recent posts,latest,\
    more news,more posts,see also,read next,bình luận,phản hồi,liên quan,tin khác,bài khác,bài viết khác,\
    tin mới,bài viết mới,cùng chuyên mục,xem thêm,kommentar,comentario";
/// Weekdays, and the words that lead to a day or an hour.
const FILLERS: &str = "on at the am pm h g t z utc gmt ict monday tuesday wednesday thursday friday \
    saturday sunday mon tue wed thu fri sat sun ngày vào lúc thứ hai ba tư năm sáu bảy chủ nhật cn sa ch \
    sáng chiều le el em il op um uhr à г 日 일";
/// What may follow the date in a byline with no sign between.
const FOLLOWERS: &str = "by in under views view comments comment no min minute minutes read reading \
    posted updated last author category categories tags share bởi trong lượt xem lần đã bình tác chuyên \
    danh cập đăng người phút chia von par por";

const SEPARATORS: [char; 6] = ['|', '·', '•', '–', '—', '/'];

/// What a date is the date of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Published,
    Updated,
    /// It stands alone or by a name, so only its place can tell.
    Bare,
    Other,
}

/// Reads the text `before` a date, back to the start of its line or to the date before it.
pub fn label(before: &str) -> Label {
    let field = last_field(before);
    let words = without_fillers(field);
    let rest = field[words.len()..].trim_start();
    let lower = words.to_lowercase();
    if published_in(before).is_some() {
        Label::Published
    } else if ends_with_label(field, UPDATED) {
        Label::Updated
    } else if is_other(words) {
        Label::Other
    } else if words.is_empty()
        || ends_with_label(field, NEUTRAL)
        || (starts_with(&lower, AUTHOR) && !rest.starts_with(':'))
        // A name or a place: "Hà Nội, ngày 8 tháng 12 năm 2026".
        || (rest.starts_with(',') && !words.contains(':') && is_name(words))
    {
        Label::Bare
    } else {
        Label::Other
    }
}

/// The language of the label before a date, which a theme's `lang` may contradict.
pub fn language(before: &str) -> Option<&'static str> {
    published_in(before).filter(|language| !language.is_empty())
}

/// Whether the text `after` a date goes on as a byline does, and not as a sentence or a schedule.
pub fn ends_field(after: &str) -> bool {
    let field = first_field(after);
    let word = (field.split(|it: char| !it.is_alphabetic()))
        .map(str::to_lowercase)
        .find(|word| !word.is_empty() && !lists(FILLERS, word));
    word.is_none_or(|word| {
        let is_name = is_name(field.trim_start_matches([',', ' ']));
        !field.starts_with(':') && (lists(FOLLOWERS, &word) || is_name)
    })
}

/// Whether a line is a field of an event, a clock or a stamp.
pub fn is_other(line: &str) -> bool {
    let name = line.split(':').next().unwrap_or_default();
    name.split(' ').count() <= 4 && starts_with(&name.to_lowercase(), OTHER)
}

/// Whether a short line opens comments or a list of other pages.
pub fn opens_appendix(line: &str) -> bool {
    static WORDS: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(APPENDICES.split(',')).expect("the list is small"));
    WORDS.is_match(&line.to_lowercase())
}

fn published_in(before: &str) -> Option<&'static str> {
    let field = last_field(before);
    let mut languages = PUBLISHED.iter();
    Some(languages.find(|it| ends_with_label(field, it.1))?.0)
}

/// Whether one of `labels` leads up to the date. In lower case and with no colon, it must open the
/// field, or it is the verb of a sentence.
fn ends_with_label(field: &str, labels: &str) -> bool {
    let words = without_fillers(field).len();
    // A label may end in what is otherwise a filler, as "cập nhật" does.
    let next = field[words..].trim_start();
    let next = field.len() - next.trim_start_matches(char::is_alphabetic).len();
    [words, next].into_iter().any(|end| {
        let (words, rest) = field.split_at(end);
        let has_colon = rest.trim_start().starts_with([':', '：']);
        labels.split(',').any(|label| {
            let split = words.len().checked_sub(label.len());
            split
                .and_then(|at| words.split_at_checked(at))
                .is_some_and(|(head, tail)| {
                    let opens = !head.contains(char::is_alphabetic)
                        || head.trim_end().ends_with(',')
                        || (has_colon && tail.starts_with(|it: char| !it.is_lowercase()))
                        || (tail.starts_with(char::is_uppercase) && label.contains(' '));
                    opens && tail.to_lowercase() == label
                })
        })
    })
}

fn starts_with(lower: &str, phrases: &str) -> bool {
    let lower = lower.trim_start_matches(|it: char| !it.is_alphabetic());
    let mut rests = phrases.split(',').filter_map(|it| lower.strip_prefix(it));
    rests.any(|rest| !rest.starts_with(char::is_alphabetic))
}

fn is_name(words: &str) -> bool {
    let count = words.split_whitespace().count();
    let is_capital = |word: &str| !word.starts_with(char::is_lowercase);
    count == 1 || (count <= 4 && words.split_whitespace().all(is_capital))
}

/// Without the weekday, the hour and the signs at its end.
fn without_fillers(mut text: &str) -> &str {
    loop {
        text = text.trim_end_matches(|it: char| !it.is_alphabetic());
        let head = text.trim_end_matches(char::is_alphabetic);
        if text.is_empty() || !lists(FILLERS, &text[head.len()..].to_lowercase()) {
            return text;
        }
        text = head;
    }
}

/// The fields of a byline are parted by signs. A field with only an hour belongs to the one before.
fn last_field(before: &str) -> &str {
    let words = without_fillers(before).len();
    let own = before[..words]
        .rsplit(SEPARATORS)
        .next()
        .unwrap_or_default();
    let own = own.rsplit(" - ").next().unwrap_or_default();
    let (field, rest) = (&before[words - own.len()..], &before[words..]);
    let is_parted = rest.contains(SEPARATORS) || rest.contains(" - ");
    if is_parted && !rest.trim_start().starts_with(':') && !is_other(own) {
        ""
    } else {
        field
    }
}

fn first_field(after: &str) -> &str {
    let field = after.split(SEPARATORS).next().unwrap_or_default();
    let field = field.split('(').next().unwrap_or_default();
    field.split(" - ").next().unwrap_or_default()
}
