//! A board, its deeds and its cards as one web page, to print on A4 and cut out.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::picture::Subject;
use super::sheet::Loaded;
use super::{Colour, Edition, Square, SquareId, SquareKind};
use crate::text::capitalised;

/// The page runs nothing and fetches nothing, whatever an edition holds.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const QUARTERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];

pub(crate) fn page(title: &str, loaded: &Loaded) -> String {
    let edition = &*loaded.edition;
    let picture = |(subject, picture): (&Subject, &super::picture::Picture)| {
        format!(".{} {{ background-image: url({}); }}\n", subject.id(), picture.data_url())
    };
    let pictures: String = loaded.pictures.iter().map(picture).collect();
    let (board, sum) = (board(title, loaded), |sum| edition.currency().write(sum));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(pictures)) }
            }
            body {
                section {
                    h1 dir="auto" { (title) }
                    p {
                        "Each player starts with " (sum(edition.starting_cash())) ". Go pays "
                        (sum(edition.salary())) ", and leaving jail costs " (sum(edition.jail_fee()))
                        ". The next four sheets are this board at twice the size: trim them and tape them together."
                    }
                    .window { (board) }
                    .tokens { @for (subject, look) in Subject::TOKENS.iter().zip(&loaded.tokens) {
                        figure {
                            div class={ "token " (subject.id()) } {}
                            figcaption dir="auto" { (look.name.clone().unwrap_or(capitalised(look.id))) }
                        }
                    } }
                }
                @for quarter in QUARTERS {
                    section {
                        h2 { "The board: " (quarter) }
                        div class={ "window quarter " (quarter) } { (board) }
                    }
                }
                section {
                    h2 { "Deeds" }
                    @for square in edition.properties() { (deed(edition, square)) }
                }
                section {
                    h2 { "Cards" }
                    @for (id, deck) in edition.decks() { @for card in &deck.cards {
                        article class={ "card deck-" (id.index()) } {
                            h3 dir="auto" { (deck.name) }
                            p.long[card.text.chars().count() > 140] dir="auto" { (card.text) }
                            small { (card.effect.words(edition.draft())) }
                        }
                    } }
                }
            }
        }
    }
    .into_string()
}

fn band(edition: &Edition, square: SquareId) -> Markup {
    let colour = edition.group_of(square).map(|group| group.colour);
    html! { @if let Some(Colour(red, green, blue)) = colour {
        .band style={ "background: rgb(" (red) "," (green) "," (blue) ")" } {}
    } }
}

fn board(title: &str, loaded: &Loaded) -> Markup {
    let edition = &*loaded.edition;
    let side = edition.draft().side();
    let cell = |id, Square { name, kind }: &Square| {
        let (column, row) = edition.draft().grid(id);
        let (class, caption) = match kind {
            SquareKind::Go { .. } => ("go".to_owned(), "Collect"),
            SquareKind::Tax { .. } => ("tax".to_owned(), "Pay"),
            SquareKind::Card { deck } => (format!("deck-{}", deck.index()), "Take a card"),
            SquareKind::Jail => ("jail".to_owned(), "In jail, or only visiting"),
            SquareKind::FreeParking => ("parking".to_owned(), "Collect the fines"),
            SquareKind::GoToJail => ("arrest".to_owned(), "Straight to jail"),
            SquareKind::Station { .. } => (String::new(), "Station"),
            SquareKind::Utility { .. } => (String::new(), "Utility"),
            SquareKind::Street { .. } => (String::new(), ""),
        };
        html! { div class={ "square " (class) } style={ "grid-area: " (row + 1) "/" (column + 1) } {
            (band(edition, id))
            b dir="auto" { (name) }
            small { (caption) " " (kind.figure().map(|it| edition.currency().write(it)).unwrap_or_default()) }
        } }
    };
    html! { .board style={ "--between: " (side - 1) } {
        @for (id, square) in edition.squares() { (cell(id, square)) }
        .centre { @if !loaded.pictures.contains_key(&Subject::Centre) { b dir="auto" { (title) } } }
    } }
}

fn deed(edition: &Edition, square: SquareId) -> Markup {
    html! { article.deed {
        (band(edition, square))
        h3 dir="auto" { (edition.square(square).name) }
        table { @for (occasion, rent) in edition.rent_table(square) { tr { td { (occasion) } td { (rent) } } } }
        small { (edition.terms(square)) }
    } }
}
