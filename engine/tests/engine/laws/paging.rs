//! Pages of results join into one list.

use timra_engine::search::Request;

use super::corpus::SAMPLES;
use super::queries::Queries;
use super::results::{assert_total, everything, is_exact, numbers};

#[test]
fn pages_of_any_size_join_into_the_whole_list() {
    for (seed, sample) in (600..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        let mut texts = vec!["con".to_owned(), "kettle shipping ".into()];
        texts.extend((0..10).map(|_| queries.query().text));
        let mut deepened = 0;
        for (number, text) in texts.iter().enumerate() {
            let whole = Request {
                sort: if number == 2 { "price" } else { "" }.into(),
                ..everything(text)
            };
            let expected = numbers(&sample.site.visit(whole.clone()).result);
            let context = format!("{text:?} with {}", sample.shape);
            let (mut joined, mut exactness) = (Vec::new(), Vec::new());
            loop {
                let limit = 1 + queries.dice.below(4 + joined.len());
                let facets = queries.dice.one_in(4) && !joined.is_empty();
                let request = Request {
                    offset: joined.len() as u32,
                    limit: limit as u32,
                    facets: Vec::from_iter(facets.then(|| "topic".into())),
                    ..whole.clone()
                };
                let result = sample.site.visit(request).result;
                assert_total(&result, expected.len(), &context);
                exactness.push(is_exact(&result));
                joined.extend(numbers(&result));
                if numbers(&result).len() < limit {
                    break;
                }
            }
            assert_eq!(joined, expected, "{context}");
            deepened += usize::from(exactness.windows(2).any(|pair| pair == [false, true]));
        }
        assert!(deepened > 0 || !sample.has_long_lists, "{}", sample.shape);
    }
}
