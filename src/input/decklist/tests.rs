use proptest::prelude::*;

use super::*;

fn read(text: &[u8]) -> (Option<Vec<String>>, String) {
    let names = ["Reef", "Brine Eel", "3 Moons", "7 Seas", "Seas", "Unit #9", "X Ray"];
    let cards = names.map(|name| Arc::new(Card::invent(name, &[])));
    let mut problems = Problems::default();
    let slots = read_decklist(text, &Origin::file("deck.txt"), &cards, &mut problems);
    (slots.map(|slots| slots.iter().map(|card| card.name.clone()).collect()), problems.render(false))
}

#[test]
fn every_way_to_write_four_copies() {
    for line in [
        "4 Reef",
        "4x Reef",
        "x4 Reef",
        "Reef x4",
        "4\tReef",
        "4 Reef (CORE) 12",
        "4 x reef # why",
        "Reef × 4",
        "4 REEF // why",
        "Reef: 4",
        "2 Reef\n\n2 Reef",
        "Deck\nAliens: 20\n4 Reef\nTotal Cards: 4",
        "\u{feff}4 Reef\r\n",
        "Reef (CORE) x4",
    ] {
        assert_eq!(read(line.as_bytes()), (Some(vec!["Reef".to_owned(); 4]), String::new()), "{line}");
    }
}

#[test]
fn a_line_without_a_count_keeps_its_first_word() {
    let read = read(b"Brine Eel\n3 Moons\n2 3 Moons\n1 Unit #9 # note\n1 X Ray").0.unwrap();
    assert_eq!(read, ["Brine Eel", "3 Moons", "3 Moons", "3 Moons", "Unit #9", "X Ray"]);
}

#[test]
fn a_sideboard_is_left_out_with_a_note() {
    let (cards, notes) = read(b"1 Reef\nSideboard (3)\nAliens: 3\n3 Brine Eel");
    assert_eq!(cards.unwrap(), ["Reef"]);
    assert!(notes.contains("deck.txt:4: the sideboard is left out"), "{notes}");
}

#[test]
fn doubtful_lines_are_all_refused() {
    let (cards, errors) = read(b"7 Seas\n2 Brine Ele\nReef (4)\n-1 Reef\nReeff: 4");
    assert_eq!(cards, None);
    assert_eq!(errors.matches("error:").count(), 5, "{errors}");
    assert!(errors.contains("write `1x 7 Seas` or `7x Seas`") && errors.contains("did you mean `Brine Eel`?"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_input_gives_a_deck_or_an_error(
        text in "((Reef|7|Seas|x|×|#|//|\\(|\\)|:|,| |\n|Sideboard|99999999999999999999|\\PC)){0,30}",
        bytes in any::<Vec<u8>>(),
    ) {
        for input in [text.as_bytes(), &bytes] {
            let (cards, errors) = read(input);
            prop_assert!(cards.is_some() || errors.contains("error:"));
        }
    }
}
