//! Splitting methods: the loads and the free motion alternate, and each part is solved exactly or nearly so.

mod blanes_moan4;
mod blanes_moan6;
mod composition;
mod dmv;
mod dmv_series;
mod no_squish;
mod parts;
mod split2;
mod split4;
mod split6;
mod split_exact;

pub(crate) use blanes_moan4::BlanesMoan4;
pub(crate) use blanes_moan6::BlanesMoan6;
pub(crate) use composition::Composed;
pub(crate) use dmv::Dmv;
pub(crate) use no_squish::NoSquish;
pub(crate) use split_exact::SplitExact;
pub(crate) use split2::Split2;
pub(crate) use split4::Split4;
pub(crate) use split6::Split6;
