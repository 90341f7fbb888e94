//! Writing certificates. The checker's half of this module comes from `game-core`.

mod adviser;
mod numbering;
mod rules;
mod writer;

use std::io::{self, Write};

pub use game_core::certificate::*;

use crate::{Error, Guide, Notation, Outcome, Solver, TooLarge};
pub use adviser::Adviser;
pub use writer::{Line, ProofWriter};

/// Which certificate to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Of the outcome, with lemmas if the guide [has them](Guide::prove).
    #[default]
    Outcome,
    /// Of the outcome, from the rules alone. It may be far larger than the search.
    RulesOnly,
    /// Of the exact [score](Solver::score), from the rules alone.
    Score,
}

/// What [`Solver::write_certificate`] has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// What it proves.
    pub claim: Claim,
    /// The number of positions whose moves it lists.
    pub positions: usize,
    /// Its length.
    pub bytes: u64,
}

impl<G: Notation, H: Guide<G>> Solver<'_, G, H> {
    /// A proof of the outcome of the game's start, for [`verify`]. It cites lemmas if the guide
    /// [has them](Guide::prove).
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`Certificate::MAX_BYTES`], or as for [`Solver::write_certificate`].
    pub fn certificate(&mut self) -> Result<Certificate, Error> {
        self.certificate_in_memory(Proof::Outcome)
    }

    /// The same from the rules alone. It may be far larger than the search.
    ///
    /// # Errors
    ///
    /// As for [`Solver::certificate`].
    pub fn certificate_from_rules(&mut self) -> Result<Certificate, Error> {
        self.certificate_in_memory(Proof::RulesOnly)
    }

    /// Writes a proof about the game's start as it is found, for [`verify_stream`]. It needs no
    /// buffer. After an error, what was written is no proof.
    ///
    /// # Errors
    ///
    /// [`Error::Write`] if `out` fails, [`Error::TooLarge`] if the proof's positions are past the
    /// checker's limit, or as for [`Solver::solve`].
    pub fn write_certificate(
        &mut self,
        proof: Proof,
        mut out: impl Write,
    ) -> Result<Written, Error> {
        let failed = |error: io::Error| Error::Write(error.to_string());
        let written =
            self.prove(proof, &mut |text| out.write_all(text.as_bytes()).map_err(failed))?;
        out.flush().map_err(failed).map(|()| written)
    }

    fn certificate_in_memory(&mut self, proof: Proof) -> Result<Certificate, Error> {
        let mut whole = String::new();
        let Written { claim, positions, .. } = self.prove(proof, &mut |text| {
            let bytes = whole.len() + text.len();
            TooLarge::check("bytes in the certificate", bytes, Certificate::MAX_BYTES)?;
            whole += text;
            Ok(())
        })?;
        Ok(Certificate::new(whole, positions, Outcome::from_sign(claim.value())))
    }

    fn prove(&mut self, proof: Proof, out: &mut writer::Sink<'_>) -> Result<Written, Error> {
        self.call(|call| {
            let (game, start) = (call.game, call.game.start());
            let claim = match proof {
                Proof::Score => Claim::Score(call.score(&start)?),
                Proof::Outcome | Proof::RulesOnly => Claim::Outcome(call.outcome(&start)?.0),
            };
            let header = claim.header(game);
            out(&header)?;
            let mut written = Written { claim, positions: 0, bytes: header.len() as u64 };
            for aim in claim.aims() {
                let mut writer =
                    ProofWriter::new(aim, game.player_name(aim.owner), call.context, out);
                if proof == Proof::Outcome && claim != Claim::Outcome(Outcome::Draw) {
                    call.guide.prove(game, &mut writer)?;
                }
                if writer.bytes == 0 {
                    rules::prove(call, claim, &mut writer)?;
                }
                written.positions += writer.positions;
                written.bytes += writer.bytes;
            }
            Ok(written)
        })
    }
}
