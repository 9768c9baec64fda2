//! A report's folder on disk: its inputs, its manifest, and how it is claimed and written.

mod folder;
mod inputs;
mod manifest;
mod resume;
mod stored_run;

pub(crate) use self::folder::{CHECKPOINT, PATCHED_SET, ReportFolder, TRAINED_FILE};
pub(crate) use self::inputs::{
    INPUTS, Inputs, bot_path, for_excel, in_folder, is_stored_set, stored_set, stored_set_in,
};
pub(crate) use self::manifest::{Manifest, MatchupRecorder, Status, Timing};
pub(crate) use self::resume::{Earlier, SetToday};
pub(crate) use self::stored_run::StoredRun;
