mod allocation;
mod calibration;
mod coverage;
mod fixtures;
mod planning;
mod world;
