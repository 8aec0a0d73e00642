//! Pictures as pixels.

use tickwood_worlds::{Color, Picture, Shape};
use tiny_skia::Pixmap;

const BLACK: Color = Color::hex(0);
const RED: Color = Color::hex(0xff0000);

/// Draws a world of 50 by 50 units, at two pixels to a unit.
fn draw(shapes: Vec<Shape>) -> Pixmap {
    let mut picture = Picture::new([50.0, 50.0], BLACK);
    picture.shapes = shapes;
    Pixmap::decode_png(&picture.to_png(100).unwrap()).unwrap()
}

fn red(image: &Pixmap, [x, y]: [u32; 2]) -> u8 {
    image.pixel(x, y).unwrap().red()
}

#[test]
fn each_shape_covers_its_place_and_no_other() {
    let center = [10.0, 20.0];
    let color = RED;
    let shapes = [
        Shape::Rect { min: [8.0, 18.0], max: [12.0, 22.0], color },
        Shape::Circle { center, radius: 3.0, color },
        Shape::Ring { center: [20.0, 20.0], radius: 10.0, width: 3.0, color },
        Shape::Line { points: vec![[10.0, 0.0], [10.0, 50.0]], width: 2.0, color },
        Shape::Fan { apex: [10.0, 10.0], rim: vec![[5.0, 30.0], [15.0, 30.0]], color },
        Shape::Dots { points: vec![center], size: 1.0, color },
    ];
    for shape in shapes {
        let image = draw(vec![shape.clone()]);
        assert_eq!((red(&image, [20, 40]), red(&image, [40, 40])), (255, 0), "{shape:?}");
    }
}

#[test]
fn a_field_shades_smoothly_between_its_levels() {
    let min = [0.0, 0.0];
    let max = [50.0, 25.0];
    let levels = vec![0, 255];
    let image = draw(vec![Shape::Field { min, max, columns: 2, levels, color: RED }]);
    assert_eq!([[5, 5], [95, 5], [95, 60]].map(|at| red(&image, at)), [0, 255, 0]);
    assert!((120..140).contains(&red(&image, [50, 5])));
}

#[test]
fn a_label_is_centered_and_a_legend_makes_room_for_itself() {
    let image = draw(vec![Shape::Label { center: [25.0, 25.0], text: "HH".into(), color: RED }]);
    let inked: Vec<_> = (0..100).filter(|&x| red(&image, [x, 50]) > 100).collect();
    assert!(inked[0] >= 42 && inked[0] < 50 && (50..58).contains(inked.last().unwrap()));

    let mut picture = Picture::new([50.0, 50.0], BLACK);
    picture.legend = vec![("first", RED), ("second", RED)];
    let height = |width| Pixmap::decode_png(&picture.to_png(width).unwrap()).unwrap().height();
    assert_eq!((height(400) - 400, height(100) - 100), (34, 60), "one row, then two");
}

#[test]
fn empty_and_impossible_shapes_draw_nothing() {
    let nowhere = [f32::NAN, f32::INFINITY];
    let color = RED;
    let image = draw(vec![
        Shape::Rect { min: [9.0, 9.0], max: [1.0, 1.0], color },
        Shape::Circle { center: nowhere, radius: -1.0, color },
        Shape::Line { points: Vec::new(), width: 1.0, color },
        Shape::Fan { apex: nowhere, rim: Vec::new(), color },
        Shape::Dots { points: vec![nowhere, [-9.0, 1e30]], size: 1.0, color },
        Shape::Field { min: [0.0; 2], max: [9.0; 2], columns: 0, levels: vec![9], color },
        Shape::Label { center: nowhere, text: "é".into(), color },
    ]);
    assert!(image.pixels().iter().all(|pixel| pixel.red() == 0));
}

#[test]
fn an_impossible_size_is_refused() {
    for (size, width) in [([1.0, 1.0], 0), ([1.0, 1.0], u32::MAX), ([0.0, 0.0], 9), ([1.0, 1e9], 9)]
    {
        let error = Picture::new(size, BLACK).to_png(width).unwrap_err();
        assert!(error.to_string().ends_with("each side must be from 1 to 8192"));
    }
}
