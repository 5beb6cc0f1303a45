//! A level's pictures and light, worked out once and ready to draw.

use crate::budget;
use crate::light::Lighting;
use crate::pairs::{self, Pair, PairStarts};
use crate::texture::Texture;
use cub3d_assets::{DecodeError, Picture};
use cub3d_protocol::level::{Area, FileId, FileTally, Level, Medium, Sprite, Surface, TooMuch};
use std::sync::Arc;

/// A floor and its ceiling are paired if their size divides this. Each area takes a copy.
const MOST_PAIRED_TEXELS: u32 = 256 * 256;

/// The default has no pictures, which is enough for text and rectangles.
#[derive(Default)]
pub struct Art {
    pub texels: Vec<u32>,
    /// One for each of the level's files; none for a sound.
    textures: Vec<Option<Texture>>,
    pub pairs: Vec<Pair>,
    /// One for each area: its floor, and where that lies among the pairs.
    paired_areas: Vec<Option<(FileId, PairStarts)>>,
    pub lighting: Option<Lighting>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArtError {
    #[error("the level names {named} files, and {given} were given")]
    FileCount { named: usize, given: usize },
    #[error("the level's file {index} is not a usable picture: {cause}")]
    Picture { index: usize, cause: DecodeError },
    #[error(transparent)]
    TooMuch(#[from] TooMuch),
}

impl Art {
    /// `files` holds the content of each of `level.files`.
    pub fn new(level: &Level, files: &[Arc<[u8]>]) -> Result<Art, ArtError> {
        if files.len() != level.files.len() {
            return Err(ArtError::FileCount { named: level.files.len(), given: files.len() });
        }
        let plans = budget::plan(level, &measure(level, files)?);
        let mut art = Art::default();
        for (index, (file, bytes)) in level.files.iter().zip(files).enumerate() {
            if file.medium != Medium::Picture {
                art.textures.push(None);
                continue;
            }
            let picture =
                Picture::decode(bytes).map_err(|cause| ArtError::Picture { index, cause })?;
            art.textures.push(Some(Texture::new(picture, plans[index], &mut art.texels)));
        }
        art.texels.shrink_to_fit();
        for (texture, _) in art.textures.iter_mut().zip(plans).filter(|(_, plan)| plan.folded) {
            if let Some(texture) = texture {
                texture.folded = pairs::fold(texture, &art.texels, &mut art.pairs);
            }
        }
        art.paired_areas = level.atmosphere.areas.iter().map(|area| art.pair_up(area)).collect();
        art.pairs.shrink_to_fit();
        Ok(Art { lighting: Lighting::of(level), ..art })
    }

    fn pair_up(&mut self, area: &Area) -> Option<(FileId, PairStarts)> {
        let (Surface::Picture(ceiling), Surface::Picture(floor)) = (area.ceiling, area.floor)
        else {
            return None;
        };
        let texture = |file: FileId| self.textures.get(usize::from(file.0))?.as_ref();
        let both = [texture(ceiling)?, texture(floor)?];
        let [above, below] = both.map(|it| (it.full().width, it.full().height));
        let fits = above == below && MOST_PAIRED_TEXELS.is_multiple_of(above.0 * above.1);
        fits.then(|| (floor, pairs::zip(both, &self.texels, &mut self.pairs)))
    }

    /// The floor of an area whose floor and ceiling are paired, and where its pairs start.
    pub fn floor_and_ceiling(&self, area: u8) -> Option<(&Texture, &PairStarts)> {
        let (floor, starts) = self.paired_areas.get(usize::from(area))?.as_ref()?;
        Some((self.texture(*floor)?, starts))
    }

    pub fn texture(&self, file: FileId) -> Option<&Texture> {
        self.textures.get(usize::from(file.0))?.as_ref()
    }

    /// What the sprite shows `seconds` after its animation began.
    pub fn frame(&self, sprite: &Sprite, seconds: f64) -> Option<&Texture> {
        self.texture(sprite.frame(seconds)?)
    }
}

/// The size of each file, from its header, so that too much is refused before it is decoded.
fn measure(level: &Level, files: &[Arc<[u8]>]) -> Result<Vec<[u32; 2]>, ArtError> {
    let mut tally = FileTally::default();
    let sizes = level.files.iter().zip(files).enumerate().map(|(index, (file, bytes))| {
        let [width, height] = match file.medium {
            Medium::Picture => {
                Picture::measure(bytes).map_err(|cause| ArtError::Picture { index, cause })?
            }
            Medium::Sound => [0, 0],
        };
        tally.add(bytes.len(), width as usize * height as usize)?;
        Ok([width, height])
    });
    sizes.collect()
}
