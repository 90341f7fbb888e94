//! Pictures as files.

use solver_engine::picture::Picture;

use crate::Result;

/// A file format for a [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Scalable vector graphics.
    Svg,
    /// Pixels, at twice the size on screen unless that makes more than 32 million.
    #[cfg(feature = "png")]
    Png,
}

impl PictureFormat {
    /// The format that has this extension, which is in lower case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "svg" => Some(Self::Svg),
            #[cfg(feature = "png")]
            "png" => Some(Self::Png),
            _ => None,
        }
    }

    /// The bytes of a file that shows `picture`.
    ///
    /// # Errors
    ///
    /// For a PNG of a picture that has no area.
    pub fn encode(self, picture: &Picture) -> Result<Vec<u8>> {
        match self {
            Self::Svg => Ok(picture.to_svg().into_bytes()),
            #[cfg(feature = "png")]
            Self::Png => to_png(picture).map_err(crate::error::Error::Instance),
        }
    }
}

#[cfg(feature = "png")]
fn to_png(picture: &Picture) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
    use resvg::{tiny_skia, usvg};
    const MAX_PIXELS: f64 = 32e6;

    // The font is built in, so that a picture is the same on a machine with none installed.
    let mut options = usvg::Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    let tree = usvg::Tree::from_str(&picture.to_svg(), &options)?;
    let (width, height) = picture.size();
    let scale = (MAX_PIXELS / (width * height)).sqrt().min(2.0);
    let [width, height] = [width, height].map(|length| (length * scale).ceil() as u32);
    let mut canvas = tiny_skia::Pixmap::new(width, height).ok_or("the picture has no area")?;
    canvas.fill(tiny_skia::Color::WHITE);
    let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, transform, &mut canvas.as_mut());
    Ok(canvas.encode_png()?)
}
