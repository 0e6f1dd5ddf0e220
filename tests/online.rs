//! `serve` and `join` as real processes, on loopback alone.

mod common;

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, UdpSocket};
use std::process::Stdio;

use common::{Home, Output, PROGRAM, Process, wait_until};
use iroh_relay::server::{RelayConfig, Server as Relay, ServerConfig};
use serde_json::{Value, json};

/// Any clear ends a round, so that a match takes seconds.
const SUDDEN: &str =
    "name = 'Sudden'\nbased_on = 'modern'\n[attack]\nlines = [40, 40, 40, 40]\n[garbage]\nmost_per_piece = 40";

struct Server {
    process: Process,
    home: Home,
    /// What it has printed.
    line: Value,
}

impl Server {
    fn start(home: Home, args: &[&str]) -> Self {
        home.write("sudden.toml", SUDDEN);
        let log = std::fs::File::create(home.path("log.txt")).unwrap();
        let mut command = home.command(PROGRAM);
        let mut process = Process::start(
            command.args(["serve", "--listen", "127.0.0.1:0"]).args(args).stdout(Stdio::piped()).stderr(log),
        );
        let line =
            BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next().expect("it prints a line").unwrap();
        Self { process, home, line: serde_json::from_str(&line).unwrap() }
    }

    fn address(&self) -> &str {
        self.line["address"].as_str().unwrap()
    }

    fn log(&self) -> String {
        String::from_utf8(self.home.read("log.txt")).unwrap()
    }

    /// Each has the flags of its line, and joins once the one before has.
    fn join_all(&self, place: &str, lines: &[&str], meanwhile: impl FnOnce()) -> Vec<Output> {
        std::thread::scope(|scope| {
            let start = |line: &&str| {
                let joined = self.log().matches("joined").count();
                let mut command = self.home.command(PROGRAM);
                command.current_dir(&self.home.root).args(["join", place]).args(line.split(' '));
                let guest = scope.spawn(|| Output::of(command, ""));
                wait_until("it has joined", || self.log().matches("joined").count() > joined || guest.is_finished());
                guest
            };
            let guests: Vec<_> = lines.iter().map(start).collect();
            meanwhile();
            guests.into_iter().map(|guest| guest.join().unwrap()).collect()
        })
    }

    /// Those outputs are of one match, whose replay each has written under its number.
    fn assert_same_match(&self, outputs: &[Output], first_number: usize) -> Value {
        let file = format!("{first_number}.ochi");
        let verified = self.home.run(&["verify", &self.home.path(&file)], "").json();
        for (output, number) in outputs.iter().zip(first_number..) {
            let mut outcome = output.json();
            outcome.as_object_mut().unwrap().remove("seat").unwrap();
            assert!(outcome == verified && self.home.read(&format!("{number}.ochi")) == self.home.read(&file));
        }
        assert_eq!(verified["final"]["over"], true);
        verified
    }
}

#[test]
fn two_rooms_play_side_by_side_and_everyone_in_each_gets_the_same_replay() {
    let server = Server::start(Home::new(), &[]);
    let lines = [
        "--watch --record 0.ochi",
        "--as cpu:9 --rules sudden.toml --players 3 --goal 1 --record 1.ochi",
        "--as cpu:6 --goal 9 --record 2.ochi",
        "--as cpu:7 --record 3.ochi",
        "--room Other --as cpu:9 --rules sudden.toml --goal 2 --record 4.ochi",
        "--room other --as cpu:6 --record 5.ochi",
        "--room other --as cpu:6",
    ];
    let outputs = server.join_all(server.address(), &lines, || ());
    let wins =
        |outcome: Value| Vec::from_iter(outcome["wins"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap()));
    let (three, two) =
        (wins(server.assert_same_match(&outputs[..4], 0)), wins(server.assert_same_match(&outputs[4..6], 4)));
    assert_eq!((three.len(), three.iter().sum::<u64>(), two.len(), two.iter().max()), (3, 1, 2, Some(&2)));
    let seats: Value = outputs[..6].iter().map(|output| output.json()["seat"].clone()).collect();
    assert_eq!(seats, json!([null, 0, 1, 2, 0, 1]));
    outputs[6].assert_refused(&["the room is full", "2 players"]);
    assert!(!server.home.root.join("history.jsonl").exists());
}

