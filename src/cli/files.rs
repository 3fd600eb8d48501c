//! Writes a command's files whole or not at all, and only under `--out`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::interrupt::Deferral;
use crate::base::error::{Error, ErrorKind, Result};
use crate::output::report::Stream;

#[derive(Default)]
pub(super) struct Files {
    pub root: PathBuf,
    /// Paths relative to the root, with their contents.
    pub contents: Vec<(PathBuf, Stream)>,
    /// The files that the command read.
    pub inputs: Vec<PathBuf>,
}

/// A user's file stem as the name of one folder.
pub(super) fn folder_name(stem: &str) -> String {
    let name: String =
        stem.chars().map(|c| if c.is_control() || "/\\".contains(c) { '_' } else { c }).collect();
    if name.chars().all(|c| c == '.') { format!("_{name}") } else { name }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    let message = format!("cannot write {}: {cause}", path.display());
    Error::new(
        ErrorKind::Io,
        message,
        "choose another folder with `--out`, or mend this one; earlier results are untouched",
    )
}

impl Files {
    /// Every file is first written in full beside its place. Only then are they renamed.
    pub fn write(&self) -> Result<()> {
        self.contents.iter().try_for_each(|(path, _)| self.check(path))?;
        if self.contents.is_empty() {
            return Ok(());
        }
        // Declared first and so dropped last, when no temporary file is left.
        let deferral = Deferral::begin();
        let mut staged = Vec::new();
        for (path, contents) in &self.contents {
            let path = self.root.join(path);
            staged.push((stage(&path, contents, &deferral).map_err(|cause| unwritable(&path, cause))?, path));
        }
        staged
            .into_iter()
            .try_for_each(|(file, path)| file.persist(&path).map_err(|cause| unwritable(&path, cause.error)))
    }

    fn check(&self, relative: &Path) -> Result<()> {
        let path = self.root.join(relative);
        let folders = relative.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
        if let Some(link) = folders.map(|folder| self.root.join(folder)).find(|folder| folder.is_symlink()) {
            return Err(unwritable(
                &path,
                format!("{} is a link, which may lead outside `--out`", link.display()),
            ));
        }
        if path.is_dir() {
            return Err(unwritable(&path, "a folder has that name"));
        }
        let is_input = |target: PathBuf| {
            self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target))
        };
        if path.canonicalize().is_ok_and(is_input) {
            return Err(unwritable(&path, "it is one of this command's inputs"));
        }
        Ok(())
    }
}

/// Fails once the program has been asked to stop, so that a long file does not make it wait.
struct Interruptible<'a, W>(W, &'a Deferral);

impl<W: Write> Write for Interruptible<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_interrupted() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn stage(path: &Path, contents: &Stream, deferral: &Deferral) -> io::Result<tempfile::TempPath> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened by hand, so that the file gets the usual permissions and not a temporary file's.
    let mut file = tempfile::Builder::new()
        .prefix(".polhode-")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(replaced) = path.symlink_metadata().ok().filter(std::fs::Metadata::is_file) {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, Interruptible(file.as_file_mut(), deferral));
    contents(&mut out).and_then(|()| out.flush())?;
    drop(out);
    Ok(file.into_temp_path())
}
