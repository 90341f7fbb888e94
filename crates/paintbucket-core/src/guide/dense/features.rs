//! What each move of a batch would do to the graph, for the network that orders moves.
//!
//! Dearer ways to order moves do not pay. History and killer moves save at best an eighth of the
//! nodes. A graph network of 8 channels and up to 6 layers saves none. Playouts and narrow searches
//! choose clearly better only when they cost more than the proof. Little is left to gain from
//! guessing winners: an order that is told which moves win saves a factor of 2.4.

use solver_engine::network::FEATURES;

use super::{
    batch::{BATCH, Batch, Lanes},
    lanes::{Word, bits, count, when, without_lowest},
};

#[inline(always)]
fn add<W: Word>(total: &mut W, condition: bool) {
    *total = total.wrapping_add(&when(condition, W::one()));
}

#[inline(always)]
fn degrees<W: Word, const N: usize>(rows: &[W; N]) -> [W; N] {
    let mut degrees = [W::zero(); N];
    for lane in 0..N {
        degrees[lane] = count(rows[lane]);
    }
    degrees
}

#[inline(always)]
fn with_degree<W: Word, const N: usize>(degrees: &[W; N], degree: u64) -> W {
    let mut set = W::zero();
    for lane in 0..N {
        set = set | when(degrees[lane] == W::truncate(degree), W::BIT[lane]);
    }
    set
}

impl<W: Word, const N: usize> Batch<'_, W, N> {
    /// A move *merges* its neighbours into a *hub*, which *reaches* their neighbours. A *leaf* has
    /// degree 1 and a *link* degree 2.
    #[inline(always)]
    pub(crate) fn features(&self) -> [Lanes<i16>; FEATURES] {
        let Self { before, played, merged, .. } = *self;
        let ([own, theirs], [own_alive, their_alive]) = (&before.rows, before.alive);
        let (zero, one, lane_bits) = (W::zero(), W::one(), W::BIT);
        let own_degrees = degrees(own);

        let [mut reached, mut twice, mut degree_sum, mut largest, mut largest_left] =
            [[zero; BATCH]; 5];
        for vertex in bits(own_alive) {
            let (bit, row, degree) =
                (lane_bits[vertex % N], own[vertex % N], own_degrees[vertex % N]);
            for lane in 0..BATCH {
                let is_merged = merged[lane] & bit != zero;
                twice[lane] = twice[lane] | reached[lane] & when(is_merged, row);
                reached[lane] = reached[lane] | when(is_merged, row);
                degree_sum[lane] = degree_sum[lane].wrapping_add(&when(is_merged, degree));
                largest[lane] = largest[lane].max(when(is_merged, degree));
                largest_left[lane] = largest_left[lane].max(when(!is_merged, degree));
            }
        }

        let [mut hub_leaves, mut hub_links, mut their_hub, mut ring, mut far] = [[zero; BATCH]; 5];
        for vertex in bits(their_alive) {
            let (bit, row) = (lane_bits[vertex % N], theirs[vertex % N]);
            for lane in 0..BATCH {
                let (rest, is_reached) = (row & !merged[lane], reached[lane] & bit != zero);
                add(&mut hub_leaves[lane], rest == zero);
                add(&mut hub_links[lane], is_reached & (without_lowest(rest) == zero));
                their_hub[lane] = their_hub[lane].max(count(rest));
                ring[lane] = ring[lane] | when(is_reached, rest);
                far[lane] = far[lane] | when(!is_reached, rest);
            }
        }

        let their_degrees = degrees(theirs);
        let (leaves, links) = (with_degree(&own_degrees, 1), with_degree(&own_degrees, 2));
        let (their_leaves, their_links) =
            (with_degree(&their_degrees, 1), with_degree(&their_degrees, 2));
        let (own_count, their_count) = (count(own_alive), count(their_alive));

        let mut features = [[0; BATCH]; FEATURES];
        for lane in 0..BATCH {
            let (bit, merged, degree) = (played[lane], merged[lane], count(merged[lane]));
            // The played vertex counts as reached and as a leaf, and the hub is not among the rest.
            let (reach, rest) = (count(reached[lane]), own_count.wrapping_sub(&degree));
            let values: [W; FEATURES] = [
                degree,
                rest,
                their_count,
                rest.wrapping_add(&their_count) & one,
                reach,
                when(reach == W::truncate(2), one),
                when(reach == W::truncate(3), one),
                count(twice[lane] & !bit),
                degree_sum[lane],
                largest[lane],
                largest_left[lane],
                hub_leaves[lane],
                hub_links[lane],
                their_hub[lane],
                count(ring[lane]),
                count(far[lane]),
                count(merged & leaves),
                count(merged & links),
                count(leaves & !merged),
                count(links & !merged),
                count(links & ring[lane]),
                count(their_leaves & !reached[lane]),
                count(their_links & !reached[lane]),
                when(degree == one, one),
            ];
            for feature in 0..FEATURES {
                features[feature][lane] = values[feature].widen() as i16;
            }
        }
        features
    }
}
