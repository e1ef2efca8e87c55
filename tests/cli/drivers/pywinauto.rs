//! pywinauto: top-level windows, chains on which it raises, and what counts as visible.

use super::{assert_answers, assert_answers_in};
use crate::sandbox::Sandbox;
use crate::trees::{button, pane, window, with};

#[test]
fn everyday_searches() {
    assert_answers(
        "pywinauto",
        &[
            ("child_window(title='Editor', control_type='Window')", "unmatched"),
            ("app.window(title_re='Edi').child_window(auto_id='street')", "matched root/0/1"),
            ("child_window(auto_id='help')", "unmatched"),
            ("child_window(auto_id='help').exists()", "matched root/3"),
            ("by(name='Help')", "matched root/3"),
            ("by(auto_id='ok', found_index=-1)", "matched root/2"),
            ("child_window(auto_id='ok', found_index=-1)", "unmatched quirk"),
            ("child_window(auto_id='ok', depth=1)", "matched root/2"),
            ("child_window(auto_id='ok').child_window(control_type='Text')", "ambiguous"),
            (
                "child_window(control_type='Button', auto_id='help', ctrl_index=0)",
                "matched root/0/2 quirk",
            ),
            ("child_window(auto_id=1148)", "unmatched quirk"),
            ("child_window(title='typed', control_type='Edit')", "undecidable"),
            (
                "child_window(control_type='Text', predicate_func=lambda a, b: a.name == 'Zqcanary')",
                "undecidable",
            ),
            ("child_window(handle=0x1234)", "undecidable"),
            ("children(control_type='Button')[-1]", "matched root/3"),
            ("child_window(best_match='Cancle', control_type='Button')", "matched root/1/0"),
            ("child_window(best_match='OK2', control_type='Button')", "matched root/2"),
            ("dlg.ZqcanaryEdit", "undecidable"),
        ],
    );
}

#[test]
fn searches_of_the_desktop() {
    assert_answers(
        "pywinauto",
        &[
            ("app.window(auto_id='street')", "unmatched"),
            ("app.window(auto_id='street', top_level_only=False)", "matched root/0/1"),
            ("app.window(auto_id='street', top_level_only=flag)", "undecidable"),
            ("Desktop().windows(auto_id='help', top_level_only=False)", "matched root/3"),
            ("app.top_window().child_window(auto_id='street')", "matched root/0/1"),
            ("app.child_window(auto_id='street')", "matched root/0/1"),
            ("app['Editor']['Cancel']", "undecidable"),
        ],
    );
}

#[test]
fn chains_on_which_it_raises() {
    assert_answers(
        "pywinauto",
        &[
            ("child_window(auto_id='left')['OK']", "unmatched quirk"),
            ("child_window(control_type='Pane')['OK'] ; expect = 'none'", "unmatched quirk"),
            (
                "child_window(auto_id='left').wait('visible').child_window(auto_id='ok')",
                "unmatched quirk",
            ),
            ("children()[0].child_window(auto_id='ok')", "unmatched quirk"),
            ("children()[0].children(control_type='Edit')", "matched root/0/1"),
            ("children()[0].by(auto_id='ok')", "matched root/0/2"),
        ],
    );
}

#[test]
fn an_empty_rectangle_is_not_presumed_to_be_on_screen() {
    let placed = |id, name, width| with(button(id, name), "bounds", [0, 0, width, width].to_vec());
    let dump =
        window(vec![placed("go", "Go", 0), placed("go", "Go", 9), placed("stop", "Stop", 9)]);
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", dump.to_string());
    assert_answers_in(
        &sandbox,
        "pywinauto",
        &[
            ("child_window(auto_id='go')", "undecidable root/1"),
            ("child_window(auto_id='go', visible_only=False)", "ambiguous root/0 root/1"),
            ("child_window(best_match='Stop Zqcanary')", "matched root/2"),
            ("child_window(best_match='Button2')", "undecidable"),
        ],
    );
}

#[test]
fn depth_excludes_nothing_below_a_start_without_a_handle() {
    let form = pane("form", vec![pane("row", vec![button("go", "")])]);
    let chain = "child_window(auto_id='form').child_window(auto_id='go', depth=1)";
    let sandbox = Sandbox::new();
    for (dump, answer) in [
        (window(vec![form.clone()]), "undecidable quirk"),
        (with(window(vec![form.clone()]), "handle", 70000), "matched root/0/0/0 quirk"),
        (window(vec![with(form, "handle", 70000)]), "unmatched"),
    ] {
        sandbox.write("dump.json", dump.to_string());
        assert_answers_in(&sandbox, "pywinauto", &[(chain, answer)]);
    }
}
