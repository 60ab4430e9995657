//! Maximises a smooth MRR. Each round takes the logarithms of the scores as linear in the weights,
//! and climbs within a region where that holds.

use crate::judged::Site;
use crate::weights::Vector;

const ROUNDS: usize = 8;
const STEPS: usize = 40;
/// The change by which a slope is measured, and the most in one round.
const PROBE: f32 = 0.1;
const REACH: f32 = 0.5;
/// Scores that differ by about this share count as half in order.
const SOFTNESS: f32 = 0.05;
/// Holds back a change that gains little.
const DAMPING: f32 = 0.004;

/// One query's candidates.
struct Sample {
    weight: f32,
    rights: Vec<bool>,
    logarithms: Vec<f32>,
    /// For each weight, how each of those changes with it.
    slopes: Vec<Vec<f32>>,
}

pub fn fit(sites: &mut [&mut Site], start: &Vector) -> Vector {
    let mut vector = start.clone();
    for round in 0..ROUNDS {
        if round % 3 == 0 {
            sites.iter_mut().for_each(|site| site.record(&vector));
        }
        let fitted = vector.fitted();
        let changes = climb(&linearise(sites, &vector), fitted.len());
        for (position, change) in fitted.into_iter().zip(changes) {
            vector = moved(&vector, position, change);
        }
    }
    vector
}

/// A change is a share of the number, so that small and large ones move alike.
fn moved(vector: &Vector, position: usize, change: f32) -> Vector {
    let mut vector = vector.clone();
    let vector_most = vector.most(position);
    let value = &mut vector.values[position];
    *value = (*value + change * (*value + 0.05)).clamp(0.001, vector_most);
    vector
}

fn linearise(sites: &mut [&mut Site], vector: &Vector) -> Vec<Sample> {
    let sets = sites.iter().flat_map(|site| &site.sets);
    let total: f32 = sets.map(|set| set.weight).sum();
    let mut samples = Vec::new();
    for site in sites {
        let first = samples.len();
        for set in &site.sets {
            samples.extend(set.replays.iter().map(|(_, rights)| Sample {
                weight: set.weight / total / set.replays.len() as f32,
                rights: rights.clone(),
                logarithms: Vec::new(),
                slopes: Vec::new(),
            }));
        }
        for (sample, logarithms) in samples[first..].iter_mut().zip(logarithms(site, vector)) {
            sample.logarithms = logarithms;
        }
        for position in vector.fitted() {
            let probed = logarithms(site, &moved(vector, position, PROBE));
            for (sample, probed) in samples[first..].iter_mut().zip(probed) {
                let pairs = probed.iter().zip(&sample.logarithms);
                let slopes = pairs.map(|(new, old)| (new - old) / PROBE).collect();
                sample.slopes.push(slopes);
            }
        }
    }
    samples.retain(|sample| sample.rights.contains(&true));
    samples
}

/// Of the scores of each query's candidates.
fn logarithms(site: &mut Site, vector: &Vector) -> Vec<Vec<f32>> {
    site.apply(vector);
    let replays = site.sets.iter_mut().flat_map(|set| &mut set.replays);
    let scores = replays.map(|(replay, _)| replay.scores(&site.index));
    (scores.map(|it| it.iter().map(|score| score.max(1e-6).ln()).collect())).collect()
}

/// The best change of each weight, by gradient ascent with Adam's step sizes.
fn climb(samples: &[Sample], weights: usize) -> Vec<f32> {
    let (mut changes, mut squares) = (vec![0.0; weights], vec![0.0; weights]);
    for step in 0..STEPS {
        let mut gradient: Vec<f32> = changes.iter().map(|it| -DAMPING * it).collect();
        for sample in samples {
            sample.add_gradient(&changes, &mut gradient);
        }
        let rate = 0.06 * (1.0 - step as f32 / STEPS as f32);
        for ((change, square), slope) in changes.iter_mut().zip(&mut squares).zip(gradient) {
            *square += (slope * slope - *square) / (step + 1).min(10) as f32;
            *change = f32::clamp(
                *change + rate * slope / (square.sqrt() + 1e-9),
                -REACH,
                REACH,
            );
        }
    }
    changes
}

impl Sample {
    /// Of the reciprocal of a soft count of the wrong pages above the best right one.
    fn add_gradient(&self, changes: &[f32], gradient: &mut [f32]) {
        let mut scores = self.logarithms.clone();
        for (slopes, change) in self.slopes.iter().zip(changes) {
            (scores.iter_mut().zip(slopes)).for_each(|(score, slope)| *score += slope * change);
        }
        let rights = (0..scores.len()).filter(|&hit| self.rights[hit]);
        let best = rights.max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        let best = best.expect("a sample has a right page");
        let (mut rank, mut pulls) = (1.0, vec![0.0; scores.len()]);
        for hit in (0..scores.len()).filter(|&hit| !self.rights[hit]) {
            let above = 1.0 / (1.0 + ((scores[best] - scores[hit]) / SOFTNESS).exp());
            rank += above;
            pulls[hit] = -above * (1.0 - above) / SOFTNESS;
            pulls[best] -= pulls[hit];
        }
        for (total, slopes) in gradient.iter_mut().zip(&self.slopes) {
            let pull: f32 = slopes.iter().zip(&pulls).map(|(a, b)| a * b).sum();
            *total += self.weight * pull / (rank * rank);
        }
    }
}
