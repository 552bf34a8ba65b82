//! The rules screen, which shows the rule book itself.

use std::sync::LazyLock;

use super::App;
use super::models::list;
use super::ui::{Passage, RuleSection, RulesAdapter};
use crate::Rule;
use crate::game::Setting;
use crate::markdown::{Block, Section, sections};

pub(super) static RULE_BOOK: LazyLock<Vec<Section>> =
    LazyLock::new(|| sections(include_str!("../../docs/rules.md")));

/// The house rules of the game at the table come first, if it has any.
pub(super) fn refresh(app: &App) {
    let options = app.session.borrow().as_ref().map(|session| session.table.view().options());
    let rule = |setting: Setting| Passage {
        id: setting.row.rule.id().into(),
        text: format!("This game has “{setting}”. {}", setting.row.rule.text()).into(),
    };
    let chosen: Vec<_> = options.into_iter().flat_map(|it| it.chosen()).map(rule).collect();
    let in_force = (!chosen.is_empty())
        .then(|| RuleSection { title: "In this game".into(), passages: list(chosen) });
    // The preface's first list is the one of differences; its second is for those who trace sources.
    let differences = RULE_BOOK[0].blocks.iter().find(|block| matches!(block, Block::List(_)));
    let first = shown("Not like Monopoly", differences);
    let with_rules = RULE_BOOK.iter().filter(|it| it.blocks.iter().flat_map(rules_in).count() > 0);
    let rest = with_rules.map(|section| shown(&section.title, &section.blocks));
    app.ui::<RulesAdapter>().set_sections(list(in_force.into_iter().chain([first]).chain(rest)));
}

pub(super) fn rules_in(block: &Block) -> Vec<Rule> {
    let Block::Table(rows) = block else { return Vec::new() };
    rows.iter().filter_map(|row| row[0].parse().ok()).collect()
}

fn shown<'a>(title: &str, blocks: impl IntoIterator<Item = &'a Block>) -> RuleSection {
    let prose = |text: &String| Passage { id: "".into(), text: text.into() };
    let rule = |rule: Rule| Passage { id: rule.id().into(), text: rule.text().into() };
    let passages = blocks.into_iter().flat_map(|block| match block {
        Block::Paragraph(text) | Block::Code(_, text) => vec![prose(text)],
        Block::List(items) => items.iter().map(prose).collect(),
        Block::Table(_) => rules_in(block).into_iter().map(rule).collect(),
    });
    RuleSection { title: title.into(), passages: list(passages) }
}
