use super::*;
use crate::{Key, Outcome, Player};

fn key(number: u64) -> Fingerprint {
    Key::salted(number).fingerprint()
}

fn bounds(number: u64) -> Bounds {
    Bounds::from_bits(1 + number % 5)
}

#[test]
fn growing_keeps_most_entries() {
    let table = Table::with_mib(7).unwrap().0;
    let first = table.in_use.load(Relaxed);
    for number in 0..200_000 {
        table.put(key(number), bounds(number), 1);
        table.count_stores(1);
    }
    assert!(first < 1024 && table.in_use.load(Relaxed) == 7 * BUCKETS_PER_MIB);
    let kept = (0..200_000).filter(|&number| table.get(key(number)) == bounds(number));
    assert!(kept.count() > 165_000);
}

#[test]
fn costly_results_outlive_cheap_ones() {
    let table = Table::with_entries(4).unwrap().0;
    table.put(key(0), bounds(0), 1000);
    (1..100).for_each(|number| table.put(key(number), bounds(number), 3));
    assert_eq!(table.get(key(0)), bounds(0));
    assert_eq!(table.get(key(99)), bounds(99));
    assert_eq!(table.get(key(50)), Bounds::UNKNOWN);
}

#[test]
fn two_bounds_make_a_draw() {
    let table = Table::with_entries(4).unwrap().0;
    for player in Player::BOTH {
        table.put(key(0), Bounds::at_most(0).seen_by(player), 1);
    }
    assert_eq!(table.get(key(0)).outcome(), Some(Outcome::Draw));
}

#[test]
fn halves_of_two_writes_match_neither() {
    let table = Table::with_entries(4).unwrap().0;
    table.put(key(1), bounds(1), 1);
    let slot = &table.memory.bucket(0)[0];
    for other in [Entry::new(key(2), bounds(2), 1), Entry::new(key(1), bounds(2), 1)] {
        slot[1].store(other.1, Relaxed);
        assert_eq!([table.get(key(1)), table.get(key(2))], [Bounds::UNKNOWN; 2]);
    }
}

#[test]
fn contending_threads_never_read_a_wrong_result() {
    for (entries, keys) in [(4, 16), (1 << 16, 1 << 17)] {
        let table = Table::with_entries(entries).unwrap().0;
        std::thread::scope(|scope| {
            for seed in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    let mut rng = fastrand::Rng::with_seed(seed);
                    let mut hits = 0;
                    for _ in 0..200_000 {
                        let (written, read) = (rng.u64(..keys), rng.u64(..keys));
                        table.put(key(written), bounds(written), rng.u64(..64));
                        table.count_stores(1);
                        let found = table.get(key(read));
                        assert!(found == bounds(read) || found == Bounds::UNKNOWN);
                        hits += u32::from(found == bounds(read));
                    }
                    assert!(hits > 1000);
                });
            }
        });
    }
}

#[test]
fn an_impossible_size_is_an_error() {
    for mib in [1 << 40, usize::MAX] {
        assert_eq!(Table::with_mib(mib).err(), Some(Error::OutOfMemory(mib)));
    }
}
