//! Tells which optional content is off when a PDF is opened (ISO 32000-1, 8.11).
//!
//! The library's own test goes by the names of layers, which need not differ.

use foldhash::HashSet;
use pdf_oxide::object::{Object, ObjectRef};

use super::source::Source;

const EXPRESSION_DEPTH: usize = 8;

pub struct Layers {
    off: HashSet<ObjectRef>,
}

impl Layers {
    pub fn of(source: &Source) -> Self {
        let catalog = source.document.catalog().unwrap_or(Object::Null);
        let properties = source.get(&catalog, "OCProperties");
        let default = source.get(&properties, "D");
        let ids = |dictionary: &Object, key: &str| -> HashSet<ObjectRef> {
            let groups = source.list(dictionary, key);
            groups.iter().filter_map(Object::as_reference).collect()
        };
        let mut off = ids(&default, "OFF");
        let (all, on) = (ids(&properties, "OCGs"), ids(&default, "ON"));
        if source.get(&default, "BaseState").as_name() == Some("OFF") {
            off.extend(all.difference(&on));
        }
        // Such as a watermark that is only printed.
        off.extend(all.into_iter().filter(|&id| {
            let usage = source.get(&source.resolve(&Object::Reference(id)), "Usage");
            source
                .get(&source.get(&usage, "View"), "ViewState")
                .as_name()
                == Some("OFF")
        }));
        Self { off }
    }

    /// Whether content shows that belongs to this group or membership dictionary.
    pub fn shows(&self, source: &Source, owner: &Object) -> bool {
        let membership = source.resolve(owner);
        if source.get(&membership, "Type").as_name() != Some("OCMD") {
            return self.is_on(owner);
        }
        if let expression @ Object::Array(_) = source.get(&membership, "VE") {
            return self.holds(source, &expression, EXPRESSION_DEPTH);
        }
        let groups = source.list(&membership, "OCGs");
        let on = groups.iter().filter(|group| self.is_on(group)).count();
        match source.get(&membership, "P").as_name() {
            _ if groups.is_empty() => true,
            Some("AllOn") => on == groups.len(),
            Some("AnyOff") => on < groups.len(),
            Some("AllOff") => on == 0,
            _ => on > 0,
        }
    }

    fn is_on(&self, group: &Object) -> bool {
        group
            .as_reference()
            .is_none_or(|id| !self.off.contains(&id))
    }

    fn holds(&self, source: &Source, expression: &Object, depth: usize) -> bool {
        let resolved = source.resolve(expression);
        let parts = resolved.as_array().and_then(|parts| parts.split_first());
        let Some((operator, operands)) = parts.filter(|_| depth > 0) else {
            return self.is_on(expression);
        };
        let holds = |operand| self.holds(source, operand, depth - 1);
        match operator.as_name() {
            Some("Not") => !operands.iter().any(holds),
            Some("And") => operands.iter().all(holds),
            _ => operands.iter().any(holds),
        }
    }
}
