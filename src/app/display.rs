//! Getting a window on to the screen, with OpenGL or without.

use std::cell::Cell;
use std::error::Error;
use std::process::Command;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use slint::{ComponentHandle, PlatformError, Timer};

use super::App;

/// Slint's own switch between renderers. If the user has set it, their choice stands.
const BACKEND: &str = "SLINT_BACKEND";
/// How long after the event loop starts OpenGL may take to show a sign of life.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
#[error(
    "the game cannot open its window: {0}\n\
     These commands need no display: tycoon simulate, verify, scenario, chart, data, show and bunco. See tycoon --help."
)]
struct NoWindow(String);

/// Makes the window and runs it until it is closed.
pub(super) fn show(
    make: impl FnOnce() -> Result<Rc<App>, PlatformError>,
) -> Result<(), Box<dyn Error>> {
    if lacks_a_display() {
        return Err(NoWindow(
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned(),
        )
        .into());
    }
    explain_a_missing_refresh_rate();
    let app = make().map_err(|error| NoWindow(error.to_string()))?;
    // A Linux desktop finds the window's menu entry, and so its icon, by this name.
    slint::set_xdg_app_id("property-tycoon")?;
    // Ctrl-C or a request to terminate ends the window in good order. Without it, the game is
    // still saved as far as a crash would leave it.
    static IS_ENDED: AtomicBool = AtomicBool::new(false);
    let _ = ctrlc::set_handler(|| {
        IS_ENDED.store(true, Ordering::Relaxed);
        let _ = slint::quit_event_loop();
    });
    let run = || {
        let outcome = app.window.run();
        app.wind_up();
        outcome
    };
    if std::env::var_os(BACKEND).is_some() {
        return Ok(run().map_err(|error| NoWindow(error.to_string()))?);
    }
    // Without OpenGL, Slint does not fall back: it fails, or waits for ever with no window. The
    // renderer cannot be changed once chosen, so the program starts again with the software one.
    let drawn = Rc::new(Cell::new(false));
    let (seen, watched) = (drawn.clone(), drawn.clone());
    if app.window.window().set_rendering_notifier(move |_, _| seen.set(true)).is_err() {
        // Only the software renderer has no notifier, and it needs no watching.
        drawn.set(true);
    }
    Timer::single_shot(Duration::ZERO, move || {
        Timer::single_shot(PATIENCE, move || {
            if !watched.get() {
                let _ = slint::quit_event_loop();
            }
        });
    });
    let outcome = run();
    if drawn.get() || IS_ENDED.load(Ordering::Relaxed) {
        return Ok(outcome?);
    }
    drop(app);
    start_again_in_software()
}

/// Slint divides by the display's refresh rate, which Windows gives as 0 for some virtual displays.
/// It can be neither asked first nor stopped from doing so, but the player can be told what to do.
fn explain_a_missing_refresh_rate() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().ends_with("frame_throttle.rs")) {
            return usual(panic);
        }
        eprintln!(
            "error: the display gives its refresh rate as 0, so the window cannot be drawn.\n\
             Choose a rate in the system's display settings. Under Wine, use a virtual desktop:\n\
             wine explorer /desktop=game,1440x900 tycoon.exe"
        );
        std::process::exit(2);
    }));
}

fn lacks_a_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn start_again_in_software() -> Result<(), Box<dyn Error>> {
    let mut again = Command::new(std::env::current_exe()?);
    again.args(std::env::args_os().skip(1)).env(BACKEND, "winit-software");
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut again).into());
    #[cfg(not(unix))]
    std::process::exit(again.status()?.code().unwrap_or(2))
}
