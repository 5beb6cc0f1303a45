//! A level from a server is checked once, on arrival, so that the rest of a client can index it
//! freely.

use super::*;
use crate::limits::*;
use crate::wire::{self, require};
use crate::{Malformed, plain_text};
use cub3d_sim::{BODY_RADIUS, Fixed, SLOTS, STOCKS};

type Checked = Result<(), Malformed>;

impl Level {
    pub fn encode(&self) -> Vec<u8> {
        wire::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Level, Malformed> {
        let mut level: Level = wire::decode::<_, { 8 * MAX_LEVEL_BYTES }>(bytes, MAX_LEVEL_BYTES)?;
        level.check_sizes()?;
        level.check_grid()?;
        level.kinds.iter().try_for_each(|kind| level.check_kind(kind))?;
        level.check_atmosphere()?;
        level.check_logic()?;
        level.check_map_wide_media()?;
        level.check_waves()?;
        level.items.iter().try_for_each(|item| level.check_item(item))?;
        let item_texts =
            level.items.iter_mut().flat_map(|item| [&mut item.name, &mut item.description]);
        let names = level.kinds.iter_mut().filter_map(|kind| match &mut kind.form {
            Form::Character(character) => Some(&mut character.name),
            _ => None,
        });
        let texts = item_texts
            .chain(names)
            .chain([&mut level.title, &mut level.message, &mut level.lone_message])
            .flatten();
        for text in texts.chain([&mut level.name]) {
            *text = plain_text(text, MAX_LEVEL_TEXT_CHARS);
        }
        for item in &mut level.items {
            item.symbol = plain_text(&item.symbol, MAX_LEVEL_TEXT_CHARS);
        }
        Ok(level)
    }

    fn check_sizes(&self) -> Checked {
        require(self.kinds.len().max(self.items.len()) <= 256, "the level defines too much")?;
        require(self.files.len() <= MAX_LEVEL_FILES, "the level has too many files")?;
        let bytes: u64 = self.files.iter().map(|file| u64::from(file.size)).sum();
        require(bytes <= MAX_LEVEL_FILE_BYTES, "the level's files are too large")
    }

    fn check_grid(&self) -> Checked {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        require(width.max(height) <= MAX_GRID_SIDE, "the grid is too large")?;
        require(
            (1..=MAX_GRID_CELLS).contains(&self.cells.len()),
            "the grid is too large or empty",
        )?;
        require(self.cells.len() == width * height, "the grid is not the size that it claims")?;
        let forms: Vec<&Form> = self.kinds.iter().map(|kind| &kind.form).collect();
        require(
            matches!(forms[..], [Form::Void, Form::Floor, ..]),
            "the level has no void or floor",
        )?;
        let mut doors = 0;
        for id in &self.cells {
            match forms.get(usize::from(id.0)) {
                None | Some(Form::Character(_) | Form::Drop(_)) => {
                    return Err(Malformed("a cell holds no kind of cell"));
                }
                Some(Form::Door(_)) => doors += 1,
                Some(_) => {}
            }
        }
        require(doors <= MAX_ENTITIES, "the level has too many doors")
    }

    fn check_atmosphere(&self) -> Checked {
        let Atmosphere { areas, cell_areas, fog } = &self.atmosphere;
        require((1..=256).contains(&areas.len()), "the level has too many areas or none")?;
        require([0, self.cells.len()].contains(&cell_areas.len()), "the areas miss the grid")?;
        let is_area = |id: &u8| usize::from(*id) < areas.len();
        require(cell_areas.iter().all(is_area), "there is no such area")?;
        require(fog.is_none_or(|it| FOG_CELLS.contains(&it.distance)), "the fog is out of range")?;
        let mut heights = areas.iter().map(|area| &area.ceiling_height);
        require(heights.all(|it| CEILING_HEIGHT.contains(it)), "a ceiling is out of range")?;
        require(self.lamp_count() <= MAX_LAMPS, "the level has too many lamps")
    }

    fn check_logic(&self) -> Checked {
        let most = self.mechanisms().count().max(self.teleports.len());
        require(most <= MAX_MECHANISMS, "the level has too many mechanisms")?;
        let mut ends = self.teleports.iter().flat_map(|it| [it.from, it.to]);
        require(ends.all(|cell| self.index(cell).is_some()), "a teleporter is outside the grid")?;
        require(self.stocks.len() <= STOCKS, "the level has too many kinds of ammunition")
    }

    fn check_workings(&self, workings: &Workings) -> Checked {
        self.check_sounds([&workings.on_sound, &workings.off_sound])?;
        self.check_sprites([&workings.flash])?;
        let Some(Mechanism { timing, slide, orders, .. }) = &workings.mechanism else {
            return Ok(());
        };
        require(timing.travel.0 > 0, "a mechanism takes no time")?;
        require(f32::from(*slide) <= *SLIDE_CELLS.end(), "a wall slides too far")?;
        require(orders.len() <= 2 * self.kinds.len(), "a mechanism gives too many orders")
    }

    fn check_blast(&self, blast: &Option<Blast>) -> Checked {
        let Some(blast) = blast else { return Ok(()) };
        self.check_sprites([&blast.sprite])?;
        require(BLAST_CELLS.contains(&(blast.radius.cells() as f32)), "a blast is out of range")?;
        check_push(blast.push)
    }

    fn check_map_wide_media(&self) -> Checked {
        for surface in self.atmosphere.areas.iter().flat_map(|area| [area.floor, area.ceiling]) {
            if let Surface::Picture(file) = surface {
                self.check_file(file, Medium::Picture)?;
            }
        }
        let hud = &self.hud;
        self.check_sprites(
            [&self.sky, &hud.dead_picture, &hud.cheat_picture].into_iter().flatten(),
        )?;
        self.check_sprites(&hud.status_pictures)?;
        let fonts = [&hud.status_font, &hud.prompt_font, &hud.debug_font].into_iter().flatten();
        let mut glyphs = fonts.flat_map(|font| &font.glyphs);
        glyphs.try_for_each(|(_, file)| self.check_file(*file, Medium::Picture))?;
        self.check_sounds([&self.music, &self.fight_music, &self.entry_sound])
    }

    fn check_waves(&self) -> Checked {
        let mut ids = self.waves.iter().flat_map(|it| {
            it.monsters.iter().chain(it.specialists.iter().flatten()).chain(&it.supplies)
        });
        require(ids.all(|id| usize::from(id.0) < self.kinds.len()), "there is no such kind")
    }

    fn check_kind(&self, kind: &Kind) -> Checked {
        require(kind.max_health > 0, "a kind has no health")?;
        require(kind.team.is_none_or(|team| team < 2), "there is no such team")?;
        let is_kind = |id: KindId| usize::from(id.0) < self.kinds.len();
        require(kind.switched.is_none_or(is_kind), "there is no such kind")?;
        self.check_sounds([&kind.collision_sound])?;
        check_lamp(kind.lamp)?;
        self.check_workings(&kind.workings)?;
        match &kind.form {
            Form::Void | Form::Floor => Ok(()),
            Form::Wall(wall) | Form::Elevator(wall) => {
                let is_in_range = wall.height.is_none_or(|it| WALL_HEIGHT.contains(&it));
                require(is_in_range, "a wall's height is out of range")?;
                self.check_sprites(&wall.faces)
            }
            Form::Door(door) => {
                require(door.timing.travel.0 > 0, "a door takes no time")?;
                self.check_item_ids(door.key)?;
                self.check_sprites(door.sides.iter().chain([&door.leaf]))?;
                self.check_sounds([&door.open_sound, &door.close_sound])
            }
            Form::Billboard(look) => self.check_look(look),
            Form::Drop(drop) => self.check_look(&drop.look).and(self.check_item_ids(drop.item)),
            Form::Character(character) => self.check_character(character),
        }
    }

    fn check_character(&self, character: &CharacterKind) -> Checked {
        self.check_look(&character.look)?;
        character.poses().try_for_each(|pose| self.check_pose(pose))?;
        self.check_item_ids(character.using.iter().map(|(item, _)| *item))?;
        self.check_item_ids(character.inventory.into_iter().flatten())?;
        self.check_sounds([&character.hit_sound, &character.death_sound])?;
        self.check_sounds([&character.step_sound, &character.spawn_sound])?;
        self.check_sprites([&character.wound, &character.debris])?;
        let radius = (BODY_RADIUS.cells() + character.bulk.cells()) as f32;
        require(RADIUS_CELLS.contains(&radius), "a body's radius is out of range")?;
        require(f32::from(character.temper.phases) <= *PHASES.end(), "a boss has too many phases")?;
        self.check_blast(&character.blast)?;
        let is_kind = |id: KindId| usize::from(id.0) < self.kinds.len();
        require(character.drop.is_none_or(is_kind), "there is no such kind")?;
        require((1.0..=179.0).contains(&character.fov_degrees), "a field of view is out of range")
    }

    fn check_item(&self, item: &Item) -> Checked {
        let sprites = [&item.icon_in_use, &item.screen, &item.screen_in_use].into_iter().flatten();
        self.check_sprites(sprites.chain([&item.icon]))?;
        let is_backward =
            matches!(item.effect, ItemEffect::Weapon { range: Some(it), .. } if it.0 < 0);
        require(!is_backward, "a weapon's range is negative")?;
        require(item.slot.is_none_or(|it| usize::from(it) < SLOTS), "there is no such slot")?;
        self.check_sounds([&item.use_sound, &item.refused_sound, &item.get_sound])?;
        self.check_sounds([&item.reload_sound, &item.wind_up_sound])?;
        require(usize::from(item.handling.stock) < STOCKS, "there is no such ammunition")?;
        [item.handling.recoil, item.shot.knockback].into_iter().try_for_each(check_push)?;
        require(KICK_DEGREES.contains(&item.shot.kick_degrees), "a kick is out of range")?;
        self.check_blast(&item.shot.blast)?;
        let Shot { pattern, speed, projectile, impact, impact_sound, mark, light, .. } = &item.shot;
        check_lamp(*light)?;
        self.check_sprites([projectile, impact, mark, &item.shot.trail])?;
        self.check_sounds([impact_sound])?;
        require(PELLETS.contains(&pattern.pellets.into()), "a shot has too many pellets or none")?;
        require(
            speed.is_none_or(|it| (0.0..=1.0).contains(&it.cells())),
            "a speed is out of range",
        )?;
        check_height(item.height)
    }

    fn check_item_ids(&self, ids: impl IntoIterator<Item = ItemId>) -> Checked {
        let known = ids.into_iter().all(|id| usize::from(id.0) < self.items.len());
        require(known, "there is no such item")
    }

    fn check_look(&self, look: &Look) -> Checked {
        self.check_pose(&look.still).and(check_height(look.height))
    }

    fn check_pose(&self, pose: &Pose) -> Checked {
        require(
            (1..=MAX_DIRECTIONS).contains(&pose.views.len()),
            "a pose has too many views or none",
        )?;
        self.check_sprites(&pose.views)
    }

    fn check_sprites<'a>(&self, sprites: impl IntoIterator<Item = &'a Sprite>) -> Checked {
        let mut frames = sprites.into_iter().flat_map(|sprite| &sprite.frames);
        frames.try_for_each(|file| self.check_file(*file, Medium::Picture))
    }

