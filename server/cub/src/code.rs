//! The kinds of fault. Their names are stable, so that scripts can rely on them.

use crate::Rules;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// Each code has a name, a severity under the default rules, and one under the strict rules.
macro_rules! codes {
    ($($code:ident $name:literal $default:ident $strict:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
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
    DelayUnit "delay-unit" Warning Warning,
    TallPicture "tall-picture" Warning Warning,
    Untargetable "untargetable" Warning Warning,
    UnreachableExit "unreachable-exit" Warning Warning,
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
