//! A network with one hidden layer, whose first layer is in whole numbers so that its sums can be kept up to date exactly.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::engine::{Description, ZONES};

pub(super) const HIDDEN: usize = 32;
/// Inputs are compared with their last values so many at a time.
pub(super) const BLOCK: usize = 16;
/// A first-layer weight of 1.
pub(super) const WEIGHT_UNIT: f32 = 2048.0;
/// A hidden unit's sum of 1.
pub(super) const SUM_UNIT: f32 = WEIGHT_UNIT * Description::UNIT as f32;
const FORMAT: u8 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Network {
    format: u8,
    /// The game's own.
    pub inputs: usize,
    /// The cards that it knows by name, in order.
    pub names: Vec<String>,
    /// For each two inputs, and each hidden unit, their two weights.
    pub(super) pairs: Vec<[[[i16; 2]; 8]; HIDDEN / 8]>,
    pub(super) biases: [i32; HIDDEN],
    pub(super) outputs: [f32; HIDDEN],
    pub(super) output_bias: f32,
    /// How much the game's own first estimate counts.
    pub(super) trust: f32,
}

impl Network {
    /// One that adds nothing to the game's first estimate.
    pub fn blank(inputs: usize, names: Vec<String>) -> Self {
        let pairs = vec![Default::default(); Self::width_of(inputs, names.len()) / 2];
        Self { format: FORMAT, inputs, names, pairs, biases: [0; _], outputs: [0.0; _], output_bias: 0.0, trust: 1.0 }
    }

    fn width_of(inputs: usize, names: usize) -> usize {
        inputs.saturating_add(ZONES * names + BLOCK - 1) / BLOCK * BLOCK
    }

    /// How many numbers it reads.
    pub(super) fn width(&self) -> usize {
        2 * self.pairs.len()
    }

    #[inline]
    pub(super) fn weight(&mut self, input: usize, unit: usize) -> &mut i16 {
        &mut self.pairs[input / 2][unit / 8][unit % 8][input % 2]
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        pack(self)
    }

    /// `None` if they are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let network: Self = unpack(bytes)?;
        let is_finite = network.outputs.iter().chain([&network.output_bias, &network.trust]).all(|it| it.abs() < 1e6);
        let is_whole = network.width() == Self::width_of(network.inputs, network.names.len());
        (network.format == FORMAT && is_whole && is_finite).then_some(network)
    }

    pub fn to_text(&self) -> String {
        BASE64_STANDARD.encode(self.to_bytes())
    }

    pub fn from_text(text: &str) -> Option<Self> {
        Self::from_bytes(&BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()?)
    }
}

/// In postcard's format, and then the CRC-32 of that.
pub(crate) fn pack(value: &impl Serialize) -> Vec<u8> {
    let bytes = postcard::to_stdvec(value).unwrap_or_default();
    [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

pub(crate) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Option<T> {
    let (bytes, checksum) = packed.split_last_chunk()?;
    (crc32fast::hash(bytes).to_le_bytes() == *checksum).then(|| postcard::from_bytes(bytes).ok())?
}
