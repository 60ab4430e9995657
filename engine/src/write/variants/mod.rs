//! Stores the other ways to write the site's words, so that a query needs no tables for them.
//!
//! This comes between the runs and the merge, because it needs the words of the whole site.

mod british;
mod compounds;
mod lexicon;
mod pairs;
mod spellings;

use rayon::prelude::*;

use self::compounds::Compounds;
use self::lexicon::Lexicon;
use self::pairs::Pairs;
use super::io::Failure;
use super::occurrences::Record;
use super::shard::{Share, ShareWriter};
use super::spill::Spill;

/// Returns `shares` and those of their variants.
pub fn add(
    mut shares: Vec<Share>,
    languages: &[String],
    spill: &Spill<'_>,
) -> Result<Vec<Share>, Failure> {
    let Some(shards) = shares.first().map(Share::shards) else {
        return Ok(shares);
    };
    let words = lexicon::distinct_words(&shares, spill)?;
    let lexicon = Lexicon::new(&words, languages);
    let mut signposts = ShareWriter::new(shards);
    let (pairs, compounds) = rayon::join(
        || Pairs::new(&lexicon),
        || {
            spellings::add(&lexicon, &mut signposts);
            Compounds::new(&lexicon, &mut signposts)
        },
    );
    let derive = |share: &Share| {
        let bytes = spill.read(&share.records, share.range(0..shards))?;
        let records: Vec<_> = Record::all(&bytes).collect();
        let mut derived = ShareWriter::new(shards);
        pairs.add(&records, &mut derived);
        compounds.add(&records, &mut derived);
        derived.finish(spill)
    };
    let derived: Vec<_> = shares.par_iter().map(derive).collect::<Result<_, _>>()?;
    shares.extend(derived);
    shares.push(signposts.finish(spill)?);
    Ok(shares)
}
