//! The results, in Markdown.

/// One comparison. Both sides' times are in seconds, for one [`Unit`] of work.
pub struct Row {
    pub work: String,
    pub unit: Unit,
    pub peer: Side,
    pub ours: Side,
    /// How many times quicker ours should be.
    pub target: Option<f64>,
}

pub struct Side {
    name: String,
    seconds: f64,
}

#[derive(Clone, Copy)]
pub enum Unit {
    /// Shown as a time.
    Solve,
    /// Shown as a rate.
    BodyStep,
}

impl Side {
    pub fn new(name: impl Into<String>, seconds: f64) -> Self {
        Self { name: name.into(), seconds }
    }

    fn cell(&self, unit: Unit) -> String {
        let (value, symbol) = match unit {
            Unit::BodyStep => (1e-6 / self.seconds, "M body-steps/s"),
            Unit::Solve if self.seconds < 1e-6 => (1e9 * self.seconds, "ns"),
            Unit::Solve if self.seconds < 1e-3 => (1e6 * self.seconds, "µs"),
            Unit::Solve => (1e3 * self.seconds, "ms"),
        };
        format!("{} {symbol} ({})", three_digits(value), self.name)
    }
}

impl Row {
    fn line(&self) -> String {
        let ratio = self.peer.seconds / self.ours.seconds;
        let (target, met) = match self.target {
            Some(target) => (format!("{target}×"), if ratio >= target { "yes" } else { "**no**" }),
            None => ("none".to_owned(), "–"),
        };
        let (peer, ours) = (self.peer.cell(self.unit), self.ours.cell(self.unit));
        format!("| {} | {peer} | {ours} | {}× | {target} | {met} |\n", self.work, three_digits(ratio))
    }
}

pub fn markdown(rows: &[Row]) -> String {
    let head = "| Work | Peer | Ours | Ratio | Target | Met |\n|---|---|---|--:|--:|---|\n";
    rows.iter().fold(head.to_owned(), |table, row| table + &row.line())
}

/// At least three significant digits, with no exponent.
fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}
