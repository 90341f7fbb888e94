//! AIGER, in the layout of CAQE and CADET: no latches, a symbol with its variable's number for each
//! input and output, and an output `result` that is 1 for Skolem and 0 for Herbrand functions.

use std::fmt::Display;

use solver_engine::{
    TooLarge,
    text::{ParseError, quote},
};

use super::{Functions, Signal, ZERO};
use crate::{HashMap, Qbf, Quantifier, Var, notation::number_of};

const RESULT: &str = "result";

impl Functions {
    /// The text of an `.aag` file.
    pub fn to_ascii(&self) -> String {
        let mut text = self.header("aag");
        text.extend((1..=self.inputs.len()).map(|node| format!("{}\n", 2 * node)));
        text += &self.output_lines();
        text.extend(self.numbered_gates().map(|[gate, a, b]| format!("{gate} {a} {b}\n")));
        text + &self.symbols()
    }

    /// The bytes of an `.aig` file.
    pub fn to_binary(&self) -> Vec<u8> {
        let mut bytes = (self.header("aig") + &self.output_lines()).into_bytes();
        for mut delta in self.numbered_gates().flat_map(|[gate, a, b]| [gate - a, a - b]) {
            while delta >= 0x80 {
                bytes.push(delta as u8 | 0x80);
                delta >>= 7;
            }
            bytes.push(delta as u8);
        }
        bytes.extend(self.symbols().bytes());
        bytes
    }

    fn header(&self, magic: &str) -> String {
        let (inputs, outputs, gates) = (self.inputs.len(), self.outputs.len(), self.gates.len());
        format!("{magic} {} {inputs} 0 {} {gates}\n", inputs + gates, outputs + 1)
    }

    fn output_lines(&self) -> String {
        let result = ZERO.signed(self.owner == Quantifier::Forall);
        let signals = self.outputs.iter().map(|&(_, signal)| signal).chain([result]);
        signals.map(|signal| format!("{}\n", signal.index())).collect()
    }

    fn numbered_gates(&self) -> impl Iterator<Item = [usize; 3]> {
        let nodes = self.inputs.len() + 1..;
        nodes.zip(&self.gates).map(|(node, [a, b])| [2 * node, a.index(), b.index()])
    }

    fn symbols(&self) -> String {
        let inputs = self.inputs.iter().enumerate().map(|(at, var)| format!("i{at} {var}\n"));
        let outputs =
            self.outputs.iter().enumerate().map(|(at, (var, _))| format!("o{at} {var}\n"));
        inputs.chain(outputs).chain([format!("o{} {RESULT}\n", self.outputs.len())]).collect()
    }

    /// Whether a file begins as AIGER does, in either form.
    pub fn is_aiger(bytes: &[u8]) -> bool {
        let word = Reader::new(bytes).line().and_then(|line| line.split_whitespace().next());
        matches!(word, Some("aag" | "aig"))
    }

    /// Reads either form of AIGER. This does not [check](Self::check) that the functions win.
    ///
    /// # Errors
    ///
    /// If the file is malformed or past a limit, has latches, or lacks a symbol or the `result`.
    pub fn read(bytes: &[u8]) -> Result<Self, ParseError> {
        let mut reader = Reader::new(bytes);
        let (is_binary, [input_count, output_count, gate_count]) = reader.header()?;
        // A binary file does not list its inputs, but their symbols must still fit in it.
        if input_count + output_count + gate_count > bytes.len() {
            return Err(reader.error("the file is too short for its header; is it cut off?"));
        }
        let mut graph = Graph::default();
        for node in 1..=input_count {
            let [literal] =
                if is_binary { [2 * node as u32] } else { reader.numbers("an input")? };
            graph.define(literal, reader.number, Node::Placed(Signal::new(node, true)))?;
        }
        let mut roots = Vec::new();
        for _ in 0..output_count {
            roots.push((reader.numbers::<1>("an output")?[0], reader.number));
        }
        for node in (input_count + 1..).take(gate_count) {
            let [literal, a, b] = if is_binary {
                reader.deltas(2 * node as u32)?
            } else {
                reader.numbers("a gate")?
            };
            graph.define(literal, reader.number, Node::Waiting([a, b]))?;
        }
        let [inputs, names] = reader.symbols([input_count, output_count])?;

        let (mut gates, mut outputs, mut owner) = (Vec::new(), Vec::new(), None);
        let signals = graph.sort(input_count, &roots, &mut gates)?;
        for ((signal, name), (_, line)) in signals.into_iter().zip(names).zip(roots) {
            match name {
                Some(var) => outputs.push((var, signal)),
                None if signal == ZERO => owner = Some(Quantifier::Forall),
                None if signal == !ZERO => owner = Some(Quantifier::Exists),
                None => return Err(ParseError::at(line, "the output `result` must be 0 or 1")),
            }
        }
        let unsaid = "no output is named `result`, to say whether the formula is true";
        let owner = owner.ok_or_else(|| reader.error(unsaid))?;
        Ok(Self { owner, inputs: inputs.into_iter().flatten().collect(), gates, outputs })
    }
}

