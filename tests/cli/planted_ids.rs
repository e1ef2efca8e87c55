//! Data is planted in ids in many ways and in three scripts, and no command may print those ids.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::privacy::{OF_ONE_DUMP, OTHERS, outputs};
use crate::sandbox::Sandbox;
use crate::screen::{catalog, query};

/// One way on each line: a small tree, in which `>` goes down a level, `<` goes up, and `+` gives a
/// sibling. An element is `Type|id|Name`, and then a Value or a class if it has one.
///
/// `{A}` and `{B}` are the parts of a name, `{a}` and `{b}` their lower case, `{U}` the first in
/// capitals, `{C}` and `{D}` other people, and `{1}` to `{3}` groups of four digits. `{url}`, `{xml}`,
/// `{net}`, `{hex}` and `{b64}` are the whole name, encoded. Every id with `{` or `!` must be hidden.
const WAYS: &str = r"
    Button|open_{A} {B}|{A} {B}
    Button|{A}|Call {A} now
    Edit|note_{A}||value=Dear {A}
    ListItem|chat_{A} {B}|{A} {B} + ListItem|chat_!Q.Z|Q.Z
    ListItem|chat_{A}|{A} + ListItem|chat_{C}|
    ListItem|chat_{A}|{A} + ListItem|chat_!7|
    ListItem|chat_{A}|{A} + ListItem|chat_!Home|Mother
    ListItem|c:{A}|{A} + ListItem|c:{C}|Unread
    ListItem|{A}_row|{A} + ListItem|{C}_row|
    ListItem|{A}|{A} + ListItem|{C}|
    ListItem|chat-{a}-{b}|{A} {B} + ListItem|chat-!qz|
    ListItem|to_{a}@example.test| + ListItem|to_{C}|
    TabItem|doc.{A}|{A} + TabItem|doc.{C}|
    Button|call_{A}|{A} + Button|call_{C}|{C} + Button|call_{D}|
    TreeItem|node_!J.K.|J.K.
    ListItem|chat_!Al|Al
    ListItem|chat_!🐱🌙|
    Button|dial_{1}{2}|Call
    ListItem|contact_{1}{2}{3}|({1}) {2}-{3}
    Text|acct_DE89{1}{2}{3}|
    Image|card_{1} {2} {3}|Visa
    Button|tel_+1-{1}-{2}|Call
    Pane|ssn{1}.{2}|
    Group|born_!1985-03-12|
    Text|{1}{2}{3}|
    Button|!单１２３４５６７８９|
    ListItem|room_{1}21|{1} 21
    TabItem||{A} {B} > Button|close_{A} {B}|Close
    Window||Chat with {A} > Edit|input_{A}|
    Group|| > Text||{A} {B} + Button|call_{A}|Call
    Group|| > Button|call_{B}|Call + Image|| + Image|| + Image|| + Text||{A} {B}
    Group|| > Edit|||value={A} {B} + Button|mail_{A}|Send
    Group|| > Text||{a} + Button|kick_{a}|Remove
    Pane|chat_{A} {B}|Conversation > Text||{A} {B}
    Pane|{A}|Details > Image|| + Text||Signed in as {A}
    ListItem||Row > Pane|| > Text||{A} < Button|del_{A}|Delete
    ListItem||{A} {B} > Button|del_{a}{b}|Delete
    TabItem||{A} {B} > Button|close-{a}-{b}|Close
    ListItem|chat-{a}-{b}|{A} {B}
    ListItem|CHAT_{U}|{A} {B}
    ListItem|chat{A}{B}|{A} {B}
    DataItem|row{a}{b}|{A} {B}
    DataItem|r_{b}.{a}|{B}, {A}
    DataItem|rec_{a}_{b}| > Text||{A} + Text||{B}
    TreeItem|n_x{a}{b}|{A} {B}
    TabItem|tab{A}{B}|{A} {B}
    TabItem|tab_{a}|{A}
    ListItem|item{A}|{A}
    Group|card_{a}_{b}|{A} {B}
    Custom|tile{A}{B}|Open > Text||{A} {B}
    Group|order_{a}{b}|{A} {B} + Group|order_{D}|
    List|| > Group|e_{a}_{b}|{A} {B}
    Hyperlink|user-{a}-{b}|{A} {B}
    ListItem|chat_!jose_nunez|José Núñez
    Button|go_{url}|{A} {B}
    ListItem|chat_{xml}|{A} {B}
    ListItem|chat_{net}|{A} {B}
    ListItem|chat_{hex}|{A} {B}
    ListItem|chat_{b64}|{A} {B}
    Button|to_!ann%40example.test|
    Pane|C:\Users\{A}\app|
    TabItem|{A}.xlsx|
    ListItem||{A} {B}|class=row user-{a}-{b}
    Group||{A} {B} > Image|||class=avatar_{A}
    Button|open_!mbeaumont|
    Button|open!MBeaumont|
