//! Vectors that have only one sensible frame, which a file may name or leave out.
//!
//! `position: (0, 0, 1)` and `position: World(0, 0, 1)` are the same three numbers. To serde that is
//! a tuple struct called `World`, whose name is optional in RON and absent in JSON.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, SeqAccess, Visitor};

use super::value::Rate;

/// For `deserialize_with`, on a vector in the world frame.
pub(super) fn in_world<'de, D: Deserializer<'de>, V: InFrame>(input: D) -> Result<V, D::Error> {
    V::read("World", input)
}

/// For `deserialize_with`, on a vector in the body frame.
pub(super) fn in_body<'de, D: Deserializer<'de>, V: InFrame>(input: D) -> Result<V, D::Error> {
    V::read("Body", input)
}

/// A value that may be written after the name of its frame.
pub trait InFrame: Sized {
    fn read<'de, D: Deserializer<'de>>(frame: &'static str, input: D) -> Result<Self, D::Error>;
}

impl<T: DeserializeOwned, const N: usize> InFrame for [T; N] {
    fn read<'de, D: Deserializer<'de>>(frame: &'static str, input: D) -> Result<Self, D::Error> {
        input.deserialize_tuple_struct(frame, N, Components(PhantomData))
    }
}

/// An angular rate in the plane is the same in both frames, and names neither.
impl InFrame for Rate {
    fn read<'de, D: Deserializer<'de>>(_: &'static str, input: D) -> Result<Self, D::Error> {
        Self::deserialize(input)
    }
}

impl<V: InFrame> InFrame for Option<V> {
    fn read<'de, D: Deserializer<'de>>(frame: &'static str, input: D) -> Result<Self, D::Error> {
        input.deserialize_option(Optional { frame, vector: PhantomData })
    }
}

struct Components<T, const N: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Components<T, N> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{N} components")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<[T; N], A::Error> {
        let found: Vec<T> =
            std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>()?;
        found.try_into().map_err(|found: Vec<T>| Error::invalid_length(found.len(), &self))
    }
}

struct Optional<V> {
    frame: &'static str,
    vector: PhantomData<V>,
}

impl<'de, V: InFrame> Visitor<'de> for Optional<V> {
    type Value = Option<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an optional vector")
    }

    fn visit_none<E>(self) -> Result<Option<V>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<V>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<Option<V>, D::Error> {
        V::read(self.frame, input).map(Some)
    }
}
