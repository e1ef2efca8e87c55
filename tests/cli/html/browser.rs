//! Headless Chromium, driven with real clicks and keys over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Chromium reads commands from descriptor 3, and answers on 4.
const LAUNCH: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: &str = "--headless --disable-gpu --no-first-run --disable-background-networking \
    --disable-quic --disable-component-update --disable-sync --remote-debugging-pipe";
const PAUSE: Duration = Duration::from_millis(50);
const MOST_TRIES: usize = 400;

/// Available to every expression.
const HELPERS: &str = r#"
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const visible = (selector) => all(selector).filter((element) => element.checkVisibility());
const texts = (selector) => visible(selector).map((element) => element.textContent.trim());
const shown = () => all(".entry:not([hidden]) .id").map((id) => id.textContent);
const entry = (id) => all(".entry").find((entry) => entry.querySelector(".id").textContent === id);
const path = (screen) => one(`#screen-${screen} output`).value.split(" ")[0];
const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
const isInView = (element) => {
  const { top, left, bottom, right } = element.getBoundingClientRect();
  return top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth;
};
"#;

pub(super) struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
    /// That of the page, once there is one.
    session: Option<Value>,
    folder: Sandbox,
}

impl Browser {
    pub(super) fn open(page: &str) -> Self {
        let folder = Sandbox::new();
        folder.write("report.html", page).write("other.html", "<p>Another page");
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).args(FLAGS.split_whitespace());
        command.arg(format!("--user-data-dir={}", folder.path("profile").display()));
        if is_root() {
            command.arg("--no-sandbox");
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, last_id: 0, session: None, folder };

        browser.send(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        let tab = browser.send("Target.createTarget", json!({"url": "about:blank"}));
        let target = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.send("Target.attachToTarget", target)["sessionId"].take());
        browser.send("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.resize(1280, 900);
        browser.go_to("report.html");
        browser
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.send("Emulation.setDeviceMetricsOverride", size);
    }

    pub(super) fn go_to(&mut self, file: &str) {
        let url = format!("file://{}", self.folder.path(file).display());
        self.load("Page.navigate", json!({"url": url}));
    }

    pub(super) fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    pub(super) fn back(&mut self) {
        let history = self.send("Page.getNavigationHistory", json!({}));
        let previous = history["currentIndex"].as_u64().unwrap() as usize - 1;
        self.send(
            "Page.navigateToHistoryEntry",
            json!({"entryId": history["entries"][previous]["id"]}),
        );
    }

    /// Scrolls to the element that an expression gives, and clicks its middle.
    #[track_caller]
    pub(super) fn click(&mut self, element: &str) {
        self.click_at(&format!(
            "const target = {element};
            target.scrollIntoView({{block: 'center'}});
            frames().then(() => {{
                const {{x, y, width, height}} = target.getClientRects()[0];
                return [x + width / 2, y + height / 2];
            }})"
        ));
    }

    /// Clicks a point of a wireframe, in the dump's own coordinates.
    #[track_caller]
    pub(super) fn click_box(&mut self, holder: &str, x: u32, y: u32) {
        self.click_at(&format!(
            "const drawing = one('{holder} .wireframe');
            drawing.scrollIntoView();
            frames().then(() => {{
                const point = new DOMPoint({x}, {y}).matrixTransform(drawing.getScreenCTM());
                return [point.x, point.y];
            }})"
        ));
    }

    /// A character, or the name of another key.
    pub(super) fn press(&mut self, key: &str) {
        let text = if key.chars().count() == 1 { key } else { "" };
        self.send("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
        self.send("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
    }

    pub(super) fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press(&character.to_string());
        }
    }

    /// Waits until an expression has this value, once the page has been drawn.
    #[track_caller]
    pub(super) fn expect(&mut self, expression: &str, expected: Value) {
        let mut reply = Value::Null;
        for _ in 0..MOST_TRIES {
            reply = self.evaluate(&format!("frames().then(() => ({expression}))"));
            if reply["result"]["value"] == expected {
                return;
            }
            std::thread::sleep(PAUSE);
        }
        panic!("{expression} is not {expected}: {reply}");
    }

    #[track_caller]
    pub(super) fn run(&mut self, script: &str) -> Value {
        let mut reply = self.evaluate(script);
        assert!(reply.get("exceptionDetails").is_none(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    fn load(&mut self, method: &str, parameters: Value) {
        self.run("window.isOld = true");
        self.send(method, parameters);
        self.expect("[Boolean(window.isOld), document.readyState]", json!([false, "complete"]));
    }

    #[track_caller]
    fn click_at(&mut self, script: &str) {
        let point = self.run(script);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1});
            self.send("Input.dispatchMouseEvent", event);
        }
    }

    fn evaluate(&mut self, script: &str) -> Value {
        let expression = format!("{{ {HELPERS} {script} }}");
        let parameters =
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        self.send("Runtime.evaluate", parameters)
    }

    /// The result, which is null if the page went away meanwhile.
    fn send(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium has ended, or is not on the PATH");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.last_id {
                return reply["result"].take();
            }
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes, which `wait` does first.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

/// Chromium refuses to run as root with its sandbox on.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}
