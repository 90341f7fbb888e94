//! Random games beside plain play of their trees.

use std::{cmp::Ordering, collections::HashMap};

use game_values::{Calculator, Dyadic, MoveList, Partisan, Player, Value};
use proptest::{collection::vec, prelude::*};

use crate::{domineering::Domineering, value};

/// Each player's options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn of(value: &Value) -> Self {
        Self(Player::BOTH.map(|player| value.options(player).iter().map(Self::of).collect()))
    }

    fn negative(&self) -> Self {
        Self([1, 0].map(|side| self.0[side].iter().map(Self::negative).collect()))
    }

    fn value(&self) -> Value {
        Calculator::new().value(&Trees, self).unwrap()
    }

    fn depth(&self) -> u32 {
        self.0.iter().flatten().map(|option| option.depth() + 1).max().unwrap_or(0)
    }

    /// Whether no option is dominated or reversible, here or below.
    fn is_canonical(&self) -> bool {
        Player::BOTH.into_iter().all(|player| {
            let is_as_good = |a: &Self, b: &Self| !wins(&[a, &b.negative()], player.opponent());
            let options = &self.0[player.index()];
            options.iter().all(|option| {
                options.iter().filter(|other| is_as_good(other, option)).count() == 1
                    && !option.0[player.opponent().index()].iter().any(|it| is_as_good(self, it))
                    && option.is_canonical()
            })
        })
    }
}

struct Trees;

impl Partisan for Trees {
    type Position = Tree;
    type Move = usize;

    fn moves(&self, tree: &Tree, player: Player, out: &mut MoveList<usize>) {
        out.extend(0..tree.0[player.index()].len());
    }
    fn apply(&self, tree: &Tree, player: Player, option: usize) -> Tree {
        tree.0[player.index()][option].clone()
    }
}

/// Whether `player` wins the sum by starting.
fn wins(sum: &[&Tree], player: Player) -> bool {
    type Known = HashMap<(Vec<*const Tree>, Player), bool>;
    fn search(sum: &[&Tree], player: Player, known: &mut Known) -> bool {
        let key = (sum.iter().map(|&part| &raw const *part).collect(), player);
        known.get(&key).copied().unwrap_or_else(|| {
            let wins = (0..sum.len()).any(|part| {
                let after = |option| [&sum[..part], &[option], &sum[part + 1..]].concat();
                let mut options = sum[part].0[player.index()].iter();
                options.any(|option| !search(&after(option), player.opponent(), known))
            });
            known.insert(key, wins);
            wins
        })
    }
    search(sum, player, &mut Known::new())
}

/// With at least `least` options a side, unless there is none on either.
fn trees(least: usize, leaves: &'static [&str]) -> impl Strategy<Value = Tree> + Clone {
    let leaves = prop::sample::select(leaves).prop_map(|text| Tree::of(&value(text)));
    leaves.prop_recursive(3, 24, 3, move |tree| {
        [vec(tree.clone(), least..=3), vec(tree, least..=3)].prop_map(Tree)
    })
}

fn all_small() -> impl Strategy<Value = Tree> + Clone {
    trees(1, &["0", "*", "*2", "^", "v*", "^2", "v3"])
}

fn any_tree() -> impl Strategy<Value = Tree> + Clone {
    prop_oneof![
        trees(0, &["0"]),
        trees(1, &["0", "*", "1", "-1", "3", "-2", "1/2", "-3/4"]),
        all_small()
    ]
}

/// The game with each move taxed, where that leaves it no number.
fn cooled(game: &Value, tax: Dyadic) -> Value {
    if game.temperature().unwrap() < tax {
        return game.mean().unwrap().into();
    }
    let side = |player, tax: Dyadic, paid: Dyadic| {
        let taxed = |option| (cooled(option, tax) + &paid.into()).unwrap();
        Vec::from_iter(game.options(player).iter().map(taxed))
    };
    let [left, right] = [side(Player::First, tax, -tax), side(Player::Second, tax, tax)];
    Calculator::new().with_options(&left, &right).unwrap()
}

