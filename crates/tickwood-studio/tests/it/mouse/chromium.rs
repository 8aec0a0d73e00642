//! The web page in a Chromium window. Keys and clicks come from `xdotool`, since only real ones
//! reach the browser's own shortcuts. The page is read through the debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{PATIENCE, Screen, xdotool};

/// Chromium listens on descriptor 3 and answers on 4. Its sandbox cannot start in a container.
const LAUNCH: &str = r#"exec "${CHROMIUM:-chromium}" --no-sandbox --test-type --disable-gpu \
    --enable-unsafe-swiftshader --disable-dev-shm-usage --no-first-run --disable-sync --disable-quic \
    --disable-background-networking --disable-component-update --password-store=basic \
    --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --ozone-platform=x11 \
    --force-device-scale-factor=1 --window-position=0,0 --window-size=1280,807 --remote-debugging-pipe \
    --user-data-dir="$0" about:blank 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

pub struct Browser {
    chromium: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    /// The tab that calls go to. Null until one is attached.
    session: Value,
    calls: u64,
    /// Where the page's corner is on the screen.
    corner: [f64; 2],
    /// How often the browser has asked before leaving the page.
    pub questions: usize,
    /// Holds the profile, the downloads and the user's files.
    home: TempDir,
}

/// One of the browser's tabs.
pub struct Tab(Value);

fn page() -> String {
    std::env::var("TICKWOOD_PAGE").expect("TICKWOOD_PAGE has the page's absolute path")
}

impl Browser {
    /// A new profile, with the studio in a tab.
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH]).arg(home.path().join("profile"));
        let mut chromium = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let pipe = BufReader::new(chromium.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut parsed = pipe.split(0).map_while(|it| serde_json::from_slice(&it.ok()?).ok());
            parsed.try_for_each(|message| sender.send(message))
        });
        let mut browser = Self {
            chromium,
            messages,
            events: Vec::new(),
            session: Value::Null,
            calls: 0,
            corner: [0.0; 2],
            questions: 0,
            home,
        };
        let downloads = json!({ "behavior": "allow", "downloadPath": browser.path("downloads") });
        browser.call("Browser.setDownloadBehavior", downloads);
        browser.open_tab();
        browser.find_corner();
        browser
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Writes one of the user's files.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<u64> {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() && !method.starts_with("Browser.") {
            message["sessionId"] = self.session.clone();
        }
        self.chromium.stdin.as_ref().unwrap().write_all(format!("{message}\0").as_bytes())?;
        Ok(self.calls)
    }

    /// Gives the whole answer. On the way, it agrees to leave the page whenever that is asked.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params).expect("Chromium is running");
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            if message["id"] == id {
                return message;
            } else if message["method"] == "Page.javascriptDialogOpening" {
                self.questions += 1;
                self.send("Page.handleJavaScriptDialog", json!({ "accept": true })).unwrap();
            }
            self.events.push(message);
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut answer = self.ask(method, params);
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].take()
    }

    /// Null while the page is being replaced.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true });
        self.ask("Runtime.evaluate", params)["result"]["result"]["value"].take()
    }

    /// Opens the studio in another tab, and gives the one that was in front.
    pub fn open_tab(&mut self) -> Tab {
        self.visit(&format!("file://{}", page()))
    }

    /// The same, from a server as a static host would be.
    pub fn open_served_tab(&mut self) -> Tab {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/", server.local_addr().unwrap());
        std::thread::spawn(move || {
            for mut client in server.incoming().flatten() {
                let mut request = BufReader::new(&client).lines().map_while(Result::ok);
                request.find(String::is_empty);
                let head = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n";
                let _ = client.write_all(&[head, &std::fs::read(page()).unwrap()[..]].concat());
            }
        });
        self.visit(&address)
    }

    fn visit(&mut self, address: &str) -> Tab {
        let before = self.session.take();
        let target = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        self.session = self.call("Target.attachToTarget", attach)["sessionId"].take();
        self.call("Runtime.enable", json!({}));
        self.call("Page.enable", json!({}));
        self.call("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
        self.call("Page.navigate", json!({ "url": format!("{address}?report") }));
        self.settle();
        self.focus();
        Tab(before)
    }

    /// Brings a tab to the front, and gives the one that was there.
    pub fn turn_to(&mut self, tab: Tab) -> Tab {
        let before = std::mem::replace(&mut self.session, tab.0);
        self.focus();
        Tab(before)
    }

    /// Closes the tab in front, with no questions asked.
    pub fn close_tab(&mut self, next: Tab) {
        let target = self.call("Target.getTargetInfo", json!({}))["targetInfo"]["targetId"].take();
        self.session = Value::Null;
        self.call("Target.closeTarget", json!({ "targetId": target }));
        self.turn_to(next);
    }

    /// No window manager is there to hand out the keyboard.
    fn focus(&mut self) {
        self.call("Page.bringToFront", json!({}));
        let window = xdotool(&["search", "--sync", "--onlyvisible", "--name", "Tickwood Studio"]);
        xdotool(&["windowfocus", "--sync", window.lines().next().unwrap()]);
        self.wait_until("the focus", |it| {
            (it.evaluate("document.hasFocus()") == true).then_some(())
        });
    }

    fn find_corner(&mut self) {
        self.evaluate(
            "addEventListener('mousemove', (it) => {
                window.corner = [it.screenX - it.clientX, it.screenY - it.clientY];
            }, true)",
        );
        self.corner = self.wait_until("the pointer", |browser| {
            xdotool(&["mousemove", "600", "400", "mousemove", "602", "402"]);
            serde_json::from_value(browser.evaluate("window.corner")).ok()
        });
    }

    /// Presses Ctrl+R, and waits for the new page.
    pub fn reload(&mut self) {
        self.evaluate("window.isOld = true");
        xdotool(&["key", "ctrl+r"]);
        while self.evaluate("!window.isOld && !!document.report") != true {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        self.settle();
    }

    /// Answers the picker that the page has opened.
    pub fn pick(&mut self, path: &Path) {
        let input = self.wait_until("the picker", |browser| {
            let is_picker = |it: &Value| it["method"] == "Page.fileChooserOpened";
            let opened = browser.events.remove(browser.events.iter().position(is_picker)?);
            Some(opened["params"]["backendNodeId"].clone())
        });
        self.call("DOM.setFileInputFiles", json!({ "files": [path], "backendNodeId": input }));
    }

    pub fn download(&mut self, name: &str) -> Vec<u8> {
        let path = self.path("downloads").join(name);
        self.wait_until(name, |_| std::fs::read(&path).ok().filter(|it| !it.is_empty()))
    }

    #[track_caller]
    pub fn wait_until<T>(&mut self, what: &str, found: impl Fn(&mut Self) -> Option<T>) -> T {
        let tries = (0..30).find_map(|_| {
            found(self).or_else(|| {
                self.settle();
                None
            })
        });
        tries.unwrap_or_else(|| panic!("gave up waiting for {what}: {}", self.report()))
    }
}

impl Screen for Browser {
    fn report(&mut self) -> Value {
        self.evaluate("document.report").as_str().map_or(Value::Null, |it| it.parse().unwrap())
    }

    fn corner(&self) -> [f64; 2] {
        self.corner
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.send("Browser.close", json!({})).and_then(|_| self.chromium.wait());
    }
}
