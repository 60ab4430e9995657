//! Content that a browser shows in another place than the source gives it.

use crate::text;

fn boundary(id: &str, fallback: &str) -> String {
    format!("<!--$?--><template id=\"{id}\"></template>{fallback}<!--/$-->")
}

#[test]
fn a_react_segment_takes_the_place_of_its_fallback() {
    let outer = boundary(
        "B:0",
        &format!("<p>Wait</p>{}Wait", boundary("B:1", "Wait")),
    );
    let inner = boundary("app-B:a", "Wait");
    let html = format!(
        r#"<main><h1>Top</h1>{outer}<p>End</p></main>
        <div hidden id="S:1">Wait</div><script>$RC("B:1","S:1")</script>
        <div hidden id="S:7"><h2>Outer</h2>{inner}<template id="P:3"></template></div>
        <div hidden id="S:3"><p>Part</p></div><script>$RS("S:3","P:3");$RC("B:0","S:7")</script>
        <div hidden id="app-S:a"><p>Inner</p><p hidden>Not</p></div>
        <script>$RR("app-B:a","app-S:a",[["a.css","low"]])</script>"#
    );
    assert_eq!(text(&html), "Top|Outer|Inner|Part|End");
}

#[test]
fn a_react_segment_may_be_a_part_of_a_table() {
    let rows = boundary("B:0", "<tr><td>Wait</td></tr>");
    let cells = boundary("B:1", "<td>Wait</td>");
    let html = format!(
        r#"<main><table><tbody>{rows}</tbody></table></main>
        <table hidden><tbody id="S:0"><tr><td>Tea</td>{cells}</tr></tbody></table>
        <table hidden><tr id="S:1"><td>Ten</td></tr></table>
        <script>$RC("B:0","S:0");$RC("B:1","S:1")</script>"#
    );
    assert_eq!(text(&html), "Tea|Ten");
}

#[test]
fn a_boundary_without_its_comments_loses_no_text() {
    let html = "<main><template id=B:0></template><p>End</p></main>\
        <div hidden id=S:0><p>Part</p></div><script>$RC('B:0', 'S:0')</script>";
    assert_eq!(text(html), "Part|End");
}

#[test]
fn a_segment_that_no_script_places_stays_hidden() {
    let html = boundary("B:0", "<p>Failed</p>") + r#"<div hidden id="S:0">Not</div>"#;
    assert_eq!(text(&html), "Failed");
    let circle = r#"<p>Top</p><div hidden id="S:0"><template id="B:0"></template>Not</div>
        <script>$RC("B:0","S:0")</script>"#;
    assert_eq!(text(circle), "Top");
}

#[test]
fn a_shadow_root_is_read_with_its_slots_filled() {
    let html = "<x-card><template shadowrootmode=open><style>p {}</style>\
        <h2><slot name=title>Untitled</slot></h2><p><slot name=note>No note</slot></p>\
        <x-box><template shadowrootmode=closed><p>Box: <slot></slot></p></template>\
        <slot></slot></x-box></template>\
        Body<b slot=title>Title</b><b slot=other>Not</b></x-card>";
    assert_eq!(text(html), "Title|No note|Box: Body");
}

#[test]
fn other_templates_stay_out() {
    let html = "<div><template shadowrootmode=none>Not</template>One</div>\
        <ul><template shadowrootmode=open>Not</template><li>Two</ul>\
        <div><template shadowrootmode=open>Three</template>\
        <template shadowrootmode=open>Not</template></div>";
    assert_eq!(text(html), "One|Two|Three");
}
