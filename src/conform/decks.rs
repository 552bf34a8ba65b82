//! Games that follow a jail card to where it shows again. The other scenarios look at a deck's
//! order directly, which the protocol cannot.

use crate::notation::scenario::BuiltIn;

pub(super) const SCENARIOS: [BuiltIn; 4] = [
    BuiltIn {
        name: "a-drawn-card-is-used",
        text: "title A jail card that is drawn can be used later
            rules CARD-7 JAIL-3
            players boot cat
            given boot at 21
            given deck opportunity-knocks 16
            boot roll 1 1
            boot end
            boot roll 3 5
            boot use-card
            expect waiting cat roll",
    },
    BuiltIn {
        name: "a-used-card-comes-round",
        text: "title A jail card that is used goes under its deck, and is drawn again
            rules JAIL-3
            edition tiny-jail
            players boot cat
            given boot at 4
            given boot holds law 1
            boot roll 1 2
            boot use-card
            cat roll 4 5
            cat stay
            boot roll 3 4
            expect boot holds 1",
    },
    BuiltIn {
        name: "a-kept-card-does-not",
        text: "title A jail card that is kept is out of its deck
            rules CARD-7
            edition tiny-jail
            players boot cat spoon
            boot roll 4 5
            boot end
            cat roll 4 5
            cat stay
            spoon roll 4 5
            expect waiting spoon jail",
    },
    BuiltIn {
        name: "a-leavers-card-comes-round",
        text: "title A bankrupt's jail card goes under its deck
            rules DEBT-4
            edition tiny-jail
            players boot cat spoon
            given boot cash 0
            given boot holds law 1
            boot roll 2 3
            cat roll 4 5
            cat stay
            spoon roll 4 5
            expect spoon holds 1",
    },
];

#[test]
fn each_passes() {
    for built_in in SCENARIOS {
        let played =
            built_in.scenario().unwrap().run_in("".as_ref(), crate::edition::Edition::standard());
        assert_eq!(played.err(), None);
    }
}
