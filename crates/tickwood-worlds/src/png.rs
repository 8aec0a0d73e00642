//! Draws a [`Picture`] as a PNG, with its legend underneath.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, Rect,
    SpreadMode, Stroke, Transform,
};

use crate::{Color, Picture, Point, Shape, WorldError};

const GLYPH: [f32; 2] = [get_raster_width(FontWeight::Regular, RasterHeight::Size16) as f32, 16.0];
const LEGEND_ROW: f32 = 26.0;
const MARGIN: f32 = 12.0;
const LARGEST: f32 = 8192.0;

impl Picture {
    /// The bytes of a PNG file that is `width` pixels wide. Neither side may pass 8,192 pixels.
    pub fn to_png(&self, width: u32) -> Result<Vec<u8>, WorldError> {
        let scale = width as f32 / self.size[0];
        let [right, bottom] = [width as f32, (self.size[1] * scale).round()];
        let places = self.legend_places(right);
        let height = bottom + places.last().map_or(0.0, |[_, y]| y + LEGEND_ROW / 2.0 + 4.0);
        let fits = [right, bottom, height].iter().all(|side| (1.0..=LARGEST).contains(side));
        let Some(pixels) = fits.then(|| Pixmap::new(width, height as u32)).flatten() else {
            return Err(WorldError::Setting(format!(
                "cannot draw {width} by {height} pixels: each side must be from 1 to {LARGEST}"
            )));
        };
        let mut canvas = Canvas { pixels, scale };
        canvas.pixels.fill(skia(self.background));
        self.shapes.iter().for_each(|shape| _ = canvas.draw(shape));

        canvas.scale = 1.0;
        canvas.rect([0.0, bottom], [right, height], Color::hex(0x0d1017));
        for (&(name, color), [x, y]) in self.legend.iter().zip(places) {
            let center = [x + 6.0, bottom + y];
            canvas.draw(&Shape::Circle { center, radius: 6.0, color });
            canvas.text([x + 18.0, bottom + y - GLYPH[1] / 2.0], name, Color::hex(0xd5dae5));
        }
        canvas.pixels.encode_png().map_err(|error| WorldError::Setting(error.to_string()))
    }

    /// The left middle of each entry of the legend, wrapped to `width`.
    fn legend_places(&self, width: f32) -> Vec<Point> {
        let mut next = [MARGIN, 4.0 + LEGEND_ROW / 2.0];
        let place = |(name, _): &(&str, Color)| {
            let length = 18.0 + name.len() as f32 * GLYPH[0];
            if next[0] > MARGIN && next[0] + length > width - MARGIN {
                next = [MARGIN, next[1] + LEGEND_ROW];
            }
            let place = next;
            next[0] += length + 20.0;
            place
        };
        self.legend.iter().map(place).collect()
    }
}

struct Canvas {
    pixels: Pixmap,
    /// Pixels to a world unit.
    scale: f32,
}

impl Canvas {
    /// `None` for a shape that has no area, which draws nothing.
    fn draw(&mut self, shape: &Shape) -> Option<()> {
        match *shape {
            Shape::Rect { min, max, color } => self.rect(min, max, color)?,
            Shape::Circle { center: [x, y], radius, color } => {
                self.fill(&PathBuilder::from_circle(x, y, radius)?, color);
            }
            Shape::Ring { center: [x, y], radius, width, color } => {
                self.stroke(&PathBuilder::from_circle(x, y, radius)?, width, color);
            }
            Shape::Line { ref points, width, color } => {
                self.stroke(&polyline(*points.first()?, &points[1..])?, width, color);
            }
            Shape::Fan { apex, ref rim, color } => self.fill(&polyline(apex, rim)?, color),
            Shape::Dots { ref points, size, color } => self.dots(points, size, color),
            Shape::Field { min, max, columns, ref levels, color } => {
                self.field(self.snapped(min, max)?, columns, levels, color)?;
            }
            Shape::Label { center: [x, y], ref text, color } => {
                let half = text.chars().count() as f32 * GLYPH[0] / 2.0;
                self.text([x * self.scale - half, y * self.scale - GLYPH[1] / 2.0], text, color);
            }
        }
        Some(())
    }

