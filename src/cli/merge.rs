//! `merge`: one report from the shards of a command.

use std::collections::BTreeMap;
use std::path::Path;

use super::args::Merge;
use super::execute::{begin, publish};
use super::inputs::Inputs;
use super::manifest::{Manifest, Registrar};
use super::out::{CHECKPOINT, Out};
use super::{Exit, refusal, settle};
use crate::input::names::and_list;
use crate::input::{Origin, Problems};
use crate::sim::{Journal, Shard, Stored};

struct Part {
    name: String,
    shard: Shard,
    engine: u32,
    inputs: Inputs,
    journal: Journal,
}

fn read_part(folder: &Path) -> Result<Part, Problems> {
    let (manifest, name) = (Manifest::read(folder)?, folder.display().to_string());
    manifest.warn_of_engine(folder);
    let shard = manifest.shard.ok_or_else(|| refusal(format!("{name} is a whole report, not a shard"), ""))?;
    let journal =
        Journal::open(&folder.join(CHECKPOINT)).map_err(|error| refusal(format!("cannot read {name}: {error}"), ""))?;
    Ok(Part { name, shard, engine: manifest.engine, inputs: Inputs::read(folder, &manifest)?, journal })
}

fn check_parts(parts: &[Part], problems: &mut Problems) {
    let (first, mut by_index) = (&parts[0], BTreeMap::new());
    let mut refuse = |message: String| _ = problems.error(&Origin::default(), message);
    for Part { name, shard, engine, inputs, .. } in parts {
        let count = (shard.count != first.shard.count).then(|| "the number of shards".into());
        if let Some(what) =
            first.inputs.difference(inputs).or(count).or_else(|| (*engine != first.engine).then(|| "the engine".into()))
        {
            refuse(format!("{name} does not match {}: {what} differs", first.name));
        } else if let Some(other) = by_index.insert(shard.index, name) {
            refuse(format!("shard {}/{} is given twice: {other} and {name}", shard.index, shard.count));
        }
    }
    let missing = (1..=first.shard.count).filter(|index| !by_index.contains_key(index));
    let mut missing: Vec<String> = missing.map(|index| format!("{index}/{}", first.shard.count)).collect();
    if missing.len() > 20 {
        let more = missing.drain(19..).count();
        missing.push(format!("{more} more"));
    }
    match &missing[..] {
        [] => {}
        [one] => refuse(format!("shard {one} is missing")),
        many => refuse(format!("shards {} are missing", and_list(many))),
    }
}

pub(super) fn merge(Merge { shards, output }: &Merge) -> Exit {
    let parts = shards.iter().map(|folder| read_part(folder)).collect::<Result<Vec<_>, _>>()?;
    let mut problems = Problems::default();
    check_parts(&parts, &mut problems);
    let inputs = settle(Some(parts[0].inputs.clone()), problems)?;

    let mut stored =
        Stored { shards: parts.into_iter().map(|part| (part.name, part.shard, part.journal)).collect(), round: 0 };
    let mut manifest = Manifest::new(inputs.job.seed, None);
    let summary = inputs
        .lab()
        .answer(&mut Registrar { runner: &mut stored, manifest: &mut manifest })
        .map_err(|why| refusal(why, ""))?;
    let out = Out::claim(output.out.as_deref())?;
    if shards.iter().any(|shard| shard.canonicalize().ok() == out.path.canonicalize().ok()) {
        return Err(refusal(format!("{} is one of the shards", out.path.display()), "give another --out"));
    }
    begin(&out, &mut manifest, &inputs, output)?;
    publish(&out, &mut manifest, &inputs, &summary, output)
}
