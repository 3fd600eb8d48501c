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

fn unwritable(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    let message = format!("cannot write {}: {cause}", path.display());
    Error::new(
        ErrorKind::Io,
        message,
        "choose another folder with `--out`, or fix this one; earlier results are untouched",
    )
}

/// Refuses a `folder` under `root` that is reached through a link.
fn refuse_links(root: &Path, folder: &Path) -> Result<()> {
    let inner = folder.ancestors().filter(|it| *it != Path::new(""));
    let Some(link) = inner.map(|it| root.join(it)).find(|it| it.is_symlink()) else { return Ok(()) };
    Err(unwritable(
        &root.join(folder),
        &format!("{} is a link, which may lead outside `--out`", link.display()),
    ))
}

/// Refuses a `folder` under `root` in which no file could be made, so that no work is spent first.
///
/// It tries a nameless file in the nearest folder that exists, and so leaves nothing behind.
pub(super) fn check_writable(root: &Path, folder: &Path) -> Result<()> {
    refuse_links(root, folder)?;
    // Collected, so that an empty `folder` adds no slash.
    let path: PathBuf = root.join(folder).components().collect();
    let nearest = path.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(Path::new("."));
    if !nearest.is_dir() {
        return Err(unwritable(&path, &format!("{} is not a folder", nearest.display())));
    }
    // The error's own text would name the temporary file.
    tempfile::tempfile_in(nearest).map(drop).map_err(|cause| unwritable(&path, &cause.kind()))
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
            staged
                .push((stage(&path, contents, &deferral).map_err(|cause| unwritable(&path, &cause))?, path));
        }
        staged
            .into_iter()
            .try_for_each(|(file, path)| file.persist(&path).map_err(|cause| unwritable(&path, &cause.error)))
    }

    fn check(&self, relative: &Path) -> Result<()> {
        let path = self.root.join(relative);
        refuse_links(&self.root, relative.parent().unwrap_or(Path::new("")))?;
        if path.is_dir() {
            return Err(unwritable(&path, &"a folder has that name"));
        }
        let is_input = |target: PathBuf| {
            self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target))
        };
        if path.canonicalize().is_ok_and(is_input) {
            return Err(unwritable(&path, &"it is one of this command's inputs"));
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
    // Opened here, so that the file gets the usual permissions and not a temporary file's.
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
