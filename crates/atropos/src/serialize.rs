//! With `serde`, these types are strings in their text formats, so reading one validates it.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::{Atropos, Reach};

derive_serialize_from_display!(Atropos);
derive_deserialize_from_fromstr!(Atropos, "an Atropos game");
derive_serialize_from_display!(Reach);
derive_deserialize_from_fromstr!(Reach, "a positive integer or `inf`");