    fn check_sounds<'a>(&self, sounds: impl IntoIterator<Item = &'a Sound>) -> Checked {
        sounds.into_iter().try_for_each(|sound| {
            require((0.0..=1.0).contains(&sound.volume), "a volume is out of range")?;
            sound.files.iter().try_for_each(|file| self.check_file(*file, Medium::Sound))
        })
    }

    fn check_file(&self, id: FileId, medium: Medium) -> Checked {
        let file = self.files.get(usize::from(id.0));
        require(file.is_some_and(|file| file.medium == medium), "there is no such file")
    }
}

fn check_lamp(lamp: Option<Lamp>) -> Checked {
    let Some(Lamp { radius, waver, .. }) = lamp else { return Ok(()) };
    let is_timed =
        |(Waver::Flicker(period) | Waver::Pulse(period))| WAVER_SECONDS.contains(&period);
    require(LAMP_CELLS.contains(&radius) && waver.is_none_or(is_timed), "a light is out of range")
}

fn check_push(distance: Fixed) -> Checked {
    require(PUSH_CELLS.contains(&(distance.cells() as f32)), "a push is out of range")
}

fn check_height(height: Option<f32>) -> Checked {
    require(
        height.is_none_or(|height| height.is_finite() && height >= 0.0),
        "a height is no height",
    )
}
