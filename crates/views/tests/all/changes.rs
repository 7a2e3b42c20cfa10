//! The Changes panel.

use aks_protocol::Panel;
use aks_spec::{Date, Edit, Map, Path, Spec, check::Context, sample};
use aks_views::{Action, Input, View, render};

fn view(baseline: &Spec, spec: &Spec, target: &str) -> View {
    let (context, options) = (
        Context::on(Date::new(2027, 1, 2)),
        Map::from([("target", target.into())]),
    );
    let input = Input {
        spec,
        baseline: Some(baseline),
        context: &context,
        subject: None,
        options: &options,
    };
    render(Panel::Changes, &input).unwrap()
}

fn resized() -> Spec {
    let size = Edit::Set(
        Path::of("nodePools").index(1).key("vmSize"),
        "Standard_D8ds_v5".into(),
    );
    sample::base().with(&[size, Edit::Set(Path::of("cluster.tags.note"), "<b>".into())])
}

#[test]
fn the_impact_follows_the_chosen_tool() {
    let shown = |target| view(&sample::base(), &resized(), target).html;
    assert!(
        shown("bicep").contains(">Refused<")
            && shown("bicep").contains(r#"value="bicep" selected"#)
    );
    assert!(
        shown("terraform").contains(">Replaces the pool<")
            && shown("terraform").contains("Safe route.")
    );
    assert!(shown("terraform").contains("&lt;b&gt;"));
}

#[test]
fn one_change_or_all_can_be_reverted() {
    let (baseline, spec) = (sample::base(), resized());
    let reverted: Vec<_> = view(&baseline, &spec, "arm")
        .actions
        .iter()
        .filter_map(|action| match action {
            Action::Edit(edits) => Some(view(&baseline, &spec.with(edits), "arm").html),
            _ => None,
        })
        .map(|html| html.matches("data-change").count())
        .collect();
    assert_eq!(reverted, [0, 1, 1]);
}
