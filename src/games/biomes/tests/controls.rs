//! What a person is asked and told.

use std::collections::HashSet;

use super::Duel;
use super::generator::Generator;
use crate::engine::{Deal, Game, Seat, Seating, Status};
use crate::games::biomes::cards::{Destination, Pile};
use crate::games::biomes::rules::View;
use crate::games::biomes::state::{Location, Object, Snapshot, What};
use crate::games::bits::Bits;
use crate::games::lab_game::{LabGame, Moment, Prompt};
use crate::games::tests::Moments;

fn players() -> [String; 2] {
    ["North".into(), "South".into()]
}

impl Duel {
    fn view(&self) -> View<'_> {
        self.game.view(&self.state, Seat::new(self.game.scene(&self.state).deciding()))
    }

    fn prompt(&self) -> Prompt {
        self.game.prompt(&self.view(), &players())
    }

    fn labels(&self) -> Vec<String> {
        self.actions().into_iter().map(|action| self.game.offer(&self.view(), action, &players()).label).collect()
    }

    #[track_caller]
    fn refuses(&self, piece: &str, why: &str) {
        assert_eq!(self.prompt().refusals[piece].split_once(": ").unwrap().1, why);
    }
}

fn event(name: &str, text: &str) -> String {
    format!("{name}|event|||||||||||||{text}\n")
}

#[test]
fn a_card_that_cannot_be_played_and_an_alien_that_cannot_attack_say_why() {
    let rows = event("Zap", "Deal 1 damage to target enemy alien.");
    let mut duel = Duel::with_cards("biomes_per_turn = 2", &rows, "Rock Rock Ash Imp Ogre Eel Fiend Zap", "");
    duel.refuses("hand 0 Imp", "an alien needs a stack, so play a biome first.");
    duel.refuses("hand 0 Zap", "nothing on the table can be its target.");
    duel.refuses("hand 0 Fiend", "it evolves from Imp, and you have none in play.");
    duel.play("Rock@0 Ash@0");
    duel.refuses("hand 0 Rock", "a turn allows 2 biomes.");
    duel.refuses("hand 0 Ogre", "it eats 5, and the best stack for it (front 1) has 4.");
    duel.refuses("hand 0 Eel", "it needs a free stack with ocean on top.");
    duel.play("Imp@0");
    duel.refuses("hand 0 Ogre", "none of your stacks is free for an alien.");
    duel.refuses("hand 0 Fiend", "your Imp is new in this turn, or its text keeps it from evolving.");
    duel.refuses("alien 0", "it came into play in this turn.");
    assert!(!duel.play("end end").prompt().refusals.contains_key("alien 0"));
    duel.play("0>e").refuses("alien 0", "it has used its action for this turn.");
}

#[test]
fn each_kind_of_question_has_its_words() {
    for (text, question, answer) in [
        ("Choose one: draw a card; or gain 3 energy.", "Choose one.", "You gain 3 energy."),
        ("You may draw a card.", "Do this? You draw 1 card.", "No"),
        ("Discard 2 cards.", "Choose a card from the hand to put into the grave. 2 are left to choose.", "Blank"),
        (
            "Deal 2 damage divided as you choose among your aliens.",
            "Choose the alien that takes 1 damage. 2 points still to deal.",
            "Choose your Imp (front 1)",
        ),
        ("Create a 1/1 lava alien token.", "Choose where to put", "Put it on Ash (front 2)"),
    ] {
        let mut duel = Duel::with_cards("", &event("Odd", text), "Rock Ash Imp Odd", "");
        let prompt = duel.play("Rock@0 Ash@1 Imp@0 Odd").prompt();
        assert!(prompt.question.starts_with(question) && prompt.detail.starts_with("Odd: "), "{prompt:?}");
        assert!(duel.labels().iter().any(|label| label == answer), "{:?}", duel.labels());
    }
}

/// Whether the event shows its card to both players, wherever that goes next.
fn is_public(moment: &Moment<super::Biomes>) -> bool {
    let is_from_the_open =
        |snapshot: &Snapshot| ![Pile::Hand, Pile::Deck].map(Location::Pile).contains(&snapshot.about.at);
    matches!(
        moment.event.what,
        What::Discarded | What::Milled | What::Seen { by_both: true } | What::Made | What::Resolved { .. }
    ) || matches!(moment.event.what, What::Moved(Destination::Pile(Pile::Exile)))
        || moment.detail().is_some_and(is_from_the_open)
}

#[test]
fn in_generated_games_every_decision_is_offered_and_no_hidden_card_is_named() {
    let (players, mut secrets) = (players(), 0);
    for seed in 0..60 {
        let ((game, set), deal) = (Generator::new(seed).game(), Deal::new(seed, 0));
        let (mut dice, mut rng, mut log) =
            (deal.dice(), deal.bot_rng(Seat::new(0)), Moments::<super::Biomes>::default());
        let mut state = game.start(&Seating::default(), &mut dice, &mut ());
        while let Status::Decide(seat) = game.status(&state) {
            let (view, mut legal) = (game.view(&state, seat), Vec::new());
            game.actions(&state, &mut legal);
            let (prompt, offers) =
                (game.prompt(&view, &players), legal.iter().map(|&it| game.offer(&view, it, &players)));
            let pieces: HashSet<String> =
                offers.inspect(|offer| assert_ne!(offer.label, "")).map(|offer| offer.from).collect();
            assert!(state.waiting.is_empty() || !prompt.detail.is_empty(), "{prompt:?}\n{set}");
            for slot in state.piles[seat.index()].hand.ones().filter(|_| state.waiting.is_empty()) {
                let piece = format!(
                    "hand {} {}",
                    seat.index(),
                    game.scene(&state).name(Object::in_pile(seat.index(), slot, Pile::Hand))
                );
                assert_ne!(pieces.contains(&piece), prompt.refusals.contains_key(&piece), "{piece}\n{set}");
            }

            let (before, first) = (state.clone(), log.all.len());
            log.action = Some(legal[rng.pick(legal.len())]);
            game.apply(&mut state, log.action.unwrap(), &mut dice, &mut log);
            for (at, viewer) in (first..log.all.len()).flat_map(|at| [(at, Seat::new(0)), (at, Seat::new(1))]) {
                let (now, step) = (&log.all[at], &log.all[first..]);
                let Some(&Snapshot { about, .. }) = now.detail() else { continue };
                let is_about_it =
                    |moment: &&Moment<_>| moment.detail::<Snapshot>().is_some_and(|it| it.about.is(about));
                if now.event.seat != viewer
                    && [&before, &state].iter().all(|state| View::new(&game, state, viewer).hides(about))
                    && !step
                        .iter()
                        .filter(is_about_it)
                        .any(|it| is_public(it) || matches!(it.event.what, What::Seen { .. }))
                    && let Some((told, remark)) = game.narrate_to(viewer, &state, now, &log.all[..at], &players)
                {
                    let name = game.scene(&state).spell(now.event.seat.index(), now.event.card);
                    assert!(!format!("{told} {remark:?}").contains(name), "{told} {remark:?}\n{set}");
                    secrets += 1;
                }
            }
        }
    }
    assert!(secrets > 500, "only {secrets} secrets were tried");
}