#[test]
fn a_code_leads_through_a_relay_to_its_room_and_no_other_code_does() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
    let relay = runtime.block_on(Relay::spawn(config)).unwrap();
    let home = Home::new();
    home.write("settings.toml", format!("[online]\nrelay = 'http://{}'", relay.http_addr().unwrap()));
    let server = Server::start(home, &["--internet"]);
    let code = server.line["code"].as_str().unwrap();
    let lines = ["--as cpu:9 --rules sudden.toml --goal 1 --record 0.ochi", "--as cpu:6 --record 1.ochi"];
    let outputs = server.join_all(&code.to_lowercase(), &lines, || {
        server.home.run(&["join", "0000-0000-0000", "--as", "cpu:1"], "").assert_refused(&["Nobody answers"]);
    });
    server.assert_same_match(&outputs, 0);
    Home::new().run(&["join", code, "--as", "cpu:1"], "").assert_refused(&["relay", "settings"]);
}

#[cfg(unix)]
#[test]
fn a_stopped_server_says_so_and_its_guests_keep_the_match_so_far() {
    let mut server = Server::start(Home::new(), &[]);
    let outputs = server.join_all(server.address(), &["--as cpu:5 --record 0.ochi", "--as cpu:5"], || {
        wait_until("the match begins", || server.log().contains("begins"));
        server.process.signal("TERM");
    });
    assert!(server.process.0.wait().unwrap().success() && server.log().ends_with("stopped\n"));
    for output in &outputs {
        assert_eq!(output.code, Some(1));
        output.assert_says(&["The room has closed", "without a result"]);
    }
    assert_eq!(server.home.run(&["verify", &server.home.path("0.ochi")], "").json()["final"]["over"], false);
}

#[test]
fn a_server_with_its_own_key_keeps_it_and_is_reached_only_with_it() {
    let keys = Home::new();
    let [server, again] = [0, 1].map(|_| Server::start(Home::new(), &["--key", &keys.path("key")]));
    let (address, key) = server.address().split_once('#').unwrap();
    assert!(again.address().ends_with(key));
    server.home.run(&["join", address, "--as", "cpu:1"], "").assert_refused(&["Nobody answers"]);
    let lines = ["--as cpu:9 --rules sudden.toml --goal 1 --record 0.ochi", "--as cpu:6 --record 1.ochi"];
    server.assert_same_match(&server.join_all(server.address(), &lines, || ()), 0);
    keys.write("key", "not one");
    keys.run(&["serve", "--listen", "127.0.0.1:0", "--key", &keys.path("key")], "").assert_refused(&["64 hexadecimal"]);
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let (port_in_use, long_name) =
        (format!("serve --listen {}", taken.local_addr().unwrap()), format!("host --name {}", "x".repeat(33)));
    let cases = [
        ("join 3DYA-KRKN-8398 --as cpu:1", "wrong character"),
        ("join nowhere --as cpu:1", "expected an address"),
        ("join 127.0.0.1:70000 --as cpu:1", "expected an address"),
        ("join 127.0.0.1:9 --as cpu:11", "cpu:1 to cpu:10"),
        ("join 127.0.0.1:9 --as ./a-program", "cpu:1 to cpu:10"),
        ("join 127.0.0.1:9 --as cpu:1 --players 9", "players"),
        ("join 127.0.0.1:9 --as cpu:1 --goal 0", "goal"),
        ("join 127.0.0.1:9 --as cpu:1 --room a\x1b[2J", "1 to 32 characters"),
        ("join 127.0.0.1:9 --as cpu:1 --record no/such/folder.ochi", "no folder"),
        ("join 127.0.0.1:9 --record a.ochi", "--as or --watch"),
        ("serve --listen nowhere", "listen"),
        (&port_in_use, "in use"),
        (&long_name, "1 to 32 characters"),
    ];
    for (line, cause) in cases {
        common::run(&Vec::from_iter(line.split(' ')), "").assert_refused(&[cause]);
    }
}

/// These are other addresses of loopback, so a guard that failed would still reach nothing.
#[test]
fn a_confined_program_refuses_every_address_but_one() {
    for line in ["join 127.0.0.2:9 --as cpu:1", "join [::1]:9 --as cpu:1", "serve --listen 127.0.0.2:0"] {
        common::run(&Vec::from_iter(line.split(' ')), "").assert_refused(&["OCHIMONO_NETWORK allows only 127.0.0.1"]);
    }
    let home = Home::new();
    home.write("settings.toml", "[online]\nrelay = 'http://127.0.0.2:9'");
    home.run(&["serve", "--listen", "127.0.0.1:0", "--internet"], "").assert_refused(&["relay"]);
}
