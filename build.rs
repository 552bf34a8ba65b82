//! Compiles the icon for Windows.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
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
