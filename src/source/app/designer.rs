//! The controls of a Windows Forms designer file. A control's `Name` is its AutomationId.

use foldhash::HashMap;

use super::contents::{Contents, Control, OwnId, identifier};
use crate::source::syntax::{Kind, Node};

const CAPTIONS: [&str; 3] = ["AccessibleName", "Text", "HeaderText"];
/// Stands for the form itself, in `this.Name = …` and in `Name = …`.
const FORM: &str = "this";

/// `function` is `InitializeComponent`.
pub(super) fn controls(function: Node, contents: &mut Contents) -> Vec<Control> {
    let assignments: Vec<Node> = function.subtree().filter(|node| node.is(Kind::Assign)).collect();
    let mut by_owner: HashMap<&str, Vec<Node>> = HashMap::default();
    let mut classes: HashMap<&str, &str> = HashMap::default();
    for &assignment in &assignments {
        by_owner.entry(owner(assignment)).or_default().push(assignment);
        let value = assignment.child(1);
        if value.has_modifier("new") {
            classes.insert(property(assignment), value.text());
        }
        if let Some(caption) = caption(assignment) {
            contents.add_caption(caption.text(), &caption.source_line());
        }
    }

    let mut controls = Vec::new();
    for assignment in assignments {
        let name = assignment.child(1);
        if property(assignment) != "Name" || !name.is(Kind::Text) {
            continue;
        }
        let class = classes.get(owner(assignment)).copied().unwrap_or("Form");
        let id = OwnId::Fixed(identifier(name.text()));
        let mut control = Control::new(name.source_line(), class, id);
        describe(&mut control, &by_owner[owner(assignment)]);
        controls.push(control);
    }
    controls
}

/// The designer renames a control's field along with it, and leaves its handlers' names alone.
fn describe(control: &mut Control, assignments: &[Node]) {
    for &assignment in assignments {
        let value = assignment.child(1);
        if assignment.text() == "+=" {
            let handler = if value.is(Kind::Call) { value.arguments().next() } else { Some(value) };
            let named = handler.filter(|it| matches!(it.kind(), Kind::Name | Kind::Member));
            control.marks.extend(named.map(|handler| identifier(handler.text())));
        }
    }
    for caption in assignments.iter().filter_map(|&assignment| caption(assignment)) {
        control.note_caption(caption.text());
    }
}

/// The string that it assigns, if a control takes its Name from that.
fn caption(assignment: Node<'_>) -> Option<Node<'_>> {
    let value = assignment.child(1);
    if CAPTIONS.contains(&property(assignment)) && value.is(Kind::Text) {
        Some(value)
    } else {
        None
    }
}

/// `btnPay`, in `this.btnPay.Name = …`.
fn owner(assignment: Node<'_>) -> &str {
    assignment.child(0).qualifier().unwrap_or(FORM)
}

fn property(assignment: Node<'_>) -> &str {
    assignment.child(0).text()
}
