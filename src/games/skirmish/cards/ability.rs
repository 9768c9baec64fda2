//! The syntax tree of a card's text: powers, abilities and ways to win.

use super::terrain::Terrain;
use super::things::{Amount, Condition, Edge, Ground, Group, Halves, Place, Who};

/// On one card.
pub(crate) const MAX_ABILITIES: usize = 8;
pub(crate) const MAX_TRACKERS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CardText {
    pub abilities: Vec<Ability>,
    /// What the text needs to have counted during a game.
    pub trackers: Vec<Tracker>,
}

impl CardText {
    pub fn wins(&self) -> impl Iterator<Item = &Condition> {
        self.abilities.iter().filter_map(|ability| if let Ability::Win(win) = ability { Some(win) } else { None })
    }

    pub fn grants(&self) -> Vec<&Grant> {
        let mut all = Vec::new();
        for ability in &self.abilities {
            match ability {
                Ability::Lasting { grants, .. } => all.extend(grants),
                Ability::Script(script) => {
                    let effects = script.sentences.iter().flat_map(|sentence| &sentence.effects);
                    all.extend(
                        effects.filter_map(|it| if let Effect::Grant(_, grant, _) = it { Some(grant) } else { None }),
                    );
                }
                _ => {}
            }
        }
        all
    }

    /// Whether it may change a fight of one of this card's figures, or else a fight between others.
    pub fn bears_on_fights(&self, is_own_fight: bool) -> bool {
        let counts = Grant::counts_in_fights;
        let reaches = |group: &Group| is_own_fight || !matches!(group.who, Who::This | Who::Squad);
        self.abilities.iter().any(|ability| match ability {
            Ability::Lasting { figures, grants, .. } => reaches(figures) && grants.iter().any(counts),
            Ability::Script(Script { start, sentences, .. }) => {
                let is_involved = !matches!(start, Start::On(trigger) if !reaches(&trigger.subject));
                sentences.iter().flat_map(|sentence| &sentence.effects).any(|effect| match effect {
                    Effect::Grant(group, grant, _) => reaches(group) && counts(grant),
                    Effect::KnockOut(_) | Effect::Survive => is_involved,
                    _ if effect.changes_draws() => is_involved,
                    _ => false,
                })
            }
            _ => false,
        })
    }

    pub fn wins_by_a_script(&self) -> bool {
        let wins = |script: &Script| script.sentences.iter().any(|sentence| sentence.effects.contains(&Effect::Win));
        self.abilities.iter().any(|ability| matches!(ability, Ability::Script(script) if wins(script)))
    }

