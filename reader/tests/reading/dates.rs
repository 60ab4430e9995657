//! A page's own date, and the selectors for its values.

use timra_reader::{FieldSelectors, Options, Page, Reader, SiteObserver};

use crate::{page_by_both, pairs, url};

const STORY: &str = "<p>The library has new rooms, and all students may book them.</p>";

fn date_of(page: &Page) -> &str {
    let date = page.content.meta.iter().find(|(name, _)| name == "date");
    date.map_or("", |(_, date)| date)
}

/// The date of an article with `body` under its heading.
fn date(language: &str, body: &str) -> String {
    let html =
        format!("<html lang={language}><title>Rooms</title><main><h1>Rooms</h1>{body}</main>");
    date_of(&page_by_both(&html)).to_owned()
}

fn byline(language: &str, line: &str) -> String {
    date(language, &format!("<div>{line}</div>{STORY}"))
}

#[test]
fn dates_are_read_as_each_language_prints_them() {
    for (language, line) in [
        ("vi", "Ngày đăng: 08/12/2026"),
        ("vi", "ngày 8 tháng 12 năm 2026"),
        ("vi", "Hà Nội, ngày 08 tháng 12 năm 2026"),
        ("vi", "Thứ Ba, 8/12/2026, 09:30 (GMT+7)"),
        ("vi", "09:30 - 08-12-2026 | 1.204 lượt xem"),
        ("vi", "8 Tháng Mười Hai, 2026"),
        ("vi", "Tháng 12 8, 2026"),
        ("vi", "8 Th12 2026"),
        ("vi", "Đăng lúc 9h30 ngày 08.12.2026"),
        (
            "vi",
            "<span>Tác giả: Lan</span><span>Ngày đăng: 08/12/2026</span> Lượt xem: 7",
        ),
        ("vi", "Ngày cập nhật: 09/01/2027 - Ngày đăng: 08/12/2026"),
        ("vi", "(08/12/2026)"),
        ("vi", "Cập nhật: 08/12/2026"),
        ("vi", "<dl><dt>Ngày đăng<dd>08/12/2026</dl>"),
        ("en-US", "Ngày đăng: 08/12/2026"),
        ("en", "8 December 2026"),
        ("en", "Posted on December 8th, 2026 by Lan"),
        ("en", "By Lan Pham on Tue, Dec. 8, 2026 at 9:30 am"),
        ("en", "Lan Pham · Dec 8, 2026 · 4 min read"),
        ("en", "<a href=b>December 8, 2026</a>"),
        ("en", "Published: 2026-12-08"),
        ("en", "<time datetime=2026-12-08>08/12/2026</time>"),
        ("en", "<time datetime=2026-12-08>3 days ago</time>"),
        ("en-GB", "08/12/2026"),
        ("en-US", "12/08/2026"),
        ("de", "Veröffentlicht am 8. Dezember 2026"),
        ("fr", "Publié le 8 déc. 2026"),
        ("es", "8 de diciembre de 2026"),
        ("ru", "8 декабря 2026 г."),
        ("ja", "公開日：2026年12月8日"),
        ("ko", "2026. 12. 8."),
    ] {
        assert_eq!(byline(language, line), "2026-12-08", "{language}: {line}");
    }
    assert_eq!(byline("en", "Posted on 28/12/2026"), "2026-12-28");
}

#[test]
fn ambiguous_dates_and_those_of_other_things_are_left_out() {
    for (language, line) in [
        ("en", "Posted on 08/12/2026"),
        ("vi", "Ngày đăng: 08/12/26"),
        ("vi", "Ngày đăng: 31/02/2026"),
        ("vi", "Hạn đăng ký: 08/12/2026"),
        ("vi", "Thời gian: 8h00, ngày 08/12/2026"),
        ("vi", "Lễ khai giảng diễn ra ngày 8 tháng 12 năm 2026."),
        ("vi", "Ngày 08/12/2026, trường tổ chức hội thảo."),
        ("vi", "08/12/2026 - 10/12/2026"),
        ("vi", "08/12/2026: Khai mạc"),
        ("vi", "Hôm nay: Thứ Ba, 08/12/2026"),
        ("vi", "<table><tr><td>Hạn nộp<td>08/12/2026</table>"),
        ("en", "The law was published on 8 December 2026."),
        ("en", "<p>Date: 8 December 2026<p>Venue: Hall B"),
        (
            "en",
            "<p>The fair opens on <time datetime=2026-12-08>8 December</time>.</p>",
        ),
        ("en", "Changes in version 3.1 (2026-12-08):"),
        (
            "en",
            "Join us on <time datetime=2026-12-08>the eighth</time>.",
        ),
        ("en", "Generated on 8 December 2026"),
    ] {
        assert_eq!(byline(language, line), "", "{language}: {line}");
    }
}

