//! Who is let in: `Require` (mod_authz_core), and `Order`, `Allow`, `Deny` and `Satisfy`
//! (mod_access_compat).

use anyhow::Result;

use super::expression::Expression;
use super::pattern::Request;
use super::syntax::Directive;

/// The directives of one section. Each module's replace all that an outer section gave that module.
#[derive(Default)]
pub struct Access {
    /// Any one of them lets a visitor in.
    requirements: Option<Vec<Requirement>>,
    /// From `AuthMerging`: whether the outer requirements hold as well, or instead.
    merging: Option<Join>,
    hosts: Option<Hosts>,
}

#[derive(Clone, Copy)]
enum Join {
    All,
    Any,
}

enum Requirement {
    Test(Expression),
    AnyVariable(Vec<String>),
    Group(Join, Vec<Self>),
    Not(Box<Self>),
}

#[derive(Default)]
struct Hosts {
    denies_by_default: bool,
    is_enough: bool,
    allowed: Vec<String>,
    denied: Vec<String>,
}

impl Access {
    /// Takes a directive, if it is about access. One in a `<Limit>` for other methods still
    /// replaces the outer section's.
    pub fn add(&mut self, directive: &Directive, is_for_get: bool) -> Result<()> {
        let first = directive.lower_case(0);
        match &*directive.name {
            "require" | "<requireall" | "<requireany" | "<requirenone" => {
                let requirements = self.requirements.get_or_insert_default();
                if is_for_get {
                    requirements.extend(Requirement::new(directive)?);
                }
            }
            "authmerging" if first == "and" => self.merging = Some(Join::All),
            "authmerging" if first == "or" => self.merging = Some(Join::Any),
            name @ ("order" | "satisfy" | "allow" | "deny") => {
                let hosts = self.hosts.get_or_insert_default();
                let named = directive.arguments.iter().skip(1);
                let named = named.map(|it| it.to_ascii_lowercase());
                match name {
                    _ if !is_for_get => {}
                    "order" => hosts.denies_by_default = !first.starts_with("deny"),
                    "satisfy" => hosts.is_enough = first == "any",
                    "allow" => hosts.allowed.extend(named),
                    _ => hosts.denied.extend(named),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the sections, from the outermost, let the request in.
    pub fn allows<'a>(sections: impl Iterator<Item = &'a Self>, request: &Request) -> bool {
        let (mut is_granted, mut hosts) = (true, None);
        for section in sections {
            hosts = section.hosts.as_ref().or(hosts);
            if let Some(requirements) = &section.requirements {
                let own = requirements.is_empty()
                    || Join::Any.verdict(requirements, request) == Some(true);
                is_granted = match section.merging {
                    Some(Join::All) => is_granted && own,
                    Some(Join::Any) => is_granted || own,
                    None => own,
                };
            }
        }
        match hosts {
            Some(hosts) if hosts.is_enough => is_granted || hosts.allow(request),
            Some(hosts) => is_granted && hosts.allow(request),
            None => is_granted,
        }
    }
}

impl Hosts {
    fn allow(&self, request: &Request) -> bool {
        let names_visitor = |list: &[String]| {
            list.iter().any(|name| match name.strip_prefix("env=") {
                Some(test) => request.has_variable(test),
                None => name == "all",
            })
        };
        let (is_allowed, is_denied) = (names_visitor(&self.allowed), names_visitor(&self.denied));
        match self.denies_by_default {
            true => is_allowed && !is_denied,
            false => is_allowed || !is_denied,
        }
    }
}

impl Requirement {
    fn new(directive: &Directive) -> Result<Option<Self>> {
        let group = |join| -> Result<Self> {
            let members = directive.children.iter().map(Self::new);
            let members = members.filter_map(Result::transpose);
            Ok(Self::Group(join, members.collect::<Result<_>>()?))
        };
        Ok(Some(match &*directive.name {
            "<requireall" => group(Join::All)?,
            "<requireany" => group(Join::Any)?,
            "<requirenone" => Self::Not(Box::new(group(Join::Any)?)),
            "<limit" | "<limitexcept" if covers_get(directive) => group(Join::All)?,
            "require" if directive.lower_case(0) == "not" => {
                Self::Not(Box::new(Self::provided(&directive.arguments[1..])?))
            }
            "require" => Self::provided(&directive.arguments)?,
            _ => return Ok(None),
        }))
    }

    fn provided(arguments: &[String]) -> Result<Self> {
        let Some((provider, values)) = arguments.split_first() else {
            return Ok(Self::Test(Expression::Fixed(false)));
        };
        let has = |word| values.iter().any(|it| it.eq_ignore_ascii_case(word));
        Ok(Self::Test(match &*provider.to_ascii_lowercase() {
            "env" => return Ok(Self::AnyVariable(values.to_vec())),
            "expr" => Expression::parse(&values.join(" "))?,
            "all" => Expression::Fixed(has("granted")),
            "method" => Expression::Fixed(has("GET") || has("HEAD")),
            // Every other provider asks who or where the visitor is.
            _ => Expression::Fixed(false),
        }))
    }

    /// Granted, denied or neutral. A negation can only deny.
    fn verdict(&self, request: &Request) -> Option<bool> {
        match self {
            Self::Test(test) => Some(test.holds(request) == Some(true)),
            Self::AnyVariable(names) => Some(names.iter().any(|it| request.has_variable(it))),
            Self::Group(join, members) => join.verdict(members, request),
            Self::Not(inner) => (inner.verdict(request) == Some(true)).then_some(false),
        }
    }
}

impl Join {
    fn verdict(self, members: &[Requirement], request: &Request) -> Option<bool> {
        let verdicts = members.iter().filter_map(|it| it.verdict(request));
        match self {
            Self::All => verdicts.min(),
            Self::Any => verdicts.max(),
        }
    }
}

/// Whether a `<Limit>` or `<LimitExcept>` applies to GET, which Apache takes HEAD to be.
pub fn covers_get(limit: &Directive) -> bool {
    let is_named = (limit.arguments.iter())
        .any(|method| method.eq_ignore_ascii_case("GET") || method.eq_ignore_ascii_case("HEAD"));
    is_named == (limit.name == "<limit")
}
