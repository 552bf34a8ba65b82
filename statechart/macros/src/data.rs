//! The chart as data, and its guards, questions and invariants as code.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use crate::declaration::{Action, Arrow, COMPLETION, Declaration, Kind, State};

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value.into())))
}

fn function_name(function: &syn::Ident) -> String {
    function.unraw().to_string()
}

impl Declaration {
    pub fn data(&self) -> TokenStream {
        let Self { name, title, host, input, event, refusal, .. } = self;
        let states = self.states.iter().map(state);
        let transitions = self.arrows().map(|(id, source, it)| self.transition(id, source, it));
        let named = self.arrows().filter_map(|(.., arrow)| arrow.function.as_ref());
        let done = optional(self.pattern(COMPLETION));
        let (start, running, facts) = (&self.start, self.running(), self.facts());
        quote! {
            #[allow(unused_variables, unused_mut, irrefutable_let_patterns)]
            const _: () = {
                use ::statechart as sc;

                impl sc::Statechart for #name {
                    type Host = #host;
                    type Input = #input;
                    type Event = #event;
                    type Refusal = #refusal;

                    fn chart() -> &'static sc::Chart {
                        #(let _ = Machine::<()>::#named;)*
                        static CHART: ::std::sync::LazyLock<sc::Chart> = ::std::sync::LazyLock::new(|| {
                            let (states, transitions) = (vec![#(#states),*], vec![#(#transitions),*]);
                            sc::Chart::new(#title, states, transitions, StateId::#start.into())
                        });
                        &CHART
                    }

                    fn leaf(host: &#host) -> sc::StateIx {
                        host.state.id().into()
                    }

                    fn completion(host: &#host) -> Option<#input> {
                        if Facts::of(host).is_at_rest() { None } else { #done }
                    }

                    #[inline]
                    fn judge(host: &#host, input: &#input, verdict: impl FnMut(sc::TransitionIx, bool)) {
                        Facts::of(host).judge(input, verdict);
                    }

                    #running
                }

                #facts
            };
        }
    }

    /// Every arrow, with its place in the chart and its source.
    fn arrows(&self) -> impl Iterator<Item = (usize, &State, &Arrow)> {
        let arrows =
            self.states.iter().flat_map(|it| it.arrows.iter().map(move |arrow| (it, arrow)));
        arrows.enumerate().map(|(id, (source, arrow))| (id, source, arrow))
    }

    fn transition(&self, id: usize, source: &State, arrow: &Arrow) -> TokenStream {
        let trigger = match &arrow.change {
            Some(change) => {
                let words = &change.words;
                quote!(Change(#words.into()))
            }
            None if arrow.trigger == COMPLETION => quote!(Completion),
            None => {
                let word = function_name(&arrow.trigger).replace('_', "-");
                quote!(Event(#word.into()))
            }
        };
        let choice = arrow.branch.map(|earlier| id - earlier);
        let choice = optional(choice.map(|first| quote!(sc::TransitionIx(#first))));
        let guard = optional(arrow.guard.as_ref().map(|guard| &guard.words));
        let (effect, index) = (optional(arrow.effect.as_ref()), source.index);
        let target = arrow.target.iter();
        let handler = arrow.function.clone().or(source.handler()).as_ref().map(function_name);
        let (citation, cites) = (&self.citation, &arrow.cites);
        quote!({
            let mut it = sc::Transition::new(sc::StateIx(#index), sc::Trigger::#trigger);
            (it.choice, it.guard, it.effect) = (#choice, #guard, #effect);
            it.targets = vec![#(StateId::#target.into()),*];
            (it.handler, it.cites) = (#handler.into(), vec![#(#citation::#cites.to_string()),*]);
            it
        })
    }

    fn facts(&self) -> TokenStream {
        let Self { host, input, question, visibility, .. } = self;
        let fields = self.field_names();
        let variants: Vec<_> = self.leaves().map(State::variant).collect();
        let questions = self.leaves().map(|leaf| match (&leaf.asks, leaf.kind) {
            (Some(question), _) => quote!(#question),
            (None, Kind::Waiting) => quote_spanned!(leaf.name.span()=> Some(())),
            (None, Kind::Automatic | Kind::Final | Kind::Super) => quote!(None),
        });
        let finals = self.leaves().map(|leaf| leaf.kind == Kind::Final);
        let invariants = self.leaves().map(|leaf| {
            let invariants = self.lineage(leaf).filter_map(|state| state.holds.as_ref());
            quote!([#(#invariants,)* true].into_iter().all(::core::convert::identity))
        });
        let gate = self.gate.as_ref().map(|(_, guard)| quote!(if let false = #guard { return; }));
        // If the triggers leave an input out, the compiler says so where they are listed.
        let any_input = quote_spanned!(input.span()=> Clone::clone(input));
        let patterns = self.triggers.iter().map(|(_, pattern)| pattern);
        let verdicts = self.triggers.iter().map(|(trigger, _)| {
            let arrows: Vec<_> = self.arrows().filter(|(.., it)| it.trigger == *trigger).collect();
            // A state comes after those around it, so backwards the innermost come first.
            let verdicts = arrows.into_iter().rev().map(|(id, source, arrow)| {
                let active = self.while_in(source);
                let [change, guard] = [&arrow.change, &arrow.guard]
                    .map(|it| it.as_ref().map_or(quote!(true), |it| it.test.to_token_stream()));
                quote! {
                    match self.state {
                        #active if #change => __verdict(sc::TransitionIx(#id), #guard),
                        _ => {}
                    }
                }
            });
            quote!(#(#verdicts)*)
        });
        quote! {
            #[allow(dead_code)]
            impl<'a> Facts<'a> {
                /// The host as it stands.
                #[inline(always)]
                #visibility fn of(host: &'a #host) -> Self {
                    Self { #(#fields: &host.#fields,)* state: &host.state }
                }

                /// What the active state is waiting to be told, if anything.
                #[inline(always)]
                #visibility fn question(self) -> Option<#question> {
                    match self.state { #(#variants => #questions),* }
                }

                /// Whether the machine stops here until it is given an input.
                #[inline(always)]
                #visibility fn is_at_rest(self) -> bool {
                    (match self.state { #(#variants => #finals),* }) || self.question().is_some()
                }

                /// Whether each active state's invariant holds.
                #visibility fn is_sound(self) -> bool {
                    match self.state { #(#variants => #invariants),* }
                }

                #[inline]
                fn judge(self, input: &#input, mut __verdict: impl FnMut(sc::TransitionIx, bool)) {
                    #gate
                    match #any_input { #(#patterns => { #verdicts })* }
                }
            }
        }
    }
}

fn state(state: &State) -> TokenStream {
    let (name, about) = (state.name.to_string(), &state.about);
    let kind = match state.kind {
        Kind::Super => quote!(Super),
        Kind::Waiting => quote!(Waiting),
        Kind::Automatic => quote!(Automatic),
        Kind::Final => quote!(Final),
    };
    let parent = optional(state.parent.map(|parent| quote!(sc::StateIx(#parent))));
    let [entry, exit] = [&state.entry, &state.exit].map(|action| {
        optional(action.as_ref().map(|Action { words, function }| {
            let function = function_name(function);
            quote!(sc::Behaviour::new(#words, #function))
        }))
    });
    let caption = optional(state.caption.as_ref());
    let handler = optional(state.handler().as_ref().map(function_name));
    let storage =
        state.storage.iter().map(|(name, it)| format!("{name}: {}", it.to_token_stream()));
    quote!({
        let mut it = sc::State::new(#name, sc::StateKind::#kind, #parent);
        (it.about, it.caption, it.storage) = (#about.into(), #caption, vec![#(#storage.into()),*]);
        (it.handler, it.entry, it.exit) = (#handler, #entry, #exit);
        it
    })
}
