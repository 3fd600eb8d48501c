//! Holds the steps that `grade` takes within the user's limit, and its search to a second or so.

use crate::base::parallel::in_parallel;
use crate::method::Method;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The substeps that may still be taken.
    pub steps: u64,
    /// What has been spent, in steps of the cheapest method.
    pub work: f64,
    /// Whether something was left undone for want of it.
    pub ran_out: bool,
}

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self { steps, work: 0.0, ran_out: false }
    }

    /// Pays for so many steps at a `cost` each, or else gives `None`.
    pub fn pay(&mut self, steps: u64, cost: f64) -> Option<()> {
        self.ran_out |= steps > self.steps;
        self.steps = self.steps.checked_sub(steps)?;
        self.work += steps as f64 * cost;
        Some(())
    }

    pub fn pay_for(&mut self, method: &Method, steps: u64) -> Option<()> {
        self.pay(steps.saturating_mul(method.recipe.substeps.into()), method.facts.cost.free)
    }

    /// Does a job for each item in parallel, each with an equal share of the steps.
    pub fn share_out<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        most: impl Fn(&T) -> u64 + Sync,
        job: impl Fn(&T, &mut Self) -> R + Sync,
    ) -> Vec<R> {
        let share = self.steps / items.len().max(1) as u64;
        let run = |index: usize| {
            let item = &items[index];
            let (given, mut own) = (share.min(most(item)), Self::new(share.min(most(item))));
            let result = job(item, &mut own);
            (result, given - own.steps, own)
        };
        let done = in_parallel(items.len(), &run);
        let settle = |(result, spent, own): (R, u64, Self)| {
            (self.steps, self.work, self.ran_out) =
                (self.steps - spent, self.work + own.work, self.ran_out || own.ran_out);
            result
        };
        done.into_iter().map(settle).collect()
    }
}
