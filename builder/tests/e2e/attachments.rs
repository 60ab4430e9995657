//! Files are found through the pages that offer them, and titled by those pages.

use crate::pdf_pages::{IMAGE, Pdf, line};
use crate::support::{Project, Reply, Server, page};

/// A PDF with these paragraphs.
fn paper(lines: &[&str]) -> Vec<u8> {
    let lines = lines.iter().zip(0..).map(|(it, n)| line(700 - 60 * n, it));
    Pdf::default()
        .page("", "", &lines.collect::<String>())
        .bytes()
}

fn scan(number: usize) -> Vec<u8> {
    let mut pdf = Pdf::default();
    let images = format!("/XObject <</I {}>>", pdf.stream(IMAGE, "x"));
    let draw = format!("q 600 0 0 {} 0 0 cm /I Do Q", 800 - number);
    pdf.page("", &images, &draw).bytes()
}

#[track_caller]
fn title(project: &Project, query: &str, url: &str) -> String {
    let found = project.search(query);
    let mut hits = found["hits"].as_array().unwrap().iter();
    let hit = hits.find(|it| it["url"].as_str().unwrap().split('#').next() == Some(url));
    let hit = hit.unwrap_or_else(|| panic!("no {url} in {found}"));
    hit["title"].as_str().unwrap().to_owned()
}

#[test]
fn a_file_with_no_better_title_takes_that_of_its_link() {
    let project = Project::new();
    let cases = [
        (
            "RIVER TEA COMPANY",
            "Prices for the spring harvest",
            "Prices for the spring harvest",
        ),
        (
            "RIVER TEA COMPANY",
            "Tải về: Bảng giá chè (PDF, 2 MB)",
            "Bảng giá chè",
        ),
        ("RIVER TEA COMPANY", "Download", "Notice 2"),
        ("RIVER TEA COMPANY", "tại đây", "Notice 3"),
        ("RIVER TEA COMPANY", "gia-che_2026.pdf", "Notice 4"),
        ("RIVER TEA COMPANY", "120KB", "Notice 5"),
        ("MINISTRY OF TEA", "Rules for growers", "Rules for growers"),
        (
            "A short history of oolong",
            "Download",
            "A short history of oolong",
        ),
        (
            "A long history of pu-erh",
            "history",
            "A long history of pu-erh",
        ),
    ];
    project.write("site/index.html", page("Home", "Welcome"));
    for (n, (first_line, link, _)) in cases.iter().enumerate() {
        let body = format!("<p><a href=../files/{n}.pdf>{link}</a>");
        let html = format!("<title>Notice {n} | Garden</title>{body}");
        let file = paper(&[first_line, &format!("The kettle boils at {n}.")]);
        project.write(&format!("site/news/{n}.html"), html);
        project.write(&format!("site/files/{n}.pdf"), file);
    }
    project.build(&["site"]).ok();
    for (n, (_, _, expected)) in cases.iter().enumerate() {
        assert_eq!(
            title(&project, "kettle", &format!("/files/{n}.pdf")),
            *expected
        );
    }
    let run = project.run(&["inspect", "site/files/2.pdf"]).ok();
    run.prints("url       /files/2.pdf\n")
        .prints("title     Notice 2\n");
}

#[test]
fn a_title_is_found_below_the_letterhead() {
    let project = Project::new();
    let lines = [
        "VIỆN NGHIÊN CỨU CHÈ",
        "CỘNG HOÀ XÃ HỘI CHỦ NGHĨA VIỆT NAM",
        "Độc lập – Tự do – Hạnh phúc",
        "Số: 12/QĐ-VC",
        "Phú Thọ, ngày 3 tháng 8 năm 2026",
        "QUYẾT ĐỊNH",
        "Về việc thu hái chè xuân",
        "Căn cứ thời tiết.",
    ];
    project.write("site/a.txt", lines.join("\n\n"));
    let shown = project
        .run(&["inspect", "--json", "site/a.txt"])
        .ok()
        .json();
    assert_eq!(shown["title"], "QUYẾT ĐỊNH Về việc thu hái chè xuân");
}

#[test]
fn a_scan_is_indexed_only_if_the_content_links_to_it() {
    let project = Project::new();
    let html = "<html lang=vi><title>Văn bản</title><p><a href=0.pdf>Quy chế thi đua</a>\
                <p hidden><a href=1.pdf>Bản nháp</a>";
    project.write("site/index.html", html);
    for n in 0..3 {
        project.write(&format!("site/{n}.pdf"), scan(n));
    }
    project
        .build(&["site", "--report", "report.json"])
        .ok()
        .says("OCR");
    assert_eq!(
        title(&project, "quy che thi dua", "/0.pdf"),
        "Quy chế thi đua"
    );
    assert_eq!(project.json("report.json")["pages"], 2);
}

