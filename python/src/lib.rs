//! `tiltlab._native`, on which the Python package is written. `tiltlab/_native.pyi` describes it.

mod ask;
mod environment;
mod errors;
mod functions;
mod sets;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use tiltlab::App;
use tiltlab::embedding::Host;

/// The interpreter, and this module's file.
type HostPaths = (OsString, PathBuf);

fn hosted_app(host: Option<HostPaths>) -> App {
    let mut app = App::with_built_in_games();
    if let Some((python, module)) = host {
        app.set_host(Host { python, module });
    }
    app
}

/// The whole command line. Returns its exit code.
#[pyfunction(name = "main", signature = (words, host = None))]
fn command(py: Python<'_>, words: Vec<OsString>, host: Option<HostPaths>) -> u8 {
    py.detach(|| hosted_app(host).main_with(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_class::<ask::Outcome>()?;
    module.add_function(wrap_pyfunction!(ask::ask, module)?)?;
    module.add_class::<environment::Games>()?;
    module.add_class::<sets::OpenSet>()?;
    module.add_function(wrap_pyfunction!(sets::files_for_sheet, module)?)
}
