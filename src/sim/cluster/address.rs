//! Where a cluster is, and how to reach it.

use std::ffi::OsString;
use std::path::PathBuf;

/// A Dask cluster. Its workers run this program's own file, so its `main` must be [`App::main`](crate::App::main).
#[derive(Clone, Debug)]
pub struct ClusterAddress {
    pub(super) scheduler: String,
    pub(super) python: Option<OsString>,
    pub(super) ca_file: Option<PathBuf>,
    pub(super) cert: Option<PathBuf>,
    pub(super) key: Option<PathBuf>,
}

impl ClusterAddress {
    /// That of its scheduler, such as `tcp://10.0.0.1:8786`.
    pub fn new(scheduler: &str) -> Self {
        Self { scheduler: scheduler.into(), python: None, ca_file: None, cert: None, key: None }
    }

    /// The Python that has Dask, if it is not `python3`.
    #[must_use]
    pub fn python(self, python: impl Into<OsString>) -> Self {
        Self { python: Some(python.into()), ..self }
    }

    /// For a `tls://` cluster: the authority's certificate, yours, and your key if it is in a file of its own.
    #[must_use]
    pub fn tls(self, ca_file: PathBuf, cert: PathBuf, key: Option<PathBuf>) -> Self {
        Self { ca_file: Some(ca_file), cert: Some(cert), key, ..self }
    }
}

/// The Python that the lab runs within, and the extension module that it is.
#[derive(Clone, Debug)]
pub struct Host {
    /// It has the cluster's Dask, unless the address names another.
    pub python: OsString,
    /// The workers get this in place of a program.
    pub module: PathBuf,
}
