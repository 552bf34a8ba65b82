//! The enums, and the two views of the host: one for handlers, and one for guards.

use proc_macro2::TokenStream;
use quote::quote;

use crate::declaration::{Declaration, Kind, State};

fn variant(State { about, name, storage, .. }: &State, borrow: &TokenStream) -> TokenStream {
    let types = storage.iter().map(|(_, stored)| quote!(#borrow #stored));
    let fields = (!storage.is_empty()).then(|| quote!((#(#types),*)));
    quote!(#[doc = #about] #name #fields)
}

impl Declaration {
    pub fn enums(&self) -> TokenStream {
        let Self { attributes, visibility, name, title, start, refusal, .. } = self;
        let leaves = self.leaves().map(|leaf| variant(leaf, &quote!()));
        let supers = self.states.iter().filter(|state| state.kind == Kind::Super);
        let supers = supers.map(|state| variant(state, &quote!(&'a mut)));
        let ids = self.states.iter().map(|State { about, name, .. }| quote!(#[doc = #about] #name));
        let leaf_names: Vec<_> = self.leaves().map(|leaf| &leaf.name).collect();
        let automatic = self.leaves().filter(|leaf| leaf.kind == Kind::Automatic);
        let automatic = automatic.map(|leaf| &leaf.name);
        let fields = self.field_names();
        let types: Vec<_> = self.fields.iter().map(|(_, borrow)| &borrow.elem).collect();
        let mutability = self.fields.iter().map(|(_, borrow)| &borrow.mutability);
        quote! {
            #[doc = #title]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #visibility struct #name;

            /// The leaf states, with their storage. Exactly one is active.
            #(#attributes)*
            #[repr(u8)]
            #visibility enum State { #(#leaves),* }

            /// The states that hold others, which borrow their storage from the active leaf.
            #[allow(dead_code)]
            #visibility enum Superstate<'a> {
                #(#supers,)*
                #[doc(hidden)]
                __None(&'a ::core::convert::Infallible),
            }

            /// Every state, leaf or not, without its storage.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[allow(dead_code)]
            #visibility enum StateId { #(#ids),* }

            impl ::core::convert::From<StateId> for ::statechart::StateIx {
                #[inline(always)]
                fn from(id: StateId) -> Self {
                    Self(id as usize)
                }
            }

            impl ::core::default::Default for State {
                fn default() -> Self {
                    Self::#start
                }
            }

            impl State {
                /// Which state it is.
                #[inline(always)]
                #visibility fn id(&self) -> StateId {
                    match self { #(Self::#leaf_names { .. } => StateId::#leaf_names),* }
                }
            }

            /// A pattern for every `auto` state, for a `match` that must list the others.
            #[allow(unused_macros)]
            macro_rules! automatic { () => { #(State::#automatic { .. })|* } }
            #[allow(unused_imports)]
            pub(crate) use automatic;

            /// What handlers reach, for the length of one input: statig's shared storage.
            #[allow(dead_code)]
            #visibility struct Machine<'a, O> {
                #(pub #fields: &'a #mutability #types,)*
                pub observer: &'a mut O,
                /// statig's handlers have no way to fail, so a refusal is left here.
                refusal: ::core::option::Option<#refusal>,
            }

            /// What guards read.
            #[derive(Clone, Copy)]
            #[allow(dead_code)]
            #visibility struct Facts<'a> {
                #(pub #fields: &'a #types,)*
                pub state: &'a State,
            }
        }
    }
}
