//! Hands a file's values to the derived `Deserialize` of the data types.
//!
//! ron's own deserializer would refuse spellings that scenarios allow, such as a vector in square
//! brackets, a list in round ones, or `Some(…)` on any field. Its errors also have no remedy.

mod cursor;
mod shape;

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::syntax::{Source, Value};
use crate::base::error::{Error, Result};
use cursor::Cursor;
pub(super) use shape::{Shape, Step, shape};

pub(super) fn decode<T: DeserializeOwned>(source: &Source, root: &Value) -> Result<T> {
    let root = Cursor::root(source, root);
    T::deserialize(root).map_err(|refusal| refusal.at(root))
}

/// An error on its way out through serde, whose own complaints have no place yet.
#[derive(Debug)]
enum Refusal {
    Placed(Error),
    MissingField(&'static str),
    Other(String),
}

type Decoded<T> = std::result::Result<T, Refusal>;

impl Refusal {
    fn at(self, cursor: Cursor) -> Error {
        match self {
            Self::Placed(error) => error,
            Self::MissingField(name) => cursor.missing(name),
            Self::Other(message) => cursor.error(message, "`polhode new` prints a scenario to start from"),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Placed(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Refusal {}

impl de::Error for Refusal {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::MissingField(name)
    }
}

impl<'de> Deserializer<'de> for Cursor<'_> {
    type Error = Refusal;

    /// Only a rate does not say what it expects, since it may be a number or a form such as `Rpm(3000)`.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        if !self.has_unit() {
            return self.deserialize_f64(visitor);
        }
        match self.form("Rate", &["Deg", "Rpm", "Rad"])? {
            ("Rad", contents) => contents.deserialize_f64(visitor),
            // serde holds a form of an untagged enum as a map with one entry.
            (unit, contents) => {
                visitor.visit_map(MapDeserializer::new([(unit, contents.number()?)].into_iter()))
            }
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_bool(self.scalar("true or false", "`true` or `false`")?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_u32(self.scalar("a whole number", "`1`")?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_string(self.scalar("text in double quotes", "\"like this\"")?)
    }

    /// `Some(…)` and `None` have been dealt with where the fields were read.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(self.list()?))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Decoded<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(self.components(count)?.into_iter()))
    }

    /// The data's only tuple structs are vectors named after their frame.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        frame: &'static str,
        count: usize,
        visitor: V,
    ) -> Decoded<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(self.components_in(frame, count)?.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        visitor
            .visit_map(MapDeserializer::new(self.fields(known)?))
            .map_err(|refusal| refusal.at(self).into())
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        type_name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        visitor.visit_enum(Form::read(self, type_name, known)?)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct map
        identifier ignored_any
    }
}

impl IntoDeserializer<'_, Refusal> for Cursor<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// `Name(…)`, which is a variant of an enum.
struct Form<'a> {
    name: &'a str,
    contents: Cursor<'a>,
}

impl<'a> Form<'a> {
    fn read(cursor: Cursor<'a>, type_name: &str, known: &[&str]) -> Result<Self> {
        cursor.form(type_name, known).map(|(name, contents)| Self { name, contents })
    }
}

impl<'de> de::EnumAccess<'de> for Form<'_> {
    type Error = Refusal;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::StrDeserializer::<Refusal>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Form<'_> {
    type Error = Refusal;

    fn unit_variant(self) -> Decoded<()> {
        match self.contents.value.brackets {
            None => Ok(()),
            Some(_) => Err(self
                .contents
                .error(format!("`{}` takes no values", self.name), "remove the brackets")
                .into()),
        }
    }

    /// A vector or a struct shares the form's brackets: `Body(1, 2, 3)`, `Gravity(from: 1)`.
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<S::Value> {
        seed.deserialize(self.contents)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Decoded<V::Value> {
        self.contents.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        known: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        self.contents.deserialize_struct("", known, visitor)
    }
}
