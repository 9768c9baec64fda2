//! Reads a planner's network.

use std::sync::Arc;

use crate::policy::{Network, NetworkSource};

/// `shipped` are the game's own networks, and `inputs` is how many it describes a position by.
pub(crate) fn read_network(source: &NetworkSource, shipped: &[&[u8]], inputs: usize) -> Result<Network, String> {
    let network = match source {
        NetworkSource::Shipped(0) => Some(Network::blank(inputs, Vec::new())),
        NetworkSource::Shipped(number) => {
            let bytes = shipped.get(number - 1).ok_or_else(|| format!("this version has no network {number}"))?;
            Network::from_bytes(bytes)
        }
        NetworkSource::Trained(text) => Network::from_text(text),
    };
    let network = network.ok_or("its trained weights are damaged, or were written by a later version")?;
    if network.inputs == inputs { Ok(network) } else { Err("its trained weights are for another game".into()) }
}

/// The networks that one worker has decoded, since it makes its policies anew for every piece of work.
#[derive(Default)]
pub(crate) struct Networks(Vec<(NetworkSource, Arc<Network>)>);

impl Networks {
    pub(super) fn read(
        &mut self,
        source: &NetworkSource,
        shipped: &[&[u8]],
        inputs: usize,
    ) -> Result<Arc<Network>, String> {
        if let Some((_, network)) = self.0.iter().find(|(known, _)| known == source) {
            return Ok(network.clone());
        }
        let network = Arc::new(read_network(source, shipped, inputs)?);
        self.0.push((source.clone(), network.clone()));
        Ok(network)
    }
}
