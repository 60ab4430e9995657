//! `timra inspect`.

use crate::documents::fixture;
use crate::support::{Project, Reply, Server};

#[test]
fn shows_what_is_kept_and_why_the_rest_is_not() {
    let project = Project::new();
    for n in 0..6 {
        let html = format!(
            "<title>Tea {n} | Garden</title><nav>Menu</nav><h2 id=a>Water {n}</h2><p>Boil \x1b[31mit {n}.\
             <p class=ad>Buy</p><div><div>Call us</div></div>"
        );
        project.write(&format!("site/teas/{n}.html"), html);
    }
    project.write(
        "timra.toml",
        "[[source]]\nfolder = 'site'\nselectors.exclude = '.ad'",
    );
    let run = project.run(&["inspect", "site/teas/2.html"]).ok();
    run.prints("url       /teas/2.html\n")
        .prints("title     Tea 2\n")
        .prints("## Water 2  #a\n  Boil [31mit 2.\n")
        .prints("sidebar\n  Menu\n")
        .prints("`exclude` selector\n  Buy\n")
        .prints("repeats across the site\n  Call us\n");
}

#[test]
fn fetches_a_url() {
    let server = Server::start();
    server.reply("/latest", Reply::redirect("/handbook"));
    let pdf = Reply::ok("application/pdf", fixture("handbook.pdf"));
    server.reply("/handbook", pdf.header("X-Robots-Tag", "noindex"));
    let project = Project::new();
    let shown = project
        .run(&["inspect", "--json", &server.url("/latest")])
        .ok()
        .json();
    assert_eq!(shown["url"], server.url("/handbook"));
    assert_eq!(shown["title"], "Tea garden handbook");
    assert_eq!(shown["notes"][0], "not indexed: it is marked noindex");
    project
        .run(&["inspect", &server.url("/missing")])
        .exits(1)
        .says("404");
}

#[test]
fn says_why_it_cannot() {
    let project = Project::new();
    project.write("a.pdf", fixture("encrypted.pdf"));
    project
        .run(&["inspect", "a.pdf"])
        .exits(1)
        .says("a.pdf: encrypted");
    project
        .run(&["inspect", "b.html"])
        .exits(1)
        .says("cannot read b.html");
    project
        .run(&["inspect", "."])
        .exits(2)
        .says("not a document");
}

#[test]
fn finds_the_site_of_a_page_that_is_alone_in_its_folder() {
    let project = Project::new();
    for folder in ["", "a/", "b/", "c/", "d/", "d/e/"] {
        let html = format!("<title>Tea {folder} | Garden</title><p>On {folder}<div>Call us</div>");
        project.write(&format!("site/{folder}index.html"), html);
    }
    let run = project.run(&["inspect", "site/d/e/index.html"]).ok();
    run.prints("url       /d/e/\n")
        .prints("repeats across the site\n  Call us\n");
}

#[test]
fn gives_the_address_and_title_of_the_build() {
    let project = Project::new();
    for folder in ["", "news/2026/01/a/", "news/2026/02/b/", "news/2026/03/c/"] {
        let html = format!("<title>Tea {folder} | Garden</title><p>On {folder}");
        project.write(&format!("site/{folder}index.html"), html);
    }
    let inspect = || {
        project
            .run(&["inspect", "site/news/2026/01/a/index.html"])
            .ok()
    };
    inspect()
        .prints("url       /news/2026/01/a/\n")
        .prints("title     Tea news/2026/01/a/\n");
    let config =
        "[[source]]\nfolder = 'site'\npublic_url = 'https://a.test/p/'\nexclude = '/news/'";
    project.write("timra.toml", config);
    let run = inspect().prints("url       https://a.test/p/news/2026/01/a/\n");
    run.prints("not indexed: excluded");
}
