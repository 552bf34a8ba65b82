//! `tycoon host` and `tycoon join`: real processes and real sockets, on loopback alone.
#![cfg(feature = "cli")]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

const LOOPBACK: &str = "--listen 127.0.0.1:0";
const FINISHED: &str = "tests/saves/minutes-1.tycoon";

/// A folder in which each machine has a data folder, and the flags by which they all connect.
struct Evening(tempfile::TempDir, String);

/// A process, which is killed when it is dropped.
struct Machine(Child, PathBuf);

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(180), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Evening {
    fn new(reach: &str) -> Self {
        Self(tempfile::tempdir().unwrap(), reach.to_owned())
    }

    fn command(&self, name: &str, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tycoon"));
        command.current_dir(&self.0).env("TYCOON_HOME", name).args(shlex::split(words).unwrap());
        command
    }

    fn run(&self, words: &str) -> Output {
        self.command("other", words).output().unwrap()
    }

    fn start(&self, name: &str, words: &str) -> Machine {
        let log = self.0.path().join(name);
        let [out, err] = ["out", "err"].map(|it| File::create(log.with_extension(it)).unwrap());
        let words = format!("{words} {} --json --save {name}.tycoon", self.1);
        Machine(self.command(name, &words).stdout(out).stderr(err).spawn().unwrap(), log)
    }

    fn host(&self, name: &str, words: &str) -> (Machine, String) {
        let mut host = self.start(name, &format!("host {words} --invite {name}.invite"));
        let file = self.0.path().join(format!("{name}.invite"));
        let invitation = wait_for("the invitation", || {
            assert!(host.0.try_wait().unwrap().is_none(), "{}", host.said());
            fs::read_to_string(&file).ok()
        });
        (host, invitation.trim().to_owned())
    }

    fn join(&self, name: &str, invitation: &str) -> Machine {
        self.start(name, &format!("join {invitation} --agent steady --name {name}"))
    }

    /// Waits until a machine has saved so many entries, and gives all that it has.
    fn watch(&self, name: &str, count: usize) -> Vec<String> {
        let entries = || {
            let text = fs::read(self.0.path().join(format!("{name}.tycoon"))).unwrap_or_default();
            let text = String::from_utf8_lossy(&text).into_owned();
            let lines = text.lines().take_while(|line| !line.starts_with("seconds"));
            Vec::from_iter(
                lines.filter(|it| it.starts_with("entry") && it.ends_with('}')).map(str::to_owned),
            )
        };
        wait_for("more play", || Some(entries()).filter(|all| all.len() >= count))
    }
}

impl Machine {
    fn said(&self) -> String {
        fs::read_to_string(self.1.with_extension("err")).unwrap()
    }

    fn status(&mut self) -> Option<i32> {
        wait_for("the end", || self.0.try_wait().unwrap()).code()
    }

    fn end(mut self) -> Value {
        assert_eq!(self.status(), Some(0), "{}", self.said());
        serde_json::from_slice(&fs::read(self.1.with_extension("out")).unwrap()).unwrap()
    }
}

/// A guest is killed and comes back; then the host is killed, and a guest takes over.
fn survive_two_deaths(evening: &Evening) {
    let (host, invitation) =
        evening.host("host", "--seats guest,guest,buyer --rounds 60 --pace 25");
    let (ada, max) = (evening.join("Ada", &invitation), evening.join("Max", &invitation));
    evening.watch("Max", 40);
    drop(max);
    fs::remove_file(evening.0.path().join("Max.tycoon")).unwrap();
    let max = evening.join("Max", &invitation);
    evening.watch("Max", 140);
    drop((host, ada, max));
    let accepted = evening.watch("Max", 0);

    let (ada, invitation) =
        evening.host("Ada", "--resume Ada.tycoon --agent steady --scenario all.scenario");
    let [max, ada] = [evening.join("Max", &invitation), ada].map(Machine::end);
    assert_eq!(ada, max);
    assert!(ada["winners"].is_array() && ada["actions"].as_u64() > Some(100), "{ada}");
    assert!(ada["notes"].to_string().contains("Ada took the game up as its host."), "{ada}");
    assert!(evening.watch("Ada", 0).starts_with(&accepted));
    let shown: Value =
        serde_json::from_slice(&evening.run("show Max.tycoon --json").stdout).unwrap();
    assert_eq!(shown, max);
    assert!(evening.run("scenario all.scenario").status.success());
}

#[test]
fn a_game_survives_the_death_of_a_guest_and_of_its_host() {
    survive_two_deaths(&Evening::new(LOOPBACK));
}

