//! Draws egui's meshes with the `RenderingServer`.

use egui::epaint::{ClippedPrimitive, Mesh, Primitive};
use egui::{Color32, Pos2};
use godot::classes::RenderingServer;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::prelude::*;

use super::textures::Textures;

/// A canvas item can have only one clip rectangle, so each mesh gets one of its own under `root`.
pub struct Painter {
    root: Rid,
    items: Vec<Rid>,
    /// A material that blends premultiplied alpha, which is what egui's colors have.
    material: Gd<Resource>,
    /// The textures that the items draw with.
    in_use: Vec<Gd<Resource>>,
}

impl Painter {
    pub fn new(parent: Rid, material: Gd<Resource>) -> Self {
        let mut server = RenderingServer::singleton();
        let root = server.canvas_item_create();
        server.canvas_item_set_parent(root, parent);
        // Behind the nodes that a game puts into the control.
        server.canvas_item_set_draw_index(root, -1);
        Self { root, items: Vec::new(), material, in_use: Vec::new() }
    }

    /// `transform` leads from egui's points to the parent's coordinates. The parent fades by
    /// `opacity`, which Godot applies to alpha alone.
    pub fn place(&mut self, transform: Transform2D, opacity: f32) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_transform(self.root, transform);
        server.canvas_item_set_modulate(self.root, Color::from_rgb(opacity, opacity, opacity));
    }

    /// Replaces all that it has drawn.
    pub fn paint(&mut self, primitives: &[ClippedPrimitive], textures: &mut Textures) {
        let mut server = RenderingServer::singleton();
        self.items.iter().for_each(|&item| server.canvas_item_clear(item));
        self.in_use.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = textures.get(mesh.texture_id).filter(|_| !mesh.is_empty()) else {
                continue;
            };
            let item = self.item(self.in_use.len());
            let clip = Rect2::from_position_end(vector(clip_rect.min), vector(clip_rect.max));
            server.canvas_item_set_custom_rect_ex(item, true).rect(clip).done();
            server.canvas_item_set_clip(item, true);
            add_mesh(item, mesh, texture.get_rid());
            self.in_use.push(texture);
        }
    }

    fn item(&mut self, index: usize) -> Rid {
        if index == self.items.len() {
            let mut server = RenderingServer::singleton();
            let item = server.canvas_item_create();
            server.canvas_item_set_parent(item, self.root);
            server.canvas_item_set_draw_index(item, index as i32);
            server.canvas_item_set_material(item, self.material.get_rid());
            server.canvas_item_set_default_texture_filter(item, CanvasItemTextureFilter::LINEAR);
            self.items.push(item);
        }
        self.items[index]
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        self.items.iter().chain([&self.root]).for_each(|&item| server.free_rid(item));
    }
}

fn add_mesh(item: Rid, mesh: &Mesh, texture: Rid) {
    // A packed array is filled much faster from a slice than element by element.
    let indices: Vec<_> = mesh.indices.iter().map(|&index| index as i32).collect();
    let points: Vec<_> = mesh.vertices.iter().map(|it| vector(it.pos)).collect();
    let colors: Vec<_> = mesh.vertices.iter().map(|it| color(it.color)).collect();
    let uvs: Vec<_> = mesh.vertices.iter().map(|it| vector(it.uv)).collect();
    RenderingServer::singleton()
        .canvas_item_add_triangle_array_ex(item, &indices.into(), &points.into(), &colors.into())
        .uvs(&uvs.into())
        .texture(texture)
        .done();
}

pub fn vector(point: Pos2) -> Vector2 {
    Vector2::new(point.x, point.y)
}

fn color(color: Color32) -> Color {
    Color::from_rgba8(color.r(), color.g(), color.b(), color.a())
}
