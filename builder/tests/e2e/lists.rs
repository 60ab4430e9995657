//! Tag, archive and home pages, which repeat the posts that they link to.

use crate::support::Project;

const SUBJECTS: [&str; 6] = [
    "otters", "herons", "willows", "beavers", "minnows", "lilies",
];

fn html(title: &str, head: &str, main: &str) -> String {
    format!(
        "<!doctype html><html lang=en><title>{title} | Riverbank</title>{head}\
         <nav><a href=/>Home</a></nav><main><h1>{title}</h1>{main}</main>"
    )
}

fn title(n: usize) -> String {
    format!("What we learnt about the {}", SUBJECTS[n])
}

fn opening(n: usize) -> String {
    let subject = SUBJECTS[n];
    format!(
        "All spring the {subject} were counted at dawn, and the {subject} seemed to thrive in reach{n}."
    )
}

fn body(n: usize) -> String {
    let subject = SUBJECTS[n];
    format!(
        "<p>{}<p>By autumn the {subject} had moved downstream, towards the {subject} of weir{n}.",
        opening(n)
    )
}

fn link(n: usize) -> String {
    format!("<a href=/posts/{n}/>{}</a>", title(n))
}

fn post(n: usize, more: &str) -> String {
    let date = format!("<meta property=article:published_time content=2024-03-1{n}>");
    let byline = "<div><a href=/tag/wildlife/>Wildlife</a></div>";
    html(&title(n), &date, &format!("{byline}{}{more}", body(n)))
}

/// Six posts, and lists of them that show each as `entry` does.
fn blog(entry: impl Fn(usize) -> String) -> Project {
    let project = Project::new();
    for n in 0..SUBJECTS.len() {
        project.write(&format!("site/posts/{n}/index.html"), post(n, ""));
    }
    let welcome = "<p>We are a society of volunteers, who have looked after the towpath for years.";
    for (folder, title, own, posts) in [
        ("", "Home", welcome, 0..6),
        ("tag/wildlife/", "Wildlife", "", 0..3),
        ("tag/wildlife/page/2/", "Wildlife - Page 2", "", 3..5),
        ("tag/wildlife/page/3/", "Wildlife - Page 3", "", 5..6),
        ("by/mai/", "Mai", "", 0..6),
        ("2024/", "2024", "", 0..6),
    ] {
        let entries: String = posts.map(&entry).collect();
        let page = html(title, "", &format!("{own}<div>{entries}</div>"));
        project.write(&format!("site/{folder}index.html"), page);
    }
    project
}

fn teaser(n: usize) -> String {
    let excerpt = &opening(n)[..70];
    format!(
        "<article><h2>{}</h2><time>1{n}/03/2024</time><p>{excerpt}…</p></article>",
        link(n)
    )
}

#[test]
fn a_feed_that_was_saved_as_a_page_gives_no_hit() {
    let project = blog(teaser);
    for (folder, root) in [("feed", "rss version='2.0'"), ("atom", "feed")] {
        let feed = format!(
            "<?xml version='1.0'?>\n<{root}><title>News</title>{}",
            body(0)
        );
        project.write(&format!("site/{folder}/index.html"), feed);
    }
    project.build(&["site"]);
    assert_eq!(project.find("otters"), ["/posts/0/"]);
}

#[test]
fn a_post_gives_one_hit_however_lists_show_it() {
    let styles: [&dyn Fn(usize) -> String; 7] = [
        &|n| format!("<li>{}", link(n)),
        &|n| format!("<li>March 1{n}, 2024: {}", link(n)),
        &teaser,
        &|n| match n % 3 {
            0 => teaser(n),
            _ => teaser(n).replace(&title(n), &format!("{}...", &title(n)[..28])),
        },
        &|n| format!("<article><h2>{}</h2>{}</article>", link(n), body(n)),
        &|n| {
            format!(
                "<h2>{}</h2><p>{}<p><a href=/posts/{n}/>Read more</a>",
                title(n),
                opening(n)
            )
        },
        &|n| {
            format!(
                "<a href=/posts/{n}/><h3>{}</h3><p>{}</p></a>",
                title(n),
                opening(n)
            )
        },
    ];
    for style in styles {
        let project = blog(style);
        project.build(&["site"]).says("2  later page of a list");
        for (n, subject) in SUBJECTS.iter().enumerate() {
            assert_eq!(
                project.find(subject),
                [format!("/posts/{n}/")],
                "{}",
                style(n)
            );
        }
        let mut wildlife = project.find("wildlife");
        wildlife.retain(|url| !url.starts_with("/posts/"));
        assert_eq!(wildlife, ["/tag/wildlife/"]);
        assert_eq!(project.find("mai"), ["/by/mai/"]);
        assert_eq!(project.find("towpath"), ["/"]);
    }
}

