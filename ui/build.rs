//! Compiles the `.slint` files.

fn main() {
    // The headless tests find controls through the debug information, which a release can do without.
    let testable = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    let config = slint_build::CompilerConfiguration::new()
        .with_style("fluent-light".to_owned())
        .with_debug_info(testable);
    slint_build::compile_with_config("window.slint", config).expect("the UI compiles");
}
