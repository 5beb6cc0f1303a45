//! One fault in a map: its kind, its place, and how it is shown, as a compiler would show it.

use crate::text::Span;
use crate::{Rules, printable};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use cub3d_sim::Cell;
use std::fmt;

/// A fault further along its line than this is shown without the line.
const MAX_SHOWN_CHARS: usize = 2_000;
const MAX_QUOTED_CHARS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// The map, or a file that it includes.
    pub file: String,
    pub position: Option<Position>,
    pub message: String,
    /// The remedy.
    pub help: String,
    /// The cells at fault.
    pub cells: Vec<Cell>,
    /// For a leak, the way there from a spawn.
    pub trail: Vec<Cell>,
    /// The grid around `cells`, with them marked.
    pub sketch: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line, up to `MAX_SHOWN_CHARS`.
    text: String,
    /// How many characters are at fault.
    pub length: usize,
}

impl Position {
    pub(crate) fn of(span: &Span) -> Position {
        let (line, text, offset) = span.line();
        let column = text.get(..offset).unwrap_or(text).chars().count() + 1;
        let shown: String = text.chars().take(MAX_SHOWN_CHARS).collect();
        let length = span.text().chars().take(MAX_SHOWN_CHARS).count();
        Position { line: line + 1, column, text: printable(shown.trim_end()), length }
    }
}

impl Diagnostic {
    /// `file:line:column`, as editors understand it.
    pub fn place(&self) -> String {
        match &self.position {
            Some(Position { line, column, .. }) => format!("{}:{line}:{column}", self.file),
            None => self.file.clone(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message).id(self.code.name());
        let mut group = match self.position.as_ref().filter(|it| it.column <= MAX_SHOWN_CHARS) {
            Some(Position { line, column, text, length }) => {
                let text = format!("{text:column$}");
                let byte = |at| text.char_indices().nth(at).map_or(text.len(), |(byte, _)| byte);
                let fault =
                    AnnotationKind::Primary.span(byte(column - 1)..byte(column - 1 + length));
                let snippet = Snippet::source(text).path(&self.file).line_start(*line);
                title.element(snippet.annotation(fault))
            }
            None => title.element(annotate_snippets::Origin::path(self.place())),
        };
        if !self.sketch.is_empty() {
            group = group.element(Level::NOTE.no_name().message(self.sketch.join("\n")));
        }
        let report = [group.element(Level::HELP.message(&self.help))];
        let text = Renderer::plain().render(&report);
        text.lines().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}

/// A map's own words, for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// The kinds of fault. Each has a name that scripts rely on, a severity under the default rules,
/// and one under the strict rules.
macro_rules! codes {
    ($($code:ident $name:literal $default:ident $strict:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code { $($code,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$code => $name,)* }
            }

            pub fn severity(self, rules: Rules) -> Severity {
                match (self, rules.is_strict()) {
                    $((Code::$code, false) => Severity::$default,
                    (Code::$code, true) => Severity::$strict,)*
                }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" Error Error,
    Extension "extension" Error Error,
    Limit "limit" Error Error,
    Include "include" Error Error,
    KeyAfterGrid "key-after-grid" Error Error,
    BlankInGrid "blank-in-grid" Error Error,
    TextAfterGrid "text-after-grid" Error Error,
    LoneWord "lone-word" Error Error,
    NoValue "no-value" Error Error,
    BadValue "bad-value" Error Error,
    RepeatedKey "repeated-key" Error Error,
    UnknownName "unknown-name" Error Error,
    BuiltInSymbol "built-in-symbol" Error Error,
    RequiredKey "required-key" Error Error,
    NoGrid "no-grid" Error Error,
    UnknownSymbol "unknown-symbol" Error Error,
    NoSpawn "no-spawn" Error Error,
    Leak "leak" Error Error,
    ManySpawns "many-spawns" Error Error,
    Pocket "pocket" Error Error,
    NotStrict "not-strict" Error Error,
    MissingKey "missing-key" Warning Error,
    UnknownKey "unknown-key" Warning Error,
    MissingFile "missing-file" Warning Error,
    BadFile "bad-file" Warning Error,
    IgnoredKey "ignored-key" Warning Warning,
    BadFlag "bad-flag" Warning Warning,
    BadReference "bad-reference" Warning Warning,
    AssumedSymbol "assumed-symbol" Warning Warning,
    AssumedKey "assumed-key" Warning Warning,
    FreeText "free-text" Warning Warning,
    DelayUnit "delay-unit" Warning Warning,
    TallPicture "tall-picture" Warning Warning,
    Untargetable "untargetable" Warning Warning,
    UnreachableExit "unreachable-exit" Warning Warning,
    UnheardSignal "unheard-signal" Warning Warning,
    UnsentSignal "unsent-signal" Warning Warning,
    NoTeleportEnd "no-teleport-end" Warning Warning,
    UnusedFlag "unused-flag" Warning Warning,
    MissingMap "missing-map" Warning Warning,
    InvalidMap "invalid-map" Warning Warning,
    ReplacedFile "replaced-file" Warning Warning,
}

impl Code {
    /// Rows in the wrong place explain whatever else is wrong, so they are reported first.
    pub(crate) fn is_misplaced_grid(self) -> bool {
        matches!(self, Code::KeyAfterGrid | Code::BlankInGrid | Code::TextAfterGrid)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}
