//! The workbench, as a student uses it.

use std::fs;
use std::path::Path;

use slint::Model;
use slint::platform::Key;

use super::harness::Player;
use crate::app::ui::{ChartAdapter, MachineAdapter, Screen, WorkbenchAdapter};
use crate::app::workbench::{self, Source};
use crate::marking::COURSE;

impl Player {
    fn text(&self) -> String {
        self.app.ui::<WorkbenchAdapter>().get_text().into()
    }

    fn wait_for_the_workbench(&self) {
        self.wait_until("the picture", || self.app.workbench.desk.borrow().is_settled());
    }

    fn tool(&self, label: &str) {
        self.click(label);
        self.wait_for_the_workbench();
    }

    /// As if all were selected and this pasted over it.
    fn paste(&self, text: &str) {
        self.app.ui::<WorkbenchAdapter>().set_text(text.into());
        self.app.ui::<WorkbenchAdapter>().invoke_edited();
        self.wait_for_the_workbench();
    }

    fn open_diagram(&self, file: &Path) {
        workbench::open(&self.app, Source::if_diagram(file).unwrap().unwrap());
        self.wait_for_the_workbench();
    }

    fn lit(&self) -> String {
        self.app.ui::<ChartAdapter>().get_path().into()
    }
}

fn at(folder: &Path, label: &str) -> Player {
    let player = Player::with_folder(Some(folder));
    player.click("Statecharts");
    player.tool(label);
    player
}

fn answer(name: &str) -> String {
    COURSE.iter().find(|it| it.name() == name).unwrap().exercise().answer
}

#[test]
fn a_student_draws_jail_wrongly_is_shown_the_game_mends_it_and_passes() {
    let folder = tempfile::tempdir().unwrap();
    let player = at(folder.path(), "8. Jail");
    player.tool("Hint");
    assert!(player.sees("Hint 1. Nobody throws"));
    player.keep_both("workbench-task");
    player.paste(&(answer("jail") + "  Jailed --> Landed: roll [double]\n"));
    player.press(Key::F5);
    player.wait_for_the_workbench();
    assert!(player.sees("allows this, but the game refuses it") && player.sees("JAIL-1"));
    player.keep_both("workbench-wrong");

    player.click("Show the game");
    assert_eq!(player.app.screen(), Screen::Machine);
    let machine = player.app.ui::<MachineAdapter>();
    assert_eq!(machine.get_board().cells.row_count(), 40);
    player.wait_until("the last step", || machine.get_frame() == machine.get_last_frame());
    assert_eq!(player.lit(), "Landed");
    player.keep_both("workbench-proof");
    player.press(Key::LeftArrow);
    assert_eq!(player.lit(), "Jailed");
    player.press(Key::Escape);

    player.tool("Model answer");
    player.tool("Check");
    player.tool("Back to mine");
    assert!(player.text().contains("[double]") && !player.sees("(passed)"));
    player.paste(&answer("jail"));
    player.tool("Check");
    assert!(player.sees("Passed") && player.sees("8. Jail (passed)"));
    player.keep_both("workbench-passed");
    player.tool("Next exercise");
    assert!(player.sees("9. Buying and auctions"));

    let next_day = Player::with_folder(Some(folder.path()));
    next_day.click("Statecharts");
    let is_ticked = |label| next_day.control(label).accessible_checked();
    assert_eq!([is_ticked("8. Jail"), is_ticked("9. Buying")], [Some(true), Some(false)]);
    next_day.keep_both("workbench-library");
}

#[test]
fn a_wrong_diagram_of_bunco_is_shown_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let player = at(folder.path(), "5. Bunco");
    player.tool("Check");
    assert!(player.sees("Your diagram does not allow this: “next-round”"));
    player.click("Show the game");
    let machine = player.app.ui::<MachineAdapter>();
    player.wait_until("the last step", || machine.get_frame() == machine.get_last_frame());
    assert!(player.sees("Yours has no arrow for it"));
    player.keep_both("workbench-bunco");
}

#[test]
fn typing_redraws_and_marks_what_is_wrong_in_the_text_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let player = at(folder.path(), "Open the workbench");
    player.keep_both("workbench-welcome");
    (0..5).for_each(|_| player.press_hastily(Key::DownArrow));
    player.type_text("\n  On --> Broken: drop [");
    player.wait_for_the_workbench();
    assert!(player.sees("Line 6: ") && player.sees("State On"), "the last good picture stays");
    player.keep_both("workbench-mistake");
    player.type_text("hard]");
    player.wait_for_the_workbench();
    let (adapter, chart) = (player.app.ui::<WorkbenchAdapter>(), player.app.ui::<ChartAdapter>());
    assert!(player.sees("State Broken") && player.sees("Nothing leaves Broken"));
    assert_eq!(Vec::from_iter(adapter.get_marks().iter().map(|mark| mark.line)), [6]);
    assert_eq!(chart.get_flags().row_count(), 1);
    player.click("Findings");
    player.keep_both("workbench-findings");

    let typed = player.text();
    player.app.wind_up();
    assert_eq!(at(folder.path(), "Open the workbench").text(), typed);
}

