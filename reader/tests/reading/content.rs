//! What is read from one page by itself.

use timra_reader::{Options, Reader, Reason, SiteProfile};

use crate::{document, page, pairs, text, url, words};

#[test]
fn blocks_separate_words_and_inline_elements_do_not() {
    let html = "<div>one</div><div>two</div><table><tr><td>a<td>b</table>\
        <p>set<b>Bake</b><wbr>Timer<br>next&nbsp;line hy&shy;phen<br><br>apart<img alt='A pot'>end";
    assert_eq!(
        text(html),
        "one|two|a|b|setBakeTimer next line hyphen|apart A pot end"
    );
}

#[test]
fn links_that_touch_are_words_of_their_own() {
    for (html, words) in [
        (
            "<a href=a>cà phê</a><a href=b>trà</a><a href=c>sen</a>",
            "cà phê trà sen",
        ),
        ("<a href=a>tea</a><a href=a>pot</a>s", "teapots"),
        ("<code><a href=a>Tea</a><a href=b>Pot</a></code>", "TeaPot"),
        ("<a href=a>東京</a><a href=b>大学</a>", "東京大学"),
    ] {
        assert_eq!(text(html), words);
    }
}

#[test]
fn a_footnotes_number_is_dropped_and_a_cross_reference_is_not() {
    for (html, words) in [
        ("tax<sup><a href=#n>1</a></sup> and", "tax and"),
        ("tax.<a href=#n>[12]</a><a href=#m>[13]</a> And", "tax. And"),
        (
            "see <a href=#n>3</a> and 2.<a href=#m>4</a>",
            "see 3 and 2.4",
        ),
        ("x<sup>2</sup>", "x2"),
    ] {
        assert_eq!(text(html), words);
    }
}

#[test]
fn line_numbers_beside_a_listing_are_dropped() {
    let row = |first| {
        text(&format!(
            "<table><tr><td><pre>{first}</pre><td><pre>7\n8</pre></table>"
        ))
    };
    assert_eq!(row("9\n10\n11"), "7 8");
    assert_eq!(row("1"), "7 8");
    assert_eq!(row("404"), "404|7 8");
    assert_eq!(row("2\n4"), "2 4|7 8");
}

#[test]
fn spaces_count_in_a_page_without_a_body() {
    assert_eq!(text("<b>green</b> <i>tea</i>"), "green tea");
}

#[test]
fn misnested_markup_is_read_as_a_browser_shows_it() {
    assert_eq!(
        text("<b>one<p>two</b>three<table>stray<tr><td>cell</table>"),
        "one|twothreestray|cell"
    );
}

#[test]
fn landmarks_find_the_content_of_a_documentation_page() {
    let html = r##"<header><a href="/">Tea</a><form><input><button>Search</button></form></header>
        <main><div><nav><label>Guide</label><a href="b.html">Brewing</a></nav></div>
        <article><h1 id="water">Water<a href="#water" title="Permanent link">&para;</a></h1>
        <pre><button>Copy</button><code>boil()</code></pre><aside>A footnote.</aside></article></main>
        <div>Accept cookies?</div><footer>Made with leaves</footer>"##;
    assert_eq!(text(html), "Water|boil()|A footnote.");
}

#[test]
fn an_article_keeps_its_own_header_and_footer() {
    let html = "<header><h1>My blog</h1></header><article><header><h1>First flush</h1>\
        <time datetime=2026-03-04T10:00>March</time></header><p>It rained.<footer>By Lan</footer>\
        </article><aside>Archives</aside><footer>Feeds</footer>";
    let post = document(html);
    assert_eq!(words(&post), "First flush|March|It rained.|By Lan");
    assert_eq!(pairs(&post.sort), ["date=2026-03-04T10:00:00"]);
}

#[test]
fn a_heading_in_the_only_header_and_text_beside_an_empty_main_are_kept() {
    assert_eq!(
        text("<header><a href=/>Home</a><h1>Fees</h1></header><p>None."),
        "Fees|None."
    );
    let post = "<header>Site</header><h1>News</h1><div><header><h2>Rain</h2></header><p>Wet.";
    assert_eq!(text(post), "News|Rain|Wet.");
    assert_eq!(text("<main></main><p>Outside."), "Outside.");
    assert_eq!(
        text("<nav><a href=/>Home</a><main>After an open tag."),
        "After an open tag."
    );
}

#[test]
fn hidden_text_is_dropped_unless_a_visitor_can_open_it() {
    let html = "<p>a<span hidden>no</span><i aria-hidden=true>no</i><script>no</script>\
        <svg><title>no</title></svg><select><option>no</select><template><p>no</template>\
        <div role=tabpanel hidden>tab</div><div hidden=until-found>found</div>\
        <details><summary>more</summary>inside</details><button aria-expanded=false>Why?</button>";
    assert_eq!(text(html), "a|tab|found|more|inside|Why?");
}

