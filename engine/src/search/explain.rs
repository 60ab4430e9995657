//! Adds to a result why each hit scored as it did.

use super::json::Json;
use super::query::{Query, Role};
use super::rank::{Explanation, Ranked};
use super::syntax::Occur;

/// A score is the sum of the first five, times the next two.
pub fn hit(json: &mut Json, ranked: &Ranked) {
    let Explanation {
        evidence,
        coverage,
        prior,
        is_pinned,
    } = ranked.explanation;
    json.key("explain").open("{");
    for (name, value) in [
        ("page", evidence.page),
        ("passage", evidence.passage),
        ("title", evidence.title),
        ("heading", evidence.heading),
        ("links", evidence.links),
        ("coverage", coverage),
        ("prior", prior),
    ] {
        json.key(name).decimal(value);
    }
    json.key("pinned").boolean(is_pinned).close("}");
}

/// How each word of the query was understood.
pub fn terms(json: &mut Json, query: &Query) {
    json.key("terms").open("[");
    for term in query
        .terms
        .iter()
        .filter(|term| !term.is_part || term.found.role != Role::Unused)
    {
        let role = match (term.found.role, term.clause.occur) {
            (Role::Unused, _) => "skipped",
            (Role::Bonus, _) => "bonus",
            (Role::Main, Occur::Should) => "wanted",
            (Role::Main, Occur::Must) => "required",
            (Role::Main, Occur::Not) => "excluded",
        };
        json.open("{")
            .key("word")
            .string(query.written(term))
            .key("role")
            .string(role);
        json.key("pages")
            .number(term.found.pages)
            .key("idf")
            .decimal(term.found.idf);
        json.key("completes")
            .boolean(term.found.completed.is_some())
            .key("forms")
            .open("[");
        let mut forms: Vec<&[u8]> = term
            .found
            .highlights
            .iter()
            .map(|form| form.key.as_slice())
            .collect();
        forms.sort_unstable();
        forms.dedup();
        for form in forms {
            json.string(&String::from_utf8_lossy(form));
        }
        json.close("]").close("}");
    }
    json.close("]");
}
