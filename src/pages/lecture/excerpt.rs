//! Functions from the program's own source, for a chapter to quote. A chapter outlives the paths in it.

use include_dir::{Dir, File, include_dir};

use crate::base::text::{quoted, suggestion};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

/// The released files and functions that have another name now. A file that only changes folder needs no entry.
const MOVED: [(&str, &str); 16] = [
    ("pipeline.rs#angular_velocity", "dynamics.rs"),
    ("pipeline.rs#turned", "pipeline.rs#rotated"),
    ("dynamics.rs#spin", "dynamics.rs#omega"),
    ("dynamics.rs#body_spin", "dynamics.rs#body_omega"),
    ("dynamics.rs#spin_energy", "dynamics.rs#rotational_energy"),
    ("scheme/kick_and_turn.rs#kick_and_turn", "kick_and_rotate.rs#kick_and_rotate"),
    ("scheme/gyro_rescaled.rs#rescaled_spin", "gyro_rescaled.rs#rescaled_omega"),
    ("scheme/splitting.rs#coast", "parts.rs#translate"),
    ("scheme/splitting.rs#turn", "parts.rs#rotate"),
    ("scheme/splitting.rs#turn_about", "parts.rs#rotate_about"),
    ("scheme/splitting.rs#turn_about_momentum", "parts.rs#rotate_about_momentum"),
    ("scheme/splitting.rs", "scheme/splitting/parts.rs"),
    ("scheme/implicit.rs", "scheme/implicit/solve.rs"),
    ("scheme/leapfrog.rs", "scheme/leapfrog/staggered.rs"),
    ("scheme/runge_kutta.rs", "scheme/runge_kutta/tableau.rs"),
    ("engine/rotor.rs", "method/engine/motion.rs"),
];

/// The functions `first,second` of a file below `src/`, as this very program has them. The error says which is missing.
pub(super) fn excerpt(path: &str, names: &str) -> Result<String, String> {
    let mut code = String::new();
    for name in names.split(',') {
        let moved = MOVED.iter().find(|(old, _)| *old == path || old.split_once('#') == Some((path, name)));
        let place = moved.map_or(path, |(_, new)| new);
        let (place, name) = place.split_once('#').unwrap_or((place, name));
        let file = best_match(place);
        let file =
            file.ok_or_else(|| format!("there is no source file {}", quoted(&format!("src/{path}"))))?;
        let source = file.contents_utf8().unwrap_or_default();
        code += &function(source, name).ok_or_else(|| {
            let known: Vec<_> = source.lines().filter_map(declared_name).collect();
            let hint =
                if known.is_empty() { String::new() } else { format!(" ({})", suggestion(name, &known)) };
            format!("src/{} has no function {}{hint}", file.path().display(), quoted(name))
        })?;
    }
    Ok(code)
}

/// The file of that name whose path has the folders of `path`, in order, and the fewest others. `None` if two are
/// equally good. What the files hold plays no part, so a function is never taken for another of the same name.
fn best_match(path: &str) -> Option<&'static File<'static>> {
    let (mut folders, mut matches) = (vec![&SOURCE], Vec::new());
    let is_match = |file: &&File| {
        let mut parts = file.path().iter();
        path.split('/').all(|wanted| parts.any(|part| part == wanted)) && parts.next().is_none()
    };
    // One level of folders at a time, from the top.
    while matches.is_empty() && !folders.is_empty() {
        for folder in std::mem::take(&mut folders) {
            matches.extend(folder.files().filter(is_match));
            folders.extend(folder.dirs());
        }
    }
    (matches.len() == 1).then(|| matches[0])
}

fn declared_name(line: &str) -> Option<&str> {
    let (before, rest) = line.split_once("fn ")?;
    rest.split_once(['<', '(']).filter(|_| !before.contains("//")).map(|(name, _)| name)
}

/// The first function of that name, without its indentation.
fn function(source: &str, name: &str) -> Option<String> {
    let mut lines = source.lines().skip_while(|line| declared_name(line) != Some(name)).peekable();
    let (indent, mut code) = (lines.peek()?.find(|c| c != ' ')?, String::new());
    for line in lines.map(|line| line.get(indent..).unwrap_or("")) {
        code = code + line + "\n";
        if line == "}" {
            return Some(code);
        }
    }
    None
}
