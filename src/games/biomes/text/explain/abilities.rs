//! Whole abilities in words: a line for each sentence, with the part of the card that it belongs to.

use super::words::{Words, as_a_sentence, with_article};
use crate::games::biomes::cards::{
    Ability, Change, Duration, Effect, Grant, Group, Happening, Kind, Limit, Manner, Node, Role, Script,
};
use crate::games::biomes::cards::{Start, Test, Things, Trigger, Who, Within};

impl Words<'_> {
    /// The subject of a trigger, or its other party.
    fn party_to(&self, things: &Things, may_be_this: bool) -> String {
        let Things::Every(group) = things else { return self.things(things) };
        let (this, mut group) = (Role::This.of(self.kind), group.clone());
        if group.tests.contains(&Test::Is(this)) {
            group.tests.retain(|test| *test != Test::Is(this));
            return format!("this {}", self.group(&group, false, Within::Anywhere));
        }
        let could_be = may_be_this && [self.kind, Kind::Card].contains(&group.kind) && group.owner != Who::Opponent;
        let includes_this = could_be && !group.tests.contains(&Test::Is(this).not());
        format!(
            "{}{}",
            if includes_this { "this or " } else { "" },
            with_article(&self.group(&group, false, Within::Anywhere))
        )
    }

    fn trigger(&self, Trigger { happening, subject, other, manner }: &Trigger) -> String {
        use Happening::*;
        let it = self.party_to(subject, matches!(happening, Enters | Dies) && other.is_none());
        let other = |joint: &str| {
            other.as_ref().map_or(String::new(), |other| format!(" {joint}{}", self.party_to(other, false)))
        };
        let how = match manner {
            Some(Manner::Attack) => " from an attack",
            Some(Manner::Text) => " from text",
            Some(Manner::Starvation) => " from starvation",
            _ => "",
        };
        let verb = |verb: &str| {
            format!("when {it} {verb}")
                .replace("when you gains", "when you gain")
                .replace("when you loses", "when you lose")
                .replace("when you takes", "when you take")
                .replace("when you is", "when you are")
        };
        if let (Things::Every(group), Enters | Migrates) = (subject, happening)
            && group.stack == Some(Role::This.of(self.kind))
            && other("").is_empty()
        {
            let it = self.party_to(&Things::Every(Group { stack: None, ..group.clone() }), *happening == Enters);
            let verb = if *happening == Migrates {
                "migrates"
            } else if manner.is_some() {
                "is played"
            } else {
                "enters play"
            };
            return format!("when {it} {verb} here");
        }
        match (happening, subject) {
            (TurnStarts | TurnEnds, Things::Players(who)) => {
                let turn = if *who == Who::Both { "each".into() } else { self.whose(*who) };
                format!("at the {} of {turn} turn", if *happening == TurnStarts { "start" } else { "end" })
            }
            (Enters, _) => verb(if *manner == Some(Manner::Played) { "is played" } else { "enters play" }),
            (Declares, _) => format!("before {it} attacks{}", other("")),
            (Attacks, _) => format!("after {it} attacks{}", other("")),
            (Attacked, _) => verb("is attacked") + &other("by "),
            (Damaged, _) => verb("takes damage") + how + &other("by "),
            (WouldDie, _) => verb("would die"),
            (Dies, _) if other("").is_empty() && subject.kind() == Kind::Alien => verb("dies"),
            (Dies, _) => verb("is destroyed") + &other("by "),
            (Leaves, _) => verb("leaves play"),
            (Migrates, _) => verb(if other("").is_empty() { "migrates" } else { "migrates away from here" }),
            (Evolves, Things::The(_)) => verb("has just evolved"),
            (Evolves, _) => verb("evolves"),
            (Outgrown, _) => verb("evolves further"),
            (Healed, _) => verb("is healed"),
            (Starves, _) => verb("starves"),
            (Covered, _) => verb("is covered") + &other("by "),
            (Targeted, _) => verb("is targeted") + &other("by "),
            (Drawn, _) => verb("is drawn"),
            (Discarded, _) => verb("is discarded"),
            (Gains, _) => verb("gains energy"),
            _ => verb("loses energy"),
        }
    }

    fn occasion(&mut self, script: &Script) -> String {
        let limit = match script.limit {
            Limit::None => "",
            Limit::OncePerTurn => "once per turn, ",
            Limit::Once => "once per game, ",
        };
        let condition =
            |words: &Self| script.condition.as_ref().map(|condition| format!("while {}", words.condition(condition)));
        match &script.start {
            Start::On(triggers) => {
                self.happening = Some(triggers[0].happening);
                let when: Vec<String> = triggers.iter().map(|trigger| self.trigger(trigger)).collect();
                format!(
                    "{limit}{}{}, ",
                    when.join(" and "),
                    condition(self).map_or(String::new(), |it| format!(" {it}"))
                )
            }
            Start::Activated { uses_action } => {
                let how = if *uses_action { "instead of attacking" } else { "as a free action" };
                format!("{limit}{how}{}: ", condition(self).map_or(String::new(), |it| format!(", {it}")))
            }
        }
    }

    fn lasting(&self, things: &Things, grants: &[Grant], ability: &Ability) -> String {
        let said: Vec<String> = grants.iter().map(|grant| self.grant(grant, things.kind(), "has")).collect();
        let condition = if let Ability::Lasting { condition: Some(condition), .. } = ability {
            format!(" while {}", self.condition(condition))
        } else {
            String::new()
        };
        format!("{} {}{condition}", self.things(things), said.join(" and "))
    }

    /// An ability that a script leaves standing.
    pub(super) fn left(
        &mut self,
        ability: &Ability,
        about: Option<&Things>,
        duration: Duration,
        is_once: bool,
    ) -> String {
        let marking = about.map_or(String::new(), |about| format!("mark {}, then ", self.things(about)));
        let lasts = if duration == Duration::Always { "from now on".into() } else { self.duration(duration) };
        let mut inner = Words::new(self.types, self.kind);
        let said = match ability {
            Ability::Script(script) => format!(
                "{}{}{}",
                if is_once { "only once, " } else { "" },
                inner.occasion(script),
                inner.sequence(&script.sentences.concat())
            ),
            Ability::Lasting { things: Things::Every(group), grants, .. } if is_once => {
                let next = inner.group(&Group { owner: Who::Both, ..group.clone() }, false, Within::Anywhere);
                let said: Vec<String> = grants.iter().map(|grant| inner.grant(grant, group.kind, "has")).collect();
                return format!(
                    "the next {next} {} play{} {} {}",
                    self.player(group.owner),
                    if group.owner == Who::You { "" } else { "s" },
                    self.duration(duration),
                    said.join(" and ")
                );
            }
            Ability::Lasting { things, grants, .. } if about.is_none() => {
                return format!("{} {}", inner.lasting(things, grants, ability), self.duration(duration));
            }
            Ability::Lasting { things, grants, .. } => inner.lasting(things, grants, ability),
            _ => String::new(),
        };
        format!("{marking}{lasts}, {said}")
    }

    /// The part of the card that a script is, and whether that says when it runs.
    fn part(&self, script: &Script) -> (&'static str, bool) {
        let this = Things::The(Role::This.of(self.kind));
        let is_just = |happening, manner| {
            script.start == Start::On(vec![Trigger { manner, ..Trigger::new(happening, this.clone()) }])
                && script.limit == Limit::None
                && script.condition.is_none()
        };
        match self.kind {
            Kind::Event => ("effect", is_just(Happening::Enters, Some(Manner::Played))),
            Kind::Biome => ("effect", false),
            _ if is_just(Happening::Attacks, None) => ("claw", true),
            _ if is_just(Happening::Attacked, None) => ("scales", true),
            _ => ("wing", false),
        }
    }

    fn script(&mut self, script: &Script) -> Vec<(&'static str, String)> {
        let ((part, is_implied), occasion) = (self.part(script), self.occasion(script));
        let mut opening = if is_implied { String::new() } else { occasion };
        if !script.cost.is_empty() {
            opening = format!(
                "as an additional cost, {}{}",
                self.sequence(&script.cost),
                if script.sentences.is_empty() { "" } else { ". Then " }
            );
        }
        let mut lines = Vec::new();
        for sentence in &script.sentences {
            let grants = Node::all_in(sentence).filter_map(|node| {
                if let Node::Effect(Effect::Affect(_, Change::Grant(grant, _))) = node { Some(grant) } else { None }
            });
            let reminder = self.reminder(grants).map_or(String::new(), |reminder| format!(" ({reminder})"));
            lines.push((part, as_a_sentence(&format!("{opening}{}{reminder}", self.sequence(sentence)))));
            opening = if is_implied { String::new() } else { "then ".into() };
        }
        if lines.is_empty() { vec![(part, as_a_sentence(&opening))] } else { lines }
    }

    /// Each line with the name of its column.
    pub fn lines(&self, abilities: &[Ability]) -> Vec<(&'static str, String)> {
        let part = if self.kind == Kind::Alien { "wing" } else { "effect" };
        let line = |ability: &Ability| match ability {
            Ability::Script(script) => Words::new(self.types, self.kind).script(script),
            Ability::Lasting { things, grants, .. } => {
                let reminder = self.reminder(grants.iter()).map_or(String::new(), |reminder| format!(" ({reminder})"));
                vec![(part, as_a_sentence(&(self.lasting(things, grants, ability) + &reminder)))]
            }
            Ability::Requires(condition) => vec![(part, format!("Play this only if {}.", self.condition(condition)))],
            Ability::AlsoType(Some(id)) => vec![(part, format!("This also counts as {}.", self.type_name(*id)))],
            Ability::AlsoType(None) => vec![(part, "This counts as every type.".into())],
        };
        abilities.iter().flat_map(line).collect()
    }

    /// As they stand in quotes, where there are no labels.
    pub(super) fn in_quotes(&self, abilities: &[Ability], kind: Kind) -> String {
        let kind = if matches!(kind, Kind::Biome | Kind::Stack) { Kind::Biome } else { Kind::Alien };
        let line = |ability: &Ability| {
            let mut words = Words::new(self.types, kind);
            match ability {
                Ability::Script(script) => {
                    let occasion = words.occasion(script);
                    let sentences: Vec<String> =
                        script.sentences.iter().map(|sentence| words.sequence(sentence)).collect();
                    as_a_sentence(&(occasion + &sentences.join(". Then ")))
                }
                Ability::Lasting { things, grants, .. } => as_a_sentence(&words.lasting(things, grants, ability)),
                _ => String::new(),
            }
        };
        abilities.iter().map(line).collect::<Vec<_>>().join(" ")
    }
}
