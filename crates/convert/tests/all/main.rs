mod arm_round_trip;
mod designs;
mod lowering;
mod pulumi_export;
mod targets;
