//! A report's folder on disk: its inputs, its manifest, and how it is claimed and written.

mod files;
mod folder;
mod inputs;
mod manifest;
mod replacement;
mod resume;
mod stored_job;
mod stored_run;

pub(crate) use self::files::is_part_of;
pub(crate) use self::folder::{PATCHED_SET, RECORDINGS, ReportFolder, TRAINED_FILE};
pub(crate) use self::inputs::{
    INPUTS, Inputs, bot_path, for_excel, in_folder, is_stored_set, read_json, stored_set, stored_set_in,
};
pub(crate) use self::manifest::{Manifest, MatchupRecorder, Status, Timing};
pub(crate) use self::replacement::{CHECKPOINT, replaced_by};
pub(crate) use self::resume::{Earlier, SetToday};
pub(crate) use self::stored_run::StoredRun;
