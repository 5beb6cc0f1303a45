//! A file's text, and places in it.

use crate::search::Search;
use crate::source::{self, Source};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Map,
    /// A file of the kit that the map includes, whether built in or exported to disk.
    IncludedKit,
    /// The kit, standing in for what the map leaves undefined.
    FallbackKit,
}

pub struct Document {
    pub source: Source,
    /// The name that diagnostics give.
    pub name: String,
    /// Finds the paths that the text names.
    pub search: Search,
    pub author: Author,
    text: String,
    line_starts: Vec<u32>,
}

impl Document {
    pub fn new(source: Source, search: Search, author: Author, bytes: &[u8]) -> Arc<Document> {
        let text = source::decode(bytes);
        let later_starts = text.match_indices('\n').map(|(end, _)| end as u32 + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        let name = source.short_name(search.project.files);
        Arc::new(Document { source, name, search, author, text, line_starts })
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Counts from 0, and leaves out the line's ending.
    pub fn line(&self, index: usize) -> &str {
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |end| *end as usize - 1);
        let line = &self.text[self.line_starts[index] as usize..end];
        line.strip_suffix('\r').unwrap_or(line)
    }

    /// The place of `part`, which must be a slice of this document's text.
    pub fn span(self: &Arc<Self>, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span { document: self.clone(), bytes: start..start + part.len() }
    }
}

/// Part of one line.
#[derive(Clone)]
pub struct Span {
    pub document: Arc<Document>,
    bytes: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.document.text[self.bytes.clone()]
    }

    /// The index and text of the span's line, and how many bytes into that the span starts.
    pub fn line(&self) -> (usize, &str, usize) {
        let starts = &self.document.line_starts;
        let index = starts.partition_point(|start| *start as usize <= self.bytes.start) - 1;
        (index, self.document.line(index), self.bytes.start - starts[index] as usize)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(f)
    }
}

/// Unlike `char::is_whitespace`, this is ASCII alone, as cells are.
pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r')
}

pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}
