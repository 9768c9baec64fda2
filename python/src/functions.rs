//! Python functions as bots.

use std::sync::{Arc, OnceLock};

use numpy::IntoPyArray;
use pyo3::prelude::*;
use tiltlab::embedding::{Chooser, Decision};

/// The first exception of any of a call's bots, with its traceback.
pub(crate) type Failure = Arc<OnceLock<PyErr>>;

/// `function` takes the parts of a [`Decision`], with JSON as text.
pub(crate) fn chooser(function: Py<PyAny>, failure: Failure) -> Chooser {
    Arc::new(move |Decision { table, question, observation, numbers }| {
        let question = question.to_string();
        Python::attach(|py| {
            let parts = (table, question, observation.into_pyarray(py), numbers.into_pyarray(py));
            function.call1(py, parts).and_then(|choice| choice.extract::<usize>(py)).map_err(|error| {
                let message = error.to_string();
                let _ = failure.set(error);
                message
            })
        })
    })
}
