//! The rules screen, which shows the rule book itself.

use super::App;
use super::models::list;
use super::ui::{Passage, RuleSection, RulesAdapter};
use crate::Rule;
use crate::rule::RULE_BOOK;

pub(super) fn connect(app: &App) {
    let mut sections = RULE_BOOK.split("\n## ");
    let preface = sections.next().unwrap_or_default();
    // The preface's first list is the one of differences; its second is for those who trace sources.
    let differences =
        preface.split("\n\n").find(|block| block.starts_with("- ")).unwrap_or_default();
    let first = section("Not like Monopoly", differences);
    let with_rules = sections
        .filter_map(|text| text.split_once('\n'))
        .filter(|(_, body)| body.lines().any(|line| rule_of(line).is_some()));
    let rest = with_rules.map(|(title, body)| section(title, body));
    app.ui::<RulesAdapter>().set_sections(list(std::iter::once(first).chain(rest)));
}

fn rule_of(row: &str) -> Option<Rule> {
    row.strip_prefix('|')?.split('|').next()?.trim().parse().ok()
}

fn section(title: &str, body: &str) -> RuleSection {
    let prose = |text: &str| Passage {
        id: "".into(),
        text: text.trim().replace('\n', " ").replace(['*', '`'], "").into(),
    };
    let passages =
        body.split("\n\n").map(str::trim).filter(|block| !block.is_empty()).flat_map(|block| {
            if block.starts_with('|') {
                block
                    .lines()
                    .filter_map(rule_of)
                    .map(|rule| Passage { id: rule.id().into(), text: rule.text().into() })
                    .collect()
            } else if let Some(items) = block.strip_prefix("- ") {
                items.split("\n- ").map(prose).collect()
            } else {
                vec![prose(block)]
            }
        });
    RuleSection { title: title.into(), passages: list(passages) }
}
