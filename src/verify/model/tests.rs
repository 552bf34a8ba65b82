//! The checker has teeth: given a false property, or the machine inside a faulty wrapper, it
//! objects, names the property, and shows a shortest way there.

use std::collections::HashSet;
use std::mem::discriminant;

use statechart::{Happening, Mismatch};

use super::cases::{HOTEL, RENT};
use super::*;
use crate::edition::{Draft, Effect, SquareId, SquareKind, SquareSet};
use crate::game::chart::StateId;
use crate::game::machine::Input;
use crate::game::{
    Account, Action, Buildings, Event, Payment, Purpose, Refusal, Seat, Snapshot, Step,
};
use crate::notation::scenario::Statement;
use crate::verify::watch::{Misprinted, Real, Subject, permits};

/// A machine with a fault in its steps, which it has also when it takes a legal input whole.
struct Stepping(fn(&mut Game, Input) -> Step);

impl Subject for Stepping {
    fn step(&self, game: &mut Game, input: Input) -> Step {
        self.0(game, input)
    }

    fn apply(&self, game: &mut Game, input: Input, events: &mut Vec<Event>) -> Result<(), Refusal> {
        if !permits(game, input) {
            return Real.apply(game, input, events);
        }
        events.extend(self.0(game, input).events());
        while !game.is_at_rest() {
            events.extend(self.0(game, Input::Continue).events());
        }
        Ok(())
    }
}

/// A machine with a fault only when it takes an input whole.
struct Whole(fn(&mut Game, &Input, &mut Vec<Event>) -> Result<(), Refusal>);

impl Subject for Whole {
    fn apply(&self, game: &mut Game, input: Input, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.0(game, &input, events)
    }
}

const LANDLORD: Model = Model {
    opening: "edition tiny-market; players boot cat; computers boot cat; option rounds 1; \
        given boot lapped; given boot owns 2 4; given boot cash 2",
    cap: Money::new(9),
    ..catalogue::PLAIN
};

fn named(name: &str) -> Model {
    *MODELS.iter().find(|model| model.name == name).unwrap()
}

/// The one property that is found broken, and the actions of a counter-example that runs.
fn objection(model: Model, subject: impl Subject + 'static) -> (&'static str, String) {
    let checked = model.check_on(Box::leak(Box::new(subject)), &|_| ());
    let broken: Vec<_> = checked.findings.iter().filter(|one| one.holds == Some(false)).collect();
    assert!(!checked.passed() && broken.len() == 1, "{broken:?}");
    let scenario: Scenario = checked.counter_example.unwrap().parse().unwrap();
    scenario.run(scenario.edition(Path::new("")).unwrap().unwrap()).unwrap();
    let played =
        scenario.script.iter().filter(|line| !matches!(line.statement, Statement::Given(_)));
    let played: Vec<_> = played.map(|line| line.statement.to_string()).collect();
    (broken[0].words, played.join("; "))
}

#[track_caller]
fn assert_objects(model: Model, step: fn(&mut Game, Input) -> Step, words: &str, way: &str) {
    let (broken, played) = objection(model, Stepping(step));
    assert!(broken.contains(words), "{broken}");
    assert_eq!(played, way);
}

/// The real step, after which a mortgage also does this to the position.
fn mortgaging_also(game: &mut Game, input: Input, edit: fn(&mut Snapshot)) -> Step {
    let stepped = game.step(input);
    if let Input::Act(_, Action::Mortgage(_)) = input {
        game.tamper(edit);
    }
    stepped
}

/// The real step, with its record changed.
fn misreporting(game: &mut Game, input: Input, edit: fn(&mut Step)) -> Step {
    let mut step = game.step(input);
    edit(&mut step);
    step
}

/// A step that is accepted, and does nothing.
fn ignoring(game: &Game, input: Input) -> Step {
    misreporting(&mut game.clone(), input, |step| {
        (step.happenings, step.taken) = (vec![], Ok(None))
    })
}

