//! JSON that people type, read by serde. Letter case does not matter, and an error names the field and quotes it.

use std::fmt::{self, Display};
use std::marker::PhantomData;

use anyhow::{Result, anyhow, ensure};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::util::names::plain_name;
use crate::util::text::{bad_value, quote, whole_number};

/// `name` is what messages call the document.
pub fn read_document<'a, T: Deserialize<'a>>(text: &'a str, name: &str) -> Result<T> {
    let object = serde_json::from_str(text).map_err(|error| syntax_error(text, &error))?;
    read_object(object, name, "")
}

/// An object that is the value of the field `name`.
pub fn read_table<'a, T: Deserialize<'a>>(object: &'a RawValue, name: &str) -> Result<T> {
    read_object(object, name, &format!("{name}."))
}

fn read_object<'a, T: Deserialize<'a>>(object: &'a RawValue, name: &str, prefix: &str) -> Result<T> {
    ensure!(object.get().starts_with('{'), bad_value(name, Scalar::of(object).0, "expected fields in { }"));
    let mut json = serde_json::Deserializer::from_str(object.get());
    let mut track = serde_path_to_error::Track::new();
    let visitor = ObjectVisitor { prefix, target: PhantomData };
    serde_path_to_error::Deserializer::new(&mut json, &mut track).deserialize_map(visitor).map_err(|error| {
        // The position counts from the object's start, not the file's, and the field's name says more.
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
        match track.path().iter().next() {
            Some(field) => anyhow!("{prefix}{} {message}", plain_name(&field.to_string())),
            None => anyhow!("{message}"),
        }
    })
}

pub fn syntax_error(text: &str, error: &serde_json::Error) -> anyhow::Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let start = (0..=error.column().saturating_sub(30).min(line.len())).rfind(|&index| line.is_char_boundary(index));
    anyhow!("not valid JSON: {error}, near {}", quote(line[start.unwrap_or(0)..].trim()))
}

/// A string's content, or any other value as it is written.
pub struct Scalar(pub String);
/// A string.
pub struct Quoted(pub String);
/// `7`, `7.0` or `"7"`.
#[derive(Clone, Copy)]
pub struct Whole(pub u64);
/// A list of strings, in which a bare number stands for its digits.
pub struct Lines(pub Vec<String>);

impl Scalar {
    fn of(json: &RawValue) -> Self {
        Self(serde_json::from_str(json.get()).unwrap_or_else(|_| json.get().to_owned()))
    }
}

impl Quoted {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The error is the rest of a sentence that starts with the field's name.
fn read_value<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expected: &str,
    read: impl FnOnce(&RawValue) -> Option<T>,
) -> Result<T, D::Error> {
    let json = <&RawValue>::deserialize(deserializer)?;
    read(json).ok_or_else(|| D::Error::custom(format!("is {}; expected {expected}", quote(&Scalar::of(json).0))))
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(Self::of)
    }
}

impl<'de> Deserialize<'de> for Quoted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_value(deserializer, "text in quotes", |json| serde_json::from_str(json.get()).ok().map(Self))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_value(deserializer, "a whole number from 0 up", |json| whole_number(&Scalar::of(json).0).map(Self))
    }
}

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_value(deserializer, "a list in [ ]", |json| {
            let items: Vec<Scalar> = serde_json::from_str(json.get()).ok()?;
            Some(Self(items.into_iter().map(|Scalar(text)| text).collect()))
        })
    }
}

struct ObjectVisitor<'a, T> {
    prefix: &'a str,
    target: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<'_, T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(PlainKeys { map, prefix: self.prefix, seen: Vec::new() }))
    }
}

/// Hands serde each key in its plain form, and refuses one that comes twice.
struct PlainKeys<'a, A> {
    map: A,
    prefix: &'a str,
    seen: Vec<String>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for PlainKeys<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        let Some(typed) = self.map.next_key::<String>()? else { return Ok(None) };
        let plain = plain_name(&typed);
        let key = seed.deserialize(StrDeserializer::<UnknownKey>::new(&plain)).map_err(|cause| {
            A::Error::custom(format!("unknown field {}; {cause}", quote(&format!("{}{typed}", self.prefix))))
        })?;
        if self.seen.contains(&plain) {
            return Err(A::Error::custom(format!("{}{plain} is given twice", self.prefix)));
        }
        self.seen.push(plain);
        Ok(Some(key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// Serde's own message would repeat the key without escaping it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UnknownKey(String);

impl Error for UnknownKey {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self(format!("expected one of {}", expected.join(", ")))
    }

    fn unknown_variant(key: &str, expected: &'static [&'static str]) -> Self {
        Self::unknown_field(key, expected)
    }
}
