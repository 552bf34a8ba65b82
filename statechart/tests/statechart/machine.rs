//! A kettle that uses every part of a declaration, and can be told to misbehave.

use statechart::Outcome::{self, Handled, Super, Transition};
use statechart::statig::blocking::StateExt;
use statechart::{Coverage, Format, Observer, Statechart, statechart};

#[derive(Clone, Copy, Debug)]
enum Input {
    Fill(u8),
    Heat,
    Unplug,
    Done,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    WrongTarget,
    Deaf,
    Overlap,
    Gap,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Kitchen {
    fault: Fault,
    water: u8,
    state: State,
}

statechart! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    chart Kettle "A <kettle>";
    runs Kitchen { fault: &Fault, water: &mut u8 }
    takes Input { fill: Input::Fill(cups), heat: Input::Heat, unplug: Input::Unplug, done: Input::Done }
    emits &'static str;
    refuses &'static str;
    gate fits if !matches!(input, Input::Fill(9..));
    express fill: Idle, Weighing;
    start Idle;

    state On {
        entry / "light" by light;
        exit / "darken" by darken;
        on unplug / "spark" -> Off;
        waits Idle {
            on fill -> Weighing;
        }
        auto Weighing {
            done choice {
                ["dry": *self.water == 0 && *self.fault != Fault::Gap] -> Idle;
                ["wet": *self.water > 0 || *self.fault == Fault::Overlap] -> Heating;
            }
        }
        state Hot(degrees: u8) {
            holds *degrees <= 100;
            on heat / "warm";
            waits Heating {
                asks (*degrees < 100).then_some(());
                when ["boiling": *degrees == 100] -> Idle;
                on unplug / "hold on";
            }
        }
    }
    final Off {
        refuses "it is off";
    }
}

impl Facts<'_> {
    fn fits(self, input: &Input) -> Result<(), &'static str> {
        if let Input::Fill(9..) = input { Err("too much") } else { Ok(()) }
    }
}

impl<O: Observer<&'static str>> Machine<'_, O> {
    fn light(&mut self) {
        self.emit("lit");
    }

    fn darken(&mut self) {
        self.emit("dark");
    }

    fn on(&mut self, input: &Input) -> Outcome<State> {
        let Input::Unplug = input else { return Super };
        self.emit("spark");
        Transition(State::Off)
    }

    fn idle(&mut self, input: &Input) -> Outcome<State> {
        let Input::Fill(cups) = *input else { return Super };
        *self.water = cups;
        match self.fault {
            Fault::WrongTarget => Transition(State::Off),
            Fault::Deaf => Super,
            Fault::None | Fault::Overlap | Fault::Gap => Transition(State::Weighing),
        }
    }

    fn weighing(&mut self) -> Outcome<State> {
        Transition(if *self.water == 0 { State::Idle } else { State::Heating(0) })
    }

    fn hot(&mut self, degrees: &mut u8, input: &Input) -> Outcome<State> {
        let Input::Heat = input else { return Super };
        *degrees += 50;
        Handled
    }

    fn heating(&mut self, _: &u8, input: &Input) -> Outcome<State> {
        match input {
            Input::Done => Transition(State::Idle),
            Input::Unplug => Handled,
            Input::Fill(_) | Input::Heat => Super,
        }
    }
}

const DAY: [Input; 9] = {
    use Input::*;
    [Heat, Fill(9), Fill(0), Fill(2), Unplug, Heat, Heat, Unplug, Heat]
};