struct Reader<'b> {
    rest: &'b [u8],
    /// Of the last line that was read. Binary gates count as no line.
    number: usize,
}

impl<'b> Reader<'b> {
    fn new(bytes: &'b [u8]) -> Self {
        Self { rest: bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes), number: 0 }
    }

    fn error(&self, cause: impl Display) -> ParseError {
        ParseError::at(self.number.max(1), cause)
    }

    /// The next line that is not blank.
    fn line(&mut self) -> Option<&'b str> {
        loop {
            let line = self.rest.split_inclusive(|&byte| byte == b'\n').next()?;
            (self.rest, self.number) = (&self.rest[line.len()..], self.number + 1);
            match str::from_utf8(line).map_or("\u{fffd}", str::trim) {
                "" => {}
                line => return Some(line),
            }
        }
    }

    /// Whether the file is binary, and its numbers of inputs, outputs and gates.
    fn header(&mut self) -> Result<(bool, [usize; 3]), ParseError> {
        let line = self.line().unwrap_or_default();
        let mut words = line.split_whitespace();
        let magic = words.next().filter(|word| ["aag", "aig"].contains(word));
        let counts: Result<Vec<usize>, _> = words.take(10).map(str::parse).collect();
        let (Some(magic), Ok([_, inputs, latches, outputs, gates, extra @ ..])) =
            (magic, counts.as_deref())
        else {
            return Err(self.error(format!("expected `aag M I L O A`, found {}", quote(line))));
        };
        if *latches > 0 || extra.iter().any(|&count| count > 0) {
            return Err(self.error("functions have no latches, properties or constraints"));
        }
        TooLarge::check("inputs or outputs", *inputs.max(outputs), Qbf::MAX_VARIABLES + 1)
            .and(TooLarge::check("gates", *gates, Functions::MAX_GATES))
            .map_err(|error| self.error(error))?;
        Ok((magic == "aig", [*inputs, *outputs, *gates]))
    }

    fn numbers<const N: usize>(&mut self, what: &str) -> Result<[u32; N], ParseError> {
        let line = self.line();
        let line = line.ok_or_else(|| self.error(format!("{what} is missing; is it cut off?")))?;
        let numbers: Result<Vec<_>, _> =
            line.split_whitespace().take(N + 1).map(str::parse).collect();
        let numbers = numbers.ok().and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| self.error(format!("expected {what}, found {}", quote(line))))
    }

    /// A binary gate: two differences, in groups of seven bits with the lowest first.
    fn deltas(&mut self, literal: u32) -> Result<[u32; 3], ParseError> {
        let mut below = |above: u32| {
            let len = self.rest.iter().take(5).position(|&byte| byte < 0x80)? + 1;
            let groups = self.rest.split_off(..len)?.iter().rev();
            let delta = groups.fold(0, |delta, &byte| delta << 7 | u64::from(byte & 0x7f));
            above.checked_sub(delta.try_into().ok()?)
        };
        let gate = below(literal).and_then(|a| Some([literal, a, below(a)?]));
        gate.ok_or_else(|| self.error(format!("gate {literal} is damaged or cut off")))
    }

    /// The variable of each input and output. `None` is the `result`.
    fn symbols(&mut self, counts: [usize; 2]) -> Result<[Vec<Option<Var>>; 2], ParseError> {
        let (mut tables, mut seen) = (counts.map(|count| vec![None; count]), HashMap::default());
        while let Some(line) = self.line().filter(|&line| line != "c") {
            let symbol = line.split_once(char::is_whitespace).and_then(|(key, name)| {
                let kind = ['i', 'o'].iter().position(|&letter| key.starts_with(letter))?;
                let (var, at) = (number_of(name.trim()), key[1..].parse::<usize>().ok()?);
                let is_known = var.is_some() || kind == 1 && name.trim() == RESULT;
                Some((tables[kind].get_mut(at).filter(|_| is_known)?, var))
            });
            let Some((slot, var)) = symbol else {
                let found = quote(line);
                return Err(self.error(format!("expected a symbol such as `i0 1`, found {found}")));
            };
            if slot.replace(var).is_some() || seen.insert(var, ()).is_some() {
                return Err(self.error(format!("{} repeats a position or a name", quote(line))));
            }
        }
        let [inputs, outputs] = tables.map(|table| table.into_iter().collect::<Option<Vec<_>>>());
        let unnamed = "each input and output needs a symbol with its variable's number";
        inputs.zip(outputs).map(Into::into).ok_or_else(|| self.error(unnamed))
    }
}

