//! Which files of a folder or an archive are read, and what is said of the others.

use std::collections::HashSet;

use crate::model::note::Topic;
use crate::model::problem::{Code, Problem};
use crate::model::words::{count, listed, quote};
use crate::source::found::{Found, IsFormat};

/// A file that is being written starts so, and a walk passes over it without a word.
pub const UNFINISHED_PREFIX: &str = ".linecall-";

const WORKBOOKS: [&str; 2] = ["xlsx", "xlsm"];
const COMPRESSIONS: [&str; 5] = ["gz", "zst", "zstd", "bz2", "xz"];
/// These often repeat the files beside them, so they are read only if they are named.
const BUNDLES: [&str; 9] = ["zip", "tar", "tgz", "tbz2", "txz", "tzst", "html", "htm", "ipynb"];

/// The folder in which a Delta Lake table says which of its files still count.
pub(super) const DELTA_LOG: &str = "_delta_log";

pub(super) fn delta_table() -> Problem {
    Code::NotRecords
        .because("this is a Delta Lake table, whose files may hold rows that were since deleted")
        .with_hint("export it as Parquet first")
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$")
}

/// Spark, Hive and Arrow keep unfinished work in folders that start with `_`, but for partitions.
pub(super) fn is_hidden_folder(name: &str) -> bool {
    is_hidden(name) && name != ".." || name.starts_with('_') && !name.contains('=')
}

/// Hugging Face keeps the result of each `map` or `filter` in such a file, beside the data set.
fn is_cache(name: &str) -> bool {
    let fingerprint = name.strip_prefix("cache-").and_then(|rest| rest.get(..16));
    name.ends_with(".arrow")
        && fingerprint.is_some_and(|digits| u64::from_str_radix(digits, 16).is_ok())
}

/// The first few of some paths, and how many there are.
#[derive(Default)]
struct Paths {
    first: Vec<String>,
    count: usize,
}

impl Paths {
    fn add(&mut self, path: &str) {
        self.first.extend((self.count < 8).then(|| quote(path)));
        self.count += 1;
    }

    fn note(mut self, topic: Topic, source: &str, why: &str) -> Option<Found> {
        let (files, more) = (count(self.count, "file"), self.count - self.first.len());
        self.first.extend((more > 0).then(|| format!("{more} more")));
        let note = topic.say(format!("skipped {files}{why}: {}", listed(&self.first, "and")));
        (self.count > 0).then(|| Found::Note(source.into(), note))
    }
}

/// Decides which files of one folder or archive are read, and keeps the names of the others.
pub(crate) struct Sieve {
    is_format: IsFormat,
    others: Paths,
    bundles: Paths,
    bookkeeping: Paths,
    /// The folders that Hugging Face saved.
    data_sets: HashSet<String>,
    pub(super) has_found: bool,
}

impl Sieve {
    pub(crate) fn new(is_format: IsFormat) -> Sieve {
        let (others, bundles, bookkeeping, data_sets, has_found) = Default::default();
        Sieve { is_format, others, bundles, bookkeeping, data_sets, has_found }
    }
    /// Whether a file is read. `path` leads from the folder or the archive to it, with `/` between its parts.
    pub(super) fn takes(&mut self, path: &str) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let name = name.to_lowercase();
        let extension = name.split('.').skip(1).filter(|part| !COMPRESSIONS.contains(part)).last();
        let is_record_file = extension
            .map_or(name.contains('.'), |end| (self.is_format)(end) || WORKBOOKS.contains(&end));
        let is_bundle = extension.is_some_and(|end| BUNDLES.contains(&end));
        let is_bookkeeping = match &*name {
            "dataset_info.json" => {
                self.data_sets.insert(folder.into());
                true
            }
            "dataset_infos.json" | "dataset_dict.json" => true,
            "state.json" => self.data_sets.contains(folder),
            // macOS keeps a file's attributes in one of the same name after `._`.
            _ if name.starts_with("._") || name.starts_with("~$") || is_cache(&name) => true,
            _ => name.starts_with(['.', '_']) && !is_record_file && !is_bundle,
        };
        let skipped = match () {
            () if name.starts_with(UNFINISHED_PREFIX) => return false,
            () if is_bookkeeping => &mut self.bookkeeping,
            () if is_hidden(&name) || folder.split('/').any(is_hidden_folder) => &mut self.others,
            () if is_bundle => &mut self.bundles,
            () if is_record_file => {
                self.has_found = true;
                return true;
            }
            () => &mut self.others,
        };
        skipped.add(path);
        false
    }

    pub(super) fn skip(&mut self, path: &str) {
        self.others.add(path);
    }

    /// What there is to say at the end of the walk.
    pub(super) fn remarks(self, name: &str) -> impl Iterator<Item = Found> + use<> {
        let notes = [
            self.others.note(Topic::Skipped, name, ", hidden or with no record format's extension"),
            self.bundles.note(
                Topic::Skipped,
                name,
                ", since an archive, a page or a notebook is read only if it is named",
            ),
            self.bookkeeping.note(Topic::Bookkeeping, name, " of other programs' bookkeeping"),
        ];
        let nothing = (!self.has_found).then(|| {
            Found::Unreadable(name.into(), Code::NoRecords.because("there is no record file in it"))
        });
        notes.into_iter().flatten().chain(nothing)
    }
}
