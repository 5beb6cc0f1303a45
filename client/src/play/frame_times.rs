//! How long frames take, summed up four times a second so that the figures can be read.

use std::time::Duration;

const SAMPLE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct FrameTimes {
    frames: u32,
    elapsed: Duration,
    work: Duration,
    worst: Duration,
    /// The lowest and highest rate of any sample.
    range: Option<(f64, f64)>,
    lines: [String; 2],
}

impl FrameTimes {
    /// `elapsed` runs from one frame's start to the next; `work` leaves out the sleep.
    pub fn record(&mut self, elapsed: Duration, work: Duration, cap: u16) {
        self.frames += 1;
        self.elapsed += elapsed;
        self.work += work;
        self.worst = self.worst.max(work);
        if self.elapsed < SAMPLE {
            return;
        }
        let rate = f64::from(self.frames) / self.elapsed.as_secs_f64();
        let (low, high) =
            self.range.map_or((rate, rate), |(low, high)| (low.min(rate), high.max(rate)));
        let [mean, worst] =
            [self.work / self.frames, self.worst].map(|time| time.as_secs_f64() * 1000.0);
        let lines = [
            format!("{rate:.0} fps  low {low:.0}  high {high:.0}  cap {cap}"),
            format!("frame {mean:.1} ms  worst {worst:.1} ms"),
        ];
        *self = FrameTimes { range: Some((low, high)), lines, ..FrameTimes::default() };
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }
}