#[derive(Clone, Copy)]
enum Node {
    Waiting([u32; 2]),
    Entered([u32; 2]),
    Placed(Signal),
}

/// Inputs and gates by their numbers in the file, which may have gaps and any order.
#[derive(Default)]
struct Graph {
    nodes: HashMap<u32, Node>,
    /// The literal and the line of each.
    order: Vec<(u32, usize)>,
}

impl Graph {
    fn define(&mut self, literal: u32, line: usize, node: Node) -> Result<(), ParseError> {
        self.order.push((literal, line));
        if literal < 2 || literal % 2 == 1 || self.nodes.insert(literal / 2, node).is_some() {
            let cause = format_args!("{literal} is a constant, a negation or defined twice");
            return Err(ParseError::at(line, cause));
        }
        Ok(())
    }

    /// Puts each gate after its inputs, and returns the signals of the `roots`.
    fn sort(
        mut self,
        inputs: usize,
        roots: &[(u32, usize)],
        gates: &mut Vec<[Signal; 2]>,
    ) -> Result<Vec<Signal>, ParseError> {
        self.nodes.insert(0, Node::Placed(ZERO));
        let placed = |nodes: &HashMap<_, _>, literal: u32| match nodes.get(&(literal / 2)) {
            Some(&Node::Placed(signal)) => Ok(signal.signed(literal.is_multiple_of(2))),
            _ => Err(literal),
        };
        for &(root, line) in self.order.iter().chain(roots) {
            let mut path = vec![(root, false)];
            while let Some((literal, is_return)) = path.pop() {
                let fault = |cause| ParseError::at(line, format_args!("{literal} {cause}"));
                let node = match self.nodes.get(&(literal / 2)) {
                    None => return Err(fault("is neither an input nor a gate")),
                    Some(Node::Placed(_)) => continue,
                    Some(Node::Entered(_)) if !is_return => return Err(fault("depends on itself")),
                    Some(&(Node::Waiting(pair) | Node::Entered(pair))) => {
                        match pair.map(|input| placed(&self.nodes, input)) {
                            [Ok(a), Ok(b)] => {
                                gates.push([a.max(b), a.min(b)]);
                                Node::Placed(Signal::new(inputs + gates.len(), true))
                            }
                            [Err(input), _] | [_, Err(input)] => {
                                path.extend([(literal, true), (input, false)]);
                                Node::Entered(pair)
                            }
                        }
                    }
                };
                self.nodes.insert(literal / 2, node);
            }
        }
        Ok(roots.iter().filter_map(|&(root, _)| placed(&self.nodes, root).ok()).collect())
    }
}
