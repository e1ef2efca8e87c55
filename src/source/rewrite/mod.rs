//! Takes repairs back into the test code, by editing string literals.
//!
//! `literal` works out an edit. It is made in memory, and all the code is read again: it stands only
//! if the repaired search is there, no other search changed, and `other_uses` finds nothing.

mod literal;
mod other_uses;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::entries::Entry;
use super::parse::parse;
use super::project::Project;
use super::settings::Settings;
use super::sources::{self, Sources};
use super::syntax::{Kind, Node, Site};
use super::{Edited, LeftOut, Request, find_entries};
use crate::files::{InputError, SourceLine, splice};
use crate::selector::dialect::Strategy;
use literal::Replacement;

/// A repair of one selector that came from the code. Its queries are as a catalog spells them.
pub(crate) struct Wanted<'a> {
    /// One of the lines that search for it.
    pub source: SourceLine,
    pub old_using: Strategy,
    pub old_query: &'a str,
    pub new_using: Strategy,
    pub new_query: &'a str,
}

pub(crate) struct Rewrite {
    /// For each [`Wanted`].
    pub outcomes: Vec<Result<Mended, Declined>>,
    /// The new bytes of each file that changes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

#[derive(Default)]
pub(crate) struct Mended {
    /// The lines of the literals whose edit repairs it.
    pub edited: Vec<SourceLine>,
    /// Those of other literals with the same old value, as in `PageSource.Contains("btnPay")`.
    pub left: BTreeSet<SourceLine>,
}

#[derive(Clone)]
pub(crate) enum Declined {
    /// The selector's `source` names a file that was not read.
    NotInTheCode,
    /// The repair needs another kind of search, and so another call.
    OtherStrategy,
    /// No one literal spells the part that changes.
    BuiltFromParts,
    /// The literal's kind of quotes, or its file's encoding, cannot hold the new value.
    Unspellable,
    /// The edit would also change what this line does.
    Shared(SourceLine),
}

/// By literal.
type Replacements = BTreeMap<Site, Replacement>;

/// One search on one line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Use<'a> {
    line: &'a SourceLine,
    using: &'static str,
    query: &'a str,
}

/// The code as it is, against which edits are tried.
struct Rewriter<'a> {
    sources: &'a Sources,
    code_page: Option<&'static Encoding>,
    settings: &'a Settings,
    project: &'a Project<'a>,
    entries: Vec<Entry>,
    left_out: LeftOut,
    wanted: &'a [Wanted<'a>],
}

/// Edits that were tried, and hold.
#[derive(Default)]
struct Proved {
    replacements: Replacements,
    edited: Edited,
    /// Indexes of the wanted repairs that they make.
    mended: BTreeSet<usize>,
}

/// Writes nothing.
pub(crate) fn rewrite(request: Request, wanted: &[Wanted]) -> Result<Rewrite, InputError> {
    let (_, settings) = request.read_catalog()?;
    let sources = Sources::find(request.paths, request.catalog_path)?;
    let files = parse(&sources, request.code_page, &settings.wrappers, &Edited::new()).files;
    let project = Project::new(&files);
    let (entries, left_out) = find_entries(&project, &settings);
    let rewriter = Rewriter {
        sources: &sources,
        code_page: request.code_page,
        settings: &settings,
        project: &project,
        entries,
        left_out,
        wanted,
    };
    Ok(rewriter.run())
}

