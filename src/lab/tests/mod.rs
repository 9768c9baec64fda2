mod allocation;
mod calibration;
mod coverage;
mod world;
