//! Fits a network to samples, by Adam. It adds and multiplies in one fixed order, so every processor gets the same bytes.

use serde::{Deserialize, Serialize};

use super::judge::worth_of_odds;
use super::lessons::Lessons;
use super::network::{HIDDEN, Network, SUM_UNIT, WEIGHT_UNIT};
use super::self_play::{Position, Sample, Samples};
use crate::engine::{BotRng, Chance, Description, Stream};

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
const DECAY: f32 = 0.01;
const LEAST_TRUST: f32 = 0.3;
/// With this limit no sum overflows.
const MOST_WEIGHT: f32 = 3.9;
/// A first estimate beyond this is sure enough, and would only jolt the trust in it.
const MOST_ESTIMATE: f32 = 6.0;

type Row = [f32; HIDDEN];
/// The rows after those of the inputs. The last holds the output's bias and the trust.
const BIASES: usize = 0;
const OUTPUTS: usize = 1;
const SCALARS: usize = 2;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Learner {
    shape: Network,
    rows: Vec<Row>,
    /// Running means of each gradient, and of its square.
    moments: Vec<[Row; 2]>,
    /// What those means have still to forget of their start at 0.
    youth: [f32; 2],
}

#[inline(always)]
fn add_times(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, number) in sum.iter_mut().zip(row) {
        *sum += number * factor;
    }
}

impl Learner {
    /// Starts from what a network knows, and makes room for these names. Hidden units that it does not use get random
    /// weights, so that they have something to learn from.
    pub fn new(mut start: Network, names: Vec<String>, rng: &mut BotRng) -> Self {
        let shape = Network::blank(start.inputs, names);
        let (width, zones) = (shape.width(), crate::engine::ZONES);
        let mut rows = vec![[0.0; HIDDEN]; width + SCALARS + 1];
        let same_input = |input: usize| match input.checked_sub(shape.inputs) {
            None => Some(input),
            Some(named) => {
                let name = shape.names.get(named / zones)?;
                Some(shape.inputs + zones * start.names.iter().position(|known| known == name)? + named % zones)
            }
        };
        let sources: Vec<Option<usize>> = (0..width).map(same_input).collect();
        let spread = 0.6 / (shape.inputs.max(16) as f32).sqrt();
        for unit in 0..HIDDEN {
            let is_used = start.outputs[unit] != 0.0;
            for (row, source) in rows.iter_mut().zip(&sources) {
                row[unit] = match *source {
                    _ if !is_used => spread * (rng.pick(2001) as f32 / 1000.0 - 1.0),
                    Some(input) => f32::from(*start.weight(input, unit)) / WEIGHT_UNIT,
                    None => 0.0,
                };
            }
            rows[width + BIASES][unit] = if is_used { start.biases[unit] as f32 / SUM_UNIT } else { 0.3 };
            rows[width + OUTPUTS][unit] = if is_used { start.outputs[unit] } else { [0.02, -0.02][unit % 2] };
        }
        rows[width + SCALARS][..2].copy_from_slice(&[start.output_bias, start.trust]);
        Self { shape, moments: vec![[[0.0; HIDDEN]; 2]; rows.len()], rows, youth: [1.0; 2] }
    }

