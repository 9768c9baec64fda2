//! Powers and ways to win, with results worked out from the manual. `agreement` covers how they combine.

use super::*;
use crate::engine::{Deal, Policy};
use crate::games::skirmish::judge::Weights;
use crate::policy::Greedy;

/// A has combat 5 and draws 2, 4 or infinity. X, 100 mm ahead of it, has combat 4 and draws 3, 6 or infinity.
fn field(power: &str, base: &str) -> Field {
    let sheet =
        CARDS.replace("terrain|win", "terrain|text").replace("A|figure|5|1", &format!("A|figure|5|1|||{power}"));
    let set = set_of::<Skirmish>("", &format!("{sheet}Home|base||||{base}\n"));
    let game: Skirmish = game_of(&set, teams(&set));
    let mut state = game.start(&Seating::default(), &mut Script([3, 0].into()), &mut ());
    (state.phase, state.active, state.turn, state.records[0].turns) = (Phase::Turn, 0, 1, 1);
    [(A, 0, 0), (C, -300, 0), (X, 0, 100), (Y, 300, 0)]
        .into_iter()
        .for_each(|(figure, x, y)| state.put(figure, point(x, y)));
    Field { game, state }
}

fn with(power: &str) -> Field {
    field(power, NO_WIN)
}

/// The draws with which A ties, loses by 3, and wins by 2.
const TIE: &[u32] = &[0, 0];
const LOSS: &[u32] = &[0, 1];
const WIN: &[u32] = &[1, 0];

#[test]
fn powers_change_a_fight() {
    let fought = |power: &str, draws| with(power).play(engage(A, X), draws).standing([A, X]);
    assert_eq!(fought("Ignores walls.", TIE), [false, false]);
    for power in ["Wins ties.", "+1 combat when attacking.", "Enemies touching this have −1 combat."] {
        assert_eq!(fought(power, TIE), [true, false], "{power}");
    }
    assert_eq!(fought("+1 combat when defending.", TIE), [false, false]);
    assert_eq!(fought("+3 combat for each friendly figure within 4 cards.", LOSS), [false, false]);
    assert_eq!(fought("When this is KO'd, KO the figure that it fought.", LOSS), [false, false]);
    // X's draws are then 0, 3 and 6.
    assert_eq!(fought("Treat an enemy's infinity as 0.", TIE), [true, false]);
    assert_eq!(fought("If this loses a fight, flip a coin. Heads, it survives.", &[0, 1, 1]), [true, true]);
}

#[test]
fn a_redraw_is_offered_once() {
    let mut field = with("Once per game, redraw.");
    assert_eq!(field.play(engage(A, X), TIE).actions(), [Action::Accept, Action::Pass]);
    assert_eq!(field.play(Action::Accept, &[2]).pass(1).standing([A, X]), [true, false]);
    field.state.put(Y, point(0, 180));
    assert_eq!(field.play(engage(A, Y), &[0, 2]).standing([A, Y]), [false, true]);
}

#[test]
fn powers_change_moves() {
    assert!(!with("Can't move.").offers(step(A, 4)) && with("Can't move.").offers(step(C, 0)));
    let half = Action::Move { figure: A, aim: Aim::Step { direction: 4, half: true } };
    assert!(!with("Only moves half a card.").offers(step(A, 4)) && with("Only moves half a card.").offers(half));
    let walled = |power| with(power).with(Terrain::Wall, 45, 0).offers(step(A, 4));
    assert!(walled("Ignores walls.") && !walled("Wins ties."));

    let mut field = with("May move again after winning a fight.");
    assert!(field.play(engage(A, X), WIN).offers(step(A, 4)) && !field.offers(step(C, 0)));
    assert_eq!(field.play(step(A, 4), &[]).state.active, 1);

    let mut field = with("May attack a figure within 1 card.");
    assert!(!field.offers(Action::Fight { figure: A, enemy: Y }));
    assert_eq!(field.play(Action::Fight { figure: A, enemy: X }, WIN).state.disc(A).centre, point(0, 0));
    assert_eq!(field.standing([A, X]), [true, false]);
}

#[test]
fn a_figure_may_redeploy_where_its_text_says() {
    let mut field = with("May redeploy touching any friendly figure.");
    field.play(engage(A, X), LOSS).pass(1).play(Action::Redeploy { card: 0, site: 12 }, &[]);
    assert!(field.state.disc(A).touches(field.state.disc(C)));
}

#[test]
fn a_way_to_win_joins_counts_places_and_times() {
    let near = "you have 2 figures within 4 cards of the centre at the start of your turn";
    let mut either = field("", &format!("|Win if {near}, or if you knock out 1 enemy."));
    assert_eq!((either.pass(1).result(), either.pass(1).result()), (String::new(), "base 12:0".into()));
    let mut both = field("", &format!("|Win if {near}, and you have knocked out 1 enemy."));
    assert_eq!(both.pass(2).play(engage(A, X), WIN).result(), "");
    assert_eq!(both.pass(1).result(), "base 12:0");
}

#[test]
fn text_that_loops_ends_the_game_as_unfinished() {
    let mut field = with("When this is knocked out, redeploy it. When this is redeployed, knock it out.");
    assert!(field.play(engage(A, X), LOSS).result().starts_with("unfinished"));
}

#[test]
fn the_greedy_bot_redraws_only_when_it_is_losing() {
    for (draws, wanted) in [(LOSS, Action::Accept), (WIN, Action::Pass)] {
        let mut field = with("Once per game, redraw.");
        let (legal, seat) = (field.play(engage(A, X), draws).actions(), Seat::new(0));
        let (view, mut rng) = (field.game.view(&field.state, seat), Deal::new(1, 0).bot_rng(seat));
        assert_eq!(Greedy::new(Weights::default()).choose(&field.game, &view, &legal, &mut rng).unwrap(), wanted);
    }
}

#[test]
fn a_held_figure_may_move_only_to_its_holder() {
    let mut field = with("Enemies within 1 card of this can't move unless they end touching it.");
    assert!(field.pass(1).offers(engage(X, A)) && !field.offers(step(X, 4)) && field.offers(step(Y, 0)));
}

#[test]
fn longer_limits_count_uses_and_turns() {
    let power = Action::Use { card: 0, member: 0, ability: 0 };
    let offers = |limit: &str| {
        let mut field = with(&format!("{limit}, instead of moving, gain 1 point."));
        [0; 4].map(|_| {
            let is_offered = field.offers(power);
            field.play(if is_offered { power } else { Action::Pass }, &[]).pass(1);
            is_offered
        })
    };
    assert_eq!(offers("Twice per game"), [true, true, false, false]);
    assert_eq!(offers("Every other turn"), [true, false, true, false]);
}

#[test]
fn a_wall_that_a_standing_figure_places_goes_beside_it() {
    let mut field = with("Instead of moving, place a wall touching this.");
    let state = &field.play(Action::Use { card: 0, member: 0, ability: 0 }, &[]).state;
    assert!(
        matches!(state.terrain[..], [wall] if wall.disc().touches(state.disc(A)) && !wall.disc().overlaps(state.disc(A)))
    );
}

#[test]
fn flags_may_be_visited_one_after_the_other() {
    let mut field = field("", "2 flags|Win if your figures have touched each of your flags.")
        .with(Terrain::Flag, 0, 0)
        .with(Terrain::Flag, -150, -100);
    assert_eq!(field.pass(2).result(), "");
    field.state.put(A, point(-150, -100));
    assert_eq!(field.pass(1).result(), "base 12:0");
}