fn payment(from: Account, to: Account, pounds: u64, purpose: Purpose) -> Event {
    Event::Paid(Payment { from, to, amount: Money::new(pounds), purpose })
}

#[test]
fn the_real_machine_passes_where_the_wrappers_fail() {
    assert!(LANDLORD.check(&|_| ()).passed());
}

#[test]
fn a_position_that_breaks_a_rule_is_found() {
    macro_rules! caught {
        ($model:expr, $words:literal, $edit:expr) => {
            let step = |game: &mut Game, input| mortgaging_also(game, input, $edit);
            assert_objects($model, step, $words, "boot roll 1 1; boot mortgage 2");
        };
    }
    caught!(LANDLORD, "money is conserved", |game| game.parking += Money::new(1));
    caught!(LANDLORD, "buildings are even", |game| {
        game.buildings.push((SquareId::from_index(3), Buildings::HOTEL));
    });
    caught!(LANDLORD, "before lapping", |game| game.players[0].lapped = false);
    caught!(LANDLORD, "who has left", |game| game.players[1].out = true);
    caught!(LANDLORD, "valid in every other way", |game| game.offers = 4);
    caught!(LANDLORD, "nobody's worth", |game| game.mortgaged = SquareSet::EMPTY);
    caught!(named("stations"), "each card", |game| game.decks[0].clear());
}

#[test]
fn a_wrong_sum_is_found_though_no_money_leaks_and_even_where_states_are_skimmed() {
    let caught = |name, edit: &dyn Fn(&mut Draft)| {
        let mut draft = named(name).starts()[0].view().edition().draft().clone();
        edit(&mut draft);
        let wrong = std::sync::Arc::new(Edition::new(draft).unwrap());
        for scrutinises_one_in in [1, usize::MAX] {
            let model = Model { scrutinises_one_in, ..named(name) };
            assert!(
                objection(model, Misprinted(wrong.clone())).0.starts_with("every sum"),
                "{name}"
            );
        }
    };
    let pound = Money::new(1);
    for level in 0..6 {
        caught("rents", &|draft| match &mut draft.squares[1].kind {
            SquareKind::Street { rents, .. } => rents[level] -= pound,
            _ => unreachable!(),
        });
    }
    caught("stations", &|draft| {
        draft.squares[1].kind = SquareKind::Station { price: pound * 2, rents: vec![pound] };
    });
    caught("first-lap", &|draft| draft.squares[0].kind = SquareKind::Go { salary: pound * 2 });
    caught("first-lap", &|draft| draft.squares[4].kind = SquareKind::Tax { amount: Money::ZERO });
    caught("money-cards", &|draft| draft.decks[0].cards[0].effect = Effect::Collect(pound * 2));
}

#[test]
fn skimming_reaches_the_same_states_and_only_the_largest_models_do_it() {
    let skimmed = Model { scrutinises_one_in: 16, ..LANDLORD }.check(&|_| ());
    assert_eq!(skimmed.states, LANDLORD.check(&|_| ()).states);
    for model in MODELS.iter().filter(|model| model.scrutinises_one_in > 1) {
        let has_more = model.has_clock || model.has_hand_overs || !model.always.is_empty();
        assert!(model.depth == Depth::Deep && !has_more, "{}", model.name);
    }
}

#[test]
fn an_overdraft_is_found_even_if_it_is_repaid_at_once() {
    let lending = |game: &mut Game, input| {
        misreporting(game, input, |step| {
            step.happenings.push(Happening::Event(payment(
                Seat::Second.into(),
                Account::Bank,
                2,
                Purpose::Trade,
            )));
            step.happenings.push(Happening::Event(payment(
                Account::Bank,
                Seat::Second.into(),
                2,
                Purpose::Trade,
            )));
        })
    };
    assert_objects(LANDLORD, lending, "never negative", "boot roll 1 1");
}

