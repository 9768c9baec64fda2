//! Reads a set as it was at a git revision.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::input::{DECK_EXTENSIONS, Files, Folder, Origin, Problems, limits};

/// The files that a set may be read from, beside its decks.
const EXTENSIONS: [&str; 7] = ["toml", "csv", "tsv", "tab", "xlsx", "xlsm", "ods"];

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output = Command::new("git").current_dir(folder).args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("cannot run git: {error}"))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim()))
    }
}

fn list(folder: &Path, tree: &str) -> Result<Vec<u8>, String> {
    git(folder, &["ls-tree", "--full-tree", "-r", "-l", "-z", "--end-of-options", tree])
}

/// The folder to ask git in, and the set's listing. `path` starts from the working folder, or failing that from the top
/// of its repository, where git's own `REV:PATH` does.
fn find<'a>(revision: &str, path: &'a str, problems: &mut Problems) -> Result<(&'a Path, Vec<u8>), String> {
    let (here, is_anchored) = (
        Path::new("."),
        path.is_empty()
            || Path::new(path).starts_with(".")
            || Path::new(path).starts_with("..")
            || Path::new(path).is_absolute(),
    );
    let (folder, rest) = if Path::new(path).is_dir() { (Path::new(path), "") } else { (here, path) };
    let from_the_top = (!is_anchored).then(|| list(here, &format!("{revision}:{path}")).ok()).flatten();
    match (list(folder, &format!("{revision}:./{rest}")), from_the_top) {
        (Ok(near), Some(far)) if near != far => {
            let message =
                format!("the repository has another `{path}` at its top, and this is the one under the working folder");
            let help = format!("write ./{path} for this one; for the other, go to the top or use ../");
            problems.warn(&Origin::file(format!("git:{revision}:{path}")), message).help(help);
            Ok((folder, near))
        }
        (Err(_), Some(far)) => Ok((here, far)),
        (near, _) => Ok((folder, near?)),
    }
}

fn files(revision: &str, path: &str, problems: &mut Problems) -> Result<Files, String> {
    let (folder, listing) = find(revision, path, problems)?;
    let mut files = Files::new();
    for (details, name) in String::from_utf8_lossy(&listing).split('\0').filter_map(|line| line.split_once('\t')) {
        let is_wanted = name.rsplit_once('.').is_some_and(|(_, extension)| {
            EXTENSIONS.iter().chain(&DECK_EXTENSIONS).any(|known| known.eq_ignore_ascii_case(extension))
        });
        if let [_, "blob", id, size] = details.split_whitespace().collect::<Vec<_>>()[..]
            && is_wanted
        {
            if size.parse().is_ok_and(|size: usize| size > limits::FILE_BYTES) {
                return Err(format!("{name} is larger than the limit of {} MB", limits::FILE_BYTES >> 20));
            }
            files.insert(name.into(), git(folder, &["cat-file", "blob", id])?);
        }
    }
    Ok(files)
}

/// Reads `git:REV:PATH`.
pub(crate) fn folder_at_revision(spec: &str, problems: &mut Problems) -> Option<Folder> {
    let parts =
        spec.strip_prefix("git:").and_then(|rest| rest.split_once(':')).filter(|(revision, _)| !revision.is_empty());
    let files = parts
        .ok_or_else(|| "expected git:REV:PATH, such as git:HEAD:my-set".into())
        .and_then(|(revision, path)| files(revision, path, problems));
    let files = files.map_err(|message| _ = problems.error(&Origin::file(spec), message)).ok()?;
    Some(Folder::Memory { label: spec.into(), files })
}