#[test]
#[ignore = "needs iroh-relay on the path: cargo install iroh-relay@1.4.0 --features server"]
fn so_it_does_through_a_relay() {
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let evening = Evening::new(&format!("--relay http://{address} --relay-only"));
    let settings = evening.0.path().join("relay.toml");
    fs::write(&settings, format!("http_bind_addr = '{address}'\nenable_metrics = false\n"))
        .unwrap();
    let relay = Command::new("iroh-relay").arg("--config-path").arg(&settings).spawn().unwrap();
    let _relay = Machine(relay, settings);
    wait_for("the relay", || std::net::TcpStream::connect(address).ok());
    survive_two_deaths(&evening);
}

#[test]
fn an_edition_travels_and_a_computer_stands_in_for_a_guest_who_has_gone() {
    let evening = Evening::new(LOOPBACK);
    let cards = "Pot Luck\nDescription,Action\nA day out,Bank pays player £7\nA cream tea,Player pays £3 to the bank\n\n\
        Opportunity Knocks\nDescription,Action\nA win on the pier,Bank pays player £9\n";
    fs::write(evening.0.path().join("mine.csv"), cards).unwrap();
    let flags = "--seats guest,guest --rounds 40 --data mine.csv --pace 20 --stand-in 5";
    let (host, invitation) = evening.host("host", flags);
    let ada =
        evening.start("Ada", &format!("join {invitation} --agent random --scenario all.scenario"));
    let max = evening.join("Max", &invitation);
    evening.watch("Max", 12);
    drop(max);
    let [ada, host] = [ada, host].map(Machine::end);
    assert_eq!(ada["digest"], host["digest"]);
    assert!(ada["notes"].to_string().contains("Max left, and a computer stands in."), "{ada}");
    assert!(evening.run("scenario all.scenario").status.success());
}

#[test]
fn bunco_is_played_and_watched_and_a_latecomer_is_told_that_there_is_no_seat() {
    let evening = Evening::new(LOOPBACK);
    let (host, invitation) = evening.host("host", "--seats guest,buyer --bunco 6 --pace 25");
    let ada = evening.join("Ada", &invitation);
    evening.watch("Ada", 1);
    // The table waits for her, however long the others take.
    drop(ada);
    let watcher = evening.start("Ivy", &format!("join {invitation} --watch"));
    evening.watch("Ivy", 1);
    let mut late = evening.join("Max", &invitation);
    assert!(
        late.status() == Some(1) && late.said().contains("every seat is taken"),
        "{}",
        late.said()
    );
    let [host, ada, watcher] = [host, evening.join("Ada", &invitation), watcher].map(Machine::end);
    assert!(host == ada && host == watcher && host["over"] == true);
}

#[test]
fn bad_input_is_named_and_a_host_who_has_gone_is_not_waited_for_for_ever() {
    let evening = Evening::new(LOOPBACK);
    for (words, cause) in [
        ("join hello --agent buyer", "no invitation"),
        ("host --seats guest --invite i", "2 to 6 seats"),
        ("host --seats guest,nobody --invite i", "no agent `nobody`"),
        ("host --resume nowhere --invite i", "no such file"),
        ("host --seats guest,guest --invite no/folder", "cannot write no/folder"),
    ] {
        let output = evening.run(&format!("{words} {LOOPBACK}"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(cause), "{words}: {said}");
    }
    let (host, invitation) = evening.host("host", "--seats guest,guest");
    drop(host);
    fs::copy(FINISHED, evening.0.path().join("Ada.tycoon")).unwrap();
    let mut guest = evening.start("Ada", &format!("join {invitation} --agent buyer --patience 1"));
    assert!(guest.status() == Some(1) && guest.said().contains("does not answer"));
}

#[test]
fn a_save_of_another_game_is_not_lost_by_being_named() {
    let (evening, old) = (Evening::new(LOOPBACK), fs::read(FINISHED).unwrap());
    fs::write(evening.0.path().join("Ada.tycoon"), &old).unwrap();
    let refused = evening.run(&format!("host --resume Ada.tycoon --invite Ada.tycoon {LOOPBACK}"));
    assert_eq!(refused.status.code(), Some(2));
    let (host, invitation) = evening.host("host", "--seats guest,buyer --rounds 2");
    let [ada, host] = [evening.join("Ada", &invitation), host].map(Machine::end);
    assert_eq!(ada, host);
    let mut files = fs::read_dir(&evening.0).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(
        fs::read(files.find(|it| it.to_string_lossy().contains(".old-")).unwrap()).unwrap(),
        old
    );
}
