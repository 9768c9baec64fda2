//! What a person needs to play: prompts, reasons, a story without secrets, and the sandbox.

mod offers;
mod prompts;
mod refusals;
mod sandbox;
mod secrets;
