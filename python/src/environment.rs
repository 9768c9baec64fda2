//! Games that write into NumPy's arrays.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use tiltlab::embedding::{Environment, EnvironmentSettings, Layout, Outputs};
use tiltlab::{App, CancelToken};

use crate::errors::{InputError, exception};
use crate::sets::OpenSet;
use crate::waiting::{Teller, interruptibly};

/// As [`Outputs`] lists them.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArray2<'py, i16>,
    PyReadwriteArray2<'py, i8>,
    PyReadwriteArray1<'py, i8>,
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, bool>,
);

/// Its name, start, shape and columns.
type Block = (&'static str, usize, Vec<usize>, Vec<&'static str>);
/// An observation, and its mask.
type Seen<'py> = (Bound<'py, PyArray1<i16>>, Bound<'py, PyArray1<i8>>);

#[pyclass(module = "tiltlab._native")]
pub(crate) struct Games(Box<dyn Environment>);

impl Games {
    fn advance(
        &mut self,
        py: Python<'_>,
        mut arrays: Arrays<'_>,
        work: impl FnOnce(&mut dyn Environment, Outputs, &CancelToken) -> Result<(), String> + Send,
    ) -> PyResult<()> {
        let out = Outputs {
            observations: arrays.0.as_slice_mut()?,
            masks: arrays.1.as_slice_mut()?,
            seats: arrays.2.as_slice_mut()?,
            rewards: arrays.3.as_slice_mut()?,
            terminated: arrays.4.as_slice_mut()?,
            truncated: arrays.5.as_slice_mut()?,
        };
        let games = &mut *self.0;
        let done = if games.is_slow() {
            interruptibly(py, |cancel, _: Teller<()>| work(games, out, cancel), |_, ()| Ok(()))?
        } else {
            py.detach(|| work(games, out, &CancelToken::default()))
        };
        done.map_err(InputError::new_err)
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        set: &OpenSet,
        decks: Vec<String>,
        opponent: Option<String>,
        seat: Option<usize>,
        games: usize,
        restarts: bool,
        threads: usize,
    ) -> PyResult<Self> {
        let settings = EnvironmentSettings { decks, opponent, seat, games, restarts, threads };
        App::with_built_in_games().environment(&set.0, &settings).map(Self).map_err(exception)
    }

    #[getter]
    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn layouts(&self) -> [Vec<Block>; 2] {
        let blocks = |layout: &Layout| {
            layout.blocks.iter().map(|it| (it.name, it.start, it.shape.clone(), it.columns.into())).collect()
        };
        self.0.layouts().map(blocks)
    }

    fn reset(&mut self, py: Python<'_>, seed: Option<u64>, out: Arrays<'_>) -> PyResult<()> {
        self.advance(py, out, |games, out, cancel| games.reset(seed, out, cancel))
    }

    fn step(&mut self, py: Python<'_>, actions: PyReadonlyArray1<'_, i64>, out: Arrays<'_>) -> PyResult<()> {
        // A copy, since other threads may write to the array meanwhile.
        let actions = actions.as_array().to_vec();
        self.advance(py, out, |games, out, cancel| games.step(&actions, out, cancel))
    }

    fn sample(&mut self, py: Python<'_>, mut out: PyReadwriteArray1<'_, i64>) -> PyResult<()> {
        let actions = out.as_slice_mut()?;
        py.detach(|| self.0.sample(actions)).map_err(InputError::new_err)
    }

    fn observe<'py>(&self, py: Python<'py>, game: usize, seat: usize) -> PyResult<Seen<'py>> {
        let (observation, mask) = self.0.observe(game, seat).map_err(InputError::new_err)?;
        Ok((observation.into_pyarray(py), mask.into_pyarray(py)))
    }

    fn sight(&self, game: usize, seat: usize) -> PyResult<String> {
        Ok(serde_json::json!(self.0.sight(game, seat).map_err(InputError::new_err)?).to_string())
    }
}
