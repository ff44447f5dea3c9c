//! The rows of a JSON text: an object on each line, or an array of objects.
//!
//! A nested value gets a column with a dotted name. `{"llm": {"model": "a"}}` has `a` in the column
//! `llm.model`, and `{"log": [{"black": 0}, {"black": 4}]}` has the list `[0,4]` in `log.black`.
//! An object with a list of objects under `games` stands for those, and each gets its other values.

use std::collections::{BTreeMap, HashMap};
use std::io;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::column::Column;
use super::dialect::Dialect;
use super::text::Text;
use super::values::{Values, is_invisible};

/// A row may hold a whole conversation.
const MAX_ROW_BYTES: usize = 1 << 26;

const MAX_COLUMNS: usize = 1000;

/// A nested object with more keys is a table by itself, and stays one value.
const MOST_NESTED_KEYS: usize = 50;

/// Reads objects. A key that one of them lacks is an empty value.
#[derive(Default)]
pub(super) struct Json {
    /// The columns so far, in the order in which they came up.
    pub names: Vec<String>,
    /// For each, whether it lies in a list of objects.
    pub are_listed: Vec<bool>,
    places: HashMap<String, usize>,
    pub envelope: Option<Envelope>,
}

/// A column's name and value, and whether it lies in a list of objects.
type Entry = (String, Value, bool);

/// The object around the games that are being read.
#[derive(Clone)]
pub(super) struct Envelope {
    shared: Vec<Entry>,
    games_left: usize,
    /// The position in the text at which it ends.
    end: usize,
}

impl Json {
    pub(super) fn begins(text: &str) -> bool {
        let text = text.trim_start_matches(is_invisible);
        text.strip_prefix('[').map_or(text, str::trim_start).starts_with(['{', ']'])
    }

    /// Reads the next row, and sets its `line`. False at the end of the text.
    pub(super) fn read(
        &mut self,
        text: &mut Text,
        dialect: &Dialect,
        values: &mut Values,
        line: &mut u64,
    ) -> io::Result<bool> {
        let (object, length) = loop {
            if let Some(envelope) = self.envelope.take_if(|envelope| envelope.games_left == 0) {
                text.skip(envelope.end - text.position());
            }
            if !find_object(text)? {
                return Ok(false);
            }
            *line = text.line();
            let (object, length) = parse_object(text)?;
            if self.envelope.is_some() || !self.enter(&object, length, text, dialect) {
                break (object, length);
            }
        };
        text.skip(length);
        let mut entries = columns_of(object);
        if let Some(envelope) = &mut self.envelope {
            envelope.games_left -= 1;
            entries.splice(..0, envelope.shared.iter().cloned());
        }
        self.fill(values, entries).map(|()| true)
    }

    /// If the `object` ahead in the text holds games, moves to the first of them.
    fn enter(
        &mut self,
        object: &Map<String, Value>,
        length: usize,
        text: &mut Text,
        dialect: &Dialect,
    ) -> bool {
        let holds_games = |key: &str| Column::Games.is_called(dialect.renamed(key).as_deref().unwrap_or(key));
        let found = object.iter().filter(|(key, _)| holds_games(key)).find_map(|(key, games)| {
            let games = games.as_array().filter(|games| games.iter().all(Value::is_object))?;
            Some((key, games.len(), start_of_list(&text.rest()[..length], key)?))
        });
        let Some((key, games_left, start)) = found else { return false };
        dialect.meet(key);
        let others = object.iter().filter(|(_, value)| !value.is_array());
        let shared = columns_of(others.map(|(key, value)| (key.clone(), value.clone())).collect());
        self.envelope = Some(Envelope { shared, games_left, end: text.position() + length });
        text.skip(start);
        true
    }

    fn fill(&mut self, values: &mut Values, entries: Vec<Entry>) -> io::Result<()> {
        values.clear();
        for (name, value, is_listed) in entries {
            let place = self.place_of(name, is_listed)?;
            match value {
                Value::Null => {}
                Value::Array(items) if items.is_empty() => {}
                Value::String(value) => values.set(place, &value),
                value => values.set(place, &value.to_string()),
            }
        }
        Ok(())
    }

    fn place_of(&mut self, name: String, is_listed: bool) -> io::Result<usize> {
        if let Some(&place) = self.places.get(&name) {
            return Ok(place);
        }
        if self.names.len() == MAX_COLUMNS {
            return Err(io::Error::other(format!("the keys are past the limit of {MAX_COLUMNS} columns")));
        }
        self.places.insert(name.clone(), self.names.len());
        self.names.push(name);
        self.are_listed.push(is_listed);
        Ok(self.names.len() - 1)
    }
}

/// Where the list under `key` begins in the text of an object.
fn start_of_list(json: &str, key: &str) -> Option<usize> {
    let values: HashMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    Some(values.get(key)?.get().as_ptr().addr() - json.as_ptr().addr())
}

/// Moves to the next object. False at the end of the text.
fn find_object(text: &mut Text) -> io::Result<bool> {
    loop {
        let rest = text.rest().trim_start_matches(|c| is_invisible(c) || matches!(c, '[' | ',' | ']'));
        text.skip(text.rest().len() - rest.len());
        if !text.rest().is_empty() || !text.read_on(MAX_ROW_BYTES)? {
            return Ok(!text.rest().is_empty());
        }
    }
}

/// The object ahead in the text, and its length.
fn parse_object(text: &mut Text) -> io::Result<(Map<String, Value>, usize)> {
    loop {
        let mut objects = serde_json::Deserializer::from_str(text.rest()).into_iter();
        let parsed = objects.next().unwrap_or_else(|| Ok(Map::new()));
        let length = objects.byte_offset();
        match parsed {
            Ok(object) => return Ok((object, length)),
            Err(cause) if cause.is_eof() && text.read_on(MAX_ROW_BYTES)? => {}
            Err(cause) if cause.is_eof() => {
                return Err(io::Error::other("the object is not closed; it may have been cut off"));
            }
            Err(cause) => {
                return Err(io::Error::other(format!("this is no JSON object: {cause} of the object")));
            }
        }
    }
}

fn columns_of(object: Map<String, Value>) -> Vec<Entry> {
    let is_nested = |value: &Value| value.as_object().is_some_and(|keys| keys.len() <= MOST_NESTED_KEYS);
    let mut columns = Vec::new();
    for (key, value) in object {
        let inner = match value {
            Value::Object(object) if is_nested(&value) => columns_of(object),
            Value::Array(items) if !items.is_empty() && items.iter().all(is_nested) => lists_of(items),
            value => {
                columns.push((key, value, false));
                continue;
            }
        };
        columns
            .extend(inner.into_iter().map(|(name, value, listed)| (format!("{key}.{name}"), value, listed)));
    }
    columns
}

/// Turns a list of objects into a list for each of their columns.
fn lists_of(objects: Vec<Value>) -> Vec<Entry> {
    let mut lists: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    let count = objects.len();
    for (index, object) in objects.into_iter().enumerate() {
        let Value::Object(object) = object else { continue };
        for (name, value, _) in columns_of(object) {
            if lists.len() <= MAX_COLUMNS {
                lists.entry(name).or_insert_with(|| vec![Value::Null; count])[index] = value;
            }
        }
    }
    lists.into_iter().map(|(name, list)| (name, Value::Array(list), true)).collect()
}
