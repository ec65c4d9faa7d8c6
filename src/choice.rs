/// An option with a few fixed values, which the command line and the editor's forms both offer.
/// Its `Display` is the value's label in a form.
pub trait Choice: Copy + PartialEq + std::fmt::Display + Send + Sync + 'static {
    /// Every value, in the order in which they are offered.
    const ALL: &'static [Self];

    /// The value as a command line spells it.
    fn keyword(self) -> &'static str;

    /// A line about the value, if its label needs one.
    fn help(self) -> &'static str {
        ""
    }
}
