//! A competition's results as one page, which needs no other file.

use std::sync::atomic::AtomicBool;

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::replay::{Replay, board};
use super::{Competition, NO_SANDBOX, Results, Trouble};
use crate::edition::Edition;
use crate::sim::{Score, Standing, Standings};
use crate::text::{counted, grouped, listed, percent, plain};
use crate::verify::report::page::{command_line, document};

const RANKING: &str = "Everybody meets everybody on the same dice, from every seat. Two whose \
    intervals overlap may really be in the other order.";
const HEAD_TO_HEAD: &str = "Each row's share of the games at which it met each column. It is \
    shaded where its 95% interval is wholly above or below an even share.";
const FAULTS: &str = "When a bot has no legal answer, the harmless action is taken for it. Each \
    kind of fault has one example. The ranking's count also has every action that was taken for a \
    bot while it sat out a game, or after its turn had gone on too long. No match of a withdrawn \
    bot counts for anybody.";
const GAMES: &str = "The first game between neighbours in the ranking, played again for this page. \
    It is the game that was counted, unless a bot uses chance of its own. An owned square shows \
    its owner's number, and M if it is mortgaged.";

impl Competition {
    /// The page. A few games are played for it, unless `stop` is set.
    pub fn page(&self, results: &Results, stop: &AtomicBool) -> String {
        let Results { standings, troubles } = results;
        let (terms, replays) = (&self.terms, self.replays(results, stop));
        let body = html! {
            h1 { "Property Tycoon: tournament" }
            @if standings.interrupted { p.verdict.fail { "It was stopped, so not all have met." } }
            dl {
                dt { "Games" } dd { (grouped(standings.games)) ", " (grouped(self.games())) " at each table of " (self.seats) }
                dt { "Options" } dd { (listed(terms.options.chosen().map(|it| it.to_string()))) }
                dt { "Seed" } dd { (terms.seed) }
                dt { "To repeat it" } dd { code { (plain(command_line())) } }
            }
            p { (NO_SANDBOX) }
            h2 { "Ranking" } p { (RANKING) } (ranking(results))
            h2 { "Head to head" } p { (HEAD_TO_HEAD) } (head_to_head(standings, self.seats))
            h2 { "Faults" }
            p { @if troubles.is_empty() { "No bot made any." } @else { (FAULTS) } }
            @for one in troubles { (trouble(one)) }
            @if !replays.is_empty() { h2 { "Games" } p { (GAMES) } (viewer(&terms.edition, &replays)) }
        };
        document("tournament", include_str!("style.css"), &body)
    }
}

fn name(name: &str) -> Markup {
    html! { bdi { (plain(name)) } }
}

fn ranking(Results { standings, troubles }: &Results) -> Markup {
    html! { table.counts {
        tr { th { "Rank" } th.name { "Entrant" } @for it in ["Games", "Share", "95% interval", "", "Faults"] { th { (it) } } }
        @for (rank, Standing { entry, games, agent }) in (1..).zip(&standings.ranking) { tr {
            @let Score { share, interval: [low, high], .. } = agent.score;
            td { (rank) } td.name { (name(&agent.name)) } td { (grouped(games)) }
            td { b { (percent(share)) } } td { (percent(low)) " to " (percent(high)) }
            td { div.interval { i style={ "left:" (percent(low)) ";width:" (percent(high - low)) } {} } }
            td { @if agent.faults == 0 { "0" } @else { a href={ "#entry-" (entry) } { (grouped(agent.faults)) } } }
        } "\n" }
        @for one in troubles.iter().filter(|it| it.dossier.withdrawn.is_some()) { tr {
            td { "–" } td.name { (name(&one.name)) }
            td colspan="5" { a href={ "#entry-" (one.entry) } { "withdrawn" } }
        } "\n" }
    } }
}

fn head_to_head(standings: &Standings, seats: usize) -> Markup {
    let (ranking, even) = (&standings.ranking, 1.0 / seats as f64);
    html! { div.wide { table.counts {
        tr { th {} @for (rank, rival) in (1..).zip(ranking) { th title=(plain(&rival.agent.name)) { (rank) } } }
        @for (rank, own) in (1..).zip(ranking) { tr {
            td { (rank) ". " (name(&own.agent.name)) }
            @for rival in ranking { @match standings.between(own.entry, rival.entry) {
                Some(Score { share, interval: [low, high], .. }) => {
                    td.ahead[low > even].behind[high < even] title={ (percent(low)) " to " (percent(high)) } { (percent(share)) }
                }
                None => td { "–" },
            } }
        } "\n" }
    } } }
}

fn trouble(Trouble { entry, name: whose, dossier }: &Trouble) -> Markup {
    html! {
        h3 id={ "entry-" (entry) } { (name(whose)) }
        @if let Some(why) = &dossier.withdrawn { p { span.fail { "Withdrawn: " } (plain(why)) "." } }
        @for fault in &dossier.faults { article {
            h4 { (counted(fault.count as usize, "time")) " at " code { (plain(&fault.waiting)) } ": " (plain(&fault.cause)) }
            p { "It had been sent:" } pre.message { (plain(&fault.message)) }
            @if !fault.remarks.is_empty() { p { "It wrote to standard error:" } pre { (plain(&fault.remarks)) } }
        } "\n" }
    }
}

fn viewer(edition: &Edition, replays: &[Replay]) -> Markup {
    // With no `<` in it, no name can end the script.
    let data =
        json!({"board": board(edition), "games": replays}).to_string().replace('<', "\\u003c");
    html! {
        div.controls {
            select #choice aria-label="Game" { @for replay in replays { option { (replay.title) } } }
            a #scenario { "Save it, to open with " code { "tycoon FILE" } }
        }
        div.controls {
            button #back { "Back" } button #play { "Play" } button #on { "Next" }
            input #turn type="range" min="0" value="0" aria-label="Turn";
        }
        div #ring { div #middle { noscript { "The games need JavaScript." } } }
        script #games type="application/json" { (PreEscaped(data)) }
        script { (PreEscaped(include_str!("replay.js"))) }
    }
}
