//! Every draft with no fault is exported, and loads back as it was.

use std::cell::Cell;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::drafts::drafts;
use crate::edition::remark::{Gravity, Site};
use crate::edition::sheet::{export, load};
use crate::edition::{DeckId, Draft, Edition, GroupId, Money, SquareId, SquareKind};

fn faults(draft: &Draft) -> Vec<Site> {
    let remarks = draft.remarks().into_iter();
    remarks.filter(|remark| remark.gravity == Gravity::Fault).map(|remark| remark.site).collect()
}

#[test]
fn every_draft_with_no_fault_loads_back_from_its_workbooks() {
    // PROPTEST_CASES asks for a longer run.
    let cases = std::env::var("PROPTEST_CASES").map_or(96, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    let config = Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let sound = Cell::new(0);
    let result = TestRunner::new(config).run(&drafts(), |draft| {
        if faults(&draft).is_empty() {
            sound.set(sound.get() + 1);
            let folder = tempfile::tempdir().unwrap();
            let edition = Arc::new(Edition::new(draft.clone()).unwrap());
            export(&edition.into(), folder.path()).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(load(&[folder.path().to_owned()]).unwrap().edition.draft(), &draft);
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(sound.get() * 4 > cases * 3, "only {} drafts had no fault", sound.get());
}

#[test]
fn what_no_spreadsheet_can_hold_is_a_fault_where_it_stands() {
    let square = |position| SquareId::at(position).unwrap();
    let many = SquareKind::Station { price: Money::new(1), rents: vec![Money::new(1); 65] };
    type Change<'a> = &'a dyn Fn(&mut Draft);
    let changes: [(Change<'_>, Site); 5] = [
        (&|it| it.squares[1].name = "two  spaces".into(), Site::Name(square(2))),
        (&|it| it.groups[1].name = "The BROWN!".into(), Site::Group(GroupId::new(1))),
        (&|it| it.decks[1].name = "PotLuck".into(), Site::Deck(DeckId::new(1))),
        (&|it| it.squares[5].kind = many.clone(), Site::Square(square(6))),
        (&|it| it.currency = "\u{200b}".parse().unwrap(), Site::Board),
    ];
    for (change, site) in changes {
        let mut draft = Edition::standard().draft().clone();
        change(&mut draft);
        assert_eq!(faults(&draft), [site]);
    }
}
