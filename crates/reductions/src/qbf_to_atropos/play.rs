//! What the proof says about each move. Nothing here searches.

use atropos::{Atropos, Colour, Move, Node, Position};
use qbf::{Lit, Qbf};
use solver_engine::Game;
#[cfg(feature = "picture")]
use solver_engine::{Error, picture::Picture};

use super::{
    Gadget, QbfToAtropos, Wire,
    nodes::Place,
    plan::{Choice, Joint, JointId, Kind, PathId, Port},
};
use crate::{Advice, Meaning, Reduction};

/// The [trace](Reduction::Trace) of [`QbfToAtropos`]: where play is, and the values set so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct QbfToAtroposTrace {
    /// The node coloured last.
    at: Option<Place>,
    /// The check passed last, which in a crossover tells where play came from.
    passed: JointId,
    /// The values of the variables so far, in the order of the prefix.
    values: Vec<bool>,
}

/// A move out of a switch.
struct Turn<'a> {
    switch: &'a Joint,
    choice: Choice,
    path: PathId,
    takes_branch: bool,
}

impl QbfToAtropos {
    /// The switch that was coloured last, if one was.
    fn switch(&self, trace: &QbfToAtroposTrace) -> Option<(&Joint, Choice)> {
        let Place::Joint(id, _) = trace.at? else { return None };
        let joint = &self.painting.plan.joints[id];
        if let Kind::Switch(choice) = joint.kind { Some((joint, choice)) } else { None }
    }

    fn turn(&self, trace: &QbfToAtroposTrace, node: Node) -> Option<Turn<'_>> {
        let (switch, choice) = self.switch(trace)?;
        let mut exits = switch.exits.into_iter().flatten();
        let path = exits.find(|&path| self.painting.route(path).next() == Some(node))?;
        Some(Turn { switch, choice, path, takes_branch: switch.exits[0] == Some(path) })
    }

    /// A safe move out of a switch.
    fn leave(&self, switch: &Joint, position: &Position, by_branch: bool) -> Option<Move> {
        let node = self.painting.route(switch.exits[usize::from(!by_branch)]?).next()?;
        self.target().safe_moves(position).into_iter().find(|mv| mv.node() == node)
    }

    fn is_true(&self, trace: &QbfToAtroposTrace, lit: Lit) -> bool {
        let value = self.source.place(lit.var()).and_then(|place| trace.values.get(place));
        value == Some(&lit.is_positive())
    }

    /// Whether the branch of a switch wins, at any switch but a variable's.
    fn branch_wins(&self, trace: &QbfToAtroposTrace, switch: &Joint, choice: Choice) -> bool {
        match (choice, switch.gadget) {
            (Choice::Guard { watches, .. }, _) => watches == trace.passed,
            (_, Gadget::LiteralSwitch(_, lit)) => self.is_true(trace, lit),
            (_, Gadget::ClauseSwitch(clause)) => (self.source.clauses().nth(clause))
                .is_some_and(|lits| !lits.iter().any(|&lit| self.is_true(trace, lit))),
            _ => switch.exits[1]
                .is_some_and(|onward| self.painting.plan.is_wrong_turn(onward, trace.passed)),
        }
    }

    fn is_departure(&self, trace: &QbfToAtroposTrace, turn: &Turn<'_>) -> bool {
        match turn.choice {
            Choice::By(_) => false,
            Choice::Fork => self.painting.plan.is_wrong_turn(turn.path, trace.passed),
            Choice::Guard { watches, .. } => turn.takes_branch && watches != trace.passed,
        }
    }

    fn describe_turn(&self, trace: &QbfToAtroposTrace, turn: &Turn<'_>) -> String {
        let is_right = !self.is_departure(trace, turn);
        let is_punishable = || self.branch_wins(trace, turn.switch, turn.choice);
        match (turn.switch.gadget, turn.takes_branch) {
            (Gadget::Switch(var), value) => {
                format!("{} is set to {value}", self.name(var.lit(true)))
            }
            (Gadget::ClauseSwitch(clause), true) => self.challenge(clause),
            (Gadget::ClauseSwitch(clause), false) => {
                format!("clause {} is passed over", clause + 1)
            }
            (Gadget::LiteralSwitch(_, lit), true) => self.claim(lit),
            (Gadget::LiteralSwitch(_, lit), false) => format!("{} is passed over", self.name(lit)),
            (_, takes_branch) => match (turn.choice, takes_branch) {
                (Choice::Fork, _) if is_right => "this is the right way through the crossover",
                (Choice::Fork, _) => "this is a wrong turn in the crossover",
                (_, true) if is_right => "this punishes the wrong turn",
                (_, true) => "this challenges a turn that was right, and loses",
                (_, false) if is_punishable() => "the wrong turn goes unpunished",
                (_, false) => "play leaves the crossover",
            }
            .to_owned(),
        }
    }

    fn challenge(&self, clause: usize) -> String {
        format!("clause {}, {}, is challenged", clause + 1, self.clause_name(clause))
    }

    fn claim(&self, lit: Lit) -> String {
        format!("{} is claimed to be true", self.name(lit))
    }
}

