//! Reads an id as words, to tell a rename from another control's id.

/// Words that say what kind of control it is, or join others.
const FILLERS: &str = "\
    bar box btn button cb cbo check checkbox chk cmb cmd combo command container control ctl ctrl \
    dialog dlg edit field form frm grid group grp id input label layout lbl link list lnk lst menu \
    mi mnu nav pane panel part pnl radio rb strip tab tb text textbox tool txt ui view window wnd \
    按 钮 鈕 框";

/// Parts at marks, capitals and the ends of numbers. In a script without case, each sign is a word.
pub(super) fn words(id: &str) -> impl Iterator<Item = &str> {
    let is_caseless = |c: char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    let mut rest = id;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut after = rest.char_indices().peekable();
        let mut previous = after.next()?.1;
        let mut end = rest.len();
        while let Some((at, c)) = after.next() {
            let ends_capitals = after.peek().is_some_and(|(_, next)| next.is_lowercase());
            if !c.is_alphanumeric()
                || c.is_numeric() != previous.is_numeric()
                || is_caseless(c)
                || is_caseless(previous)
                || (c.is_uppercase() && (previous.is_lowercase() || ends_capitals))
            {
                end = at;
                break;
            }
            previous = c;
        }
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

/// Whether the ids are built alike, and each has a word that neither the other nor the `caption`
/// accounts for, as `btnRemoveItem` and `btnRemoveAccount` have under "remove".
pub(super) fn swap_a_word(old: &str, new: &str, caption: &str) -> bool {
    const MOST_WORDS: usize = 32;
    let lower = |id| words(id).map(str::to_lowercase);
    let [all_old, all_new] = [old, new].map(|id| lower(id).collect::<Vec<_>>());
    // An object path grows at its start, and ends in the control's own name.
    let [old, new] = [&all_old, &all_new].map(|all| &all[all.len().saturating_sub(MOST_WORDS)..]);
    let caption: Vec<String> = lower(caption).take(MOST_WORDS).collect();
    let has_own_word = |own: &[String], other: &[String]| {
        own.iter().any(|word| {
            !FILLERS.split(' ').any(|filler| filler == word)
                && !other.iter().chain(&caption).any(|known| is_one_word(word, known))
        })
    };
    old.iter().any(|word| new.contains(word)) && has_own_word(old, new) && has_own_word(new, old)
}

/// As `cust` and `customers` are.
fn is_one_word(a: &str, b: &str) -> bool {
    let shortens = |short: &str, long: &str| {
        short.len() >= 3 && !short.starts_with(char::is_numeric) && long.starts_with(short)
    };
    a == b || shortens(a, b) || shortens(b, a)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_marks_capitals_and_numbers() {
        let found: Vec<_> = words("_PART_URLField12b.第3行").collect();
        assert_eq!(found, ["PART", "URL", "Field", "12", "b", "第", "3", "行"]);
    }

    #[test]
    fn a_swapped_word_is_no_rename() {
        for (old, new, caption, is_swap) in [
            ("btnRemoveItem", "btnRemoveAccount", "remove", true),
            ("btnItem", "btnAccount", "remove", true),
            ("billing_street", "shipping_street", "street", true),
            ("address1", "address12", "address", true),
            ("删除项目", "删除账户", "删除", true),
            ("btnSave", "saveButton", "save", false),
            ("btnSave", "btnStore", "save", false),
            ("btnSave", "btnSaveOrder", "", false),
            ("nav_home", "tab_home", "", false),
            ("txtCustName", "customerNameBox", "", false),
            ("btnSave", "commitOrder", "", false),
        ] {
            assert_eq!(swap_a_word(old, new, caption), is_swap, "{old} {new}");
        }
    }
}
