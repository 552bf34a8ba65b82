//! What must hold of the decoder and the protocol on any bytes at all, for the fuzzer and the tests.

use std::sync::LazyLock;

use super::key::{Digest, Identity};
use super::message::Message;
use super::protocol::{Input, Node, Output, Stage, Visit};
use super::terms::{Chair, Charter, Holder, Rules, Terms};
use crate::edition::Edition;
use crate::game::Token;
use crate::table::Plan;

/// A host and its guest: in the lobby, and once the game has been dealt; and all that they said.
pub(super) static PAIRS: LazyLock<([[Node; 2]; 2], Vec<Message>)> = LazyLock::new(|| {
    let [host, guest] = [1, 2].map(|key| Identity::from_bytes([key; 32]));
    let chair =
        |token: Token, holder| Chair { name: token.to_string(), token: Some(token), holder };
    let chairs = vec![chair(Token::Boot, Holder::Open), chair(Token::Cat, Holder::BOT)];
    let edition = Edition::built_in("tiny-jail").expect("it is built in");
    let terms = Terms { rules: Rules::tycoon(edition, &Plan::default()), chairs };
    let charter = Charter { terms, host: host.machine(), serial: Digest::of(&0) };
    let (pass, names) = (Some(host.pass_for(&charter)), vec!["Ada".to_owned()]);
    let visit = Visit { host: host.machine(), pass, names, watches: false, minutes: None };
    let (mut pair, mut said) = ([Node::new(host), Node::new(guest)], Vec::new());
    let [host, guest] = [0, 1].map(|side| pair[side].me());
    pair[0].take(Input::Host(Box::new(charter)));
    pair[1].take(Input::Join(Box::new(visit)));
    pair[0].take(Input::Linked(guest));
    converse(&mut pair, 1, Input::Linked(host), &mut said);
    let lobby = pair.clone();
    converse(&mut pair, 0, Input::Start, &mut said);
    ([lobby, pair], said)
});

fn converse(pair: &mut [Node; 2], side: usize, input: Input, said: &mut Vec<Message>) {
    for output in pair[side].take(input) {
        if let Output::Send(_, message) = output {
            said.push(message.clone());
            converse(pair, 1 - side, Input::Heard(pair[side].me(), Ok(message)), said);
        }
    }
}

/// Gives each line of the bytes, as a message, to hosts and to guests.
///
/// # Panics
/// If a message changes in being sent on, or ends a host's game.
pub fn hear_messages(bytes: &[u8]) {
    let mut pairs = PAIRS.0.clone();
    for heard in bytes.split(|&byte| byte == b'\n').take(8).map(Message::decoded) {
        if let Ok(message) = &heard {
            assert_eq!(Message::decoded(&message.encoded()).as_ref(), Ok(message));
        }
        for [host, guest] in &mut pairs {
            host.take(Input::Heard(guest.me(), heard.clone()));
            guest.take(Input::Heard(host.me(), heard.clone()));
            host.take(Input::Tick);
            guest.take(Input::Tick);
            assert!(matches!(host.stage(), Stage::Inviting | Stage::Ordering));
        }
    }
}
