//! `timra completions`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  timra completions bash > ~/.local/share/bash-completion/completions/timra
  timra completions zsh > \"${fpath[1]}/_timra\"
  timra completions fish > ~/.config/fish/completions/timra.fish";

/// Print a script that completes timra's commands in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut timra: Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut timra, "timra", &mut script);
        terminal::result(String::from_utf8(script)?.trim_end());
        Ok(())
    }
}
