//! Reading editions from spreadsheets.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use super::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, Square, SquareId,
    SquareKind,
};

type Rows = Vec<Vec<String>>;

/// Reads workbooks laid out exactly as those in `data/` are.
pub(super) fn read_own(board: &[u8], cards: &[u8]) -> Option<Edition> {
    let (board, cards) = (sheets(board)?, sheets(cards)?);
    let decks = cards.iter().map(|(name, _)| Deck::new(name, Vec::new())).collect();
    let mut draft = Draft { decks, ..Draft::default() };
    for row in &board.get(1)?.1 {
        let [_, r, g, b] = u32::from_str_radix(row[1].strip_prefix('#')?, 16).ok()?.to_be_bytes();
        draft.groups.push(Group::new(&row[0], Colour(r, g, b), sum(&row[2])?, sum(&row[3])?));
    }
    for row in &board.first()?.1 {
        draft.squares.push(Square::new(&row[1], kind(row, &draft)?));
    }
    for (index, (_, rows)) in cards.iter().enumerate() {
        for row in rows {
            let card = Card::new(&row[0], effect(&row[1], &draft)?);
            draft.decks[index].cards.push(card);
        }
    }
    Edition::new(draft).ok()
}

fn sheets(bytes: &[u8]) -> Option<Vec<(String, Rows)>> {
    let sheets = Xlsx::new(Cursor::new(bytes)).ok()?.worksheets().into_iter();
    let texts = |row: &[calamine::Data]| row.iter().map(ToString::to_string).collect();
    Some(sheets.map(|(name, range)| (name, range.rows().skip(1).map(texts).collect())).collect())
}

fn sum(text: &str) -> Option<Money> {
    text.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok().map(Money::new)
}

fn kind(row: &[String], draft: &Draft) -> Option<SquareKind> {
    let listed = || row[6].split('/').map(sum).collect::<Option<Vec<_>>>();
    Some(match row[2].as_str() {
        "go" => SquareKind::Go { salary: sum(&row[4])? },
        "tax" => SquareKind::Tax { amount: sum(&row[4])? },
        "street" => {
            let group = draft.groups.iter().position(|group| group.name == row[3])?;
            let rents: Vec<_> = row[6..].iter().filter_map(|rent| sum(rent)).collect();
            let (price, rents) = (sum(&row[5])?, rents.try_into().ok()?);
            SquareKind::Street { group: GroupId::new(group as u8), price, rents }
        }
        "station" => SquareKind::Station { price: sum(&row[5])?, rents: listed()? },
        "utility" => SquareKind::Utility { price: sum(&row[5])?, rents: listed()? },
        "card" => {
            let deck = draft.decks.iter().position(|deck| deck.name == row[1])?;
            SquareKind::Card { deck: DeckId::new(deck as u8) }
        }
        "jail" => SquareKind::Jail,
        "free-parking" => SquareKind::FreeParking,
        "go-to-jail" => SquareKind::GoToJail,
        _ => return None,
    })
}

fn effect(notation: &str, draft: &Draft) -> Option<Effect> {
    let square = |position: &str| SquareId::at(position.parse().ok()?);
    Some(match notation.split(' ').collect::<Vec<_>>()[..] {
        ["collect", n] => Effect::Collect(sum(n)?),
        ["collect-each", n] => Effect::CollectEach(sum(n)?),
        ["pay", n] => Effect::Pay(sum(n)?),
        ["fine", n] => Effect::Fine(sum(n)?),
        ["fine", n, "or", "draw", slug] => {
            let deck = draft.decks.iter().position(|deck| deck.slug() == slug)?;
            Effect::FineOrDraw(sum(n)?, DeckId::new(deck as u8))
        }
        ["advance", to] => Effect::Advance(square(to)?),
        ["back-to", to] => Effect::BackTo(square(to)?),
        ["back", n] => Effect::Back(n.parse().ok()?),
        ["repairs", house, hotel] => Effect::Repairs { house: sum(house)?, hotel: sum(hotel)? },
        ["jail"] => Effect::Jail,
        ["keep"] => Effect::Keep,
        _ => return None,
    })
}