";

/// Synthetic names. Each test of a way takes four, which no other way has.
fn name(rng: &mut Rng, script: usize) -> String {
    let [consonants, vowels]: [Vec<char>; 2] = [
        ["bdfgklmnprstvz", "aeiou"],
        ["бвгдзклмнпрст", "аеиоу"],
        ["林陈赵黄周吴徐孙马朱胡郭何高罗郑", "雨芳娜敏静丽强磊军洋勇艳杰娟涛超"],
    ][script]
        .map(|letters| letters.chars().collect());
    let mut name = String::new();
    for _ in 0..if script == 2 { 2 } else { 3 } {
        name.extend([rng.choice(&consonants).unwrap(), rng.choice(&vowels).unwrap()]);
    }
    let mut letters = name.chars();
    letters.next().unwrap().to_uppercase().chain(letters).collect()
}

fn base64(text: &str) -> String {
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits: String = text.bytes().map(|byte| format!("{byte:08b}")).collect();
    let groups =
        bits.as_bytes().chunks(6).map(|six| format!("{:0<6}", str::from_utf8(six).unwrap()));
    groups.map(|six| char::from(digits[usize::from_str_radix(&six, 2).unwrap()])).collect()
}

fn blanks(rng: &mut Rng, script: usize) -> Vec<(&'static str, String)> {
    let [a, b, c, d] = [(); 4].map(|()| name(rng, script));
    let whole = format!("{a} {b}");
    let mut blanks = vec![
        ("{a}", a.to_lowercase()),
        ("{b}", b.to_lowercase()),
        ("{U}", a.to_uppercase()),
        ("{url}", whole.bytes().map(|byte| format!("%{byte:02X}")).collect()),
        ("{xml}", whole.chars().map(|c| format!("&#{};", u32::from(c))).collect()),
        ("{net}", whole.chars().map(|c| format!("_x{:04X}_", u32::from(c))).collect()),
        ("{hex}", whole.bytes().map(|byte| format!("{byte:02x}")).collect()),
        ("{b64}", base64(&whole)),
        ("!", String::new()),
    ];
    blanks.extend([("{A}", a), ("{B}", b), ("{C}", c), ("{D}", d)]);
    blanks.extend(["{1}", "{2}", "{3}"].map(|blank| (blank, rng.u16(1000..10_000).to_string())));
    blanks
}

struct Planted {
    pane: Value,
    secrets: Vec<String>,
}

fn plant(way: &str, blanks: &[(&str, String)]) -> Planted {
    let mut open = vec![json!({"control_type": "Pane", "children": []})];
    let mut secrets = Vec::new();
    let marked = way.replace(" > ", "\n>").replace(" + ", "\n+").replace(" < ", "\n<");
    for part in format!(">{marked}").lines() {
        let (step, fields) = part.split_at(1);
        for _ in 0..">+<".find(step).unwrap() {
            close(&mut open);
        }
        let mut element = json!({"children": []});
        for (key, field) in
            ["control_type", "automation_id", "name", ""].into_iter().zip(fields.split('|'))
        {
            let (key, field) =
                if key.is_empty() { field.split_once('=').unwrap() } else { (key, field) };
            let filled = blanks
                .iter()
                .fold(field.to_owned(), |text, (blank, value)| text.replace(blank, value));
            if matches!(key, "automation_id" | "class") && filled != field {
                secrets.push(filled.clone());
            }
            element[key] = filled.into();
        }
        open.push(element);
    }
    while open.len() > 1 {
        close(&mut open);
    }
    Planted { pane: open.remove(0), secrets }
}

