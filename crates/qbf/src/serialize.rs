//! With `serde`, these types are strings in their text formats, so reading one validates it.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::Qbf;

derive_serialize_from_display!(Qbf);
derive_deserialize_from_fromstr!(Qbf, "a formula in QDIMACS, QCIR or infix notation");
