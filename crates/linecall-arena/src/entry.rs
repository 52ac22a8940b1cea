//! A player as the user gives it, and the name that it gets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use linecall_records::quote;

use crate::yardstick::Yardstick;

/// A player in this process. It is given the line that a command would get, and gives the line that
/// [`crate::RUNNER`] would answer, and its log.
pub type Function = Arc<dyn Fn(&str) -> (String, String) + Send + Sync>;

pub(crate) const ARCHIVES: [&str; 4] = [".tar.gz", ".tgz", ".tar", ".zip"];

pub(crate) enum What {
    /// A Kaggle agent: a Python file, or a folder or an archive with a `main.py`.
    Agent(PathBuf),
    Yardstick(Yardstick),
    Command(Vec<String>),
    /// With its source, if that is known.
    Function(Function, String),
}

/// A player that has not been started.
pub struct Entry {
    pub(crate) name: String,
    is_named: bool,
    pub(crate) what: What,
}

/// The name of a Kaggle agent's file without its extension; `None` if it has some other extension.
fn stem(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    ARCHIVES.iter().chain(&[".py"]).find_map(|extension| name.strip_suffix(extension))
}

fn name_of_folder(folder: &Path) -> Option<String> {
    Some(folder.canonicalize().ok()?.file_name()?.to_string_lossy().into())
}

impl Entry {
    /// Reads `[NAME=]WHAT`.
    ///
    /// # Errors
    ///
    /// If it is no player.
    pub fn parse(text: &str) -> Result<Entry, String> {
        let is_whole = |what: &str| Path::new(what).exists() || Yardstick::named(what).is_some();
        // In `./bot --depth=3` and `node bot.js depth=3`, the sign belongs to the command.
        let is_name = |&(name, what): &(&str, &str)| {
            !name.contains('/')
                && !name.contains(" -")
                && (!name.split(' ').skip(1).any(|word| Path::new(word).exists()) || is_whole(what))
                && !is_whole(text)
        };
        match text.split_once('=').filter(is_name) {
            Some((name, what)) => Entry::unnamed(what)?.named(name),
            None => Entry::unnamed(text),
        }
    }

    /// Reads `WHAT` alone.
    ///
    /// # Errors
    ///
    /// If it is no player.
    pub fn unnamed(text: &str) -> Result<Entry, String> {
        let (path, refuse) = (Path::new(text), |why: &str| format!("{}: {why}", quote(text)));
        let (name, what) = match (Yardstick::named(text), stem(path)) {
            (Some(known), _) => (text.into(), What::Yardstick(known.map_err(|why| refuse(&why))?)),
            _ if path.is_dir() => {
                (name_of_folder(path).unwrap_or(text.into()), What::Agent(path.into()))
            }
            (_, Some(stem)) if path.is_file() => (stem.into(), What::Agent(path.into())),
            (_, Some(_)) if !text.contains(' ') => return Err(refuse("there is no such file")),
            _ => {
                let words = shlex::split(text).filter(|words| !words.is_empty());
                (
                    text.trim().into(),
                    What::Command(words.ok_or(refuse("this is no whole command"))?),
                )
            }
        };
        Ok(Entry { name, is_named: false, what })
    }

    /// A function, under the name that it has by itself. Its source tells it from others of that name.
    pub fn of_function(name: &str, source: String, function: Function) -> Entry {
        Entry { name: name.into(), is_named: false, what: What::Function(function, source) }
    }

    /// The same player under a name of the user's.
    ///
    /// # Errors
    ///
    /// If the name is blank.
    pub fn named(self, name: &str) -> Result<Entry, String> {
        match name.trim() {
            "" => Err(format!("{} is given a blank name", quote(&self.name))),
            name => Ok(Entry { name: name.into(), is_named: true, ..self }),
        }
    }

    /// Whether this file is the player.
    pub fn is_file(&self, file: &Path) -> bool {
        let is_same = |path: &Path| {
            file.canonicalize().is_ok_and(|file| path.canonicalize().ok() == Some(file))
        };
        matches!(&self.what, What::Agent(path) if is_same(path))
    }
}

/// An agent's name, and then those of the folders that it is in, from the nearest.
fn names_outward(entry: &Entry) -> Vec<String> {
    let path = match &entry.what {
        What::Agent(path) if !entry.is_named => path.canonicalize().ok(),
        _ => None,
    };
    let folders = path.iter().flat_map(|path| path.ancestors().skip(1).filter_map(Path::file_name));
    [entry.name.clone()].into_iter().chain(folders.map(|it| it.to_string_lossy().into())).collect()
}

/// Files with one stem take the name of the nearest folder that tells them apart. Players that are
/// alike even so are numbered.
pub(crate) fn tell_apart(entries: &mut [Entry]) -> Result<(), String> {
    let all: Vec<_> = entries.iter().map(names_outward).collect();
    for (entry, own) in entries.iter_mut().zip(&all) {
        let shared =
            |other: &Vec<String>| own.iter().zip(other).take_while(|(a, b)| a == b).count();
        let depth = all.iter().filter(|&other| other != own).map(shared).max().unwrap_or(0);
        entry.name = own.get(depth).unwrap_or(&own[0]).clone();
    }
    let mut taken = Vec::new();
    for entry in entries.iter().filter(|entry| entry.is_named) {
        if taken.contains(&entry.name) {
            return Err(format!("two players are named {}", quote(&entry.name)));
        }
        taken.push(entry.name.clone());
    }
    for entry in entries.iter_mut().filter(|entry| !entry.is_named) {
        let numbered = (2..).map(|number| format!("{}-{number}", entry.name));
        let free = [entry.name.clone()].into_iter().chain(numbered).find(|it| !taken.contains(it));
        entry.name = free.unwrap_or_default();
        taken.push(entry.name.clone());
    }
    Ok(())
}
