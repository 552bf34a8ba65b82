//! The colour groups: their names, their colours and what their buildings cost.

use super::{Page, change, press, sum, typed};
use crate::app::form::{self, Control, words};
use crate::app::models::colour;
use crate::edition::edit::typed_text;
use crate::edition::remark::{MAX_NAME, Site};
use crate::edition::sheet::colour::{palette, parse};
use crate::edition::{Colour, GroupId};
use crate::text::{capitalised, listed};

const NAME: &str = "The group's name";

impl Page<'_> {
    /// A button in each group's colour.
    pub(super) fn swatches(
        &self,
        own: GroupId,
        make: impl Fn(GroupId, &str) -> Control,
    ) -> Vec<Control> {
        let groups = (0..).map(GroupId::new).zip(&self.desk.draft().groups);
        let swatch = |(id, group): (GroupId, &crate::edition::Group)| {
            let button = make(id, &group.name).of(&format!("Group {}", id.index() + 1));
            button.painted(colour(group.colour)).checked(id == own)
        };
        groups.map(swatch).collect()
    }

    pub(super) fn groups(&mut self) {
        let (draft, id) = (self.desk.draft(), self.desk.group);
        let choose = |group, name: &str| {
            press(name, move |_, desk| {
                desk.group = group;
                desk.square = desk.draft().streets_in(group).first().unwrap_or_default();
                Ok(())
            })
        };
        self.form.grid("Group", 10, self.swatches(id, choose));
        if let Some(group) = draft.groups.get(id.index()) {
            let at = id.index();
            let name = typed(NAME, &group.name, move |now, text| {
                now.draft.groups[at].name = typed_text(text, "the name", MAX_NAME)?;
                Ok(())
            });
            self.form.row("Name", [name]);
            let streets =
                draft.streets_in(id).iter().map(|it| draft.squares[it.index()].name.clone());
            self.form.row("Streets", [words(listed(streets))]);
            self.colours(id, group.colour);
            let house =
                sum("A house", group.house, move |now, sum| now.draft.groups[at].house = sum);
            let hotel =
                sum("A hotel", group.hotel, move |now, sum| now.draft.groups[at].hotel = sum);
            self.form.row("A house", [house, words("  and then a hotel").main().share(1.3), hotel]);
            self.remarks_on(|site| site == Site::Group(id));
        }
        let add = press("Add a group", move |app, desk| {
            let near = desk.draft().streets_in(id).first().unwrap_or_default();
            desk.group = desk.history.change(None, |now| now.add_group(near))?;
            form::focus(app, NAME);
            Ok(())
        });
        self.form.row(
            "",
            [add, words("  Three streets and a card square, after this group.").share(2.5)],
        );
    }

    fn colours(&mut self, id: GroupId, own: Colour) {
        let swatch = |(name, paint): (&str, Colour)| {
            let set =
                change(&capitalised(name), move |now| now.draft.groups[id.index()].colour = paint);
            set.of("Colour").painted(colour(paint)).checked(paint == own)
        };
        self.form.grid("Colour", 10, palette().map(swatch));
        let Colour(red, green, blue) = own;
        let code =
            typed("Any colour", &format!("#{red:02X}{green:02X}{blue:02X}"), move |now, text| {
                let why_not = "a colour is a code such as #1F8A8A, or a name such as teal";
                now.draft.groups[id.index()].colour = parse(text.trim()).ok_or(why_not)?;
                Ok(())
            });
        self.form.row("Or any other", [code, words("").share(2.3)]);
    }
}
