//! The client's datagram. It repeats every unconfirmed input, so a lost one costs nothing, and
//! codes each against the one before, so the repeats cost little.

use crate::bits::{BitReader, BitWriter, Sink};
use crate::limits::{MAX_INPUT_BYTES, MAX_SEATS, MAX_UNCONFIRMED_INPUTS};
use crate::wire::require;
use crate::{Epoch, Malformed};
use cub3d_sim::{Angle, Input, SLOTS, Tick, Ticks};

const TICK_WIDTH: u32 = 16;
const TURN_WIDTH: u32 = 7;
const AXIS_BITS: u32 = 6;

/// One tick of input from all of a connection's seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputFrame {
    /// The world tick that it was predicted for, at which it meets doors.
    pub tick: Tick,
    /// The tick at which others were being drawn, against which a shot is judged.
    pub view_tick: Tick,
    pub seats: [Option<Input>; MAX_SEATS],
}

/// Which snapshots a client has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ack {
    pub newest: Tick,
    /// Bit n stands for the tick n + 1 before the newest.
    pub earlier: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inputs {
    pub epoch: Epoch,
    pub ack: Ack,
    /// How many frames came before these, in this epoch.
    pub skipped: u32,
    pub frames: Vec<InputFrame>,
}

impl Ack {
    /// This ack with a newer snapshot added.
    pub fn and(self, newest: Tick) -> Ack {
        let all = u32::from(self.earlier) << 1 | 1;
        let earlier = all.unbounded_shl((newest - self.newest).0) >> 1;
        Ack { newest, earlier: earlier as u16 }
    }

    pub fn includes(self, tick: Tick) -> bool {
        let all = u32::from(self.earlier) << 1 | 1;
        tick <= self.newest && all.unbounded_shr((self.newest - tick).0) & 1 == 1
    }
}

impl Inputs {
    /// Frames that do not fit are left for the next datagram.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = BitWriter::new();
        out.bits(self.epoch.0.into(), 8);
        out.unsigned(self.ack.newest.0, TICK_WIDTH);
        out.bits(self.ack.earlier.into(), 16);
        out.difference(self.skipped, self.ack.newest.0, TICK_WIDTH);
        let mut previous = InputFrame::before(self.ack);
        for frame in self.frames.iter().take(MAX_UNCONFIRMED_INPUTS) {
            let fits = out.write_within(MAX_INPUT_BYTES * 8 - out.len() - 1, |out| {
                out.flag(true);
                frame.write(&previous, out);
            });
            if !fits {
                break;
            }
            previous = *frame;
        }
        out.flag(false);
        out.finish()
    }

    pub fn decode(bytes: &[u8]) -> Result<Inputs, Malformed> {
        require(bytes.len() <= MAX_INPUT_BYTES, "it is too long")?;
        let mut from = BitReader::new(bytes);
        let epoch = Epoch(from.bits(8)? as u8);
        let newest = Tick(from.unsigned(TICK_WIDTH)?);
        let ack = Ack { newest, earlier: from.bits(16)? as u16 };
        let skipped = from.difference(newest.0, TICK_WIDTH)?;
        let (mut frames, mut previous) = (Vec::new(), InputFrame::before(ack));
        while from.flag()? {
            require(frames.len() < MAX_UNCONFIRMED_INPUTS, "it has too many inputs")?;
            previous = InputFrame::read(&previous, &mut from)?;
            frames.push(previous);
        }
        from.finish()?;
        Ok(Inputs { epoch, ack, skipped, frames })
    }
}

impl InputFrame {
    /// What the first frame is coded against.
    fn before(ack: Ack) -> InputFrame {
        InputFrame { tick: ack.newest, view_tick: ack.newest, ..InputFrame::default() }
    }

    fn write(&self, previous: &InputFrame, out: &mut impl Sink) {
        out.difference(self.tick.0, (previous.tick + Ticks(1)).0, 0);
        out.difference(self.view_tick.0, (previous.view_tick + Ticks(1)).0, 0);
        let present = |frame: &InputFrame| frame.seats.map(|seat| seat.is_some());
        if out.flag(present(self) != present(previous)) {
            present(self).into_iter().for_each(|present| _ = out.flag(present));
        }
        for (input, previous) in self.seats.iter().zip(previous.seats) {
            if let Some(input) = input {
                write_input(*input, previous.unwrap_or_default(), out);
            }
        }
    }

    fn read(previous: &InputFrame, from: &mut BitReader) -> Result<InputFrame, Malformed> {
        let tick = Tick(from.difference((previous.tick + Ticks(1)).0, 0)?);
        let view_tick = Tick(from.difference((previous.view_tick + Ticks(1)).0, 0)?);
        let mut seats = previous.seats;
        if from.flag()? {
            for seat in &mut seats {
                *seat = from.flag()?.then(|| seat.unwrap_or_default());
            }
        }
        for input in seats.iter_mut().flatten() {
            *input = read_input(*input, from)?;
        }
        Ok(InputFrame { tick, view_tick, seats })
    }
}

fn write_input(input: Input, previous: Input, out: &mut impl Sink) {
    if out.flag(input.turn != previous.turn) {
        out.difference(input.turn.0 as i16 as u32, 0, TURN_WIDTH);
    }
    if out.flag((input.forward, input.strafe) != (previous.forward, previous.strafe)) {
        for axis in [input.forward, input.strafe] {
            out.bits((axis.clamp(-Input::FULL, Input::FULL) + Input::FULL) as u32, AXIS_BITS);
        }
    }
    let buttons = |input: Input| [input.sprint, input.trigger, input.action, input.drop];
    if out.flag((buttons(input), input.select) != (buttons(previous), previous.select)) {
        buttons(input).into_iter().for_each(|button| _ = out.flag(button));
        out.unsigned(input.select.map_or(0, |slot| u32::from(slot) + 1), 0);
    }
}

fn read_input(mut input: Input, from: &mut BitReader) -> Result<Input, Malformed> {
    if from.flag()? {
        input.turn = Angle(from.difference(0, TURN_WIDTH)? as u16);
    }
    if from.flag()? {
        for axis in [&mut input.forward, &mut input.strafe] {
            *axis = (from.bits(AXIS_BITS)? as i8 - Input::FULL).min(Input::FULL);
        }
    }
    if from.flag()? {
        for button in [&mut input.sprint, &mut input.trigger, &mut input.action, &mut input.drop] {
            *button = from.flag()?;
        }
        let select = from.unsigned(0)?;
        require(select as usize <= SLOTS, "there is no such slot")?;
        input.select = (select as u8).checked_sub(1);
    }
    Ok(input)
}
