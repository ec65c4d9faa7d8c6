//! What a scene shows, in words.

use super::Scene;

impl Scene<'_> {
    /// A key to its overlays. Without room for detail they are drawn as colours.
    pub fn caption(&self, is_detailed: bool) -> String {
        let mut parts = Vec::new();
        if let Some((trail, _)) = self.path.filter(|_| !self.is_draft) {
            parts.push(format!("Best score: {}", trail.score()));
        }
        if let Some((walk, _)) = self.greedy {
            parts.push(format!("Greedy walk, dashed: {}", walk.score()));
            parts.extend(self.parting());
        }
        if self.coverage.is_some() {
            let (all, some) = if is_detailed { ("Framed", "Dotted") } else { ("Green", "Pale green") };
            parts.push(format!("{all}: on every best path. {some}: on some"));
        }
        if self.heat.is_some() {
            let key = if is_detailed {
                "Bottom right: best score from the cell"
            } else {
                "Darker cells lead to higher scores"
            };
            parts.push(key.into());
        }
        parts.join(". ")
    }

    /// Where the greedy walk leaves the path.
    pub fn parting(&self) -> Option<String> {
        let ((walk, _), (trail, _)) = self.greedy.zip(self.path).filter(|((walk, _), _)| !walk.path().is_empty())?;
        Some(match walk.shared_with(trail) {
            shared if shared == walk.path().len() && shared == trail.path().len() => "They are the same path".into(),
            0 => "They start on different cells".into(),
            shared => format!("They part at step {}", shared + 1),
        })
    }
}
