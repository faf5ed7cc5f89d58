//! The flags that the screen and the exports share: which moment to show, and how it looks.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::sim::When;
use crate::view::Theme;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Picture")]
pub struct ViewFlags {
    /// Show this tick, the outcome, or where the movers first choose different steps
    #[arg(long, value_name = "N|end|diverge", value_parser = parse_when)]
    pub at: Option<When>,
    /// The colours; `contrast` is for projectors, and `mono` has none
    #[arg(long, value_parser = theme_parser())]
    pub theme: Option<Theme>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
}

fn parse_when(text: &str) -> Result<When, &'static str> {
    match text {
        "end" => Ok(When::End),
        "diverge" => Ok(When::Diverge),
        _ => text.parse().map(When::Tick).map_err(|_| "give a tick from 0, `end` or `diverge`"),
    }
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let named = |name: String| {
        Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(Theme::ALL.map(Theme::name)).map(named)
}
