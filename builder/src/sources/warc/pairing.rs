//! Finds the request that each capture answers. The two may come in either order, far apart, and
//! in different files.

use foldhash::{HashMap, HashSet};

/// What ties a record to the others of its fetch. IDs and addresses are hashes.
pub struct Ties {
    pub id: Option<u64>,
    pub concurrent_to: Box<[u64]>,
    pub address: u64,
    pub date: u64,
    /// Its position among all records.
    pub order: usize,
}

/// Calls `pair` with the index of a request and that of its capture, for every such pair.
pub fn pair(requests: &[Ties], captures: &[Ties], mut pair: impl FnMut(usize, usize)) {
    // By a request's own ID, and by the IDs that it names.
    let (mut by_id, mut by_named) = (HashMap::default(), HashMap::default());
    for (at, request) in requests.iter().enumerate() {
        by_id.extend(request.id.map(|id| (id, at)));
        by_named.extend(request.concurrent_to.iter().map(|&id| (id, at)));
    }
    let mut tied = HashSet::default();
    let mut untied = Vec::new();
    for (at, capture) in captures.iter().enumerate() {
        let named = capture.concurrent_to.iter().filter_map(|id| by_id.get(id));
        let naming = capture.id.and_then(|id| by_named.get(&id));
        let mut found = named.chain(naming).peekable();
        if found.peek().is_none() {
            untied.push(at);
        }
        for &request in found {
            tied.insert(request);
            pair(request, at);
        }
    }

    // `WARC-Concurrent-To` is optional. Without it, the address and the order decide.
    let mut by_address = HashMap::<u64, (Vec<usize>, Vec<usize>)>::default();
    for at in (0..requests.len()).filter(|at| !tied.contains(at)) {
        let (asked, _) = by_address.entry(requests[at].address).or_default();
        asked.push(at);
    }
    for at in untied {
        if let Some((_, answered)) = by_address.get_mut(&captures[at].address) {
            answered.push(at);
        }
    }
    for (asked, answered) in by_address.into_values() {
        for (nth, &request) in asked.iter().enumerate() {
            if asked.len() == answered.len() {
                pair(request, answered[nth]);
                continue;
            }
            // A record is missing. Unless their dates tell, it counts for both of its neighbours.
            let Ties { order, date, .. } = requests[request];
            let next = answered.partition_point(|&at| captures[at].order < order);
            let near = &answered[next.saturating_sub(1)..answered.len().min(next + 1)];
            let is_dated = near.iter().any(|&at| captures[at].date == date);
            for &at in near {
                if !is_dated || captures[at].date == date {
                    pair(request, at);
                }
            }
        }
    }
}
