//! A card's text in words that parse to the same tree.

use super::grants::TRAITS;
use crate::games::skirmish::cards::*;
use crate::input::names::counted;

struct Words<'a> {
    trackers: &'a [Tracker],
}

fn length(halves: Halves) -> String {
    if halves == 1 { "half a card".into() } else { counted(halves / 2, "card") }
}

fn nearness(halves: Halves) -> String {
    if halves == 0 { "touching".into() } else { format!("within {} of", length(halves)) }
}

/// Of terrain, from the figure that acts.
fn reached(halves: Halves) -> String {
    if halves == 0 { "that is touched".into() } else { format!("within {}", length(halves)) }
}

fn ground(Ground { kind, side }: Ground) -> String {
    format!("{}{}", ["friendly ", "enemy ", ""][side as usize], kind.map_or("terrain piece", Terrain::name))
}

fn place(place: &Place) -> String {
    match place {
        Place::Centre => "the centre".into(),
        Place::Base(side) => ["your base", "an enemy base", "any base"][*side as usize].into(),
        Place::Terrain(pieces) => format!("any {}", ground(*pieces)),
        Place::Figures(figures) => group("any", figures),
    }
}

fn who(article: &str, who: Who) -> String {
    match who {
        Who::This => "this figure".into(),
        Who::It => "that figure".into(),
        Who::Foe => "its foe".into(),
        Who::Chosen => "the chosen figure".into(),
        Who::Squad => format!("{article} figure from this squad"),
        Who::All(side) => format!("{article} {}figure", ["friendly ", "enemy ", ""][side as usize]),
    }
}

fn group(article: &str, figures: &Group) -> String {
    let that = if figures.tests.is_empty() { "" } else { " that " };
    format!("{}{that}{}", who(article, figures.who), tests(&figures.tests, " and "))
}

fn tests(all: &[Test], joint: &str) -> String {
    all.iter().map(test).collect::<Vec<_>>().join(joint)
}

fn tests_of_several(all: &[Test]) -> String {
    let plural = |words: String| match words.split_once(' ') {
        Some(("is", rest)) => format!("are {rest}"),
        Some(("has", rest)) => format!("have {rest}"),
        _ => words,
    };
    all.iter().map(test).map(plural).collect::<Vec<_>>().join(" and ")
}

fn test(one: &Test) -> String {
    match one {
        Test::Near(to, halves) => format!("is {} {}", nearness(*halves), place(to)),
        Test::OtherThan(other) => format!("is other than {}", who("", *other)),
        Test::OfCard(other) => format!("is on the card of {}", who("", *other)),
        Test::Fighting(figures) => format!("is fighting {}", group("any", figures)),
        Test::Status(status) => [
            "is knocked out",
            "is in a squad",
            "is attacking",
            "is defending",
            "is attacking from a distance",
            "has drawn infinity",
            "is beaten",
            "is tied",
            "has won the fight",
            "has moved this turn",
            "has fought this turn",
            "is in your half",
        ][*status as usize]
            .into(),
        Test::Number(stat, relation, yardstick) => {
            let stat = ["printed combat", "printed roll"][*stat as usize];
            match yardstick {
                Yardstick::Fixed(number) => format!("has {stat} {}", relation.to_number(*number)),
                Yardstick::Of(other) => {
                    format!(
                        "has a {} {stat} than {}",
                        if *relation == Relation::More { "higher" } else { "lower" },
                        who("", *other)
                    )
                }
            }
        }
        Test::Marked => "is marked".into(),
        Test::Drew(relation, number) => format!("has drawn a roll of {}", relation.to_number(*number)),
        Test::Margin(relation, number) => format!("has a margin of {}", relation.to_number(*number)),
        Test::Not(inner) => match &**inner {
            Test::Any(any) => tests(&any.iter().cloned().map(Test::not).collect::<Vec<_>>(), " and "),
            _ => test(inner).replacen(' ', " not ", 1),
        },
        Test::Any(any) => tests(any, " or "),
    }
}