proptest! {
    #[test]
    fn a_value_is_the_canonical_form_of_its_game(tree in any_tree()) {
        let (value, negative) = (tree.value(), tree.negative());
        let form = Tree::of(&value);
        prop_assert!(form.is_canonical());
        prop_assert!(!Player::BOTH.into_iter().any(|player| wins(&[&form, &negative], player)));
        prop_assert_eq!(value.birthday(), form.depth());
        prop_assert_eq!(-&value, negative.value());
        for player in Player::BOTH {
            prop_assert_eq!(value.wins_moving_first(player), wins(&[&tree], player));
        }
        prop_assert_eq!(&value.to_string().parse::<Value>()?, &value);
        prop_assert_eq!(&value.braces(1 << 20).unwrap().parse::<Value>()?, &value);
    }

    #[test]
    fn comparison_is_play_of_the_difference(a in any_tree(), b in any_tree()) {
        let order = match Player::BOTH.map(|player| wins(&[&a, &b.negative()], player)) {
            [false, false] => Some(Ordering::Equal),
            [true, false] => Some(Ordering::Greater),
            [false, true] => Some(Ordering::Less),
            [true, true] => None,
        };
        prop_assert_eq!(a.value().partial_cmp(&b.value()), order);
        prop_assert_eq!(a.value() == b.value(), order == Some(Ordering::Equal));
    }

    #[test]
    fn values_form_a_group(trees in [any_tree(), any_tree(), any_tree()]) {
        let [a, b, c] = trees.each_ref().map(Tree::value);
        let sum = (&a + &b)?;
        prop_assert_eq!(&sum, &(&b + &a)?);
        prop_assert_eq!((&sum + &c)?, (&a + &(&b + &c)?)?);
        prop_assert_eq!(&(&a + &Value::default())?, &a);
        prop_assert_eq!((&a - &a)?, Value::default());
        prop_assert_eq!(&(&sum - &b)?, &a);
        prop_assert_eq!(sum.partial_cmp(&(&a + &c)?), b.partial_cmp(&c));
        prop_assert_eq!(Value::from(sum.mean()?), (Value::from(a.mean()?) + &b.mean()?.into())?);
    }

    #[test]
    fn a_sum_is_won_by_the_move_given(trees in vec(any_tree(), 1..=3)) {
        let mut calculator = Calculator::new();
        let parts = Vec::from_iter(trees.iter().map(|tree| calculator.analyse(&Trees, tree).unwrap()));
        let values = Vec::from_iter(parts.iter().map(|part| part.value.clone()));
        for player in Player::BOTH {
            let (mut sum, mv) = (Vec::from_iter(&trees), calculator.winning_move(&values, player)?);
            prop_assert_eq!(mv.is_some(), wins(&sum, player));
            prop_assert_eq!(mv.is_some(), calculator.sum(&values)?.wins_moving_first(player));
            if let Some((part, option)) = mv {
                sum[part] = &trees[part].0[player.index()][parts[part].moves[player.index()][option]];
                prop_assert!(!wins(&sum, player.opponent()));
            }
        }
    }

    #[test]
    fn stops_and_temperatures_meet_their_definitions(tree in any_tree()) {
        let game = tree.value();
        if game.as_number().is_none() {
            let replies = |player: Player| {
                game.options(player).into_iter().map(move |option| option.stop(player.opponent()))
            };
            let stops = [replies(Player::First).max(), replies(Player::Second).min()];
            prop_assert_eq!(Player::BOTH.map(|player| Some(game.stop(player))), stops);

            // At its temperature a game has just come within an infinitesimal of its mean.
            let frozen = cooled(&game, game.temperature()?);
            prop_assert_eq!(Player::BOTH.map(|player| frozen.stop(player)), [game.mean()?; 2]);
            prop_assert!(frozen.as_number().is_none());
        }
    }

    #[test]
    fn atomic_weights_add_and_count_ups(a in all_small(), b in all_small()) {
        let weight = |value: &Value| Calculator::new().atomic_weight(value).unwrap().unwrap();
        let (a, b) = (a.value(), b.value());
        prop_assert_eq!(weight(&(&a + &b)?), (weight(&a) + &weight(&b))?);
        if let Some(ups) = weight(&a).as_number().filter(|ups| ups.denominator() == 1) {
            let arrow = if ups.numerator() < 0 { 'v' } else { '^' };
            let rest = (&a - &value(&format!("{arrow}{}", ups.numerator().abs())))?;
            prop_assert!(value("v*16") <= rest && rest <= value("^*16"));
        }
    }

    #[test]
    fn parts_keep_the_value(cells: [u128; 2]) {
        struct Whole(Domineering);
        impl Partisan for Whole {
            type Position = u128;
            type Move = u32;

            fn moves(&self, empty: &u128, player: Player, out: &mut MoveList<u32>) {
                self.0.moves(empty, player, out);
            }
            fn apply(&self, empty: &u128, player: Player, cell: u32) -> u128 {
                self.0.apply(empty, player, cell)
            }
        }
        let (game, board) = Domineering::new(4, 4).unwrap();
        let (board, mut calculator) = (board & (cells[0] | cells[1]), Calculator::new());
        prop_assert_eq!(calculator.analyse(&game, &board)?, calculator.analyse(&Whole(game), &board)?);
    }
}