#[test]
fn a_page_that_hides_everything_until_a_script_runs_is_read() {
    assert_eq!(
        text("<div id=app hidden><nav>Menu</nav><p>Shown later."),
        "Shown later."
    );
}

#[test]
fn selectors_override_landmarks() {
    let reader = Reader::new(Options {
        content: Some("#story".into()),
        exclude: vec![".ad, .share".into()],
        ..Options::default()
    });
    let html = b"<main>Teaser</main><aside id=story><p>Story <b class=ad>Buy</b>here</aside>";
    let (page, dropped) = reader.unwrap().explain(html, &url("a.html"), None).unwrap();
    assert_eq!(words(&SiteProfile::default().document(&page)), "Story here");
    let dropped: Vec<_> = dropped.iter().map(|it| (it.reason, &*it.text)).collect();
    assert_eq!(
        dropped,
        [
            (Reason::Excluded, "Buy"),
            (Reason::OutsideContent, "Teaser")
        ]
    );
}

#[test]
fn a_description_is_added_only_when_it_says_more() {
    let with = |description| {
        text(&format!(
            "<meta name=description content='{description}'><p>Green tea is steamed."
        ))
    };
    assert_eq!(
        with("All about sencha"),
        "Green tea is steamed.|All about sencha"
    );
    assert_eq!(with("Green tea is..."), "Green tea is steamed.");
}

#[test]
fn dates_come_from_meta_and_linked_data() {
    for (head, expected) in [
        (
            "<meta property=article:published_time content=2026-01-31T08:00:00+07:00>",
            vec!["date=2026-01-31"],
        ),
        (
            r#"<script type="application/ld+json">{"@graph":[{},{"datePublished":"2025-12-01"}]}</script>"#,
            vec!["date=2025-12-01"],
        ),
        (
            "<meta name=date content='2026/1/2 10:00'>",
            vec!["date=2026-01-02"],
        ),
        ("<meta name=date content=01/02/2026>", vec![]),
        ("<meta name=date content=0001-01-01>", vec![]),
    ] {
        assert_eq!(pairs(&document(head).meta), expected, "{head}");
    }
}

#[test]
fn language_is_declared_or_detected() {
    for (html, expected) in [
        ("<html lang=vi-VN><p>The words are English.", "vi"),
        (
            "<html lang=''><meta http-equiv=content-language content=fr><p>Thé",
            "fr",
        ),
        ("<p>Phở bò nấu với quế.", "vi"),
        (
            "<p>Hàm ABS trả về giá trị tuyệt đối: ABS(Number As Double)",
            "vi",
        ),
        (
            "<p>The ferry leaves Đà Nẵng at noon, and you can board it early.",
            "en",
        ),
        ("<p>Install", "en"),
        (
            "<p>Class Hierarchy java.nio.channels.Channels java.nio.channels.FileLock implements java.lang.AutoCloseable java.nio.channels.Pipe",
            "en",
        ),
        (
            "<p>Daun teh yang masih muda dipetik pada pagi hari dan kemudian dijemur di bawah matahari untuk mengurangi kadar airnya.",
            "id",
        ),
        ("<p>Table des routines: pg_description, pg_constraint", "en"),
        ("<p>明日は新幹線で帰ります。", "ja"),
        (
            "<p>Die Blätter werden am frühen Morgen gepflückt und danach auf großen Tischen getrocknet, bis sie ganz weich geworden sind.",
            "de",
        ),
    ] {
        assert_eq!(page(html).content.language, expected, "{html}");
    }
}

#[test]
fn no_control_character_survives_anywhere() {
    let noise = "a\x1b[31m\x07&#27;&#x9d;\u{85}\u{202e}\x7f\0b";
    let html = format!(
        "<title>{noise}</title><meta name=description content='x{noise}'><h1 id='{noise}' \
         data-timra-meta='{noise}' data-timra-filter='f:{noise}'>{noise}</h1><img alt='{noise}'>\
         <a href='/{noise}'>{noise}</a>"
    );
    let page = page(&html);
    assert_eq!(page.links.len(), 1);
    let shown = format!(
        "{:?} {:?}",
        SiteProfile::default().document(&page),
        page.links
    );
    // Debug output escapes every control character, and nothing else in this page.
    assert!(!shown.contains('\\'), "{shown}");
}

#[test]
fn an_xhtml_element_may_close_itself() {
    let xhtml = "<title/><script src='a.js' /><p>Green<br/>tea /> <i hidden=''/>leaves</p>";
    let read = |name, content_type| {
        let page =
            timra_reader::Reader::default().read(xhtml.as_bytes(), &crate::url(name), content_type);
        page.unwrap().content.texts().collect::<String>()
    };
    assert_eq!(read("a.xhtml", None), "Green tea /> leaves");
    assert_eq!(
        read("a", Some("application/xhtml+xml")),
        "Green tea /> leaves"
    );
    assert_eq!(read("a.xhtml", Some("text/html")), "");
}
