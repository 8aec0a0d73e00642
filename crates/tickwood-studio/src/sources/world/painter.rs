//! Draws a world's picture.

use egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions,
    Vec2, pos2,
};
use tickwood_worlds::{Color, Picture, Point, Shape};

pub fn color(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// Where the world lies on the screen.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub origin: Pos2,
    /// Points per world unit.
    pub scale: f32,
}

impl Viewport {
    pub fn screen(self, point: Point) -> Pos2 {
        self.origin + Vec2::from(point) * self.scale
    }

    pub fn world(self, position: Pos2) -> Point {
        ((position - self.origin) / self.scale).into()
    }

    fn rect(self, min: Point, max: Point) -> Rect {
        Rect::from_min_max(self.screen(min), self.screen(max))
    }

    fn width(self, width: f32) -> f32 {
        (width * self.scale).max(1.0)
    }
}

/// The textures of a picture's heat maps, kept from frame to frame.
#[derive(Default)]
pub struct Textures(Vec<TextureHandle>);

impl Textures {
    /// Call this whenever the picture is a new one.
    pub fn update(&mut self, context: &egui::Context, picture: &Picture) {
        for (index, image) in picture.shapes.iter().filter_map(image).enumerate() {
            match self.0.get_mut(index) {
                Some(texture) => texture.set(image, TextureOptions::LINEAR),
                None => self.0.push(context.load_texture("field", image, TextureOptions::LINEAR)),
            }
        }
    }
}

fn image(shape: &Shape) -> Option<ColorImage> {
    let Shape::Field { columns, levels, color: full, .. } = shape else { return None };
    let rows = levels.len().checked_div(*columns)?;
    let shades: Vec<_> = (0..=255).map(|it| color(*full).gamma_multiply_u8(it)).collect();
    let pixels = levels[..rows * columns].iter().map(|&level| shades[usize::from(level)]);
    Some(ColorImage::new([*columns, rows], pixels.collect()))
}

pub fn paint(painter: &Painter, picture: &Picture, textures: &Textures, viewport: Viewport) {
    painter.rect_filled(viewport.rect([0.0; 2], picture.size), 0, color(picture.background));
    let mut textures = textures.0.iter();
    for shape in &picture.shapes {
        if let Shape::Field { min, max, columns: 1.., .. } = *shape
            && let Some(texture) = textures.next()
        {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), viewport.rect(min, max), whole, Color32::WHITE);
        } else if let Shape::Label { center, text, color: ink } = shape {
            let font = FontId::proportional(11.0);
            painter.text(viewport.screen(*center), Align2::CENTER_CENTER, text, font, color(*ink));
        } else {
            painter.add(figure(shape, viewport, painter.clip_rect()));
        }
    }
}

fn figure(shape: &Shape, viewport: Viewport, clip: Rect) -> egui::Shape {
    let mut mesh = Mesh::default();
    match *shape {
        // A mesh has no soft edge, which would show as a seam between neighbors.
        Shape::Rect { min, max, color: fill } => {
            mesh.add_colored_rect(viewport.rect(min, max), color(fill))
        }
        Shape::Circle { center, radius, color: fill } => {
            return egui::Shape::circle_filled(
                viewport.screen(center),
                radius * viewport.scale,
                color(fill),
            );
        }
        Shape::Ring { center, radius, width, color: ink } => {
            let stroke = (viewport.width(width), color(ink));
            return egui::Shape::circle_stroke(
                viewport.screen(center),
                radius * viewport.scale,
                stroke,
            );
        }
        Shape::Line { ref points, width, color: ink } => {
            let points = points.iter().map(|&point| viewport.screen(point)).collect();
            return egui::Shape::line(points, (viewport.width(width), color(ink)));
        }
        Shape::Fan { apex, ref rim, color: fill } => {
            for &point in [apex].iter().chain(rim) {
                mesh.colored_vertex(viewport.screen(point), color(fill));
            }
            (1..rim.len() as u32).for_each(|index| mesh.add_triangle(0, index, index + 1));
        }
        Shape::Dots { ref points, size, color: fill } => {
            let size = Vec2::splat((size * viewport.scale).max(1.0));
            let centers = points.iter().map(|&point| viewport.screen(point));
            for center in centers.filter(|&center| clip.contains(center)) {
                mesh.add_colored_rect(Rect::from_center_size(center, size), color(fill));
            }
        }
        _ => {}
    }
    mesh.into()
}
