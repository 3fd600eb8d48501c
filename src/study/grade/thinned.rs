//! An even selection from a stream of unknown length.

/// Stores at most `most` evenly spread items of a stream of unknown length, and the last.
pub(super) struct Thinned<T> {
    stored: Vec<T>,
    last: Option<T>,
    stride: usize,
    pub seen: usize,
    most: usize,
}

impl<T> Thinned<T> {
    pub fn new(most: usize) -> Self {
        Self { stored: Vec::new(), last: None, stride: 1, seen: 0, most }
    }

    pub fn push(&mut self, item: T) {
        if self.stored.len() >= self.most && self.seen.is_multiple_of(self.stride) {
            let mut is_even = false;
            self.stored.retain(|_| {
                is_even = !is_even;
                is_even
            });
            self.stride *= 2;
        }
        self.last = Some(item);
        if self.seen.is_multiple_of(self.stride) {
            self.stored.extend(self.last.take());
        }
        self.seen += 1;
    }

    pub fn finish(self) -> Vec<T> {
        self.stored.into_iter().chain(self.last).collect()
    }
}

/// At most `most` of the items, evenly spread, with the first and the last.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
}
