#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| tiltlab::fuzz::skirmish_text(input));
