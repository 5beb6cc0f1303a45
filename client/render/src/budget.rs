//! Fits a level's pictures into a fixed amount of memory, by halving the largest.

use cub3d_protocol::level::{Form, Level, Sprite};
use std::collections::BinaryHeap;

/// With their mip levels, which add a third, these take 512 MiB.
const MOST_TEXELS: u64 = 96 << 20;
/// No window shows more of one picture.
const MOST_PIXELS_EACH: u64 = 4096 * 4096;

/// How a picture is kept.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub halvings: u32,
    /// A wall or a door shows it, which takes a second copy.
    pub folded: bool,
    /// A player's colour may replace its magenta, which takes another.
    pub tinted: bool,
}

impl Plan {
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
pub fn plan(level: &Level, sizes: &[[u32; 2]]) -> Vec<Plan> {
    let mut plans = vec![Plan::default(); sizes.len()];
    let mut mark = |sprites: Vec<&Sprite>, mark: fn(&mut Plan)| {
        for file in sprites.iter().flat_map(|sprite| &sprite.frames) {
            plans.get_mut(usize::from(file.0)).map(mark);
        }
    };
    mark(wall_sprites(level), |plan| plan.folded = true);
    mark(tinted_sprites(level), |plan| plan.tinted = true);
    fit(&mut plans, sizes);
    plans
}

fn fit(plans: &mut [Plan], sizes: &[[u32; 2]]) {
    let pixels = |plan: Plan, size| plan.kept(size).iter().product::<u64>();
    let mut texels: u64 = plans.iter().zip(sizes).map(|(plan, size)| plan.texels(*size)).sum();
    let mut largest: BinaryHeap<(u64, usize)> =
        (0..plans.len()).map(|file| (pixels(plans[file], sizes[file]), file)).collect();
    while let Some((most, file)) = largest.pop()
        && (texels > MOST_TEXELS || most > MOST_PIXELS_EACH)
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

/// Characters, and items as they are held.
fn tinted_sprites(level: &Level) -> Vec<&Sprite> {
    let poses = level.kinds.iter().filter_map(|kind| kind.character()).flat_map(|it| {
        let optional = [&it.walking, &it.hit, &it.death].into_iter().flatten();
        optional.chain(it.using.iter().map(|(_, pose)| pose)).chain([&it.look.still])
    });
    let held = level.items.iter().flat_map(|item| {
        item.screen_in_use.iter().chain([item.screen.as_ref().unwrap_or(&item.icon)])
    });
    poses.flat_map(|pose| &pose.views).chain(held).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WALL: Plan = Plan { halvings: 0, folded: true, tinted: false };

    fn halvings(role: Plan, sizes: &[[u32; 2]]) -> Vec<u32> {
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
        assert_eq!(halvings(Plan::default(), &[[6000, 4000]]), [1]);
    }

    #[test]
    fn the_largest_go_first_and_no_more_than_must() {
        let sizes = [[2048, 2048]; 12].into_iter().chain([[512, 512]; 8]).collect::<Vec<_>>();
        assert_eq!(halvings(WALL, &sizes), [&[0; 11][..], &[1], &[0; 8]].concat());
    }
}
