//! Archives with request records: what was asked for, and how, decides what is published.

use crate::support::{Project, page};

fn record(kind: &str, url: &str, fields: &str, block: &str) -> String {
    format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n{fields}\
         Content-Length: {}\r\n\r\n{block}\r\n\r\n",
        block.len()
    )
}

/// A path, the request's method and headers, the reply's status and headers, and a word in its page.
type Fetch<'a> = (&'a str, &'a str, &'a str, &'a str);

/// How an archiver lays out the two records of a fetch.
#[derive(Clone, Copy, Debug)]
enum Layout {
    ReplyNamesRequest,
    RequestNamesReply,
    RequestsInAnotherFile,
    UntiedRequestFirst,
    UntiedReplyFirst,
}

const LAYOUTS: [Layout; 5] = [
    Layout::ReplyNamesRequest,
    Layout::RequestNamesReply,
    Layout::RequestsInAnotherFile,
    Layout::UntiedRequestFirst,
    Layout::UntiedReplyFirst,
];

fn archived(fetches: &[Fetch], layout: Layout) -> Project {
    let (mut first, mut second) = (String::new(), String::new());
    for (n, (path, request, reply, word)) in fetches.iter().enumerate() {
        let url = format!("https://a.test{path}");
        let (method, headers) = request.split_once('\n').unwrap_or((request, ""));
        let request = format!("{method} {path} HTTP/1.1\nHost: a.test\n{headers}\n\n");
        let body = page(word, word);
        let reply = format!("HTTP/1.1 {reply}\nContent-Type: text/html\n\n{body}");
        let id = format!("WARC-Record-ID: <urn:n:{n}>\r\n");
        let tie = format!("WARC-Concurrent-To: <urn:n:{n}>\r\n");
        let request = |fields| record("request", &url, fields, &request);
        let reply = |fields| record("response", &url, fields, &reply);
        match layout {
            Layout::ReplyNamesRequest => first += &(request(&id) + &reply(&tie)),
            Layout::RequestNamesReply => first += &(reply(&id) + &request(&tie)),
            Layout::UntiedRequestFirst => first += &(request("") + &reply("")),
            Layout::UntiedReplyFirst => first += &(reply("") + &request("")),
            Layout::RequestsInAnotherFile => {
                first += &reply(&id);
                second.insert_str(0, &request(&tie));
            }
        }
    }
    let project = Project::new();
    project
        .write("crawl/1.warc", first)
        .write("crawl/2.warc", second)
        .write("timra.toml", "[[source]]\nwarc = 'crawl'\n");
    project
}

#[track_caller]
fn assert_found(project: &Project, word: &str, paths: &[&str]) {
    let urls: Vec<_> = paths
        .iter()
        .map(|it| format!("https://a.test{it}"))
        .collect();
    assert_eq!(project.find(word), urls, "{word}");
}

#[test]
fn a_capture_that_took_a_login_needs_consent() {
    let fetches = [
        ("/", "GET\nProxy-Authorization: Basic eDp5", "200", "kettle"),
        ("/", "GET\nauthorization: Basic eDp5", "200", "dashboard"),
        ("/pay", "GET", "401", "denied"),
        ("/pay", "GET\nAuthorization: Bearer x", "200", "salaries"),
    ];
    for layout in LAYOUTS {
        let project = archived(&fetches, layout);
        project.build(&[]).says("publish_private_pages");
        assert_found(&project, "kettle", &["/"]);
        assert_found(&project, "dashboard", &[]);
        assert_found(&project, "salaries", &[]);

        let consent = project.read("timra.toml") + "publish_private_pages = true";
        project.write("timra.toml", consent).build(&[]);
        assert_found(&project, "salaries", &["/pay"]);
    }
}

#[test]
fn a_password_in_an_address_is_a_login() {
    let resource = |url, word| record("resource", url, "", &page(word, word));
    let project = Project::new();
    let records = [
        resource("https://a.test/", "kettle"),
        resource("https://ann:secret@a.test/pay", "salaries"),
    ];
    project.write("a.warc", records.concat());
    project.build(&["a.warc"]).says("publish_private_pages");
    assert_found(&project, "kettle", &["/"]);
    assert_found(&project, "salaries", &[]);
}

