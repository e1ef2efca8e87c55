//! Pairs the elements of two captures one to one, and declines where it is unsure.
//!
//! Data flows one way:
//! 1. `profile` and `signature` turn each element into numbers, which `captures` holds.
//! 2. `anchors` settles the pairs that are identical, and `renames` those that a redacted capture
//!    shows to have only a new id. A `settled` pair is never taken back.
//! 3. In each `round`, the `candidates` of every unsettled element are scored on the `evidence`,
//!    which includes its `surroundings`. A clear winner is settled unless there is a `doubt`.
//! 4. `verdicts` repeats that until nothing settles, and guesses the rest. It gives a `pairing`.
//!
//! Every weight and threshold is in `weights`. `from` is always an element of the old capture, and
//! `to` one of the new.

mod anchors;
mod candidates;
mod captures;
mod changes;
mod comparison;
mod doubt;
mod evidence;
mod pairing;
mod profile;
mod reason;
mod renames;
mod round;
mod settled;
mod signature;
mod surroundings;
mod verdicts;
mod weights;

pub(crate) use changes::{Change, ChangeKind, changes};
pub(crate) use pairing::{Pair, Pairing, Verdict};
pub(crate) use reason::Reason;
pub(crate) use verdicts::pair;
