//! A clash, as a game that replays and as words for the diagram's author.

use statechart::{Difference, Stall, StateIx, names};

use super::search::{Clash, Position, Search};
use super::words::Word;
use super::{Playable, Verdict};
use crate::Rule;
use crate::text::capitalised;

/// The state after each input, or the rule that refused it.
fn course<G: Playable>(head: &[&str], inputs: &[G::Input]) -> Option<Vec<Result<StateIx, Rule>>> {
    let mut game = G::open(&head.join("\n"))?;
    let mut play = |input| G::run(&mut game, input, ()).map(|()| G::leaf(&game));
    Some(inputs.iter().map(|&input| play(input).map_err(|it| G::cite(it).0)).collect())
}

/// The script of these inputs, with no more of its opening than they need.
fn script<G: Playable>(opening: &str, inputs: &[G::Input]) -> Option<String> {
    let mut head: Vec<_> = opening.lines().collect();
    let wanted = course::<G>(&head, inputs)?;
    for line in (0..head.len()).rev() {
        let without = [&head[..line], &head[line + 1..]].concat();
        if course::<G>(&without, inputs).as_ref() == Some(&wanted) {
            head = without;
        }
    }
    let game = G::open(&head.join("\n"))?;
    let played = inputs.iter().zip(wanted).map(|(&input, outcome)| match outcome {
        Ok(_) => G::spell(&game, input),
        Err(rule) => format!("refuse {} by {rule}", G::spell(&game, input)),
    });
    // An option belongs above the position.
    head.sort_by_key(|line| line.starts_with("given"));
    Some(head.into_iter().map(str::to_owned).chain(played).map(|line| line + "\n").collect())
}

/// The first rule of the arrow that the game has for an action there.
fn rule_for<G: Playable>(position: &Position<G>, word: Word) -> Option<Rule> {
    let input = G::one_of_each(&position.game)[word.0];
    G::chart()[G::enabled(&position.game, &input).ok()??].cites.first()?.parse().ok()
}

impl<G: Playable> Search<'_, G> {
    pub fn verdict(&mut self, clash: &Clash) -> Result<Verdict, Stall> {
        let last = &self.visits[clash.visit];
        let back = std::iter::successors(Some(last), |it| Some(&self.visits[it.from?.0]));
        let mut way: Vec<_> = back.collect();
        way.reverse();
        let played = way.iter().filter_map(|visit| visit.from);
        let events = played.clone().map(|(_, word, _)| self.vocabulary.spelling(word).to_owned());
        let events = events.chain([clash.event.clone()]).collect();
        let before: Vec<_> = way.iter().map(|visit| &visit.places[..]).collect();
        let difference = Difference::traced(&mut self.explorer, events, &before, clash.place)?;

        let word = self.vocabulary.word(&clash.event);
        let tried = word.map(|word| G::one_of_each(&last.position.game)[word.0]);
        let inputs: Vec<_> = played.map(|(.., input)| input).chain(tried).collect();
        let script = script::<G>(G::OPENINGS[last.opening].script, &inputs);
        let blamed = clash.never_right.map(|arrow| self.chart[arrow].line);
        let blame = blamed.map(|line| {
            format!(
                "No guard could make the arrow on line {line} right: the game never goes that way."
            )
        });
        let mut reasons = self.reasons(&difference, &last.position, word);
        let nearest = (blamed.is_none() && last.places.len() > 1).then(|| {
            let place = self.chart.names(difference.place());
            format!(
                "It could have gone to other states, but none fits the game better than {place}."
            )
        });
        reasons.splice(1..1, blame.or(nearest));
        Ok(Verdict {
            reasons,
            line: blamed.or(difference.line(self.chart)),
            difference: Some(difference),
            proof: script.map(|script| (G::GAME, script)),
        })
    }

    fn reasons(
        &self,
        found: &Difference,
        position: &Position<G>,
        word: Option<Word>,
    ) -> Vec<String> {
        let (event, place) = (found.last_event(), self.chart.names(found.place()));
        let Some(word) = word else {
            let advice = match names::nearest(event, &self.vocabulary.spellings()) {
                Some(meant) => format!("Did you mean “{meant}”?"),
                None => format!(
                    "What happens by itself has no trigger, and a condition goes in [brackets]. The actions are {}.",
                    self.vocabulary.listed(self.scope, "and")
                ),
            };
            return vec![
                format!(
                    "Your diagram waits in {place} for “{event}”, which is no action of the game."
                ),
                advice,
            ];
        };
        let quoted = |rule: Rule| format!("{rule}: {}", rule.text());
        let input = G::one_of_each(&position.game)[word.0];
        let Err(refusal) = G::run(&mut position.game.clone(), input, ()) else {
            let lack = format!("Your diagram does not allow this: “{event}” in {place}.");
            return [lack].into_iter().chain(rule_for(position, word).map(quoted)).collect();
        };
        let (rule, reason) = G::cite(refusal);
        let excess = format!(
            "Your diagram allows this, but the game refuses it by {rule}: “{event}” in {place}. {}.",
            capitalised(reason)
        );
        let wanted =
            self.vocabulary.listed(position.legal - self.vocabulary.named(G::OPTIONAL), "or");
        let waiting = self.way_on(position.leaf).and_then(|word| rule_for(position, word));
        let waiting =
            waiting.map(|rule| format!("The game is waiting for {wanted}, by {}", quoted(rule)));
        [excess].into_iter().chain(waiting).collect()
    }
}