impl Reduction for QbfToAtropos {
    type Source = Qbf;
    type Target = Atropos;
    type Trace = QbfToAtroposTrace;

    fn source(&self) -> &Qbf {
        &self.source
    }

    fn target(&self) -> &Atropos {
        &self.painting.game
    }

    fn start(&self) -> QbfToAtroposTrace {
        QbfToAtroposTrace::default()
    }

    fn follow(&self, trace: &mut QbfToAtroposTrace, position: &Position, mv: Move) -> Meaning<Lit> {
        let is_safe = || self.target().safe_moves(position).contains(&mv);
        let meaning = match self.turn(trace, mv.node()).filter(|_| is_safe()) {
            Some(turn) if self.is_departure(trace, &turn) => Meaning::Departure,
            Some(Turn {
                switch: &Joint { gadget: Gadget::Switch(var), .. }, takes_branch, ..
            }) => {
                trace.values.push(takes_branch);
                Meaning::Source(var.lit(takes_branch))
            }
            _ => Meaning::Nothing,
        };
        trace.at = self.painting.place(mv.node());
        if let Some(Place::Joint(joint, Port::A)) = trace.at
            && matches!(self.painting.plan.joints[joint].kind, Kind::Check { .. })
        {
            trace.passed = joint;
        }
        meaning
    }

    fn advise(&self, trace: &QbfToAtroposTrace, position: &Position) -> Advice<Move> {
        let advice = match self.switch(trace) {
            Some((switch @ Joint { gadget: Gadget::Switch(_), .. }, _)) => {
                self.leave(switch, position, true).map(|otherwise| Advice::Consult { otherwise })
            }
            Some((switch, choice)) => self
                .leave(switch, position, self.branch_wins(trace, switch, choice))
                .map(Advice::Play),
            None => self.target().safe_moves(position).first().copied().map(Advice::Forced),
        };
        let give_up = || self.target().legal_moves(position).first().copied().map(Advice::Play);
        advice.or_else(give_up).unwrap_or(Advice::Search)
    }

    fn lift(&self, trace: &QbfToAtroposTrace, position: &Position, lit: Lit) -> Option<Move> {
        let (switch, _) = self.switch(trace)?;
        (switch.gadget == Gadget::Switch(lit.var()))
            .then(|| self.leave(switch, position, lit.is_positive()))?
    }

    /// The first node of the literal's branch.
    fn counterparts(&self, lit: Lit) -> Vec<Move> {
        let mut joints = self.painting.plan.joints.iter();
        let switch = joints.find(|joint| joint.gadget == Gadget::Switch(lit.var()));
        let path = switch.and_then(|switch| switch.exits[usize::from(!lit.is_positive())]);
        let node = path.and_then(|path| self.painting.route(path).next());
        node.map(|node| Move::new(node, Colour::Red)).into_iter().collect()
    }

    #[cfg(feature = "picture")]
    fn draw_with(
        &self,
        position: &Position,
        marked: &[Move],
        labels: &[(Move, String)],
    ) -> Result<Picture, Error> {
        let name = |mv: Move| match self.gadget_at(mv.node()) {
            Some(Gadget::Path(Wire::Assignment(lit))) => self.name(lit),
            _ => mv.node().to_string(),
        };
        crate::picture::with_key(self.draw_play(position, marked)?, labels, name)
    }

    fn describe(&self, trace: &QbfToAtroposTrace, position: &Position, mv: Move) -> Option<String> {
        let place = self.painting.place(mv.node())?;
        let is_safe = self.target().safe_moves(position).contains(&mv);
        if is_safe && let Some(turn) = self.turn(trace, mv.node()) {
            return Some(self.describe_turn(trace, &turn));
        }
        let (before, gadget) = (self.painting.gadget(trace.at?), self.painting.gadget(place));
        match (before, gadget, place) {
            (Gadget::Path(Wire::Query(_)), Gadget::Check(lit), Place::Joint(_, Port::B)) => Some(
                format!("the check shows that {} is {}", self.name(lit), self.is_true(trace, lit)),
            ),
            _ if !is_safe => None,
            // The last clause and a clause's last literal have no switch of their own.
            (Gadget::Path(Wire::Trunk), Gadget::Path(Wire::Clause(clause)), _) => {
                Some(self.challenge(clause))
            }
            (Gadget::Path(Wire::Clause(_)), Gadget::Path(Wire::Query(lit)), _) => {
                Some(self.claim(lit))
            }
            _ => None,
        }
    }
}
