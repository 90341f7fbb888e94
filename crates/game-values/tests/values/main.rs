//! Values, through the public interface.

#[path = "../../examples/domineering/rules.rs"]
mod domineering;
mod laws;
mod limits;
mod notation;
mod published;
mod rulesets;

fn value(text: &str) -> game_values::Value {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
