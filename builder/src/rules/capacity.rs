//! Leaves out the pages that would take an index past its number of languages or of fields.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, bail};
use foldhash::{HashMap, HashSet};
use timra_crawler::Reason;
use timra_engine::write::{MAX_FIELDS, MAX_LANGUAGES};

use crate::config::without_local_origin;
use crate::intake::{BUILT_IN_FILTERS, Candidate, Cause, Field, Intake, Omission, Schema};
use crate::notes::Notes;

/// Refuses by name the pages that do not fit. Where those are many, the fault is the site's and not
/// a page's, and the build fails.
pub fn remove_excess(intake: &mut Intake, notes: &Notes) -> Result<()> {
    let causes = misfits(&intake.pages);
    if causes.is_empty() {
        return Ok(());
    }
    let before = intake.omissions.len();
    intake.remove(notes, |_, page| {
        let omission = Omission::new(page.from, &page.url, Cause::Unusable, "past a limit");
        Some((omission.fault(causes.get(&page.schema)?)).with_verdict(Reason::Unreadable))
    });
    let (kept, refused) = (intake.pages.len(), &intake.omissions[before..]);
    if kept == 0 || (refused.len() > 5 && refused.len() * 9 > kept) {
        let Omission { url, detail, .. } = &refused[0];
        let url = without_local_origin(url);
        bail!("too many pages do not fit in one index, such as {url}: {detail}");
    }
    Ok(())
}

/// Drops the inherited filters whose names have no room beside the pages' own fields, so that a
/// copy never costs a page its place in the index.
pub fn trim_inherited_filters(pages: &mut [Candidate], notes: &Notes) {
    if pages.iter().all(|page| page.inherited_filters.is_empty()) {
        return;
    }
    let schemas: HashSet<Arc<Schema>> = pages.iter().map(|page| page.schema.clone()).collect();
    let mut fields: BTreeSet<Field> = schemas.iter().flat_map(|it| it.fields.clone()).collect();
    for page in pages {
        let mut filters = std::mem::take(&mut page.inherited_filters).into_vec();
        let count = filters.len();
        filters.retain(|(name, _)| {
            let field = Field::Filter(name.clone());
            let has_room = fields.len() < MAX_FIELDS - BUILT_IN_FILTERS.len();
            BUILT_IN_FILTERS.contains(&name.as_str())
                || fields.contains(&field)
                || has_room && fields.insert(field)
        });
        if filters.len() < count {
            notes.warn(format!("some filters that only copies of a page have are past the {MAX_FIELDS} filter and sort fields of an index; use fewer names"));
        }
        page.inherited_filters = filters.into();
    }
}

/// Why each schema that does not fit is refused. Common ones get room first, and then small ones.
fn misfits(pages: &[Candidate]) -> HashMap<Arc<Schema>, String> {
    let mut counts: HashMap<&Arc<Schema>, usize> = HashMap::default();
    for page in pages {
        *counts.entry(&page.schema).or_default() += 1;
    }
    let mut schemas: Vec<_> = counts.into_iter().collect();
    schemas.sort_unstable_by_key(|&(schema, count)| (Reverse(count), schema.fields.len(), schema));

    let (mut languages, mut fields) = (BTreeSet::new(), BTreeSet::new());
    let mut causes = HashMap::default();
    for (schema, _) in schemas {
        let room = MAX_FIELDS - BUILT_IN_FILTERS.len() - fields.len();
        let mut new_fields = schema.fields.iter().filter(|it| !fields.contains(it));
        if let Some(Field::Filter(name) | Field::Sort(name)) = new_fields.nth(room) {
            let cause = format!(
                "its field {name:?} is past the {MAX_FIELDS} filter and sort fields of an index; use \
                 fewer names"
            );
            causes.insert(schema.clone(), cause);
        } else if languages.len() == MAX_LANGUAGES && !languages.contains(&schema.language) {
            let cause = format!(
                "its language {:?} is past the {MAX_LANGUAGES} languages of an index; check its `lang`",
                schema.language
            );
            causes.insert(schema.clone(), cause);
        } else {
            languages.insert(&schema.language);
            fields.extend(&schema.fields);
        }
    }
    causes
}
