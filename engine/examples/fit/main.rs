//! Fits the weights of ranking to judged queries. bench/README.md says how to run it.

mod descent;
mod judged;
mod weights;

use std::error::Error;

use judged::Site;
use weights::Vector;

const USAGE: &str = "fit score|fit|validate|ablate [NAME=VALUE]... INDEX:QUERIES.json[:WEIGHT]...";

/// Sites are left out in this many groups.
const FOLDS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let command = arguments.next().ok_or(USAGE)?;
    let (mut start, mut sites) = (Vector::in_use(), Vec::new());
    for argument in arguments {
        match argument.split_once('=') {
            Some((name, value)) => start.set(name, value.parse()?)?,
            None => judged::add(&mut sites, &argument)?,
        }
    }
    let mut sites: Vec<&mut Site> = sites.iter_mut().collect();
    match command.as_str() {
        "score" => print_scores(&mut sites, &start),
        "fit" => {
            let fitted = descent::fit(&mut sites, &start);
            print_scores(&mut sites, &fitted);
            println!("{fitted}");
        }
        "validate" => validate(&mut sites, &start),
        "ablate" => ablate(&mut sites, &start),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn print_scores(sites: &mut [&mut Site], weights: &Vector) {
    for site in sites {
        site.record(weights);
        for (set, mrr) in site.scores(weights) {
            println!("{mrr:.3} {}", set.name);
        }
    }
}

/// Scores each site with weights that were fitted without it. The weights in use have seen every
/// site, so each fit starts from ones that know nothing.
fn validate(sites: &mut [&mut Site], in_use: &Vector) {
    for fold in 0..FOLDS {
        let numbered = sites.iter_mut().map(|site| &mut **site).enumerate();
        let (left_out, kept): (Vec<_>, Vec<_>) = numbered.partition(|it| it.0 % FOLDS == fold);
        let [mut left_out, mut kept]: [Vec<_>; 2] =
            [left_out, kept].map(|part| part.into_iter().map(|it| it.1).collect());
        let fitted = descent::fit(&mut kept, &in_use.uninformed());
        print_scores(&mut left_out, &fitted);
    }
}

/// Prints what the mean MRR gains with each weight at 0 and at 1, and the set that loses most.
fn ablate(sites: &mut [&mut Site], weights: &Vector) {
    sites.iter_mut().for_each(|site| site.record(weights));
    let mut scores = |weights: &Vector| -> Vec<(String, f32, f32)> {
        let scores = sites.iter_mut().flat_map(|site| site.scores(weights));
        let rows = scores.map(|(set, mrr)| (set.name.clone(), set.weight, mrr));
        rows.collect()
    };
    let before = scores(weights);
    let total: f32 = before.iter().map(|row| row.1).sum();
    for position in weights.fitted() {
        print!("{:18}", weights.names[position]);
        for value in [0.0, 1.0] {
            let mut changed = weights.clone();
            changed.values[position] = value;
            let after = scores(&changed);
            let gains = (before.iter().zip(after)).map(|(old, new)| (old, new.2 - old.2));
            let mean = gains.clone().map(|(old, gain)| old.1 * gain).sum::<f32>() / total;
            let (worst, loss) = gains.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a set");
            print!(" at {value}: {mean:+.4} ({loss:+.3} {:20})", worst.0);
        }
        println!();
    }
}
