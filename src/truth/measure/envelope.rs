//! A curve against time, in bounded memory, with none of its peaks lost.

/// A long curve is cut into between half this many and this many equal segments of time.
const SEGMENTS: f64 = 4096.0;
const CAPACITY: usize = 12_288;

/// Every point of a short curve. Of a long one, the lowest and the highest point in each segment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Envelope {
    points: Vec<(f64, f64)>,
    /// Zero until the curve has grown long.
    segments_per_second: f64,
}

impl Envelope {
    /// Adds a point, no earlier than the last.
    #[inline]
    pub fn push(&mut self, t: f64, value: f64) {
        // The newest point is always stored, so that the curve reaches its end. When another comes,
        // the segment that it is in may have a point too many.
        if self.segments_per_second > 0.0
            && let [_, .., a, b, c] = &mut self.points[..]
            && (a.0 * self.segments_per_second) as i64 == (c.0 * self.segments_per_second) as i64
        {
            let is_between = |middle: f64, x: f64, y: f64| (middle - x) * (y - middle) >= 0.0;
            if !is_between(c.1, a.1, b.1) {
                *a = if is_between(b.1, a.1, c.1) { *a } else { *b };
                *b = *c;
            }
            *c = (t, value);
            return;
        }
        self.points.push((t, value));
        if self.points.len() >= CAPACITY {
            self.widen(t);
        }
    }

    /// Widths are powers of two, so that each new segment is made of whole old ones.
    #[cold]
    fn widen(&mut self, now: f64) {
        let span = (now - self.points[0].0).max(f64::EPSILON * now).max(f64::MIN_POSITIVE.sqrt());
        let segments_per_second = (SEGMENTS / span).log2().floor().exp2();
        let points = std::mem::replace(self, Self { points: Vec::new(), segments_per_second }).points;
        points.into_iter().for_each(|(t, value)| self.push(t, value));
    }

    pub fn points(&self) -> &[(f64, f64)] {
        &self.points
    }

    pub fn scale(&mut self, change: impl Fn(f64) -> f64) {
        self.points.iter_mut().for_each(|point| point.1 = change(point.1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_curve_keeps_its_ends_its_swing_and_a_lone_spike() {
        let mut envelope = Envelope::default();
        for i in 0..=1_000_000 {
            envelope.push(f64::from(i), if i == 654_321 { 7.0 } else { f64::from(i % 5) });
        }
        let points = envelope.points();
        assert!(points.len() < CAPACITY && points.contains(&(654_321.0, 7.0)));
        assert_eq!((points[0], points[points.len() - 1]), ((0.0, 0.0), (1e6, 0.0)));
        for segment in points[1..points.len() - 1].chunk_by(|a, b| a.0 as u32 / 512 == b.0 as u32 / 512) {
            assert!(segment.iter().any(|it| it.1 == 0.0) && segment.iter().any(|it| it.1 >= 4.0));
        }
    }

    #[test]
    fn a_clock_that_stands_still_does_not_fill_the_memory() {
        for t in [0.0, 1e50] {
            let mut envelope = Envelope::default();
            (0..50_000).for_each(|i| envelope.push(t, f64::from(i)));
            assert!(envelope.points().len() < 10);
        }
    }
}