#[test]
fn the_steps_tell_what_ran_in_order_and_between_them_take_every_transition() {
    let (mut kitchen, mut coverage, mut story) = (Kitchen::default(), Coverage::default(), vec![]);
    assert_eq!(coverage.missing(Kettle::chart()).len(), 7);
    for input in DAY {
        let steps = Kettle::steps(&mut kitchen, input);
        coverage.record(&steps).unwrap();
        story.extend(steps.iter().map(|step| step.to_string().replace("\n  ", " | ")));
    }
    assert_eq!(coverage.missing(Kettle::chart()), [""; 0]);
    assert_eq!(
        story,
        [
            "Heat | bubbles up Idle → On, which ignores it",
            "Fill(9) | turned away before any state is asked | Refused: \"too much\"",
            "Fill(0) | Idle handles it | exit Idle, enter Weighing",
            "Done [dry] | Weighing handles it | exit Weighing, enter Idle",
            "Fill(2) | Idle handles it | exit Idle, enter Weighing",
            "Done [wet] | Weighing handles it | exit Weighing, enter Hot, enter Heating",
            "Unplug | Heating handles it, with no exit or entry | effect / hold on",
            "Heat | bubbles up Heating → Hot, which handles it, with no exit or entry | effect / warm",
            "Heat | bubbles up Heating → Hot, which handles it, with no exit or entry | effect / warm",
            "Done | Heating handles it | exit Heating, exit Hot, enter Idle",
            "Unplug | bubbles up Idle → On, which handles it | effect / spark | \"spark\" \
             | exit Idle, exit On / darken | \"dark\" | enter Off",
            "Heat | Off refuses it | Refused: \"it is off\"",
        ]
    );
}

#[test]
fn running_at_speed_does_what_the_steps_do() {
    let (mut fast, mut slow) = (Kitchen::default(), Kitchen::default());
    for input in DAY {
        let (mut events, steps) = (Vec::new(), Kettle::steps(&mut slow, input));
        let refusal = Kettle::run(&mut fast, input, |event| events.push(event)).err();
        let told: Vec<_> = steps.iter().flat_map(|step| step.events()).collect();
        assert_eq!((&fast, events, refusal), (&slow, told, steps[0].refusal));
    }
}

#[test]
fn each_way_of_straying_from_the_chart_is_caught() {
    let objection = |fault| {
        let steps = Kettle::steps(&mut Kitchen { fault, ..Kitchen::default() }, Input::Fill(0));
        Coverage::default().record(&steps).unwrap_err().to_string()
    };
    let declared = "the chart declares `Idle → Weighing: fill`, but the machine's step was";
    assert_eq!(objection(Fault::WrongTarget), format!("{declared} Idle → Off"));
    assert_eq!(objection(Fault::Deaf), format!("{declared} no transition"));
    assert_eq!(objection(Fault::Gap), "no guard holds at the choice after Weighing");
    assert_eq!(
        objection(Fault::Overlap),
        "the guards of `Weighing → Idle: [dry]` and `Weighing → Heating: [wet]` overlap"
    );
}

#[test]
fn starting_runs_the_entry_actions_and_an_invariant_is_inherited() {
    let (mut kitchen, mut events) = (Kitchen { state: State::Off, ..Kitchen::default() }, vec![]);
    Kettle::start(&mut kitchen, |event| events.push(event));
    assert_eq!((kitchen.state, events), (State::Idle, vec!["lit"]));
    let is_sound = |state| Facts::of(&Kitchen { state, ..Kitchen::default() }).is_sound();
    assert_eq!([State::Heating(100), State::Heating(101)].map(is_sound), [true, false]);
}

#[test]
fn every_route_is_the_one_that_statig_would_find() {
    let leaves = [State::Idle, State::Weighing, State::Heating(0), State::Off];
    for (mut source, mut target) in leaves.into_iter().flat_map(|it| leaves.map(|to| (it, to))) {
        let (exits, entries) = ROUTES[source.id() as usize][target.id() as usize];
        let found =
            StateExt::<Wired<'_, '_, (), ANY_LEAF>>::transition_path(&mut source, &mut target);
        assert_eq!((exits.into(), entries.into()), found, "{source:?} to {target:?}");
    }
}

#[test]
fn the_exports_are_uml_and_true_to_what_runs() {
    let [mermaid, scxml, svg] =
        [Format::Mermaid, Format::Scxml, Format::Svg].map(|it| Kettle::chart().export(it).unwrap());
    for line in [
        "Weighing --> Weighing__choice2\n",
        "Weighing__choice2 --> Idle: [dry]\n",
        "Heating --> Idle: when (boiling)\n",
        "On --> Off: unplug / spark #123;before exit#125;\n",
        "Off --> [*]\n",
    ] {
        assert!(mermaid.contains(line), "{line} in {mermaid}");
    }
    let effect_first = r#"<transition event="unplug"><log label="spark"/><raise event="after-effect-0"/></transition>
    <transition event="after-effect-0" target="Off"/>"#;
    assert!(scxml.contains(effect_first), "{scxml}");
    assert!(svg.contains("A &lt;kettle&gt;"), "{svg}");
}
