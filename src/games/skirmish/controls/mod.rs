//! What a person needs to play: prompts, free moves with their reasons, and the sandbox.

mod fitting;
mod free_moves;
mod offers;
mod prompts;
mod reasons;
mod sandbox;
