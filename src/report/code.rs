//! The codes of warnings about a selector. Users' catalogs and scripts depend on them.

macro_rules! codes {
    ($($variant:ident $name:literal $meaning:literal)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn meaning(self) -> &'static str {
                match self {
                    $(Self::$variant => $meaning,)*
                }
            }
        }
    };
}

codes! {
    GeneratedId "generated-id" "The selector tests a value that is new on every run"
    BuildSpecificId "build-specific-id" "The selector tests a value that changes between builds"
    Positional "positional" "The selector picks an element by its position"
    AbsolutePath "absolute-path" "The selector spells out every level from the top"
    TextDependent "text-dependent" "The selector depends on visible text"
    Offscreen "offscreen" "The match is off screen"
    Disabled "disabled" "The match is disabled"
    EvidenceMoved "evidence-moved" "The match is no longer at its evidence path"
    Drifted "drifted" "The selector matches another element than in the baseline"
    DriverQuirk "driver-quirk" "The driver does not do what the query seems to say"
    HiddenChoice "hidden-choice" "An earlier step finds several elements, and the first is taken"
    UnknownScope "unknown-scope" "The element at which the search starts is not known"
    MissingScreen "missing-screen" "A pattern in `screens` names no dump"
    WaiverExpired "waiver-expired" "The selector's waiver has expired"
    WaiverNeedless "waiver-needless" "The selector is waived, and does not fail"
}

impl Code {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// The code with which a warning such as `positional: ...` begins.
    pub(crate) fn of_warning(warning: &str) -> Option<Self> {
        Self::named(warning.split(':').next()?)
    }
}