fn close(open: &mut Vec<Value>) {
    let child = open.pop().unwrap();
    open.last_mut().unwrap()["children"].as_array_mut().unwrap().push(child);
}

fn ways() -> impl Iterator<Item = &'static str> {
    WAYS.trim().lines().map(str::trim)
}

fn sandbox() -> Sandbox {
    let selectors =
        catalog(&[("all", &query("//*")), ("gone", &query("//*[@AutomationId='chat']"))]);
    let sandbox = Sandbox::new();
    sandbox.write("uia-selectors.toml", selectors + "[variables]\nwho = 'mbeaumont'");
    sandbox
}

/// Each in a dump of its own, so that no way is caught as a relative of another.
#[test]
fn each_way_is_caught_on_its_own() {
    assert!(ways().count() >= 45);
    let sandbox = sandbox();
    for seed in 0..9 {
        let rng = &mut Rng::with_seed(seed as u64);
        let mut all = Vec::new();
        for (index, way) in ways().enumerate() {
            let planted = plant(way, &blanks(rng, seed % 3));
            sandbox.write(&format!("dumps/{index}.json"), planted.pane.to_string());
            all.extend(planted.secrets.into_iter().map(|secret| (way, secret)));
        }
        let listed = sandbox.run("redact dumps --list").exits(0).stdout;
        all.retain(|(_, secret)| {
            listed.lines().any(|line| line.split_once(' ').unwrap().1 == secret)
        });
        assert_eq!(all, [], "seed {seed}");
    }
}

#[test]
fn no_command_prints_a_planted_id() {
    for script in 0..3 {
        let rng = &mut Rng::with_seed(script as u64);
        let planted: Vec<Planted> = ways().map(|way| plant(way, &blanks(rng, script))).collect();
        let mut panes: Vec<&Value> = planted.iter().map(|one| &one.pane).collect();
        let sandbox = sandbox();
        for dump in ["old.dump", "new.dump"] {
            let window =
                json!({"control_type": "Window", "automation_id": "main", "children": panes});
            sandbox.write(dump, window.to_string());
            rng.shuffle(&mut panes);
            panes.truncate(panes.len() / 2);
        }
        let all = outputs(&sandbox, &[&OF_ONE_DUMP[..], &OTHERS].concat(), "");
        assert!(all["safe.json"].contains("\"main\""));
        for (place, output) in all {
            for secret in planted.iter().flat_map(|one| &one.secrets) {
                assert!(!output.contains(secret), "{secret} in {place}");
            }
        }
    }
}

#[test]
fn ordinary_ids_in_the_same_places_stay_readable() {
    let ordinary = "
        Group|| > Text||Surname: + Edit|txt_Surname!|
        Group|| > Text||Customer + Button|btn_Customer!|Find
        Group|| > Text||Turn on enhanced tracking for this site + Button|tracking-toggle!|
        TabItem|tabCustomers!|Customers + TabItem|tabOrderHistory!|Order history
        ListItem|navDashboard!|Dashboard + ListItem|SettingsItem!|Settings
        ListItem|row_12!|Row 12 + ListItem|row_123|Row 123 + ListItem|list_id_11_17!|
        ListItem||Invoice > Button|btnReconcile!|Reconcile
        ListItem||Notes > Edit|System.DateModified!|Date modified|value=Today
        Window||MainWindow > Group|MainWindow.centralwidget!|
        TabItem|tabLedger!|Ledger
        DataItem||Invoice > Custom|cellOwner!|Owner Row 3
        List|chat_list!| > ListItem|chat_Ingrid|Ingrid
        Button|btn_Ledger|Ledger + Button|btn_Journal|Journal + Button|btn_Post!|
        Group|grpDelivery!|Delivery + Group|NumberPad!|Number pad
        Button|btn_fullscreen!|Fullscreen
        Edit|cell_1_2_3_4_5_6_7_8!||class=WindowsForms10.EDIT.app.0.34f55821234_r9_ad1!
    ";
    let sandbox = sandbox();
    for way in ordinary.trim().lines().map(str::trim) {
        let planted = plant(way, &[("!", String::new())]);
        let listed = sandbox.write("a.json", planted.pane.to_string()).run("redact a.json --list");
        for id in planted.secrets {
            assert!(listed.stdout.contains(&id), "{id}");
        }
    }
}