#[test]
fn only_cookies_that_show_a_login_keep_a_page_out() {
    let personal = "200\nCache-Control: max-age=0, private";
    let fetches = [
        ("/", "GET", "200\nSet-Cookie: PHPSESSID=1; Path=/", "kettle"),
        ("/a", "GET\nCookie: PHPSESSID=1", personal, "teapot"),
        ("/b", "GET\nCookie: _ga=1; ai_session=2", personal, "saucer"),
        ("/c", "GET\nCookie: JSESSIONID=1", "200", "strainer"),
        ("/login", "POST", "302\nSet-Cookie: sessionid=7", "welcome"),
        ("/d", "GET\nCookie: a=b; sessionid=7", personal, "invoices"),
        (
            "/e",
            "GET\nCookie: wordpress_logged_in_9f=1",
            "200",
            "drafts",
        ),
    ];
    let project = archived(&fetches, Layout::RequestNamesReply);
    project.build(&[]).says("Indexed 4 pages");
    assert_found(&project, "invoices", &[]);
    assert_found(&project, "drafts", &[]);
}

#[test]
fn only_the_reply_to_a_get_is_a_page() {
    let fetches = [
        ("/form", "GET", "200", "kettle"),
        ("/form", "POST", "200", "thanks"),
        ("/form", "HEAD", "404", "missing"),
        ("/order", "PUT", "200", "receipt"),
    ];
    for layout in LAYOUTS {
        let project = archived(&fetches, layout);
        project
            .build(&[])
            .says("Indexed 1 page")
            .says("other than GET");
        assert_found(&project, "kettle", &["/form"]);
    }
}

#[test]
fn a_request_among_captures_that_have_none_goes_by_its_date() {
    let url = "https://a.test/form";
    let day = |day| format!("WARC-Date: 2026-03-0{day}T00:00:00Z\r\n");
    let reply = |word| format!("HTTP/1.1 200\n\n{}", page(word, word));
    let records = [
        record("response", url, &day(1), &reply("kettle")),
        record("request", url, &day(2), "POST /form HTTP/1.1\n\n"),
        record("response", url, &day(2), &reply("thanks")),
    ];
    let project = Project::new();
    project.write("a.warc", records.concat()).build(&["a.warc"]);
    assert_found(&project, "kettle", &["/form"]);
}

#[test]
fn session_ids_and_the_start_credential_are_dropped_from_addresses() {
    let path = "/shop;jsessionid=0123456789ABCDEF0123456789ABCDEF?id=4";
    let redirect = format!("302\nLocation: {path}");
    let fetches = [
        ("/?token=sesame", "GET", "200", "teapot"),
        (
            "/shop?id=4&PHPSESSID=0123456789abcdef",
            "GET",
            "200",
            "older",
        ),
        (path, "GET", "200", "kettle"),
        ("/shop?id=4", "GET", &*redirect, "moved"),
    ];
    let project = archived(&fetches, Layout::ReplyNamesRequest);
    project.build(&[]).says("Indexed 2 pages");
    assert_found(&project, "teapot", &["/"]);
    assert_found(&project, "kettle", &["/shop?id=4"]);
}

#[test]
fn the_latest_robots_txt_of_each_site_is_obeyed() {
    let reply = |url: &str, day: u8, status: u16, kind: &str, body: &str| {
        let date = format!("WARC-Date: 2026-01-0{day}T00:00:00Z\r\n");
        let block = format!("HTTP/1.1 {status}\nContent-Type: text/{kind}\n\n{body}");
        record("response", url, &date, &block)
    };
    let html = |url| reply(url, 1, 200, "html", &page(url, "saffron"));
    let robots = |day, status, banned| {
        let rules = format!("User-agent: *\nDisallow: {banned}");
        reply("https://a.test/robots.txt", day, status, "plain", &rules)
    };
    let pages = [
        "https://a.test/",
        "https://a.test/pay",
        "https://b.test/pay",
    ];
    let records = [
        robots(2, 200, "/pay"),
        robots(1, 200, "/"),
        robots(3, 503, "/"),
    ];
    let archive = pages.map(html).concat() + &records.concat();
    let project = Project::new();
    project.write("a.warc", &archive);
    project.build(&["a.warc"]).says("robots.txt");
    let mut found = project.find("saffron");
    found.sort();
    assert_eq!(found, [pages[0], pages[2]]);

    project.write("a.warc", archive + &robots(4, 404, "/"));
    project.build(&["a.warc"]);
    assert_eq!(project.find("saffron").len(), 3);
}
