//! What a file, or a section in it, says about access and `X-Robots-Tag`.

use anyhow::Result;

use super::super::file::is_refusal;
use super::access::{Access, covers_get};
use super::expression::Expression;
use super::pattern::{Pattern, Request};
use super::rewrite::Rewrite;
use super::syntax::Directive;

#[derive(Default)]
pub struct Section {
    pub access: Access,
    pub rewrite: Rewrite,
    /// From `Redirect` and `RedirectMatch` with a status such as 403.
    refused: Vec<Pattern>,
    /// From `SetEnvIf`: each variable is a name, or `!name` to unset it.
    variables: Vec<(Expression, Vec<String>)>,
    robots_tags: Vec<HeaderEdit>,
    files: Vec<(Pattern, Self)>,
    /// Each `<If>` with its `<ElseIf>` and `<Else>`.
    branches: Vec<Vec<(Expression, Self)>>,
}

struct HeaderEdit {
    /// Apache keeps the headers that are set with `always` apart from the others.
    is_always: bool,
    clears: bool,
    value: Option<String>,
    variable: Option<String>,
    condition: Expression,
}

impl Section {
    pub fn new(directives: &[Directive]) -> Result<Self> {
        let mut section = Self {
            rewrite: Rewrite::new(directives)?,
            ..Self::default()
        };
        section.add(directives, true)?;
        Ok(section)
    }

    fn add(&mut self, directives: &[Directive], is_for_get: bool) -> Result<()> {
        for directive in directives {
            let (first, second) = (directive.argument(0), directive.argument(1));
            let is_refused = is_refusal(first) || first.eq_ignore_ascii_case("gone");
            let inner = || Self::new(&directive.children);
            match &*directive.name {
                "<limit" | "<limitexcept" => {
                    self.add(&directive.children, is_for_get && covers_get(directive))?;
                }
                "<files" | "<filesmatch" if has_effect(directive) => {
                    let pattern = match &*directive.name {
                        "<filesmatch" => Pattern::regex(first, false)?,
                        _ if first == "~" => Pattern::regex(second, false)?,
                        _ => Pattern::wildcard(first)?,
                    };
                    self.files.push((pattern, inner()?));
                }
                "<if" => (self.branches).push(vec![(Expression::parse(first)?, inner()?)]),
                name @ ("<elseif" | "<else") => {
                    let condition = Expression::parse(if name == "<else" { "true" } else { first });
                    if let Some(branches) = self.branches.last_mut() {
                        branches.push((condition?, inner()?));
                    }
                }
                "redirect" if is_refused => self.refused.push(Pattern::prefix(second)?),
                "redirectmatch" if is_refused => self.refused.push(Pattern::regex(second, false)?),
                name @ ("setenvif" | "setenvifnocase") => {
                    let test =
                        Expression::test(first, || Pattern::regex(second, name != "setenvif"));
                    let names = directive.arguments.iter().skip(2);
                    let names = names.filter_map(|it| it.split('=').next().map(str::to_owned));
                    self.variables.push((test?, names.collect()));
                }
                "header" => self.robots_tags.extend(HeaderEdit::new(directive)?),
                _ => self.access.add(directive, is_for_get)?,
            }
        }
        Ok(())
    }

    pub fn files_for(&self, request: &Request) -> impl Iterator<Item = &Self> {
        let files = self.files.iter();
        files.filter_map(|(pattern, section)| pattern.matches(request.name).then_some(section))
    }

    /// A choice that depends on the server, such as on a staging host's name, takes no branch.
    pub fn branches_for(&self, request: &Request) -> impl Iterator<Item = &Self> {
        self.branches.iter().filter_map(|branches| {
            for (condition, section) in branches {
                if condition.holds(request)? {
                    return Some(section);
                }
            }
            None
        })
    }

    pub fn set_variables<'a>(&'a self, request: &mut Request<'a>) {
        for (test, names) in &self.variables {
            if test.holds(request) != Some(true) {
                continue;
            }
            for name in names {
                match name.strip_prefix('!') {
                    Some(name) => request
                        .variables
                        .retain(|it| !it.eq_ignore_ascii_case(name)),
                    None => request.variables.push(name),
                }
            }
        }
    }

    pub fn refuses(&self, request: &Request) -> bool {
        self.refused.iter().any(|it| it.matches(request.uri))
    }

    /// `tags` are the values so far, each with whether it was set with `always`.
    pub fn edit_robots_tags<'a>(&'a self, tags: &mut Vec<(bool, &'a str)>, request: &Request) {
        for edit in &self.robots_tags {
            let has_variable = edit.variable.iter().all(|it| request.has_variable(it));
            if has_variable && edit.condition.holds(request) == Some(true) {
                tags.retain(|&(is_always, _)| !edit.clears || is_always != edit.is_always);
                tags.extend(edit.value.as_deref().map(|value| (edit.is_always, value)));
            }
        }
    }
}

impl HeaderEdit {
    /// Reads `Header [always] action name [value] [condition]`, if it names `X-Robots-Tag`.
    fn new(directive: &Directive) -> Result<Option<Self>> {
        let table = directive.lower_case(0);
        let at = usize::from(table == "always" || table == "onsuccess");
        if directive.lower_case(at + 1).trim_end_matches(':') != "x-robots-tag" {
            return Ok(None);
        }
        let (clears, has_value) = match &*directive.lower_case(at) {
            "set" => (true, true),
            "unset" => (true, false),
            "add" | "append" | "merge" | "setifempty" => (false, true),
            _ => return Ok(None),
        };
        let condition = directive.argument(at + 2 + usize::from(has_value));
        let expression = condition.strip_prefix("expr=").unwrap_or("true");
        Ok(Some(Self {
            is_always: table == "always",
            clears,
            value: has_value.then(|| directive.argument(at + 2).to_owned()),
            variable: condition.strip_prefix("env=").map(str::to_owned),
            condition: Expression::parse(expression)?,
        }))
    }
}

/// Whether a section holds more than caching, types and the like. If not, its pattern is not
/// compiled, and cannot fail the build.
fn has_effect(directive: &Directive) -> bool {
    match &*directive.name {
        "require" | "order" | "allow" | "deny" | "satisfy" | "redirect" | "redirectmatch"
        | "setenvif" | "setenvifnocase" => true,
        "header" => !matches!(HeaderEdit::new(directive), Ok(None)),
        _ => directive.children.iter().any(has_effect),
    }
}
