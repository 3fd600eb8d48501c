//! Each method's colour and dashes, and lines drawn with them.

use crate::backend::{EulerAngles, ExpMap, GramSchmidtMatrix, QuaternionDerivative};
use crate::figure::canvas::{Area, Canvas, Colour, Point};
use crate::method::Method;

/// Okabe and Ito's colours, which the four backends keep everywhere under their plain step.
fn backend_colour(method: &Method) -> Option<u32> {
    let colours = [
        (method.has_backend::<EulerAngles>(), 0xd55e00),
        (method.has_backend::<QuaternionDerivative>(), 0x0072b2),
        (method.has_backend::<GramSchmidtMatrix>(), 0x009e73),
        (method.has_backend::<ExpMap>(), 0xcc79a7),
    ];
    colours.into_iter().find(|&(has_backend, _)| has_backend && method.is_plain()).map(|(_, code)| code)
}

/// The rest of Okabe and Ito's, and Paul Tol's muted ones.
const OTHERS: [u32; 8] = [0xe69f00, 0x332288, 0x56b4e9, 0x882255, 0x999933, 0x44aa99, 0x7a4a12, 0xaa4499];

/// Lengths of ink and of gap, in pixels.
const DASHES: [&[f64]; 12] = [
    &[],
    &[22.0, 12.0],
    &[6.0, 9.0],
    &[26.0, 8.0, 5.0, 8.0],
    &[12.0, 14.0],
    &[36.0, 21.0],
    &[18.0, 6.0, 4.0, 6.0, 4.0, 6.0],
    &[4.0, 4.0, 4.0, 16.0],
    &[11.0, 5.0, 11.0, 16.0],
    &[4.0, 4.0],
    &[32.0, 6.0, 12.0, 6.0],
    &[4.0, 4.0, 4.0, 4.0, 4.0, 18.0],
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dashes: &'static [f64],
}

impl Pen {
    pub const fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: &[] }
    }

    pub const fn dashed(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: &[10.0, 7.0] }
    }

    /// A pen for each method. Later ones are thinner and broken, so that one curve on another hides neither.
    pub fn for_methods<'a>(methods: impl IntoIterator<Item = Option<&'a Method>>) -> Vec<Self> {
        let mut others = 0;
        let pen = |(index, method): (usize, Option<&Method>)| {
            let code = method.and_then(backend_colour).unwrap_or_else(|| {
                others += 1;
                OTHERS[(others - 1) % OTHERS.len()]
            });
            let place = index % DASHES.len();
            Self {
                colour: Colour::hex(code),
                width: (5.5 - 0.75 * place as f64).max(3.0),
                dashes: DASHES[place],
            }
        };
        methods.into_iter().enumerate().map(pen).collect()
    }

    /// Draws the parts of a path that are inside `area`. A point that is not finite breaks the path.
    pub fn trace(self, canvas: &mut Canvas, area: &Area, points: &[Point]) {
        for run in inside(area, points) {
            self.stroke(canvas, &run);
        }
    }

    pub fn stroke(self, canvas: &mut Canvas, points: &[Point]) {
        let Some(&first) = points.first() else { return };
        if points.iter().all(|point| (point - first).amax() < 0.5 * self.width) {
            return canvas.dot(first, 0.5 * self.width, self.colour);
        }
        let mut lengths = self.dashes.iter().copied().cycle();
        let (mut left, mut inked) = (lengths.next().unwrap_or(f64::INFINITY), true);
        let mut dash = vec![first];
        for (index, &to) in points.iter().enumerate().skip(1) {
            if (to - dash[dash.len() - 1]).amax() < 0.4 && index + 1 < points.len() {
                continue;
            }
            let mut from = dash[dash.len() - 1];
            while (to - from).norm() > left {
                from += (to - from).normalize() * left;
                dash.push(from);
                let done = std::mem::replace(&mut dash, vec![from]);
                if inked {
                    canvas.line(done, self.colour, self.width);
                }
                (left, inked) = (lengths.next().unwrap_or(f64::INFINITY), !inked);
            }
            left -= (to - from).norm();
            dash.push(to);
        }
        if inked {
            canvas.line(dash, self.colour, self.width);
        }
    }
}

/// The stretches of a path that lie in an area (Liang and Barsky's clipping).
fn inside(area: &Area, points: &[Point]) -> Vec<Vec<Point>> {
    let (least, most) = (
        Point::new(area.left, area.top).add_scalar(-0.01),
        Point::new(area.right, area.bottom).add_scalar(0.01),
    );
    let clip = |from: Point, to: Point| {
        let (mut enter, mut leave) = (0f64, 1f64);
        for axis in 0..2 {
            let [a, b] = [least, most].map(|edge| (edge[axis] - from[axis]) / (to[axis] - from[axis]));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        (enter <= leave).then(|| (enter == 0.0, from + (to - from) * enter, from + (to - from) * leave))
    };
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for piece in points.split(|point| !point.sum().is_finite()) {
        let mut joined = false;
        for (index, &to) in piece.iter().enumerate() {
            let clipped = clip(piece[index.saturating_sub(1)], to);
            match (clipped, runs.last_mut()) {
                (Some((true, _, end)), Some(run)) if joined => run.push(end),
                (Some((_, start, end)), _) => runs.push(vec![start, end]),
                (None, _) => {}
            }
            joined = clipped.is_some();
        }
    }
    runs
}

/// Stores the highest and the lowest point in each narrow column of a curve, and its gaps.
pub(super) fn thinned(points: &[Point]) -> Vec<Point> {
    let column = |point: &Point| point.y.is_finite().then(|| (point.x / 1.5).floor());
    let mut kept = Vec::new();
    for group in points.chunk_by(|a, b| column(a) == column(b)) {
        let by_height = |a: &usize, b: &usize| group[*a].y.total_cmp(&group[*b].y);
        let (top, bottom) = ((0..group.len()).min_by(by_height), (0..group.len()).max_by(by_height));
        kept.extend([top.min(bottom), top.max(bottom)].into_iter().flatten().map(|index| group[index]));
    }
    kept
}
