//! The first pass over an archive: notes each record, then judges each capture by its request.

use foldhash::{HashMap, HashSet};
use timra_address::{Credentials, site_of};
use timra_reader::Kind;
use timra_reader::warc::{Capture, Entry, Message, Request};
use xxhash_rust::xxh3::xxh3_64;

use super::choice::{Access, Candidate, Place, address, choose};
use super::cookies;
use super::pairing::{Ties, pair};
use super::site::{Sites, Vote};

#[derive(Default)]
pub struct Survey {
    requests: Vec<Asked>,
    request_ties: Vec<Ties>,
    captures: Vec<Answered>,
    capture_ties: Vec<Ties>,
    sites: Sites,
    credentials: Option<Credentials>,
}

pub struct Findings {
    /// The record that stands for each address.
    pub chosen: HashMap<Place, Access>,
    pub own_site: Option<String>,
    /// Those in the address at which the archiver started.
    pub credentials: Credentials,
}

struct Asked {
    is_other_method: bool,
    has_login: bool,
    /// Whether it is for a frame, or follows a link from another site.
    is_third_party: bool,
    /// Hashes of the names of the session cookies that it sends.
    sessions: Box<[u64]>,
}

struct Answered {
    candidate: Candidate,
    has_login: bool,
    is_personal: bool,
    /// Hashes of the names of the session cookies that it sets.
    sessions: Box<[u64]>,
    vote: Option<Vote>,
}

impl Survey {
    pub fn add(&mut self, entry: &Entry, place: Place) {
        let order = self.requests.len() + self.captures.len();
        let ties = |url: &url::Url, date| Ties {
            id: entry.id.as_deref().map(hash),
            concurrent_to: entry.concurrent_to.iter().map(|id| hash(id)).collect(),
            address: hash(url.as_str()),
            date: hash(date),
            order,
        };
        match &entry.message {
            Message::Request(request) => {
                self.request_ties.push(ties(&request.url, &request.date));
                self.add_request(request);
            }
            Message::Capture(capture) => {
                self.capture_ties.push(ties(&capture.url, &capture.date));
                self.add_capture(capture, place);
            }
        }
    }

    fn add_request(&mut self, request: &Request) {
        let referring_site = request.referrer.as_ref().map(|it| site_of(it.as_str()));
        self.requests.push(Asked {
            is_other_method: request.is_other_method,
            has_login: request.is_authorized
                || request.cookies.iter().any(|name| cookies::is_login(name)),
            is_third_party: request.is_embedded
                || referring_site.is_some_and(|site| site != site_of(request.url.as_str())),
            sessions: sessions(&request.cookies),
        });
    }

    fn add_capture(&mut self, capture: &Capture, place: Place) {
        if self.credentials.is_none() && capture.url.path() != "/robots.txt" {
            self.credentials = Some(Credentials::of(&address(&capture.url)));
        }
        let is_page = capture.status == 200 && capture.kind() == Some(Kind::Html);
        self.captures.push(Answered {
            candidate: Candidate::new(capture, place),
            has_login: capture.has_login,
            is_personal: capture.is_personal,
            sessions: sessions(&capture.cookies),
            vote: is_page.then(|| self.sites.vote(&capture.url)),
        });
    }

    pub fn finish(self, publish_private_pages: bool) -> Findings {
        let mut pairs = Vec::new();
        pair(&self.request_ties, &self.capture_ties, |request, at| {
            pairs.push((&self.requests[request], at));
        });

        // A session that the site began for a plain GET is anonymous. Any other came from a login
        // form, or from before the crawl.
        let mut anonymous = HashSet::<u64>::default();
        for &(request, at) in &pairs {
            if !request.is_other_method && !request.has_login {
                let set = self.captures[at].sessions.iter();
                anonymous.extend(set.filter(|name| !request.sessions.contains(name)));
            }
        }

        let access_if = |is_private: bool| match is_private && !publish_private_pages {
            true => Access::Private,
            false => Access::Open,
        };
        let captures = self.captures.iter();
        let mut access: Vec<_> = captures.clone().map(|it| access_if(it.has_login)).collect();
        let mut votes: Vec<_> = captures.clone().map(|it| it.vote).collect();
        for (request, at) in pairs {
            let has_own_session = request.sessions.iter().any(|it| !anonymous.contains(it));
            let by_request = if request.is_other_method {
                Access::OtherMethod
            } else {
                access_if(request.has_login || (has_own_session && self.captures[at].is_personal))
            };
            access[at] = access[at].min(by_request);
            votes[at].take_if(|_| request.is_third_party || request.is_other_method);
        }
        let mut votes: Vec<_> = votes.into_iter().flatten().collect();
        if votes.is_empty() {
            votes.extend(captures.clone().filter_map(|it| it.vote));
        }
        Findings {
            chosen: choose(captures.map(|it| it.candidate).zip(access)),
            own_site: self.sites.elect(&votes),
            credentials: self.credentials.unwrap_or_default(),
        }
    }
}

fn sessions(names: &[String]) -> Box<[u64]> {
    let sessions = names.iter().filter(|name| cookies::is_session(name));
    sessions.map(|name| hash(name)).collect()
}

fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}
