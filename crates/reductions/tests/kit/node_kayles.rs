//! The reduction of the guide *Your own reduction*. Each source move takes two target moves.

use qbf::{Lit, Position, Qbf};
use reductions::{Advice, Meaning, Reduction};
use solver_engine::{Game, Guided, MoveList, Notation, Plain, Player, Status};

/// Node Kayles on the vertices 0 to 3: take a vertex, and it goes with its neighbours. A player who
/// cannot move loses.
#[derive(Clone, Debug)]
pub(crate) struct Kayles {
    pub edges: Vec<[u8; 2]>,
}

impl Game for Kayles {
    /// A bit for each vertex that is left, and the player to move.
    type State = (u8, Player);
    type Move = u8;

    fn start(&self) -> (u8, Player) {
        (0b1111, Player::First)
    }
    fn status(&self, &(_, mover): &(u8, Player)) -> Status {
        Status::Turn(mover)
    }
    fn moves(&self, &(left, _): &(u8, Player), out: &mut MoveList<u8>) {
        out.extend((0..4).filter(|vertex| left >> vertex & 1 == 1));
    }
    fn apply(&self, &(left, mover): &(u8, Player), vertex: u8) -> (u8, Player) {
        let near = self.edges.iter().filter(|edge| edge.contains(&vertex)).flatten();
        (near.fold(left & !(1 << vertex), |left, other| left & !(1 << other)), mover.opponent())
    }
}

impl Guided for Kayles {
    type Guide = Plain;
    fn guide(&self) -> Plain {
        Plain
    }
}

impl Notation for Kayles {
    fn write_start(&self) -> String {
        format!("edges {:?}", self.edges)
    }
    fn write_move(&self, _: &(u8, Player), vertex: u8) -> String {
        format!("v{vertex}")
    }
}

/// Move t, from 0, is the variables 2t + 1 and 2t + 2: the two bits of a vertex, the high one first.
/// Whoever first names a vertex that is gone loses, which happens by the fifth move.
pub(crate) struct KaylesToQbf {
    pub source: Kayles,
    pub target: Qbf,
}

impl KaylesToQbf {
    pub(crate) fn new(source: Kayles) -> Result<Self, qbf::Error> {
        let mut formula = Qbf::builder().exists([1, 2]).forall([3, 4]);
        formula = formula.exists([5, 6]).forall([7, 8]).exists([9, 10]);
        // A position, and a clause that rules out the play that led to it.
        let mut open = vec![(source.start(), Vec::new())];
        while let Some((state, clause)) = open.pop() {
            for vertex in 0..4 {
                let high = clause.len() as i32 + 1;
                let differs = |var: i32, bit: u8| if vertex & bit == 0 { var } else { -var };
                let clause = [&clause[..], &[differs(high, 2), differs(high + 1, 1)]].concat();
                match source.play(&state, vertex) {
                    Ok(next) => open.push((next, clause)),
                    Err(_) if state.1 == Player::First => formula = formula.clause(clause),
                    Err(_) => {}
                }
            }
        }
        Ok(Self { source, target: formula.build()? })
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Trace {
    /// `None` once a player has named a vertex that is gone.
    state: Option<(u8, Player)>,
    /// The first bit of a move that is half made.
    high: Option<bool>,
}

impl Reduction for KaylesToQbf {
    type Source = Kayles;
    type Target = Qbf;
    type Trace = Trace;

    fn source(&self) -> &Kayles {
        &self.source
    }
    fn target(&self) -> &Qbf {
        &self.target
    }
    fn start(&self) -> Trace {
        Trace { state: Some(self.source.start()), high: None }
    }

    fn follow(&self, trace: &mut Trace, _: &Position, lit: Lit) -> Meaning<u8> {
        let Some(state) = trace.state else { return Meaning::Nothing };
        let Some(high) = trace.high.take() else {
            trace.high = Some(lit.is_positive());
            return Meaning::Nothing;
        };
        let vertex = 2 * u8::from(high) + u8::from(lit.is_positive());
        trace.state = self.source.play(&state, vertex).ok();
        trace.state.map_or(Meaning::Departure, |_| Meaning::Source(vertex))
    }

    fn advise(&self, trace: &Trace, position: &Position) -> Advice<Lit> {
        // After a departure the formula is decided, so any move will do.
        let any = self.target.legal_moves(position)[0];
        trace.state.map_or(Advice::Forced(any), |_| Advice::Consult { otherwise: any })
    }

    fn lift(&self, trace: &Trace, position: &Position, vertex: u8) -> Option<Lit> {
        let var = self.target.legal_moves(position)[0].var();
        let (high, low) = (vertex & 2 != 0, vertex & 1 != 0);
        match trace.high {
            None => Some(var.lit(high)),
            Some(played) => (played == high).then(|| var.lit(low)),
        }
    }

    fn describe(&self, trace: &Trace, position: &Position, lit: Lit) -> Option<String> {
        match self.follow(&mut trace.clone(), position, lit) {
            Meaning::Source(vertex) => Some(format!("v{vertex} is taken")),
            Meaning::Departure => Some("that vertex is gone".to_owned()),
            _ => None,
        }
    }

    fn labels(&self) -> Vec<(Lit, String)> {
        let vars = self.target.prefix().iter().enumerate();
        vars.map(|(place, (_, var))| (var.lit(true), format!("move {}", place / 2 + 1))).collect()
    }
}
