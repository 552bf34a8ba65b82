//! Play across machines, between windows on loopback.

use slint::Model;
use slint::platform::Key;

use super::harness::Player;
use crate::app::ui::{BuncoAdapter, FriendsAdapter, Screen, TableAdapter};
use crate::bunco::Phase;

/// A window with a data folder, and so a key, of its own.
struct Friend(Player, tempfile::TempDir);

impl Friend {
    fn called(names: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let player = Player::with_folder(Some(folder.path()));
        player.click("Play with friends");
        player.control("Who is here").set_accessible_value(names);
        Self(player, folder)
    }

    fn ui(&self) -> FriendsAdapter<'_> {
        self.0.app.ui()
    }

    fn join(&self, host: &Self) {
        until(&[host], "an invitation", || host.ui().get_invitation() != "");
        self.ui().set_pasted(format!("Come and play! {}", host.ui().get_invitation()).into());
        self.0.click("Join");
    }

    /// Gives the obvious answer, without looking for its button, if a question is on show.
    fn answer(&self) {
        let table = self.0.app.ui::<TableAdapter>();
        table.invoke_dismiss();
        if let Some(decision) = self.0.decision().filter(|_| self.0.app.screen() == Screen::Table) {
            let passes = decision.takes_bid || decision.main.label.starts_with("Bid ");
            let others = decision.others.iter();
            let pass = others
                .filter(|_| passes)
                .find(|it| ["Pass", "Drop"].iter().any(|word| it.label.starts_with(word)));
            table.invoke_choose(pass.unwrap_or(decision.main).command);
        }
    }

    fn actions(&self) -> usize {
        self.0.app.session.borrow().as_ref().map_or(0, |it| it.table.history().entries().len())
    }
}

/// The tests have no event loop for a link to wake, so they look at it themselves.
fn until(friends: &[&Friend], what: &str, holds: impl Fn() -> bool) {
    friends[0].0.wait_until(what, || {
        friends.iter().for_each(|friend| friend.ui().invoke_woken());
        holds()
    });
}

fn play_until(friends: &[&Friend], holds: impl Fn() -> bool) {
    until(friends, "the game to go on", || {
        holds() || {
            friends.iter().for_each(|friend| friend.answer());
            false
        }
    });
}

#[test]
fn two_windows_play_a_game_and_the_guest_hosts_the_rest_of_it() {
    let (host, guest) = (Friend::called("Ada"), Friend::called("Max, Ivy"));
    host.0.app.plan.borrow_mut().options.set("rounds 3".parse().unwrap());
    host.0.app.plan.borrow_mut().options.set("auctions sealed".parse().unwrap());
    host.0.keep_both("friends");
    assert!(!host.1.path().join("machine.key").exists());
    host.0.click("Host Property Tycoon");
    until(&[&host], "the lobby", || host.ui().get_status() == "Waiting for 1 more guest");
    assert!(host.0.why_not("Start the game").is_some());
    guest.join(&host);
    let both = [&host, &guest];
    until(&both, "the guest", || guest.ui().get_status() == "Waiting for the host to start");
    host.0.click("Open to a guest");
    guest.0.control("Chat").set_accessible_value("Hello, Ada");
    guest.ui().invoke_say();
    until(&both, "the chat", || host.ui().get_talk().row_count() == 1);
    assert!(host.0.sees("Max and Ivy: Hello, Ada") && guest.0.sees("Ivy"));
    host.0.keep_both("friends-lobby");

    host.0.click("Start the game");
    until(&both, "the first question", || host.0.decision().is_some() && guest.ui().get_at_table());
    assert!(guest.0.decision().is_none() && guest.0.sees("Waiting for Ada"));
    guest.0.keep_both("friends-waiting");

    // A question that comes while somebody is typing does not take their keys.
    guest.0.click("Chat");
    play_until(&[&host], || {
        guest.ui().invoke_woken();
        guest.0.app.ui::<TableAdapter>().invoke_dismiss();
        guest.0.decision().is_some()
    });
    guest.0.settle();
    let before = guest.actions();
    guest.0.type_text("my go");
    guest.0.press(Key::Return);
    until(&both, "the chat", || host.ui().get_talk().iter().any(|it| it.text == "my go"));
    assert_eq!(guest.actions(), before);
    guest.0.keep_both("friends-asked");

    play_until(&both, || guest.actions() > before + 3);
    host.0.click("Friends");
    host.0.click("Leave the game");
    until(&[&guest], "the loss", || guest.ui().get_status().starts_with("The host has gone"));
    guest.0.click("Friends");
    guest.0.click("Host the rest, or join a new host");
    guest.0.keep_both("friends-take-up");
    guest.0.click("Host the rest");
    until(&[&guest], "the game", || guest.0.find("To the game").is_some());
    host.join(&guest);
    guest.0.click("To the game");
    let is_over = |friend: &Friend| friend.0.app.screen() == Screen::Result;
    play_until(&both, || is_over(&host) && is_over(&guest));
    assert_eq!(host.0.game(), guest.0.game());
    assert_eq!(host.0.moves(), guest.0.moves());
    let saves = guest.0.app.saves_folder().unwrap();
    until(&both, "no unfinished game to be listed", || saves.unfinished().is_empty());
}

#[test]
fn bunco_is_played_over_the_same_connection() {
    let (host, guest) = (Friend::called("Ada, Flo, Kit"), Friend::called("Max"));
    host.0.click("Host Bunco");
    guest.join(&host);
    let both = [&host, &guest];
    until(&both, "the guest", || host.ui().get_status() == "Every seat is taken");
    host.0.click("Start the game");
    until(&both, "the table", || both.iter().all(|it| it.ui().get_at_bunco()));
    assert!(guest.0.find("Waiting…").is_some());
    host.0.click("Throw");
    until(&both, "a throw", || guest.0.app.ui::<BuncoAdapter>().get_throws().row_count() == 1);
    guest.0.keep_both("friends-bunco");
    both.iter().for_each(|friend| friend.0.click("Play round"));
    let table = |friend: &Friend| friend.0.app.bunco.save().unwrap().table;
    until(&both, "the round", || {
        both.iter().for_each(|friend| friend.0.app.ui::<BuncoAdapter>().invoke_skip());
        both.iter().all(|friend| table(friend).game().phase() == Phase::BetweenRounds)
    });
    assert_eq!(table(&host), table(&guest));
}
