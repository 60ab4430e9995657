//! Hidden text stays out, unless any visitor can open it.

use timra_reader::{Options, Reader};

use crate::{page_by_both, pairs, url};

fn text(html: &str) -> String {
    Vec::from_iter(page_by_both(html).content.texts()).join("|")
}

/// Pages that show "Closed" to a visitor who asks for it.
const PANELS: [&str; 24] = [
    "<div role=tabpanel hidden>Closed</div>",
    "<div hidden=UNTIL-FOUND>Closed</div>",
    "<div class='tab-pane fade' style='display:none'>Closed</div>",
    "<button aria-controls='a b'>More</button><p>Or not.<div id=b hidden>Closed</div>",
    "<div id=b hidden>Closed</div><button aria-controls=b>More</button>",
    "<div id=été style='display:none'>Closed</div><nav><a href=#%C3%A9t%C3%A9>Summer</a></nav>",
    "<button data-bs-target=#b>More</button><div id=b aria-hidden=true>Closed</div>",
    "<a data-target='.more'>More</a><span class='x more' hidden>Closed</span>",
    "<ul><li data-tab=two>Two</ul><div id=two hidden>Closed</div>",
    "<button onclick=\"show(event, 'Hue')\">Hue</button><div id=Hue hidden>Closed</div>",
    "<a href=\"javascript:flip('b')\">More</a><div id=b hidden>Closed</div>",
    "<button id=t>More</button><p>Or not.<div role=region aria-labelledby=t hidden>Closed</div>",
    "<h3>Do you ship? <span>▾</span></h3><div><p style='display:none'>Closed</div>",
    "<dl><dt>可以退货吗？<dd hidden>Closed</dl>",
    "<h3><button>Returns<i aria-hidden=true>add</i></button></h3><div hidden>Closed</div>",
    "<h3><a href=#>Returns</a></h3><div style='display:none'>Closed</div>",
    "<button aria-expanded=false>Returns</button><div aria-hidden=true>Closed</div>",
    "<button class=accordion>Returns</button><div style='display:none'>Closed</div>",
    "<h3 class=faq-question>Returns</h3><div style='display:none'>Closed</div>",
    "<h3>Returns</h3><div class=answer style='display:none'>Closed</div>",
    "<div onclick='return toggleBox(this)'>Returns</div><div hidden>Closed</div>",
    "<button @click='open = ! open'>Returns</button><div style='display:none'>Closed</div>",
    "<div class=faq__question>Returns</div><div class=faq__answer hidden>Closed</div>",
    "<div id=a hidden><a href=#b>More</a></div><div id=b hidden>Closed</div><a href=#a>Open</a>",
];

#[test]
fn an_inline_style_hides_as_in_a_browser() {
    for (style, shows) in [
        ("display:none", false),
        ("color:red; DISPLAY : None ! Important ;", false),
        ("display:block;display:none", false),
        ("display:none!important;display:block", false),
        ("display:/* old */none", false),
        ("display:none;display:shown", false),
        ("visibility:hidden", false),
        ("display:none;display:inline-block", true),
        ("display:flex!important;display:none", true),
        ("--display:none;border-style:none", true),
        ("/* display:none */", true),
        ("content:'a;display:none;'", true),
        ("backface-visibility:hidden", true),
    ] {
        let expected = if shows { "Now|Then" } else { "Now" };
        let html = format!("<p>Now<p style=\"{style}\">Then");
        assert_eq!(text(&html), expected, "{style}");
    }
    let inner = "<p style='visibility:visible'>Again";
    assert_eq!(
        text(&format!("Now<div style='visibility:hidden'>Not{inner}")),
        "Now|Again"
    );
    assert_eq!(
        text(&format!("Now<div style='display:none'>{inner}")),
        "Now"
    );
}

#[test]
fn a_panel_that_any_visitor_can_open_is_read() {
    for panel in PANELS {
        let html = format!("<h1>Help</h1>{panel}");
        assert!(text(&html).contains("Closed"), "{panel}");
        assert!(page_by_both(&html).warnings.is_empty());
    }
}

