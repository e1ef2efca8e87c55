//! Traps in the drivers themselves, where a query does not mean what it seems to.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quirk {
    /// The driver raises an error, for this reason.
    Throws(&'static str),
    /// With the keyword that was probably meant.
    IgnoredKeyword(Option<&'static str>),
    /// The first keyword makes the driver skip the second.
    Overrides(&'static str, &'static str),
    NumberForString,
    MinusOneFindsNothing,
    NumericTypeFindsNothing,
    DepthNeedsHandle,
    /// With the attribute that was probably meant.
    MissingAttribute(Option<&'static str>),
    /// With the driver's spelling of true.
    BooleanSpelling(&'static str),
    NoTextNodes,
    UnknownTagInTest,
    IdIsRuntimeId,
    ValueOnlyOnRanges,
    CssEscapesKept,
    ItemOfChild,
    MatchesByPart,
    DotMayMeanChildren,
    IgnoresStartElement,
    PositionCountsOverall,
    LastIsFirst,
    PositionComparison,
    GroupPosition,
    NotEqualIsEqual,
    FalseStringIsTrue,
    OrIsAnd,
    EmptyAttributeIsMissing,
    CountIsOne,
    UnsortedUnion,
    IncompleteAxis,
    ComparesAsNumbers,
    TypeByEnglishName,
    NotKnownToAgree,
}