#[test]
fn download_scripts_give_files() {
    let (project, server) = (Project::new(), Server::start());
    let links = "<p><a href=get.php?id=1>Rules for growers</a><p><a href=get.php?id=2>Map of the hills</a>\
                 <p><a href=get.php?id=4>Prices by the chest</a>\
                 <nav><a href=get.php?id=3>3</a><a href=get.php?id=5>5</a></nav>";
    server.page("/", page("Files", links));
    for (id, media_type, name, body) in [
        (
            1,
            "application/octet-stream",
            "filename=\"a;b.PDF\"",
            paper(&["Pick the kettle."]),
        ),
        (
            3,
            "application/force-download",
            "filename*=UTF-8''ch%C3%A8_xanh.pdf",
            paper(&["7/22", "A kettle."]),
        ),
        (
            4,
            "text/html; charset=UTF-8",
            "filename=c.pdf",
            paper(&["Sell the kettle."]),
        ),
        (
            5,
            "application/octet-stream",
            "filename=d.exe",
            paper(&["Hide the kettle."]),
        ),
    ] {
        let reply = Reply::ok(media_type, body);
        let reply = reply.header("Content-Disposition", &format!("attachment; {name}"));
        server.reply(&format!("/get.php?id={id}"), reply);
    }
    server.reply("/get.php?id=2", Reply::redirect("/2.pdf"));
    server.reply("/2.pdf", Reply::ok("application/pdf", scan(0)));
    for flags in [&[][..], &["--offline"]] {
        project
            .build(&[&[server.url("/").as_str()], flags].concat())
            .ok();
        assert_eq!(project.find("kettle").len(), 3);
        assert_eq!(
            title(&project, "kettle", "/get.php?id=1"),
            "Rules for growers"
        );
        assert_eq!(title(&project, "kettle", "/get.php?id=3"), "chè xanh");
        assert_eq!(
            title(&project, "kettle", "/get.php?id=4"),
            "Prices by the chest"
        );
        assert_eq!(title(&project, "hills", "/2.pdf"), "Map of the hills");
    }
}

#[test]
fn a_wiki_page_and_its_file_are_not_titled_by_an_identifier() {
    let project = Project::new();
    for (n, name) in ["Green tea", "Black tea", "White tea"].iter().enumerate() {
        let html = format!(
            "<title>teas:t{n} [Garden wiki]</title><h1>{name}</h1><p><a href={n}.pdf>PDF</a>"
        );
        project.write(&format!("site/{n}.html"), html);
        project.write(&format!("site/{n}.pdf"), scan(n));
    }
    project.build(&["site"]).ok();
    for url in ["/1.html", "/1.pdf"] {
        assert_eq!(title(&project, "black", url), "Black tea");
    }
}

#[test]
fn the_text_beside_a_link_names_its_file() {
    let project = Project::new();
    let body = "<table><tr><th>STT<th>Tên<th>Tệp\
        <tr><td>1<td>Đơn xin nghỉ học<td><a href=0.pdf>Tải về</a>\
        <tr><td>2<td>Giấy xác nhận vay vốn<td><a href=1.pdf><img src=i.png></a></table>\
        <p>Bảng giá chè: <a href=2.pdf>PDF</a> | <a href=3.pdf>Tải về</a><br>Lịch thu hái: <a href=4.pdf>PDF</a>\
        <p><a href=5.pdf>[PDF]</a> Spring prices<br><a href=6.pdf>[PDF]</a> Autumn prices\
        <p>Danh sách đã được duyệt. Sinh viên xem chi tiết <a href=7.pdf>tại đây</a>.";
    let long = ["Quyết định về việc sửa đổi điều lệ"; 5].join(", ");
    let more =
        format!("<p><a href=8.pdf>{long}</a></p><a href=9.pdf><h3>Hill map</h3><p>2 MB</p></a>");
    project.write(
        "site/index.html",
        format!("<title>Biểu mẫu</title>{body}{more}"),
    );
    let titles = [
        "Đơn xin nghỉ học",
        "Giấy xác nhận vay vốn",
        "Bảng giá chè",
        "Bảng giá chè",
        "Lịch thu hái",
        "Spring prices",
        "Autumn prices",
        "Biểu mẫu: 7",
        &long,
        "Hill map",
    ];
    for n in 0..titles.len() {
        project.write(&format!("site/{n}.pdf"), scan(n));
    }
    project.build(&["site"]).ok();
    for (n, expected) in titles.into_iter().enumerate() {
        assert_eq!(title(&project, expected, &format!("/{n}.pdf")), expected);
    }
}

#[test]
fn embedded_files_are_followed_and_titled_by_their_page() {
    let (project, server) = (Project::new(), Server::start());
    let cases = [
        ("Green", "<embed src='0.pdf#toolbar=0'>"),
        (
            "Black",
            "<object data=1.pdf type=application/pdf>No viewer</object>",
        ),
        (
            "White",
            "<iframe src='/viewer.html?file=%2F2.pdf'></iframe>",
        ),
    ];
    server.page(
        "/",
        page(
            "Home",
            "<a href=0.html>a</a> <a href=1.html>b</a> <a href=2.html>c</a>",
        ),
    );
    for (n, (name, markup)) in cases.iter().enumerate() {
        server.page(
            &format!("/{n}.html"),
            format!("<title>{name} tea</title>{markup}<p>Any questions about it go to us."),
        );
        server.reply(&format!("/{n}.pdf"), Reply::ok("application/pdf", scan(n)));
    }
    project.build(&[&server.url("/")]).ok();
    for (n, (name, _)) in cases.iter().enumerate() {
        assert_eq!(
            title(&project, name, &format!("/{n}.pdf")),
            format!("{name} tea")
        );
    }
}

#[test]
fn a_page_that_is_left_out_for_its_lack_of_a_mark_names_no_file() {
    let project = Project::new();
    project.write(
        "site/index.html",
        page("Home", "<div data-timra-body>Welcome</div>"),
    );
    project.write(
        "site/staff.html",
        page("Staff", "Dismissal of Mallory: <a href=f1.pdf>Download</a>"),
    );
    project.write("site/f1.pdf", paper(&["The kettle is off."]));
    project.build(&["site"]);
    assert!(!title(&project, "kettle", "/f1.pdf").contains("Mallory"));
}
