//! Atropos-k.

use atropos::{Atropos, Board, Colour, Reach};
use solver_engine::{Notation, text::tokens};

use crate::{
    Arguments, Error, Family, Format, Generator, ListedGame, Member, Members, ReadOptions, Result,
    Searcher, Solution, Source, generator::written,
};

impl ListedGame for Atropos {
    const NAME: &str = "atropos";
    const PLAYERS: [&str; 2] = ["hero", "adversary"];
    const FORMATS: &[Format] = &[Format::new("text", &[]), Format::new("referee", &[])];
    const TAKES_K: bool = true;

    fn read(source: &mut Source<'_>) -> Result<Self> {
        let read = if source.format == Some("referee") { Self::from_referee } else { str::parse };
        let game = read(&source.text())?;
        source.options.k.iter().try_fold(game, |game, k| Ok(game.with_reach(reach(k, "--k")?)))
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        Self::starting_at(self, state).map_err(Error::instance)
    }

    fn generators() -> Vec<Generator> {
        let about = "The standard Atropos board, empty or after random moves";
        let standard = Generator::new("atropos", about, generate)
            .required::<u32>("size", "The number of empty nodes along a side")
            .optional::<Reach>("k", "1", "The reach: a positive integer or `inf`")
            .optional::<usize>("moves", "0", "Make up to this many random safe moves")
            .optional::<u64>("seed", "0", "The same seed gives the same moves")
            .flag(
                "referee",
                "Write the string of the course referee, which does not hold the reach",
            );
        vec![standard]
    }

    fn members(family: &Family, options: &ReadOptions) -> Result<Option<Members<Self>>> {
        let k = options.k.as_deref().unwrap_or("1");
        let Family::Sizes(sizes) = family.clone() else {
            return reach(k, "--k takes a list only with --sizes").map(|_| None);
        };
        let reaches: Vec<_> = tokens(k).map(|k| reach(k, "--k")).collect::<Result<_>>()?;
        Error::unless(!reaches.is_empty(), "--k: expected a list such as 1,2,inf")?;
        let member = |size, k| -> Result<Member<Self>> {
            Ok((format!("n={size} k={k}"), Box::new(move || empty(size, k))))
        };
        let of_size = move |size| reaches.clone().into_iter().map(move |k| member(size, k));
        Ok(Some(Box::new(sizes.flat_map(of_size))))
    }

    fn solve(&self, state: &Self::State, searcher: &mut Searcher<'_, Self>) -> Result<Solution> {
        let mut solution = searcher.solve(state)?;
        let mv = solution.best_move.as_ref().and_then(|mv| self.read_move(state, mv).ok());
        let mv = mv.and_then(|mv| self.referee_move(mv).ok());
        solution.notes.extend(mv.iter().map(|mv| format!("In the referee's syntax: {mv}")));
        solution.details.insert("referee_move".into(), mv.into());
        Ok(solution)
    }

    fn moves_at_spot(&self, state: &Self::State, spot: &str) -> Vec<(Self::Move, String)> {
        let painting = |colour: Colour| {
            let letter = colour.letter().to_string();
            Some((self.read_move(state, &format!("{spot},{letter}")).ok()?, letter))
        };
        Colour::ALL.into_iter().filter_map(painting).collect()
    }
}

fn reach(text: &str, context: &str) -> Result<Reach> {
    text.parse().map_err(|error| Error::Usage(format!("{context}: {error}")))
}

fn empty(size: u32, reach: Reach) -> Result<Atropos> {
    Ok(Atropos::new(Board::standard(size).map_err(Error::instance)?, reach))
}

fn generate(arguments: &Arguments) -> Result<String> {
    let (k, is_referee): (_, bool) = (arguments.get("k")?, arguments.get("referee")?);
    Error::unless(!is_referee || k == Reach::ADJACENT, "--referee cannot be used with --k")?;
    let game = empty(arguments.get("size")?, k)?;
    let game = game.after_random_moves(arguments.get("moves")?, arguments.get("seed")?);
    if is_referee {
        Ok(written(game.and_then(|game| game.to_referee()))? + "\n")
    } else {
        written(game)
    }
}
