//! Tells by its name what a cookie is for.

/// Starts of the names of cookies that only a visitor who has logged in is given.
const LOGINS: [&str; 17] = [
    ".aspnet.applicationcookie",
    ".aspnetcore.cookies",
    ".aspnetcore.identity.application",
    ".aspxauth",
    "_shibsession_",
    "_vercel_jwt",
    "authjs.session-token",
    "awselbauthsessioncookie",
    "cf_authorization",
    "fedauth",
    "mod_auth_cas",
    "mod_auth_openidc_session",
    "next-auth.session-token",
    "nf_jwt",
    "remember_web_",
    "wordpress_logged_in_",
    "wp-postpass_",
];

/// Ends of the names under which servers keep a session, which may or may not be logged in.
const SESSIONS: [&str; 6] = [
    ".sid",
    "access_token",
    "auth_token",
    "sessid",
    "session",
    "sessionid",
];

/// Starts of the names of sessions that scripts keep, to count visits.
const ANALYTICS: [&str; 4] = ["_hj", "ai_", "ph_", "sbjs_"];

pub fn is_login(name: &str) -> bool {
    let name = plain(name);
    LOGINS.iter().any(|start| name.starts_with(start))
}

pub fn is_session(name: &str) -> bool {
    let name = plain(name);
    let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let is_named_so = matches!(&*name, "sid" | "session_id" | "token")
        || SESSIONS.iter().any(|end| name.ends_with(end))
        // Drupal's ends in a hash of the host.
        || (starts(&["sess", "ssess"]) && name.len() >= 36);
    is_named_so && !starts(&ANALYTICS)
}

/// In lower case, and without the prefixes that only instruct the browser.
fn plain(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let name = name.trim_start_matches("__secure-");
    name.trim_start_matches("__host-").to_owned()
}
