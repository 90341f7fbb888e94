//! With `serde`, these types are strings in their text formats, so reading one validates it.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::{Board, FlagColoring, Paintbucket};

derive_serialize_from_display!(Board);
derive_deserialize_from_fromstr!(Board, "a grid or a graph");
derive_serialize_from_display!(FlagColoring);
derive_deserialize_from_fromstr!(FlagColoring, "a Flag Coloring game");
derive_serialize_from_display!(Paintbucket);
derive_deserialize_from_fromstr!(Paintbucket, "a Paintbucket game");
