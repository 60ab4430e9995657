//! The rules of mod_rewrite that turn a request away, and those that exempt it from them.

use anyhow::Result;
use fancy_regex::escape;

use super::super::file::is_refusal;
use super::expression::Expression;
use super::pattern::{Pattern, Request};
use super::syntax::Directive;

#[derive(Default)]
pub struct Rewrite {
    /// From `RewriteEngine`.
    pub is_on: Option<bool>,
    has_rules: bool,
    /// Up to the last that forbids. `None` is one that changes the address.
    rules: Vec<Option<Rule>>,
}

struct Rule {
    pattern: Pattern,
    is_negated: bool,
    condition: Expression,
    action: Action,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Forbid,
    /// Passes over this many rules.
    Skip(usize),
}

impl Rewrite {
    pub fn new(directives: &[Directive]) -> Result<Self> {
        let mut rewrite = Self::default();
        let forbids =
            |it: &Directive| it.name == "rewriterule" && action(it) == Some(Action::Forbid);
        let last_forbidding = directives.iter().rposition(forbids);
        let mut conditions = Vec::new();
        let mut is_chained = false;
        for (at, directive) in directives.iter().enumerate() {
            match &*directive.name {
                "rewriteengine" => rewrite.is_on = Some(directive.lower_case(0) == "on"),
                "rewritecond" => conditions.push(directive),
                "rewriterule" => {
                    rewrite.has_rules = true;
                    if Some(at) <= last_forbidding {
                        let action = action(directive).filter(|_| !is_chained);
                        let rule = action.map(|it| Rule::new(directive, &conditions, it));
                        rewrite.rules.push(rule.transpose()?);
                    }
                    is_chained = has_flag(directive, ["c", "chain"]);
                    conditions.clear();
                }
                _ => {}
            }
        }
        Ok(rewrite)
    }

    pub fn is_used(&self) -> bool {
        self.has_rules || self.is_on.is_some()
    }

    /// `path` starts in the folder of these rules.
    pub fn forbids(&self, path: &str, request: &Request) -> bool {
        let mut next = 0_usize;
        while let Some(rule) = self.rules.get(next) {
            next += 1;
            let Some(rule) = rule else { continue };
            if rule.pattern.matches(path) == rule.is_negated {
                continue;
            }
            // A rule that depends on the server is taken the way that lets a visitor in.
            match (rule.action, rule.condition.holds(request)) {
                (Action::Forbid, Some(true)) => return true,
                (Action::Skip(rules), Some(true) | None) => next = next.saturating_add(rules),
                _ => {}
            }
        }
        false
    }
}

impl Rule {
    fn new(rule: &Directive, conditions: &[&Directive], action: Action) -> Result<Self> {
        let groups = conditions.split_inclusive(|it| !has_flag(it, ["or", "ornext"]));
        let groups = groups.map(|group| {
            let any = group.iter().map(|it| condition(it));
            any.collect::<Result<_>>().map(Expression::Any)
        });
        let regex = rule.argument(0).trim_start_matches('!');
        Ok(Self {
            pattern: Pattern::regex(regex, has_flag(rule, ["nc", "nocase"]))?,
            is_negated: rule.argument(0).starts_with('!'),
            condition: Expression::All(groups.collect::<Result<_>>()?),
            action,
        })
    }
}

fn condition(directive: &Directive) -> Result<Expression> {
    let (subject, written) = (directive.argument(0), directive.argument(1));
    let test = written.trim_start_matches('!');
    let ignores_case = has_flag(directive, ["nc", "nocase"]);
    let is_of_file = matches!(subject, "%{REQUEST_FILENAME}" | "%{SCRIPT_FILENAME}");
    let expression = match test.strip_prefix('=') {
        _ if is_of_file && test == "-f" => Expression::Fixed(true),
        _ if test.starts_with(['-', '<', '>']) => Expression::Unknown,
        Some(text) => Expression::test(subject, || {
            Pattern::regex(&format!("^{}$", escape(text)), ignores_case)
        })?,
        None => Expression::test(subject, || Pattern::regex(test, ignores_case))?,
    };
    Ok(expression.negated_if(written.starts_with('!')))
}

fn action(rule: &Directive) -> Option<Action> {
    let value = |names: [&str; 2]| flags(rule).find(|it| is_among(it.0, names)).map(|it| it.1);
    if has_flag(rule, ["f", "forbidden"])
        || has_flag(rule, ["g", "gone"])
        || value(["r", "redirect"]).is_some_and(is_refusal)
    {
        Some(Action::Forbid)
    } else if rule.argument(1) != "-" {
        None
    } else if has_flag(rule, ["l", "last"]) || has_flag(rule, ["end", "pt"]) {
        Some(Action::Skip(usize::MAX))
    } else {
        value(["s", "skip"])?.parse().ok().map(Action::Skip)
    }
}

/// The names and values in `[NC,R=404]`.
fn flags(directive: &Directive) -> impl Iterator<Item = (&str, &str)> {
    let list = directive.argument(2).trim_matches(['[', ']']).split(',');
    list.map(|flag| flag.split_once('=').unwrap_or((flag, "")))
}

fn has_flag(directive: &Directive, names: [&str; 2]) -> bool {
    flags(directive).any(|(name, _)| is_among(name, names))
}

fn is_among(name: &str, names: [&str; 2]) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}
