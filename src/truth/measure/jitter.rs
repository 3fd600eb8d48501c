//! Irregular choices, with which no periodic motion can fall into step. They are the same on every run.

/// A number from 0 up to 1 that looks random: `seed` through the mixing function of SplitMix64.
pub(crate) fn jitter(seed: u64) -> f64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
}

const CAPACITY: usize = 4096;

/// The first and last of a stream of unknown length, and one chosen irregularly from each of a few
/// thousand equal groups between them.
#[derive(Clone, Debug)]
pub(crate) struct Scattered<T> {
    /// The first item, then one for each group.
    items: Vec<T>,
    last: Option<T>,
    group_size: u64,
    /// How many items have followed the first.
    seen: u64,
}

impl<T> Default for Scattered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), last: None, group_size: 1, seen: 0 }
    }
}

impl<T: Copy> Scattered<T> {
    pub fn push(&mut self, item: T) {
        if self.items.is_empty() {
            return self.items.push(item);
        }
        if self.seen == CAPACITY as u64 * self.group_size {
            let pairs = self.items[1..].chunks(2).zip(self.seen..);
            let halved = pairs.map(|(pair, seed)| pair[usize::from(jitter(seed) < 0.5)]);
            self.items = [self.items[0]].into_iter().chain(halved).collect();
            self.group_size *= 2;
        }
        let (group, place) = (self.seen / self.group_size, self.seen % self.group_size);
        self.last = Some(item);
        if place == (jitter(group) * self.group_size as f64) as u64 {
            self.items.extend(self.last.take());
        }
        self.seen += 1;
    }

    #[cfg(feature = "figures")]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().chain(&self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_spans_the_stream_and_meets_every_phase_of_a_round_period() {
        let mut scattered = Scattered::default();
        (0..=1_000_000).for_each(|i| scattered.push(i));
        let kept: Vec<u32> = scattered.iter().copied().collect();
        assert!(
            kept.is_sorted() && kept.len() <= CAPACITY + 2 && kept.ends_with(&[1_000_000]) && kept[0] == 0
        );
        assert!(kept.windows(2).all(|pair| pair[1] - pair[0] < 512));
        assert!((0..64).all(|phase| kept.iter().filter(|&i| i % 64 == phase).count() > 30));
    }
}
