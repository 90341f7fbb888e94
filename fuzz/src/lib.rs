//! Small games from a fuzzer's bytes, and the checks that the targets share.

use std::{fmt::Display, str::FromStr};

use atropos::{Atropos, Board, Reach};
use avoider_enforcer::AvoiderEnforcer;
use libfuzzer_sys::arbitrary::{Error, Result, Unstructured};
use paintbucket_core::{Colour, Graph, Paintbucket};
use qbf::Qbf;
use solver_engine::{Budget, Guided, Player, Solver, Table};

/// What was read is written and read back unchanged, and can be searched without a panic.
pub fn check_read<G: Guided + Display + FromStr<Err: std::fmt::Debug>, E>(
    read: std::result::Result<G, E>,
) {
    let Ok(game) = read else { return };
    let text = game.to_string();
    assert_eq!(text.parse::<G>().unwrap().to_string(), text);
    let table = Table::with_entries(64).unwrap();
    _ = Solver::new(&game).table(&table).budget(Budget::new().max_nodes(50)).solve();
}

fn player(bytes: &mut Unstructured<'_>) -> Result<Player> {
    bytes.choose(&Player::BOTH).copied()
}

pub fn paintbucket(bytes: &mut Unstructured<'_>, most: usize) -> Result<Paintbucket> {
    let (mut builder, mut vertices) = (Graph::builder(), Vec::new());
    for index in 0..bytes.int_in_range(1..=most)? {
        let vertex =
            builder.add_vertex(&index.to_string(), Colour::black_if(bytes.arbitrary()?)).unwrap();
        for _ in 0..bytes.int_in_range(1..=3)?.min(index) {
            builder.add_edge(*bytes.choose(&vertices)?, vertex).unwrap();
        }
        vertices.push(vertex);
    }
    Ok(Paintbucket::new(builder.build().unwrap()).with_first(player(bytes)?))
}

pub fn avoider_enforcer(bytes: &mut Unstructured<'_>, most: usize) -> Result<AvoiderEnforcer> {
    let cells = 0..bytes.int_in_range(0..=most)?;
    let mut text: String =
        cells.clone().fold("cells:".to_owned(), |text, cell| format!("{text} c{cell}"));
    for _ in 0..bytes.int_in_range(0..=2 * most)? {
        let members: u16 = bytes.arbitrary()?;
        let set: String = cells
            .clone()
            .filter(|cell| members >> cell & 1 == 1)
            .map(|cell| format!(" c{cell}"))
            .collect();
        text = format!("{text}\n{}", if set.is_empty() { "{}" } else { &set });
    }
    Ok(text.parse::<AvoiderEnforcer>().unwrap().with_first(player(bytes)?))
}

pub fn formula(bytes: &mut Unstructured<'_>, most: i32) -> Result<Qbf> {
    let (mut builder, variables) = (Qbf::builder(), bytes.int_in_range(1..=most)?);
    for variable in 1..=variables {
        builder = if bytes.arbitrary()? {
            builder.exists([variable])
        } else {
            builder.forall([variable])
        };
    }
    for _ in 0..bytes.int_in_range(0..=3 * most)? {
        let literals =
            (0..bytes.int_in_range(1..=5)?).map(|_| bytes.int_in_range(-variables..=variables));
        builder = builder
            .clause(literals.filter(|literal| *literal != Ok(0)).collect::<Result<Vec<_>>>()?);
    }
    Ok(builder.build().unwrap())
}

pub fn atropos(bytes: &mut Unstructured<'_>) -> Result<Atropos> {
    let (size, reach) = (bytes.int_in_range(1..=7_u32)?, *bytes.choose(&["1", "2", "3", "inf"])?);
    let game = Atropos::new(Board::standard(size).unwrap(), reach.parse::<Reach>().unwrap());
    let plies = (size * (size + 1) / 2).saturating_sub(bytes.int_in_range(4..=10)?);
    game.after_random_moves(plies as usize, bytes.arbitrary()?).map_err(|_| Error::IncorrectFormat)
}
