//! The game's own font as the last resort, too.

use slint::fontique_011::fontique::GenericFamily;

/// Slint measures a text field that has just left the screen in the system's default font, and its
/// software renderer panics on a system that has none. Call this once the window exists.
pub(super) fn fall_back_on_our_own() {
    let mut fonts = slint::fontique_011::shared_collection();
    let own = fonts.family_id("Lato");
    fonts.append_generic_families(GenericFamily::SansSerif, own.into_iter());
}
