//! Sorting and grouping, for lists that are not on a hot path.
//!
//! The standard sort is compiled anew for each type and order, also where a `BTreeMap` or `BTreeSet`
//! is collected. Those copies would be a sixth of this crate's build, so these functions share one.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;

/// In order, and each once. Of equal items, the first stays.
pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = sorted_by(items, T::cmp);
    items.dedup();
    items
}

/// Items with equal keys keep their order.
pub(crate) fn sorted_by_key<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    sorted_by(items, |a, b| key(a).cmp(&key(b)))
}

/// Equal items keep their order.
pub(crate) fn sorted_by<T>(items: impl IntoIterator<Item = T>, order: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    let swaps = sorting_swaps(items.len(), &|a, b| order(&items[a], &items[b]));
    swaps.into_iter().enumerate().for_each(|(place, other)| items.swap(place, other));
    items
}

/// For each place in turn, the one to swap it with.
fn sorting_swaps(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = (0..count).sorted_by(|&a, &b| order(a, b)).collect_vec();
    for place in 0..count {
        // An item that stood in an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// The keys in order, each with its values as they came.
pub(crate) fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in sorted_by(pairs, |a, b| a.0.cmp(&b.0)) {
        match groups.last_mut() {
            Some((latest, values)) if *latest == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// What `collect` would give.
pub(crate) fn map_of<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(pairs);
    map
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::seeded;

    proptest::proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn the_order_is_that_of_the_standard_sort(pairs: Vec<(bool, u8)>) {
            let expected = pairs.iter().copied().sorted_by_key(|pair| pair.0).collect_vec();
            assert_eq!(sorted_by_key(pairs.clone(), |pair| pair.0), expected);

            let groups = grouped(pairs);
            assert!(groups.iter().map(|group| group.0).all_unique());
            let ungrouped = groups.iter().flat_map(|(key, values)| values.iter().map(|&value| (*key, value)));
            assert_eq!(ungrouped.collect_vec(), expected);
        }
    }
}
