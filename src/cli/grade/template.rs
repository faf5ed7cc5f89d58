//! `--with`: the command that runs a submission. Its name is only ever an argument, or part of one.

use std::ffi::{OsStr, OsString};
use std::iter;
use std::path::Path;

use anyhow::ensure;

use crate::cli::exec::CommandLine;
use crate::platform::Platform;

const PLACE: &str = "{}";
const IN_SHELL: &str = r#"--with "sh -c 'cd \"\$1\" && ./run' sh {}""#;
const POWERSHELL_FILE: &str = r#"--with "powershell -File run.ps1 {}""#;

pub struct Template(CommandLine);

impl Template {
    pub fn parse(text: &str, platform: Platform) -> anyhow::Result<Self> {
        let usual = platform.flag("with", &format!("{} {PLACE}", platform.python()));
        let script = match platform {
            Platform::Unix => IN_SHELL,
            Platform::Windows => POWERSHELL_FILE,
        };
        let line = CommandLine::parse(text, platform, &usual, &format!("write {script}"))?;
        let words: Vec<_> = iter::once(&line.program)
            .chain(&line.args)
            .map(|word| word.to_string_lossy())
            .collect();
        ensure!(
            words.iter().any(|word| word.contains(PLACE)),
            "put {PLACE} where the submission goes, as in {usual}"
        );
        // As in `sh -c`, `bash -lc` and `node -e`.
        let takes_code =
            |flag: &str| flag.len() <= 4 && flag.starts_with('-') && flag.ends_with(['c', 'e']);
        let is_code = |word: &str| word.contains(PLACE) && word != PLACE;
        // To `cmd` and PowerShell, all that follows these is code.
        let ends_flags = |word: &str| ["/c", "/k", "-command"].contains(&&*word.to_lowercase());
        ensure!(
            !words.windows(2).any(|pair| takes_code(&pair[0]) && is_code(&pair[1]))
                && !words
                    .iter()
                    .skip_while(|word| !ends_flags(word))
                    .any(|word| word.contains(PLACE)),
            "{PLACE} is inside a script, where a student's file name could run as code; \
             pass it as an argument, as in {script}"
        );
        Ok(Self(line))
    }

    pub fn fill(&self, file: &Path) -> CommandLine {
        let here = Path::new(".").join(file);
        // A bare name would be looked for on the PATH, and one with a dash taken for a flag.
        let argument =
            if file.as_os_str().as_encoded_bytes().starts_with(b"-") { &here } else { file };
        CommandLine {
            program: fill(&self.0.program, &here),
            args: self.0.args.iter().map(|word| fill(word, argument)).collect(),
        }
    }
}

fn fill(word: &OsStr, file: &Path) -> OsString {
    let word = word.to_string_lossy();
    word.split(PLACE).map(OsStr::new).collect::<Vec<_>>().join(file.as_os_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    fn words(template: &str, file: &str) -> Vec<OsString> {
        let line = Template::parse(template, Platform::Unix).unwrap().fill(Path::new(file));
        [vec![line.program], line.args].concat()
    }

    #[test]
    #[cfg(unix)]
    fn a_name_is_never_split_or_taken_for_anything_else() {
        assert_eq!(words("python3 {}", "it's {} $(x).py"), ["python3", "it's {} $(x).py"]);
        assert_eq!(words("python3 {}/main.py", "-i"), ["python3", "./-i/main.py"]);
        assert_eq!(words("{} --fast", "ls"), ["./ls", "--fast"]);
    }

    #[test]
    fn a_name_is_kept_out_of_scripts_and_the_advice_is_accepted() {
        for template in
            ["sh -c 'python3 {}'", "python3", "cmd /C python {}", "pwsh -Command run {}"]
        {
            assert!(Template::parse(template, Platform::HERE).is_err(), "{template}");
        }
        for (advice, platform) in [(IN_SHELL, Platform::Unix), (POWERSHELL_FILE, Platform::Windows)]
        {
            let template = &platform.split(advice).unwrap()[1];
            assert!(Template::parse(template, platform).is_ok(), "{advice}");
        }
    }
}
