//! Folds the versions of a page into one result.

use alloc::string::String;
use alloc::vec::Vec;

use super::top_k::{Ranked, Tier};
use crate::format::envelope::Kind;
use crate::format::ids::{BlockNo, PageId};
use crate::format::versions::{Member, Version, Versions};
use crate::ranking::FACTORS;
use crate::search::query::{Query, Target, TermSet};
use crate::search::reader::{Content, Fetch, Index};
use crate::search::request::Request;
use crate::search::result::{Hit, OtherVersion};

/// The filter that names a page's versions, and the meta value that names a hit's.
const VERSION: &str = "version";

/// The versions block, once the extension that reads it is there too.
pub struct VersionsBlock(pub Content);

impl VersionsBlock {
    /// An index with no versions has none.
    pub fn load(index: &mut Index) -> Fetch<Option<Self>> {
        if !index.root.has_versions {
            return Ok(None);
        }
        let block = index.cache.get(Kind::Versions, BlockNo(0));
        index.extension()?;
        Ok(Some(Self(block?)))
    }

    /// Leaves in `matches` one page of each group, unless `listed` has one, and returns the number
    /// of groups. Where the pass may have missed a better version, the page lacks the `cut` terms.
    #[inline(never)]
    pub fn fold(
        &self,
        (index, request, query): (&Index, &Request, &Query),
        matches: &mut Vec<Ranked>,
        listed: &[Ranked],
        cut: TermSet,
    ) -> u32 {
        Folding::new(&self.0, index, request, query).fold(matches, listed, cut)
    }

    /// Points each hit at the version that the visitor wants, and lists its others.
    #[inline(never)]
    pub fn describe(&self, (index, request, query): (&Index, &Request, &Query), hits: &mut [Hit]) {
        let folding = Folding::new(&self.0, index, request, query);
        hits.iter_mut().for_each(|hit| folding.describe(hit));
    }
}

/// The versions block, for one request.
struct Folding<'a> {
    versions: Versions<'a>,
    /// For each version, its place in the visitor's order. The first of each manual has 0.
    ranks: Vec<usize>,
}

impl<'a> Folding<'a> {
    fn new(block: &'a [u8], index: &Index, request: &Request, query: &Query) -> Self {
        let versions = Versions::read(block);
        let wanted = filtered(index, request, query).unwrap_or(&request.version);
        let wanted = name_at(&versions, wanted).unwrap_or(wanted);
        let rank = |(number, version): (usize, &Version<'_>)| {
            let others = versions.versions.iter().skip(number);
            let mut others = others.take_while(|it| it.current == version.current);
            let leads = version.name == wanted
                || version.current as usize == number && !others.any(|it| it.name == wanted);
            if leads { 0 } else { number + 1 }
        };
        let ranks = versions.versions.iter().enumerate().map(rank).collect();
        Self { versions, ranks }
    }

    fn fold(&self, matches: &mut Vec<Ranked>, listed: &[Ranked], cut: TermSet) -> u32 {
        const NONE: usize = usize::MAX;
        let members = &self.versions.members;
        let (mut leaders, mut best_ranks) = (Vec::new(), Vec::new());
        leaders.resize(members.len(), NONE);
        best_ranks.resize(members.len(), NONE);
        for member in members {
            if let Some(best) = best_ranks.get_mut(member.group as usize) {
                *best = self.shown(member).0.min(*best);
            }
        }
        // A version with all the words is of more use than the wanted one without them.
        let key = |ranked: &Ranked| {
            let is_pinned = matches!(ranked.tier, Tier::Pinned(_));
            let rank = self.shown(&self.member(ranked.page)).0;
            (!is_pinned, ranked.missing.count_ones(), rank)
        };
        for (at, ranked) in matches.iter().enumerate() {
            if let Some(leader) = leaders.get_mut(self.member(ranked.page).group as usize)
                && (matches.get(*leader)).is_none_or(|leader| key(ranked) < key(leader))
            {
                *leader = at;
            }
        }
        let groups = leaders.iter().filter(|&&leader| leader != NONE).count();
        for ranked in listed {
            if let Some(leader) = leaders.get_mut(self.member(ranked.page).group as usize) {
                *leader = NONE;
            }
        }
        let mut kept = Vec::new();
        for (&leader, &best_rank) in leaders.iter().zip(&best_ranks) {
            let Some(&(mut ranked)) = matches.get(leader) else {
                continue;
            };
            let rank = key(&ranked).2;
            if rank > 0 {
                ranked.score *= FACTORS.other_version;
                #[cfg(feature = "native")]
                (ranked.explanation.prior *= FACTORS.other_version);
            }
            ranked.missing |= if rank > best_rank { cut } else { 0 };
            kept.push(ranked);
        }
        *matches = kept;
        groups as u32
    }

    fn describe(&self, hit: &mut Hit) {
        let (member, all) = (self.member(PageId(hit.id)), &self.versions.versions);
        let Some(own) = member.versions().next().and_then(|it| all.get(it)) else {
            return;
        };
        let path = String::from(hit.url.get(own.folder.len()..).unwrap_or(""));
        let mut exists = alloc::vec![false; all.len()];
        for other in (self.versions.members.iter()).filter(|it| it.group == member.group) {
            for number in other.versions() {
                exists.get_mut(number).into_iter().for_each(|it| *it = true);
            }
        }
        let shown = self.shown(&member).1;
        for (number, (version, exists)) in all.iter().zip(exists).enumerate() {
            if !exists {
                continue;
            }
            let (name, url) = (version.name.into(), String::from(version.folder) + &path);
            if number == shown {
                hit.url = url;
                if hit.meta.iter().all(|(own, _)| own != VERSION) {
                    hit.meta.push((VERSION.into(), name));
                }
            } else {
                hit.other_versions.push(OtherVersion { name, url });
            }
        }
    }

    fn member(&self, page: PageId) -> Member<'a> {
        let member = self.versions.members.get(page.index());
        member.copied().unwrap_or_default()
    }

    /// The rank and the number of the best version that a page stands for.
    fn shown(&self, member: &Member<'_>) -> (usize, usize) {
        let ranked = |number| Some((*self.ranks.get(number)?, number));
        (member.versions().filter_map(ranked).min()).unwrap_or_default()
    }
}

/// The version that a filter of the request or of the query asks for.
fn filtered<'a>(index: &Index, request: &'a Request, query: &'a Query) -> Option<&'a str> {
    for clause in query.clauses.iter().filter(|it| !it.is_excluded()) {
        if let Target::Column(column) = clause.target
            && (index.root.columns.get(usize::from(column))).is_some_and(|it| it.name == VERSION)
        {
            return query.text.get(clause.start..clause.end);
        }
    }
    let filter = request.filters.iter().find(|it| it.name == VERSION)?;
    filter.values.first().map(String::as_str)
}

/// The version with the longest folder that is in `address`, which may have a base before it.
fn name_at<'a>(versions: &Versions<'a>, address: &str) -> Option<&'a str> {
    let holds = |folder: &str| {
        let mut starts = 0..address.len();
        starts.any(|at| {
            (address.as_bytes().get(at..)).is_some_and(|it| it.starts_with(folder.as_bytes()))
        })
    };
    let around = versions.versions.iter().filter(|it| holds(it.folder));
    around.max_by_key(|it| it.folder.len()).map(|it| it.name)
}
