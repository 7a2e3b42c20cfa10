mod designs;
mod lowering;
mod pulumi_export;
mod targets;