fn deed(Trigger { happening, subject, foe }: &Trigger) -> String {
    use Happening::*;
    let (verb, joint) = match happening {
        Fights => ("fights", " "),
        Draws => ("draws a card", " against "),
        WouldFall => ("would be knocked out", " by "),
        Falls => ("is knocked out", " by "),
        KnocksOut => ("knocks out", " "),
        Wins => ("wins a fight", " against "),
        Loses => ("loses a fight", " against "),
        Ties => ("ties a fight", " against "),
        Fought => ("has fought", " "),
        Moves => ("moves", ""),
        Redeploys | Turn(_) | GameStarts => ("is redeployed", ""),
    };
    let foe = foe.as_ref().map_or(String::new(), |foe| format!("{joint}{}", group("any", foe)));
    let during = if subject.tests.is_empty() { "" } else { " while it " };
    format!("{} {verb}{foe}{during}{}", who("any", subject.who), tests(&subject.tests, " and "))
}

fn edge(edge: Edge) -> &'static str {
    ["at the start of", "at the end of"][edge as usize]
}

fn period(period: Period) -> &'static str {
    ["", " in one turn", " in a row"][period as usize]
}

impl Words<'_> {
    fn tracker(&self, index: u8) -> &Tracker {
        &self.trackers[usize::from(index)]
    }

    /// What follows "for each".
    fn each(&self, amount: &Amount) -> String {
        match amount {
            Amount::Count(figures) => group("", figures).trim_start().into(),
            Amount::Pieces(pieces, figures, halves) => {
                format!("{} {} {}", ground(*pieces), nearness(*halves), group("any", figures))
            }
            Amount::Tally(index) => match self.tracker(*index) {
                Tracker::Counters(name) => format!("{name} counter"),
                Tracker::Deeds(trigger, during) => format!("time{} that {}", period(*during), deed(trigger)),
                _ => String::new(),
            },
            _ => String::new(),
        }
    }

    fn bonus(&self, amount: &Amount, stat: &str) -> String {
        match amount {
            Amount::Fixed(number) => format!("has {number:+} {stat}"),
            Amount::Times(factor, of) => format!("has {factor:+} {stat} for each {}", self.each(of)),
            Amount::Shortfall(number) => format!("has a combat of {number} in place of its own"),
            Amount::FoesLead => "uses its foe's printed combat".into(),
            Amount::AtMost(of, most) => format!("{}, up to {most:+}", self.bonus(of, stat)),
            _ => format!("has +1 {stat} for each {}", self.each(amount)),
        }
    }

    fn compared(&self, amount: &Amount, relation: Relation, number: i16) -> String {
        let limit = relation.to_number(number);
        match amount {
            Amount::Count(one) if one.who.is_one() => {
                let facts = if relation == Relation::AtLeast {
                    one.tests.clone()
                } else {
                    vec![Test::Any(one.tests.clone()).not()]
                };
                format!("{} {}", who("", one.who), tests(&facts, " and "))
            }
            Amount::Count(figures) if (relation, number) == (Relation::Exactly, 0) => {
                format!("there is {}", group("no", figures))
            }
            Amount::Count(figures) => {
                let that = if figures.tests.is_empty() { "" } else { " that " };
                let kind = who(&limit, figures.who).replacen("figure", "figures", 1);
                format!("there are {kind}{that}{}", tests_of_several(&figures.tests))
            }
            Amount::Pieces(pieces, _, halves) => {
                format!("your figures are {} {limit} {}s", nearness(*halves), ground(*pieces))
            }
            Amount::Cards(figures) => {
                let facts =
                    if figures.tests.is_empty() { "are on the table".into() } else { tests_of_several(&figures.tests) };
                format!("figures from {limit} of your cards {facts}")
            }
            Amount::Crowd(halves) => format!("{limit} of your figures are {} the same enemy figure", nearness(*halves)),
            Amount::Victims => format!("you have knocked out a figure from {number} of one opponent's cards"),
            Amount::Turns if relation == Relation::Exactly => format!("it is your turn number {}", number + 1),
            Amount::Turns => format!("you have survived {}", counted(number, "turn")),
            Amount::Winners => "you have won a fight with each of your figure cards".into(),
            Amount::LongestRun => {
                format!("one of your figures wins {} without being knocked out", counted(number, "fight"))
            }
            Amount::Lead(facts) => {
                let which = group("", &Group { who: Who::All(Side::Any), tests: facts.clone() });
                let which = which.replacen("figure", "figures", 1).replacen("that is", "that are", 1);
                match number {
                    ..0 => format!("you have fewer{which} than an opponent"),
                    0 => format!("you have as many{which} as each opponent"),
                    _ => format!("you have at least {number} more{which} than each opponent"),
                }
            }
            Amount::Luck => format!("the result is {limit}"),
            Amount::Tally(index) => match self.tracker(*index) {
                Tracker::Counters(name) => format!("you have {limit} {name} counters"),
                Tracker::Deeds(trigger, during) => {
                    format!("it has happened {}{} that {}", counted(number, "time"), period(*during), deed(trigger))
                }
                Tracker::Turns { edge: when, is_in_a_row, condition } => {
                    let row = if *is_in_a_row { " in a row" } else { "" };
                    format!("{} {number} of your turns{row}, {}", edge(*when), self.condition(condition))
                }
                Tracker::Visits(pieces) => format!("your figures have visited {number} different {}s", ground(*pieces)),
                Tracker::Trips([there, back]) => {
                    let [there, back] = [there, back]
                        .map(|(to, halves)| format!("{} {}", nearness(*halves).replace("touching", "to"), place(to)));
                    let times = if number > 1 { format!(", {number} times") } else { String::new() };
                    format!("a figure gets {there}, then gets back {back}{times}")
                }
            },
            _ => String::new(),
        }
    }

    /// Whether its words end in a part that a plain "and" would run on with.
    fn needs_a_comma(&self, part: &Condition) -> bool {
        match part {
            Condition::Compare(Amount::Tally(index), ..) => {
                matches!(self.tracker(*index), Tracker::Turns { .. } | Tracker::Trips(_))
            }
            _ => matches!(part, Condition::All(_) | Condition::Any(_)),
        }
    }

    fn condition(&self, condition: &Condition) -> String {
        let joined = |parts: &[Condition], word: &str| {
            let comma = if parts.iter().any(|part| self.needs_a_comma(part)) { "," } else { "" };
            parts.iter().map(|part| self.condition(part)).collect::<Vec<_>>().join(&format!("{comma} {word} "))
        };
        match condition {
            Condition::Compare(amount, relation, Amount::Fixed(number)) => self.compared(amount, *relation, *number),
            Condition::EveryPiece(pieces, halves) => {
                format!("you have a figure {} each {}", nearness(*halves), ground(*pieces))
            }
            Condition::EveryVisited(index) if let Tracker::Visits(pieces) = self.tracker(*index) => {
                format!("your figures have visited each {}", ground(*pieces))
            }
            Condition::YourTurn => "it is your turn".into(),
            Condition::Not(inner) if **inner == Condition::YourTurn => "it is not your turn".into(),
            Condition::Not(inner) => format!("it is not so that {}", self.condition(inner)),
            Condition::All(all) => match &all[..] {
                [Condition::At(when), rest @ ..] => format!("{} your turn, {}", edge(*when), joined(rest, "and")),
                _ => joined(all, "and"),
            },
            Condition::Any(any) => joined(any, "or"),
            _ => String::new(),
        }
    }

    fn grant(&self, grant: &Grant) -> String {
        match grant {
            Grant::Combat(amount) => self.bonus(amount, "combat"),
            Grant::Roll(amount) => self.bonus(amount, "to its roll"),
            Grant::Trait(Trait::Ignores(kind)) => {
                format!("ignores {}{}", kind.name(), if *kind == Terrain::Cover { "" } else { "s" })
            }
            Grant::Trait(found) => {
                TRAITS.iter().find(|(_, it, _)| it == found).map_or("has no powers", |(.., words)| words).into()
            }
            Grant::Infinity(number) => format!("counts its infinity as {number}"),
            Grant::Range(halves) => format!("may attack an enemy within {}", length(*halves)),
            Grant::Moves { times, despite_fights: true } => format!("may move {times} times each turn"),
            Grant::Moves { times, .. } => format!("moves {times} cards"),
            Grant::RedeploysAt(to) => format!("may redeploy touching {}", place(to)),
        }
    }

    fn effect(&self, effect: &Effect) -> String {
        let each = |figures| group("each", figures);
        match effect {
            Effect::Choose(figures) => format!("choose {}", group("one", figures)),
            Effect::KnockOut(figures) => format!("knock out {}", each(figures)),
            Effect::Survive => "stay on the table".into(),
            Effect::Redeploy(figures, None) => format!("return {} to your base", each(figures)),
            Effect::Redeploy(figures, Some(at)) => {
                format!("return {} to the table touching {}", each(figures), place(at))
            }
            Effect::Pull(figures) => format!("pull {} into contact", each(figures)),
            Effect::Clear(pieces, halves) => {
                let kinds = pieces.iter().copied().map(ground).collect::<Vec<_>>().join(" or ");
                format!("remove a {kinds} {}", reached(*halves))
            }
            Effect::Mark(figures) => format!("mark {}", each(figures)),
            Effect::Shift { pieces, near, by } => {
                let kinds = pieces.iter().copied().map(ground).collect::<Vec<_>>().join(" or ");
                format!(
                    "move a {kinds}{} up to {}",
                    near.map_or(String::new(), |halves| format!(" {}", reached(halves))),
                    length(*by)
                )
            }
            Effect::RemoveAll(index) => format!("remove all {}s", self.each(&Amount::Tally(*index))),
            Effect::Drop(kind) => format!("place a {} on the spot", kind.name()),
            Effect::Attack(figures, 0) => format!("{} attacks an enemy in contact", each(figures)),
            Effect::Move(figures) => format!("move {} once more if you like", each(figures)),
            Effect::Attack(figures, halves) => format!("{} attacks an enemy within {}", each(figures), length(*halves)),
            Effect::Push(figures, halves) => format!("push {} back {}", each(figures), length(*halves)),
            Effect::Swap(figures) => format!("swap places with {}", each(figures)),
            Effect::Redraw { is_foes } => format!("redraw {} card", if *is_foes { "its foe's" } else { "your" }),
            Effect::ChangeDraw { is_foes, number, adds } => {
                let card = if *is_foes { "its foe's drawn card" } else { "your drawn card" };
                if *adds { format!("add {number:+} to {card}") } else { format!("count {card} as {number}") }
            }
            Effect::SwapDraws => "swap the drawn cards".into(),
            Effect::CountEach(index, amount) => {
                let (number, of) = if let Amount::Times(number, of) = amount { (*number, &**of) } else { (1, amount) };
                format!("gain {} for each {}", counted(number, &self.each(&Amount::Tally(*index))), self.each(of))
            }
            Effect::SkipTurn(Who::All(Side::Friendly)) => "skip your next turn".into(),
            Effect::SkipTurn(Who::All(_)) => "have each opponent skip their next turn".into(),
            Effect::SkipTurn(figure) => format!("have the owner of {} skip their next turn", who("", *figure)),
            Effect::Grant(figures, grant, duration) => {
                let lasts = [
                    "for this fight",
                    "for its next fight",
                    "this turn",
                    "until your next turn",
                    "until the end of its next turn",
                    "until it is knocked out",
                    "until this card is redeployed",
                    "permanently",
                ];
                format!("{} {} {}", each(figures), self.grant(grant), lasts[*duration as usize])
            }
            Effect::Count(index, change) => {
                let counters = counted(change.abs(), &self.each(&Amount::Tally(*index)));
                format!("{} {counters}", if *change > 0 { "gain" } else { "spend" })
            }
            Effect::Flip => "flip a coin".into(),
            Effect::Roll => "roll a die".into(),
            Effect::ExtraTurn => "take another turn".into(),
            Effect::Win => "you win the game".into(),
        }
    }

    fn sentence(&self, Sentence { condition, is_optional, effects }: &Sentence, is_a_coin: bool) -> String {
        let parts = match condition {
            Some(Condition::All(all)) if matches!(all[0].clone().not(), Condition::Did) || all[0] == Condition::Did => {
                vec![all[0].clone(), all[1..].iter().cloned().reduce(Condition::and).unwrap_or(Condition::Did)]
            }
            _ => condition.iter().cloned().collect(),
        };
        let gate = |part: &Condition| match part {
            Condition::Did => "if you do, ".into(),
            Condition::Not(inner) if **inner == Condition::Did => "otherwise, ".into(),
            _ if is_a_coin => format!(
                "if {}, ",
                self.condition(part)
                    .replace("the result is exactly 1", "heads")
                    .replace("the result is exactly 0", "tails")
            ),
            _ => format!("if {}, ", self.condition(part)),
        };
        let offer =
            if matches!(effects[0], Effect::Grant(..) | Effect::Attack(..)) { "you may do this: " } else { "you may " };
        let effects = effects.iter().map(|effect| self.effect(effect)).collect::<Vec<_>>().join(", then ");
        format!("{}{}{effects}", parts.iter().map(gate).collect::<String>(), if *is_optional { offer } else { "" })
    }

    fn script(&self, Script { start, limit, sentences }: &Script) -> String {
        let opening = match start {
            Start::On(Trigger { happening: Happening::Turn(when), subject, .. }) => {
                let whose = if let Who::All(side) = subject.who {
                    ["your", "an opponent's", "each"][side as usize]
                } else {
                    ""
                };
                format!("{} {whose} turn, ", edge(*when))
            }
            Start::On(Trigger { happening: Happening::GameStarts, .. }) => "at the start of the game, ".into(),
            Start::On(trigger) => format!("when {}, ", deed(trigger)),
            Start::Activated { uses_turn } => {
                if *uses_turn { "instead of moving, " } else { "during your turn, " }.into()
            }
        };
        let limit = match limit {
            Limit::None => String::new(),
            Limit::OncePerTurn => "once per turn, ".into(),
            Limit::OncePerGame => "once per game, ".into(),
            Limit::PerGame(times) => format!("{times} times per game, "),
            Limit::EveryOtherTurn => "at most every other turn, ".into(),
        };
        let (mut words, mut is_a_coin) = (format!("{limit}{opening}"), false);
        for (index, sentence) in sentences.iter().enumerate() {
            let said = self.sentence(sentence, is_a_coin);
            words += &match (index, &sentence.condition) {
                (0, _) => said,
                (_, Some(_)) if said.starts_with("otherwise") || said.starts_with("if you do") => {
                    format!(". {}", capitalised(&said))
                }
                _ => format!(". Then {said}"),
            };
            is_a_coin =
                (is_a_coin || sentence.effects.contains(&Effect::Flip)) && !sentence.effects.contains(&Effect::Roll);
        }
        words
    }
}

