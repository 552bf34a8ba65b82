//! Real sockets, on loopback alone.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::{ALPN, Invitation, Reach};
use crate::agent::harmless;
use crate::edition::Edition;
use crate::game::{Prompt, Token};
use crate::net::message::{Farewell, Message, VERSION};
use crate::net::protocol::Intent;
use crate::net::{
    Chair, Holder, Identity, Input, Link, Part, Rules, Setting, Stage, Status, Terms,
};
use crate::table::Plan;

fn loopback() -> Reach {
    Reach::Only(([127, 0, 0, 1], 0).into())
}

fn open(key: u8, part: Part, wake: mpsc::Sender<()>) -> Link {
    let setting = Setting {
        identity: Identity::from_bytes([key; 32]),
        reach: loopback(),
        listing: None,
        cast: Default::default(),
        autosave: None,
        pace: Duration::ZERO,
        computers_pause: Duration::ZERO,
        wake: Box::new(move || _ = wake.send(())),
    };
    Link::open(part, setting).unwrap()
}

/// A host with an open seat for each guest, and those who have joined it.
struct Party {
    links: Vec<Link>,
    wake: mpsc::Sender<()>,
    woken: mpsc::Receiver<()>,
}

impl Party {
    fn hosted(seats: usize) -> Self {
        let chair = |token: Token| Chair {
            name: token.to_string(),
            token: Some(token),
            holder: Holder::Open,
        };
        let chairs = Token::ALL.into_iter().take(seats).map(chair).collect();
        let terms = Terms { rules: Rules::tycoon(Edition::standard(), &Plan::default()), chairs };
        let (wake, woken) = mpsc::channel();
        let party = Self { links: vec![open(0, Part::Host(terms), wake.clone())], wake, woken };
        party.wait_until(|status| status.invitation.is_some());
        party
    }

    fn invitation(&self) -> Invitation {
        self.links[0].status().invitation.clone().unwrap()
    }

    fn wait_until(&self, holds: impl Fn(&Status) -> bool) {
        let started = Instant::now();
        while !self.links.iter().all(|link| holds(&link.status())) {
            self.woken.recv().unwrap();
            assert!(started.elapsed() < Duration::from_secs(120), "waited in vain");
        }
    }
}

/// Says these bytes to a host, after this version, and gives all that comes back.
fn say(host: &Invitation, version: u32, bytes: &[u8]) -> (u32, Vec<u8>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let endpoint = loopback().bind(&Identity::from_bytes([9; 32]), false).await.unwrap();
        let connection = endpoint.connect(host.address.clone(), ALPN).await.unwrap();
        let (mut send, mut receive) = connection.open_bi().await.unwrap();
        send.write_u32(version).await.unwrap();
        send.write_all(bytes).await.unwrap();
        let answer = (receive.read_u32().await.unwrap(), receive.read_to_end(1000).await.unwrap());
        endpoint.close().await;
        answer
    })
}

#[test]
fn a_host_hangs_up_on_another_version_and_on_a_message_that_is_too_large_or_malformed() {
    let party = Party::hosted(2);
    assert_eq!(say(&party.invitation(), VERSION + 1, b""), (VERSION, Vec::new()));
    party.wait_until(|status| status.warning.as_ref().is_some_and(|it| it.contains("version 2")));
    for bytes in [&u32::MAX.to_be_bytes()[..], b"\0\0\0\x02{}"] {
        let (_, answer) = say(&party.invitation(), VERSION, bytes);
        assert_eq!(Message::decoded(&answer[4..]), Ok(Message::Bye(Farewell::Unsound)));
    }
    assert_eq!(party.links[0].status().node.stage(), Stage::Inviting);
}

#[test]
#[ignore = "a benchmark: cargo test --release --lib latency_benchmark -- --ignored --nocapture"]
fn latency_benchmark() {
    let mut party = Party::hosted(6);
    for key in 1..=6 {
        let (invitation, names) = (party.invitation(), vec![String::new()]);
        let part = Part::Join { invitation, names, watches: false, minutes: None };
        party.links.push(open(key, part, party.wake.clone()));
    }
    party.wait_until(|status| {
        status.node.room().is_some_and(|it| it.charter.terms.open_seats() == 0)
    });
    party.links[0].order(Input::Start);
    let plays = |status: &Status| status.node.minutes().map_or(0, |minutes| minutes.plays().len());
    let (mut throws, mut others) = (Vec::new(), Vec::new());
    for played in 1..=1000 {
        party.wait_until(|status| plays(status) == played);
        let asked = |link: &Link| {
            let status = link.status();
            let (question, view) = (status.node.question()?, status.node.minutes()?.game()?.view());
            let waiting = view.waiting()?;
            let can_buy = view.check(waiting.seat, crate::game::Action::Buy).is_ok();
            let action = if can_buy { crate::game::Action::Buy } else { harmless(view, waiting) };
            Some((Intent { question, action }, waiting.prompt))
        };
        let Some((link, (intent, prompt))) =
            party.links.iter().find_map(|it| Some((it, asked(it)?)))
        else {
            break;
        };
        let started = Instant::now();
        link.order(Input::Intend(intent));
        party.wait_until(|status| plays(status) > played);
        if prompt == Prompt::Roll { &mut throws } else { &mut others }.push(started.elapsed());
    }
    for (name, mut times) in [("throws", throws), ("other actions", others)] {
        times.sort();
        let [median, tail, worst] = [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100]);
        println!(
            "{} {name}, to six guests: median {median:.1?}, 99% {tail:.1?}, worst {worst:.1?}",
            times.len()
        );
    }
}