#[test]
fn what_nothing_opens_stays_out() {
    for html in [
        "<h2>Prices</h2><p hidden>Closed",
        "<h1>What is new?</h1><p hidden>Closed",
        "<h2 id=a>Prices<a href=#a>¶</a></h2><p hidden>Closed",
        "<p>Did this help?</p><button>Yes</button><p hidden>Closed",
        "<section><p>Questions?</section><p hidden>Closed",
        "<p>The secret word?</p><input><div hidden>Closed</div>",
        "<h3>Why?</h3><p hidden>Because.<p hidden>Closed",
        "<h3>Why?<div aria-hidden=true>Closed</div></h3><span aria-hidden=true>Closed</span>",
        "<p>Now<div id=a hidden>Closed<a href=#a>¶</a></div>",
        "<p>Now<div hidden><a href=#a>Open</a></div><div id=a hidden>Closed</div>",
        "<button disabled aria-controls=a>More</button><div id=a hidden>Closed</div>",
        "<a onclick=\"if (prompt() == key) show('a')\">Enter</a><div id=a hidden>Closed</div>",
        "<p>Now<section role=region hidden>Closed</section>",
        "<div role=tabpanel hidden>Now<p hidden>Closed</div>",
        "<p>Now<div hidden><div role=tabpanel hidden>Closed</div></div>",
        "<nav>Menu<div hidden><main>Closed",
        "<p>Now<div hidden><div data-timra-body>Closed",
        "<nav>Menu</nav><div hidden>Closed</div>",
        "<div hidden>Now</div><div hidden>Closed</div>",
        "<div hidden>Closed</div><script>if (prompt('Key') == key) show()</script>",
    ] {
        assert!(!text(html).contains("Closed"), "{html}");
    }
}

#[test]
fn a_hidden_body_is_read_without_what_it_hides_in_turn() {
    for start in [
        "<html hidden>",
        "<body style='display:none'>",
        "<div hidden>",
    ] {
        let html = format!("{start}<p>Now<p hidden>Not<p id=a hidden>Then<p><a href=#a>Go</a>");
        assert_eq!(text(&html), "Now|Then|Go", "{start}");
    }
}

#[test]
fn a_password_box_keeps_every_hidden_block_out() {
    let gate = "<input type=PASSWORD>";
    for panel in PANELS {
        for html in [
            format!("{gate}{panel}"),
            format!("{panel}<dialog><input type=password name=key></dialog>"),
        ] {
            assert!(!text(&html).contains("Closed"), "{html}");
            let warnings = page_by_both(&html).warnings;
            assert!(warnings[0].contains("password box"), "{html}");
        }
    }
    let private = "<div hidden><meta itemprop=description content=Closed>\
        <h1 data-timra-meta=title>Closed</h1><a href=b.html>Closed</a><img alt=Closed></div>";
    for html in [format!("{gate}{private}"), format!("{private}{gate}")] {
        let page = page_by_both(&html);
        let content = &page.content;
        assert!(page.is_empty() && content.description.is_empty() && content.meta.is_empty());
        assert_eq!(page.links[0].text, "");
        assert!(page.warnings[0].contains("all of its text is hidden"));
    }
}

#[test]
fn a_sign_in_form_in_the_header_guards_no_panel() {
    let html = "<header><input type=password name=key></header><div role=tabpanel hidden>Tab</div>";
    assert_eq!(text(html), "Tab");
}

#[test]
fn a_value_takes_hidden_text_only_where_its_mark_is_hidden_too() {
    let page = page_by_both(
        "<p data-timra-meta=price>Ten<s hidden>Nine</s></p>\
         <div hidden><b data-timra-meta=author>Lan</b></div>",
    );
    assert_eq!(pairs(&page.content.meta), ["author=Lan", "price=Ten"]);
}

#[test]
fn a_content_selector_reveals_nothing() {
    let reader = Reader::new(Options {
        content: Some("article".into()),
        ..Options::default()
    });
    let html = b"<article>Now</article><div hidden><article>Closed</article></div>";
    let page = reader.unwrap().read(html, &url("a.html"), None).unwrap();
    assert_eq!(Vec::from_iter(page.content.texts()), ["Now"]);
}

#[test]
fn a_button_is_read_when_it_heads_a_panel() {
    let html = "<button><b>Do you ship?</b><i aria-hidden=true>add</i></button>\
        <div aria-hidden=true>Yes.</div><button aria-controls=a>Returns</button>\
        <button data-toggle=collapse>Sizes</button><button>Copy</button>\
        <button role=tab aria-controls=b>All</button>";
    assert_eq!(text(html), "Do you ship?|Yes.|Returns Sizes All");
}
