//! Carrying a user's comments over when the program rewrites their file.

/// The comments of an old text, each attached to the line that it was written on or above.
///
/// A format names its lines with keys of type `K`, which stay the same when a value changes.
pub(crate) struct Comments<K> {
    attached: Vec<(K, LineComments)>,
    /// Comment lines that are waiting for the next line with a key.
    pending: Vec<String>,
}

#[derive(Default)]
struct LineComments {
    above: Vec<String>,
    beside: String,
}

impl<K: PartialEq> Comments<K> {
    pub fn new() -> Self {
        Self { attached: Vec::new(), pending: Vec::new() }
    }

    /// Takes the next line of the old text: its key, unless it is blank or only a comment, and its
    /// comment, which may be empty.
    pub fn read(&mut self, key: Option<K>, comment: &str) {
        let comment = comment.trim().to_owned();
        match key {
            Some(key) => {
                let above = std::mem::take(&mut self.pending);
                if !above.is_empty() || !comment.is_empty() {
                    self.attached.push((key, LineComments { above, beside: comment }));
                }
            }
            // The new text has its own blank lines, except for those after a comment.
            None if comment.is_empty() && self.pending.last().is_none_or(String::is_empty) => {}
            None => self.pending.push(comment),
        }
    }

    /// The new lines with the comments put back. Comments whose line no longer exists go at the
    /// end.
    pub fn write<'a>(mut self, lines: impl Iterator<Item = (Option<K>, &'a str)>) -> String {
        let mut out: Vec<String> = Vec::new();
        for (key, line) in lines {
            let found = key.and_then(|key| self.attached.iter().position(|(it, _)| *it == key));
            let LineComments { above, beside } =
                found.map(|at| self.attached.remove(at).1).unwrap_or_default();
            out.extend(above);
            if beside.is_empty() {
                out.push(line.to_owned());
            } else if line.contains("  # ") {
                // The program writes a comment of its own here.
                out.extend([beside, line.to_owned()]);
            } else {
                out.push(format!("{line}  {beside}"));
            }
        }
        let orphans =
            self.attached.into_iter().flat_map(|(_, it)| it.above.into_iter().chain([it.beside]));
        let rest: Vec<String> = orphans.filter(|it| !it.is_empty()).chain(self.pending).collect();
        if !rest.is_empty() {
            out.push(String::new());
            out.extend(rest);
        }
        out.join("\n").trim_end().to_owned() + "\n"
    }
}
