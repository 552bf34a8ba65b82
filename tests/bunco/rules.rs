//! The machine, through its public face.

use property_tycoon::bunco::{
    Category, Event, Game, Phase, PlayerCount, Players, Refusal, Seat, Sides, Table, Throw,
};
use property_tycoon::dice::{Generator, Seed};

fn dice(numbers: [u8; 3]) -> Throw {
    Throw::new(numbers).unwrap()
}

fn after(players: usize, throws: &[[u8; 3]]) -> Game {
    let mut game = Game::new(players.try_into().unwrap(), Sides::SIX);
    for &numbers in throws {
        game.throw(dice(numbers)).unwrap();
    }
    game
}

#[test]
fn a_winning_throw_reports_the_win_and_the_end_of_the_turn() {
    let mut game = after(2, &[[1, 1, 1]; 4]);
    let events = game.throw(dice([1, 1, 4])).unwrap();
    let Event::Threw(roll) = events[0] else { panic!("{events:?}") };
    assert_eq!((roll.seat, roll.round_score), (Seat::FIRST, 22));
    assert_eq!(events[1..], [Event::RoundWon(Seat::FIRST), Event::TurnEnded(Seat::FIRST)]);

    let events = game.next_round().unwrap();
    assert_eq!(events, [Event::RoundBegan(game.target()), Event::TurnBegan(game.thrower())]);
    assert_eq!((game.target().get(), game.thrower().index()), (2, 1));
}

#[test]
fn a_refusal_changes_nothing() {
    let refused = |game: &Game, attempt: fn(&mut Game) -> Result<Vec<Event>, Refusal>| {
        let mut tried = game.clone();
        let refusal = attempt(&mut tried).unwrap_err();
        assert_eq!(&tried, game);
        refusal
    };
    let mut game = after(2, &[[1, 2, 3]]);
    assert_eq!(refused(&game, |game| game.throw(dice([1, 1, 7]))), Refusal::NoSuchFace(Sides::SIX));
    assert_eq!(refused(&game, Game::next_round), Refusal::NotNow);
    for target in 1..=6 {
        while game.phase() == Phase::Throwing {
            game.throw(dice([target; 3])).unwrap();
        }
        if target < 6 {
            assert_eq!(refused(&game, |game| game.throw(dice([1, 2, 3]))), Refusal::NotNow);
            game.next_round().unwrap();
        }
    }
    assert_eq!(refused(&game, |game| game.throw(dice([1, 2, 3]))), Refusal::GameOver);
    assert_eq!(refused(&game, Game::next_round), Refusal::GameOver);
}

#[test]
fn equals_share_a_category_and_an_empty_one_has_no_leader() {
    let game = after(3, &[[2, 2, 2], [1, 2, 3], [2, 3, 4], [5, 5, 5]]);
    let leaders = |category| game.leaders(category).iter().map(|s| s.index()).collect::<Vec<_>>();
    assert_eq!(leaders(Category::LittleBuncos), [0, 2]);
    assert_eq!(leaders(Category::Total), [0, 2]);
    assert!(leaders(Category::BigBuncos).is_empty());
}

/// The rules again, in the plainest words and with no machine: five figures for each player.
fn scored_longhand(players: usize, sides: u8, throws: &[[u8; 3]]) -> Vec<[u16; 5]> {
    let (mut figures, mut throws, mut seat) = (vec![[0; 5]; players], throws.iter(), 0);
    for target in 1..=sides {
        figures.iter_mut().for_each(|[_, round, ..]| *round = 0);
        let mut is_won = false;
        while !is_won {
            let throw = throws.next().expect("the game ended early");
            let hits = throw.iter().filter(|&&face| face == target).count() as u16;
            let is_little = hits == 0 && *throw == [throw[0]; 3];
            let points = if hits == 3 { 5 } else { hits + 3 * u16::from(is_little) };
            let [total, round, won, big, little] = &mut figures[seat];
            (*total, *round) = (*total + points, *round + points);
            (*big, *little) = (*big + u16::from(hits == 3), *little + u16::from(is_little));
            is_won = *round >= 21;
            *won += u16::from(is_won);
            if hits == 0 || is_won {
                seat = (seat + 1) % players;
            }
        }
    }
    assert_eq!(throws.next(), None, "the game went on too long");
    figures
}

#[test]
fn whole_games_of_every_size_agree_with_scoring_them_longhand() {
    for (number, sides) in Sides::all().enumerate() {
        for count in PlayerCount::FEWEST.get()..=PlayerCount::MOST.get() {
            let players = Players::new((0..count).map(|seat| format!("P{seat}"))).unwrap();
            let mut table = Table::new(players, sides, Seed((number * 10 + count) as u64));
            while table.throw().is_some() {}
            let throws = table.rolls().iter().map(|roll| roll.throw.faces().map(|face| face.get()));
            let figures = table.game().figures().map(|(_, f)| {
                [f.total, f.round_score, f.rounds_won, f.big_buncos, f.little_buncos]
            });
            let longhand = scored_longhand(count, sides.get(), &throws.collect::<Vec<_>>());
            assert_eq!(figures.collect::<Vec<_>>(), longhand, "seed {}", table.seed());
        }
    }
}

#[test]
fn each_die_shows_every_face_about_equally() {
    let mut generator = Generator::new(Seed(7));
    for sides in Sides::all() {
        let mut counts = vec![[0; 3]; sides.get().into()];
        for _ in 0..2_000 * counts.len() {
            for (die, face) in sides.throw(&mut generator).faces().into_iter().enumerate() {
                counts[usize::from(face.get()) - 1][die] += 1;
            }
        }
        // 200 is over four standard deviations.
        assert!(
            counts.as_flattened().iter().all(|count| (1_800..2_200).contains(count)),
            "{counts:?}"
        );
    }
}
