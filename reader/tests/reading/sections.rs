//! Headings, definitions and their anchors.

use timra_engine::document::Role;

use crate::document;

fn outline(html: &str) -> Vec<String> {
    let sections = document(html).sections.into_iter();
    let lines = sections.map(|section| {
        let role = match section.role {
            Role::Heading(level) => format!("h{level}"),
            Role::Definition => "dt".to_owned(),
            Role::Label => "--".to_owned(),
        };
        format!(
            "{role} {} #{} {}",
            section.heading,
            section.anchor,
            section.paragraphs.len()
        )
    });
    lines.collect()
}

#[test]
fn a_heading_has_the_nearest_real_anchor() {
    let html = "<h1>None</h1><a name=before></a><h2 id=own>Own</h2>\
        <a name=just-before></a><h2>Before</h2>\
        <section id=section><a id=noise></a><div><h2>Opened</h2></div></section>\
        <h2>Inside<a id=inside></a></h2><h3>Earlier</h3>\
        <h2 id=own>Taken</h2><h2 id='phở 100%'>Escaped</h2>";
    let expected = [
        "h1 None # 0",
        "h2 Own #own 0",
        "h2 Before #just-before 0",
        "h2 Opened #section 0",
        "h2 Inside #inside 0",
        "h3 Earlier #inside 0",
        "h2 Taken #inside 0",
        "h2 Escaped #ph%E1%BB%9F%20100%25 0",
    ];
    assert_eq!(outline(html), expected);
}

#[test]
fn permalinks_are_dropped_and_linked_headings_are_not() {
    let html = "<h2 id=a><a href=#a>#</a> One</h2><h2 id=b>Two<a href=#b><span>Link here</span></a></h2>\
        <h2 id=c><a href=#c>Three</a></h2><h2 id=d>C#<a href=edit.html>[edit]</a></h2>\
        <h2 id=e>Five <a href=a.html#e>🔗</a></h2>";
    let expected = [
        "h2 One #a 0",
        "h2 Two #b 0",
        "h2 Three #c 0",
        "h2 C# #d 0",
        "h2 Five #e 0",
    ];
    assert_eq!(outline(html), expected);
}

#[test]
fn a_heading_that_leads_elsewhere_is_an_entry_in_a_list() {
    let html = "<h2><a href=/guide/a.html>This post</a><button>Copy</button></h2>\
        <h2><a href=b.html>Another post</a></h2><h2><button>Why?</button></h2>";
    assert_eq!(outline(html), ["h2 This post # 1", "h2 Why? # 0"]);
}

#[test]
fn a_row_that_opens_with_a_name_in_code_defines_it() {
    let html = "<table id=flags><tr><td><code>--hot</code><td>Boils.<tr><td><code>x</code> and much else</table>";
    assert_eq!(outline(html), ["dt --hot #flags 2"]);
}

#[test]
fn each_term_is_a_section_and_later_text_is_under_the_heading_again() {
    let html = "<h2 id=api>API</h2><dl><dt id=boil><code>boil</code>(<a href=w.html>water</a>)\
        <dt id=heat>heat()<dd>Warms.<dl><dt>Returns:<dd>Steam</dl></dl><p id=after>More.";
    let expected = [
        "h2 API #api 0",
        "dt boil(water) #boil 0",
        "dt heat() #heat 3",
        "-- API #after 1",
    ];
    assert_eq!(outline(html), expected);
}

#[test]
fn text_after_a_note_is_not_under_the_note() {
    let html = "<h2 id=a>Water</h2><p>One<div><h3>Note</h3><p>Hot</div><p>Two";
    assert_eq!(
        outline(html),
        ["h2 Water #a 1", "h3 Note #a 1", "-- Water #a 1"]
    );
}

#[test]
fn anchored_signatures_define() {
    let html = "<table><tr><td><a id=steep></a><code>steep</code> ( minutes )<td>Waits.\
        <tr><td>Plain<td id=x><code>not_first</code> and some more words</table>\
        <p id=pour><code>pour(cup)</code><p id=prose><code>pour</code> is what you call at the end.";
    assert_eq!(
        outline(html),
        ["dt steep ( minutes ) #steep 3", "dt pour(cup) #pour 1"]
    );
}

#[test]
fn a_table_of_contents_is_weak_text() {
    let contents = document(
        "<dl><dt>1. <a href=b.html>Brewing</a></dl><p>See <a href=b.html>this</a> page too.",
    );
    let [section] = contents.sections.as_slice() else {
        panic!("{contents:?}");
    };
    let weights: Vec<_> = section.paragraphs.iter().map(|it| it.weight).collect();
    assert_eq!(weights, [Some(0.3), None]);
}
