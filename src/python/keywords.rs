//! The keyword arguments of a call. Each is read by whatever needs it, and one that is left over is refused.

use std::{fmt::Display, str::FromStr};

use pyo3::{prelude::*, types::PyDict};

use super::{
    errors::wrong_type,
    values::{Value, natural, parsed},
};
use crate::{
    Topology, UBig,
    base::{Rule, RuleString},
    source::one_grid,
    strings::spelling,
};

pub type Dict<'py> = Bound<'py, PyDict>;

pub struct Keywords<'a, 'py> {
    given: &'a Dict<'py>,
    known: Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub struct RuleAndGrid {
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
}

impl<'a, 'py> Keywords<'a, 'py> {
    pub fn of(given: &'a Dict<'py>) -> Self {
        Self { given, known: Vec::new() }
    }

    /// `None` stands for the default.
    pub fn read<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&str, &Value<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        if self.given.is_empty() {
            return Ok(None);
        }
        self.known.push(name);
        let value = self.given.get_item(name)?.filter(|value| !value.is_none());
        value.map(|value| read(name, &value)).transpose()
    }

    pub fn parse_with<T, E: Display>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.read(name, |name, value| parsed(name, value, parse))
    }

    pub fn parse<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        self.parse_with(name, str::parse)
    }

    /// The package has made it a list.
    pub fn parse_each<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> PyResult<Vec<T>> {
        let all = self.read(name, |name, list| {
            list.try_iter()?.map(|value| parsed(name, &value?, str::parse)).collect()
        });
        all.map(Option::unwrap_or_default)
    }

    pub fn count(&mut self, name: &'static str) -> PyResult<Option<UBig>> {
        self.read(name, natural)
    }

    /// A count that an option of the command holds to a range.
    pub fn count_with<T, E: Display>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.read(name, |name, value| natural(name, value).and_then(|_| parsed(name, value, parse)))
    }

    pub fn flag(&mut self, name: &'static str) -> PyResult<bool> {
        Ok(self.read(name, |_, value| value.is_truthy())?.unwrap_or(false))
    }

    pub fn rule_and_grid(&mut self) -> PyResult<RuleAndGrid> {
        let rule = self.parse::<RuleString>("rule")?;
        let topology = one_grid(self.parse("topology")?, rule)?;
        Ok(RuleAndGrid { rule: rule.map(|rule| rule.rule), topology })
    }

    pub fn finish(self) -> PyResult<()> {
        for (name, _) in self.given {
            let name = name.to_string();
            if !self.known.contains(&name.as_str()) {
                let nearest = spelling::nearest(&name, self.known.iter().copied());
                let hint =
                    nearest.map(|name| format!("; did you mean '{name}'?")).unwrap_or_default();
                return Err(wrong_type(format_args!("unexpected keyword argument '{name}'{hint}")));
            }
        }
        Ok(())
    }
}
