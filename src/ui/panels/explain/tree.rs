//! The tree of calls.

use eframe::egui::{self, Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, accesskit::Role, vec2};

use crate::editor::Action;
use crate::editor::modes::Replay;
use crate::grouped;
use crate::lesson::{CallTree, Node};
use crate::solve::textbook::Machine;
use crate::ui::style::{self, colour, font};
use crate::ui::{Actions, widgets};

const ROW_HEIGHT: f32 = 36.0;
const NODE_HEIGHT: f32 = 22.0;
const DIGIT_WIDTH: f32 = 7.6;

pub(super) fn show(ui: &mut Ui, machine: &Machine, height: f32, actions: &mut Actions) {
    let tree = CallTree::of(machine);
    widgets::section(
        ui,
        &match tree.left_out {
            0 => "Calls so far".into(),
            _ => format!("The latest of {} calls", grouped(machine.calls())),
        },
    );
    let board = machine.board();
    let digits = |length: fn(&Node, &Machine) -> usize| {
        tree.nodes.iter().map(|node| length(node, machine)).max().unwrap_or(0) as f32
    };
    let node_width = 16.0 + DIGIT_WIDTH * digits(|node, machine| machine.board().text_at(node.call.pos).len()).max(2.0);
    let pitch =
        node_width + 12.0 + 7.0 * digits(|node, _| node.call.result.map_or(0, |result| result.to_string().len()));

    let scroll = egui::ScrollArea::both().id_salt("calls").auto_shrink(false).animated(false);
    scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
        let size = vec2(pitch * tree.columns as f32, ROW_HEIGHT * tree.rows as f32);
        let (rect, _) = ui.allocate_exact_size(size.max(vec2(ui.available_width(), 0.0)), Sense::hover());
        let place = |node: &Node| {
            let corner =
                vec2((rect.width() - size.x) / 2.0 + pitch * node.column + 3.0, ROW_HEIGHT * node.row as f32 + 3.0);
            Rect::from_min_size(rect.min + corner, vec2(node_width, NODE_HEIGHT))
        };
        // It follows the replay, and between steps it stays where the user has scrolled it.
        let state = (machine.algorithm().to_string(), machine.steps());
        let id = ui.scope_id().with("followed");
        let latest = || tree.nodes.iter().max_by_key(|node| node.call.step);
        if ui.data(|data| data.get_temp(id)).as_ref() != Some(&state)
            && let Some(followed) = tree.current.map(|current| &tree.nodes[current]).or_else(latest)
        {
            ui.data_mut(|data| data.insert_temp(id, state));
            ui.scroll_to_rect(place(followed).expand2(vec2(pitch, ROW_HEIGHT)), None);
        }
        for node in &tree.nodes {
            if let Some(parent) = node.parent {
                let ends = [place(&tree.nodes[parent]).center_bottom(), place(node).center_top()];
                ui.painter().line_segment(ends, (1.2, colour(style::theme(ui).edge.mix(style::theme(ui).muted, 0.3))));
            }
        }
        for (index, node) in tree.nodes.iter().enumerate() {
            if ui.is_rect_visible(place(node).expand(pitch)) {
                let label = board.text_at(node.call.pos);
                if call(ui, node, place(node), &label, tree.current == Some(index)).clicked() {
                    actions.push(Action::Replay(Replay::Seek(node.call.step)));
                }
            }
        }
    });
}

fn call(ui: &Ui, Node { call, .. }: &Node, rect: Rect, label: &str, is_current: bool) -> egui::Response {
    let theme = style::theme(ui);
    let response = ui.interact(rect, ui.scope_id().with(call.step), Sense::CLICK);
    let outcome = match call.result {
        Some(result) if call.is_memo_hit => format!("the memo gave {result}"),
        Some(result) => format!("it gave {result}"),
        None => "it has not returned".into(),
    };
    let description = format!("Call on {label} at step {}: {outcome}", grouped(call.step));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, &description));
    let fill = match call.result {
        _ if call.is_memo_hit => theme.panel.mix(theme.good, 0.18),
        Some(_) => theme.control,
        None => theme.ribbon,
    };
    let outline = match (is_current || response.hovered(), call.is_memo_hit) {
        (true, _) => Stroke::new(2.0, colour(theme.cursor)),
        (false, true) => Stroke::new(1.5, colour(theme.good)),
        (false, false) => Stroke::NONE,
    };
    ui.painter().rect(rect, if call.is_memo_hit { 11 } else { 5 }, colour(fill), outline, StrokeKind::Inside);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font(12.0, true), colour(theme.text));
    if let Some(result) = call.result {
        ui.painter().text(
            rect.right_center() + vec2(3.0, 0.0),
            Align2::LEFT_CENTER,
            result,
            font(11.0, false),
            colour(theme.good),
        );
    }
    response.on_hover_text(description)
}
