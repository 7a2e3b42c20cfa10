//! What the app asks, and what the worker answers. Files travel beside a message, as bytes.

use aks_spec::{Map, Path, Spec, link::Shared};

use crate::{Action, View};

/// Everything about the open design that an answer can depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub spec: Spec,
    pub baseline: Option<Spec>,
    pub today: String,
    /// The address of the page, which links start with.
    pub site: String,
    /// The region's data, sent only when it differs from what this worker last got.
    pub region_file: Option<String>,
}

/// A panel or a job, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ask {
    pub name: String,
    pub subject: Option<Path>,
    pub options: Map,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// The names of the files beside the message.
    pub names: Vec<String>,
    /// The choice among several clusters.
    pub cluster: Option<String>,
    pub purpose: Purpose,
    /// The user has read what an addition would replace, and wants it all the same.
    pub agreed: bool,
}

/// What imported files are to become.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Design,
    Baseline,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Render(Scene, Vec<Ask>),
    /// The job of an [`Action::Ask`].
    Run(Scene, Ask),
    Import(Scene, Import),
    OpenLink(String),
    Help,
}

/// Something to say beside a field: a gap in the export, or the impact of a change.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub path: Path,
    /// `error`, `warning` or `good`.
    pub tone: String,
    pub label: String,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Response {
    /// A view for each panel asked for, in order.
    Rendered(Vec<View>, Vec<Mark>),
    Act(Action),
    /// The name to save the file beside the message under.
    File(String),
    /// How far an import has come. Its answer is still to follow.
    Progress(String),
    /// A question about the import: a view that chooses the option `cluster` or `agreed`.
    Choice(View),
    /// A whole design, to open as a new draft, and the report if it was imported.
    Opened(Shared, View),
    /// The open design and its baseline after an addition or a comparison, and the report.
    Amended(Spec, Option<Spec>, View),
    /// The help of each of the design's `fields_at_any_depth`.
    Help(Vec<String>),
    Failed(String),
}

wire_struct!(Scene {
    spec,
    baseline,
    today,
    site,
    region_file
});
wire_struct!(Ask {
    name,
    subject,
    options
});
wire_struct!(Import {
    names,
    cluster,
    purpose,
    agreed
});
wire_struct!(Shared {
    spec,
    baseline,
    name,
    tool
});
wire_enum!(Purpose { Design, Baseline });
wire_struct!(Mark {
    path,
    tone,
    label,
    reason
});
wire_enum!(Request { Render(scene, panels), Run(scene, job), Import(scene, import), OpenLink(link), Help });
wire_enum!(Response {
    Rendered(views, marks),
    Act(action),
    File(name),
    Progress(text),
    Choice(view),
    Opened(shared, report),
    Amended(spec, baseline, report),
    Help(texts), Failed(message),
});
