//! What a folder's `.htaccess`, `_headers` and `_redirects` keep out of its index.

use crate::support::{Project, page};

/// The pages of each site, and the letters that stand for them.
const PAGES: [(&str, char); 4] = [
    ("index.html", 'h'),
    ("a.html", 'a'),
    ("sub/index.html", 's'),
    ("sub/b.html", 'b'),
];

/// A folder's file, its subfolder's, and the pages that Apache 2.4 then serves without `noindex`.
#[rustfmt::skip]
const HTACCESS: &[(&str, &str, &str)] = &[
    ("", "AuthType Basic\nRequire valid-user", "ha"),
    ("", "\u{feff}# Staff\r\nREQUIRE \\\r\n  all denied\r\n", "ha"),
    ("# Require all denied", "AuthType Basic", "hasb"),
    ("Require ip 10.0.0.0/8", "Require all granted", "sb"),
    ("Require user ann", "Options -Indexes", ""),
    ("Require all denied", "AuthMerging And\nRequire all granted", ""),
    ("Require all granted", "AuthMerging Or\nRequire all denied", "hasb"),
    ("Require valid-user\nRequire all granted", "Require group staff", "ha"),
    ("<RequireAll>\nRequire all granted\nRequire not ip 10.1\n</RequireAll>", "", "hasb"),
    ("<RequireAll>\nRequire all granted\nRequire ip 10.1\n</RequireAll>", "", ""),
    ("<RequireAll>\nRequire method GET\n<RequireNone>\nRequire env bot\n</RequireNone>\n</RequireAll>", "", "hasb"),
    ("deny from all", "Allow from all", "sb"),
    ("Deny from all", "Require all granted", ""),
    ("Require valid-user", "Allow from all", ""),
    ("Require valid-user", "Allow from all\nSatisfy Any", "sb"),
    ("Require valid-user\nDeny from all\nAllow from 10.1\nSatisfy any", "", ""),
    ("Order Allow,Deny\nAllow from all\nDeny from 10.1", "Order allow,deny", "ha"),
    ("Order Deny,Allow\nDeny from all\nAllow from all", "Order Allow,Deny\nDeny from all\nAllow from all", "ha"),
    ("<Limit POST PUT>\nRequire valid-user\n</Limit>", "<Limit GET>\nDeny from all\n</Limit>", "ha"),
    ("Require all denied", "<LimitExcept GET>\nRequire all denied\n</LimitExcept>", "sb"),
    ("<Files wp-config.php>\nDeny from all\n</Files>", "<Files *.php>\nRequire all denied\n</Files>", "hasb"),
    ("<Files \"[ab].htm?\">\nRequire all denied\n</Files>", "Require all granted", "hs"),
    ("Require all denied\n<Files ~ \"^index\\.\">\nRequire all granted\n</Files>", "<Files b.html>\nRequire all granted\n</Files>", "b"),
    ("<Files index.html>\nRequire all denied\n</Files>", "", "ab"),
    ("<FilesMatch \"(?i)^(?!index).*\\.HTML$\">\nRequire all denied\n</FilesMatch>", "", "hs"),
    ("<IfModule mod_authz_core.c>\n<FilesMatch \"(^#.*#|\\.(bak|sw[op])|~)$\">\nRequire all denied\n</FilesMatch>\n</IfModule>", "", "hasb"),
    ("<IfModule !mod_authz_core.c>\nDeny from all\n</IfModule>", "<IfModule mod_authz_core.c>\nRequire ip 10.1\n</IfModule>", "ha"),
    ("<IfVersion < 2.4>\nDeny from all\n</IfVersion>", "<IfVersion >= 2.3>\nDeny from all\n</IfVersion>", "ha"),
    ("<If \"%{HTTP_HOST} == 'stage.test'\">\nRequire valid-user\n</If>", "", "hasb"),
    ("<If \"%{REQUEST_URI} =~ m#/sub/# && ! -R '10.0.0.0/8'\">\nRequire all denied\n</If>", "", "ha"),
    ("<If \"%{REQUEST_URI} -strmatch '*/a.html'\">\nRequire all granted\n</If>\n<Else>\nRequire all denied\n</Else>", "", "a"),
    ("Require expr %{REQUEST_URI} !~ /b\\.html/", "", "has"),
    ("SetEnvIf Request_URI /sub/ staff=1\nRequire valid-user\nDeny from env=staff\nSatisfy any", "", "ha"),
    ("SetEnvIfNoCase Request_URI /SUB/ open\nRequire env open\nRequire valid-user", "", "sb"),
    ("SetEnvIfNoCase User-Agent wget bot\nOrder Allow,Deny\nAllow from all\nDeny from env=bot", "", "hasb"),
    ("Header set X-Robots-Tag \"noindex, nofollow\"", "Header unset X-Robots-Tag", "sb"),
    ("Header always set X-Robots-Tag none", "Header set X-Robots-Tag all", ""),
    ("Header set X-Robots-Tag \"otherbot: noindex\"", "<Files b.*>\nHeader set x-robots-tag noindex\n</Files>", "has"),
    ("SetEnvIf Host ^stage\\. stage\nHeader set X-Robots-Tag noindex env=stage", "", "hasb"),
    ("Header set X-Robots-Tag noindex \"expr=%{REQUEST_URI} =~ m#/sub/#\"", "", "ha"),
    ("RedirectMatch 404 /sub/", "", "ha"),
    ("RewriteEngine On\nRewriteRule ^SUB/ - [NC,F]", "", "ha"),
    ("RewriteEngine On\nRewriteRule ^sub/ - [L]\nRewriteRule ^ - [R=404]", "", "sb"),
    ("RewriteEngine On\nRewriteCond %{HTTP_USER_AGENT} badbot\nRewriteRule .* - [F]", "RewriteCond %{REMOTE_ADDR} !^10\\.\nRewriteRule .* - [F]", "ha"),
    ("RewriteEngine On\nRewriteRule ^index\\.php$ - [L]\nRewriteCond %{REQUEST_FILENAME} !-f\nRewriteCond %{REQUEST_FILENAME} !-d\nRewriteRule . /index.php [L]", "", "hasb"),
];

