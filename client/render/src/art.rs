//! A level's pictures, heights and light, worked out once and ready to draw.

use crate::lanes::Pair;
use crate::stage::Setting;
use crate::texture::{PairStarts, Texture, fold, zip};
use cub3d_assets::builtin::File;
use cub3d_assets::{DecodeError, Picture};
use cub3d_protocol::level::{
    Area, FileId, FileTally, Form, Level, Medium, Sprite, Surface, TooMuch,
};
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

/// A floor and its ceiling are paired if their size divides this. Each area takes a copy.
const MAX_PAIRED_TEXELS: u32 = 256 * 256;

/// The default has no pictures, which is enough for text and rectangles.
#[derive(Default)]
pub struct Art {
    pub(crate) texels: Vec<u32>,
    /// A texture for each of the level's files; none for a sound. One that is late has yet to be set.
    textures: Vec<OnceLock<Option<Texture>>>,
    /// Of each file that is decoded late, in their order.
    late: Vec<(FileId, Arc<[u8]>, TexturePlan)>,
    pub(crate) pairs: Vec<Pair>,
    /// Each area's floor, and where that lies among the pairs.
    paired_areas: Vec<Option<(FileId, PairStarts)>>,
    pub(crate) setting: Arc<Setting>,
}

#[derive(Debug, thiserror::Error)]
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
        Art::without(level, files, |_| false)
    }

    /// Leaves each built-in sprite until it is drawn, or `decode_next` comes to it. They are most
    /// of a level's pictures, few show in its first frame, and none can turn out to be damaged.
    pub fn in_haste(level: &Level, files: &[Arc<[u8]>]) -> Result<Art, ArtError> {
        let areas = level.atmosphere.areas.iter().flat_map(|area| [area.floor, area.ceiling]);
        let walls = wall_sprites(level).into_iter().chain(&level.sky).flat_map(|it| &it.frames);
        let surfaces: Vec<_> = areas.chain(walls.copied().map(Surface::Picture)).collect();
        Art::without(level, files, |file| {
            let built_in = File::with_digest(level.files[usize::from(file.0)].hash.into());
            built_in.is_some() && !surfaces.contains(&Surface::Picture(file))
        })
    }

    fn without(
        level: &Level,
        files: &[Arc<[u8]>],
        is_late: impl Fn(FileId) -> bool,
    ) -> Result<Art, ArtError> {
        if files.len() != level.files.len() {
            return Err(ArtError::FileCount { named: level.files.len(), given: files.len() });
        }
        let sizes = measure(level, files)?;
        let plans = plan(level, &sizes);
        let mut art = Art::default();
        // Growing by doubling would copy it, and in a browser leave the old copies' memory taken.
        let is_late: Vec<bool> = (0..files.len()).map(|it| is_late(FileId(it as u16))).collect();
        let room = (0..files.len())
            .filter(|index| !is_late[*index])
            .map(|index| TexturePlan { folded: false, ..plans[index] }.texels(sizes[index]));
        art.texels.reserve_exact((room.sum::<u64>() * 4 / 3) as usize);
        for (index, (file, bytes)) in level.files.iter().zip(files).enumerate() {
            let plan @ TexturePlan { halvings, tinted, .. } = plans[index];
            art.textures.push(match file.medium {
                Medium::Sound => None.into(),
                Medium::Picture if is_late[index] => {
                    art.late.push((FileId(index as u16), bytes.clone(), plan));
                    OnceLock::new()
                }
                Medium::Picture => {
                    let picture = Picture::decode(bytes)
                        .map_err(|cause| ArtError::Picture { index, cause })?;
                    Some(Texture::new(picture, halvings, tinted, &mut art.texels)).into()
                }
            });
        }
        art.texels.shrink_to_fit();
        for (texture, _) in art.textures.iter_mut().zip(plans).filter(|(_, plan)| plan.folded) {
            if let Some(Some(texture)) = texture.get_mut() {
                texture.folded = fold(texture, &art.texels, &mut art.pairs);
            }
        }
        art.paired_areas = level.atmosphere.areas.iter().map(|area| art.pair_up(area)).collect();
        art.pairs.shrink_to_fit();
        Ok(Art { setting: Arc::new(Setting::of(level)), ..art })
    }

    /// Makes this fit a level that differs from its own in nothing but the cells.
    pub fn relight(&mut self, level: &Level) {
        self.setting = Arc::new(Setting::of(level));
    }

    fn pair_up(&mut self, area: &Area) -> Option<(FileId, PairStarts)> {
        let (Surface::Picture(ceiling), Surface::Picture(floor)) = (area.ceiling, area.floor)
        else {
            return None;
        };
        let texture = |file: FileId| self.textures.get(usize::from(file.0))?.get()?.as_ref();
        let both = [texture(ceiling)?, texture(floor)?];
        let [above, below] = both.map(|it| (it.full().width, it.full().height));
        let fits = above == below && MAX_PAIRED_TEXELS.is_multiple_of(above.0 * above.1);
        fits.then(|| (floor, zip(both, &self.texels, &mut self.pairs)))
    }

    /// The floor of an area whose floor and ceiling are paired, and where its pairs start.
    pub(crate) fn floor_and_ceiling(&self, area: u8) -> Option<(&Texture, &PairStarts)> {
        let (floor, starts) = self.paired_areas.get(usize::from(area))?.as_ref()?;
        Some((self.texture(*floor)?, starts))
    }

    pub fn texture(&self, file: FileId) -> Option<&Texture> {
        self.textures.get(usize::from(file.0))?.get_or_init(|| self.decode_late(file)).as_ref()
    }

    #[cold]
    fn decode_late(&self, file: FileId) -> Option<Texture> {
        let (_, bytes, plan) = &self.late[self.late.binary_search_by_key(&file, |it| it.0).ok()?];
        let mut texels = Vec::new();
        let mut texture =
            Texture::new(Picture::decode(bytes).ok()?, plan.halvings, plan.tinted, &mut texels);
        texture.own_texels = Some(texels);
        Some(texture)
    }

    /// Decodes one picture that is late, so that no later frame has many to do.
    pub fn decode_next(&self) {
        let mut files = self.late.iter().map(|(file, ..)| *file);
        let next = files.find(|file| self.textures[usize::from(file.0)].get().is_none());
        next.map(|file| self.texture(file));
    }

    /// What a sprite's mip levels are indices into.
    pub(crate) fn texels_of<'a>(&'a self, texture: &'a Texture) -> &'a [u32] {
        texture.own_texels.as_ref().unwrap_or(&self.texels)
    }

    /// What the sprite shows `seconds` after its animation began.
    #[inline]
    pub fn frame(&self, sprite: &Sprite, seconds: f64) -> Option<&Texture> {
        self.texture(if let [only] = sprite.frames[..] { only } else { sprite.frame(seconds)? })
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

// Fits a level's pictures into a fixed amount of memory, by halving the largest.

/// With their mip levels, which add a third, this many texels take 512 MiB.
const MAX_TEXELS: u64 = 96 << 20;
/// No window shows more pixels of one picture than this.
const MAX_PIXELS_EACH: u64 = 4096 * 4096;

/// How a picture is kept.
#[derive(Clone, Copy, Default)]
struct TexturePlan {
    halvings: u32,
    /// A wall or a door shows the picture, which takes a second copy.
    folded: bool,
    /// A player's colour may replace its magenta, which takes another.
    tinted: bool,
}

impl TexturePlan {
    fn kept(self, size: [u32; 2]) -> [u64; 2] {
        size.map(|side| side.div_ceil(1 << self.halvings).into())
    }

    /// A row and a column more pay for a thin picture, whose mip levels add more than a third.
    fn texels(self, size: [u32; 2]) -> u64 {
        let [width, height] = self.kept(size);
        (width + 1) * (height + 1) * (1 + u64::from(self.folded) + u64::from(self.tinted))
    }
}

/// `sizes` has the width and height of each of the level's files, and zeroes for a sound.
fn plan(level: &Level, sizes: &[[u32; 2]]) -> Vec<TexturePlan> {
    let mut plans = vec![TexturePlan::default(); sizes.len()];
    let mut mark = |sprites: Vec<&Sprite>, mark: fn(&mut TexturePlan)| {
        for file in sprites.iter().flat_map(|sprite| &sprite.frames) {
            plans.get_mut(usize::from(file.0)).map(mark);
        }
    };
    mark(wall_sprites(level), |plan| plan.folded = true);
    mark(tinted_sprites(level), |plan| plan.tinted = true);
    fit(&mut plans, sizes);
    plans
}

fn fit(plans: &mut [TexturePlan], sizes: &[[u32; 2]]) {
    let pixels = |plan: TexturePlan, size| plan.kept(size).iter().product::<u64>();
    let mut texels: u64 = plans.iter().zip(sizes).map(|(plan, size)| plan.texels(*size)).sum();
    let mut largest: BinaryHeap<(u64, usize)> =
        (0..plans.len()).map(|file| (pixels(plans[file], sizes[file]), file)).collect();
    while let Some((most, file)) = largest.pop()
        && (texels > MAX_TEXELS || most > MAX_PIXELS_EACH)
    {
        let (plan, size) = (&mut plans[file], sizes[file]);
        texels -= plan.texels(size);
        plan.halvings += 1;
        texels += plan.texels(size);
        largest.push((pixels(*plan, size), file));
    }
}

fn wall_sprites(level: &Level) -> Vec<&Sprite> {
    let sprites = level.kinds.iter().flat_map(|kind| match &kind.form {
        Form::Wall(wall) | Form::Elevator(wall) => wall.faces.iter().collect(),
        Form::Door(door) => door.sides.iter().chain([&door.leaf]).collect(),
        _ => Vec::new(),
    });
    sprites.collect()
}

/// Characters, flags, and items as they are held.
fn tinted_sprites(level: &Level) -> Vec<&Sprite> {
    let poses = level.kinds.iter().filter_map(|kind| kind.character()).flat_map(|it| it.poses());
    let flags = level.kinds.iter().filter_map(|kind| match &kind.form {
        Form::Drop(flag) if kind.team.is_some() => Some(&flag.look.still),
        _ => None,
    });
    let held = level.items.iter().flat_map(|item| {
        item.screen_in_use.iter().chain([item.screen.as_ref().unwrap_or(&item.icon)])
    });
    poses.chain(flags).flat_map(|pose| &pose.views).chain(held).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WALL: TexturePlan = TexturePlan { halvings: 0, folded: true, tinted: false };

    fn halvings(role: TexturePlan, sizes: &[[u32; 2]]) -> Vec<u32> {
        let mut plans = vec![role; sizes.len()];
        fit(&mut plans, sizes);
        plans.iter().map(|plan| plan.halvings).collect()
    }

    #[test]
    fn ordinary_pictures_keep_their_pixels() {
        assert_eq!(halvings(WALL, &[[1024, 1024]; 47]), [0; 47]);
        assert_eq!(halvings(WALL, &[[4096, 4096], [8192, 2048], [64, 64]]), [0; 3]);
    }

    #[test]
    fn a_huge_picture_is_halved_even_alone() {
        assert_eq!(halvings(TexturePlan::default(), &[[6000, 4000]]), [1]);
    }

    #[test]
    fn the_largest_go_first_and_no_more_than_must() {
        let sizes = [[2048, 2048]; 12].into_iter().chain([[512, 512]; 8]).collect::<Vec<_>>();
        assert_eq!(halvings(WALL, &sizes), [&[0; 11][..], &[1], &[0; 8]].concat());
    }
}
