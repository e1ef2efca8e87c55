//! The only code that can read stored text.
//!
//! Everything that a person could read on screen is a [`Text`], which answers questions and
//! cannot be printed. Ids and class names are [`Identifier`]s, which can be printed only as the
//! [`Disclosed`] value that a [`Gate`] makes of them.

mod best_match;
mod echo;
mod gate;
mod id_words;
mod identifier;
mod likeness;
mod literal;
mod number;
mod pattern;
mod private_ids;
mod question;
mod resemblance;
mod shape;
mod similarity;
mod store;
mod suspicion;
mod text;
mod text_functions;
mod vocabulary;

pub(crate) use best_match::FuzzyNames;
pub(crate) use echo::RevealingWords;
pub(crate) use gate::{Disclosed, Gate, Policy, Reveal};
pub(crate) use identifier::Identifier;
pub(crate) use likeness::{Letters, Slip};
pub(crate) use literal::Literal;
pub(crate) use number::Number;
pub(crate) use pattern::Pattern;
pub(crate) use private_ids::PrivateIds;
pub(crate) use question::{Question, QuestionList};
pub(crate) use resemblance::{Missing, Resemblance, Signature};
pub(crate) use shape::Shape;
pub(crate) use similarity::{Lexicon, Term};
pub(crate) use store::{IdentifierStore, Symbol, TextStore};
pub(crate) use suspicion::Suspicion;
pub(crate) use text::Text;

#[cfg(test)]
mod tests {
    use std::fmt::Display;
    use std::hash::Hash;
    use std::ops::Deref;

    use serde::Serialize;
    use static_assertions::assert_not_impl_any;

    use super::*;

    assert_not_impl_any!(Text<'static>: Display, Serialize, Deref, AsRef<str>, Ord, Hash);
    assert_not_impl_any!(Identifier<'static>: Display, Serialize, Deref, AsRef<str>, Ord, Hash);
    assert_not_impl_any!(Disclosed: From<String>, From<&'static str>, serde::de::DeserializeOwned);

    #[test]
    fn debug_output_holds_no_text() {
        assert_eq!(format!("{:?}", Text::new("secret")), "Text(..)");
        assert_eq!(format!("{:?}", Identifier::new("secret")), "Identifier(..)");
    }
}
