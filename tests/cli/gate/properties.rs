//! What holds after any `accept`, over seeded histories of a made-up app.

use fastrand::Rng;

use super::by_id;
use crate::sandbox::Sandbox;
use crate::screen::query;

const PAGES: [&str; 3] = ["home", "orders", "people"];
const CONTROLS: [&str; 5] = ["open", "save", "print", "undo", "share"];
const WORDS: [&str; 4] = ["tea", "jam", "coffee", "biscuits"];

/// One dump of a page. `build` decides its controls, and `random` its data.
fn dump(page: &str, build: u64, random: &mut Rng) -> String {
    let mut layout = Rng::with_seed(build ^ page.len() as u64);
    let mut outline =
        format!("Window #{} \"Zqcanary\"\n  Pane #{page}\n", random.u32(70_000..900_000));
    let mut controls = CONTROLS.to_vec();
    if layout.u8(..3) == 0 {
        layout.shuffle(&mut controls);
    }
    for control in controls {
        let caption = layout.choice([control, control, "Zqcanary"]).unwrap();
        for _ in 0..layout.choice([0, 1, 1, 1, 1, 1, 2]).unwrap() {
            outline += &format!("    Button #{page}_{control} \"{caption}\"\n");
        }
    }
    outline +=
        &format!("    Text \"Zqcanary {}\"\n    List #rows\n", random.choice(WORDS).unwrap());
    for _ in 0..random.usize(..3) {
        outline += &format!("      ListItem \"Zqcanary {}\"\n", random.choice(WORDS).unwrap());
    }
    if random.u8(..4) == 0 {
        outline += "  Pane #filters\n    Edit #price\n    Edit #brand\n";
    }
    outline
}

fn selector(random: &mut Rng) -> String {
    let page = random.choice(PAGES).unwrap();
    let control = random.choice(CONTROLS).unwrap();
    let word = random.choice(WORDS).unwrap();
    let body = match random.u8(..8) {
        0 => query(&format!("//Pane[@AutomationId='{page}']/Button[@Name='{control}']")),
        1 => query(&format!("//ListItem[@Name='Zqcanary {word}']")),
        2 => query(&format!("//Text[contains(@Name, '{word}')]")),
        3 => query(&format!("//Pane[@AutomationId='{page}']/Button[2]")),
        4 => query(&format!("//Pane[@AutomationId='{page}']//ListItem")),
        5 => by_id("price"),
        _ => by_id(&format!("{page}_{control}")),
    };
    let keys = [
        "",
        "",
        "",
        "; expect = 'some'",
        "; expect = 'optional'",
        "; expect = 'none'",
        "; expect = 2",
        "; scope = 'unknown'",
        "; screens = ['test_0']",
    ];
    body + random.choice(keys).unwrap()
}

fn run_of(build: u64, random: &mut Rng) -> Vec<String> {
    (0..random.usize(1..8)).map(|_| dump(random.choice(PAGES).unwrap(), build, random)).collect()
}

fn write_catalog(sandbox: &Sandbox, bodies: &[String]) {
    let ids: Vec<String> = (0..bodies.len()).map(|number| format!("s{number}")).collect();
    let entries = ids.iter().zip(bodies).map(|(id, body)| (id.as_str(), body.as_str()));
    sandbox.project(&entries.collect::<Vec<_>>());
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GATE_SEEDS").map_or(6, |count| count.parse().unwrap())
}

#[test]
fn what_was_accepted_passes_and_accepting_it_again_changes_nothing() {
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        let mut bodies: Vec<String> = (0..12).map(|_| selector(random)).collect();
        let mut build = seed;
        for step in 0..6 {
            let arguments = ["--dump dumps", "--dump dumps --partial", ""];
            let arguments =
                if step == 0 { arguments[0] } else { random.choice(arguments).unwrap() };
            build += random.u64(..2) * 1000;
            bodies.push(selector(random));
            bodies.swap_remove(random.usize(..bodies.len()));
            write_catalog(&sandbox, &bodies);
            sandbox.dumps(&run_of(build, random)).accept(arguments);

            for check in [arguments, ""] {
                let outcome = sandbox.run(&format!("--strict {check}"));
                assert_eq!(outcome.code, 0, "seed {seed}, step {step}, `{arguments}`: {outcome}");
            }
            let said = sandbox.accept(arguments);
            assert!(
                said.contains(" unchanged: "),
                "seed {seed}, step {step}, `{arguments}`: {said}"
            );
        }
    }
}

#[test]
fn the_folder_depends_on_neither_the_order_nor_the_number_of_tests() {
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        let mut bodies: Vec<String> = (0..12).map(|_| selector(random)).collect();
        bodies.retain(|body| !body.contains("screens"));
        write_catalog(&sandbox, &bodies);
        let run = run_of(seed, random);
        sandbox.dumps(&run).accept("--dump dumps");
        let first = sandbox.baseline();

        std::fs::remove_dir_all(sandbox.path("uia-baseline")).unwrap();
        let mut again = [run.as_slice(), &run].concat();
        random.shuffle(&mut again);
        sandbox.dumps(&again).accept("--dump dumps");
        assert_eq!(sandbox.baseline(), first, "seed {seed}");
    }
}
