//! The engine's weights and factors as one list of named numbers.

use std::fmt;

use serde_json::{Map, Value, from_value, to_value};
use timra_engine::ranking::{self, FACTORS, WEIGHTS};

/// Judged queries say nothing about these, so they are set by design.
const UNFITTED: [&str; 5] = [
    "near",
    "other_language",
    "other_section",
    "synonym",
    "next_correction",
];

#[derive(Clone)]
pub struct Vector {
    pub names: Vec<String>,
    pub values: Vec<f32>,
    /// Where the factors start.
    factors: usize,
}

impl Vector {
    pub fn in_use() -> Self {
        let [weights, factors] = [to_value(*WEIGHTS), to_value(*FACTORS)]
            .map(|it| from_value::<Map<_, _>>(it.expect("numbers serialise")).expect("a struct"));
        let all = || weights.iter().chain(&factors);
        Self {
            names: all().map(|it| it.0.clone()).collect(),
            values: all()
                .map(|it| it.1.as_f64().unwrap_or(0.0) as f32)
                .collect(),
            factors: weights.len(),
        }
    }

    /// The positions of the numbers that are fitted.
    pub fn fitted(&self) -> Vec<usize> {
        let positions = 0..self.names.len();
        (positions.filter(|&it| !UNFITTED.contains(&&*self.names[it]))).collect()
    }

    /// No match is as good as the word itself, and every match scores something.
    pub fn most(&self, position: usize) -> f32 {
        if position < self.factors && self.names[position] != "coverage" {
            f32::MAX
        } else {
            0.95
        }
    }

    pub fn factors(&self) -> &[f32] {
        &self.values[self.factors..]
    }

    /// With every fitted number at one half.
    pub fn uninformed(&self) -> Self {
        let mut vector = self.clone();
        (self.fitted().into_iter()).for_each(|position| vector.values[position] = 0.5);
        vector
    }

    pub fn set(&mut self, name: &str, value: f32) -> Result<(), String> {
        let position = self.names.iter().position(|it| it == name);
        self.values[position.ok_or(format!("no weight is called {name}"))?] = value;
        Ok(())
    }

    /// Makes the engine rank by these.
    pub fn apply(&self) {
        let fields = (self.names.iter().cloned()).zip(self.values.iter().map(|&it| it.into()));
        let object = Value::Object(fields.collect());
        ranking::replace(
            from_value(object.clone()).expect("no weight is missing"),
            from_value(object).expect("no factor is missing"),
        );
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = self.names.iter().zip(&self.values);
        fields.try_for_each(|(name, value)| write!(formatter, "{name}={value:.2} "))
    }
}
