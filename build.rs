//! Compiles the window's `.slint` files, if the window is wanted, and the icon for Windows.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    {
        // The headless tests find controls through the debug information, which a release can do without.
        let testable = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
        let config = slint_build::CompilerConfiguration::new()
            .with_style("fluent-light".to_owned())
            .with_debug_info(testable);
        slint_build::compile_with_config("ui/window.slint", config).expect("the UI compiles");
    }
    #[cfg(feature = "launcher")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new()
            .set_icon("packaging/icon.ico")
            .set("ProductName", "Property Tycoon")
            .set("FileDescription", "Property Tycoon")
            .compile()
            .expect("the icon compiles");
    }
}