#[test]
fn events_are_fired_guards_switched_and_steps_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let player = at(folder.path(), "Open the workbench");
    player.click("Run");
    player.click("Fire press");
    assert!(player.lit() == "Off" && player.sees("No arrow takes it."));
    player.click("Guard has power");
    player.click("Fire press");
    let trace = player.app.ui::<WorkbenchAdapter>().get_trace();
    let trace: Vec<_> = trace.iter().map(|line| line.text).collect();
    assert_eq!(trace, ["press", "exit Off", "effect / click", "enter On"]);
    player.keep_both("workbench-run");
    player.click("Step back");
    assert_eq!(player.lit(), "Off");

    player.click("Restart");
    player.paste(&answer("order"));
    ["order", "pick", "hold", "resume"].iter().for_each(|it| player.click(&format!("Fire {it}")));
    assert_eq!(player.lit(), "Packing, Billing");
    player.keep_both("workbench-regions");
    player.paste(&answer("whole-turn"));
    player.keep_both("workbench-whole-turn");
}

#[test]
fn a_file_is_followed_on_disk_and_no_text_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.mmd");
    let [first, typed, second] = ["turnstile", "door", "cooker"].map(answer);
    fs::write(&file, &first).unwrap();
    let player = Player::with_folder(Some(folder.path()));
    player.open_diagram(&file);
    assert_eq!(player.text(), first);
    player.paste(&typed);
    assert!(player.sees("mine.mmd (not saved)"));
    fs::write(&file, &second).unwrap();
    player.wait_until("the file", || player.text() == second);
    player.press(Key::Escape);
    player.click("File");
    player.keep_both("workbench-file");
    player.tool("Put back");
    player.tool("Save");
    assert_eq!(fs::read_to_string(&file).unwrap(), typed);

    for format in ["SVG", "PNG", "Mermaid", "PlantUML", "SCXML"] {
        player.click(&format!("As {format}"));
        player.press(Key::Escape);
    }
    let door = typed.parse().unwrap();
    for name in ["mine.svg", "mine 2.mmd", "mine.puml", "mine.scxml"] {
        let chart =
            fs::read_to_string(folder.path().join(name)).unwrap().parse::<statechart::Chart>();
        assert_eq!(chart.unwrap().difference(&door), Ok(None), "{name}");
    }
    let png = image::open(folder.path().join("mine.png")).unwrap();
    assert_eq!(png.width(), 2 * player.app.ui::<ChartAdapter>().get_extent().width as u32);
}

#[test]
fn the_first_version_of_a_draft_opens_and_one_that_cannot_be_read_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let drafts = folder.path().join("workbench");
    fs::create_dir(&drafts).unwrap();
    fs::copy("tests/samples/draft-1.json", drafts.join("turnstile.json")).unwrap();
    fs::write(drafts.join("scratch.json"), "{\"version\": 1, \"text\": \"half").unwrap();
    let player = at(folder.path(), "1. A turnstile");
    assert!(player.text().contains("push") && player.sees("(passed)") && player.sees("Hint 1."));
    player.click("File");
    player.tool("Put back");
    assert!(player.text().contains("Earlier"));

    assert!(at(folder.path(), "Open the workbench").sees("cannot be read"));
    assert!(fs::read_to_string(drafts.join("scratch.unread-1")).unwrap().ends_with("half"));
}

#[test]
fn work_outlasts_a_second_window_and_a_missing_data_folder() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| at(folder.path(), "Open the workbench"));
    one.paste(&answer("door"));
    other.paste(&answer("cooker"));
    other.click("File");
    other.tool("Put back");
    assert_eq!(other.text(), answer("door"));

    let homeless = Player::new();
    workbench::open(&homeless.app, Source::Scratch);
    homeless.paste(&answer("door"));
    assert!(homeless.sees("cannot be kept"));
    let rescued = workbench::rescue(&homeless.app, &[folder.path().to_owned()]).remove(0);
    assert_eq!(fs::read_to_string(rescued.unwrap()).unwrap(), answer("door"));
}

/// From a key to the pixels, for a chart of 200 states in 20 groups with 420 arrows.
/// Twenty superstates of nine states each, with 420 arrows.
fn two_hundred_states() -> String {
    let group = |group: usize| {
        let arrows = (0..9).map(|it| {
            let state = |step: usize| format!("S{group}x{}", (it + step) % 9);
            format!("{} --> {}: next\n{0} --> {}: skip [lucky]\n", state(0), state(1), state(3))
        });
        let ways_out =
            [1, 2, 7].map(|by| format!("G{group} --> G{}: leap{by}\n", (group + by) % 20));
        format!(
            "state G{group} {{\n[*] --> S{group}x0\n{}}}\n{}",
            String::from_iter(arrows),
            ways_out.concat()
        )
    };
    format!("stateDiagram-v2\n[*] --> G0\n{}", String::from_iter((0..20).map(group)))
}

#[test]
fn of_a_large_picture_the_window_has_what_is_in_view() {
    let folder = tempfile::tempdir().unwrap();
    let player = at(folder.path(), "Open the workbench");
    player.paste(&two_hundred_states());
    let chart = player.app.ui::<ChartAdapter>();
    let has = |name: &str| chart.get_words().iter().any(|words| words.text == name);
    for (near, far) in [("S19x4", "S0x4"), ("S0x4", "S19x4")] {
        let area = chart.get_boxes().iter().find(|it| it.name == near).unwrap().area;
        chart.set_centre_x(area.x);
        chart.set_centre_y(area.y);
        player.settle();
        player.settle();
        assert!(has(near) && !has(far));
    }
}
