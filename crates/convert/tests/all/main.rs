mod designs;
mod import;
mod lowering;
mod pulumi_export;
mod pulumi_import;
mod targets;
mod provider_export;
