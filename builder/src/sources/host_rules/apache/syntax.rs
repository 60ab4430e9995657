//! Apache's configuration syntax: one directive a line, and sections in angle brackets.

use anyhow::{Result, ensure};

/// The most sections inside one another.
const DEPTH: usize = 64;

#[derive(Default)]
pub struct Directive {
    /// In lower case. A section's starts with `<`.
    pub name: String,
    pub arguments: Vec<String>,
    pub children: Vec<Directive>,
}

impl Directive {
    /// Empty if there is no such argument.
    pub fn argument(&self, at: usize) -> &str {
        self.arguments.get(at).map_or("", String::as_str)
    }

    pub fn lower_case(&self, at: usize) -> String {
        self.argument(at).to_ascii_lowercase()
    }
}

/// The directives of a file. Sections that depend on the server are already replaced by their
/// content, or dropped.
pub fn parse(text: &str) -> Result<Vec<Directive>> {
    let text = text.replace("\r\n", "\n").replace("\\\n", "");
    let mut open = vec![Directive::default()];
    for line in text.lines().map(str::trim) {
        if line.starts_with("</") {
            close(&mut open);
        } else if line.starts_with('<') {
            ensure!(open.len() <= DEPTH, "its sections nest over {DEPTH} deep");
            open.push(directive(line.rsplit_once('>').map_or(line, |it| it.0)));
        } else if let Some(parent) = open.last_mut().filter(|_| !line.starts_with('#')) {
            (parent.children).extend((!line.is_empty()).then(|| directive(line)));
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    Ok(open.remove(0).children)
}

fn close(open: &mut Vec<Directive>) {
    let [.., parent, section] = &mut open[..] else {
        return;
    };
    match holds_on_server(section) {
        Some(true) => parent.children.append(&mut section.children),
        Some(false) => {}
        None => parent.children.push(std::mem::take(section)),
    }
    open.pop();
}

/// Whether a section holds on Apache 2.4 with every module and no `-D`, if that is all it asks.
fn holds_on_server(section: &Directive) -> Option<bool> {
    let is_negated = section.argument(0).starts_with('!');
    let holds = match &*section.name {
        "<ifmodule" | "<ifdirective" | "<ifsection" | "<iffile" => true,
        "<ifdefine" => false,
        "<ifversion" => {
            let version = section.arguments.last()?.split('.');
            let version: Vec<u32> = version.map_while(|it| it.parse().ok()).take(2).collect();
            let order = [2, 4][..version.len()].cmp(&version);
            match section.argument(0).trim_start_matches('!') {
                "<" => order.is_lt(),
                "<=" => order.is_le(),
                ">" | ">=" => order.is_ge(),
                _ => order.is_eq(),
            }
        }
        _ => return None,
    };
    Some(holds != is_negated)
}

fn directive(line: &str) -> Directive {
    let mut words = Vec::new();
    let mut chars = line.chars().peekable();
    while let Some(&first) = chars.peek() {
        if chars.next_if(char::is_ascii_whitespace).is_some() {
            continue;
        }
        let quote = chars.next_if(|_| matches!(first, '"' | '\''));
        let ends = |c: char| quote.map_or(c.is_ascii_whitespace(), |quote| c == quote);
        let mut word = String::new();
        while let Some(c) = chars.next().filter(|&c| !ends(c)) {
            let escaped = chars.next_if(|&next| c == '\\' && ends(next));
            word.push(escaped.unwrap_or(c));
        }
        words.push(word);
    }
    let mut words = words.into_iter();
    Directive {
        name: words.next().unwrap_or_default().to_ascii_lowercase(),
        arguments: words.collect(),
        children: Vec::new(),
    }
}
