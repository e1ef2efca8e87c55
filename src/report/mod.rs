//! The model of every output: data only, free of visible text, in its stored JSON shape.

mod accept;
mod check;
mod declaration;
mod diagnosis;
mod diff;
mod element;
mod picture;
pub(crate) mod render;
mod repair;
mod screen_name;
mod screens;
mod status;
mod suggest;
mod warning;

pub(crate) use accept::{AcceptReport, ScreenChange, StatusChange};
pub(crate) use check::{
    CatalogFault, Column, Comparison, Coverage, Evidence, Failure, FailureCode, Input, Options,
    Provenance, QueryReport, READ_ONLY, Report, SCHEMA_VERSION, ScreenSummary, SelectorReport,
    WaiverReport,
};
pub(crate) use declaration::{Declaration, DeclarationState};
pub(crate) use diagnosis::{Candidate, Culprit, Diagnosis, NearMiss, StepCount};
pub(crate) use diff::{
    ChangeSection, ChangeView, Compared, ComparedScreen, DiffListing, DiffSummary, DoubtView,
    PairView,
};
pub(crate) use element::{ElementView, Outline, ReportedId};
pub(crate) use picture::{FoundBy, Mark, MarkKind, Node, Offer, Picture, Rectangle, ScreenPicture};
pub(crate) use repair::{QueryView, ReasonView, RepairCandidate, RepairReport, RepairView};
pub(crate) use screen_name::{ScreenKey, screen_name};
pub(crate) use screens::{ScreenList, ScreenReport};
pub(crate) use status::{Standing, Status};
pub(crate) use suggest::{
    AuditView, DuplicateId, GateView, RoleView, SuggestReport, SuggestionView,
};
pub(crate) use warning::{Code, Warning};
