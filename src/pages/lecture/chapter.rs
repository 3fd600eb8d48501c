//! A chapter's Markdown, and the files that it can refer to.

use std::ops::Range;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;
use pulldown_cmark::Options;

use crate::base::error::{Error, Place, Result};
use crate::base::text::quoted;
use crate::input::encoding::{read_text, with_line_feeds};

static CHAPTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/lecture");
static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

pub(super) const MARKDOWN: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);

#[derive(Clone)]
pub(crate) struct Chapter {
    pub(super) file: PathBuf,
    pub(super) text: String,
    /// Whether paths in it lead to real files, and not to the compiled-in ones.
    pub(super) is_on_disk: bool,
    /// The chapter that this one was cut from, and what was cut out, in order.
    whole: Option<(Box<Chapter>, Vec<Range<usize>>)>,
}

/// A chapter's name begins with its number, which leaves room for a README beside it.
fn is_chapter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(|c: char| c.is_ascii_digit()) && name.ends_with(".md")
}

fn in_order(mut chapters: Vec<Chapter>) -> Vec<Chapter> {
    chapters.sort_by_key(|chapter| (chapter.number(), chapter.file.clone()));
    chapters
}

impl Chapter {
    pub fn built_in() -> Vec<Self> {
        let chapter = |file: &include_dir::File| Self {
            file: Path::new("docs/lecture").join(file.path()),
            text: with_line_feeds(&String::from_utf8_lossy(file.contents())),
            is_on_disk: false,
            whole: None,
        };
        in_order(CHAPTERS.files().filter(|file| is_chapter(file.path())).map(chapter).collect())
    }

    pub fn in_folder(folder: &Path) -> Result<Vec<Self>> {
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let files: Vec<PathBuf> = entries.map_err(|cause| Error::unreadable(folder, &cause))?;
        let chapter =
            |file: PathBuf| Ok(Self { text: read_text(&file)?, file, is_on_disk: true, whole: None });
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

    /// Its file's name and its text.
    pub fn into_file(self) -> (String, Vec<u8>) {
        (self.file.file_name().unwrap_or_default().to_string_lossy().into_owned(), self.text.into_bytes())
    }

    pub(super) fn number(&self) -> Option<u64> {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        name.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// The file that a link's `address` leads to, if there is one.
    pub(super) fn file_at(&self, address: &str) -> Option<PathBuf> {
        let file = self.file.parent()?.join(&*percent_decode_str(address).decode_utf8_lossy());
        Some(file).filter(|file| self.is_on_disk && file.is_file())
    }

    /// The chapter without some parts of its text, which are in order. Its places are still those of the file.
    pub(super) fn without(&self, cuts: Vec<Range<usize>>) -> Self {
        let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut.end));
        let ends = cuts.iter().map(|cut| cut.start).chain([self.text.len()]);
        let text = starts.zip(ends).map(|(start, end)| &self.text[start..end]).collect();
        Self { text, whole: Some((Box::new(self.clone()), cuts)), ..self.clone() }
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        let Some((whole, cuts)) = &self.whole else {
            return Place::new(&self.file.display().to_string(), &self.text, span);
        };
        let uncut = |at| cuts.iter().fold(at, |at, cut| if cut.start <= at { at + cut.len() } else { at });
        whole.place(uncut(span.start)..uncut(span.end))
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
