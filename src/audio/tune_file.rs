//! Splits a tune's text into its settings, sections, lines and bars.

/// The steps of one bar, which share its time equally.
pub type Bar<'a> = Vec<&'a str>;

pub struct TuneFile<'a> {
    /// The lines above the first section.
    settings: &'a str,
    /// Each one's heading and lines.
    sections: Vec<(&'a str, &'a str)>,
}

/// All that a section gives under one name, such as `chords` or `bass`.
pub struct Staff<'a> {
    /// The words between the name and the colon.
    pub options: Vec<&'a str>,
    pub bars: Vec<Bar<'a>>,
}

impl<'a> TuneFile<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut pieces = text.split("\n[");
        let settings = pieces.next().unwrap_or_default();
        Self { settings, sections: pieces.filter_map(|section| section.split_once(']')).collect() }
    }

    pub fn setting(&self, name: &str) -> Result<&'a str, String> {
        let line = lines_named(self.settings, name).next();
        line.map(|(_, value)| value).ok_or_else(|| format!("{name} is missing"))
    }

    pub fn numbers<const COUNT: usize>(&self, name: &str) -> Result<[f32; COUNT], String> {
        let numbers: Option<Vec<f32>> = self.setting(name)?.split_whitespace().map(|word| word.parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| format!("{name} needs {COUNT} numbers"))
    }

    /// A section headed `[B like A]` takes from A the staves that it lacks.
    pub fn staff(&self, section: &str, name: &str) -> Result<Staff<'a>, String> {
        let found = self.sections.iter().find(|(heading, _)| heading.split(' ').next() == Some(section));
        let (heading, text) = found.ok_or_else(|| format!("there is no section {section}"))?;
        let Some((options, _)) = lines_named(text, name).next() else {
            let (_, model) = heading.split_once(" like ").ok_or_else(|| format!("{section} has no {name}"))?;
            return self.staff(model, name);
        };
        let mut bars = Vec::new();
        for (_, line) in lines_named(text, name) {
            bars.extend(line.split('|').map(|bar| Bar::from_iter(bar.split_whitespace())));
        }
        Ok(Staff { options: options.split_whitespace().collect(), bars })
    }
}

/// The options and the value of each line that reads `name options: value`.
fn lines_named<'a>(text: &'a str, name: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    text.lines().filter_map(move |line| line.strip_prefix(name)?.split_once(':'))
}