fn capitalised(words: &str) -> String {
    words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
}

/// One line for each ability.
pub(crate) fn lines_of(text: &CardText, is_base: bool) -> Vec<String> {
    let (words, goal) = (Words { trackers: &text.trackers }, if is_base { Goal::of(text) } else { Goal::Nothing });
    let line = |ability: &Ability| match ability {
        Ability::Win(_) if goal != Goal::Text => goal.to_string(),
        Ability::Win(win) => format!("You win if {}.", words.condition(win)),
        Ability::GoesFirst => "You go first.".into(),
        Ability::Placement { kind, place: from, halves, is_within } => {
            let how = match (halves, is_within) {
                (0, _) => "as close as you can to".into(),
                (_, true) => nearness(*halves),
                _ => format!("at least {} from", length(*halves)),
            };
            format!("Place each {} {how} {}.", ground(Ground { kind: *kind, side: Side::Friendly }), place(from))
        }
        Ability::Size(size) => format!("This figure is {size} mm across."),
        Ability::Script(script) => format!("{}.", capitalised(&words.script(script))),
        Ability::Lasting { figures, grants, condition } => {
            let grants = grants.iter().map(|grant| words.grant(grant)).collect::<Vec<_>>().join(", and ");
            let during =
                condition.as_ref().map_or(String::new(), |condition| format!(", while {}", words.condition(condition)));
            format!("{} {grants}{during}.", capitalised(&group("each", figures)))
        }
    };
    text.abilities.iter().map(line).collect()
}

/// One of the conditions in this text.
pub(crate) fn condition_text(text: &CardText, condition: &Condition) -> String {
    capitalised(&Words { trackers: &text.trackers }.condition(condition))
}

pub(crate) fn way_to_win(team: &Team) -> String {
    let text = &team.texts[CARDS];
    let wins =
        lines_of(text, true).into_iter().zip(&text.abilities).filter(|(_, ability)| matches!(ability, Ability::Win(_)));
    if team.goal == Goal::Text {
        wins.map(|(line, _)| line).collect::<Vec<_>>().join(" ")
    } else {
        team.goal.to_string()
    }
}
