//! The instances of a census: those that the game builds, and those in files.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    iter::once,
    path::{Path, PathBuf},
};

use census::Instance;

use super::options::CensusOptions;
use crate::{Error, Family, Format, ListedGame, ReadOptions, Result, Source, files, game};

/// Many instances may wait their turn, so the bytes of a larger file are not kept.
const MAX_KEPT_BYTES: usize = 1 << 16;

type Build<G> = Box<dyn Fn() -> Result<G> + Send>;
type Instances<G> = Box<dyn Iterator<Item = io::Result<Instance<Build<G>>>> + Send>;

pub(crate) fn has_family<G: ListedGame>(family: &Family) -> bool {
    match family {
        Family::Files(_) | Family::Texts(_) => true,
        Family::Graph6(_) => G::FORMATS.iter().any(|format| format.name == "graph6"),
        _ => !matches!(G::members(family, &ReadOptions::default()), Ok(None)),
    }
}

pub(super) fn of<G: ListedGame>(family: &Family, options: &CensusOptions) -> Result<Instances<G>> {
    if let Some(members) = G::members(family, &options.read)? {
        let instance = |(name, build)| Instance::new(name, build);
        return Ok(Box::new(members.map(move |m| m.map(instance).map_err(io::Error::other))));
    }
    let (paths, format) = match family {
        Family::Files(paths) => (&paths[..], options.read.format.as_deref()),
        Family::Graph6(paths) => (&paths[..], Some("graph6")),
        Family::Texts(texts) => return Ok(in_memory(texts.clone(), options.read.clone())),
        _ => (&[][..], None),
    };
    let mut found = Vec::new();
    for path in paths {
        let list = files::list(path, options.journal.as_deref());
        for file in list.map_err(|error| Error::from(error).context(files::name(path)))? {
            let format = Format::choose(G::FORMATS, format, &files::extension(&file))?;
            let format = format.filter(|format| format.is_one_per_line());
            let message = "a census reads standard input only with --graph6";
            Error::unless(format.is_some() || !files::is_standard(&file), message)?;
            found.push((file, format));
        }
    }
    let has_lines = found.iter().any(|(_, format)| format.is_some());
    let keeps_headers = has_lines && options.journal.as_deref().is_some_and(names_a_header);
    let options = options.clone();
    Ok(Box::new(found.into_iter().flat_map(move |(file, format)| match format {
        Some(format) => lines(&file, format, keeps_headers),
        None => Box::new(once(Ok(whole_file(file, options.clone())))),
    })))
}

fn in_memory<G: ListedGame>(texts: Vec<(String, String)>, options: ReadOptions) -> Instances<G> {
    Box::new(texts.into_iter().map(move |(name, text)| {
        let (instance, options) =
            (Instance::new(name, ()).with_content(text.as_bytes()), options.clone());
        let build = move || Ok(game::read(text.as_bytes(), "", &options)?.0);
        Ok(instance.map(|()| Box::new(build) as Build<G>))
    }))
}

fn whole_file<G: ListedGame>(file: PathBuf, options: CensusOptions) -> Instance<Build<G>> {
    let (mut instance, mut kept) = (Instance::new(files::name(&file), ()), None);
    // A journal notices a change by the file's content.
    if options.journal.is_some() || options.is_task {
        let bytes = match files::read(&file) {
            Ok(bytes) => bytes,
            Err(error) => return Instance::bad(instance.name(), error),
        };
        instance = instance.with_content(&bytes);
        // A pipe cannot be read again.
        kept = Some(bytes).filter(|bytes| bytes.len() <= MAX_KEPT_BYTES || !file.is_file());
    }
    let build = move || {
        let bytes = kept.clone().map_or_else(|| files::read(&file), Ok)?;
        let (game, warnings) = game::read(&bytes, &files::extension(&file), &options.read)?;
        warnings
            .iter()
            .for_each(|warning| options.warn.iter().for_each(|warn| warn(&file, warning)));
        Ok(game)
    };
    instance.map(|()| Box::new(build) as Build<G>)
}

fn lines<G: ListedGame>(file: &Path, format: Format, keeps_headers: bool) -> Instances<G> {
    let name = files::name(file);
    let named = move |error: io::Error| io::Error::new(error.kind(), format!("{name}: {error}"));
    let lines = match files::stream(file) {
        Ok(stream) => census::lines(BufReader::new(stream)),
        Err(error) => return Box::new(once(Err(named(error)))),
    };
    let instance = move |mut line: Instance<String>| {
        let bare = Some(format.without_header(line.name())).filter(|bare| !bare.is_empty())?;
        if bare != line.name() && !keeps_headers {
            line = Instance::new(bare, bare.to_owned());
        }
        Some(line.map(|text| -> Build<G> {
            let options = ReadOptions::default();
            Box::new(move || G::read(&mut Source::new(text.as_bytes(), Some(format), &options)))
        }))
    };
    Box::new(lines.filter_map(move |line| line.map(instance).map_err(&named).transpose()))
}

/// Whether a stored journal has the header of `geng -h` in the name of a row, as those of release
/// 0.1 do. The instance must then keep that name, or the journal would be refused.
fn names_a_header(journal: &Path) -> bool {
    let file = journal.is_file().then(|| File::open(journal).ok()).flatten();
    let mut lines =
        file.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    lines.any(|line| line.contains(r#""instance":">>graph6<<"#))
}
