//! Chooses the sections of a page to show.

use crate::format::postings::Place;
use crate::ranking::FACTORS;
use crate::search::score::SectionHit;

/// The one that a hit links to. A page that matches by no word shows its top.
pub fn best_section(sections: &[SectionHit]) -> SectionHit {
    let top = SectionHit {
        place: Place::FIRST_PASSAGE,
        passage: 0.0,
        score: 0.0,
        has_phrase: false,
    };
    let better = |best: SectionHit, next: &SectionHit| if next.beats(&best) { *next } else { best };
    sections.iter().fold(top, better)
}

/// Those that are worth offering beside `best`.
pub fn other_sections(
    sections: &[SectionHit],
    best: SectionHit,
) -> impl Iterator<Item = &SectionHit> {
    sections.iter().filter(move |other| {
        other.place != best.place
            && other.has_phrase == best.has_phrase
            && other.passage >= best.passage * FACTORS.other_section
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_sections_are_nearly_as_good_and_have_the_phrase_too() {
        let hits = [
            (1, 9.0, false),
            (2, 4.0, true),
            (3, 3.0, true),
            (4, 1.0, true),
        ];
        let sections = hits.map(|(section, score, has_phrase)| SectionHit {
            place: Place::new(section, 1),
            passage: score,
            score,
            has_phrase,
        });
        let best = best_section(&sections);
        let others = other_sections(&sections, best).map(|it| it.place.section());
        assert_eq!((best.place.section(), others.collect()), (2, vec![3]));
    }
}
