//! Decides which ids may be printed. Every command gets its gate here, so all hide the same ids.

mod in_dumps;
mod in_pairs;
mod in_queries;
mod surroundings;

pub(super) use in_queries::note_masked_literals;

use super::pairs::DumpPair;
use super::settings::Settings;
use crate::check::Screen;
use crate::dump::tree::Tree;
use crate::privacy::{Gate, Literal, Policy, PrivateIds, QuestionList, Text};
use crate::selector::catalog::Catalog;
use crate::selector::query::Query;
use crate::source::app::App;

/// All that a run has read, since any of it can show that an id carries text.
pub(super) struct Sources<'a> {
    pub catalogs: &'a [&'a Catalog],
    pub screens: &'a [Screen<'a>],
    /// Those of the screens that are compared with each other.
    pub pairs: &'a [DumpPair<'a>],
    /// The catalog's list of text tests, for a command that prints selectors.
    pub questions: Option<&'a QuestionList>,
    /// The ids that it declares count as the catalog's.
    pub app: Option<&'a App>,
}

pub(super) fn build(settings: &Settings, sources: &Sources) -> Gate {
    let mut policy = Policy { reveal: settings.reveal, ..Policy::default() };
    policy.variable_values.extend(settings.variables.values().map(Text::new));
    let mut queries: Vec<&Query> = Vec::new();
    for catalog in sources.catalogs {
        policy.reveal = policy.reveal.max(catalog.reveal);
        policy.always_shown.extend(catalog.always_shown.iter().map(Literal::text));
        policy.always_hidden.extend(catalog.always_hidden.iter().map(Literal::text));
        policy.variable_values.extend(catalog.variable_values.iter().map(Literal::text));
        queries.extend(catalog.selectors.iter().map(|selector| &selector.query));
    }
    policy.in_catalog.extend(queries.iter().flat_map(|query| query.wording.identifiers()));
    policy.in_catalog.extend(sources.app.into_iter().flat_map(App::printable_words));

    let trees: Vec<&Tree> = sources.screens.iter().map(|screen| screen.tree).collect();
    let mut private = PrivateIds::default();
    for tree in &trees {
        in_dumps::find(tree, &mut private);
    }
    for pair in sources.pairs {
        in_pairs::find(pair, &mut private);
    }
    in_queries::find(&queries, &trees, sources.questions, &mut private);

    #[expect(clippy::disallowed_methods, reason = "this is the one place that makes a gate")]
    Gate::new(&policy, private)
}
