//! What a test that drives a real mouse needs to know, since a canvas has no elements to query.

use egui::{Context, FullOutput};
use serde_json::{Map, Value, json};
use tickwood::Severity;

use crate::Studio;

/// The last frame, as a screen reader knows it.
#[derive(Clone, Default)]
struct Widgets {
    /// Where each is, by its name.
    places: Map<String, Value>,
    /// The text of each field.
    fields: Vec<String>,
}

impl egui::Plugin for Widgets {
    fn debug_name(&self) -> &'static str {
        "report"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|it| &it.nodes);
        let place = |(_, node): &(_, egui::accesskit::Node)| {
            let rect = node.bounds()?;
            let name = node.label().or(node.value())?;
            Some((name.into(), json!([rect.x0, rect.y0, rect.x1, rect.y1])))
        };
        self.places = nodes.clone().filter_map(place).collect();
        let fields = nodes.filter(|(_, node)| node.role() == egui::accesskit::Role::TextInput);
        self.fields = fields.filter_map(|(_, node)| Some(node.value()?.into())).collect();
    }
}

impl Studio {
    /// As JSON: where the nodes and the widgets are drawn, and how the world stands.
    pub fn report(&self, context: &Context) -> String {
        context.enable_accesskit();
        let widgets = context.plugin_or_default::<Widgets>().lock().clone();
        let trees = self.editor().document().into_iter().flat_map(|document| document.trees());
        let mut labels = Vec::new();
        for node in trees.flat_map(|tree| tree.nodes()) {
            labels.push(node.label.as_deref().unwrap_or(&node.name));
            labels.extend(node.machine.iter().flat_map(|it| &it.states).map(|it| &*it.name));
        }
        let selected = self.editor().selection().part();
        let is_selected =
            |label: &&&str| selected.is_some() && self.editor().find(label) == selected;
        let selected = labels.iter().find(is_selected).copied();
        let place = |label: &str| {
            let rect = self.editor().node_rect(label)?;
            Some((label.into(), json!([rect.min.x, rect.min.y, rect.max.x, rect.max.y])))
        };
        let world = self.world().map(|world| {
            let branches = world.group(0).into_iter().flat_map(|it| it.program().root().children());
            json!({
                "tick": world.ticks(),
                "checksum": world.checksum().to_string(),
                "branches": branches.map(|node| node.label()).collect::<Vec<_>>(),
                "edits": self.session.as_ref().and_then(|it| it.live_world()).map(|it| &it.edits),
            })
        });
        let nodes: Map<_, _> = labels.into_iter().filter_map(place).collect();
        let report = json!({
            "frame": context.cumulative_frame_nr(),
            "time": context.time(),
            "file": self.files.active().title(),
            "text": self.editor().text(),
            "typed": self.editor().typed(),
            "unsaved": self.files.unsaved().map(|tab| self.files.label(tab)).collect::<Vec<_>>(),
            "errors": self.editor().diagnostics().filter(|it| it.severity() == Severity::Error).count(),
            "selected": selected,
            "has_letters": !crate::fonts::lacks_letters(context, self.editor().text()),
            "is_running": self.session.is_some(),
            "widgets": widgets.places,
            "fields": widgets.fields,
            "nodes": nodes,
            "world": world,
        });
        report.to_string()
    }
}
