//! Reads a config file.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::check;
use super::mistake::Mistake;
use super::model::Config;
use crate::usage::Usage;

/// The config file that is read when none is named.
pub const FILE_NAME: &str = "timra.toml";

impl Config {
    /// Reads the named file, or else `timra.toml` if there is one, or else gives the defaults.
    pub fn load(named: Option<&Path>) -> Result<Self, Usage> {
        let path = named.unwrap_or(Path::new(FILE_NAME));
        if named.is_some() && !path.exists() {
            let path = path.display();
            let message = format!("there is no {path}; check the path, or run `timra init`");
            return Err(Usage(message));
        }
        Self::parse(&read_text(path)?, path).map_err(|mistake| Usage(mistake.report(path)))
    }

    /// Reads `text` as the content of the file at `path`, from whose folder its paths start.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Mistake> {
        let mut config: Self =
            toml::from_str(text).map_err(|error| Mistake::from_toml(text, &error))?;
        check::config(&config).map_err(|(key, message)| Mistake::at_key(text, key, message))?;
        config.number_and_name_sources();
        config.move_home(path.parent().unwrap_or(Path::new("")));
        Ok(config)
    }

    /// Gives a config that was made in code the checks and names that a file's gets.
    pub(crate) fn checked(mut self) -> Result<Self, Usage> {
        check::config(&self).map_err(|(key, message)| Usage::of_setting(&key, &message))?;
        self.number_and_name_sources();
        Ok(self)
    }
}

/// The text of a config file. A file that does not exist is empty.
pub fn read_text(path: &Path) -> Result<String, Usage> {
    let name = path.display();
    match fs::read_to_string(path) {
        Ok(text) => Ok(text),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(Usage(format!("{name} is not UTF-8 text; save it as UTF-8")))
        }
        Err(error) => Err(Usage(format!("cannot read {name}: {error}"))),
    }
}
