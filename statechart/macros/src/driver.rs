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
            // The input is put together again, so that the compiler knows its kind.
            quote! {
                (State::#first, #pattern) #admitted =>
                    __host.state.#lane(#(#borrows,)* observer, #pattern),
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
                            Outcome::Transition(target) => self.transition(state, target),
                            Outcome::Super => self.observer.trace(Trace::Ignored),
                            Outcome::Handled => {}
                        }
                    }

                    /// Runs the exit actions outward from the source, then the entry actions inward.
                    #[inline(always)]
                    fn transition(&mut self, state: &mut State, target: State) {
                        let (exits, entries) = ROUTES[state.id() as usize][target.id() as usize];
                        state.exit(&mut Wired::<O, ANY_LEAF>(self), &mut (), exits.into());
                        *state = target;
                        state.enter(&mut Wired::<O, ANY_LEAF>(self), &mut (), entries.into());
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
        let known: Vec<_> = self.leaves().filter(is_in_a_lane).collect();
        // A transition is unrolled only if it is declared. Any other still works, more slowly.
        let is_declared = known.iter().map(|target| {
            let leads_there = |it: &&&State| {
                it.arrows.iter().any(|arrow| arrow.target.as_ref() == Some(&target.name))
            };
            let sources = known.iter().filter(leads_there).map(|leaf| leaf.index);
            quote!(const { false #(|| LEAF == #sources)* })
        });
        let known = known.iter().map(|leaf| leaf.index);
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
            let again = format_ident!("{name}_again");
            let parameters =
                quote!(&mut self, #(#fields: #types,)* mut observer: impl Observer<#event>);
            let complete = quote!(#machine.complete(self));
            // A long lane may come round to its second state again. A loop would slow the first
            // time, so the rest of such a lane has a second copy, which calls itself.
            let second = rest.first().and_then(|it| self.find(it)).filter(|_| rest.len() > 1);
            let sequel =
                second.map_or(complete.clone(), |_| quote!(self.#again(#(#fields,)* observer)));
            let steps = quote! {
                #(#machine.dispatch_in::<{ StateId::#rest as usize }>(&mut state, &#done);)*
                // Naming the state spares a copy of the largest storage.
                match state {
                    #(State::#plain => *self = State::#plain,)*
                    _ => {
                        *self = state;
                        #sequel;
                    }
                }
            };
            let again = second.map(State::variant).map(|variant| {
                quote! {
                    #[inline(never)]
                    fn #again(#parameters) {
                        let mut state = match ::core::mem::take(self) {
                            #variant => #variant,
                            other => {
                                *self = other;
                                return #complete;
                            }
                        };
                        #steps
                    }
                }
            });
            quote! {
                #[inline(always)]
                fn #name(#parameters, input: #input) -> Result<(), #refusal> {
                    let (mut state, mut machine) = (State::#first, #machine);
                    machine.dispatch_in::<{ StateId::#first as usize }>(&mut state, &input);
                    if let Some(refusal) = machine.refusal {
                        return Err(refusal);
                    }
                    #steps
                    Ok(())
                }

                #again
            }
        });
        let depth = self.leaves().map(|leaf| self.lineage(leaf).count()).max().unwrap_or(1) as u8;
        // The superstates within so many levels of a leaf, each with this done before or after it.
        let around = |before: TokenStream, after: TokenStream| {
            (2..=depth).rev().fold(quote!(), |further, level| {
                let inner = if level == 2 { quote!(State) } else { quote!(Superstate) };
                quote! {
                    if levels >= #level {
                        if let Some(state) = &mut blocking::#inner::<Wired<'_, '_, O, LEAF>>::superstate(state) {
                            #before #further #after
                        }
                    }
                }
            })
        };
        let outer_exits = around(
            quote!(blocking::Superstate::call_exit_action(state, wired, &mut ());),
            quote!(),
        );
        let outer_entries = around(
            quote!(),
            quote!(blocking::Superstate::call_entry_action(state, wired, &mut ());),
        );
        quote! {
            use ::statechart::statig::{StateOrSuperstate, blocking};

            // statig's `handle`, `exit` and `enter` are not inlined, so these do as they do.
            impl<O: Observer<#event>> Machine<'_, O> {
                #[inline(always)]
                fn handle_in<const LEAF: usize>(&mut self, state: &mut State, input: &#input) -> Outcome<State> {
                    use blocking::IntoStateMachine;
                    let wired = &mut Wired::<O, LEAF>(self);
                    wired.before_dispatch(StateOrSuperstate::State(state), input, &mut ());
                    let outcome = blocking::State::call_handler(state, wired, input, &mut ());
                    let Outcome::Super = outcome else { return outcome };
                    let outer = blocking::State::<Wired<'_, '_, O, LEAF>>::superstate(state);
                    let Some(mut outer) = outer else { return Outcome::Super };
                    wired.before_dispatch(StateOrSuperstate::Superstate(&outer), input, &mut ());
                    blocking::SuperstateExt::handle(&mut outer, wired, input, &mut ())
                }

                #[inline(always)]
                fn exit_from<const LEAF: usize>(&mut self, state: &mut State, levels: u8) {
                    let wired = &mut Wired::<O, LEAF>(self);
                    blocking::State::call_exit_action(state, wired, &mut ());
                    #outer_exits
                }

                #[inline(always)]
                fn enter_to<const LEAF: usize>(&mut self, state: &mut State, levels: u8) {
                    let wired = &mut Wired::<O, LEAF>(self);
                    #outer_entries
                    blocking::State::call_entry_action(state, wired, &mut ());
                }

                /// Dispatches the input if `LEAF` is the active leaf, and otherwise does nothing.
                #[inline(always)]
                fn dispatch_in<const LEAF: usize>(&mut self, state: &mut State, input: &#input) {
                    if state.id() as usize != LEAF {
                        return;
                    }
                    let Outcome::Transition(target) = self.handle_in::<LEAF>(state, input) else { return };
                    match target.id() as usize {
                        #(#known if #is_declared => {
                            let (exits, entries) = const { ROUTES[LEAF][#known] };
                            self.exit_from::<LEAF>(state, exits);
                            *state = target;
                            self.enter_to::<#known>(state, entries);
                        })*
                        other => {
                            let (exits, entries) = ROUTES[LEAF][other];
                            self.exit_from::<LEAF>(state, exits);
                            let machine = Machine { #(#fields: self.#fields,)* observer: &mut *self.observer, refusal: None };
                            *state = machine.entered((target, entries));
                        }
                    }
                }

                /// Takes copies, so that a lane lends out nothing and can keep it all in registers.
                /// A state that was not put in a tuple would be passed by its address.
                #[inline(never)]
                fn entered(mut self, (mut state, levels): (State, u8)) -> State {
                    state.enter(&mut Wired::<O, ANY_LEAF>(&mut self), &mut (), levels.into());
                    state
                }
            }

            impl State { #(#lanes)* }
        }
    }
}

fn lane_name(trigger: &syn::Ident, first: &syn::Ident) -> syn::Ident {
    format_ident!("express_{trigger}_in_{}", first.to_string().to_lowercase())
}