#[test]
fn rent_for_a_prisoner_is_found() {
    let collecting = |game: &mut Game, input| {
        let (mortgaged, mut step) = (game.view().mortgaged(), game.step(input));
        for happening in &mut step.happenings {
            if let Happening::Event(Event::RentWaived(seat, square)) = *happening
                && !mortgaged.contains(square)
            {
                let rent = payment(seat.into(), Seat::First.into(), 0, Purpose::Rent(square));
                *happening = Happening::Event(rent);
            }
        }
        step
    };
    let way =
        "boot roll 1 1; boot end; boot roll 1 1; boot end; boot roll 1 1; boot stay; cat roll 1 2";
    assert_objects(LANDLORD, collecting, "jailed owner", way);
}

#[test]
fn a_turn_that_is_taken_twice_is_found() {
    let again = |game: &mut Game, input| {
        let step = game.step(input);
        if step.source == StateId::PassingDice.into() {
            game.tamper(|game| game.turn = Seat::First);
        }
        step
    };
    // Only the faulty machine would take this scenario's last line.
    let found =
        LANDLORD.check_on(Box::leak(Box::new(Stepping(again))), &|_| ()).counter_example.unwrap();
    assert!(found.contains("nobody gets two turns ahead"), "{found}");
    assert!(found.ends_with("cash 2\ngiven boot lapped\ngiven boot owns 2 4\nboot roll 1 2\nboot end\nboot roll 1 1\n"), "{found}");
}

#[test]
fn a_game_that_ends_in_the_middle_of_a_round_is_found() {
    let hasty = |game: &mut Game, input| {
        if input == Input::TimeUp {
            game.tamper(|game| game.round_begun = false);
        }
        game.step(input)
    };
    let timed = Model { has_clock: true, ..LANDLORD };
    assert_objects(timed, hasty, "turns are equal", "boot roll 1 1; time-up");
}

#[test]
fn an_illegal_action_that_is_accepted_or_leaves_a_trace_is_found() {
    let lenient = |game: &mut Game, input: &Input, events: &mut Vec<Event>| {
        game.apply(input, events)
            .or_else(|why| if why == Refusal::Uneven { Ok(()) } else { Err(why) })
    };
    let (words, way) = objection(LANDLORD, Whole(lenient));
    assert!(words.starts_with("exactly the legal"));
    assert_eq!(way, "boot roll 1 1; boot build 2; refuse boot build 2");

    let careless = |game: &mut Game, input: &Input, events: &mut Vec<Event>| {
        if *input == Input::Act(Seat::Second, Action::Buy) {
            game.tamper(|game| game.offers = 1);
        }
        game.apply(input, events)
    };
    assert_eq!(objection(LANDLORD, Whole(careless)).1, "refuse cat buy");
}

#[test]
fn a_legal_action_that_is_refused_or_panics_or_strays_from_the_chart_is_found() {
    fn selling(game: &mut Game, input: Input, edit: fn(&mut Step)) -> Step {
        match input {
            Input::Act(_, Action::Sell(_)) => misreporting(game, input, edit),
            _ => game.step(input),
        }
    }
    let way = "boot roll 1 1; boot sell 2";
    let strict =
        |game: &mut Game, input| selling(game, input, |step| step.refusal = Some(Refusal::Uneven));
    assert_objects(LANDLORD, strict, "exactly the legal", way);
    assert_objects(LANDLORD, |game, input| selling(game, input, |_| panic!("oops")), "panic", way);
    let straying = |game: &mut Game, input| {
        selling(game, input, |step| step.taken = Err(Mismatch::Gap("Managing".into())))
    };
    assert_objects(LANDLORD, straying, "the chart declares", way);
}

