//! Tells the site that was archived from the others whose frames and files its pages load.

use std::cmp::Reverse;

use foldhash::HashMap;
use timra_address::site_of;
use url::Url;

/// One HTML page of an archive.
#[derive(Clone, Copy)]
pub struct Vote {
    site: u32,
    is_home: bool,
}

#[derive(Default)]
pub struct Sites {
    numbers: HashMap<String, u32>,
}

impl Sites {
    pub fn vote(&mut self, url: &Url) -> Vote {
        let next = self.numbers.len() as u32;
        let site = site_of(url.as_str()).to_owned();
        Vote {
            site: *self.numbers.entry(site).or_insert(next),
            is_home: url.path() == "/",
        }
    }

    /// The site with most of three signs, of which any one can mislead: it has the first page, a
    /// home page, and the most pages. One with under a tenth of the most is passed over. `votes`
    /// are in the archive's order.
    pub fn elect(self, votes: &[Vote]) -> Option<String> {
        let first = votes.first()?.site;
        let mut tally = vec![(0_usize, false); self.numbers.len()];
        for vote in votes {
            let (pages, has_home) = &mut tally[vote.site as usize];
            *pages += 1;
            *has_home |= vote.is_home;
        }
        let most = tally.iter().map(|&(pages, _)| pages).max()?;
        let winner = self.numbers.into_iter().max_by_key(|&(_, site)| {
            let (pages, has_home) = tally[site as usize];
            let signs = [site == first, has_home, pages == most];
            let signs = signs.iter().filter(|&&sign| sign).count();
            (pages * 10 >= most, signs, pages, Reverse(site))
        });
        winner.map(|(name, _)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_one_sign_decides() {
        for (pages, site) in [
            ("www.a.test/ video.test/1 video.test/2", "a.test"),
            ("ads.test/frame a.test:81/ a.test:81/b", "a.test:81"),
            ("a.test/docs/ www.a.test/docs/b chat.test/", "a.test"),
            ("a.test/docs/ video.test/1", "a.test"),
        ] {
            let mut sites = Sites::default();
            let urls = pages.split(' ').map(|it| format!("https://{it}"));
            let votes: Vec<_> = urls.map(|it| sites.vote(&it.parse().unwrap())).collect();
            assert_eq!(sites.elect(&votes).as_deref(), Some(site), "{pages}");
        }
    }
}
