//! Any request to a sound index gives a sound result, or is refused for what it asks.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use timra_engine::format::envelope::BlockId;
use timra_engine::search::{Filter, Index, Request};
use timra_engine::{Error, Host};
use timra_fuzz::{SITES, search};

type Range = (String, String);

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    is_tiny: bool,
    options: Option<Options>,
    query: &'a [u8],
}

#[derive(Arbitrary, Debug)]
struct Options {
    limit: u32,
    offset: u32,
    /// Each with its values, its ranges, and whether it is negated.
    filters: Vec<(Name, Vec<String>, Vec<Range>)>,
    sort: Option<(Name, bool)>,
    facets: Vec<Name>,
    language: String,
    within: Option<u32>,
    explain: bool,
}

#[derive(Arbitrary, Debug)]
enum Name {
    Size,
    Date,
    Lang,
    Other(String),
}

impl Name {
    fn text(self) -> String {
        match self {
            Self::Size => "size".into(),
            Self::Date => "date".into(),
            Self::Lang => "lang".into(),
            Self::Other(name) => name,
        }
    }
}

impl Options {
    fn request(self) -> Request {
        let filters = self.filters.into_iter();
        let filters = filters.map(|(name, values, ranges)| Filter {
            name: name.text(),
            values,
            ranges,
        });
        let sort = |(name, descends): (Name, bool)| "-".repeat(descends.into()) + &name.text();
        Request {
            limit: self.limit,
            offset: self.offset,
            filters: filters.collect(),
            sort: self.sort.map(sort).unwrap_or_default(),
            facets: self.facets.into_iter().map(Name::text).collect(),
            language: self.language,
            within: self.within,
            explain: self.explain,
            ..Request::default()
        }
    }
}

fuzz_target!(|input: Input<'_>| {
    let site = &SITES[usize::from(input.is_tiny)];
    let plain = Request {
        limit: 3,
        ..Request::default()
    };
    let mut request = input.options.map_or(plain, Options::request);
    request.query = String::from_utf8_lossy(input.query).into_owned();
    let limit = request.limit as usize;

    let root = site.content(BlockId::ROOT).unwrap();
    let mut index = Index::open(site.build, &root, Host::NATIVE).unwrap();
    match search(&mut index, request, &mut |id| site.content(id)) {
        Ok(result) => {
            let hits = result["hits"].as_array().unwrap();
            assert!(hits.len() <= limit, "{result}");
            assert!(hits.len() as u64 <= result["total"].as_u64().unwrap());
            for hit in hits {
                assert!(hit["url"].as_str().unwrap().contains(".html"), "{hit}");
            }
        }
        Err(error) => assert_ne!(error, Error::Damaged),
    }
});