#[test]
fn a_fast_path_that_differs_from_the_steps_is_found_even_on_a_throw_like_an_earlier_one() {
    fn is(input: &Input, action: &str) -> bool {
        *input == Input::Act(Seat::First, action.parse().unwrap())
    }
    let miscounting = Whole(|game, input, events| {
        game.apply(input, events).inspect(|()| {
            if is(input, "roll 2 1") {
                game.tamper(|game| game.offers = 1);
            }
        })
    });
    let reticent = Whole(|game, input, events| match is(input, "end") {
        true => game.apply(input, &mut ()),
        false => game.apply(input, events),
    });
    let words = "an input taken at full speed does what it does step by step";
    assert_eq!(objection(LANDLORD, miscounting), (words, "boot roll 2 1".into()));
    assert_eq!(objection(LANDLORD, reticent), (words, "boot roll 1 2; boot end".into()));
}

#[test]
fn automatic_steps_that_cycle_are_found() {
    let spinning = |game: &mut Game, input| match game.state().id() {
        StateId::PassingDice => ignoring(game, input),
        _ => game.step(input),
    };
    assert_objects(LANDLORD, spinning, "never cycle", "boot roll 1 2; boot end");
}

#[test]
fn a_turn_that_cannot_be_ended_is_found_though_actions_remain() {
    // With one street sold, the boot can still mortgage and redeem the other for ever.
    let clinging = |game: &mut Game, input| match input {
        Input::Act(Seat::First, Action::End) if game.view().holdings(Seat::First).len() < 2 => {
            ignoring(game, input)
        }
        _ => game.step(input),
    };
    assert_objects(LANDLORD, clinging, "turn can be ended", "boot roll 1 1; boot sell 2");
}

#[test]
fn a_false_property_is_refuted_by_a_shortest_scenario() {
    const FALSE: Property = Property::new("the boot never goes to jail", |moment| {
        !moment.saw(|event| matches!(event, Event::Jailed(Seat::First, _)))
    });
    let way = "boot roll 1 1; boot end; boot roll 1 1; boot end; boot roll 1 1";
    assert_eq!(objection(Model { always: &[FALSE], ..LANDLORD }, Real), (FALSE.words, way.into()));
}

#[test]
fn the_last_lesson_shows_the_counter_example_that_the_checker_finds() {
    const CLAIM: Property = Property::new(
        "a player can go bankrupt only in their own turn",
        |it| {
            !it.saw(|event| matches!(event, Event::WentBankrupt(seat) if seat != it.before.view().turn()))
        },
    );
    let opening = "edition tiny-debts; players boot cat";
    let (_, way) = objection(Model { opening, always: &[CLAIM], ..catalogue::PLAIN }, Real);
    let (_, lesson) = include_str!("../../../docs/statecharts.md").split_once(CLAIM.words).unwrap();
    let shown = lesson.lines().filter(|line| line.parse::<crate::notation::Spelled>().is_ok());
    assert_eq!(way, shown.take(3).collect::<Vec<_>>().join("; "));
}

#[test]
fn a_case_that_is_never_reached_fails_the_model() {
    let checked = Model { sometimes: &[HOTEL, RENT], ..LANDLORD }.check(&|_| ());
    let unreached = checked.findings.iter().filter(|finding| finding.holds == Some(false));
    assert_eq!(unreached.map(|finding| finding.words).collect::<Vec<_>>(), [HOTEL.words]);
    assert!(checked.complete && !checked.passed());
}

#[test]
fn a_model_starts_from_every_order_of_every_deck() {
    let count = |name| named(name).starts().into_iter().collect::<HashSet<_>>().len();
    assert_eq!((count("moving-cards"), count("money-cards")), (4 * 3 * 2, 2 * 2));
}

#[test]
fn the_ordinary_models_have_every_kind_of_square_and_card() {
    let (mut squares, mut effects) = (HashSet::new(), HashSet::new());
    for model in MODELS.iter().filter(|model| model.depth == Depth::Ordinary) {
        let draft = model.starts()[0].view().edition().draft().clone();
        squares.extend(draft.squares.iter().map(|square| discriminant(&square.kind)));
        let cards = draft.decks.iter().flat_map(|deck| &deck.cards);
        effects.extend(cards.map(|card| discriminant(&card.effect)));
    }
    assert_eq!((squares.len(), effects.len()), (9, 20));
}
