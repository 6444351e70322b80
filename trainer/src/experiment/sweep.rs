//! From a step's table to one for each point of its sweep.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

/// The value that a swept setting has in one run.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// Keys and indices, between dots.
    pub path: String,
    pub value: Value,
}

impl Choice {
    pub fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    pub fn number(&self) -> Option<f64> {
        let whole = self.value.as_integer().map(|whole| whole as f64);
        whole.or(self.value.as_float())
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::String(text) => write!(f, "{} = {text}", self.name()),
            value => write!(f, "{} = {value}", self.name()),
        }
    }
}

pub fn describe<'a>(choices: impl IntoIterator<Item = &'a Choice>) -> String {
    let each: Vec<_> = choices.into_iter().map(Choice::to_string).collect();
    each.join(", ")
}

/// Every way to take one item from each list.
pub fn combinations<T: Clone>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.into_iter().fold(vec![Vec::new()], |starts, list| {
        let longer = starts.iter().flat_map(|start| {
            list.iter()
                .map(move |item| [start, std::slice::from_ref(item)].concat())
        });
        longer.collect()
    })
}

pub fn expand(
    settings: &Table,
    sweep: &BTreeMap<String, Vec<Value>>,
) -> Result<Vec<(Table, Vec<Choice>)>> {
    let mut axes = Vec::new();
    for (path, values) in sweep {
        ensure!(!values.is_empty(), "the sweep of `{path}` has no values");
        let choice = |value: &Value| Choice {
            path: path.clone(),
            value: value.clone(),
        };
        axes.push(values.iter().map(choice).collect());
    }
    let point = |choices: Vec<Choice>| {
        let mut table = Value::Table(settings.clone());
        for Choice { path, value } in &choices {
            *entry(&mut table, path).with_context(|| format!("cannot sweep `{path}`"))? =
                value.clone();
        }
        Ok((table.try_into()?, choices))
    };
    combinations(axes).into_iter().map(point).collect()
}

/// Makes the tables on the way, if need be.
fn entry<'a>(mut value: &'a mut Value, path: &str) -> Result<&'a mut Value> {
    for key in path.split('.') {
        value = match value {
            Value::Table(table) => table.entry(key).or_insert(Table::new().into()),
            Value::Array(items) => (key.parse::<usize>().ok())
                .and_then(|index| items.get_mut(index))
                .with_context(|| format!("the list has no item {key}"))?,
            other => bail!("{other} has no part `{key}`"),
        };
    }
    Ok(value)
}

/// Lays `own` over `settings`. Tables are merged, and other values replaced.
pub fn overlay(settings: &mut Table, own: &Table) {
    for (key, value) in own {
        match (settings.get_mut(key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => overlay(under, over),
            _ => drop(settings.insert(key.clone(), value.clone())),
        }
    }
}
