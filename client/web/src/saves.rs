//! The saved games and the best scores that a browser keeps.

use crate::page::Page;
use cub3d_catalog::SaveStore;
use cub3d_host::BestScores;
use std::time::Duration;

const PREFIX: &str = "save-";
const BEST_SCORES: &str = "best-scores";

impl SaveStore for &Page {
    fn ids(&self) -> Vec<String> {
        self.remembered()
            .iter()
            .filter_map(|name| Some(name.strip_prefix(PREFIX)?.into()))
            .collect()
    }

    fn read(&self, id: &str) -> Result<String, String> {
        self.recall(&format!("{PREFIX}{id}")).ok_or("it is gone".into())
    }

    fn write(&self, id: &str, text: &str) -> Result<(), String> {
        let is_kept = self.remember(&format!("{PREFIX}{id}"), text);
        is_kept.then_some(()).ok_or("this browser has no room for it, or stores nothing".into())
    }

    fn remove(&self, id: &str) -> Result<(), String> {
        self.forget(&format!("{PREFIX}{id}"));
        Ok(())
    }

    fn now(&self) -> Duration {
        Duration::from_millis(crate::page::date_ms() as u64)
    }
}

pub fn best_scores(page: &Page) -> BestScores {
    page.recall(BEST_SCORES).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub fn add_best_scores(page: &Page, news: &BestScores) {
    let mut scores = best_scores(page);
    scores.merge(news);
    page.remember(BEST_SCORES, &serde_json::to_string(&scores).expect("scores are plain data"));
}
