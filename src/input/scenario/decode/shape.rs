//! What the data types allow at a path, whether or not a file gives a value there.
//!
//! The derived `Deserialize` is led down the path, and stopped as soon as it says what it wants at
//! the end. So there is no second list of fields to keep up to date.

use std::fmt;
use std::iter::once;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, Visitor};

use crate::input::scenario::data::{Document, Setup, Solid};

/// The kind of value that belongs at a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::scenario) enum Shape {
    /// `(name: value, …)`, with these names.
    Fields(&'static [&'static str]),
    /// A vector of this length.
    Components(usize),
    /// A list of any length.
    List,
    /// One of these forms. What is inside depends on which, and the file names none of them.
    Forms(&'static [&'static str]),
    Text,
    /// A number, a flag or a bare name.
    Single,
}

/// One step down a path: the name before the brackets, if any, and the field or position taken in them.
pub(in crate::input::scenario) type Step<'a> = (&'a str, &'a str);

/// The shape of the value that `steps` lead to, when it begins with the name `head`.
pub(in crate::input::scenario) fn shape(steps: &[Step], head: &str) -> Shape {
    let probe = Probe { steps, last_head: head };
    // The leading `Scenario` may be left out.
    let stopped = match probe.head() {
        "" => Setup::<Solid>::deserialize(probe).err(),
        _ => Document::deserialize(probe).err(),
    };
    stopped.unwrap_or(Shape::Single)
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    steps: &'a [Step<'a>],
    last_head: &'a str,
}

/// A probe never gives a value: the shape travels out as serde's error.
type Stopped<T> = Result<T, Shape>;

impl<'a> Probe<'a> {
    fn head(self) -> &'a str {
        self.steps.first().map_or(self.last_head, |(head, _)| head)
    }

    /// The next field or position with its probe. At the end of the path, stops with `shape`.
    fn descend(self, shape: Shape) -> Stopped<(&'a str, Self)> {
        let ((_, step), steps) = self.steps.split_first().ok_or(shape)?;
        Ok((step, Self { steps, ..self }))
    }

    /// All the items of a vector or a list have one type, so the first stands for any.
    fn item<'de, V: Visitor<'de>>(self, shape: Shape, visitor: V) -> Stopped<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(once(self.descend(shape)?.1)))
    }

    fn field<'de, V: Visitor<'de>>(self, known: &'static [&'static str], visitor: V) -> Stopped<V::Value> {
        visitor.visit_map(MapDeserializer::new(once(self.descend(Shape::Fields(known))?)))
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Shape;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Stopped<V::Value> {
        Err(Shape::Single)
    }

    fn deserialize_string<V: Visitor<'de>>(self, _: V) -> Stopped<V::Value> {
        Err(Shape::Text)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
        self.item(Shape::List, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Stopped<V::Value> {
        self.item(Shape::Components(count), visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        count: usize,
        visitor: V,
    ) -> Stopped<V::Value> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Stopped<V::Value> {
        self.field(known, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Stopped<V::Value> {
        if !known.contains(&self.head()) {
            return Err(Shape::Forms(known));
        }
        visitor.visit_enum(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        map identifier ignored_any
    }
}

impl<'de> de::EnumAccess<'de> for Probe<'_> {
    type Error = Shape;
    type Variant = Self;

    fn variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Stopped<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::StrDeserializer::<Shape>::new(self.head()))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Shape;

    fn unit_variant(self) -> Stopped<()> {
        Err(Shape::Single)
    }

    fn newtype_variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Stopped<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Stopped<V::Value> {
        self.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        known: &'static [&'static str],
        visitor: V,
    ) -> Stopped<V::Value> {
        self.field(known, visitor)
    }
}

impl IntoDeserializer<'_, Shape> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Shape {}

impl de::Error for Shape {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Single
    }
}
