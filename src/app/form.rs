//! Forms that are made afresh from a screen's state after each change, as rows of controls.
//!
//! A control is known by its label. What is being typed, and why it is refused, is kept here, so a
//! screen's state holds only what it has accepted.

use std::cell::RefCell;
use std::rc::Rc;

use slint::{Color, Image, Model, ModelRc, SharedString, VecModel};

use super::App;
use super::models::list;
use super::ui::{ControlData, ControlKind, FormAdapter, RowData};
use crate::text::capitalised;

/// Done, or in words why not.
pub(super) type Taken = Result<(), String>;
/// It is given what a field holds.
type Act = Rc<dyn Fn(&App, &str) -> Taken>;
type Redraw = fn(&App);

#[derive(Clone)]
pub(super) struct Control {
    data: ControlData,
    used: Option<Act>,
    entered: Option<Act>,
}

fn control(kind: ControlKind, label: &str, text: &str, used: Option<Act>) -> Control {
    let (label, text) = (label.into(), text.into());
    Control {
        data: ControlData { kind, label, text, share: 1.0, ..Default::default() },
        used,
        entered: None,
    }
}

pub(super) fn words(text: impl ToString) -> Control {
    control(ControlKind::Words, "", &text.to_string(), None)
}

pub(super) fn picture(picture: Image) -> Control {
    control(ControlKind::Picture, "", "", None).with(|data| data.picture = picture)
}

pub(super) fn button(text: &str, press: impl Fn(&App) -> Taken + 'static) -> Control {
    control(ControlKind::Button, text, text, Some(Rc::new(move |app, _| press(app))))
}

/// `edit` is called for each key.
pub(super) fn field(
    label: &str,
    text: &str,
    edit: impl Fn(&App, &str) -> Taken + 'static,
) -> Control {
    control(ControlKind::Field, label, text, Some(Rc::new(edit)))
}

impl Control {
    fn with(mut self, change: impl FnOnce(&mut ControlData)) -> Self {
        change(&mut self.data);
        self
    }

    /// For a button whose text does not tell it from the others.
    pub fn of(self, subject: &str) -> Self {
        self.with(|data| data.label = format!("{subject}: {}", data.label).into())
    }

    pub fn hint(self, hint: &str) -> Self {
        self.with(|data| data.hint = hint.into())
    }

    pub fn unless(self, why_not: Option<&str>) -> Self {
        self.with(|data| data.why_not = why_not.unwrap_or_default().into())
    }

    pub fn checked(self, checked: bool) -> Self {
        self.with(|data| (data.checkable, data.checked) = (true, checked))
    }

    /// The obvious button, or words in bold.
    pub fn main(self) -> Self {
        self.with(|data| data.main = true)
    }

    /// A button that is a line of a list.
    pub fn quiet(self) -> Self {
        self.with(|data| data.quiet = true)
    }

    /// A button that shows a colour in place of its text, which becomes its tip.
    pub fn painted(self, paint: Color) -> Self {
        self.with(|data| (data.paint, data.hint) = (paint, std::mem::take(&mut data.text)))
    }

    /// Its part of the row's width, where the usual part is 1.
    pub fn share(self, share: f32) -> Self {
        self.with(|data| data.share = share)
    }

    /// What Enter does in a field.
    pub fn on_enter(self, enter: impl Fn(&App) -> Taken + 'static) -> Self {
        Self { entered: Some(Rc::new(move |app, _| enter(app))), ..self }
    }
}

#[derive(Clone, Default)]
struct Row {
    title: String,
    controls: Vec<Control>,
    remarks: Vec<String>,
    is_grave: bool,
}

#[derive(Clone, Default)]
pub(super) struct Form(Vec<Row>);

impl Form {
    pub fn row(&mut self, title: &str, controls: impl IntoIterator<Item = Control>) {
        let controls = controls.into_iter().collect();
        self.0.push(Row { title: title.to_owned(), controls, ..Row::default() });
    }

    pub fn say(&mut self, text: impl ToString) {
        self.row("", [words(text)]);
    }

    /// As many rows as it takes, with that many in each.
    pub fn grid(
        &mut self,
        title: &str,
        across: usize,
        controls: impl IntoIterator<Item = Control>,
    ) {
        let controls: Vec<_> = controls.into_iter().collect();
        for (index, some) in controls.chunks(across).enumerate() {
            let title = if index == 0 || title.is_empty() { title } else { " " };
            self.row(title, some.iter().cloned().chain(std::iter::repeat(words(""))).take(across));
        }
    }

    /// Says something of the last row, under it.
    pub fn remark(&mut self, remark: String, is_grave: bool) {
        if let Some(row) = self.0.last_mut() {
            row.remarks.push(remark);
            row.is_grave |= is_grave;
        }
    }

    fn controls(&self) -> impl Iterator<Item = &Control> {
        self.0.iter().flat_map(|row| &row.controls).filter(|control| control.used.is_some())
    }

