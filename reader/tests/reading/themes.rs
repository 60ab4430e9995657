//! What themes put among a page's content.

use timra_reader::{Reader, SiteObserver, SiteProfile};

use crate::{page_by_both, url, words};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        let document = SiteProfile::default().document(&page_by_both(html));
        assert_eq!(words(&document), *expected, "{html}");
    }
}

/// The text of the second of twenty pages.
fn in_site(html: impl Fn(usize) -> String) -> String {
    let read = |n| Reader::default().read(html(n).as_bytes(), &url(&format!("{n}.html")), None);
    let pages: Vec<_> = (0..20).map(|n| read(n).unwrap()).collect();
    let observer = SiteObserver::default();
    pages.iter().for_each(|page| _ = observer.observe(page));
    words(&observer.finish().document(&pages[1]))
}

#[test]
fn a_table_of_contents_is_dropped_and_other_links_to_headings_are_not() {
    let article = "<h1>Tea</h1><h2 id=w>1. Water</h2><p>Boil.<h2 id=l>Leaves</h2><p>Add.\
        <h2 id=c>Cups</h2><p>Pour.</p>";
    let own = "Tea|1. Water|Boil.|Leaves|Add.|Cups|Pour.";
    let list = "<ul><li><a href=#w>Water</a><li><a href=#c><code>Cups</code></a></ul>";
    for (rest, kept) in [
        (list, ""),
        (&format!("<div><p>On this page</p>{list}</div>"), ""),
        (&format!("<p>Enjoy.</p>{list}"), "|Enjoy."),
        ("<p>See <a href=#w>Water</a>", "|See Water"),
        ("<p><a href=#c>Cups</a>", "|Cups"),
        ("<p><a href=#w>Water</a><p><a href=#l>Sencha</a>", "|Sencha"),
    ] {
        check(&[(&format!("{article}{rest}"), &format!("{own}{kept}"))]);
    }
}

#[test]
fn text_for_screen_readers_is_dropped_unless_it_names_a_heading_or_a_link() {
    check(&[
        (
            "<h2 id=w>Water</h2><a href=#w><span class=sr-only>Link to Water</span></a><p>Boil.",
            "Water|Boil.",
        ),
        (
            "<a href=b>Fees<i class='a visually-hidden'> (new tab)</i></a>",
            "Fees",
        ),
        (
            "<a href=b.pdf><i class=screen-reader-text>Fees</i></a>",
            "Fees",
        ),
        ("<h1><span class=sr-only>Tea</span></h1>", "Tea"),
        ("<span class='sr-only md:not-sr-only'>Wide</span>", "Wide"),
    ]);
}

#[test]
fn links_to_the_neighbours_and_the_source_of_a_page_are_dropped_and_followed() {
    let pager = "<p>Own.<div><a rel=prev href=b>Back<br>Cups</a> <a rel=next href=c>On</a></div>";
    assert_eq!(page_by_both(pager).links.len(), 2);
    check(&[
        (pager, "Own."),
        ("<p>Own.<p>Next: <a rel=next href=c>Pots</a>", "Own."),
        ("Now read <a rel=next href=c>Pots</a>.", "Now read Pots."),
        (
            "<p>Own.<p><a href=https://git.test/t/edit/main/x.md>Sửa</a>",
            "Own.",
        ),
        (
            "<p>Own.<p><a href=https://git.test/t/tree/main/a.mdx>Sửa</a>",
            "Own.",
        ),
        (
            "<p><a href=https://git.test/t/blob/main/NEWS.md>News</a>",
            "News",
        ),
        ("<p><a href=https://docs.test/d/1/edit>Form</a>", "Form"),
    ]);
}

#[test]
fn a_tool_at_the_end_is_dropped_and_a_tag_is_not() {
    let text = in_site(|n| {
        let end =
            format!("<p><a href=/{n}/../green>green</a><p><a href=/print/{n}>Print</a><p>Day {n}");
        let end = if n < 10 { &end } else { "" };
        format!("<main data-pagefind-body><h1>Tea {n}</h1><p><a href=#t{n}>Pot</a><p>Tin {n}.{end}")
    });
    assert_eq!(text, "Tea 1|Pot|Tin 1.|green|Day 1");
}

