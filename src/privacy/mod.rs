//! The only code that can read stored text.
//!
//! Everything that a person could read on screen is a [`Text`], which answers questions and
//! cannot be printed. Ids and class names are [`Identifier`]s, which can be printed only as the
//! [`Disclosed`] value that a [`Gate`] makes of them.
//!
//! The algorithms are in `strings`. They reach text through `wrappers.rs`, apart from the rules
//! that decide which ids are hidden.

mod gate;
mod identifier;
mod literal;
mod number;
mod private_ids;
mod question;
mod store;
mod text;
mod wrappers;

pub(crate) use gate::{Disclosed, Gate, Policy, Reveal};
pub(crate) use identifier::Identifier;
pub(crate) use literal::Literal;
pub(crate) use number::Number;
pub(crate) use private_ids::{Disguised, Families, IdKind, Leak, PrivateIds, RevealingWords};
pub(crate) use question::{Question, QuestionList};
pub(crate) use store::{IdentifierStore, TextStore};
pub(crate) use text::Text;
pub(crate) use wrappers::{FuzzyNames, Lexicon, OldId, Pattern, Term};

pub(crate) use crate::strings::interner::Symbol;

#[cfg(test)]
mod tests {
    use std::fmt::{Debug, Display};
    use std::hash::Hash;
    use std::ops::{Deref, DerefMut};
    use std::str::FromStr;

    use serde::Serialize;
    use static_assertions::assert_not_impl_any;

    use super::*;
    use crate::strings::letter_pairs::LetterPairs;
    use crate::strings::near_match::LetterSet;
    use crate::strings::repeats::WordFilter;

    assert_not_impl_any!(Text<'static>: Display, Serialize, Deref, AsRef<str>, Ord, Hash);
    assert_not_impl_any!(Identifier<'static>: Display, Serialize, Deref, AsRef<str>, Ord, Hash);
    assert_not_impl_any!(Number: Display, Serialize, Into<f64>);
    assert_not_impl_any!(Disclosed: From<String>, From<&'static str>, FromStr, DerefMut);
    assert_not_impl_any!(Disclosed: serde::de::DeserializeOwned);
    assert_not_impl_any!(LetterSet: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(LetterPairs: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(WordFilter: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(Leak<'static>: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(OldId: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(Pattern: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(FuzzyNames: Debug, Display, Serialize, Deref, Ord, Hash);
    assert_not_impl_any!(Lexicon: Debug, Display, Serialize, Deref, Ord, Hash);

    #[test]
    fn debug_output_holds_no_text() {
        assert_eq!(format!("{:?}", Text::new("secret")), "Text(..)");
        assert_eq!(format!("{:?}", Identifier::new("secret")), "Identifier(..)");
    }
}