    /// On whole pixels, so that rectangles that touch show no seam.
    fn snapped(&self, min: Point, max: Point) -> Option<Rect> {
        let [left, top, right, bottom] =
            [min[0], min[1], max[0], max[1]].map(|edge| (edge * self.scale).round());
        Rect::from_ltrb(left, top, right, bottom)
    }

    fn rect(&mut self, min: Point, max: Point, color: Color) -> Option<()> {
        let paint = Paint { anti_alias: false, ..paint(color) };
        self.pixels.fill_rect(self.snapped(min, max)?, &paint, Transform::identity(), None);
        Some(())
    }

    fn fill(&mut self, path: &Path, color: Color) {
        let zoom = Transform::from_scale(self.scale, self.scale);
        self.pixels.fill_path(path, &paint(color), FillRule::Winding, zoom, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, color: Color) {
        let line_cap = LineCap::Round;
        let line_join = LineJoin::Round;
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        let zoom = Transform::from_scale(self.scale, self.scale);
        self.pixels.stroke_path(path, &paint(color), &stroke, zoom, None);
    }

    fn dots(&mut self, points: &[Point], size: f32, color: Color) {
        let side = (size * self.scale).round().clamp(1.0, 64.0);
        for point in points {
            let [left, top] = point.map(|it| (it * self.scale - side / 2.0).round());
            for index in 0..(side * side) as u32 {
                let [x, y] = [index % side as u32, index / side as u32];
                self.blend([left + x as f32, top + y as f32], color, 255);
            }
        }
    }

    fn field(&mut self, area: Rect, columns: usize, levels: &[u8], color: Color) -> Option<()> {
        let rows = levels.len().checked_div(columns)?;
        let mut image = Pixmap::new(columns.try_into().ok()?, rows.try_into().ok()?)?;
        for (pixel, &level) in image.pixels_mut().iter_mut().zip(levels) {
            let tint = color.alpha(mix(0, color.0[3], level));
            *pixel = skia(tint).to_color_u8().premultiply();
        }
        let [wide, high] = [area.width() / columns as f32, area.height() / rows as f32];
        let stretch = Transform::from_row(wide, 0.0, 0.0, high, area.x(), area.y());
        let shader =
            Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, stretch);
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        self.pixels.fill_rect(area, &paint, Transform::identity(), None);
        Some(())
    }

    /// Writes from a top left corner given in pixels.
    fn text(&mut self, corner: Point, text: &str, color: Color) {
        let [left, top] = corner.map(f32::round);
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        for (index, letter) in text.chars().enumerate() {
            let Some(glyph) = raster(letter).or_else(|| raster('?')) else { continue };
            for (y, row) in glyph.rows().enumerate() {
                for (x, &ink) in row.iter().enumerate() {
                    let at = [left + index as f32 * GLYPH[0] + x as f32, top + y as f32];
                    self.blend(at, color, ink);
                }
            }
        }
    }

    fn blend(&mut self, [x, y]: Point, Color(color): Color, coverage: u8) {
        let width = self.pixels.width();
        let height = self.pixels.height();
        if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            let start = 4 * (y as usize * width as usize + x as usize);
            let pixel = &mut self.pixels.data_mut()[start..];
            let share = mix(0, color[3], coverage);
            for (old, new) in pixel.iter_mut().zip([color[0], color[1], color[2], 255]) {
                *old = mix(*old, new, share);
            }
        }
    }
}

/// Goes `share` 255ths of the way from `old` to `new`.
fn mix(old: u8, new: u8, share: u8) -> u8 {
    let [old, new, share] = [old, new, share].map(u32::from);
    ((old * (255 - share) + new * share + 127) / 255) as u8
}

fn polyline([x, y]: Point, rest: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn skia(Color([red, green, blue, alpha]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia(color));
    paint
}
