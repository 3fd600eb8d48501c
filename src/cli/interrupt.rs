//! Puts off Ctrl-C and its like while temporary files exist, so that none is left behind.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

struct Signals {
    /// While this is set, a signal ends the program at once, as usual.
    acts_at_once: Arc<AtomicBool>,
    /// The signal that came while it was not, or 0.
    received: Arc<AtomicUsize>,
}

/// The handlers stay for good, since removing one would not bring back the default action.
static SIGNALS: LazyLock<Mutex<Signals>> = LazyLock::new(|| {
    let signals = Signals { acts_at_once: Arc::new(true.into()), received: Arc::default() };
    for &signal in TERM_SIGNALS {
        // Where a handler cannot be set the files are still written, only without this protection.
        let _ = flag::register_conditional_default(signal, signals.acts_at_once.clone())
            .and_then(|_| flag::register_usize(signal, signals.received.clone(), signal as usize));
    }
    Mutex::new(signals)
});

/// A signal that comes while this lives ends the program when it is dropped.
pub(super) struct Deferral(MutexGuard<'static, Signals>);

impl Deferral {
    pub fn begin() -> Self {
        let signals = SIGNALS.lock().unwrap_or_else(PoisonError::into_inner);
        signals.acts_at_once.store(false, Ordering::SeqCst);
        Self(signals)
    }

    pub fn is_interrupted(&self) -> bool {
        self.0.received.load(Ordering::SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        self.0.acts_at_once.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.0.received.load(Ordering::SeqCst) {
            // It does not return for these signals.
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
