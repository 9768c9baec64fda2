//! The question of the moment, in words.

use crate::games::biomes::cards::{Amount, Choice, Code, Destination, Effect, Kind, Pile, Within};
use crate::games::biomes::rules::{Biomes, Scene, View};
use crate::games::biomes::state::{CardName, Task};
use crate::games::biomes::text::{effects_text, noun, pile_name};
use crate::games::lab_game::Prompt;
use crate::input::names::counted;

fn purpose(to: Destination) -> &'static str {
    match to {
        Destination::Pile(Pile::Hand) => " to put into the hand",
        Destination::Pile(Pile::Grave) => " to put into the grave",
        Destination::Pile(Pile::Deck) => " to shuffle into the deck",
        Destination::Pile(Pile::Exile) => " to exile",
        Destination::Top => " to put on top of the deck",
        Destination::Bottom => " to put at the bottom of the deck",
    }
}

fn choosing(scene: &Scene, choice: &Choice, to: Option<Destination>) -> String {
    let (thing, left) = (noun(choice.group.kind, false), scene.state.flow.progress.asking.map_or(1, |[left, _]| left));
    let article = if thing.starts_with(['a', 'e']) { "an" } else { "a" };
    let source = match choice.group.within {
        Within::Pile(pile) => format!(" from the {}", pile_name(pile)),
        _ => String::new(),
    };
    let more = match left {
        ..=1 => String::new(),
        _ if choice.count == Amount::ALL => " Choose one at a time.".into(),
        _ => format!(" {}{left} are left to choose.", if choice.is_optional { "Up to " } else { "" }),
    };
    format!("Choose {article} {thing}{source}{}.{more}", to.map_or("", purpose))
}

impl Biomes {
    pub(crate) fn prompt_of(&self, view: &View<'_>, players: &[String]) -> Prompt {
        let scene = &self.scene(view.state);
        let Some((code, task)) = scene.question() else {
            let how = "Click a card in your hand or one of your aliens, or drag it to where it should go.";
            return Prompt::new("Your turn.").because(how).refusing(self.refusals(view, players));
        };
        let question = match code {
            Code::Offer { .. } if !task.giver.is_card() => "Shuffle this hand away, and draw as many cards?".into(),
            Code::Offer { offer, .. } => {
                format!("Do this? {}", effects_text(offer, scene.data(task.context.this).kind.into(), &self.types))
            }
            Code::Modes { .. } if scene.state.flow.progress.modes_taken != 0 => "Choose another.".into(),
            Code::Modes { .. } => "Choose one.".into(),
            Code::Do(Effect::Choose(choice)) => choosing(scene, choice, None),
            Code::Do(Effect::Take(choice, to)) => choosing(scene, choice, Some(*to)),
            Code::Do(Effect::Spread { group, .. }) => {
                let left = scene.state.flow.progress.asking.map_or(1, |[left, _]| left);
                let thing = if group.kind == Kind::Anything { "target".into() } else { noun(group.kind, false) };
                format!("Choose the {thing} that takes 1 damage. {} still to deal.", counted(left, "point"))
            }
            _ => format!("Choose where to put {}.", self.card_to_place(scene, task).unwrap_or("it")),
        };
        Prompt::new(question).because(self.source_of(scene, task).unwrap_or_default())
    }

    fn card_to_place<'a>(&self, scene: &Scene<'a>, task: &Task) -> Option<&'a str> {
        match scene.next_made(task.op, &task.context) {
            Some((side, face)) => Some(scene.spell(side, CardName(CardName::FIRST_MADE + face))),
            None => Some(scene.name(scene.being_placed()?)),
        }
    }

    /// The text or the house rule that asks.
    fn source_of(&self, scene: &Scene, task: &Task) -> Option<String> {
        if !task.giver.is_card() {
            return Some(match self.rules.hand_limit.filter(|_| scene.state.flow.turn > 0) {
                Some(limit) => format!("The hand limit is {limit}."),
                None => "Mulligan: you draw a new card for each that you give back.".into(),
            });
        }
        let texts = scene.definition(task.giver.side(), scene.name_of(task.giver))?.texts(&self.types);
        let line = texts.get(usize::from(scene.program().op(task.op).line))?;
        Some(format!("{}: {}", scene.name(task.giver), line.split_once(": ")?.1))
    }
}
