//! `tickwood show`

use std::path::{Path, PathBuf};

use tickwood::document::Item;
use tickwood::{Catalog, Document};
use tickwood_inspect::draw;

use crate::error::{Error, Result};
use crate::terminal::{self, Paint};
use crate::{files, load};

#[derive(clap::Args)]
pub struct Args {
    /// A .tw, Behavior3 or Olympe file, or - for standard input
    file: PathBuf,
    /// How to draw it [default: what the ending of OUT says, or text]
    #[arg(long)]
    format: Option<Format>,
    /// Draw only this tree, which may be in a used file
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// Write to this file, in place of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Dot,
    Mermaid,
    Svg,
}

impl Format {
    fn of(output: Option<&Path>) -> Result<Self> {
        let ending = output.and_then(Path::extension).unwrap_or_default();
        match &*ending.to_string_lossy().to_ascii_lowercase() {
            "" | "txt" => Ok(Self::Text),
            "dot" | "gv" => Ok(Self::Dot),
            "mmd" | "mermaid" => Ok(Self::Mermaid),
            "svg" => Ok(Self::Svg),
            other => Err(Error::usage(format!(
                "`show` cannot draw a .{other} file\nuse .svg, .dot, .mmd or .txt, or give --format"
            ))),
        }
    }
}

pub fn run(args: &Args) -> Result {
    let output = args.output.as_deref().filter(|output| !files::is_stdin(output));
    let mut document = load::document(&args.file)?;
    if let Some(output) = output {
        files::check_output(output, files::behind(&args.file, &document))?;
    }
    let catalog = load::catalog().with_document(&document);
    if let Some(name) = &args.tree {
        document.items = vec![Item::Tree(load::tree(&document, name)?.clone())];
    }
    let document = load::with_trees(&document);
    if document.trees().next().is_none() {
        return Err(Error::file("draw", &args.file, "it holds no tree"));
    }
    let drawing = match args.format.map_or_else(|| Format::of(output), Ok)? {
        Format::Text if output.is_none() => colored_text(&document, &catalog),
        Format::Text => draw::text(&document, &catalog),
        Format::Dot => draw::dot(&document, &catalog),
        Format::Mermaid => {
            terminal::report(&draw::mermaid_warnings(&document, &catalog));
            draw::mermaid(&document, &catalog)
        }
        Format::Svg => draw::svg(&document, &catalog),
    };
    match output {
        Some(output) => files::write(output, drawing),
        None => terminal::print(drawing),
    }
}

fn colored_text(document: &Document, catalog: &Catalog) -> String {
    let paint = Paint::stdout();
    draw::text_colored(document, catalog, |color, text| paint.colored(color, text))
}