#[test]
fn a_banner_is_dropped_and_an_alert_in_the_content_is_not() {
    let alert = "<div role=alert>Closed.</div>";
    check(&[
        (&format!("<main>{alert}<article><h1>Tea</h1>"), "Tea"),
        (
            "<main><b class=version-badge>Bản 2</b><div><button aria-expanded=false>Index</button></div><h1>Tea",
            "Tea",
        ),
        (
            "<main><div class=version-2><p>Green</p><h1>Tea</h1>",
            "Green|Tea",
        ),
        ("<main><h1>Tea</h1><p class=version>Since 2", "Tea|Since 2"),
        (&format!("<main>{alert}<h1>Tea</h1>"), "Closed.|Tea"),
        (
            &format!("<main><article><h1>Tea</h1>{alert}"),
            "Tea|Closed.",
        ),
    ]);
    let text = in_site(|n| {
        let edition = n % 3;
        format!(
            "<main><p>Edition {edition}<p>Lot {n}<p><a href=/green>Green</a> teas\
             <div><h1>Tea {n}</h1><p>No longer sold.</div><p>Keep it dry."
        )
    });
    assert_eq!(text, "Lot 1|Green teas|Tea 1|No longer sold.|Keep it dry.");
}

#[test]
fn line_numbers_are_dropped_and_numbers_in_code_are_not() {
    check(&[
        (
            "<pre><i>9</i>boil\n<i>10</i>\n<i>11</i><b>7</b> cups</pre>",
            "boil 7 cups",
        ),
        ("<pre><i>1</i>boil</pre>", "boil"),
        ("<pre><i>1\n2</i><code>boil\npour</code></pre>", "boil pour"),
        (
            "<pre><div><div>1</div>boil</div><div><div>2</div>pour</div></pre>",
            "boil pour",
        ),
        (
            "<div><div>1</div><div>2</div></div><pre>boil<br>pour</pre>",
            "boil pour",
        ),
        (
            "<table><tr><td>4<td><pre>boil</pre><tr><td>5<td><pre>pour</pre></table>",
            "boil|pour",
        ),
        ("<pre><i>1</i> + x</pre>", "1 + x"),
        ("<pre>1 green\n2 black</pre>", "1 green 2 black"),
        (
            "<pre><i>1</i> green\n<i>3</i> black</pre>",
            "1 green 3 black",
        ),
        ("<pre>1 2 3</pre><pre>boil</pre>", "1 2 3|boil"),
    ]);
}

#[test]
fn the_name_of_an_icon_is_dropped() {
    check(&[
        (
            "<h2><span class=font-icons>local_cafe</span>Tea</h2>",
            "Tea",
        ),
        ("Call<i class=x-symbols-round> phone </i>us", "Call us"),
        ("<x-icon>home</x-icon> Start", "Start"),
        ("<span class=icon>Green tea</span>", "Green tea"),
        ("<a class=icon-pdf href=b>download</a>", "download"),
        ("<span class='amenity icon-wifi'>wifi</span>", "wifi"),
        ("<span class=icon-text>email</span>", "email"),
    ]);
}

#[test]
fn tabs_and_tags_are_words_of_their_own() {
    check(&[
        (
            "<label for=a>pot</label><label for=b>cup</label>",
            "pot cup",
        ),
        (
            "<button role=tab>pot</button><button role=tab>cup</button>",
            "pot cup",
        ),
        (
            "<p class=post-tags><span>trà</span><span>ấm</span>",
            "trà ấm",
        ),
        (
            "Tea<b class=badge>New</b><b class=badge>Rare</b>.",
            "Tea New Rare.",
        ),
        ("Pot.<b class=name-label>fill</b>", "Pot.fill"),
        (
            "<button role=tab aria-controls=t>All</button><button role=tab aria-controls=t>New</button>Tea",
            "Tea",
        ),
        ("(<b class=tag>green</b>)", "(green)"),
        ("<span class=c1>te</span><span class=c1>a</span>", "tea"),
        ("<code>x<b class=tag>y</b></code>", "xy"),
    ]);
}

#[test]
fn the_mark_of_a_footnote_is_dropped_and_an_exponent_is_not() {
    check(&[
        (
            "green <sup><a href=#n>1</a>, <a href=#m>2</a></sup> tea",
            "green tea",
        ),
        ("“green”<a href=#n><sup>3)</sup></a> tea", "“green” tea"),
        ("green<sup><a href=#n>[note 1]</a></sup> tea", "green tea"),
        ("tea <a role=doc-noteref href=#n>[1]</a>.", "tea."),
        ("5 mét<sup>3</sup>, sin<sup>2</sup>", "5 mét3, sin2"),
        ("học phí<sup>1</sup> mới", "học phí mới"),
        ("Tea. <a href=#r>↩<sup>2</sup></a>", "Tea."),
        (
            "5 km<sup>2</sup>, 10<sup>3</sup>, 1<sup>st</sup>",
            "5 km2, 10^3, 1st",
        ),
    ]);
}

#[test]
fn the_title_of_an_aside_is_read() {
    check(&[(
        "<main><aside aria-label='Hot water'><p aria-hidden=true>Hot water</p>\
         <p hidden>Hot</p><p aria-hidden=true>!</p><p>Take care.</aside>",
        "Hot water|Take care.",
    )]);
}
