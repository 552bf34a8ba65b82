//! The two games' charts.
//!
//! A chart is a specification: tests and the model checker hold the real machine against it at
//! every step. Diagrams are drawn from the same declaration, so none can drift from the code.

#[cfg(feature = "cli")]
mod sequence;

#[cfg(feature = "cli")]
pub(crate) use sequence::sequence_diagram;
use statechart::Statechart;

/// The chart of a game. Its states, transitions and diagram are those of a [`statechart::Chart`].
#[derive(Debug)]
pub struct Chart(fn() -> &'static statechart::Chart);

/// A language for statecharts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A Mermaid state diagram.
    Mermaid,
    /// A Graphviz graph.
    Dot,
    /// W3C State Chart XML.
    Scxml,
    /// A picture, laid out as in the game's Machine view.
    Svg,
    /// A PlantUML state diagram.
    #[cfg_attr(feature = "cli", value(name = "plantuml"))]
    PlantUml,
}

impl From<Format> for statechart::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Mermaid => Self::Mermaid,
            Format::Dot => Self::Dot,
            Format::Scxml => Self::Scxml,
            Format::Svg => Self::Svg,
            Format::PlantUml => Self::PlantUml,
        }
    }
}

impl Chart {
    /// The chart of Property Tycoon's machine.
    pub fn tycoon() -> &'static Self {
        &Self(crate::game::Tycoon::chart)
    }

    /// The chart of Bunco's machine.
    pub fn bunco() -> &'static Self {
        &Self(crate::bunco::Bunco::chart)
    }

    /// The chart in another language.
    pub fn export(&self, format: Format) -> String {
        self.0().export(format.into()).expect("tests draw both games' charts")
    }
}

impl std::ops::Deref for Chart {
    type Target = statechart::Chart;

    fn deref(&self) -> &statechart::Chart {
        self.0()
    }
}