    /// Puts it on the screen. `redraw` makes and shows the next one, once a control has been used.
    pub fn show(self, app: &App, redraw: Redraw) {
        let (adapter, mut forms) = (app.ui::<FormAdapter>(), app.forms.0.borrow_mut());
        let old = adapter.get_rows();
        let rows = self.0.iter().enumerate().map(|(index, row)| {
            let owns = |label: &SharedString| row.controls.iter().any(|it| it.data.label == *label);
            let refusal = forms.refusal.as_ref().filter(|(label, _)| owns(label));
            let controls = row.controls.iter().map(|control| match &forms.typing {
                Some((label, text)) if *label == control.data.label => {
                    ControlData { text: text.clone(), ..control.data.clone() }
                }
                _ => control.data.clone(),
            });
            let remarks = refusal.map_or(&row.remarks[..], |(_, why)| std::slice::from_ref(why));
            let sentences: Vec<_> = remarks.iter().map(|it| capitalised(it) + ".").collect();
            RowData {
                title: row.title.as_str().into(),
                controls: resized(old.row_data(index).unwrap_or_default().controls, controls),
                remark: sentences.join(" ").into(),
                grave: row.is_grave || refusal.is_some(),
            }
        });
        adapter.set_rows(resized(old.clone(), rows));
        forms.shown = Some((self, redraw));
    }
}

/// The same list with these rows, so that what shows those that stay keeps its focus.
fn resized<T: Clone + PartialEq + 'static>(
    model: ModelRc<T>,
    rows: impl Iterator<Item = T>,
) -> ModelRc<T> {
    let rows: Vec<_> = rows.collect();
    let Some(own) = model.as_any().downcast_ref::<VecModel<T>>() else { return list(rows) };
    (rows.len()..own.row_count()).rev().for_each(|index| drop(own.remove(index)));
    own.extend(rows.iter().skip(own.row_count()).cloned());
    super::models::updated(model, rows)
}

/// The form on the screen, and what is going on in it.
#[derive(Default)]
pub(super) struct Forms(RefCell<State>);

#[derive(Default)]
struct State {
    shown: Option<(Form, Redraw)>,
    typing: Option<(SharedString, SharedString)>,
    refusal: Option<(SharedString, String)>,
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<FormAdapter>();
    adapter.on_used(app.handler2(|app, label, text| take(app, label, Some(text))));
    adapter.on_entered(app.handler1(|app, label| take(app, label, None)));
}

/// Answers a press or a key, or with no text, Enter in a field.
fn take(app: &App, label: SharedString, text: Option<SharedString>) {
    let Some((form, redraw)) = app.forms.0.borrow().shown.clone() else { return };
    let Some(control) = form.controls().find(|it| it.data.label == label) else { return };
    let Some(act) = (if text.is_some() { &control.used } else { &control.entered }) else { return };
    let (screen, is_field) = (app.screen(), control.data.kind == ControlKind::Field);
    if let Some(text) = &text {
        forget_typing(app);
        app.forms.0.borrow_mut().typing = is_field.then(|| (label.clone(), text.clone()));
    } else if app.forms.0.borrow().refusal.as_ref().is_some_and(|(of, _)| *of == label) {
        return;
    }
    if let Err(why) = act(app, &text.unwrap_or_default()) {
        refuse(app, &label, why);
    }
    if app.screen() == screen {
        redraw(app);
        if !is_field {
            keep_focus(app, &label);
        }
    }
}

/// Keeps the keyboard on a control that may have moved, or gives it to the first if that has gone.
pub(super) fn keep_focus(app: &App, label: &str) {
    let (forms, wanted) = (app.forms.0.borrow(), app.ui::<FormAdapter>().get_wanted());
    let labels =
        || forms.shown.iter().flat_map(|(form, _)| form.controls()).map(|it| &it.data.label);
    let found =
        [&wanted, label].into_iter().find_map(|it| labels().find(|label| label.as_str() == it));
    focus(app, found.or(labels().next()).map_or("", SharedString::as_str));
}

/// Gives a control the keyboard, once it is there.
pub(super) fn focus(app: &App, label: &str) {
    app.ui::<FormAdapter>().set_wanted(label.into());
}

/// Says under a control why it did not work, from the next form on.
pub(super) fn refuse(app: &App, label: &str, why: String) {
    app.forms.0.borrow_mut().refusal = Some((label.into(), why));
}

/// Has every field show the screen's own state again.
pub(super) fn forget_typing(app: &App) {
    let mut forms = app.forms.0.borrow_mut();
    (forms.typing, forms.refusal) = (None, None);
}

/// To be called when the next form is another one, and not this one changed.
pub(super) fn turn(app: &App) {
    forget_typing(app);
    let adapter = app.ui::<FormAdapter>();
    adapter.set_turns(adapter.get_turns().wrapping_add(1));
}
