mod allocation;
mod calibration;