impl Rewriter<'_> {
    fn run(&self) -> Rewrite {
        let mut proposals: Vec<_> = self.wanted.iter().map(|one| self.propose(one)).collect();
        let proved = self.prove_all(&proposals).unwrap_or_else(|| self.prove_each(&mut proposals));
        let mut outcomes = Vec::new();
        for (index, proposal) in proposals.into_iter().enumerate() {
            outcomes.push(match proposal {
                Ok(own) => Ok(self.mended(&own, &proved)),
                // One of its parts is a constant that another repair edits.
                Err(_) if proved.mended.contains(&index) => Ok(Mended::default()),
                Err(declined) => Err(declined),
            });
        }
        let edited = proved.edited.into_iter();
        let files = edited.map(|(name, bytes)| (self.sources.files[&name].0.clone(), bytes));
        Rewrite { outcomes, files: files.collect() }
    }

    fn mended(&self, own: &Replacements, proved: &Proved) -> Mended {
        let literals: Vec<Node> = own.keys().map(|&site| self.literal(site)).collect();
        let edited = literals.iter().map(|literal| literal.source_line()).collect();
        let mut mended = Mended { edited, left: BTreeSet::new() };
        for node in self.project.files.iter().flat_map(|file| file.root().subtree()) {
            if node.is(Kind::Text)
                && literals.iter().any(|literal| literal.text() == node.text())
                && !proved.replacements.contains_key(&node.site())
            {
                mended.left.insert(node.source_line());
            }
        }
        mended
    }

    /// Each trial reads all the code, so the first is of every edit at once.
    fn prove_all(&self, proposals: &[Result<Replacements, Declined>]) -> Option<Proved> {
        let all = proposals.iter().flatten().flat_map(Clone::clone).collect();
        let targets: Vec<usize> =
            (0..proposals.len()).filter(|index| proposals[*index].is_ok()).collect();
        self.prove(all, &targets).ok()
    }

    /// Declines each proposal that does not hold together with those before it.
    fn prove_each(&self, proposals: &mut [Result<Replacements, Declined>]) -> Proved {
        let mut proved = Proved::default();
        for (index, proposal) in proposals.iter_mut().enumerate() {
            let Ok(own) = proposal else { continue };
            let mut replacements = proved.replacements.clone();
            replacements.extend(own.clone());
            let targets: Vec<usize> = proved.mended.iter().copied().chain([index]).collect();
            match self.prove(replacements, &targets) {
                Ok(more) => proved = more,
                Err(declined) => *proposal = Err(declined),
            }
        }
        proved
    }

    fn propose(&self, wanted: &Wanted) -> Result<Replacements, Declined> {
        let entry = self.entries.iter().find(|entry| wanted.is_for(entry));
        let entry = entry.ok_or(Declined::NotInTheCode)?;
        if wanted.new_using != wanted.old_using {
            return Err(Declined::OtherStrategy);
        }
        let mut replacements = Replacements::new();
        for &site in &entry.literals {
            let node = self.literal(site);
            let Some(value) = literal::new_value(node, wanted) else { continue };
            let bytes = self.read(&node.file.name)?;
            let text = sources::decode(&bytes, self.code_page).or(Err(Declined::Unspellable))?;
            let replacement = literal::replacement(node, &text, &value);
            replacements.insert(site, replacement.ok_or(Declined::Unspellable)?);
        }
        if replacements.is_empty() { Err(Declined::BuiltFromParts) } else { Ok(replacements) }
    }

    /// Reads the code with these edits made. They must make the repairs at the indexes `targets`.
    fn prove(&self, replacements: Replacements, targets: &[usize]) -> Result<Proved, Declined> {
        let edited = self.edit(&replacements)?;
        let files = parse(self.sources, self.code_page, &self.settings.wrappers, &edited).files;
        let project = Project::new(&files);
        if !literal::read_back(self.project, &project, &replacements) {
            return Err(Declined::Unspellable);
        }
        let (entries, left_out) = find_entries(&project, self.settings);
        let found: BTreeSet<Use> =
            entries.iter().flat_map(|entry| uses(entry, &entry.query)).collect();

        let mut expected = BTreeSet::new();
        let mut mended = BTreeSet::new();
        let mut mended_lines = BTreeSet::new();
        for entry in &self.entries {
            let mut query = entry.query.as_str();
            if let Some(index) = self.wanted.iter().position(|wanted| wanted.is_for(entry))
                && uses(entry, self.wanted[index].new_query).all(|one| found.contains(&one))
            {
                query = self.wanted[index].new_query;
                mended.insert(index);
                mended_lines.extend(&entry.sources);
            }
            expected.extend(uses(entry, query));
        }
        if !targets.iter().all(|index| mended.contains(index)) {
            return Err(Declined::BuiltFromParts);
        }
        if let Some(changed) = found.symmetric_difference(&expected).next() {
            return Err(Declined::Shared(changed.line.clone()));
        }
        if let Some(changed) = left_out.skipped.symmetric_difference(&self.left_out.skipped).next()
        {
            return Err(Declined::Shared(changed.line.clone()));
        }
        let trial = other_uses::Trial {
            before: self.project,
            after: &project,
            wrappers: &self.settings.wrappers,
            mended_lines,
            foreign_lines: &self.left_out.foreign,
        };
        match trial.first_other_use() {
            Some(line) => Err(Declined::Shared(line)),
            None => Ok(Proved { replacements, edited, mended }),
        }
    }

    fn edit(&self, replacements: &Replacements) -> Result<Edited, Declined> {
        let mut edited = Edited::new();
        // From the end of each file, so that no edit moves one that is still to be made.
        let mut in_order: Vec<_> = replacements.iter().collect();
        in_order.sort_by_key(|(_, replacement)| Reverse(replacement.range.start));
        for (&site, replacement) in in_order {
            let name = &self.literal(site).file.name;
            let bytes = edited.remove(name).map_or_else(|| self.read(name), Ok)?;
            let encoding = sources::encoding_of(&bytes, self.code_page).ok();
            let Replacement { range, written, .. } = replacement;
            let spliced = encoding.and_then(|it| splice(&bytes, it, range.clone(), written));
            edited.insert(name.clone(), spliced.ok_or(Declined::Unspellable)?);
        }
        Ok(edited)
    }

    fn literal(&self, site: Site) -> Node<'_> {
        self.project.node(site)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Declined> {
        sources::read(&self.sources.files[name].0).or(Err(Declined::NotInTheCode))
    }
}

impl Wanted<'_> {
    fn is_for(&self, entry: &Entry) -> bool {
        entry.using == self.old_using
            && entry.query == self.old_query
            && entry.sources.contains(&self.source)
    }
}

/// What the entry's lines would search for, if its query were `query`.
fn uses<'a>(entry: &'a Entry, query: &'a str) -> impl Iterator<Item = Use<'a>> {
    entry.sources.iter().map(move |line| Use { line, using: entry.using.name(), query })
}
