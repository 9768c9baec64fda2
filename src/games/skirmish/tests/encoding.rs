//! Views and actions as numbers.

use super::generator;
use crate::engine::Deal;
use crate::games::tests::encoding::check_numbers;

#[test]
fn each_legal_action_has_its_own_number_and_no_secret_reaches_an_observation() {
    let counts: Vec<_> = (0..40).map(|seed| check_numbers(&generator::game(seed).0, Deal::new(seed, 0))).collect();
    let [legal, unnumbered] = [0, 1].map(|part| counts.iter().map(|count| count[part]).sum::<usize>());
    assert!(legal > 10_000);
    assert_eq!(unnumbered, 0);
}