fn write_pages(project: &Project, folder: &str) {
    for (name, _) in PAGES {
        let path = format!("{folder}/{name}");
        project.write(&path, page(&path, &format!("The text of {path}")));
    }
}

/// The letters of the pages under the URL path `folder` that the last build did not skip.
fn kept(project: &Project, folder: &str) -> String {
    let skipped = project.json("report.json")["skipped"].to_string();
    let kept = PAGES.iter().filter(|(name, _)| {
        let url = format!("{folder}/{}", name.trim_end_matches("index.html"));
        !skipped.contains(&format!("\"{url}\""))
    });
    kept.map(|&(_, letter)| letter).collect()
}

#[test]
fn htaccess_bars_what_apache_would() {
    let project = Project::new();
    for (n, (outer, inner, _)) in HTACCESS.iter().enumerate() {
        write_pages(&project, &format!("site/{n}"));
        project
            .write(&format!("site/{n}/.htaccess"), outer)
            .write(&format!("site/{n}/sub/.htaccess"), inner);
    }
    let pages: usize = HTACCESS.iter().map(|case| case.2.len()).sum();
    let run = project.build(&["site", "--report", "report.json"]);
    for (n, (outer, inner, served)) in HTACCESS.iter().enumerate() {
        assert_eq!(
            kept(&project, &format!("/{n}")),
            *served,
            "{outer}\n--\n{inner}"
        );
    }
    run.says(&format!("Indexed {pages} pages"));
}

#[test]
fn headers_and_redirects_bar_a_page_by_any_of_its_addresses() {
    for (file, rules, served) in [
        (
            "_headers",
            "\u{feff}/sub/*\r\n  # Board\r\n  basic-auth: a:b\r\n",
            "ha",
        ),
        (
            "_headers",
            "/a\n X-Robots-Tag: none\n/SUB\n Basic-Auth: a:b",
            "hb",
        ),
        (
            "_headers",
            "/:folder/%62.html\n X-Robots-Tag: noindex",
            "has",
        ),
        (
            "_headers",
            "/*\n X-Robots-Tag: noindex\n/a\n ! X-Robots-Tag",
            "a",
        ),
        (
            "_headers",
            "/*\n X-Robots-Tag: nosnippet\n Link: https://a.test/",
            "hasb",
        ),
        (
            "_headers",
            "https://:project.pages.dev/*\n X-Robots-Tag: noindex",
            "hasb",
        ),
        (
            "_headers",
            "https://stage.a.test/*\n X-Robots-Tag: noindex",
            "hasb",
        ),
        (
            "_headers",
            "https://a.test/sub/*\n X-Robots-Tag: noindex",
            "ha",
        ),
        (
            "_redirects",
            "/sub/* 200! Role=staff\n/* /index.html 404",
            "ha",
        ),
        (
            "_redirects",
            "/sub/b /sub/b.html 200!\n/sub/* /404.html 404!",
            "hab",
        ),
        ("_redirects", "/* /404.html 404! Country=aq", "hasb"),
    ] {
        let project = Project::new();
        write_pages(&project, "site");
        project.write(&format!("site/{file}"), rules);
        let run = project.build(&["site", "--report", "report.json"]);
        assert_eq!(kept(&project, ""), served, "{rules}");
        run.says(&format!("Indexed {} page", served.len()));
    }
}

#[test]
fn a_rule_finds_a_name_that_is_stored_decomposed() {
    let project = Project::new();
    project
        .write("site/index.html", page("Home", "kettle"))
        .write("site/cafe\u{301}/a.html", page("A", "teapot"))
        .write("site/the\u{301}.html", page("B", "saucer"))
        .write("site/_headers", "/caf%C3%A9/*\n  Basic-Auth: a:b")
        .write(
            "site/.htaccess",
            "<Files thé.html>\nDeny from all\n</Files>",
        );
    project.build(&["site"]).says("Indexed 1 page");
}

#[test]
fn consent_publishes_protected_pages_but_not_noindex_ones() {
    let project = Project::new();
    write_pages(&project, "site");
    project
        .write("site/sub/.htaccess", "Require valid-user")
        .write("site/_headers", "/sub/b\n  X-Robots-Tag: noindex");
    project.build(&["site"]).says("publish_private_pages");
    let config = "[[source]]\nfolder = 'site'\npublish_private_pages = true";
    project.write("timra.toml", config);
    project.build(&["--report", "report.json"]);
    assert_eq!(kept(&project, ""), "has");
}

#[test]
fn rules_that_cannot_be_read_fail_the_build() {
    let unsound = "<FilesMatch (>\nRequire all denied\n</FilesMatch>";
    for (path, text, named) in [
        ("site/_headers/a-folder", "", "_headers"),
        ("site/sub/.htaccess/a-folder", "", ".htaccess"),
        ("site/sub/.htaccess", unsound, "is not understood"),
    ] {
        let project = Project::new();
        write_pages(&project, "site");
        project.write(path, text);
        project.run(&["build", "site"]).exits(1).says(named);
        assert!(!project.path("site/timra/timra.js").exists());
    }
}
