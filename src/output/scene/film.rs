//! A run as plain numbers, frame by frame. It needs no catalogue to be drawn, so it can show a user's own backend.

use nalgebra::{Matrix3, Vector3};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::props::{PropKind, props};
use super::stage::{Stage, Staging};
use crate::backend::EulerAngles;
use crate::physics::problem::State;
use crate::physics::rotation::quaternion_matrix;
use crate::study::{Comparison, Outcome};

/// A turn between frames of more than this, in radians, no longer looks like the true spin.
pub(super) const ALIASING: f64 = 1.0;
/// A frame begins with a matrix by columns, and a position.
const POSE: usize = 12;

#[derive(Serialize, Deserialize)]
pub(crate) struct Film {
    pub(super) stage: Stage,
    /// For each run, its true motion. After the pose, a frame has its time over the duration.
    pub(super) truths: Vec<Reel>,
    pub(super) tracks: Vec<Track>,
    #[serde(skip)]
    pub(super) numbers: Vec<f32>,
}

/// Frames of equal width, among the film's numbers.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Reel {
    start: usize,
    width: usize,
    pub frames: usize,
}

/// One method. After the pose, a frame has its two errors and then the two ends of each prop. It ends where the method stops.
#[derive(Serialize, Deserialize)]
pub(super) struct Track {
    /// The number of its run.
    pub truth: usize,
    pub reel: Reel,
    pub props: Vec<PropKind>,
}

/// One frame of a reel.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a>(&'a [f32]);

impl Frame<'_> {
    pub fn matrix(self) -> Matrix3<f64> {
        Matrix3::from_column_slice(&self.0[..9]).cast()
    }

    fn vector(self, at: usize) -> Vector3<f64> {
        Vector3::from_column_slice(&self.0[at..at + 3]).cast()
    }

    pub fn position(self) -> Vector3<f64> {
        self.vector(9)
    }

    /// A point of the body, on the stage.
    pub fn placed(self, point: &Vector3<f64>) -> Vector3<f64> {
        self.matrix() * point + self.position()
    }

    /// Measured from the centre of mass.
    pub fn prop(self, index: usize) -> [Vector3<f64>; 2] {
        [0, 3].map(|end| self.vector(POSE + 2 + 6 * index + end))
    }
}

/// A film in the making, with what its captions need.
pub(super) struct Shoot<'a> {
    pub film: Film,
    pub staging: Staging,
    pub runs: &'a [&'a Comparison],
    /// The first run's samples that are frames, and the most that the body turns between two of any run.
    pub chosen: Vec<usize>,
    pub turn: f64,
}

impl<'a> Shoot<'a> {
    /// The runs are of one scenario, and the first sets the stage. Each gets `most` frames at most.
    pub fn new(runs: &'a [&'a Comparison], most: usize) -> Self {
        let staging = Staging::new(runs[0]);
        let film = Film {
            stage: staging.stage.clone(),
            truths: Vec::new(),
            tracks: Vec::new(),
            numbers: Vec::new(),
        };
        let mut shoot = Self { film, staging, runs, chosen: frames(runs[0], most), turn: 0.0 };
        runs.iter().for_each(|run| shoot.add(run, &frames(run, most)));
        shoot
    }

    fn add(&mut self, run: &Comparison, chosen: &[usize]) {
        let truth = |index: usize| &run.reference.samples[index].state;
        let turn = |pair: &[usize]| {
            truth(pair[1]).angular_velocity_body.norm() * (truth(pair[1]).t - truth(pair[0]).t)
        };
        self.turn = chosen.windows(2).map(turn).fold(self.turn, f64::max);
        let (staging, duration) = (&self.staging, self.runs[0].scenario.duration());
        let pose = |matrix: Matrix3<f64>, state: &State| {
            matrix.iter().chain(&staging.point(&state.position)).copied().collect::<Vec<_>>()
        };
        let true_frame = |state: &State| {
            [pose(quaternion_matrix(&state.orientation), state), vec![state.t / duration]].concat()
        };
        let reel = self.film.record(chosen.iter().map(|&index| true_frame(truth(index))));
        self.film.truths.push(reel);

        let of_spin = self.runs[0].leads_with_spin_energy();
        for outcome in &run.methods {
            let (has_gimbals, mut kinds) = (has_gimbals(outcome), Vec::new());
            let frame = |&index: &usize| {
                let sample = outcome.samples.get(index)?;
                // Another program's file may not say where the body is.
                let position = Some(sample.state.position)
                    .filter(|it| it.x.is_finite())
                    .unwrap_or(truth(index).position);
                let (state, matrix) = (State { position, ..sample.state }, sample.matrix.cast());
                let props = props(&run.scenario.problem, &state, matrix, has_gimbals);
                kinds = props.iter().map(|prop| prop.kind).collect();
                let mut frame = pose(matrix, &state);
                frame.extend([
                    sample.errors.orientation,
                    if of_spin { sample.errors.spin_energy } else { sample.errors.energy },
                ]);
                frame.extend(staging.placed(&props).flat_map(|[a, b]| [a.x, a.y, a.z, b.x, b.y, b.z]));
                Some(frame)
            };
            let reel = self.film.record(chosen.iter().map_while(frame));
            self.film.tracks.push(Track { truth: self.film.truths.len() - 1, reel, props: kinds });
        }
    }
}

fn has_gimbals(outcome: &Outcome) -> bool {
    outcome.source.as_ref().is_some_and(|method| method.has_backend::<EulerAngles>())
}

/// Up to `most` evenly spread sample numbers, with both ends.
fn frames(run: &Comparison, most: usize) -> Vec<usize> {
    let last = run.reference.samples.len() - 1;
    let gaps = last.min(most.max(2) - 1);
    (0..=gaps).map(|k| k * last / gaps.max(1)).collect()
}

impl Film {
    pub(super) fn record(&mut self, frames: impl Iterator<Item = impl AsRef<[f64]>>) -> Reel {
        let mut reel = Reel { start: self.numbers.len(), width: 0, frames: 0 };
        for frame in frames {
            self.numbers.extend(frame.as_ref().iter().map(|&number| number as f32));
            (reel.width, reel.frames) = (frame.as_ref().len(), reel.frames + 1);
        }
        reel
    }

    pub(super) fn frame(&self, reel: Reel, index: usize) -> Option<Frame<'_>> {
        (index < reel.frames).then(|| Frame(&self.numbers[reel.start + index * reel.width..][..reel.width]))
    }

    /// As a page takes it, with its `captions`.
    pub(super) fn bytes(&self, captions: Value) -> Vec<u8> {
        let mut header = serde_json::to_value(self).expect("a film is plain data");
        header["captions"] = captions;
        packet(&header, &self.numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (header, numbers) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let numbers = numbers.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        Some(Self { numbers, ..serde_json::from_slice(header).ok()? })
    }
}

/// The length of some JSON as four bytes, that JSON, and then any other bytes, which start on a multiple of four.
pub(crate) fn packet(header: &Value, rest: &[u8]) -> Vec<u8> {
    let mut header = header.to_string().into_bytes();
    header.resize(header.len().next_multiple_of(4), b' ');
    [&(header.len() as u32).to_le_bytes(), &header[..], rest].concat()
}
