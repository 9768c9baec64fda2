//! Sets from folders and from tables.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use tiltlab::embedding::SheetBasis;
use tiltlab::{App, CheckedSet, SetSource};

use crate::errors::exception;

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// A set that has been read and checked.
#[pyclass(frozen, module = "tiltlab._native")]
pub(crate) struct OpenSet(pub CheckedSet);

#[pymethods]
impl OpenSet {
    /// `files` are those of a set that has no folder.
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        files: Option<Files>,
        changes: Vec<String>,
        skip_unread: bool,
    ) -> PyResult<Self> {
        let mut app = App::with_built_in_games();
        if let Some(files) = files {
            app.add_set(path.to_string_lossy().into(), files);
        }
        let source = SetSource::new(path).with(changes).skip_unread(skip_unread);
        py.detach(|| app.open_source(&source)).map(Self).map_err(exception)
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.0.game()
    }

    #[getter]
    fn doubts(&self) -> String {
        self.0.warnings().to_string()
    }

    fn sheet(&self) -> Vec<u8> {
        self.0.sheet()
    }
}

#[derive(FromPyObject)]
pub(crate) enum Basis<'py> {
    Game(String),
    Like(Bound<'py, OpenSet>),
}

#[pyfunction]
pub(crate) fn files_for_sheet(
    sheet: Vec<u8>,
    basis: Basis<'_>,
    decks: Option<Vec<(String, String)>>,
) -> PyResult<Files> {
    let basis = match &basis {
        Basis::Game(game) => SheetBasis::Game(game),
        Basis::Like(set) => SheetBasis::Like(&set.get().0),
    };
    App::with_built_in_games().files_for_sheet(sheet, basis, decks).map_err(exception)
}
