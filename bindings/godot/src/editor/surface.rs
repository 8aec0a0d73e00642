//! An egui context whose screen is a Godot control.

use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{
    Context, CursorIcon, Event, Key, OutputCommand, Popup, Pos2, RawInput, Rect, Theme, Ui,
    ViewportId, pos2, vec2,
};
use godot::global::{Key as GodotKey, MouseButton};
use godot::prelude::*;

use super::fonts::Fallbacks;
use super::input::{Input, is_for_editing};
use super::painter::{Painter, vector};
use super::textures::Textures;

/// How the control stands on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    size: Vector2,
    /// From the control's coordinates to the pixels that it is drawn on.
    to_pixels: Transform2D,
    /// The control's units in one of egui's points.
    scale: f32,
    opacity: f32,
    dark: bool,
}

impl Default for Placement {
    fn default() -> Self {
        let to_pixels = Transform2D::IDENTITY;
        Self { size: Vector2::ZERO, to_pixels, scale: 1.0, opacity: 1.0, dark: true }
    }
}

impl Placement {
    fn pixels_per_point(&self) -> f32 {
        let stretch = self.to_pixels.a.length().max(self.to_pixels.b.length());
        (stretch * self.scale).clamp(0.25, 8.0)
    }

    /// From points to the control's coordinates. Text is sharp only if it starts on a whole pixel.
    fn transform(&self) -> Transform2D {
        let to_whole_pixel = self.to_pixels.origin.round() - self.to_pixels.origin;
        let is_invertible = self.to_pixels.determinant().is_normal();
        let shift =
            is_invertible.then(|| self.to_pixels.affine_inverse().basis_xform(to_whole_pixel));
        Transform2D::IDENTITY
            .scaled(Vector2::splat(self.scale))
            .translated(shift.unwrap_or_default())
    }
}

/// The inside of the addon's `surface.gd`. Not for use by games.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct TickwoodSurface {
    #[init(val = new_context())]
    context: Context,
    #[init(val = Instant::now())]
    start: Instant,
    placement: Placement,
    input: Input,
    is_focused: bool,
    /// When egui wants its next frame, counted from `start`.
    due: Duration,
    painter: Option<Painter>,
    textures: Textures,
    fallbacks: Fallbacks,
    shapes: Vec<ClippedShape>,
    /// Whether `shapes` or the textures differ from what is painted.
    needs_paint: bool,
    /// The last key that was pressed, until a frame has had it.
    pressed: Option<Key>,
    took_key: bool,
    cursor: CursorIcon,
    caret: Option<Rect>,
    copied: Option<String>,
}

fn new_context() -> Context {
    let context = Context::default();
    for theme in [Theme::Dark, Theme::Light] {
        context.set_style_of(theme, tickwood_editor::style(theme));
    }
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context
}

impl TickwoodSurface {
    /// The context, for a change that the next frame is to show.
    pub fn wake(&mut self) -> &Context {
        self.request_frame();
        &self.context
    }

    /// A rectangle of egui's, in the control's coordinates.
    pub fn to_control(&self, rect: Rect) -> Rect2 {
        let scale = self.placement.scale;
        Rect2::from_position_end(vector(rect.min) * scale, vector(rect.max) * scale)
    }

    fn to_points(&self, position: Vector2) -> Pos2 {
        pos2(position.x, position.y) / self.placement.scale
    }

    fn raw_input(&self) -> RawInput {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_max(Pos2::ZERO, self.to_points(self.placement.size))),
            time: Some(self.start.elapsed().as_secs_f64()),
            focused: self.is_focused,
            system_theme: Some(Theme::from_dark_mode(self.placement.dark)),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.placement.pixels_per_point());
        input
    }

    /// Runs a frame. [`paint`](Self::paint) shows it.
    pub fn run(&mut self, mut show: impl FnMut(&mut Ui)) {
        let input = RawInput { events: self.input.take(), ..self.raw_input() };
        let context = &self.context;
        let pressed = self.pressed.take();
        let is_busy = context.egui_wants_keyboard_input() || Popup::is_any_open(context);
        let mut is_consumed = false;
        let output = context.run_ui(input, |ui| {
            let is_there = |ui: &Ui| pressed.is_some_and(|key| ui.input(|it| it.key_pressed(key)));
            let was_there = is_there(ui);
            show(ui);
            is_consumed |= was_there && !is_there(ui);
        });
        let held = self.input.modifiers();
        let is_shortcut = held.command || pressed.is_some_and(is_function_key);
        self.took_key = is_consumed
            || is_busy && !is_shortcut
            || pressed.is_some_and(|key| is_for_editing(key, held));

        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        self.due = self.start.elapsed().saturating_add(delay.unwrap_or(Duration::MAX));
        // With nothing new to show, Godot's editor can stay asleep.
        self.needs_paint |=
            self.textures.apply(output.textures_delta) || self.shapes != output.shapes;
        self.shapes = output.shapes;
        self.cursor = output.platform_output.cursor_icon;
        self.caret = output.platform_output.ime.map(|ime| ime.cursor_rect);
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied = Some(text);
            }
        }
        if self.fallbacks.find(&self.context, &self.shapes) {
            self.request_frame();
        }
    }

    /// Lets `work` use the context while the control is hidden.
    pub fn run_hidden(&mut self, work: impl FnOnce(&Context, &RawInput)) {
        let mut input = self.raw_input();
        input.viewports.entry(ViewportId::ROOT).or_default().occluded = Some(true);
        _ = self.context.run_logic(&input, |context| work(context, &input));
        self.request_frame();
    }
}

fn is_function_key(key: Key) -> bool {
    (Key::F1..=Key::F35).contains(&key)
}

