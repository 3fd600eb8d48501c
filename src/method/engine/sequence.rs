//! The pieces that a preset really runs, in the order that it runs them.

use super::{Numbers, Piece, Pieces, Preset, Tuning};
use crate::base::real::Real;

/// Rotations only lengthen q, and nothing else reads its length. Engines normalise it after every rotation,
/// but it is enough to do so before it can overflow.
const ROTATIONS_BETWEEN_REPAIRS: u32 = 4;

/// An engine's step without the pieces that its settings switch off.
#[derive(Clone)]
pub(crate) struct Sequence {
    pub tuning: Tuning,
    pub at_start: Vec<Piece>,
    each_substep: Vec<Piece>,
    after_substeps: Vec<Piece>,
}

/// One substep, or what follows the last of them.
pub(crate) struct Stage<'a, T> {
    pub pieces: &'a [Piece],
    pub numbers: Numbers<T>,
    pub is_substep: bool,
    pub then_normalise: bool,
}

impl Sequence {
    pub fn new(preset: &Preset, pieces: &Pieces) -> Self {
        let in_use = |pieces: &[Piece]| pieces.iter().copied().filter(|&piece| preset.runs(piece)).collect();
        let mut each_substep: Vec<Piece> = in_use(pieces.each_substep);
        if preset.tumbles() && !preset.engine.has_gyroscopic_term() {
            // No name leads here. It is how a study finds out what the missing term costs.
            each_substep.insert(0, Piece::Rescaled);
        }
        Self {
            tuning: preset.tuning,
            at_start: in_use(pieces.at_start),
            each_substep,
            after_substeps: in_use(pieces.after_substeps),
        }
    }

    /// The stages of one step of size `whole`.
    #[inline(always)]
    pub fn stages<T: Real>(&self, whole: f64) -> impl Iterator<Item = Stage<'_, T>> + Clone {
        let n = self.tuning.substeps.unwrap_or(1);
        let substep = Numbers::new(&self.each_substep, &self.tuning, whole, whole / f64::from(n));
        let after = Numbers::new(&self.after_substeps, &self.tuning, whole, whole);
        (1..=n + u32::from(!self.after_substeps.is_empty())).map(move |index| {
            let is_substep = index <= n;
            Stage {
                pieces: if is_substep { &self.each_substep } else { &self.after_substeps },
                numbers: if is_substep { substep } else { after },
                is_substep,
                then_normalise: index == n || index.is_multiple_of(ROTATIONS_BETWEEN_REPAIRS),
            }
        })
    }
}
