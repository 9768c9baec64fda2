#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| tiltlab::fuzz::card_text(input));