    pub fn has_powers(&self) -> bool {
        self.abilities.iter().any(|ability| matches!(ability, Ability::Lasting { .. } | Ability::Script(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ability {
    Lasting {
        figures: Group,
        grants: Vec<Grant>,
        condition: Option<Condition>,
    },
    Script(Script),
    Win(Condition),
    /// In millimetres, in place of the `diameter` column.
    Size(i16),
    GoesFirst,
    /// The base's terrain of this kind goes within this distance of the place, or else beyond it, as nearly as it can.
    Placement {
        kind: Option<Terrain>,
        place: Place,
        halves: Halves,
        is_within: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    Combat(Amount),
    /// Added to a drawn number, and not to infinity.
    Roll(Amount),
    Trait(Trait),
    /// What its infinity card counts as.
    Infinity(i16),
    /// How far away an enemy may be for it to attack.
    Range(Halves),
    /// How often it may move for one card played, and whether a fight leaves it the rest.
    Moves {
        times: u8,
        despite_fights: bool,
    },
    /// As well as at its base.
    RedeploysAt(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    WinsTies,
    LosesTies,
    SurvivesTies,
    CantFall,
    DrawsBest,
    DrawsWorst,
    Ignores(Terrain),
    IgnoresFigures,
    IgnoresFriends,
    IgnoresBlockades,
    Slow,
    CantMove,
    /// It may move only so as to touch a figure of the card that says so.
    Held,
    CantAttack,
    CantBeAttacked,
    CantRedeploy,
    /// By an enemy's text.
    Immovable,
    Silenced,
}

impl Grant {
    pub fn counts_in_fights(&self) -> bool {
        use Trait::*;
        match self {
            Self::Trait(Ignores(kind)) => *kind != Terrain::Wall,
            Self::Trait(found) => {
                matches!(found, WinsTies | LosesTies | SurvivesTies | CantFall | DrawsBest | DrawsWorst | Silenced)
            }
            _ => matches!(self, Self::Combat(_) | Self::Roll(_) | Self::Infinity(_)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub start: Start,
    pub limit: Limit,
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    On(Trigger),
    /// As an action, which may take the place of the turn's move.
    Activated {
        uses_turn: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    None,
    OncePerTurn,
    OncePerGame,
    /// More than once.
    PerGame(u8),
    /// Once, and then not in the player's next turn.
    EveryOtherTurn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub condition: Option<Condition>,
    pub is_optional: bool,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub happening: Happening,
    /// For a turn, all the figures of the side whose turn it is.
    pub subject: Group,
    pub foe: Option<Group>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// Before the cards are drawn.
    Fights,
    /// After they are, and before they count.
    Draws,
    WouldFall,
    Falls,
    KnocksOut,
    Wins,
    Loses,
    Ties,
    Fought,
    /// Once the move's fights are over.
    Moves,
    Redeploys,
    Turn(Edge),
    GameStarts,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// One of the group becomes `Who::Chosen`.
    Choose(Group),
    KnockOut(Group),
    /// The trigger's subject is not knocked out after all.
    Survive,
    /// From off the table, or from anywhere on it: to the base, or against some other place.
    Redeploy(Group, Option<Place>),
    /// These two are offered once the fights are over.
    Move(Group),
    Attack(Group, Halves),
    /// Straight away from the trigger's subject, or from its foe if it is the subject that is pushed.
    Push(Group, Halves),
    /// To touch the trigger's subject.
    Pull(Group),
    /// Takes the nearest such piece within this distance of the trigger's subject off the table.
    Clear(Vec<Ground>, Halves),
    /// Moves one such piece, which may have to be near the trigger's subject, by this distance.
    Shift {
        pieces: Vec<Ground>,
        near: Option<Halves>,
        by: Halves,
    },
    /// Adds a piece where the trigger's subject is or last was, or else beside that.
    Drop(Terrain),
    /// With the trigger's subject.
    Swap(Group),
    Redraw {
        is_foes: bool,
    },
    /// Makes a drawn card count as this number. If `adds`, it is added to a drawn number instead.
    ChangeDraw {
        is_foes: bool,
        number: i16,
        adds: bool,
    },
    SwapDraws,
    Grant(Group, Grant, Duration),
    /// Adds to a tracker of counters.
    Count(u8, i16),
    CountEach(u8, Amount),
    RemoveAll(u8),
    /// For the rest of the game, and for this player's text alone.
    Mark(Group),
    Flip,
    Roll,
    ExtraTurn,
    /// The owners of these figures take no action in their next turn.
    SkipTurn(Who),
    Win,
}

impl Effect {
    pub fn changes_draws(&self) -> bool {
        matches!(self, Self::Redraw { .. } | Self::ChangeDraw { .. } | Self::SwapDraws)
    }

    /// Whether it adds to this tracker of counters.
    pub fn earns(&self, tracker: u8) -> bool {
        matches!(self, Self::Count(index, 1..) | Self::CountEach(index, _) if *index == tracker)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Fight,
    NextFight,
    Turn,
    UntilYourTurn,
    /// To the end of the next turn of the figure's owner.
    NextTurn,
    UntilOut,
    /// Until a figure of the text's card is redeployed.
    UntilBack,
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tracker {
    Counters(String),
    Deeds(Trigger, Period),
    /// The player's own turns at whose start or end the condition held.
    Turns {
        edge: Edge,
        is_in_a_row: bool,
        condition: Condition,
    },
    /// How often a friendly figure has been at the first place and then, without a knock-out, at the second.
    Trips([(Place, Halves); 2]),
    /// How many of these pieces a friendly figure has touched at some time.
    Visits(Ground),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Game,
    Turn,
    /// Until one of the player's fights is not won.
    Row,
}
