//! Front matter in HTML, as in the source tree of a Jekyll or Hugo site.

use timra_reader::{Reader, Refusal};

use crate::{page, url};

#[test]
fn it_is_no_text_and_may_leave_the_page_out() {
    for (matter, is_unpublished) in [
        ("---\npublished: false\n---\n", true),
        ("\u{feff}---\r\nDraft: yes\r\n---\r\n", true),
        ("+++\r\ndraft = true\r\n+++\r\n", true),
        ("---\nold: &old true\ndraft: *old\n---\n", true),
        ("---\nlayout: post\ndraft: false\n---\n", false),
        ("---\n---\n", false),
        ("---\n# A note\n---\n", false),
    ] {
        let page = page(&format!("{matter}<p>Tea"));
        assert_eq!(page.noindex, is_unpublished, "{matter}");
        assert_eq!(Vec::from_iter(page.content.texts()), ["Tea"], "{matter}");
    }
}

#[test]
fn a_page_is_not_read_without_it() {
    let copies = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    let copies = format!("a0: &a0 x\n{}", String::from_iter(copies));
    for matter in ["draft: [true".to_owned(), copies, "- ".repeat(100_000)] {
        let html = format!("---\n{matter}\n---\n<p>Tea");
        let read = Reader::default().read(html.as_bytes(), &url("a.html"), None);
        assert!(matches!(read, Err(Refusal::FrontMatter(_))));
    }
}