#[test]
fn a_date_at_the_end_counts_unless_it_is_of_a_comment_a_list_or_a_build() {
    let ending = |end: &str| date("en", &format!("{STORY}{STORY}{end}"));
    let time = "<time datetime=2026-12-08>8 December 2026</time>";
    let comments =
        "<h2>2 comments</h2><p>Posted on <time datetime=2027-01-02>2 January 2027</time>";
    assert_eq!(ending("<p>Posted on 8 December 2026"), "2026-12-08");
    assert_eq!(
        ending(&format!("<div>{time}</div>{comments}")),
        "2026-12-08"
    );
    assert_eq!(ending(comments), "");
    assert_eq!(
        ending("<p><time datetime=2026-12-08>8 Dec</time>"),
        "2026-12-08"
    );
    for unheaded in [
        "<div id=comments><p>Posted on 8 December 2026<p>Thanks</div>",
        "<div class=sidebar><a href=b>Fair</a><div>Posted on 8 December 2026</div></div>",
        "<aside><a href=b>Fair</a><div>Posted on 8 December 2026</div></aside>",
        &format!("<aside><a href=b>Fair</a><div>{time}</div></aside>"),
    ] {
        assert_eq!(ending(unheaded), "", "{unheaded}");
    }
    assert_eq!(
        ending(&format!(
            "<h2>Related</h2><a href=b>Fair</a><div>{time}</div>"
        )),
        ""
    );
    assert_eq!(ending("<p>Last updated on 8 December 2026"), "");
}

#[test]
fn a_clock_and_a_sidebar_do_not_date_a_page_with_no_landmarks() {
    let dated = |line: &str| {
        let html = format!(
            "<html lang=vi><title>Lịch thi | Trường Sao Mai</title><h1>Trường Sao Mai</h1>\
            <div>Thứ Hai, 04/01/2027</div><h2>Lịch thi</h2>{line}<p>Sinh viên xem lịch.</p>\
            <h3>Tin mới</h3><a href=b>Hội thảo</a><div>Ngày đăng: 02/01/2027</div>"
        );
        date_of(&page_by_both(&html)).to_owned()
    };
    assert_eq!(dated("<div>08/12/2026</div>"), "2026-12-08");
    assert_eq!(dated(""), "");
    let post = page_by_both(&format!("<article><p>8 December 2026<h1>Rooms</h1>{STORY}"));
    assert_eq!(date_of(&post), "2026-12-08");
}

#[test]
fn metadata_comes_before_the_byline_and_that_before_the_address() {
    let read = |path: &str, html: &str| {
        let html = format!("<html lang=vi><h1>Rooms</h1>{html}{STORY}");
        let page = Reader::default().read(html.as_bytes(), &url(path), Some("text/html"));
        date_of(&page.unwrap()).to_owned()
    };
    let line = "<p>02/02/2022</p>";
    let meta = "<meta name=DC.date.issued content=01/03/2021>";
    let linked = r#"<script type=application/ld+json>{"@graph": [
        {"@type": "Comment", "datePublished": "2025-05-05"},
        {"@type": "Article", "datePublished": "2021-03-01T08:00:00+07:00"}]}</script>"#;
    assert_eq!(
        read("/2023/03/03/a/", &format!("{meta}{line}")),
        "2021-03-01"
    );
    assert_eq!(read("/a/", &format!("{linked}{line}")), "2021-03-01");
    assert_eq!(read("/2023/03/03/a/", line), "2022-02-02");
    for (path, date) in [
        ("/2023/03/04/a/", "2023-03-04"),
        ("/2023-03-04-a.html", "2023-03-04"),
        ("/a-20230304091500.htm", "2023-03-04"),
        ("/2023/03/a.html", "2023-03"),
        ("/2023/03/", ""),
        ("/item/20239999", ""),
        ("/fees-2023-2024/", ""),
    ] {
        assert_eq!(read(path, ""), date, "{path}");
    }
}

#[test]
fn a_clock_or_a_stamp_that_all_pages_share_is_no_date() {
    let dates = |lines: [&str; 3]| {
        let page = |(at, line)| {
            page_by_both(&format!(
                "<main><h1>Room {at}</h1><div>{line}</div>{STORY}</main>"
            ))
        };
        let pages: Vec<Page> = lines.iter().enumerate().map(page).collect();
        let observer = SiteObserver::default();
        for page in &pages {
            observer.observe(page);
        }
        let site = observer.finish();
        let dates = pages.iter().flat_map(|page| site.document(page).sort);
        dates.count()
    };
    assert_eq!(dates(["Monday, 4 January 2027"; 3]), 0);
    assert_eq!(dates(["Last updated: 2027-01-04"; 3]), 0);
    assert_eq!(dates(["4 January 2027", "4 January 2027", "1 May 2026"]), 3);
}

#[test]
fn selectors_give_the_title_the_date_and_filters() {
    let fields = FieldSelectors {
        title: Some(".name".into()),
        date: Some(".info".into()),
        filters: vec![("unit".into(), ".unit a, meta[name=unit]".into())],
    };
    let reader = Reader::new(Options {
        fields,
        exclude: vec![".info".into()],
        ..Options::default()
    });
    let read = |info: &str| {
        let html = format!(
            "<html lang=vi><title>Portal</title><meta name=unit content=Law><meta name=date \
            content=2020-01-01><p class=name> <p class=name>Rooms<b hidden>draft</b><p class=name>No\
            <p class=info>{info}<nav class=unit><a href=b>Arts</a><a href=c>Maths</a></nav>"
        );
        let reader = reader.as_ref().unwrap();
        reader.read(html.as_bytes(), &url("a.html"), None).unwrap()
    };
    let page = read("Số 12, ký 08/12/2026");
    assert_eq!(page.content.title, "Rooms");
    assert_eq!(pairs(&page.content.sort), ["date=2026-12-08"]);
    assert_eq!(
        pairs(&page.content.filters),
        ["unit=Arts", "unit=Law", "unit=Maths"]
    );
    let unread = read("hôm qua");
    assert_eq!(date_of(&unread), "2020-01-01");
    assert!(unread.warnings[0].contains("`selectors.date`"));
}
