//! One square: its name, its kind, its figures and its place.

use super::super::squares::{select, step};
use super::{Page, change, press, sum, typed};
use crate::app::form::{self, Control, words};
use crate::edition::bundle::Bundle;
use crate::edition::edit::Kind;
use crate::edition::remark::Site;
use crate::edition::{DeckId, GroupId, Money, SquareId, SquareKind};
use crate::text::counted;

pub(in crate::app::studio) const NAME: &str = "Name";
const LEVELS: [&str; 6] = ["Bare", "1 house", "2 houses", "3 houses", "4 houses", "Hotel"];

impl Page<'_> {
    pub(super) fn square(&mut self) {
        let (draft, id) = (self.desk.draft(), self.desk.square);
        let square = &draft.squares[id.index()];
        let name = typed(NAME, &square.name, move |now, text| now.rename(id, text));
        let turn = |text, by, key| {
            let go = move |app: &_, desk: &mut _| {
                step(app, desk, by);
                Ok(())
            };
            press(text, go).hint(key)
        };
        let controls = [
            name.on_enter(next_to_name).share(2.5),
            turn("Previous", -1, "Page Up"),
            turn("Next", 1, "Page Down"),
        ];
        self.form.row(&format!("Square {id}"), controls);
        self.remarks_on(|site| site == Site::Name(id));
        if id != SquareId::GO {
            let choice = |&kind: &Kind| {
                let set = press(kind.name(), move |_, desk| {
                    desk.history.change(None, |it| it.set_kind(id, kind))
                });
                set.of("Kind").checked(kind == Kind::of(&square.kind))
            };
            self.form.grid("Kind", 4, Kind::CHOICES.iter().map(choice));
        }
        self.remarks_on(|site| site == Site::Square(id));
        self.figures(id, &square.kind);
        self.form.row("Place", place(id, draft.squares.len()));
        self.remarks_on(|site| site == Site::Board);
    }

    fn figures(&mut self, id: SquareId, kind: &SquareKind) {
        let (now, draft) = (self.desk.history.now(), self.desk.draft());
        let figure = |label| {
            sum(label, kind.figure().unwrap_or_default(), move |now, sum| now.set_figure(id, sum))
        };
        let suggest =
            change("Suggest", move |now| now.suggest(id)).hint("Figures that suit its neighbours");
        match *kind {
            SquareKind::Go { .. } => {
                self.form.row("Salary", [figure("Salary"), words("").share(2.0)])
            }
            SquareKind::Tax { .. } => self.form.row("Tax", [figure("Tax"), suggest, words("")]),
            SquareKind::Card { deck: own } => {
                let choice = |(deck, it): (DeckId, &crate::edition::Deck)| {
                    let set = change(&it.name, move |now| {
                        now.replace_kind(id, SquareKind::Card { deck })
                    });
                    set.of(&format!("Deck {}", deck.index() + 1)).checked(deck == own)
                };
                self.form.grid("Deck", 2, (0..).map(DeckId::new).zip(&draft.decks).map(choice));
            }
            SquareKind::Street { .. } | SquareKind::Station { .. } | SquareKind::Utility { .. } => {
                if let Some(own) = draft.group_at(id) {
                    self.group_of(id, own);
                }
                let is_pinned = now.pinned.contains(id);
                let pin = change("Pin", move |now| now.pinned.set(id, !is_pinned));
                let pin = pin.checked(is_pinned).hint("Balancing leaves a pinned square alone");
                self.form.row("Price", [figure("Price"), suggest, pin]);
                self.remarks_on(|site| site == Site::Price(id));
                self.rents(id, kind);
            }
            SquareKind::Jail | SquareKind::FreeParking | SquareKind::GoToJail => {}
        }
    }

    fn group_of(&mut self, id: SquareId, own: GroupId) {
        let groups = &self.desk.draft().groups;
        let set = move |group| move |now: &mut Bundle| _ = now.set_group(id, group);
        let mut controls = self.swatches(own, |group, name| change(name, set(Some(group))));
        controls.push(change("+", set(None)).of("A new group").hint("A new group"));
        let across = controls.len().clamp(9, 12);
        self.form.grid(&groups[own.index()].name, across, controls);
    }

    fn rents(&mut self, id: SquareId, kind: &SquareKind) {
        let alike = self.desk.draft().those(|other| Kind::of(other) == Kind::of(kind)).len();
        let (title, levels): (_, Vec<_>) = match Kind::of(kind) {
            Kind::Street => ("Rents", LEVELS.map(str::to_owned).into()),
            other => {
                let title = if other == Kind::Utility { "Times the dice" } else { "Rents" };
                (title, (1..=alike).map(|owned| format!("With {owned}")).collect())
            }
        };
        let rents = kind.rents();
        let rent = |(level, name): (usize, &String)| {
            let value = rents.get(level).or(rents.last()).copied().unwrap_or(Money::ZERO);
            sum(&format!("Rent: {name}"), value, move |now, sum| now.set_rent(id, level, sum))
        };
        for some in levels.iter().enumerate().collect::<Vec<_>>().chunks(LEVELS.len()) {
            self.form.grid(" ", LEVELS.len(), some.iter().map(|(_, name)| words(name)));
            self.form.grid(title, LEVELS.len(), some.iter().copied().map(rent));
        }
        self.remarks_on(|site| matches!(site, Site::Rent(of, _) if of == id));
    }
}

/// Goes on to the next property, so that a whole board can be named from the keyboard.
fn next_to_name(app: &crate::app::App) -> form::Taken {
    app.at_desk(|desk| {
        let properties = desk.draft().those(|kind| kind.price().is_some());
        let next = properties.iter().find(|&it| it > desk.square).or(properties.first());
        select(app, desk, next.unwrap_or(desk.square));
    });
    form::focus(app, NAME);
    Ok(())
}

fn place(id: SquareId, size: usize) -> [Control; 4] {
    let fixed = (id == SquareId::GO).then_some("Go is always the first square");
    let shift = |text, to: Option<SquareId>| {
        let to = to.filter(|&it| it != SquareId::GO && it.index() < size);
        let shift = press(text, move |_, desk| {
            desk.square = to.unwrap_or(id);
            desk.history.change(None, |now| now.move_square(id, desk.square))
        });
        shift
            .hint("Or drag it on the board")
            .unless(fixed.or(to.is_none().then_some("It can go no further")))
    };
    let add = press("Add after", move |app, desk| {
        desk.square = desk.history.change(None, |now| now.add_square(id))?;
        form::focus(app, NAME);
        Ok(())
    });
    let remove = press("Remove", move |_, desk| {
        let cards = desk.history.change(None, |now| now.remove_square(id))?;
        if cards > 0 {
            desk.news =
                format!("{} led there, and will lead to the next square.", counted(cards, "card"));
        }
        Ok(())
    });
    let [earlier, later] = [id.index(), id.index() + 2].map(SquareId::at);
    [shift("Earlier", earlier), shift("Later", later), add, remove.unless(fixed)]
}