    /// Whether it could have come from the same start as `other`.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.shape == other.shape && self.rows.len() == other.rows.len() && self.moments.len() == other.rows.len()
    }

    pub fn network(&self) -> Network {
        let (mut network, (inputs, rest)) = (self.shape.clone(), self.rows.split_at(self.shape.width()));
        for (input, row) in inputs.iter().enumerate() {
            for (unit, weight) in row.iter().enumerate() {
                *network.weight(input, unit) = (weight * WEIGHT_UNIT + 0.5_f32.copysign(*weight)) as i16;
            }
        }
        let (biases, [output_bias, trust, ..]) = (rest[BIASES].map(|bias| (bias * SUM_UNIT) as i32), rest[SCALARS]);
        (network.biases, network.outputs) = (biases, rest[OUTPUTS]);
        (network.output_bias, network.trust) = (output_bias, trust);
        network
    }

    /// Goes through the samples in a random order.
    pub fn learn(&mut self, samples: &[Samples], lessons: Lessons, rng: &mut BotRng) {
        let Lessons { contrast, passes, batch, rate, .. } = lessons;
        let mut all: Vec<(&[(u16, i16)], &Sample)> = Vec::new();
        for Samples { inputs, positions } in samples {
            all.extend(positions.iter().map(|sample| (&inputs[..], sample)));
        }
        let mut means = vec![0.0; self.shape.width()];
        for &(input, value) in all.iter().flat_map(|(inputs, sample)| &inputs[sample.position.inputs.clone()]) {
            means[usize::from(input)] += f32::from(value);
        }
        means.iter_mut().for_each(|sum| *sum /= f32::from(Description::UNIT) * all.len().max(1) as f32);
        let mut gradient = vec![[0.0; HIDDEN]; self.rows.len()];
        for _ in 0..passes {
            rng.shuffle(Stream::DICE, &mut all);
            for batch in all.chunks(batch) {
                batch.iter().for_each(|(inputs, sample)| self.add_sample(inputs, sample, contrast, &mut gradient));
                self.step(&mut gradient, &means, rate);
            }
        }
    }

    /// The error of one position says little of which of two actions is better, since it is mostly that of what they
    /// share. So where a coin chose between two, what differs between them takes more of the blame.
    #[inline]
    fn add_sample(&self, inputs: &[(u16, i16)], sample: &Sample, contrast: f32, gradient: &mut [Row]) {
        let (width, Sample { position, target, forgone }) = (self.shape.width(), sample);
        let (hidden, [output_bias, trust, ..]) = (self.hidden(inputs, position), self.rows[width + SCALARS]);
        let log_odds = hidden.iter().zip(&self.rows[width + OUTPUTS]).map(|(unit, weight)| unit * weight).sum::<f32>();
        let error = worth_of_odds(log_odds + output_bias + trust * position.estimate) as f32 - target.clamp(-1.5, 1.5);
        let Some(forgone) = forgone else { return self.blame(inputs, position, &hidden, error, gradient) };
        self.blame(inputs, position, &hidden, (1.0 + contrast) * error, gradient);
        self.blame(inputs, forgone, &self.hidden(inputs, forgone), -contrast * error, gradient);
    }

    #[inline]
    fn hidden(&self, inputs: &[(u16, i16)], position: &Position) -> Row {
        let mut sums = self.rows[self.shape.width() + BIASES];
        for &(input, value) in &inputs[position.inputs.clone()] {
            add_times(&mut sums, &self.rows[usize::from(input)], f32::from(value) / f32::from(Description::UNIT));
        }
        sums.map(|sum| sum.max(0.0))
    }

    #[inline]
    fn blame(&self, inputs: &[(u16, i16)], position: &Position, hidden: &Row, error: f32, gradient: &mut [Row]) {
        let (width, outputs) = (self.shape.width(), &self.rows[self.shape.width() + OUTPUTS]);
        let blame: Row = std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
        for &(input, value) in &inputs[position.inputs.clone()] {
            add_times(&mut gradient[usize::from(input)], &blame, f32::from(value) / f32::from(Description::UNIT));
        }
        add_times(&mut gradient[width + BIASES], &blame, 1.0);
        add_times(&mut gradient[width + OUTPUTS], hidden, error);
        gradient[width + SCALARS][0] += error;
        gradient[width + SCALARS][1] += error * position.estimate.clamp(-MOST_ESTIMATE, MOST_ESTIMATE);
    }

    /// Steps as if each input were measured from its mean, which keeps the weights from all pulling on the bias. It
    /// leaves the gradient at 0.
    fn step(&mut self, gradient: &mut [Row], means: &[f32], rate: f32) {
        let width = self.shape.width();
        self.youth =
            [self.youth[0] * MOMENTUM, self.youth[1] * MEMORY].map(|left| if left < 1e-6 { 0.0 } else { left });
        let rate = rate * (1.0 - self.youth[1]).sqrt() / (1.0 - self.youth[0]);
        let (blame, mut bias_shift) = (gradient[width + BIASES], [0.0; HIDDEN]);
        let decay = DECAY * rate;
        for (index, (row, [first, second])) in self.rows.iter_mut().zip(&mut self.moments).enumerate() {
            let (mut slopes, mean) = (std::mem::take(&mut gradient[index]), means.get(index).copied().unwrap_or(0.0));
            add_times(&mut slopes, &blame, -mean);
            let decay = if index < width { decay } else { 0.0 };
            for unit in 0..HIDDEN {
                // The small terms keep these from decaying into subnormal numbers, which are very slow.
                first[unit] = MOMENTUM * first[unit] + (1.0 - MOMENTUM) * slopes[unit] + 1e-20;
                second[unit] = MEMORY * second[unit] + (1.0 - MEMORY) * slopes[unit] * slopes[unit] + 1e-20;
                let change = -rate * first[unit] / (second[unit].sqrt() + 1e-3) - decay * row[unit];
                row[unit] += change;
                bias_shift[unit] -= mean * change;
            }
            if index < width {
                *row = row.map(|weight| weight.clamp(-MOST_WEIGHT, MOST_WEIGHT));
            }
        }
        add_times(&mut self.rows[width + BIASES], &bias_shift, 1.0);
        // The first estimate is what ends a stand-off, and what is left to go by far from anything that was learned.
        let trust = &mut self.rows[width + SCALARS][1];
        *trust = trust.max(LEAST_TRUST);
    }
}
