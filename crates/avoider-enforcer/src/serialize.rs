//! With `serde`, these types are strings in their text formats, so reading one validates it.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::AvoiderEnforcer;

derive_serialize_from_display!(AvoiderEnforcer);
derive_deserialize_from_fromstr!(AvoiderEnforcer, "an avoider-enforcer game");
