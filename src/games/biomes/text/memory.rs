//! What the grammar knows of the card and its set, and what it remembers of the words so far.

use crate::games::biomes::cards::{
    Ability, Amount, CardKind, Choice, Chooser, Duration, Effect, Group, Happening, Kind, PickId, Ref, Role,
};
use crate::games::biomes::cards::{Things, Who, Within};
use crate::language::{KeywordDefinition, Parser, TextError, Token};

/// In one ability.
const MAX_PICKS: PickId = 200;
/// How far back a pronoun may reach.
const REMEMBERED: usize = 8;

pub(super) type Text<'t, 'a> = Parser<'t, Memory<'a>>;

/// The part of a card that a text stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Event,
    Wing,
    Claw,
    Scales,
    Biome,
}

impl Slot {
    pub fn kind(self) -> Kind {
        match self {
            Self::Event => Kind::Event,
            Self::Biome => Kind::Biome,
            _ => Kind::Alien,
        }
    }
}

/// A card that the text may name.
pub(crate) struct Known {
    pub name: String,
    pub words: Vec<String>,
    pub kind: CardKind,
}

/// What is the same for all of a card's text.
pub(crate) struct Lexicon<'a> {
    pub types: &'a [String],
    /// The words of each type.
    pub type_words: Vec<Vec<String>>,
    pub cards: Vec<Known>,
    /// The set's own first.
    pub keywords: Vec<KeywordDefinition>,
    pub own_keywords: usize,
    pub is_evolution: bool,
    /// Whether any card of the set has an energy cost, so that "cost" means that and not consumption.
    pub has_costs: bool,
    pub(super) wholes: Wholes,
}

/// Language nests: a noun may hold an amount, and a grant a whole ability. The smaller rules reach the larger ones
/// through these, so that the files of the grammar still use one another in one direction.
#[derive(Clone, Copy)]
pub(super) struct Wholes {
    pub things: fn(&mut Text) -> Option<Things>,
    pub expression: fn(&mut Text) -> Option<Amount>,
    pub sequence: fn(&mut Text) -> Option<Vec<Effect>>,
    /// The abilities in a quotation or in a keyword's text, for a card of this kind.
    pub abilities: fn(&Memory, &[Token], Kind) -> Quoted,
}

type Quoted = Result<Vec<Ability>, TextError>;

