//! statig's traits: how the states nest, and which functions handle, enter and exit each.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::declaration::{Action, COMPLETION, Declaration, Kind, State};

impl Declaration {
    pub fn wiring(&self) -> TokenStream {
        let Self { input, event, .. } = self;
        let (leaves, supers): (Vec<_>, Vec<_>) =
            self.states.iter().partition(|state| state.kind != Kind::Super);
        let indices = supers.iter().map(|state| state.index);
        let names = supers.iter().map(|state| &state.name);
        let leaves = self.methods(&leaves, &quote!());
        let never = quote!(Superstate::__None(never) => match **never {},);
        let supers = self.methods(&supers, &never);
        let count = self.states.len();
        quote! {
            /// The machine as statig holds it, while the leaf with this number is active. The
            /// number changes no behaviour: in an express lane, it tells the compiler the handler
            /// and the superstates.
            struct Wired<'m, 'a, O, const LEAF: usize>(&'m mut Machine<'a, O>);

            const ANY_LEAF: usize = #count;

            #[allow(unused_variables)]
            const _: () = {
                use ::statechart::statig::{Outcome, StateOrSuperstate, blocking};
                use ::statechart::{Observer, StateIx, Trace};

                impl<O: Observer<#event>, const LEAF: usize> blocking::IntoStateMachine
                    for Wired<'_, '_, O, LEAF>
                {
                    type Event<'e> = #input;
                    type Context<'c> = ();
                    type State = State;
                    type Superstate<'s> = Superstate<'s>;

                    fn initial() -> State {
                        State::default()
                    }

                    #[inline(always)]
                    fn before_dispatch(
                        &mut self,
                        asked: StateOrSuperstate<'_, State, Superstate<'_>>,
                        _: &#input,
                        _: &mut (),
                    ) {
                        self.0.observer.trace(Trace::Asked(match asked {
                            StateOrSuperstate::State(leaf) => leaf.id().into(),
                            StateOrSuperstate::Superstate(superstate) => match superstate {
                                #(Superstate::#names { .. } => StateIx(#indices),)*
                                #never
                            },
                        }));
                    }
                }

                impl<O: Observer<#event>, const LEAF: usize> blocking::State<Wired<'_, '_, O, LEAF>>
                    for State { #leaves }

                impl<O: Observer<#event>, const LEAF: usize>
                    blocking::Superstate<Wired<'_, '_, O, LEAF>> for Superstate<'_> { #supers }
            };
        }
    }

    /// statig asks the same four things of leaves and of superstates.
    fn methods(&self, states: &[&State], never: &TokenStream) -> TokenStream {
        let input = &self.input;
        let matching = |arm: &dyn Fn(&State) -> TokenStream| {
            let variants = states.iter().map(|state| state.variant());
            // An arm that cannot be taken while `LEAF` is active is dropped before it is inlined.
            let arms = states.iter().map(|state| {
                let inside = self.leaves().filter(|leaf| self.is_within(leaf, state));
                let (inside, arm) = (inside.map(|leaf| leaf.index), arm(state));
                quote!(if const { LEAF == ANY_LEAF #(|| LEAF == #inside)* } { #arm } else { unreachable!() })
            });
            quote!(match self { #(#variants => #arms,)* #never })
        };
        let superstate = matching(&|state| match state.parent {
            Some(parent) => {
                let parent = self.states[parent].variant();
                quote!(Some(#parent))
            }
            None => quote!(None),
        });
        let handler = matching(&|state| self.handle(state));
        let entry = matching(&|state| pass(state, &quote!(Entered), state.entry.as_ref()));
        let exit = matching(&|state| pass(state, &quote!(Exited), state.exit.as_ref()));
        let machine = quote!(Wired(__machine): &mut Wired<'_, '_, O, LEAF>);
        quote! {
            #[inline(always)]
            fn superstate(&mut self) -> Option<Superstate<'_>> { #superstate }

            #[inline(always)]
            fn call_handler(&mut self, #machine, __input: &#input, _: &mut ()) -> Outcome<State> {
                #handler
            }

            #[inline(always)]
            fn call_entry_action(&mut self, #machine, _: &mut ()) { #entry }

            #[inline(always)]
            fn call_exit_action(&mut self, #machine, _: &mut ()) { #exit }
        }
    }

    fn handle(&self, state: &State) -> TokenStream {
        let (stored, done) = (state.stored(), self.pattern(COMPLETION));
        let outcome = match state.handler() {
            None => quote!(Outcome::Super),
            Some(handler) if state.kind == Kind::Automatic => {
                let call = quote_spanned!(handler.span()=> __machine.#handler(#(#stored),*));
                quote!(if matches!(*__input, #done) { #call } else { Outcome::Super })
            }
            Some(handler) => {
                quote_spanned!(handler.span()=> __machine.#handler(#(#stored,)* __input))
            }
        };
        match &state.refuses {
            None => outcome,
            Some(refusal) => quote! {
                match #outcome { Outcome::Super => __machine.refuse(#refusal), outcome => outcome }
            },
        }
    }
}

/// Entering or exiting a state.
fn pass(state: &State, trace: &TokenStream, action: Option<&Action>) -> TokenStream {
    let (index, stored) = (state.index, state.stored());
    let call = action.map(|Action { function, .. }| {
        quote_spanned!(function.span()=> __machine.#function(#(#stored),*);)
    });
    quote!(__machine.observer.trace(Trace::#trace(StateIx(#index))); #call)
}