#[test]
fn lists_do_not_change_the_scores_of_posts() {
    let score = |whole_lists: usize| {
        let project = blog(teaser);
        for list in 0..6 {
            let n = usize::from(list >= whole_lists);
            let entry = format!("<article><h2>{}</h2>{}</article>", link(n), body(n));
            project.write(
                &format!("site/tag/t{list}x/index.html"),
                html(&format!("T{list}x"), "", &entry),
            );
        }
        project.build(&["site"]);
        project.search("otters downstream")["hits"][0]["score"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(score(0), score(6));
}

#[test]
fn a_post_with_teasers_of_others_keeps_its_text_and_date() {
    let project = blog(teaser);
    let related: String = (1..6).map(teaser).collect();
    project.write("site/posts/0/index.html", post(0, &related));
    project.build(&["site"]);
    assert_eq!(project.find("herons"), ["/posts/1/"]);
    let hit = &project.search("weir0")["hits"][0];
    assert_eq!(hit["meta"]["date"], "2024-03-10");
}

#[test]
fn comments_on_links_are_a_pages_own_text() {
    let project = blog(teaser);
    let remarks = [
        "A delightful read for beginners.",
        "Somewhat outdated by now, sadly.",
    ];
    let picks = remarks.iter().enumerate();
    let picks: String = picks
        .map(|(n, it)| format!("<h2>{}</h2><p>{it}", link(n)))
        .collect();
    project.write("site/picks.html", html("Picks", "", &picks));
    project.build(&["site"]);
    assert_eq!(project.find("outdated"), ["/picks.html"]);
}

#[test]
fn a_table_of_contents_keeps_its_entries() {
    let project = Project::new();
    for n in 0..4 {
        project.write(
            &format!("site/posts/{n}/index.html"),
            html(&title(n), "", &body(n)),
        );
    }
    let entries: String = (0..4).map(|n| format!("<li>{}", link(n))).collect();
    project.write("site/chapter.html", html("Fauna", "", &entries));
    project.build(&["site"]);
    assert_eq!(project.find("otters"), ["/posts/0/", "/chapter.html"]);
}

#[test]
fn absolute_links_count_in_a_folder() {
    let canonical = "<link rel=canonical href=https://river.test/club/b.html>";
    let second = "<p>Or <a href=https://river.test/club/b.html>ask us</a> there.";
    for (root, head, more, arguments, counts) in [
        (
            "https://river.test/club",
            "",
            "",
            &["--base-url", "https://river.test/club/"][..],
            true,
        ),
        ("/club", "", "", &["--base-url", "/club/"], true),
        ("https://river.test/club", canonical, "", &[], true),
        ("https://river.test/club", "", second, &[], true),
        ("https://elsewhere.test", canonical, "", &[], false),
    ] {
        let project = Project::new();
        let text = format!("<p>Pay your <a href={root}/a.html>subscription</a> by May.{more}");
        project.write("site/index.html", html("Home", "", &text));
        for (name, title) in [("a", "Fees"), ("0", "Dues")] {
            project.write(
                &format!("site/{name}.html"),
                html(title, "", "<p>The subscription is ten pounds."),
            );
        }
        project.write("site/b.html", html("Contact", head, "<p>By post."));
        project.build(&[&["site"], arguments].concat());
        let found = project.find("subscription");
        let rank = |name: &str| found.iter().position(|url| url.ends_with(name)).unwrap();
        assert_eq!(
            rank("/a.html") < rank("/0.html"),
            counts,
            "{root} {arguments:?}"
        );
    }
}

#[test]
fn pages_that_prove_to_be_lists_are_no_loss() {
    let project = blog(|n| format!("<h2>{}</h2>{}", title(n), body(n)));
    project.build(&["site"]);
    let linked = blog(teaser);
    for (name, html) in linked.files("site") {
        project.write(&format!("site/{}", name.display()), html);
    }
    project.build(&["site"]).says("2  later page of a list");
}

#[test]
fn a_permalink_is_no_vote() {
    let project = Project::new();
    for (name, title, target) in [("a", "Dues", "elsewhere"), ("b", "Fees", "b")] {
        let text =
            format!("<p>Pay the <a href=https://river.test/{target}.html>subscription</a> by May.");
        project.write(&format!("site/{name}.html"), html(title, "", &text));
    }
    project.build(&["site", "--base-url", "https://river.test/"]);
    let hits = &project.search("subscription")["hits"];
    assert_eq!(
        hits[0]["score"].as_f64().unwrap(),
        hits[1]["score"].as_f64().unwrap()
    );
}
