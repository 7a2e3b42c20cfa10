mod designs;
mod import;
mod lowering;
mod provider_export;
mod pulumi_export;
mod pulumi_import;
mod snapshots;
mod targets;