#[derive(Clone)]
pub(super) struct Mention {
    pub things: Things,
    pub is_plural: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Picked {
    pub one: Ref,
    pub owner: Who,
    pub is_plural: bool,
    /// The participles that may recall it, parted by `|`.
    pub how: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Luck {
    Coin,
    Die(i16),
}

#[derive(Clone)]
pub(super) struct Memory<'a> {
    pub lexicon: &'a Lexicon<'a>,
    pub slot: Slot,
    /// How many quotations and keywords the text is within.
    pub depth: u8,
    /// The latest last.
    pub mentions: Vec<Mention>,
    pub picks: Vec<Picked>,
    /// The choices that the current clause names, which come before its effects.
    pub choices: Vec<Effect>,
    /// Who "they" are, and who acts in the current clause.
    pub they: Option<Who>,
    pub actor: Who,
    /// What the ability waits for, with what its subject and its other party are.
    pub occasion: Option<(Happening, Ref, Option<Ref>)>,
    /// The trigger names a friend and then a foe, and no word since has told them apart.
    pub rivals: Option<[Things; 2]>,
    /// Whose the trigger's subject is.
    pub cause_owner: Who,
    /// How long the sentence began by saying that its grants last.
    pub duration: Option<Duration>,
    /// Whether several of a token are made, so that its name is in the plural.
    pub count_is_plural: bool,
    pub luck: Option<Luck>,
    pub that_much: Option<Amount>,
    /// Whether an effect has done something that "that many" may count.
    pub has_result: bool,
    /// The player who was the last subject in this sentence, and whether verbs go on after "may".
    pub subject: Option<Who>,
    pub is_infinitive: bool,
    pub is_in_branch: bool,
    pub is_in_mode: bool,
    /// Whether the next sentence may be another mode, and what the last mode named.
    pub has_open_modes: bool,
    pub mode_mentions: Vec<Mention>,
    pub is_delayed: bool,
    /// The verb needs a place after its object, so the last place that is named is not the object's.
    pub awaits_place: bool,
    pub has_searched: bool,
    pub has_seen_hand: bool,
    pub is_in_loop: bool,
    /// What an event has been attached to, or what a delayed ability is about.
    pub kept: Option<Things>,
    /// The names of the tokens that the text has described.
    pub tokens: Vec<String>,
}

impl<'a> Memory<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, slot: Slot, depth: u8) -> Self {
        Self {
            lexicon,
            slot,
            depth,
            mentions: Vec::new(),
            picks: Vec::new(),
            choices: Vec::new(),
            they: None,
            actor: Who::You,
            occasion: None,
            rivals: None,
            cause_owner: Who::Both,
            duration: None,
            count_is_plural: false,
            luck: None,
            that_much: None,
            has_result: false,
            subject: None,
            is_infinitive: false,
            is_in_branch: false,
            is_in_mode: false,
            has_open_modes: false,
            mode_mentions: Vec::new(),
            is_delayed: false,
            awaits_place: false,
            has_searched: false,
            has_seen_hand: false,
            is_in_loop: false,
            kept: None,
            tokens: Vec::new(),
        }
    }

    /// For a new ability of the same card.
    pub fn fresh(&self) -> Self {
        Self { tokens: self.tokens.clone(), ..Self::new(self.lexicon, self.slot, self.depth) }
    }

    pub fn this(&self) -> Ref {
        Role::This.of(self.slot.kind())
    }

    pub fn mention(&mut self, things: Things, is_plural: bool) {
        if things.kind() == Kind::Player {
            self.they = Some(match things {
                Things::Players(who) => who,
                Things::The(one) => Who::OwnerOf(one),
                _ => return,
            })
            .filter(|&who| who != Who::You)
            .or(self.they);
            return;
        }
        self.rivals = None;
        self.mentions.retain(|earlier| earlier.things != things);
        if self.mentions.len() == REMEMBERED {
            self.mentions.remove(0);
        }
        self.mentions.push(Mention { things, is_plural });
    }

    /// Numbers something that the text picks. `None` if it has picked too many.
    pub fn new_pick(&mut self, kind: Kind, is_plural: bool, how: &'static str) -> Option<PickId> {
        self.new_pick_of(Who::Both, kind, is_plural, how)
    }

    pub fn new_pick_of(&mut self, owner: Who, kind: Kind, is_plural: bool, how: &'static str) -> Option<PickId> {
        let id = PickId::try_from(self.picks.len()).ok().filter(|&id| id < MAX_PICKS)?;
        let one = Role::Picked(id).of(kind);
        self.picks.push(Picked { one, owner, is_plural, how });
        self.mention(Things::The(one), is_plural);
        Some(id)
    }

    /// Adds a choice to the clause, and returns what stands for the chosen things.
    pub fn choose(&mut self, group: Group, count: Amount, is_optional: bool, by: Chooser) -> Option<Things> {
        let kind = group.kind;
        let among = self
            .picks
            .iter()
            .find(|pick| matches!((group.within, pick.one.role), (Within::Among(a), Role::Picked(b)) if a == b));
        let owner = among.map_or(group.owner, |pick| pick.owner);
        let id = self.new_pick_of(owner, kind, count != Amount::ONE, "chosen|target|targeted")?;
        self.choices.push(Effect::Choose(Choice { id, group, count, is_optional, by }));
        Some(Things::The(Role::Picked(id).of(kind)))
    }

    /// Lets "the sacrificed alien" and its like recall these things.
    pub fn describe(&mut self, things: &Things, how: &'static str) {
        if let Some(pick) =
            self.picks.iter_mut().find(|pick| Things::The(pick.one) == *things && pick.how.starts_with("chosen"))
        {
            pick.how = how;
        }
    }

    /// The clause's choices, and then these effects.
    pub fn with_choices(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        std::mem::take(&mut self.choices).into_iter().chain(effects).collect()
    }

    pub fn is_plural(&self, things: &Things) -> bool {
        match things {
            Things::Every(_) | Things::Players(Who::Both) => true,
            Things::The(one) => self.picks.iter().any(|pick| pick.one.role == one.role && pick.is_plural),
            _ => false,
        }
    }

    /// What stands for each of the things in turn.
    pub fn each_of(&self, things: &Things) -> Things {
        if self.is_plural(things) { Things::The(Role::Each.of(things.kind())) } else { things.clone() }
    }

    /// The two sides of the attack that the ability waits for: the attacker, and the defender.
    pub fn combatants(&self) -> Option<[Ref; 2]> {
        let (happening, subject, other) = self.occasion?;
        let other = other.unwrap_or(Role::Other.of(Kind::Alien));
        match happening {
            Happening::Declares | Happening::Attacks => Some([subject, other]),
            Happening::Attacked | Happening::Damaged | Happening::Dies | Happening::WouldDie => Some([other, subject]),
            _ => None,
        }
    }
}

/// What says where these things stand, and whose they are.
pub(super) fn anchor(things: &Things) -> Option<Ref> {
    match things {
        Things::The(one) | Things::Beside(_, one) | Things::Beneath(one) => Some(*one),
        _ => None,
    }
}
