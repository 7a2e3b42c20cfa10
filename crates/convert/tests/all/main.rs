mod designs;
mod lowering;
mod targets;
