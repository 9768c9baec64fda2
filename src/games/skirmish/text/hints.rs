//! What to suggest for a sentence that is not understood.

pub(crate) const FIGURE_EXAMPLES: [&str; 20] = [
    "+1 combat when attacking.",
    "+1 combat while touching cover.",
    "+1 combat for each friendly figure within 1 card.",
    "Friendly figures within 1 card have +1 combat.",
    "Enemies touching this have -1 combat.",
    "Wins ties.",
    "Treat an enemy's infinity as 0.",
    "Draws 2 cards and uses the higher.",
    "Once per game, redraw.",
    "May move again after winning a fight.",
    "May move twice each turn.",
    "Ignores walls.",
    "Can't move.",
    "May attack a figure within 1 card.",
    "When this is knocked out, knock out the figure that it fought.",
    "Once per game, when this would be knocked out, it survives.",
    "When this wins a fight, you may redeploy one of your knocked-out figures.",
    "When this wins a fight, it gets +1 combat until it is knocked out.",
    "May redeploy touching any friendly figure.",
    "Instead of moving, swap places with a friendly figure.",
];

pub(crate) const BASE_EXAMPLES: [&str; 13] = [
    "Knock out 4 enemy figures.",
    "Start your turn with 1 figure touching an enemy base.",
    "Start your turn with 2 figures within 1 card of an enemy base.",
    "Start 3 turns in a row with the only figures within 1 card of the centre.",
    "Touch all of your flags at once.",
    "Win a combat with each of your figure cards.",
    "Redeploy 4 times.",
    "Survive 20 turns.",
    "Win if you have 2 figures within 1 card of the centre at the start of your turn.",
    "You win if you win 3 fights in a row.",
    "Touch an enemy base, then get that figure back to your base.",
    "Your figures have +1 combat while touching this base.",
    "When one of your figures is knocked out, put a counter on this base.",
];

/// Words for what Skirmish lacks.
pub(super) const MISSING: [(&str, &str); 8] = [
    (
        "carry|carries|carried|carrying",
        "figures cannot carry terrain; write \"Touch your flag, then get that figure back to your base.\"",
    ),
    ("anywhere", "text cannot put a figure on any spot; say what it must touch, or let it move again"),
    ("ever|previous", "text cannot look back at earlier turns; use a counter to remember"),
    ("defence|defense|armor|armour", "a figure has only its combat; write \"+1 combat when defending\""),
    ("damage|health|wound|wounds|heal|heals", "figures have no health; a fight knocks them out"),
    ("sight|visible|facing|behind", "nothing has a facing or a line of sight; speak of a distance"),
    ("inch|inches|cm", "distances in text are in cards"),
    ("hand|discard|deck", "a hand always holds the same four cards"),
];
