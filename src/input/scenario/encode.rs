//! A scenario's data as compact RON.
//!
//! ron's own serializer writes 1e-9 as 0.000000001, and it is slow to compile: it has a large
//! function for each type of field.

use std::fmt::{self, Display, Write};

use serde::ser::{self, Impossible, Serialize, Serializer};

use super::data::Document;

pub(super) fn encode(document: &Document) -> Result<String, fmt::Error> {
    let mut writer = Writer { text: String::new(), depth: 0 };
    document.serialize(&mut writer).map(|()| writer.text)
}

/// More brackets than can be read back. Stopping here keeps the stack small.
const MOST_DEPTH: usize = 200;

struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn scalar(&mut self, value: &dyn Display) -> fmt::Result {
        write!(self.text, "{value}")
    }

    fn open(&mut self, name: &str, bracket: char) -> Result<&mut Self, fmt::Error> {
        self.depth += 1;
        write!(self.text, "{name}{bracket}")?;
        if self.depth > MOST_DEPTH { Err(fmt::Error) } else { Ok(self) }
    }

    /// Makes the value from the byte `start` on into a form. A vector or a struct shares the form's brackets.
    fn name_form(&mut self, start: usize, name: &str) -> fmt::Result {
        let value = self.text.split_off(start);
        if value.starts_with('(') {
            write!(self.text, "{name}{value}")
        } else {
            write!(self.text, "{name}({value})")
        }
    }
}

/// Refuses the kinds of value that the data does not have.
macro_rules! unused {
    ($($method:ident $(<$generic:ident>)? ($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method$(<$generic: Serialize + ?Sized>)?(self, $(_: $argument),*) -> Result<$result, fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

type Unused = Impossible<(), fmt::Error>;
type Opened<'a> = Result<&'a mut Writer, fmt::Error>;

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeTupleStruct = Unused;
    type SerializeTupleVariant = Unused;
    type SerializeMap = Unused;

    fn serialize_bool(self, value: bool) -> fmt::Result {
        self.scalar(&value)
    }

    fn serialize_u32(self, value: u32) -> fmt::Result {
        self.scalar(&value)
    }

    /// In the fewest digits that read back exactly.
    fn serialize_f64(self, value: f64) -> fmt::Result {
        let is_plain = value == 0.0 || (1e-4..1e9).contains(&value.abs());
        if is_plain { self.scalar(&value) } else { self.scalar(&format_args!("{value:e}")) }
    }

    fn serialize_str(self, text: &str) -> fmt::Result {
        self.scalar(&format_args!("{text:?}"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> fmt::Result {
        self.scalar(&name)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> fmt::Result {
        let start = self.text.len();
        value.serialize(&mut *self)?;
        self.name_form(start, name)
    }

    fn serialize_seq(self, _: Option<usize>) -> Opened<'a> {
        self.open("", '[')
    }

    fn serialize_tuple(self, _: usize) -> Opened<'a> {
        self.open("", '(')
    }

    fn serialize_struct(self, _: &str, _: usize) -> Opened<'a> {
        self.open("", '(')
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &str, _: usize) -> Opened<'a> {
        self.open(name, '(')
    }

    unused! {
        serialize_i8(i8) -> (); serialize_i16(i16) -> (); serialize_i32(i32) -> (); serialize_i64(i64) -> ();
        serialize_u8(u8) -> (); serialize_u16(u16) -> (); serialize_u64(u64) -> (); serialize_f32(f32) -> ();
        serialize_char(char) -> (); serialize_bytes(&[u8]) -> (); serialize_none() -> (); serialize_unit() -> ();
        serialize_unit_struct(&str) -> (); serialize_newtype_struct<T>(&str, &T) -> ();
        serialize_tuple_struct(&str, usize) -> Unused; serialize_tuple_variant(&str, u32, &str, usize) -> Unused;
        serialize_map(Option<usize>) -> Unused;
    }
}

/// serde has a trait for the entries of each kind of brackets. Only fields have a `name`.
macro_rules! entries {
    ($kind:ident, $method:ident($($name:ident)?), $closing:literal) => {
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = fmt::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> fmt::Result {
                $(self.text.extend([$name, ":"]);)?
                value.serialize(&mut **self)?;
                self.text.write_char(',')
            }

            fn end(self) -> fmt::Result {
                self.depth -= 1;
                self.text.write_char($closing)
            }
        }
    };
}

entries!(SerializeSeq, serialize_element(), ']');
entries!(SerializeTuple, serialize_element(), ')');
entries!(SerializeStruct, serialize_field(name), ')');
entries!(SerializeStructVariant, serialize_field(name), ')');
