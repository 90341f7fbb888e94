//! Saves a picture as SVG or PNG.

use std::path::Path;

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};
use solver_engine::picture::Picture;

use crate::files::{Output, extension};

/// Twice the size on screen is sharp in print, unless that makes more pixels than this.
const MAX_PIXELS: f64 = 32e6;

pub fn can_save(path: &Path) -> bool {
    matches!(extension(path).as_str(), "svg" | "png")
}

pub fn save(output: &Output, picture: &Picture) -> Result<()> {
    let is_png = extension(output.path()) == "png";
    Ok(output.save(if is_png { to_png(picture)? } else { picture.to_svg().into_bytes() })?)
}

fn to_png(picture: &Picture) -> Result<Vec<u8>> {
    // The font is built in, so that a picture is the same on a machine with none installed.
    let mut options = usvg::Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    let tree = usvg::Tree::from_str(&picture.to_svg(), &options)?;
    let (width, height) = picture.size();
    let scale = (MAX_PIXELS / (width * height)).sqrt().min(2.0);
    let mut canvas =
        tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
            .context("the picture has no area")?;
    canvas.fill(tiny_skia::Color::WHITE);
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale as f32, scale as f32),
        &mut canvas.as_mut(),
    );
    Ok(canvas.encode_png()?)
}
