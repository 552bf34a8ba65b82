//! The `statechart!` macro, which the `statechart` crate re-exports and documents.
//!
//! `parse` reads a declaration and `validate` finds its mistakes. From it, `states` writes the
//! enums, `wiring` statig's traits, `driver` what runs an input, and `data` the chart and its guards.

mod data;
mod declaration;
mod driver;
mod parse;
mod states;
mod validate;
mod wiring;

use declaration::Declaration;

/// The macro's own crate has no more to say: see `statechart`.
#[proc_macro]
pub fn statechart(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expanded = syn::parse::<Declaration>(tokens).and_then(|chart| {
        chart.validate()?;
        Ok([chart.enums(), chart.wiring(), chart.driver(), chart.data()].into_iter().collect())
    });
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}
