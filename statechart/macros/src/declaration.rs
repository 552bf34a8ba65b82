//! A declaration, as it was written.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, Ident, LitStr, Pat, Type, TypeReference, Visibility};

/// The trigger that automatic steps are taken on.
pub const COMPLETION: &str = "done";

pub struct Declaration {
    /// They go on the `State` enum.
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub title: LitStr,
    pub host: Type,
    /// The host's fields that handlers may reach.
    pub fields: Vec<(Ident, TypeReference)>,
    pub input: Type,
    pub triggers: Vec<(Ident, Pat)>,
    pub event: Type,
    pub refusal: Type,
    pub question: Type,
    pub citation: Option<Type>,
    /// The function that may turn an input away, and the guard that it is held to.
    pub gate: Option<(Ident, Expr)>,
    pub lanes: Vec<Lane>,
    pub start: Ident,
    /// Each comes after the state around it.
    pub states: Vec<State>,
}

/// A run of leaves that most inputs of one kind go through.
pub struct Lane {
    pub trigger: Ident,
    pub first: Ident,
    pub rest: Vec<Ident>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Super,
    Waiting,
    Automatic,
    Final,
}

pub struct State {
    pub about: String,
    pub kind: Kind,
    pub name: Ident,
    pub caption: Option<LitStr>,
    /// Its place among the states, and that of the state around it.
    pub index: usize,
    pub parent: Option<usize>,
    /// That of the states around it comes first.
    pub storage: Vec<(Ident, Type)>,
    pub entry: Option<Action>,
    pub exit: Option<Action>,
    pub asks: Option<Expr>,
    pub holds: Option<Expr>,
    pub refuses: Option<Expr>,
    pub arrows: Vec<Arrow>,
}

pub struct Action {
    pub words: LitStr,
    pub function: Ident,
}

/// A condition, in words and in Rust.
#[derive(Clone)]
pub struct Guard {
    pub words: LitStr,
    pub test: Expr,
}

pub struct Arrow {
    /// [`COMPLETION`] for a `done` or a `when`.
    pub trigger: Ident,
    pub change: Option<Guard>,
    /// If it leaves a diamond, how many of the arrows before it do too.
    pub branch: Option<usize>,
    pub guard: Option<Guard>,
    pub effect: Option<LitStr>,
    pub target: Option<Ident>,
    pub function: Option<Ident>,
    pub cites: Vec<Ident>,
}

impl State {
    /// The function that takes its inputs. A state with no arrows needs none.
    pub fn handler(&self) -> Option<Ident> {
        let name = self.name.to_string().to_snake_case();
        (!self.arrows.is_empty()).then(|| Ident::new_raw(&name, self.name.span()))
    }

    pub fn stored(&self) -> Vec<&Ident> {
        self.storage.iter().map(|(name, _)| name).collect()
    }

    /// Its variant with its storage named, as a pattern or an expression.
    pub fn variant(&self) -> TokenStream {
        let (name, stored) = (&self.name, self.stored());
        let owner = if self.kind == Kind::Super { quote!(Superstate) } else { quote!(State) };
        if stored.is_empty() { quote!(#owner::#name) } else { quote!(#owner::#name(#(#stored),*)) }
    }
}

impl Declaration {
    pub fn find(&self, name: &Ident) -> Option<&State> {
        self.states.iter().find(|state| state.name == *name)
    }

    pub fn pattern(&self, trigger: &(impl AsRef<str> + ?Sized)) -> Option<&Pat> {
        self.triggers.iter().find(|(name, _)| name == trigger).map(|(_, pattern)| pattern)
    }

    pub fn leaves(&self) -> impl Iterator<Item = &State> + Clone {
        self.states.iter().filter(|state| state.kind != Kind::Super)
    }

    /// The state and those around it, innermost first.
    pub fn lineage<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a State> {
        std::iter::successors(Some(state), |inner| Some(&self.states[inner.parent?]))
    }

    pub fn is_within(&self, inner: &State, outer: &State) -> bool {
        self.lineage(inner).any(|around| around.index == outer.index)
    }

    /// A pattern for `State` that matches while this state is active, and names its storage.
    pub fn while_in(&self, state: &State) -> TokenStream {
        let stored = state.stored();
        let inside = self.leaves().filter(|leaf| self.is_within(leaf, state));
        let patterns = inside.map(|State { name, storage, .. }| match storage.len() {
            0 => quote!(State::#name),
            _ => quote!(State::#name(#(#stored,)* ..)),
        });
        quote!(#(#patterns)|*)
    }

    pub fn field_names(&self) -> Vec<&Ident> {
        self.fields.iter().map(|(name, _)| name).collect()
    }
}
