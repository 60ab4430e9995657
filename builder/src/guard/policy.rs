//! How much loss is too much.

use std::time::SystemTime;

use super::roster::Shortfall;
use super::tally::Tally;
use crate::config::{Location, SourceConfig};
use crate::problem::{Finding, Problem};

/// A source may lose a share of its pages, or this many if that is more.
const ALWAYS_TOLERATED: usize = 5;
/// Fewer failing pages than this never stop a build.
const FEWEST_FAILURES: usize = 3;

const CRAWL_ADVICE: &str = "\nLook for a maintenance page, a bot wall or a new rule in robots.txt; \
                            `timra links` lists every link.";

/// Why the source must not be published as it is.
pub fn objection(source: &SourceConfig, tally: &Tally) -> Option<Finding> {
    let name = &source.name;
    let advice = match source.location() {
        Location::Web => CRAWL_ADVICE,
        _ => "",
    };
    let Tally { former, .. } = *tally;
    if former == 0 {
        let failing = tally.unavailable + tally.denied;
        let (pages, causes) = (failing + tally.indexed, tally.failures.lines());
        return (source.location() == Location::Web && fails_widely(tally)).then(|| {
            let problem = Problem::Failing {
                source: name.clone(),
                count: failing,
                total: pages,
                examples: tally.failures.examples(),
            };
            problem.saying(format!(
                "source {name}: {failing} of its {pages} pages fail:{causes}{advice}"
            ))
        });
    }
    let (lost, earlier) = (lost(tally), earlier_losses(tally));
    let suspect = suspect(source, tally);
    let exceeds =
        |count: usize, whole: usize, parts: usize| count > (whole / parts).max(ALWAYS_TOLERATED);
    let beside = if exceeds(suspect, former, 10)
        || exceeds(lost, former, 2)
        || is_wiped_out(source, tally)
    {
        String::new()
    } else if suspect > 0 && exceeds(suspect + earlier, former + earlier, 4) {
        format!(", after {earlier} in earlier builds")
    } else {
        return None;
    };
    let causes = tally.losses.lines();
    let problem = Problem::Loss {
        source: name.clone(),
        count: lost,
        total: former,
        examples: tally.losses.examples(),
    };
    Some(problem.saying(format!(
        "source {name} would lose {lost} of its {former} pages{beside}:{causes}{advice}"
    )))
}

/// What a source still lacks once this build is published.
pub fn shortfall(source: &SourceConfig, tally: &Tally) -> Option<Shortfall> {
    let suspect = suspect(source, tally);
    let spare = tally.gained.saturating_sub(tally.withdrawn);
    let earlier = tally.shortfall.map_or(0, |it| it.pages);
    Some(Shortfall {
        pages: (earlier + suspect).saturating_sub(spare),
        last_loss: match suspect {
            0 => tally.shortfall?.last_loss,
            _ => SystemTime::now(),
        },
    })
}

fn lost(tally: &Tally) -> usize {
    tally.failed + tally.withdrawn.saturating_sub(tally.gained)
}

/// The lost pages that the owner may not have meant to lose. A server can withdraw pages by
/// accident, but the owner of a folder or of records has done it.
fn suspect(source: &SourceConfig, tally: &Tally) -> usize {
    if source.is_served() {
        lost(tally)
    } else {
        tally.failed
    }
}

/// With no history, the pages that were failing already stand for those lost earlier.
fn earlier_losses(tally: &Tally) -> usize {
    match tally.shortfall {
        Some(shortfall) => shortfall.pages,
        None if tally.has_history || tally.failed == 0 => 0,
        None => (tally.unavailable + tally.denied).saturating_sub(tally.failed),
    }
}

/// Catches the sites that are too small to lose more than [`ALWAYS_TOLERATED`] pages.
fn is_wiped_out(source: &SourceConfig, tally: &Tally) -> bool {
    let wanted = tally.kept + tally.rewritten + tally.withdrawn + tally.failed;
    let is_replaced = source.is_served() && tally.kept == 0;
    lost(tally) > 0
        && lost(tally) * 2 >= wanted
        && (is_replaced || is_most(tally.failed + tally.walled, wanted))
}

/// Many a site has a few pages for members only, so a few denials are no failure.
fn fails_widely(tally: &Tally) -> bool {
    let pages = tally.indexed + tally.unavailable + tally.denied;
    let denies_widely = tally.denied > ALWAYS_TOLERATED || is_most(tally.denied, pages);
    let failing = tally.unavailable + if denies_widely { tally.denied } else { 0 };
    failing >= FEWEST_FAILURES && failing * 10 > pages
}

/// Over two thirds.
fn is_most(part: usize, whole: usize) -> bool {
    part >= FEWEST_FAILURES && part * 3 > whole * 2
}
