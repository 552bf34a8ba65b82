//! The protocol, as one statechart. Sockets and time stay outside: what is heard and each second
//! that passes come in as inputs, and what is to be sent is emitted.

use statechart::statechart;

use super::Input::{self, *};
use super::{Desk, Node, Output, Stage};

statechart! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) chart Network "Play across machines";
    runs Node { desk: &mut Desk }
    takes Input {
        done: Continue, host: Host(_), resume: Resume(_), join: Join(_), leave: Leave,
        linked: Linked(_), lost: Lost(_), hear: Heard(..), tick: Tick,
        start: Start, reseat: Reseat(..), admit: Admit(_), remove: Remove(_), call_time: CallTime,
        stand_in: StandIn(_), intend: Intend(_), say: Say(_),
    }
    emits Output;
    asks Stage;
    start Offline;

    /// Nothing touches the network until a person hosts or joins.
    waits Offline {
        asks Some(Stage::Offline);
        on host -> Inviting;
        on resume / "read the minutes" -> Gathering;
        on join -> Dialling;
    }

    /// Host and guest end in the same ways, so those are here.
    state Online {
        on intend / "keep it until it is entered";
        on leave -> Stopped;
        when ["cannot go on": self.has_failed()] -> Stopped;
        when ["all have the end": !self.has_failed() && self.all_have_the_end()] -> Finished;

        /// The door and the chat work alike before the game and during it.
        state Hosting {
            on linked / "wait for a hello";
            on lost / "tell the room";
            on hear / "answer it, or hang up";
            on admit / "let them in";
            on stand_in / "go on without them";
            on remove / "turn them away, too";
            on call_time / "note it";
            on say / "pass it on";
            on tick / "run the clocks";

            /// The lobby, in which guests take the open seats.
            waits Inviting {
                asks self.rests(Stage::Inviting, false);
                on reseat / "tell the room";
                on start ["seats taken": self.seats_are_taken()] / "begin the minutes" -> Ordering;
            }
            /// A new host hears from the others first, as their minutes may be longer than its own.
            waits Gathering {
                asks self.rests(Stage::Gathering, self.all_are_gathered());
                on start / "take over" -> Ordering;
                when ["all are back": self.all_are_gathered()] / "take over" -> Ordering;
            }
            /// The host puts the entries in order, and sends each to everybody.
            waits Ordering {
                asks self.rests(Stage::Ordering, self.has_an_entry_to_make());
                when ["own entry due": self.has_an_entry_to_make()] / "make it, send it" -> Ordering;
            }
        }

        /// A guest keeps its minutes and its intentions from one connection to the next.
        state Visiting {
            waits Dialling {
                asks self.rests(Stage::Dialling, false);
                on linked -> Knocking;
            }
            state Connected {
                entry / "forget the last connection" by enter_connected;
                on lost -> Dialling;
                on hear / "check it, apply it";
                on say / "send it";
                on tick / "repeat what is unanswered";

                waits Knocking {
                    entry / "say hello" by greet;
                    asks self.rests(Stage::Knocking, self.is_let_in());
                    when ["let in": self.is_let_in()] -> InLobby;
                }
                waits InLobby {
                    asks self.rests(Stage::InLobby, self.game_has_begun());
                    when ["game begun": self.game_has_begun()] -> CatchingUp;
                }
                /// Until its minutes are the host's, a guest signs nothing.
                waits CatchingUp {
                    entry / "say how far" by report;
                    asks self.rests(Stage::CatchingUp, self.is_in_step());
                    when ["in step": self.is_in_step()] -> Following;
                }
                waits Following {
                    asks self.rests(Stage::Following, self.has_an_entry_to_propose());
                    when ["own entry due": self.has_an_entry_to_propose()] / "sign it, send it" -> Following;
                }
            }
        }
    }

    /// The game is over.
    final Finished {}
    /// The game is not, and the saved minutes can take it up again.
    final Stopped {}
}
