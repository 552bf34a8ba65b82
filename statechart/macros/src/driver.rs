//! What runs an input through statig.
//!
//! statig's own `StateMachine` runs every entry action again when a machine is restored, and cannot
//! be hashed. So the host keeps its state as a plain field, and this drives it with `StateExt`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::declaration::{COMPLETION, Declaration, Kind, Lane, State};

impl Declaration {
    /// The methods of `Statechart` that run the machine.
    pub fn running(&self) -> TokenStream {
        let Self { host, input, event, refusal, .. } = self;
        let (fields, borrows) = (self.field_names(), self.borrows());
        let machine = quote! {
            Machine { #(#fields: #borrows,)* observer: &mut observer, refusal: None }
        };
        let depth = self.find(&self.start).map_or(0, |start| self.lineage(start).count());
        let admitted = self
            .gate
            .as_ref()
            .map(|(gate, _)| quote!(if Facts::of(__host).#gate(&__input).is_ok()));
        let lanes = self.lanes.iter().map(|Lane { trigger, first, .. }| {
            let (pattern, lane) = (self.pattern(&trigger.to_string()), lane_name(trigger, first));
            // The input is put together inside the lane, where the compiler must know its kind.
            quote! {
                (State::#first, #pattern) #admitted =>
                    __host.state.#lane(#(#borrows,)* observer, move || #pattern),
            }
        });
        let observer = quote!(mut observer: impl ::statechart::Observer<#event>);
        quote! {
            fn start(__host: &mut #host, #observer) {
                let mut machine = #machine;
                __host.state = State::default();
                let wired = &mut Wired::<_, ANY_LEAF>(&mut machine);
                ::statechart::statig::blocking::StateExt::enter(&mut __host.state, wired, &mut (), #depth);
                machine.complete(&mut __host.state);
            }

            fn dispatch(__host: &mut #host, __input: &#input, #observer) -> Result<(), #refusal> {
                #machine.take(&mut __host.state, __input)
            }

            #[inline(always)]
            fn run(__host: &mut #host, __input: #input, #observer) -> Result<(), #refusal> {
                match (&__host.state, ::core::clone::Clone::clone(&__input)) {
                    #(#lanes)*
                    // Only this copy need be in memory.
                    (_, __input) => #machine.run_to_completion(&mut __host.state, &__input),
                }
            }
        }
    }

    fn borrows(&self) -> Vec<TokenStream> {
        let borrow = |(name, kind): &(_, syn::TypeReference)| {
            let mutability = kind.mutability;
            quote!(&#mutability __host.#name)
        };
        self.fields.iter().map(borrow).collect()
    }

    pub fn driver(&self) -> TokenStream {
        let Self { input, event, refusal, visibility, .. } = self;
        let fields = self.field_names();
        let facts = quote!(Facts { #(#fields: self.#fields,)* state });
        let gate = self.gate.as_ref().map(|(gate, _)| quote!(#facts.#gate(input)?;));
        let complete = self
            .pattern(COMPLETION)
            .map(|done| quote!(while !(#facts).is_at_rest() { self.dispatch(state, &#done); }));
        let routes = self.states.iter().map(|from| {
            let routes = self.states.iter().map(|to| {
                let (exits, entries) = (self.levels(from, to), self.levels(to, from));
                quote!((#exits, #entries))
            });
            quote!([#(#routes),*])
        });
        let express = self.express();
        quote! {
            /// How many states a transition exits and enters, for every source and target. statig
            /// would walk the hierarchy to find this out each time.
            const ROUTES: &[[(u8, u8); ANY_LEAF]; ANY_LEAF] = &[#(#routes),*];

            #[allow(dead_code, unused_variables, unreachable_code)]
            const _: () = {
                use ::statechart::statig::{Outcome, blocking::StateExt};
                use ::statechart::{Observer, Trace};

                impl<O: Observer<#event>> Machine<'_, O> {
                    /// Reports something that has happened.
                    #[inline(always)]
                    #visibility fn emit(&mut self, event: #event) {
                        self.observer.emit(event);
                    }

                    /// Turns the input down. A handler does so before it changes anything.
                    #visibility fn refuse(&mut self, refusal: #refusal) -> Outcome<State> {
                        self.refusal = Some(refusal);
                        Outcome::Handled
                    }

                    /// Carries out something that may be refused.
                    #[inline(always)]
                    #visibility fn attempt(
                        &mut self,
                        action: impl FnOnce(&mut Self) -> Result<Outcome<State>, #refusal>,
                    ) -> Outcome<State> {
                        action(self).unwrap_or_else(|refusal| self.refuse(refusal))
                    }

                    #[inline(never)]
                    fn run_to_completion(mut self, state: &mut State, input: &#input) -> Result<(), #refusal> {
                        self.take(state, input)?;
                        self.complete(state);
                        Ok(())
                    }

                    #[inline(never)]
                    fn complete(&mut self, state: &mut State) {
                        #complete
                    }

                    fn take(&mut self, state: &mut State, input: &#input) -> Result<(), #refusal> {
                        #gate
                        self.dispatch(state, input);
                        self.refusal.take().map_or(Ok(()), Err)
                    }

                    fn dispatch(&mut self, state: &mut State, input: &#input) {
                        match state.handle(&mut Wired::<O, ANY_LEAF>(self), input, &mut ()) {
                            Outcome::Transition(target) => self.transition::<ANY_LEAF, ANY_LEAF>(state, target),
                            Outcome::Super => self.observer.trace(Trace::Ignored),
                            Outcome::Handled => {}
                        }
                    }

                    /// Runs the exit actions outward from the source, then the entry actions inward.
                    #[inline(always)]
                    fn transition<const FROM: usize, const TO: usize>(&mut self, state: &mut State, target: State) {
                        let known = |leaf, state: &State| if leaf == ANY_LEAF { state.id() as usize } else { leaf };
                        let (exits, entries) = ROUTES[known(FROM, state)][known(TO, &target)];
                        if FROM == ANY_LEAF {
                            state.exit(&mut Wired::<O, FROM>(self), &mut (), exits.into());
                        } else {
                            self.exit_unrolled::<FROM>(state, exits);
                        }
                        *state = target;
                        state.enter(&mut Wired::<O, TO>(self), &mut (), entries.into());
                    }
                }

                #express
            };
        }
    }

    /// This state, and those around it that are not also around the other.
    fn levels(&self, state: &State, other: &State) -> u8 {
        let apart = self.lineage(state).skip(1).filter(|outer| !self.is_within(other, outer));
        1 + apart.count() as u8
    }

    /// The driver again, unrolled along each lane, so that one step joins the next with no jump
    /// table between. Whatever is not foreseen goes on in `complete`.
    fn express(&self) -> TokenStream {
        let Self { input, event, refusal, .. } = self;
        let is_in_a_lane = |leaf: &&State| {
            self.lanes.iter().any(|lane| lane.first == leaf.name || lane.rest.contains(&leaf.name))
        };
        let known = self.leaves().filter(is_in_a_lane).map(|leaf| leaf.index);
        let (fields, done) = (self.field_names(), self.pattern(COMPLETION));
        let types: Vec<_> = self.fields.iter().map(|(_, borrow)| borrow).collect();
        let machine = quote!(Machine { #(#fields,)* observer: &mut observer, refusal: None });
        let is_plain = |leaf: &&State| {
            let may_complete = leaf.arrows.iter().any(|arrow| arrow.change.is_some());
            leaf.kind == Kind::Waiting && leaf.storage.is_empty() && !may_complete
        };
        let plain: Vec<_> = self.leaves().filter(is_plain).map(|leaf| &leaf.name).collect();
        let lanes = self.lanes.iter().map(|Lane { trigger, first, rest }| {
            let name = lane_name(trigger, first);
            let (onward, again) = (format_ident!("{name}_onward"), format_ident!("{name}_again"));
            let parameters =
                quote!(&mut self, #(#fields: #types,)* mut observer: impl Observer<#event>);
            let (arguments, complete) =
                (quote!(#(#fields,)* observer), quote!(#machine.complete(self)));
            let steps = |otherwise: &TokenStream| {
                quote! {
                    #(machine.dispatch_in::<{ StateId::#rest as usize }>(&mut state, &#done);)*
                    // Naming the state spares a copy of the largest storage.
                    match state {
                        #(State::#plain => *self = State::#plain,)*
                        _ => {
                            *self = state;
                            #otherwise;
                        }
                    }
                }
            };
            // A long lane may come round to its second state again. A loop would slow the first
            // time, and statig's dispatcher is inlined only if it is called from one place, so the
            // rest of such a lane is a function that can be called again.
            let (sequel, functions) = match rest.first().and_then(|second| self.find(second)) {
                Some(second) if rest.len() > 1 => {
                    let (variant, stored) = (second.variant(), second.stored());
                    let storage = second.storage.iter().map(|(_, stored)| stored);
                    let enter = |state| {
                        quote! {
                            let storage = match #state {
                                #variant => Some((#(#stored,)*)),
                                other => {
                                    *self = other;
                                    None
                                }
                            };
                            match storage {
                                Some(storage) => self.#onward(#arguments, storage),
                                None => #complete,
                            }
                        }
                    };
                    let (steps, reenter) = (
                        steps(&quote!(self.#again(#arguments))),
                        enter(quote!(::core::mem::take(self))),
                    );
                    let functions = quote! {
                        #[inline(never)]
                        fn #onward(#parameters, storage: (#(#storage,)*)) {
                            let mut state = { let (#(#stored,)*) = storage; #variant };
                            let mut machine = #machine;
                            #steps
                        }

                        #[inline(never)]
                        fn #again(#parameters) { #reenter }
                    };
                    (enter(quote!(state)), functions)
                }
                _ => (steps(&complete), quote!()),
            };
            quote! {
                fn #name(#parameters, input: impl FnOnce() -> #input) -> Result<(), #refusal> {
                    let (mut state, mut machine) = (State::#first, #machine);
                    machine.dispatch_in::<{ StateId::#first as usize }>(&mut state, &input());
                    if let Some(refusal) = machine.refusal {
                        return Err(refusal);
                    }
                    #sequel
                    Ok(())
                }

                #functions
            }
        });
        let depth = self.leaves().map(|leaf| self.lineage(leaf).count()).max().unwrap_or(1) as u8;
        let outer_exits = (2..=depth).rev().fold(quote!(), |further, level| {
            let inner = if level == 2 { quote!(State) } else { quote!(Superstate) };
            quote! {
                if levels >= #level {
                    if let Some(state) = &mut blocking::#inner::<Wired<'_, '_, O, LEAF>>::superstate(state) {
                        blocking::Superstate::call_exit_action(state, wired, &mut ());
                        #further
                    }
                }
            }
        });
        quote! {
            impl<O: Observer<#event>> Machine<'_, O> {
                /// statig's `exit` is recursive, and stays a loop even where `levels` is known.
                #[inline(always)]
                fn exit_unrolled<const LEAF: usize>(&mut self, state: &mut State, levels: u8) {
                    use ::statechart::statig::blocking;
                    let wired = &mut Wired::<O, LEAF>(self);
                    blocking::State::call_exit_action(state, wired, &mut ());
                    #outer_exits
                }

                /// Dispatches the input if `LEAF` is the active leaf, and otherwise does nothing.
                #[inline(always)]
                fn dispatch_in<const LEAF: usize>(&mut self, state: &mut State, input: &#input) {
                    if state.id() as usize != LEAF {
                        return;
                    }
                    if let Outcome::Transition(target) = state.handle(&mut Wired::<O, LEAF>(self), input, &mut ()) {
                        match target.id() as usize {
                            #(#known => self.transition::<LEAF, #known>(state, target),)*
                            _ => {
                                let (exits, entries) = ROUTES[LEAF][target.id() as usize];
                                self.exit_unrolled::<LEAF>(state, exits);
                                let machine = Machine { #(#fields: self.#fields,)* observer: &mut *self.observer, refusal: None };
                                *state = machine.entered(target, entries);
                            }
                        }
                    }
                }

                /// Takes copies, so that a lane lends out nothing and can keep it all in registers.
                #[inline(never)]
                fn entered(mut self, mut state: State, levels: u8) -> State {
                    state.enter(&mut Wired::<O, ANY_LEAF>(&mut self), &mut (), levels.into());
                    state
                }
            }

            // As methods of `State`, the lanes are compiled in the same unit as statig's
            // dispatcher, which is then inlined with no need of link-time optimisation.
            impl State { #(#lanes)* }
        }
    }
}

fn lane_name(trigger: &syn::Ident, first: &syn::Ident) -> syn::Ident {
    format_ident!("express_{trigger}_in_{}", first.to_string().to_lowercase())
}
