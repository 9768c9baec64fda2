//! The lab's errors as exceptions.

use pyo3::prelude::*;
use tiltlab::Error;

pyo3::import_exception!(tiltlab.errors, InputError);
pyo3::import_exception!(tiltlab.errors, OutputError);
pyo3::import_exception!(tiltlab.errors, PlayError);

fn class_of(error: &Error) -> fn(String) -> PyErr {
    match error {
        Error::Input(_) => InputError::new_err,
        Error::Play(_) => PlayError::new_err,
        Error::Resumable { cause, .. } => class_of(cause),
        _ => OutputError::new_err,
    }
}

/// With the text that the command would print.
pub(crate) fn exception(error: Error) -> PyErr {
    class_of(&error)(error.into_problems().to_string().trim_start_matches("error: ").trim_end().into())
}
