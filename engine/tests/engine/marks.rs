//! Vietnamese that is typed without its marks.

use crate::support::{Site, names, pages};

/// The first page has other words of the same letters, and many times.
fn site() -> Site {
    Site::new(&pages(
        "vi",
        &[
            "Báo giá, về nhà, báo tin, về quê, báo cáo, về sớm, báo về",
            "Cách bảo vệ một trang tính khỏi những thay đổi ngoài ý muốn",
            "Mật khẩu dùng để bảo vệ tài liệu khi gửi cho người khác",
            "Bảo vệ từng ô",
        ],
    ))
}

#[test]
fn the_marks_that_the_site_has_side_by_side_rank_as_if_typed() {
    let site = site();
    let (bare, marked) = (site.search("bao ve "), site.search("bảo vệ "));
    assert_eq!(names(&bare), names(&marked));
    assert_eq!(bare["hits"][0]["score"], marked["hits"][0]["score"]);
    assert!(bare["correction"].is_null() && bare["suggestion"].is_null());
}

#[test]
fn other_marks_still_match_and_are_not_missing() {
    let site = site();
    for query in ["bao ve ", "+bao +ve ", "\"bao ve\""] {
        let result = site.search(query);
        assert_eq!(names(&result)[3], "a", "{query}");
        assert_eq!(result["hits"][3]["missing"], result["hits"][0]["missing"]);
    }
}

#[test]
fn a_last_word_that_starts_others_is_telex_only_beside_its_neighbour() {
    let site = Site::new(&pages("vi", &["Thêm ghi chú", "Biến chuso"]));
    assert_eq!(site.search("ghi chus")["correction"], "ghi chú");
    assert!(site.search("bien chus")["correction"].is_null());
}

#[test]
fn with_no_pair_to_go_by_a_heading_says_more_than_common_text() {
    let mut texts = vec!["Xem thêm chủ đề"; 9];
    texts.extend(["# Cỡ chữ\nMỗi chữ có thể in đậm", "Nét đậm"]);
    let site = Site::new(&pages("vi", &texts));
    let (bare, marked) = (site.search("chu dam "), site.search("chữ đậm "));
    assert_eq!(names(&bare), names(&marked));
    assert_eq!(bare["hits"][0]["score"], marked["hits"][0]["score"]);
}
