//! A chapter's Markdown, and the files that it can refer to.

use std::ops::Range;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::encoding::{read_text, with_line_feeds};
use crate::error::{Error, Place, Result};
use crate::text::quoted;

static CHAPTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/lecture");
static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

pub(crate) struct Chapter {
    pub(super) file: PathBuf,
    pub(super) text: String,
    /// Whether paths in it lead to real files, and not to the compiled-in ones.
    pub(super) is_on_disk: bool,
}

/// A chapter's name begins with its number, which leaves room for a README beside it.
fn is_chapter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(|c: char| c.is_ascii_digit()) && name.ends_with(".md")
}

fn in_order(mut chapters: Vec<Chapter>) -> Vec<Chapter> {
    let number = |file: &Path| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse::<u64>().ok())
    };
    chapters.sort_by_key(|chapter| (number(&chapter.file), chapter.file.clone()));
    chapters
}

impl Chapter {
    pub fn built_in() -> Vec<Self> {
        let chapter = |file: &include_dir::File| Self {
            file: Path::new("docs/lecture").join(file.path()),
            text: with_line_feeds(&String::from_utf8_lossy(file.contents())),
            is_on_disk: false,
        };
        in_order(CHAPTERS.files().filter(|file| is_chapter(file.path())).map(chapter).collect())
    }

    pub fn in_folder(folder: &Path) -> Result<Vec<Self>> {
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let files: Vec<PathBuf> = entries.map_err(|cause| Error::unreadable(folder, &cause))?;
        let chapter = |file: PathBuf| Ok(Self { text: read_text(&file)?, file, is_on_disk: true });
        let chapters: Vec<_> =
            files.into_iter().filter(|file| is_chapter(file)).map(chapter).collect::<Result<_>>()?;
        if chapters.is_empty() {
            let message = format!("{} holds no chapter", folder.display());
            return Err(Error::input(
                message,
                "begin each file's name with its number, as in `1-rotation.md`",
            ));
        }
        Ok(in_order(chapters))
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        Place::new(&self.file.display().to_string(), &self.text, span)
    }
}

/// The functions named in `src/FILE.rs#first,second`, as this very program has them.
pub(super) fn excerpt(reference: &str) -> Result<String> {
    let (path, names) = reference.split_once('#').unwrap_or((reference, ""));
    let remedy = "name a file and its functions, as in `src/backend/quaternion.rs#rate,repair`, or put the code in the block";
    let source = path.strip_prefix("src/").and_then(|path| SOURCE.get_file(path)?.contents_utf8());
    let source =
        source.ok_or_else(|| Error::input(format!("there is no source file {}", quoted(path)), remedy))?;
    let function = |name: &str| {
        let opens = |line: &&str| ['<', '('].iter().any(|next| line.contains(&format!("fn {name}{next}")));
        let lines: Vec<_> = source.lines().skip_while(|line| !opens(line)).collect();
        let indent = lines.first().map_or(0, |line| line.len() - line.trim_start().len());
        let end = lines.iter().position(|line| line.get(indent..) == Some("}"));
        let end =
            end.ok_or_else(|| Error::input(format!("{path} has no function {}", quoted(name)), remedy))?;
        Ok(lines[..=end]
            .iter()
            .map(|line| format!("{}\n", line.get(indent..).unwrap_or("")))
            .collect::<String>())
    };
    names.split(',').map(function).collect()
}
