//! Standard output, standard error and the progress bar.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use annotate_snippets::Renderer;
use indicatif::{ProgressBar, ProgressStyle};

use crate::base::error::{Error, Result};
use crate::base::text::printable;
use crate::output::report::with_flags;
use crate::study::Settings;

/// Prints results. A reader that has gone away, as `head` does, is no fault.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::new(
            crate::base::error::ErrorKind::Io,
            format!("cannot write to standard output: {cause}"),
            "free some space, or send the output elsewhere",
        )),
        _ => Ok(()),
    }
}

/// Colours are dropped unless this is a terminal and `NO_COLOR` is unset.
fn print_aside(text: &str) {
    // There is nowhere to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(super) fn print_errors(errors: &[Error]) {
    let rendered = |error: &Error| with_flags(error).render(&Renderer::styled());
    let mut texts: Vec<_> = errors.iter().map(rendered).collect();
    texts.dedup();
    print_aside(&texts.join("\n\n"));
}

pub(super) fn warn(warning: &str) {
    print_aside(&format!("\x1b[1;33mwarning\x1b[0m: {}", printable(warning)));
}

/// Does the work, with a bar on a terminal once it has taken a second.
pub(super) fn with_progress<T>(settings: &Settings, quiet: bool, work: impl FnOnce() -> T) -> T {
    if quiet || !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working =
                |wait| finished.recv_timeout(Duration::from_millis(wait)) == Err(RecvTimeoutError::Timeout);
            if !still_working(1000) {
                return;
            }
            let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {elapsed}");
            let bar =
                ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            loop {
                bar.set_position((1000.0 * settings.progress.fraction()) as u64);
                bar.tick();
                if !still_working(100) {
                    return bar.finish_and_clear();
                }
            }
        });
        // Dropped when the work ends, by a panic too.
        let _working = working;
        work()
    })
}
