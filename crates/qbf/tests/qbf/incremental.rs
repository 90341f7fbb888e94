use fastrand::Rng;
use qbf::{Error, IncrementalSolver, Lit, Qbf, Quantifier, RandomQbf, Var};
use solver_engine::Budget;

use crate::search;

/// Solves under random assumptions, and holds all of the answer against a fresh search of the game.
/// Returns the verdict and the number of failed assumptions.
fn check(solver: &mut IncrementalSolver, formula: &Qbf, rng: &mut Rng) -> (bool, usize) {
    let (owner, block) = formula.blocks().next().unwrap_or((Quantifier::Exists, Vec::new()));
    let chosen = Vec::from_iter(block.iter().filter(|_| rng.u8(..3) == 0));
    let assumptions = Vec::from_iter(chosen.iter().map(|var| var.lit(rng.bool())));
    if rng.u8(..4) == 0 {
        solver.set_budget(Budget::new().max_nodes(rng.u64(..4)));
        _ = solver.solve(&assumptions);
        solver.set_budget(Budget::new());
    }
    let verdict = solver.solve(&assumptions).unwrap();
    let under = |lits: &[Lit]| search(&formula.substitute(lits).unwrap());
    assert_eq!(verdict.is_true, under(&assumptions), "{formula}{assumptions:?}");
    if verdict.winner() == owner.player() {
        let assignment = verdict.assignment.unwrap_or_default();
        assert!(assignment.iter().map(|lit| lit.var()).eq(block), "{formula}");
        assert!(assumptions.iter().all(|lit| assignment.contains(lit)));
        assert_eq!(under(&assignment), verdict.is_true, "{formula}{assignment:?}");
    } else {
        assert!(solver.failed().iter().all(|lit| assumptions.contains(lit)));
        assert_eq!(under(solver.failed()), verdict.is_true, "{formula}{:?}", solver.failed());
    }
    (verdict.is_true, solver.failed().len())
}

#[test]
fn random_sequences_agree_with_solving_afresh() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..400 {
        let (mut solver, mut vars) = (IncrementalSolver::new(), Vec::<Var>::new());
        let mut frames: Vec<Vec<Vec<Lit>>> = vec![Vec::new()];
        for step in 0..70 {
            let new = Var::new(vars.len() as u32 + 1).unwrap();
            let mut lits = |count| {
                Vec::from_iter((0..count).filter_map(|_| Some(rng.choice(&vars)?.lit(rng.bool()))))
            };
            let (clause, mut added) = (lits(4), Vec::new());
            match if step < 6 { 0 } else { rng.u8(..30) } {
                0 => solver
                    .bind([Quantifier::Exists, Quantifier::Forall][rng.usize(..2)], [new])
                    .unwrap(),
                1 => solver.bind_beside(clause[0].var(), [new]).unwrap(),
                2 => {
                    solver.bind(Quantifier::Exists, [new]).unwrap();
                    let (gate, a, b) = (Lit::from(new), clause[0], clause[1]);
                    added = vec![vec![!gate, a], vec![!gate, b], vec![gate, !a, !b]];
                }
                3 if rng.u8(..4) == 0 => added.push(vec![new.into(), clause[0]]),
                3..=6 => (solver.push(), frames.push(Vec::new())).0,
                7..=11 => assert_eq!(solver.pop(), frames.len() > 1 && frames.pop().is_some()),
                12..=20 => added.push(clause),
                _ => {
                    let formula = solver.formula().unwrap();
                    assert!(formula.clauses().eq(frames.iter().flatten()));
                    let (is_true, failed) = check(&mut solver, &formula, &mut rng);
                    counts[usize::from(is_true)] += 1;
                    counts[2] += failed;
                }
            }
            added.iter().for_each(|clause| solver.add_clause(clause.iter().copied()).unwrap());
            frames.last_mut().unwrap().extend(added);
            vars.extend(solver.formula().unwrap().place(new).map(|_| new));
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn many_popped_frames_change_no_answer() {
    let (base, mut rng) =
        (RandomQbf::new(12, 14).blocks(3).generate(2).unwrap(), Rng::with_seed(1));
    let mut solver = IncrementalSolver::from(&base);
    for seed in 0..60 {
        solver.push();
        let more = RandomQbf::new(12, 4).blocks(3).generate(seed).unwrap();
        for clause in more.clauses().cycle().take(160) {
            solver.add_clause(clause.iter().copied()).unwrap();
        }
        let formula = solver.formula().unwrap();
        check(&mut solver, &formula, &mut rng);
        solver.pop();
        check(&mut solver, &base, &mut rng);
    }
}

#[test]
fn related_solves_take_far_fewer_calls_than_fresh_ones() {
    let formula = RandomQbf::new(60, 150).blocks(3).width(5).existentials(3).generate(1).unwrap();
    let (mut kept, mut rng, mut fresh) = (IncrementalSolver::from(&formula), Rng::with_seed(1), 0);
    for _ in 0..30 {
        let assumption = [Var::new(rng.u32(1..=20)).unwrap().lit(rng.bool())];
        let verdict = IncrementalSolver::from(&formula).solve(&assumption).unwrap();
        assert_eq!(kept.solve(&assumption).unwrap().is_true, verdict.is_true);
        fresh += verdict.stats.nodes;
    }
    assert!(3 * kept.stats().nodes < fresh, "{} against {fresh}", kept.stats().nodes);
}

#[test]
fn misuse_is_refused() {
    let mut solver = IncrementalSolver::from(&"forall 1 exists 2: 1 | 2".parse::<Qbf>().unwrap());
    let [one, two, three] = [1, 2, 3].map(|number| Var::new(number).unwrap());
    assert_eq!(solver.solve(&[!two]), Err(Error::NotOutermost(two)));
    assert_eq!(solver.solve(&[!three]), Err(Error::Unknown(three)));
    assert_eq!(solver.solve(&[!one, one.into()]), Err(Error::BothValues(one)));
    assert_eq!(solver.bind(Quantifier::Exists, [1]), Err(Error::BoundTwice(one)));
    assert_eq!(solver.add_clause([3, 0]), Err(Error::OutOfRange(0)));
    assert!(!solver.pop() && solver.solve(&[!one]).unwrap().is_true);
}
