//! A graph in the JSON of the Eclipse Layout Kernel, and what comes back.
//!
//! Options have their full ids, as the kernel searches all that it has for a short one.

use std::collections::HashMap;

use elkrs::core::engine::RecursiveGraphLayoutEngine;
use elkrs::core::json::{JsonExporter, JsonImporter};
use serde_json::{Value, json};

use super::{Point, Rect};

/// Boxes are drawn this much wider than the kernel makes them, on each side, so that no arrow meets
/// a rounded corner. The spacings below allow for it.
pub(super) const SHOULDER: i32 = 7;
/// From a line to the next thing beside it.
pub(super) const BESIDE_LINE: i32 = SHOULDER + 7;
/// From a superstate's border to the states inside it.
pub(super) const BORDER: i32 = SHOULDER + 10;

/// How much time is spent on a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Boxes are widened and moved until arrows are as short and straight as they can be. The time
    /// grows much faster than the chart.
    Careful,
    Quick,
}

/// A point on a node's border, at which edges end.
pub(super) fn port(id: String, side: &str, (x, y): (i32, i32)) -> Value {
    json!({"id": id, "x": x, "y": y, "layoutOptions": {"org.eclipse.elk.port.side": side}})
}

/// A node of this size, with these ports.
pub(super) fn fixed(id: String, (width, height): (i32, i32), ports: &[Value]) -> Value {
    json!({
        "id": id, "width": width, "height": height, "ports": ports,
        "layoutOptions": {"org.eclipse.elk.portConstraints": "FIXED_POS"},
    })
}

/// A node of at least this size, which is widened where that straightens its edges.
pub(super) fn elastic(id: String, (width, height): (i32, i32)) -> Value {
    json!({"id": id, "layoutOptions": {
        "org.eclipse.elk.nodeSize.constraints": "[PORTS, MINIMUM_SIZE]",
        "org.eclipse.elk.nodeSize.minimum": format!("({width}, {height})"),
        "org.eclipse.elk.layered.nodePlacement.networkSimplex.nodeFlexibility": "NODE_SIZE",
    }})
}

/// A node around others, with this much room at its left and its top.
pub(super) fn around(
    id: String,
    (left, top): (i32, i32),
    children: Vec<Value>,
    effort: Effort,
) -> Value {
    let (placement, tries) = match effort {
        Effort::Careful => ("NETWORK_SIMPLEX", 20),
        Effort::Quick => ("BRANDES_KOEPF", 1),
    };
    let mut node = json!({"id": id, "layoutOptions": {
        "org.eclipse.elk.direction": "DOWN",
        "org.eclipse.elk.padding": format!("[top={top}, left={left}, bottom=6, right={BORDER}]"),
        "org.eclipse.elk.layered.nodePlacement.strategy": placement,
        "org.eclipse.elk.layered.thoroughness": tries,
        "org.eclipse.elk.spacing.nodeNode": 2 * SHOULDER + 8,
        "org.eclipse.elk.spacing.edgeNode": BESIDE_LINE,
        "org.eclipse.elk.spacing.edgeEdge": 12,
        "org.eclipse.elk.spacing.portPort": 12,
        "org.eclipse.elk.layered.spacing.nodeNodeBetweenLayers": 4,
        "org.eclipse.elk.layered.spacing.edgeNodeBetweenLayers": 11,
        "org.eclipse.elk.layered.spacing.edgeEdgeBetweenLayers": 8,
    }});
    if effort == Effort::Quick {
        node["layoutOptions"]["org.eclipse.elk.layered.crossingMinimization.greedySwitch.type"] =
            json!("OFF");
    }
    node["children"] = children.into();
    node
}

/// Where everything went, by id, measured from the root's corner.
#[derive(Default)]
pub(super) struct Placed {
    pub nodes: HashMap<String, Rect>,
    /// An edge's id is its place among those that were given.
    pub edges: HashMap<usize, Vec<Point>>,
}

/// Lays out a root made by [`around`], and edges between nodes or ports anywhere inside it.
pub(super) fn lay_out(mut root: Value, edges: &[[String; 2]], seed: u32) -> Result<Placed, String> {
    let edge = |(id, [from, to]): (usize, &[String; 2])| json!({"id": id.to_string(), "sources": [from], "targets": [to]});
    root["edges"] = edges.iter().enumerate().map(edge).collect();
    root["layoutOptions"]["org.eclipse.elk.algorithm"] = json!("layered");
    root["layoutOptions"]["org.eclipse.elk.hierarchyHandling"] = json!("INCLUDE_CHILDREN");
    root["layoutOptions"]["org.eclipse.elk.randomSeed"] = json!(seed);
    // These are the steps of its `layout_json`, which would take the graph only as text.
    let kernel = elkrs::create_elk();
    let mut graph = JsonImporter::new(&kernel.options).import_graph(&root)?;
    RecursiveGraphLayoutEngine::new(&kernel.algorithms).layout(&mut graph)?;
    let mut placed = Placed::default();
    placed.add(&JsonExporter::new(&kernel.options).export(&graph), [0.0; 2]);
    Ok(placed)
}

impl Placed {
    /// The kernel measures a node from its parent's corner, and an edge from its container's.
    fn add(&mut self, node: &Value, origin: [f64; 2]) {
        let corner = offset(origin, node, ["x", "y"]);
        let rect = Rect::between(pixel(corner), pixel(offset(corner, node, ["width", "height"])));
        self.nodes.insert(node["id"].as_str().unwrap_or_default().to_owned(), rect);
        for edge in items(&node["edges"]) {
            let section = &edge["sections"][0];
            let points = [&section["startPoint"]].into_iter().chain(items(&section["bendPoints"]));
            let points = points.chain([&section["endPoint"]]);
            let points = points.map(|point| pixel(offset(corner, point, ["x", "y"]))).collect();
            self.edges.extend(edge["id"].as_str().and_then(|id| id.parse().ok()).zip(Some(points)));
        }
        items(&node["children"]).for_each(|child| self.add(child, corner));
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn offset([x, y]: [f64; 2], by: &Value, keys: [&str; 2]) -> [f64; 2] {
    let [across, down] = keys.map(|key| by[key].as_f64().unwrap_or_default());
    [x + across, y + down]
}

/// The nudge keeps two sums that are equal but for rounding from falling on either side of a half.
fn pixel(point: [f64; 2]) -> Point {
    let [x, y] = point.map(|length| (length + 0.001).round() as i32);
    Point { x, y }
}