#[godot_api]
impl TickwoodSurface {
    #[func]
    fn attach(&mut self, canvas_item: Rid, material: Gd<Resource>) {
        self.painter = Some(Painter::new(canvas_item, material));
    }

    #[func]
    fn place(
        &mut self,
        size: Vector2,
        to_pixels: Transform2D,
        scale: f32,
        opacity: f32,
        dark: bool,
    ) {
        let now = Placement { size, to_pixels, scale: scale.max(0.1), opacity, dark };
        let before = std::mem::replace(&mut self.placement, now);
        if let Some(painter) = self.painter.as_mut().filter(|_| before != now) {
            painter.place(now.transform(), opacity);
        }
        let looks = |it: Placement| (it.size, it.scale, it.pixels_per_point(), it.dark);
        if looks(before) != looks(now) {
            self.request_frame();
        }
    }

    #[func]
    pub fn request_frame(&mut self) {
        self.due = Duration::ZERO;
    }

    #[func]
    fn wants_frame(&self) -> bool {
        !self.input.is_empty() || self.start.elapsed() >= self.due
    }

    #[func]
    fn get_frame_count(&self) -> i64 {
        self.context.cumulative_frame_nr() as i64
    }

    #[func]
    fn paint(&mut self) {
        let Some(painter) = &mut self.painter else { return };
        if std::mem::take(&mut self.needs_paint) {
            let primitives =
                self.context.tessellate(self.shapes.clone(), self.context.pixels_per_point());
            painter.paint(&primitives, &mut self.textures);
        }
    }

    /// A `Control.CursorShape`.
    #[func]
    fn get_cursor_shape(&self) -> i32 {
        use CursorIcon as Icon;
        use godot::classes::input::CursorShape as Shape;
        let shape = match self.cursor {
            Icon::Text | Icon::VerticalText => Shape::IBEAM,
            Icon::PointingHand | Icon::Grab => Shape::POINTING_HAND,
            Icon::Crosshair | Icon::Cell => Shape::CROSS,
            Icon::Grabbing => Shape::DRAG,
            Icon::Copy | Icon::Alias => Shape::CAN_DROP,
            Icon::NoDrop | Icon::NotAllowed => Shape::FORBIDDEN,
            Icon::Move | Icon::AllScroll => Shape::MOVE,
            Icon::ResizeHorizontal | Icon::ResizeColumn => Shape::HSIZE,
            Icon::ResizeEast | Icon::ResizeWest => Shape::HSIZE,
            Icon::ResizeVertical | Icon::ResizeRow => Shape::VSIZE,
            Icon::ResizeNorth | Icon::ResizeSouth => Shape::VSIZE,
            Icon::Help => Shape::HELP,
            _ => Shape::ARROW,
        };
        shape.ord()
    }

    /// Whether a text field takes the keys.
    #[func]
    fn is_typing(&self) -> bool {
        self.is_focused && self.caret.is_some()
    }

    #[func]
    fn get_caret(&self) -> Rect2 {
        self.caret.map(|caret| self.to_control(caret)).unwrap_or_default()
    }

    /// What was copied since the last call, or nothing.
    #[func]
    fn take_copied(&mut self) -> String {
        self.copied.take().unwrap_or_default()
    }

    /// Whether the key that the last frame had was the editor's, and should go no further.
    #[func]
    fn took_key(&self) -> bool {
        self.took_key
    }
}

#[godot_api(secondary)]
impl TickwoodSurface {
    #[func]
    fn set_focused(&mut self, is_focused: bool) {
        if std::mem::replace(&mut self.is_focused, is_focused) != is_focused {
            self.input.set_modifiers(0);
            self.input.push(Event::WindowFocused(is_focused));
        }
    }

    /// Does what a click elsewhere would: it ends typing, and closes menus.
    #[func]
    fn leave(&mut self) {
        self.wake().memory_mut(|memory| memory.stop_text_input());
        Popup::close_all(&self.context);
    }

    #[func]
    fn set_modifiers(&mut self, mask: i64) {
        self.input.set_modifiers(mask as u64);
    }

    #[func]
    fn move_mouse(&mut self, position: Vector2) {
        self.input.push(Event::PointerMoved(self.to_points(position)));
    }

    #[func]
    fn lose_mouse(&mut self) {
        if !self.context.input(|input| input.pointer.any_down()) {
            self.input.push(Event::PointerGone);
        }
    }

    #[func]
    fn set_button(&mut self, button: MouseButton, pressed: bool, position: Vector2, factor: f32) {
        self.input.mouse_button(button, pressed, self.to_points(position), factor);
    }

    #[func]
    fn pan(&mut self, delta: Vector2) {
        self.input.scroll(-vec2(delta.x, delta.y));
    }

    #[func]
    fn magnify(&mut self, factor: f32) {
        self.input.push(Event::Zoom(factor));
    }

    #[func]
    fn press_key(&mut self, code: GodotKey, unicode: u32) {
        self.pressed = self.input.press_key(code, char::from_u32(unicode));
    }

    #[func]
    fn release_key(&mut self, code: GodotKey) {
        self.input.release_key(code);
    }

    /// `selection` is the start and the length of the part that is being chosen.
    #[func]
    fn compose(&mut self, text: String, selection: Vector2i) {
        let letters = text.chars().count();
        let place = |index: i32| usize::try_from(index).unwrap_or(0).min(letters);
        let active = place(selection.x)..place(selection.x.saturating_add(selection.y.max(0)));
        self.input.compose(text, active);
    }

    #[func]
    fn cut(&mut self) {
        self.input.push(Event::Cut);
    }

    #[func]
    fn copy(&mut self) {
        self.input.push(Event::Copy);
    }

    #[func]
    fn paste(&mut self, text: String) {
        if !text.is_empty() {
            self.input.push(Event::Paste(text.replace("\r\n", "\n")));
        }
    }
}
